//! Resampling with a Lanczos filter, whose 8-bit arithmetic is the same on every CPU.

use super::canvas::Canvas;
use crate::geometry::Size;
use fast_image_resize::images::TypedImage;
use fast_image_resize::pixels::{U8x3, U8x4};
use fast_image_resize::{MulDiv, PixelTrait, ResizeOptions, Resizer};
use std::ops::Range;

/// How far the filter reaches, in the larger of the two images' pixels.
const REACH: f64 = 3.0;

/// From one size to another, a strip of rows at a time.
pub(crate) struct Resize {
    pub(crate) from: Size,
    pub(crate) to: Size,
    /// 3 or 4.
    pub(crate) channels: usize,
    pub(crate) is_opaque: bool,
}

impl Resize {
    /// The rows that some rows of the result are made from.
    pub(crate) fn source_rows(&self, strip: &Range<u32>) -> Range<i32> {
        let reach = REACH * self.source_y(1).max(1.0) + 1.0;
        let top = (self.source_y(strip.start) - reach).max(0.0);
        let bottom = (self.source_y(strip.end) + reach).min(self.from.height.into());
        top as i32..bottom.ceil() as i32
    }

    /// The samples of some rows of the result, from those of their [`Resize::source_rows`].
    pub(crate) fn strip(&self, source: &[&[u8]], strip: &Range<u32>) -> Vec<u8> {
        match self.channels {
            3 => self.strip_of::<U8x3>(source, strip),
            _ => self.strip_of::<U8x4>(source, strip),
        }
    }

    fn source_y(&self, y: u32) -> f64 {
        f64::from(y) * f64::from(self.from.height) / f64::from(self.to.height)
    }

    fn strip_of<P: PixelTrait>(&self, source: &[&[u8]], strip: &Range<u32>) -> Vec<u8> {
        const FITS: &str = "both buffers hold whole rows, and a pixel that is not opaque has alpha";
        let rows = self.source_rows(strip);
        let top = self.source_y(strip.start) - f64::from(rows.start);
        let bottom = self.source_y(strip.end) - f64::from(rows.start);
        let options = ResizeOptions::new().use_alpha(false).crop(
            0.0,
            top,
            self.from.width.into(),
            bottom - top,
        );

        let mut source = Canvas::joined(source);
        let mut resized = vec![0; strip.len() * self.to.width as usize * self.channels];
        let mut from =
            TypedImage::<P>::from_buffer(self.from.width, rows.len() as u32, &mut source)
                .expect(FITS);
        let mut to = TypedImage::<P>::from_buffer(self.to.width, strip.len() as u32, &mut resized)
            .expect(FITS);
        // In place, which spares the copy that the resizer would make.
        let is_weighted = !self.is_opaque && self.from != self.to;
        if is_weighted {
            MulDiv::new()
                .multiply_alpha_inplace_typed(&mut from)
                .expect(FITS);
        }
        Resizer::new()
            .resize_typed(&from, &mut to, &options)
            .expect(FITS);
        if is_weighted {
            MulDiv::new()
                .divide_alpha_inplace_typed(&mut to)
                .expect(FITS);
        }
        resized
    }
}
