//! WebP. An animation gives its first frame.

use super::{Fault, Header, Model, Pixels, Reader, Samples, zeroed};
use crate::geometry::Size;
use crate::photo::{exif, profile};
use image_webp::{DecodingError, WebPDecoder};

pub(super) fn open(source: Reader<'_>) -> Result<Header<'_>, Fault> {
    let mut decoder = WebPDecoder::new(source)?;
    let (width, height) = decoder.dimensions();
    let stored = Size::new(width, height);
    let model = if decoder.has_alpha() {
        Model::Rgba
    } else {
        Model::Rgb
    };
    let hints = exif::hints(decoder.exif_metadata().unwrap_or_default().as_deref());
    let profile =
        profile::embedded(decoder.icc_profile().unwrap_or_default().as_deref())?.or(hints.profile);
    let decode = move || {
        let mut samples = zeroed(stored.area() as usize * model.channels())?;
        decoder.read_image(&mut samples)?;
        Ok(Samples::Eight(samples))
    };
    Ok(Header {
        stored,
        orientation: hints.orientation,
        model,
        profile,
        pixels: Pixels::Whole(Box::new(decode)),
    })
}

impl From<DecodingError> for Fault {
    fn from(cause: DecodingError) -> Self {
        match cause {
            DecodingError::IoError(cause) => cause.into(),
            _ => Self::damaged(cause),
        }
    }
}
