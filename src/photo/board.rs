//! A picture as it is printed on a board: enlarged, on a background, and cut to an outline.

use super::Picture;
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{Point, Rect, Size};
use crate::raster::{coverage, over};
use rayon::prelude::*;

/// The share of a picture that may be clear while it still counts as a rectangle: its corners, say.
const FEW: f64 = 0.03;
/// So many pixels along the border do not count at all.
const EDGE: usize = 2;

impl Picture {
    /// Whether more than a little of the picture is clear or nearly so.
    pub(crate) fn has_clear_areas(&self) -> bool {
        let Size { width, height } = self.size();
        if self.is_opaque() {
            return false;
        }
        let in_row = |y: u32| {
            let inner = self
                .row(y)
                .as_chunks::<4>()
                .0
                .get(EDGE..(width as usize).saturating_sub(EDGE));
            inner
                .unwrap_or_default()
                .iter()
                .filter(|pixel| pixel[3] < 16)
                .count()
        };
        let clear: usize = (EDGE as u32..height.saturating_sub(EDGE as u32))
            .into_par_iter()
            .map(in_row)
            .sum();
        clear as f64 > FEW * self.size().area() as f64
    }

    /// Each pixel as a square of `times` by `times`.
    pub(crate) fn enlarged(self, times: u32) -> Result<Picture> {
        if times == 1 {
            return Ok(self);
        }
        let rows = self.rows()?;
        let wide = |row: &&[u8]| {
            row.chunks(rows.channels)
                .flat_map(|pixel| pixel.repeat(times as usize))
                .collect::<Vec<_>>()
        };
        let samples = rows
            .rows
            .iter()
            .flat_map(|row| wide(row).repeat(times as usize))
            .collect();
        Ok(Picture::new(self.size().scaled(times.into()), samples))
    }

    /// On a background that fills `rect`, which holds the picture's own.
    pub(crate) fn on_background(&self, rect: Rect, Color(background): Color) -> Result<Picture> {
        let [red, green, blue, alpha] = background;
        self.redrawn(rect, |_, row| {
            for pixel in row.iter_mut().filter(|pixel| pixel[3] < 255) {
                let (top, under) = (u32::from(pixel[3]), u32::from(alpha));
                let both = top + under * (255 - top) / 255;
                let share = (255 * top / both.max(1)) as u8;
                let [red, green, blue] =
                    over([pixel[0], pixel[1], pixel[2], share], [red, green, blue]);
                *pixel = [red, green, blue, both as u8];
            }
        })
    }

    /// Clear outside `rings`.
    pub(crate) fn cut_to(&self, rings: &[Vec<Point>]) -> Result<Picture> {
        let (covered, width) = (coverage(rings, self.size()), self.size().width as usize);
        self.redrawn(self.size().rect(), |y, row| {
            let pixels = row.iter_mut().zip(&covered[y * width..]);
            for (pixel, &share) in pixels.filter(|&(_, &share)| share < 255) {
                pixel[3] = ((u32::from(pixel[3]) * u32::from(share) + 127) / 255) as u8;
            }
        })
    }

    /// `change` gets each row of `rect` as RGBA, clear where the picture does not reach.
    fn redrawn(
        &self,
        rect: Rect,
        change: impl Fn(usize, &mut [[u8; 4]]) + Sync,
    ) -> Result<Picture> {
        let rows = self.rows()?;
        let mut samples = vec![0; 4 * rect.size().area() as usize];
        let lines = samples
            .as_chunks_mut()
            .0
            .par_chunks_exact_mut(rect.width as usize)
            .enumerate();
        lines.for_each_init(Vec::new, |spare, (y, row)| {
            if let Some(own) = y
                .checked_add_signed(rect.y as isize)
                .filter(|&own| own < rows.rows.len())
            {
                let pixels = rows.rgba(own, spare);
                row[-rect.x as usize..][..pixels.len()].copy_from_slice(pixels);
            }
            change(y, row);
        });
        Ok(Picture::new(rect.size(), samples))
    }
}
