//! Tells a photo's format by its content, and hands it to that format's decoder.

#[cfg(feature = "avif")]
mod avif;
mod heif;
mod jpeg;
mod jxl;
mod plain;
mod tiff;

use crate::geometry::Size;
use image::ImageFormat;
use image::metadata::Orientation;
use moxcms::ColorProfile;
use std::io::{self, BufRead, Read, Seek};

pub(super) trait Source: BufRead + Seek + Send {}
impl<T: BufRead + Seek + Send> Source for T {}
pub(super) type Reader<'a> = Box<dyn Source + 'a>;

/// Why a photo cannot be decoded.
pub(super) enum Fault {
    Unreadable(io::Error),
    NotAPicture,
    /// A sound file of a kind that is not supported, as a noun phrase.
    Form(String),
    /// The decoder's own words.
    Damaged(String),
    #[cfg(not(feature = "avif"))]
    Avif,
    OutOfMemory,
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::UnexpectedEof {
            Self::damaged("it ends early")
        } else {
            Self::Unreadable(cause)
        }
    }
}

impl Fault {
    pub(super) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// What the samples of one pixel are. Alpha is straight, and in CMYK 0 is no ink.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Model {
    Grey,
    GreyAlpha,
    Rgb,
    Rgba,
    Cmyk,
}

impl Model {
    pub(super) fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::GreyAlpha => 2,
            Self::Rgb => 3,
            Self::Rgba | Self::Cmyk => 4,
        }
    }
}

pub(super) enum Samples {
    Eight(Vec<u8>),
    Sixteen(Vec<u16>),
}

/// Takes the next band of rows.
pub(super) type TakeBand<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<(), Fault>;
type Decode<'a, T> = Box<dyn FnOnce() -> Result<T, Fault> + Send + 'a>;
type DecodeBands<'a> = Box<dyn FnOnce(u32, TakeBand) -> Result<(), Fault> + Send + 'a>;

/// The part of decoding that comes after the header.
pub(super) enum Pixels<'a> {
    Whole(Decode<'a, Samples>),
    /// 8-bit with no alpha, in bands of as many rows as are asked for.
    Bands(DecodeBands<'a>),
}

/// A photo whose header has been read, and nothing more.
pub(super) struct Header<'a> {
    pub(super) stored: Size,
    pub(super) orientation: Orientation,
    pub(super) model: Model,
    pub(super) profile: Option<ColorProfile>,
    pub(super) pixels: Pixels<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Jpeg,
    Jxl,
    Heif,
    Tiff,
    Plain(ImageFormat),
    Unsupported(&'static str),
}

/// Bytes that [`Format::of`] needs.
const SIGNATURE: u64 = 32;

impl Format {
    /// Whether the format can be decoded, and has a signature that other files are unlikely to start with.
    pub(super) fn is_distinct(self) -> bool {
        use ImageFormat::{Gif, Png, WebP};
        matches!(self, Self::Jpeg | Self::Jxl | Self::Heif | Self::Plain(Png | WebP | Gif))
    }

    /// Leaves `source` at its start.
    pub(super) fn of(source: &mut Reader) -> io::Result<Option<Self>> {
        let mut start = Vec::new();
        source.take(SIGNATURE).read_to_end(&mut start)?;
        source.rewind()?;
        Ok(Some(match *start {
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', b' ', ..] => Self::Jxl,
            [_, _, _, _, b'f', b't', b'y', b'p', a, b, c, _, ..]
                if matches!(&[a, b, c], b"hei" | b"hev" | b"mif" | b"msf" | b"avi") =>
            {
                Self::Heif
            }
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [b'8', b'B', b'P', b'S', ..] => Self::Unsupported("a Photoshop document"),
            [b'%', b'P', b'D', b'F', ..] => Self::Unsupported("a PDF document"),
            // TGA has no signature, so its header's colour map, image type and depth must be plausible.
            [
                _,
                0 | 1,
                1..=3 | 9..=11,
                _,
                _,
                _,
                _,
                0 | 15 | 16 | 24 | 32,
                _,
                _,
                _,
                _,
                _,
                _,
                _,
                _,
                8 | 15 | 16 | 24 | 32,
                ..,
            ] => Self::Plain(ImageFormat::Tga),
            _ => match image::guess_format(&start) {
                Ok(format) => Self::Plain(format),
                Err(_) => return Ok(None),
            },
        }))
    }
}

pub(super) fn read_header(mut source: Reader<'_>) -> Result<Header<'_>, Fault> {
    match Format::of(&mut source)?.ok_or(Fault::NotAPicture)? {
        Format::Jpeg => jpeg::open(source),
        Format::Jxl => jxl::open(source),
        Format::Heif => heif::open(source),
        Format::Tiff => tiff::open(source),
        Format::Plain(format) => plain::open(source, format),
        Format::Unsupported(form) => Err(Fault::Form(form.into())),
    }
}

/// A buffer for a whole picture. Running out of memory for it is an error, not an abort.
pub(super) fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, Fault> {
    bytemuck::try_zeroed_vec(count).map_err(|()| Fault::OutOfMemory)
}

fn read_all(mut source: Reader) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    source.rewind()?;
    source.read_to_end(&mut bytes)?;
    Ok(bytes)
}
