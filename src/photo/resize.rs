//! Resampling with a Lanczos filter, whose 8-bit arithmetic is the same on every CPU.

use super::{Picture, View};
use crate::error::Result;
use crate::geometry::Size;
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{PixelType, Resizer};

/// The whole of `view` at another size.
pub(crate) fn resize(view: View, size: Size) -> Result<Picture> {
    const SAME_KIND: &str = "both images are whole and have one pixel type";
    let kind = if view.channels() == 3 { PixelType::U8x3 } else { PixelType::U8x4 };
    let samples = view.samples()?;
    let source = ImageRef::new(view.size().width, view.size().height, &samples, kind).expect(SAME_KIND);
    let mut resized = Image::new(size.width, size.height, kind);
    Resizer::new().resize(&source, &mut resized, None).expect(SAME_KIND);
    Ok(Picture::new(size, resized.into_vec()))
}
