//! BMP and TGA.

use super::{Fault, Header, Model, Reader, Samples, zeroed};
use crate::geometry::Size;
use crate::photo::profile;
use image::codecs::{bmp::BmpDecoder, tga::TgaDecoder};
use image::{ColorType, ImageDecoder, ImageError};

const TGA_HEADER: usize = 18;

/// TGA has no signature, so its header's colour map, image type and depth must be plausible.
pub(super) fn may_be_tga(start: &[u8]) -> bool {
    start.len() >= TGA_HEADER
        && matches!(start[1], 0 | 1)
        && matches!(start[2], 1..=3 | 9..=11)
        && matches!(start[7], 0 | 15 | 16 | 24 | 32)
        && matches!(start[16], 8 | 15 | 16 | 24 | 32)
}

pub(super) fn open_bmp(source: Reader) -> Result<Header, Fault> {
    header(BmpDecoder::new(source).map_err(fault)?)
}

pub(super) fn open_tga(source: Reader) -> Result<Header, Fault> {
    header(TgaDecoder::new(source).map_err(fault)?)
}

fn header(mut decoder: impl ImageDecoder + Send + 'static) -> Result<Header, Fault> {
    let (width, height) = decoder.dimensions();
    let model = match decoder.color_type() {
        ColorType::L8 => Model::Grey,
        ColorType::La8 => Model::GreyAlpha,
        ColorType::Rgb8 => Model::Rgb,
        _ => Model::Rgba,
    };
    let profile = profile::embedded(decoder.icc_profile().map_err(fault)?.as_deref())?;
    let decode = move || {
        let mut samples = zeroed(decoder.total_bytes() as usize)?;
        decoder.read_image(&mut samples).map_err(fault)?;
        Ok(Samples::Eight(samples))
    };
    Ok(Header::plain(
        Size::new(width, height),
        model,
        profile,
        decode,
    ))
}

fn fault(cause: ImageError) -> Fault {
    match cause {
        ImageError::IoError(cause) => cause.into(),
        ImageError::Unsupported(cause) => Fault::Form(format!("a rare kind of bitmap ({cause})")),
        _ => Fault::damaged(cause),
    }
}
