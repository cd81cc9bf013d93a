//! Encodes images as files.

use crate::choice::choice;
use crate::error::Error;
use crate::options::Options;
use crate::render::Image;
use fearless_simd::{Level, dispatch};
use image_webp::{ColorType, WebPEncoder};
use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;

choice! {
    /// How hard to work for small PNG files. The pixels are the same at every setting.
    #[derive(Default)]
    Compression {
        /// For drafts: up to 40% larger
        Fast = "fast",
        /// For shipping
        #[default]
        Balanced = "balanced",
        /// A little smaller, and several times slower
        Small = "small",
    }
}

choice! {
/// The file format of the images. Both are lossless.
#[derive(Default)]
ImageFormat {
/// Opens everywhere
#[default]
Png = "png",
/// Smaller and quicker, where the engine reads it
Webp = "webp",
}
}

/// Buffers that a thread keeps between sprites, as fresh ones cost more in page faults than filtering does.
#[derive(Default)]
struct Scratch {
    filtered: Vec<u8>,
    deflated: Vec<u8>,
    compressors: [Option<Compressor>; 2],
}

/// Buffers larger than this many bytes are given back after use.
const KEPT_BYTES: usize = 32 << 20;
/// A PNG chunk's length must fit 31 bits.
const CHUNK_BYTES: usize = 1 << 30;
/// PNG filter types.
const UP: u8 = 2;
const PAETH: u8 = 4;
const IN_MEMORY: &str = "encoding a whole image into memory cannot fail";

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// `name` is the file's, for messages.
pub(super) fn encode(image: &Image, options: &Options, name: &str) -> crate::Result<Vec<u8>> {
    /// The format allows one more, which the encoder refuses.
    const WEBP_SIDE: u32 = 16_383;
    let size = image.rect().size();
    if options.format == ImageFormat::Png {
        return Ok(png(image, options.compression));
    }
    if size.width.max(size.height) > WEBP_SIDE {
        let cause = format!("it would be {size} px, and WebP holds {WEBP_SIDE} px a side");
        return Err(Error::input(name.as_ref(), cause, "Use --format png, more pieces or --max-size."));
    }
    let color = match image.channels() {
        1 => ColorType::L8,
        3 => ColorType::Rgb8,
        _ => ColorType::Rgba8,
    };
    let mut file = Vec::new();
    WebPEncoder::new(&mut file)
        .encode(&image.rows().collect::<Vec<_>>().concat(), size.width, size.height, color)
        .expect(IN_MEMORY);
    Ok(file)
}

pub(crate) fn png(image: &Image, compression: Compression) -> Vec<u8> {
    SCRATCH.with_borrow_mut(|scratch| {
        let length = (image.rect().width as usize * image.channels() + 1) * image.rect().height as usize;
        let filtered = at_least(&mut scratch.filtered, length);
        dispatch!(Level::new(), _simd => match compression {
        // libdeflate finds more repeats in plain differences from the row above than in Paeth's, and sooner.
        Compression::Balanced => filter(image, filtered, UP, |_, up, _| up),
        _ => filter(image, filtered, PAETH, paeth),
        });
        let mut libdeflate = |slot: usize, level: i32, deflated: &mut Vec<u8>| {
            let compressor = scratch.compressors[slot]
                .get_or_insert_with(|| Compressor::new(CompressionLvl::new(level).unwrap_or_default()));
            let room = at_least(deflated, compressor.zlib_compress_bound(length));
            compressor.zlib_compress(filtered, room).expect(IN_MEMORY)
        };
        let deflated = &mut scratch.deflated;
        let length = match compression {
            Compression::Fast => {
                deflated.clear();
                let mut compressor = fdeflate::Compressor::new(&mut *deflated).expect(IN_MEMORY);
                compressor.write_data(filtered).and_then(|()| compressor.finish()).expect(IN_MEMORY).len()
            }
            Compression::Balanced => libdeflate(0, 1, deflated),
            Compression::Small => libdeflate(1, 7, deflated),
        };
        let file = wrap(image, &deflated[..length]).expect(IN_MEMORY);
        if scratch.filtered.len() > KEPT_BYTES {
            *scratch = Scratch::default();
        }
        file
    })
}

fn at_least(buffer: &mut Vec<u8>, length: usize) -> &mut [u8] {
    if buffer.len() < length {
        *buffer = vec![0; length + length / 4];
    }
    &mut buffer[..length]
}

fn wrap(image: &Image, deflated: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::with_capacity(deflated.len() + 128);
    let mut encoder = png::Encoder::new(&mut file, image.rect().width, image.rect().height);
    encoder.set_color(match image.channels() {
        1 => png::ColorType::Grayscale,
        3 => png::ColorType::Rgb,
        _ => png::ColorType::Rgba,
    });
    let mut writer = encoder.write_header()?;
    deflated.chunks(CHUNK_BYTES).try_for_each(|chunk| writer.write_chunk(png::chunk::IDAT, chunk))?;
    writer.finish()?;
    Ok(file)
}

/// The `png` crate filters only on the way into its own compressors, and libdeflate is three times as fast at the same size.
#[inline(always)]
fn filter(image: &Image, filtered: &mut [u8], kind: u8, predict: impl Fn(u8, u8, u8) -> u8) {
    let step = image.channels();
    let zeros = vec![0; image.rect().width as usize * step];
    let mut above = zeros.as_slice();
    for (row, out) in image.rows().zip(filtered.chunks_exact_mut(zeros.len() + 1)) {
        out[0] = kind;
        for index in 0..step {
            out[1 + index] = row[index].wrapping_sub(above[index]);
        }
        let neighbours = row.iter().zip(&above[step..]).zip(above);
        for ((out, &sample), ((&left, &up), &corner)) in out[1 + step..].iter_mut().zip(&row[step..]).zip(neighbours) {
            *out = sample.wrapping_sub(predict(left, up, corner));
        }
        above = row;
    }
}

/// PNG's Paeth predictor, in 8-bit operations only so that it vectorises at full width.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (low, high) = (left.min(up), left.max(up));
    let (below, above) = (corner.saturating_sub(low), high.saturating_sub(corner));
    let unless_low = if below.saturating_add(below) <= above && below < 128 { high } else { corner };
    if above.saturating_add(above) <= below && above < 128 { low } else { unless_low }
}

#[cfg(test)]
mod tests {
    #[test]
    fn paeth_is_the_predictor_of_the_png_specification() {
        for packed in 0..1u32 << 24 {
            let [left, up, corner, _] = packed.to_le_bytes();
            let estimate = i32::from(left) + i32::from(up) - i32::from(corner);
            let nearest = [left, up, corner].into_iter().min_by_key(|&value| (estimate - i32::from(value)).abs());
            assert_eq!(Some(super::paeth(left, up, corner)), nearest, "{left} {up} {corner}");
        }
    }
}
