//! Lossless WebP files.

use super::IN_MEMORY;
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::raster::{Image, Rows};
use image_webp::{ColorType, WebPDecoder, WebPEncoder};
use std::io::Cursor;

/// In pixels. The format allows one more, which the encoder refuses.
const LONGEST_SIDE: u32 = 16_383;

pub(super) fn encode(image: &Rows, name: &str) -> Result<Vec<u8>> {
    let size = image.size();
    if size.width.max(size.height) > LONGEST_SIDE {
        let cause = format!("it would be {size} px, and WebP holds {LONGEST_SIDE} px a side");
        return Err(Error::input(
            name.as_ref(),
            cause,
            "Use `format = png`, more pieces or `max_size`.",
        ));
    }
    let color = match image.channels {
        1 => ColorType::L8,
        3 => ColorType::Rgb8,
        _ => ColorType::Rgba8,
    };
    let mut file = Vec::new();
    WebPEncoder::new(&mut file)
        .encode(&image.rows.concat(), size.width, size.height, color)
        .expect(IN_MEMORY);
    Ok(file)
}

pub(super) fn decode(file: &[u8]) -> Option<Image> {
    let mut decoder = WebPDecoder::new(Cursor::new(file)).ok()?;
    let (width, height) = decoder.dimensions();
    let mut samples = bytemuck::try_zeroed_vec(decoder.output_buffer_size()?).ok()?;
    decoder.read_image(&mut samples).ok()?;
    Some(Image::from_samples(Size::new(width, height), samples))
}
