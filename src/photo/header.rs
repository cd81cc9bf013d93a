//! What every format's decoder gives.

use super::fault::Fault;
use super::turn::Orientation;
use crate::geometry::Size;
use moxcms::ColorProfile;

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

    pub(super) fn channels_as_srgb(self) -> usize {
        match self {
            Self::GreyAlpha | Self::Rgba => 4,
            Self::Grey | Self::Rgb | Self::Cmyk => 3,
        }
    }
}

pub(super) enum Samples {
    Eight(Vec<u8>),
    Sixteen(Vec<u16>),
}

/// Fills its argument with the next rows.
pub(super) type ReadRows = Box<dyn FnMut(&mut [u8]) -> Result<(), Fault> + Send>;
type Decode<T> = Box<dyn FnOnce() -> Result<T, Fault> + Send>;

/// The part of decoding that comes after the header.
pub(super) enum Pixels {
    Whole(Decode<Samples>),
    /// 8-bit with no alpha, from the top, as many rows as are asked for at a time.
    Rows(Decode<ReadRows>),
}

/// A photo whose header has been read, and nothing more.
pub(super) struct Header {
    pub(super) stored: Size,
    pub(super) orientation: Orientation,
    pub(super) model: Model,
    pub(super) profile: Option<ColorProfile>,
    pub(super) pixels: Pixels,
}

impl Header {
    /// Of an upright picture that is decoded in one step.
    pub(super) fn plain(
        stored: Size,
        model: Model,
        profile: Option<ColorProfile>,
        decode: impl FnOnce() -> Result<Samples, Fault> + Send + 'static,
    ) -> Self {
        Self {
            stored,
            orientation: Orientation::UPRIGHT,
            model,
            profile,
            pixels: Pixels::Whole(Box::new(decode)),
        }
    }
}
