//! What is printed on the reverse of the puzzle.

use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::photo::{Photo, Picture};
use crate::raster::over;
use rayon::prelude::*;
use std::str::FromStr;

const CARDBOARD: Color = Color([0xb8, 0xa2, 0x82, 255]);

/// The reverse side. It is always opaque: cardboard shows through anything that is not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Back {
    /// One colour.
    Color(Color),
    /// From the first colour at the top of the puzzle to the second at the bottom.
    Gradient(Color, Color),
    /// A second picture, scaled to cover the puzzle and trimmed evenly.
    Photo(Photo),
}

impl Default for Back {
    fn default() -> Self {
        Self::Color(CARDBOARD)
    }
}

/// Reads a colour, two colours with a comma between them, or the path of a picture.
impl FromStr for Back {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(color) = text.parse() {
            return Ok(Self::Color(color));
        }
        // A colour such as rgb(0,0,0) has commas of its own.
        for (comma, _) in text.match_indices(',') {
            if let (Ok(top), Ok(bottom)) = (text[..comma].parse(), text[comma + 1..].parse()) {
                return Ok(Self::Gradient(top, bottom));
            }
        }
        if text.contains(['.', '/', '\\']) || std::path::Path::new(text).exists() {
            return Ok(Self::Photo(Photo::file(text)));
        }
        let remedy = "Give a colour (navy), two (navy,skyblue) or a picture's path.";
        Err(Error::usage(text, "neither a colour nor a file", remedy))
    }
}

impl Back {
    pub(crate) fn photo(&self) -> Option<&Photo> {
        if let Self::Photo(photo) = self {
            Some(photo)
        } else {
            None
        }
    }

    /// One opaque colour for a mesh: the back's own if it has just one, and cardboard otherwise.
    pub(crate) fn plain_color(&self) -> [u8; 4] {
        on_cardboard(&if let Self::Color(color) = self {
            color.0
        } else {
            CARDBOARD.0
        })
    }

    /// The reverse as seen through the front, so that it can be cut with the front's shapes.
    /// `fitted` is [`Back::photo`] at that size. `outline` is the front, if its alpha shapes the puzzle.
    pub(crate) fn through_front(
        &self,
        size: Size,
        fitted: Option<&Picture>,
        outline: Option<&Picture>,
    ) -> Picture {
        let [top, bottom] = match *self {
            Self::Color(color) => [color; 2],
            Self::Gradient(top, bottom) => [top, bottom],
            Self::Photo(_) => [CARDBOARD; 2],
        };
        // A picture repeats its edge, so one column is enough for plain colours.
        let size = if fitted.is_none() && outline.is_none() {
            Size::new(1, size.height)
        } else {
            size
        };
        let mut samples = vec![0; size.area() as usize * 4];
        samples
            .as_chunks_mut()
            .0
            .par_chunks_exact_mut(size.width as usize)
            .enumerate()
            .for_each(|(y, row)| {
                let share = y as f64 / f64::from(size.height.max(2) - 1);
                let wash = [0, 1, 2, 3].map(|channel| {
                    (f64::from(top.0[channel]) * (1.0 - share)
                        + f64::from(bottom.0[channel]) * share)
                        .round() as u8
                });
                row.fill(on_cardboard(&wash));
                if let Some(fitted) = fitted {
                    row.iter_mut()
                        .zip(fitted.row(y as u32).rchunks_exact(fitted.channels()))
                        .for_each(|(out, pixel)| *out = on_cardboard(pixel));
                }
                if let Some(front) = outline {
                    row.iter_mut()
                        .zip(front.row(y as u32).chunks_exact(4))
                        .for_each(|(out, pixel)| out[3] = pixel[3]);
                }
            });
        Picture::new(size, samples)
    }
}

#[inline]
fn on_cardboard(pixel: &[u8]) -> [u8; 4] {
    let [red, green, blue, _] = CARDBOARD.0;
    let [red, green, blue] = over(
        [
            pixel[0],
            pixel[1],
            pixel[2],
            pixel.get(3).copied().unwrap_or(255),
        ],
        [red, green, blue],
    );
    [red, green, blue, 255]
}
