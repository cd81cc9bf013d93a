//! Compares a bake with a folder, and writes nothing there.

use super::difference::{Difference, compare_images, first_change, triptych};
use super::record::Record;
use super::update::Update;
use crate::error::{Error, Result};
use crate::export::{Compression, MANIFEST, Sink, png};
use image::RgbaImage;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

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
            let (Ok(expected), Ok(actual)) = (str::from_utf8(expected), str::from_utf8(actual)) else {
                return Ok(changed(format!("{} bytes in the folder and {} now", expected.len(), actual.len())));
            };
            // Git may have changed a text file's line ends.
            let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
            return Ok(changed(format!("first at line {}", same + 1)).filter(|_| expected.lines().ne(actual.lines())));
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
