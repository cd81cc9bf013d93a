//! How two versions of a file differ.

use crate::geometry::Size;
use crate::raster::{Image, Rows};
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

impl Difference {
    pub(super) fn content(detail: impl Into<String>) -> Option<Self> {
        Some(Self::Content {
            detail: detail.into(),
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(f, "missing"),
            Self::Stale => write!(f, "stale, no longer part of the bake"),
            Self::Pixels { pixels: 1, levels } => {
                write!(f, "changed, 1 pixel differs by {levels} of 255 levels")
            }
            Self::Pixels { pixels, levels } => {
                write!(
                    f,
                    "changed, {pixels} pixels differ by up to {levels} of 255 levels"
                )
            }
            Self::Size { expected, actual } => write!(
                f,
                "changed, {expected} px in the folder and {actual} px now"
            ),
            Self::Content { detail } => write!(f, "changed, {detail}"),
        }
    }
}

/// Git may have changed a text file's line ends, which is no difference.
pub(super) fn compare_text(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    let (expected, actual) = (
        String::from_utf8_lossy(expected),
        String::from_utf8_lossy(actual),
    );
    if expected.lines().eq(actual.lines()) {
        return None;
    }
    let same = expected
        .lines()
        .zip(actual.lines())
        .take_while(|(a, b)| a == b)
        .count();
    Difference::content(format!("first at line {}", same + 1))
}

pub(super) fn compare_json(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    match (
        serde_json::from_slice(expected),
        serde_json::from_slice(actual),
    ) {
        (Ok(expected), Ok(actual)) => {
            Difference::content(format!("first at {}", first_change(&expected, &actual)?))
        }
        _ => Difference::content("not valid JSON in the folder"),
    }
}

/// The path to the first value that differs, such as `.pieces[3].rect.x`, with both values.
fn first_change(expected: &Value, actual: &Value) -> Option<String> {
    match (expected, actual) {
        (Value::Object(a), Value::Object(b)) => {
            a.keys()
                .chain(b.keys())
                .find_map(|key| match (a.get(key), b.get(key)) {
                    (Some(a), Some(b)) => Some(format!(".{key}{}", first_change(a, b)?)),
                    (found, _) => Some(format!(
                        ".{key}: {}",
                        if found.is_some() { "gone now" } else { "new" }
                    )),
                })
        }
        (Value::Array(a), Value::Array(b)) if a.len() != b.len() => Some(format!(
            ": {} items in the folder, {} now",
            a.len(),
            b.len()
        )),
        (Value::Array(a), Value::Array(b)) => a
            .iter()
            .zip(b)
            .enumerate()
            .find_map(|(index, (a, b))| Some(format!("[{index}]{}", first_change(a, b)?))),
        (Value::Number(a), Value::Number(b)) if a.as_f64() == b.as_f64() => None,
        _ => (expected != actual).then(|| format!(": {expected} in the folder, {actual} now")),
    }
}

fn levels_apart(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4)
        .map(|channel| a[channel].abs_diff(b[channel]))
        .fold(0, u8::max)
}

pub(super) fn compare_images(expected: &Rows, actual: &Rows, tolerance: u8) -> Option<Difference> {
    if expected.size() != actual.size() {
        return Some(Difference::Size {
            expected: expected.size(),
            actual: actual.size(),
        });
    }
    let (mut pixels, mut levels) = (0, 0);
    let [mut first, mut second] = [Vec::new(), Vec::new()];
    for y in 0..expected.rows.len() {
        for (&a, &b) in expected
            .rgba(y, &mut first)
            .iter()
            .zip(actual.rgba(y, &mut second))
        {
            let apart = levels_apart(a, b);
            pixels += u64::from(apart > tolerance);
            levels = levels.max(apart);
        }
    }
    (pixels > 0).then_some(Difference::Pixels { pixels, levels })
}

/// Expected, difference and actual side by side. The difference is red over a faint copy of the picture.
pub(super) fn triptych(expected: &Rows, actual: &Rows, tolerance: u8) -> Image {
    let both = expected.size().rect().union(actual.size().rect());
    let width = both.width as usize;
    let mut sheet = Image::new(Size::new(3 * both.width, both.height).rect(), 4);
    let mut spare = Vec::new();
    for y in 0..both.height as usize {
        let row = sheet.span_mut(0, y as i32, 3 * width).as_chunks_mut().0;
        for (image, left) in [(expected, 0), (actual, 2 * width)] {
            if y < image.rows.len() {
                let pixels = image.rgba(y, &mut spare);
                row[left..][..pixels.len()].copy_from_slice(pixels);
            }
        }
        for x in 0..width {
            row[width + x] = mark(row[x], row[2 * width + x], tolerance);
        }
    }
    sheet
}

fn mark(expected: [u8; 4], actual: [u8; 4], tolerance: u8) -> [u8; 4] {
    let apart = levels_apart(expected, actual);
    if apart > tolerance {
        return [255, 96u8.saturating_sub(apart), 0, 255];
    }
    let [_, green, _, alpha] = expected;
    let faint = if alpha == 0 {
        255
    } else {
        255 - (255 - green) / 4
    };
    [faint, faint, faint, 255]
}
