//! TIFF.
//!
//! The `tiff` crate refuses palettes, garbles a spare channel under a predictor, and misplaces planar
//! tiles. So it is asked only for the raw samples of each strip or tile, which are put in place here.

use super::{Fault, Header, Model, Reader, Samples, read_all, straighten, zeroed};
use crate::geometry::Size;
use crate::photo::profile;
use crate::photo::turn::Orientation;
use rayon::prelude::*;
use std::io::Cursor;
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

const DNG_VERSION: Tag = Tag::Unknown(50706);
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
const INKS: u16 = 5;
const YCBCR: u16 = 6;
const PREMULTIPLIED: u16 = 1;
const STRAIGHT: u16 = 2;

/// How the samples are stored.
struct Storage {
    size: Size,
    bits: u16,
    /// Samples for each pixel in the file, and how many of them make the picture.
    stored: usize,
    wanted: usize,
    is_planar: bool,
}

pub(super) fn open(mut source: Reader) -> Result<Header, Fault> {
    let canon_raw = source.fill_buf()?.get(8..10) == Some(b"CR");
    let mut tags = Decoder::new(&mut source)?;
    let (width, height) = tags.dimensions()?;
    let mut first = |tag: Tag| {
        tags.find_tag_unsigned_vec::<u16>(tag)
            .ok()??
            .first()
            .copied()
    };
    // A raw file's first picture is a thumbnail, which would bake without complaint.
    if canon_raw || first(DNG_VERSION).is_some() || first(Tag::NewSubfileType) == Some(1) {
        return Err(Fault::Form("a camera raw file".into()));
    }
    let photometric = first(Tag::PhotometricInterpretation);
    let bits = first(Tag::BitsPerSample).unwrap_or(1);
    let count = first(Tag::SamplesPerPixel).unwrap_or(1);
    let extra = first(Tag::ExtraSamples);
    let model = model(photometric, count, extra, first(Tag::Compression))?;
    if first(Tag::SampleFormat).is_some_and(|format| format != 1)
        || !matches!((bits, count), (1 | 2 | 4, 1) | (8 | 16, _))
    {
        return Err(Fault::Form(format!(
            "a TIFF with {bits}-bit, signed or floating-point samples"
        )));
    }
    let size = Size::new(width, height);
    let wanted = model.channels().min(count.into());
    let storage = Storage {
        size,
        bits,
        stored: count.into(),
        wanted,
        is_planar: first(Tag::PlanarConfiguration) == Some(2),
    };
    let orientation = Orientation::from_exif(first(Tag::Orientation).map(u32::from));
    let profile = profile::embedded(tags.get_tag_u8_vec(Tag::IccProfile).ok().as_deref())?;
    let palette = if photometric == Some(PALETTE) {
        tags.get_tag_u16_vec(Tag::ColorMap)?
    } else {
        Vec::new()
    };
    let directory = tags.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);

    let decode = move || {
        let mut file = read_all(source)?;
        if photometric != Some(WHITE_IS_ZERO) {
            relabel_as_grey(&mut file, directory);
        }
        let is_premultiplied =
            extra == Some(PREMULTIPLIED) && matches!(model, Model::Rgba | Model::GreyAlpha);
        if bits == 16 {
            return Ok(Samples::Sixteen(storage.read(
                &file,
                is_premultiplied,
                u16::MAX,
            )?));
        }
        let levels = storage.read(&file, is_premultiplied, u8::MAX)?;
        Ok(Samples::Eight(expand(levels, bits, &palette)))
    };
    Ok(Header {
        orientation,
        ..Header::plain(size, model, profile, decode)
    })
}

fn model(
    photometric: Option<u16>,
    count: u16,
    extra: Option<u16>,
    compression: Option<u16>,
) -> Result<Model, Fault> {
    let has_alpha = matches!(extra, Some(PREMULTIPLIED | STRAIGHT));
    let refuse = |form: &str| Err(Fault::Form(form.into()));
    match (photometric, count) {
        (Some(BLACK_IS_ZERO), 2..) if has_alpha => Ok(Model::GreyAlpha),
        (Some(WHITE_IS_ZERO), 1) | (Some(BLACK_IS_ZERO), 1..) => Ok(Model::Grey),
        (Some(RGB), 4..) if has_alpha || extra.is_none() => Ok(Model::Rgba),
        (Some(RGB), 3..) | (Some(PALETTE), 1) => Ok(Model::Rgb),
        (Some(INKS), 4..) if !has_alpha => Ok(Model::Cmyk),
        (Some(INKS), _) => refuse("a CMYK TIFF with alpha"),
        (Some(YCBCR), _) if matches!(compression, Some(6 | 7)) => refuse("a YCbCr JPEG-in-TIFF"),
        (Some(YCBCR), _) => refuse("a YCbCr TIFF"),
        (Some(8..=10), _) => refuse("a Lab TIFF"),
        _ => refuse(&format!("a rare kind of TIFF, with {count} channels")),
    }
}

/// The crate hands over every sample of a grey file as it is stored, however many there are.
fn relabel_as_grey(file: &mut [u8], directory: usize) {
    let (big_endian, big_tiff) = (file[0] == b'M', file[2] == 43 || file[3] == 43);
    let (first, length, value) = if big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let spell = |number: u16| {
        if big_endian {
            number.to_be_bytes()
        } else {
            number.to_le_bytes()
        }
    };
    let mut entries = file
        .get_mut(directory + first..)
        .unwrap_or_default()
        .chunks_exact_mut(length);
    if let Some(entry) =
        entries.find(|entry| entry.starts_with(&spell(Tag::PhotometricInterpretation.to_u16())))
    {
        entry[2..4].copy_from_slice(&spell(tiff::tags::Type::SHORT.to_u16()));
        entry[value..][..2].copy_from_slice(&spell(BLACK_IS_ZERO));
    }
}

trait Sample: bytemuck::Pod + Send + Sync + Into<u64> + TryFrom<u64> + From<u8> {}
impl Sample for u8 {}
impl Sample for u16 {}

type Chunks<'a> = Decoder<Cursor<&'a [u8]>>;

impl Storage {
    /// The wanted samples of each pixel together, one number for each. Rows of chunks are decoded side by side.
    fn read<T: Sample>(
        &self,
        file: &[u8],
        is_premultiplied: bool,
        full: T,
    ) -> Result<Vec<T>, Fault> {
        let open = || {
            Decoder::new(Cursor::new(file)).map(|chunks| chunks.with_limits(Limits::unlimited()))
        };
        let band_rows = open()?.chunk_dimensions().1.clamp(1, self.size.height) as usize;
        let mut samples = zeroed(self.size.area() as usize * self.wanted)?;
        let bands = samples.par_chunks_mut(band_rows * self.size.width as usize * self.wanted);
        // Opening reads the list of all chunks, so each thread does it only a few times.
        let together = bands.len().div_ceil(4 * rayon::current_num_threads());
        bands.enumerate().with_min_len(together).try_for_each_init(
            open,
            |chunks, (index, band)| {
                self.read_band(
                    chunks
                        .as_mut()
                        .map_err(|cause| Fault::damaged(cause.to_string()))?,
                    index as u32,
                    band,
                )?;
                if is_premultiplied {
                    straighten(band, self.wanted, full);
                }
                Ok::<(), Fault>(())
            },
        )?;
        Ok(samples)
    }

    fn read_band<T: Sample>(
        &self,
        chunks: &mut Chunks,
        index: u32,
        band: &mut [T],
    ) -> Result<(), Fault> {
        let (chunk_width, chunk_height) = chunks.chunk_dimensions();
        let (across, down) = (
            self.size.width.div_ceil(chunk_width),
            self.size.height.div_ceil(chunk_height),
        );
        let (planes, step) = if self.is_planar {
            (self.wanted, 1)
        } else {
            (1, self.stored)
        };
        for plane in 0..planes {
            for column in 0..across {
                let left = (column * chunk_width) as usize;
                let width = (self.size.width as usize - left).min(chunk_width as usize);
                let chunk = self.numbers::<T>(
                    chunks.read_chunk((plane as u32 * down + index) * across + column)?,
                    width,
                )?;
                let rows = band.chunks_exact_mut(self.size.width as usize * self.wanted);
                for (row, stored) in rows.zip(chunk.chunks_exact(width * step)) {
                    let row = &mut row[left * self.wanted..][..width * self.wanted];
                    if step == self.wanted {
                        row.copy_from_slice(stored);
                        continue;
                    }
                    let taken = self.wanted / planes;
                    for (pixel, stored) in row
                        .chunks_exact_mut(self.wanted)
                        .zip(stored.chunks_exact(step))
                    {
                        pixel[plane..][..taken].copy_from_slice(&stored[..taken]);
                    }
                }
            }
        }
        Ok(())
    }

    /// A chunk's samples, with those of under 8 bits taken out of their bytes.
    fn numbers<T: Sample>(&self, chunk: DecodingResult, width: usize) -> Result<Vec<T>, Fault> {
        let bits = usize::from(self.bits);
        let numbers = match chunk {
            DecodingResult::U8(packed) if bits < 8 => {
                let level = move |row: &[u8], x: usize| {
                    row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)
                };
                let rows = packed.chunks_exact((width * bits).div_ceil(8));
                Some(
                    rows.flat_map(|row| (0..width).map(move |x| T::from(level(row, x))))
                        .collect(),
                )
            }
            DecodingResult::U8(samples) => bytemuck::try_cast_vec(samples).ok(),
            DecodingResult::U16(samples) => bytemuck::try_cast_vec(samples).ok(),
            _ => None,
        };
        numbers.ok_or_else(|| Fault::damaged("its samples are not of the stated type"))
    }
}

/// Takes levels of up to 8 bits through a palette to RGB, or else to the full range of a byte.
fn expand(levels: Vec<u8>, bits: u16, palette: &[u16]) -> Vec<u8> {
    let count = 1usize << bits;
    if !palette.is_empty() {
        let entry = |index: usize| palette.get(index).map_or(0, |&sample| (sample >> 8) as u8);
        let colour =
            |level: u8| [0, 1, 2].map(|channel| entry(channel * count + usize::from(level)));
        return levels.into_iter().flat_map(colour).collect();
    }
    if bits == 8 {
        return levels;
    }
    levels
        .into_iter()
        .map(|level| (usize::from(level) * 255 / (count - 1)) as u8)
        .collect()
}

impl From<TiffError> for Fault {
    fn from(cause: TiffError) -> Self {
        match cause {
            TiffError::IoError(cause) => cause.into(),
            TiffError::UnsupportedError(cause) => {
                Self::Form(format!("a rare kind of TIFF ({cause})"))
            }
            _ => Self::damaged(cause),
        }
    }
}
