//! WebP files, lossless and lossy.

use super::IN_MEMORY;
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::raster::{Image, Rows};
use image_webp::{ColorType, WebPDecoder, WebPEncoder};
use std::io::Cursor;
use webpx::{AlphaFilter, EncoderConfig, Unstoppable};

/// In pixels. The format allows one more, which the encoder refuses.
const LONGEST_SIDE: u32 = 16_383;

/// libwebp's effort. Twice the time at 4 would save 3% of the bytes.
const METHOD: u8 = 2;

/// `name` is the file's, for messages.
fn checked_size(image: &Rows, name: &str) -> Result<Size> {
    let size = image.size();
    if size.width.max(size.height) <= LONGEST_SIDE {
        return Ok(size);
    }
    let cause = format!("it would be {size} px, and WebP holds {LONGEST_SIDE} px a side");
    Err(Error::input(
        name.as_ref(),
        cause,
        "Shrink it with `max_size`, or use `format = png` with no `quality`.",
    ))
}

/// Alpha stays exact. The image is RGB or RGBA.
pub(crate) fn encode_lossy(image: &Rows, quality: u8, name: &str) -> Result<Vec<u8>> {
    let Size { width, height } = checked_size(image, name)?;
    // With a filter, libwebp compresses the alpha both ways, which is slow, and saves at most a few percent.
    let config = EncoderConfig::new()
        .quality(quality.into())
        .method(METHOD)
        .alpha_filter(AlphaFilter::None);
    let samples = image.rows.concat();
    let file = if image.channels == 3 {
        config.encode_rgb(&samples, width, height, Unstoppable)
    } else {
        config.encode_rgba(&samples, width, height, Unstoppable)
    };
    file.map_err(|cause| {
        let cause = format!(
            "it could not be encoded at {width}x{height} px ({})",
            cause.error()
        );
        Error::input(
            name.as_ref(),
            cause,
            "Use `max_size`, or leave out `quality`.",
        )
    })
}

pub(super) fn encode(image: &Rows, name: &str) -> Result<Vec<u8>> {
    let size = checked_size(image, name)?;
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
