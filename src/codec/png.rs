//! PNG files.

use super::deflate::deflate;
use super::{Compression, IN_MEMORY};
use crate::geometry::Size;
use crate::raster::{Image, Rows};
use png::{ColorType, Transformations};
use std::io::Cursor;

/// A chunk's length must fit 31 bits.
const CHUNK_BYTES: usize = 1 << 30;

pub(crate) fn encode(image: &Rows, compression: Compression) -> Vec<u8> {
    deflate(image, compression, |deflated| {
        wrap(image, deflated).expect(IN_MEMORY)
    })
}

fn wrap(image: &Rows, deflated: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::with_capacity(deflated.len() + 128);
    let Size { width, height } = image.size();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(match image.channels {
        1 => ColorType::Grayscale,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    });
    let mut writer = encoder.write_header()?;
    for chunk in deflated.chunks(CHUNK_BYTES) {
        writer.write_chunk(png::chunk::IDAT, chunk)?;
    }
    writer.finish()?;
    Ok(file)
}

pub(super) fn decode(file: &[u8]) -> Option<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let mut samples = bytemuck::try_zeroed_vec(reader.output_buffer_size()?).ok()?;
    let frame = reader.next_frame(&mut samples).ok()?;
    samples.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        samples = samples
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Some(Image::from_samples(
        Size::new(frame.width, frame.height),
        samples,
    ))
}
