//! TIFF, through the `tiff` crate itself: `image` drops its palettes and converts its CMYK by rule of thumb.

use super::{Fault, Header, Model, Pixels, Reader, Samples, read_all};
use crate::geometry::Size;
use crate::photo::{color, exif};
use std::io::Cursor;
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

const DNG_VERSION: Tag = Tag::Unknown(50706);
const BLACK_IS_ZERO: u8 = 1;
const PALETTE: u16 = 3;

pub(super) fn open(mut source: Reader<'_>) -> Result<Header<'_>, Fault> {
    let canon_raw = source.fill_buf()?.get(8..10) == Some(b"CR");
    let mut tags = Decoder::new(&mut source)?;
    let (width, height) = tags.dimensions()?;
    let mut first =
        |tag: Tag| tags.find_tag_unsigned_vec::<u16>(tag).ok().flatten().and_then(|values| values.first().copied());
    // A raw file's first picture is a thumbnail, which would bake without complaint.
    if canon_raw || first(DNG_VERSION).is_some() || first(Tag::NewSubfileType) == Some(1) {
        return Err(Fault::Form("a camera raw file".into()));
    }
    let (photometric, bits) = (first(Tag::PhotometricInterpretation), first(Tag::BitsPerSample).unwrap_or(1));
    let (count, extra) = (first(Tag::SamplesPerPixel).unwrap_or(1), first(Tag::ExtraSamples));
    let has_alpha = matches!(extra, Some(1 | 2));
    let model = match (photometric, count) {
        (Some(0 | 1), 1) => Model::Grey,
        (Some(1), 2) if has_alpha => Model::GreyAlpha,
        (Some(2), 4..) if extra != Some(0) => Model::Rgba,
        (Some(2), 3..) | (Some(PALETTE), 1) => Model::Rgb,
        (Some(5), 4..) if !has_alpha => Model::Cmyk,
        (Some(5), _) => return Err(Fault::Form("a CMYK TIFF with alpha".into())),
        (Some(6), _) if matches!(first(Tag::Compression), Some(6 | 7)) => {
            return Err(Fault::Form("a YCbCr JPEG-in-TIFF".into()));
        }
        (Some(6), _) => return Err(Fault::Form("a YCbCr TIFF".into())),
        (Some(8..=10), _) => return Err(Fault::Form("a Lab TIFF".into())),
        _ => return Err(Fault::Form(format!("a rare kind of TIFF, with {count} channels"))),
    };
    if first(Tag::SampleFormat).is_some_and(|format| format != 1)
        || !matches!((bits, count), (1 | 2 | 4, 1) | (8 | 16, _))
    {
        return Err(Fault::Form(format!("a TIFF with {bits}-bit, signed or floating-point samples")));
    }
    let orientation = exif::orientation(first(Tag::Orientation).map(u32::from));
    let profile = color::parse_profile(tags.get_tag_u8_vec(Tag::IccProfile).ok());
    let palette = (photometric == Some(PALETTE)).then(|| tags.get_tag_u16_vec(Tag::ColorMap)).transpose()?;
    let directory = tags.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);

    let decode = move || {
        if palette.is_some() {
            source = Box::new(Cursor::new(relabel_as_grey(read_all(source)?, directory)));
        }
        source.rewind()?;
        let mut result = DecodingResult::U8(Vec::new());
        let planes = Decoder::new(source)?.with_limits(Limits::unlimited()).read_image_to_buffer(&mut result)?.planes;
        let channels = model.channels();
        let samples = match result {
            DecodingResult::U8(packed) if bits < 8 || palette.is_some() => {
                unpack(&packed, width as usize, bits.into(), palette.as_deref())
            }
            DecodingResult::U8(samples) => {
                Samples::Eight(arrange(samples, planes, channels, extra == Some(1), u8::MAX))
            }
            DecodingResult::U16(samples) => {
                Samples::Sixteen(arrange(samples, planes, channels, extra == Some(1), u16::MAX))
            }
            _ => return Err(Fault::damaged("its samples are not of the stated type")),
        };
        Ok(samples)
    };
    Ok(Header {
        stored: Size::new(width, height),
        orientation,
        model,
        profile,
        pixels: Pixels::Whole(Box::new(decode)),
    })
}

/// The crate refuses palette files, but reads the same indices as grey levels.
fn relabel_as_grey(mut file: Vec<u8>, directory: usize) -> Vec<u8> {
    let (big_endian, big_tiff) = (file[0] == b'M', file[2] == 43 || file[3] == 43);
    let (first, length, value) = if big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let tag = Tag::PhotometricInterpretation.to_u16();
    let tag = if big_endian { tag.to_be_bytes() } else { tag.to_le_bytes() };
    let mut entries = file.get_mut(directory + first..).unwrap_or_default().chunks_exact_mut(length);
    if let Some(entry) = entries.find(|entry| entry.starts_with(&tag)) {
        entry[value + usize::from(big_endian)] = BLACK_IS_ZERO;
    }
    file
}

/// Expands rows of 1 to 8 bits a pixel to grey, or through a palette to RGB.
fn unpack(packed: &[u8], width: usize, bits: usize, palette: Option<&[u16]>) -> Samples {
    let top = (1 << bits) - 1;
    let level = move |row: &[u8], x: usize| usize::from(row[x * bits / 8]) >> (8 - bits - x * bits % 8) & top;
    let levels = packed.chunks_exact((width * bits).div_ceil(8)).flat_map(|row| (0..width).map(move |x| level(row, x)));
    Samples::Eight(match palette {
        Some(palette) => {
            let entry = |index: usize| palette.get(index).map_or(0, |&sample| (sample >> 8) as u8);
            levels.flat_map(|index| [0, 1, 2].map(|channel| entry(channel * (top + 1) + index))).collect()
        }
        None => levels.map(|level| (level * 255 / top) as u8).collect(),
    })
}

/// Interleaves planes, and undoes premultiplied alpha.
fn arrange<T: Copy + Into<u64> + TryFrom<u64>>(
    mut samples: Vec<T>,
    planes: usize,
    channels: usize,
    premultiplied: bool,
    full: T,
) -> Vec<T> {
    if planes > 1 {
        let pixels = samples.len() / planes;
        samples = (0..pixels * channels).map(|index| samples[index % channels * pixels + index / channels]).collect();
    }
    if premultiplied {
        for pixel in samples.chunks_exact_mut(channels) {
            let alpha = pixel[channels - 1].into().max(1);
            let straight = |sample: T| T::try_from((sample.into() * full.into() + alpha / 2) / alpha).unwrap_or(full);
            pixel[..channels - 1].iter_mut().for_each(|sample| *sample = straight(*sample));
        }
    }
    samples
}

impl From<TiffError> for Fault {
    fn from(cause: TiffError) -> Self {
        match cause {
            TiffError::IoError(cause) => cause.into(),
            TiffError::UnsupportedError(cause) => Self::Form(format!("a rare kind of TIFF ({cause})")),
            _ => Self::damaged(cause),
        }
    }
}
