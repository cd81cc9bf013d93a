//! JPEG files, for readers that do not take WebP.

use super::IN_MEMORY;
use crate::raster::Rows;
use jpeg_encoder::{ColorType, Encoder};

/// Alpha is left out. None if a side is longer than the format holds.
pub(crate) fn encode(image: &Rows, quality: u8) -> Option<Vec<u8>> {
    let size = image.size();
    let (width, height) = (size.width.try_into().ok()?, size.height.try_into().ok()?);
    let color = if image.channels == 3 {
        ColorType::Rgb
    } else {
        ColorType::Rgba
    };
    let mut file = Vec::new();
    Encoder::new(&mut file, quality)
        .encode(&image.rows.concat(), width, height, color)
        .expect(IN_MEMORY);
    Some(file)
}
