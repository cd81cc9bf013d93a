//! WebP. An animation gives its first frame.

use super::{Fault, Header, Model, Pixels, Reader, Samples, read_all, zeroed};
use crate::geometry::Size;
use crate::photo::{exif, profile};
use image_webp::{DecodingError, WebPDecoder};
use webpx::{Decoder, DecoderConfig, Limits};

pub(super) fn open(mut source: Reader) -> Result<Header, Fault> {
    let mut decoder = WebPDecoder::new(&mut source)?;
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
    let is_animated = decoder.is_animated();
    let decode = move || {
        let mut samples = zeroed(stored.area() as usize * model.channels())?;
        // libwebp is twice as fast, and reads only stills.
        if is_animated {
            source.rewind()?;
            WebPDecoder::new(source)?.read_image(&mut samples)?;
        } else {
            decode_still(&read_all(source)?, model, width, &mut samples)
                .map_err(|cause| Fault::damaged(cause.error().to_string()))?;
        }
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

fn decode_still(
    file: &[u8],
    model: Model,
    width: u32,
    samples: &mut [u8],
) -> webpx::Result<(u32, u32)> {
    // The caller has held the header to our own limits.
    let decoder = Decoder::new(file)?.config(DecoderConfig::new().limits(Limits::none()));
    match model {
        Model::Rgba => decoder.decode_rgba_into(samples, 4 * width),
        _ => decoder.decode_rgb_into(samples, 3 * width),
    }
}

impl From<DecodingError> for Fault {
    fn from(cause: DecodingError) -> Self {
        match cause {
            DecodingError::IoError(cause) => cause.into(),
            _ => Self::damaged(cause),
        }
    }
}
