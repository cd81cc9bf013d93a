//! WebP. An animation gives its first frame.

use super::{Fault, Header, Model, Pixels, ReadRows, Reader, Samples, read_all, zeroed};
use crate::geometry::Size;
use crate::photo::{exif, profile};
use image_webp::{DecodingError, WebPDecoder};
use std::io::Read;
use webpx::{ColorMode, Decoder, DecoderConfig, Limits, StreamingDecoder};

/// Bytes of the file that are decoded in one step.
const LEAST_STEP: u64 = 1 << 14;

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
    // libwebp is twice as fast, and reads only stills.
    let pixels = match (decoder.is_animated(), model) {
        (true, _) => Pixels::Whole(Box::new(move || {
            let mut samples = zeroed(stored.area() as usize * model.channels())?;
            source.rewind()?;
            WebPDecoder::new(&mut source)?.read_image(&mut samples)?;
            Ok(Samples::Eight(samples))
        })),
        (false, Model::Rgba) => Pixels::Whole(Box::new(move || {
            let mut samples = zeroed(stored.area() as usize * 4)?;
            let config = DecoderConfig::new().limits(Limits::none());
            Decoder::new(&read_all(source)?)
                .and_then(|decoder| {
                    decoder
                        .config(config)
                        .decode_rgba_into(&mut samples, 4 * width)
                })
                .map_err(fault)?;
            Ok(Samples::Eight(samples))
        })),
        (false, _) => Pixels::Rows(Box::new(move || rows(source))),
    };
    Ok(Header {
        stored,
        orientation: hints.orientation,
        model,
        profile,
        pixels,
    })
}

/// Of an opaque still. The caller has held its header to our own limits.
fn rows(mut source: Reader) -> Result<ReadRows, Fault> {
    source.rewind()?;
    let mut decoder = StreamingDecoder::new(ColorMode::Rgb)
        .map_err(fault)?
        .limits(Limits::none());
    let (mut fed, mut taken) = (0, 0);
    Ok(Box::new(move |samples| {
        loop {
            let decoded = decoder.get_partial().map_or(&[][..], |(all, ..)| all);
            if let Some(wanted) = decoded.get(taken..taken + samples.len()) {
                samples.copy_from_slice(wanted);
                taken += samples.len();
                return Ok(());
            }
            // Each step has libwebp copy all of a lossless file so far, so the steps grow.
            let mut more = Vec::new();
            let count = source
                .by_ref()
                .take(LEAST_STEP.max(fed / 8))
                .read_to_end(&mut more)?;
            if count == 0 {
                return Err(Fault::ends_early());
            }
            decoder.append(&more).map_err(fault)?;
            fed += count as u64;
        }
    }))
}

fn fault(cause: webpx::At<webpx::Error>) -> Fault {
    Fault::damaged(cause.error().to_string())
}

impl From<DecodingError> for Fault {
    fn from(cause: DecodingError) -> Self {
        match cause {
            DecodingError::IoError(cause) => cause.into(),
            _ => Self::damaged(cause),
        }
    }
}
