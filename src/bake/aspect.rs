//! The ratio that a photo is cropped to.

use crate::error::{Error, Result};
use crate::geometry::Size;
use std::str::FromStr;

const LONGEST: f64 = 100.0;

/// A ratio of sides, such as `4:3`. It is turned to lie or stand as the photo does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aspect {
    /// Width over height, as it was given.
    ratio: f64,
}

/// Reads `4:3`, `4x3`, `4/3` or `1.5`.
impl FromStr for Aspect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text
            .split_once([':', 'x', 'X', '×', '/'])
            .unwrap_or((text, "1"));
        match (width.trim().parse::<f64>(), height.trim().parse::<f64>()) {
            (Ok(width), Ok(height))
                if width > 0.0 && (1.0 / LONGEST..=LONGEST).contains(&(width / height)) =>
            {
                Ok(Self {
                    ratio: width / height,
                })
            }
            _ => Err(Error::usage(
                text,
                "not a ratio from 1:100 to 100:1",
                "Give one such as 4:3.",
            )),
        }
    }
}

impl Aspect {
    pub(crate) fn longer_over_shorter(self) -> f64 {
        self.ratio.max(1.0 / self.ratio)
    }

    /// The largest part of `photo` that has this ratio.
    pub(super) fn part_of(self, photo: Size) -> Size {
        let is_turned =
            photo.width != photo.height && (photo.width > photo.height) != (self.ratio > 1.0);
        part_with_ratio(
            photo,
            if is_turned {
                1.0 / self.ratio
            } else {
                self.ratio
            },
        )
    }
}

/// The largest part of `photo` whose width over its height is `ratio`.
pub(super) fn part_with_ratio(photo: Size, ratio: f64) -> Size {
    let within = |length: f64, most: u32| (length.round() as u32).clamp(1, most);
    Size::new(
        within(f64::from(photo.height) * ratio, photo.width),
        within(f64::from(photo.width) / ratio, photo.height),
    )
}
