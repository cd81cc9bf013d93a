//! PNG files.

use super::deflate::deflate;
use super::png_reader::PngReader;
use super::{Compression, IN_MEMORY};
use crate::geometry::Size;
use crate::raster::{Image, Rows};
use png::ColorType;
use std::io::{Cursor, Write};

/// A chunk's length must fit 31 bits.
const CHUNK_BYTES: usize = 1 << 30;

pub(crate) fn encode(image: &Rows, compression: Compression) -> Vec<u8> {
    deflate(image, compression, |deflated| {
        wrap(image, deflated).expect(IN_MEMORY)
    })
}

/// The filtered and deflated rows alone, as a PDF takes them.
pub(crate) fn data(image: &Rows, compression: Compression) -> Vec<u8> {
    deflate(image, compression, <[u8]>::to_vec)
}

fn wrap(image: &Rows, deflated: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::with_capacity(deflated.len() + 128);
    let mut writer = encoder(image, &mut file).write_header()?;
    for chunk in deflated.chunks(CHUNK_BYTES) {
        writer.write_chunk(png::chunk::IDAT, chunk)?;
    }
    writer.finish()?;
    Ok(file)
}

/// For a mask set, which may be too large to filter whole.
pub(crate) fn encode_streamed(image: &Rows) -> Vec<u8> {
    let mut file = Vec::new();
    stream(image, &mut file).expect(IN_MEMORY);
    file
}

fn stream(image: &Rows, file: &mut Vec<u8>) -> Result<(), png::EncodingError> {
    let mut encoder = encoder(image, file);
    encoder.set_compression(png::Compression::High);
    // This filter is the quickest to undo.
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 20)?;
    image.rows.iter().try_for_each(|row| rows.write_all(row))?;
    rows.finish()?;
    writer.finish()
}

fn encoder<'a>(image: &Rows, file: &'a mut Vec<u8>) -> png::Encoder<'static, &'a mut Vec<u8>> {
    let Size { width, height } = image.size();
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(match image.channels {
        1 => ColorType::Grayscale,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    });
    encoder
}

pub(super) fn decode(file: &[u8]) -> Option<Image> {
    let mut reader = PngReader::open_as_8_bit(Cursor::new(file)).ok()?;
    let length = (reader.size().area() as usize).checked_mul(reader.color().samples())?;
    let mut samples = bytemuck::try_zeroed_vec(length).ok()?;
    reader.read(&mut samples).ok()?;
    if reader.color() == ColorType::GrayscaleAlpha {
        let pixels = samples.as_chunks().0.iter();
        samples = pixels
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Some(Image::from_samples(reader.size(), samples))
}
