//! Compares a bake with a folder, and writes nothing there.

use super::record::Record;
use super::update::Update;
use crate::error::{Error, Result};
use crate::export::{Compression, MANIFEST, Sink, png};
use crate::geometry::Size;
use crate::render::Image;
use image::RgbaImage;
use serde::Serialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// How one file of a checked folder differs from the bake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difference {
    /// The bake has the file and the folder does not.
    Missing,
    /// An earlier bake wrote the file, and this one does not have it.
    Stale,
    /// Pixels differ by more than the tolerance.
    Pixels {
        /// How many.
        pixels: u64,
        /// The largest difference in any channel.
        levels: u8,
    },
    /// The images differ in size.
    Size {
        /// The size in the folder.
        expected: Size,
        /// The size of the bake's.
        actual: Size,
    },
    /// Any other change.
    Content {
        /// What was found.
        detail: String,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(f, "missing"),
            Self::Stale => write!(f, "stale, no longer part of the bake"),
            Self::Pixels { pixels: 1, levels } => write!(f, "changed, 1 pixel differs by {levels} of 255 levels"),
            Self::Pixels { pixels, levels } => {
                write!(f, "changed, {pixels} pixels differ by up to {levels} of 255 levels")
            }
            Self::Size { expected, actual } => write!(f, "changed, {expected} px in the folder and {actual} px now"),
            Self::Content { detail } => write!(f, "changed, {detail}"),
        }
    }
}

pub(crate) struct Check<'a> {
    folder: &'a Path,
    tolerance: u8,
    diffs: Option<Update<'a>>,
    files: Mutex<BTreeMap<String, Option<Difference>>>,
}

impl<'a> Check<'a> {
    pub(crate) fn begin(folder: &'a Path, tolerance: u8, diff_folder: Option<&'a Path>) -> Result<Self> {
        Ok(Self { folder, tolerance, diffs: diff_folder.map(Update::begin).transpose()?, files: Mutex::default() })
    }

    pub(crate) fn finish(self) -> Result<BTreeMap<String, Difference>> {
        let files = self.files.into_inner().unwrap_or_else(PoisonError::into_inner);
        // Golden folders are often stored without the record, so their manifest and our way of
        // naming pieces also tell what an earlier bake wrote.
        let mut earlier: BTreeSet<_> = Record::read(self.folder)?.files.into_keys().collect();
        let subfolders: BTreeSet<_> = files.keys().filter_map(|name| Some(name.rsplit_once('/')?.0)).collect();
        for subfolder in subfolders {
            let names = std::fs::read_dir(self.folder.join(subfolder)).into_iter().flatten().flatten();
            let names = names.filter_map(|entry| entry.file_name().into_string().ok());
            earlier.extend(names.filter(|name| is_numbered_image(name)).map(|name| format!("{subfolder}/{name}")));
        }
        let stale = earlier.into_iter().filter(|name| !files.contains_key(name) && self.folder.join(name).is_file());
        let mut differences: BTreeMap<_, _> = stale.map(|name| (name, Difference::Stale)).collect();
        differences.extend(files.into_iter().filter_map(|(name, difference)| Some((name, difference?))));
        self.diffs.map(|diffs| diffs.commit(None)).transpose()?;
        Ok(differences)
    }

    fn compare(&self, name: &str, expected: &[u8], actual: &[u8]) -> Result<Option<Difference>> {
        let changed = |detail: String| Some(Difference::Content { detail });
        if expected == actual {
            return Ok(None);
        }
        if name == MANIFEST || name.ends_with(".json") {
            return Ok(match (serde_json::from_slice(expected), serde_json::from_slice(actual)) {
                (Ok(expected), Ok(actual)) => {
                    first_change(&expected, &actual).and_then(|at| changed(format!("first at {at}")))
                }
                _ => changed("not valid JSON in the folder".into()),
            });
        }
        let (Some(actual_image), expected_image) = (decode(actual), decode(expected)) else {
            // Git may have changed a text file's line ends.
            let same =
                matches!((str::from_utf8(expected), str::from_utf8(actual)), (Ok(a), Ok(b)) if a.lines().eq(b.lines()));
            return Ok(
                changed(format!("{} bytes in the folder and {} now", expected.len(), actual.len())).filter(|_| !same)
            );
        };
        let Some(expected_image) = expected_image else {
            return Ok(changed("not a readable image in the folder".into()));
        };
        let difference = compare_images(&expected_image, &actual_image, self.tolerance);
        if let (Some(diffs), Some(_)) = (&self.diffs, &difference) {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            diffs.put(
                &format!("{stem}.diff.png"),
                png(&triptych(&expected_image, &actual_image, self.tolerance), Compression::Balanced),
            )?;
        }
        Ok(difference)
    }
}

impl Sink for Check<'_> {
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let path = self.folder.join(name);
        let difference = match path.is_file() {
            true => {
                self.compare(name, &std::fs::read(&path).map_err(|cause| Error::unreadable(&path, &cause))?, &bytes)?
            }
            false => Some(Difference::Missing),
        };
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), difference);
        Ok(())
    }
}

fn is_numbered_image(name: &str) -> bool {
    matches!(name.split_once('.'), Some((number, "png" | "webp")) if number.len() >= 4 && number.bytes().all(|digit| digit.is_ascii_digit()))
}

fn decode(file: &[u8]) -> Option<RgbaImage> {
    image::load_from_memory(file).ok().map(image::DynamicImage::into_rgba8)
}

/// The path to the first value that differs, such as `.pieces[3].rect.x`, with both values.
fn first_change(expected: &Value, actual: &Value) -> Option<String> {
    match (expected, actual) {
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).find_map(|key| match (a.get(key), b.get(key)) {
                (Some(a), Some(b)) => Some(format!(".{key}{}", first_change(a, b)?)),
                (found, _) => Some(format!(".{key}: {}", if found.is_some() { "gone now" } else { "new" })),
            })
        }
        (Value::Array(a), Value::Array(b)) if a.len() != b.len() => {
            Some(format!(": {} items in the folder, {} now", a.len(), b.len()))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.iter().zip(b).enumerate().find_map(|(index, (a, b))| Some(format!("[{index}]{}", first_change(a, b)?)))
        }
        (Value::Number(a), Value::Number(b)) if a.as_f64() == b.as_f64() => None,
        _ => (expected != actual).then(|| format!(": {expected} in the folder, {actual} now")),
    }
}

fn levels_apart(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

fn compare_images(expected: &RgbaImage, actual: &RgbaImage, tolerance: u8) -> Option<Difference> {
    let size = |image: &RgbaImage| Size::new(image.width(), image.height());
    if size(expected) != size(actual) {
        return Some(Difference::Size { expected: size(expected), actual: size(actual) });
    }
    let apart = expected
        .pixels()
        .zip(actual.pixels())
        .map(|(a, b)| levels_apart(a.0, b.0))
        .filter(|&levels| levels > tolerance);
    let (pixels, levels) = apart.fold((0, 0), |(pixels, worst), levels| (pixels + 1, levels.max(worst)));
    (pixels > 0).then_some(Difference::Pixels { pixels, levels })
}

/// Expected, difference and actual side by side. The difference is red over a faint copy of the picture.
fn triptych(expected: &RgbaImage, actual: &RgbaImage, tolerance: u8) -> Image {
    let (width, height) = (expected.width().max(actual.width()), expected.height().max(actual.height()));
    let mut sheet = Image::new(Size::new(3 * width, height).rect(), 4);
    for y in 0..height {
        let row = sheet.span_mut(0, y as i32, 3 * width as usize).as_chunks_mut().0;
        for x in 0..width {
            let [a, b] = [expected, actual].map(|image| image.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0));
            let (apart, faint) = (levels_apart(a, b), 255 - (255 - a[1]) / 4 * u8::from(a[3] > 0));
            let marked =
                if apart > tolerance { [255, 96u8.saturating_sub(apart), 0, 255] } else { [faint, faint, faint, 255] };
            [a, marked, b]
                .into_iter()
                .zip((x as usize..).step_by(width as usize))
                .for_each(|(pixel, at)| row[at] = pixel);
        }
    }
    sheet
}
