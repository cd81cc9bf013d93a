//! An image that knows where it lies.

use super::canvas::Canvas;
use super::{Rows, alpha};
use crate::geometry::{Rect, Size};

/// 8-bit pixels: grey, RGB, or RGBA with straight alpha. A sprite and an atlas page are RGBA.
pub struct Image {
    /// The part that is shown. It lies within `area`, so trimming moves no pixels.
    rect: Rect,
    area: Rect,
    channels: usize,
    samples: Canvas,
}

impl Image {
    /// All zero.
    pub(crate) fn new(area: Rect, channels: usize) -> Self {
        Self {
            rect: area,
            area,
            channels,
            samples: Canvas::zeroed(area.size().area() as usize * channels),
        }
    }

    /// At the origin. The count of `samples` says how many channels there are.
    pub(crate) fn from_samples(size: Size, samples: Vec<u8>) -> Self {
        let channels = samples.len() / size.area() as usize;
        Self {
            rect: size.rect(),
            area: size.rect(),
            channels,
            samples: samples.into(),
        }
    }

    /// Where it lies: for a sprite, in the solved picture.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Bytes in a pixel: 1, 3 or 4.
    pub fn channels(&self) -> usize {
        self.channels
    }

    pub(crate) fn trimmed(self, rect: Rect) -> Self {
        Self {
            rect: rect.intersect(self.area),
            ..self
        }
    }

    fn range(&self, x: i32, y: i32, width: usize) -> std::ops::Range<usize> {
        let start =
            (y - self.area.y) as usize * self.area.width as usize + (x - self.area.x) as usize;
        start * self.channels..(start + width) * self.channels
    }

    /// `width` pixels from (`x`, `y`) of the picture.
    #[inline]
    pub(crate) fn span_mut(&mut self, x: i32, y: i32, width: usize) -> &mut [u8] {
        let range = self.range(x, y, width);
        &mut self.samples[range]
    }

    /// Of the whole area, whatever has been trimmed.
    #[inline]
    pub(crate) fn samples(&self) -> &[u8] {
        &self.samples
    }

    pub(crate) fn samples_mut(&mut self) -> &mut [u8] {
        &mut self.samples
    }

    /// `pixel` has as many samples as the image has channels.
    #[inline(always)]
    pub(crate) fn fill<const N: usize>(&mut self, rect: Rect, pixel: [u8; N]) {
        (rect.y..rect.bottom()).for_each(|y| {
            self.span_mut(rect.x, y, rect.width as usize)
                .as_chunks_mut()
                .0
                .fill(pixel)
        });
    }

    /// Copies an image with as many channels, and that fits, so that its top left lies at (`x`, `y`).
    pub(crate) fn paste(&mut self, image: &Self, x: i32, y: i32) {
        image.rows().zip(y..).for_each(|(row, y)| {
            self.span_mut(x, y, image.rect.width as usize)
                .copy_from_slice(row)
        });
    }

    /// Lays an RGBA image over this RGB one, with its top left at (`x`, `y`).
    pub(crate) fn blend(&mut self, image: &Self, x: i32, y: i32) {
        let shown = Rect { x, y, ..image.rect }.intersect(self.area);
        for (row, y) in image.rows().zip(y..) {
            if shown.width == 0 || !(shown.y..shown.bottom()).contains(&y) {
                continue;
            }
            let under = self
                .span_mut(shown.x, y, shown.width as usize)
                .as_chunks_mut()
                .0;
            for (under, pixel) in under
                .iter_mut()
                .zip(&row.as_chunks().0[(shown.x - x) as usize..])
            {
                *under = over(*pixel, *under);
            }
        }
    }

    /// An RGBA image's alpha, as grey.
    pub(crate) fn alpha(&self) -> Self {
        let mut grey = Self::new(self.rect, 1);
        for (out, row) in grey
            .samples
            .chunks_exact_mut(self.rect.width as usize)
            .zip(self.rows())
        {
            out.iter_mut()
                .zip(row.as_chunks().0)
                .for_each(|(out, &pixel)| *out = alpha(pixel) as u8);
        }
        grey
    }

    /// An RGBA image as it lies when a picture of this width is turned over, left to right.
    pub(crate) fn mirrored(mut self, width: u32) -> Self {
        self.samples
            .as_chunks_mut::<4>()
            .0
            .chunks_exact_mut(self.area.width as usize)
            .for_each(<[_]>::reverse);
        let mirror = |rect: Rect| Rect {
            x: width as i32 - rect.right(),
            ..rect
        };
        Self {
            rect: mirror(self.rect),
            area: mirror(self.area),
            ..self
        }
    }

    pub(crate) fn view(&self) -> Rows<'_> {
        Rows {
            rows: self.rows().collect(),
            channels: self.channels,
        }
    }

    /// All pixels in rows from the top, with no padding, as a texture takes them.
    pub fn into_bytes(self) -> Vec<u8> {
        if self.rect == self.area {
            self.samples.into_vec()
        } else {
            self.view().rows.concat()
        }
    }

    /// The bytes of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (self.rect.y..self.rect.bottom())
            .map(|y| &self.samples[self.range(self.rect.x, y, self.rect.width as usize)])
    }
}

/// Ordinary blending onto an opaque colour.
#[inline]
pub(crate) fn over(pixel: [u8; 4], under: [u8; 3]) -> [u8; 3] {
    let alpha = u32::from(pixel[3]);
    [0, 1, 2].map(|channel| {
        ((u32::from(pixel[channel]) * alpha + u32::from(under[channel]) * (255 - alpha) + 127)
            / 255) as u8
    })
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({:?}, {} channels)", self.rect, self.channels)
    }
}
