//! How two versions of a file differ.

use crate::geometry::Size;
use crate::render::Image;
use image::RgbaImage;
use serde::Serialize;
use serde_json::Value;
use std::fmt;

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

/// The path to the first value that differs, such as `.pieces[3].rect.x`, with both values.
pub(super) fn first_change(expected: &Value, actual: &Value) -> Option<String> {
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

pub(super) fn compare_images(expected: &RgbaImage, actual: &RgbaImage, tolerance: u8) -> Option<Difference> {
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
pub(super) fn triptych(expected: &RgbaImage, actual: &RgbaImage, tolerance: u8) -> Image {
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
