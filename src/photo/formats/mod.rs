//! Tells a photo's format by its content, and hands it to that format's decoder.

#[cfg(feature = "avif")]
mod av1;
#[cfg(feature = "avif")]
mod avif;
mod bitmap;
mod gif;
#[cfg(feature = "heic")]
mod heif;
mod jpeg;
#[cfg(feature = "jxl")]
mod jxl;
mod png;
#[cfg(feature = "heic")]
mod threads;
#[cfg(feature = "tiff")]
mod tiff;
mod webp;

use super::fault::{Fault, zeroed};
use super::header::{Header, Model, Pixels, ReadRows, Samples};
use file_format::{FileFormat, Kind};
use std::io::{self, BufRead, Read, Seek};

pub(super) trait Seekable: BufRead + Seek + Send {}
impl<T: BufRead + Seek + Send> Seekable for T {}
pub(super) type Reader = Box<dyn Seekable>;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Avif,
    Bmp,
    Gif,
    Heic,
    Jpeg,
    Jxl,
    Png,
    Tga,
    Tiff,
    Webp,
}

/// Bytes that tell a format that we read, and that tell one that we only name.
const SIGNATURE: u64 = 64;
const PREAMBLE: u64 = 8192;

impl Format {
    /// Whether the format has a signature that files other than photos are unlikely to start with.
    pub(super) fn is_distinct(self) -> bool {
        !matches!(self, Self::Bmp | Self::Tga | Self::Tiff)
    }

    /// Leaves `source` at its start.
    pub(super) fn of(source: &mut Reader) -> io::Result<Option<Self>> {
        let start = peek(source, SIGNATURE)?;
        Ok(match *start {
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [b'B', b'M', ..] => Some(Self::Bmp),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', b' ', ..] => Some(Self::Jxl),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => Self::of_brands(start[8..].as_chunks().0),
            _ if start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP") => {
                Some(Self::Webp)
            }
            _ if bitmap::may_be_tga(&start) => Some(Self::Tga),
            _ => None,
        })
    }

    /// HEIC and AVIF share their container with each other, and with video.
    fn of_brands(brands: &[[u8; 4]]) -> Option<Self> {
        if !matches!(
            &brands.first()?[..3],
            b"hei" | b"hev" | b"mif" | b"msf" | b"avi"
        ) {
            return None;
        }
        let is_avif = brands
            .iter()
            .any(|brand| matches!(brand, b"avif" | b"avis"));
        Some(if is_avif { Self::Avif } else { Self::Heic })
    }

    fn feature(self) -> &'static str {
        match self {
            Self::Avif => "avif",
            Self::Heic => "heic",
            Self::Jxl => "jxl",
            _ => "tiff",
        }
    }
}

pub(super) fn read_header(mut source: Reader) -> Result<Header, Fault> {
    let Some(format) = Format::of(&mut source)? else {
        return Err(name_other_file(&peek(&mut source, PREAMBLE)?));
    };
    match format {
        Format::Bmp => bitmap::open_bmp(source),
        Format::Gif => gif::open(source),
        Format::Jpeg => jpeg::open(source),
        Format::Png => png::open(source),
        Format::Tga => bitmap::open_tga(source),
        Format::Webp => webp::open(source),
        #[cfg(feature = "avif")]
        Format::Avif => heif::open(source, avif::decode),
        #[cfg(feature = "heic")]
        Format::Heic => heif::open(source, heif::decode),
        #[cfg(feature = "jxl")]
        Format::Jxl => jxl::open(source),
        #[cfg(feature = "tiff")]
        Format::Tiff => tiff::open(source),
        #[allow(unreachable_patterns, reason = "only some builds leave a format out")]
        _ => Err(Fault::NotBuilt(format.feature())),
    }
}

fn name_other_file(start: &[u8]) -> Fault {
    if start.starts_with(b"version https://git-lfs") {
        return Fault::LfsPointer;
    }
    let format = FileFormat::from_bytes(start);
    let named = match format.short_name() {
        Some(short) => format!("a file of the kind {} ({short})", format.name()),
        None => format!("a file of the kind {}", format.name()),
    };
    match (format, format.kind()) {
        (FileFormat::ArbitraryBinaryData, _) => Fault::NotAPicture(None),
        (FileFormat::Empty, _) => Fault::NotAPicture(Some("an empty file".into())),
        (FileFormat::PlainText, _) => Fault::NotAPicture(Some("plain text".into())),
        (FileFormat::PortableDocumentFormat, _) | (_, Kind::Image) => Fault::Form(named),
        _ => Fault::NotAPicture(Some(named)),
    }
}

fn peek(source: &mut Reader, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(bytes).read_to_end(&mut start)?;
    source.rewind()?;
    Ok(start)
}

fn read_all(mut source: Reader) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    source.rewind()?;
    source.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Undoes premultiplied alpha, which is each pixel's last sample and `full` where opaque.
#[cfg(any(feature = "heic", feature = "tiff"))]
fn straighten<T: Copy + Into<u64> + TryFrom<u64>>(samples: &mut [T], channels: usize, full: T) {
    for pixel in samples.chunks_exact_mut(channels) {
        let alpha = pixel[channels - 1].into().max(1);
        for sample in &mut pixel[..channels - 1] {
            *sample =
                T::try_from(((*sample).into() * full.into() + alpha / 2) / alpha).unwrap_or(full);
        }
    }
}
