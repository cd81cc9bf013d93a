//! JPEG, decoded in bands so that pieces can be cut while the rest arrives.

use super::{Fault, Header, Model, Pixels, ReadRows, Reader, Samples, read_all, zeroed};
use crate::geometry::Size;
use crate::photo::segments::{self, Jpeg};
use crate::photo::{exif, profile};
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

fn any_size() -> DecoderOptions {
    DecoderOptions::default()
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
}

pub(super) fn open(mut source: Reader) -> Result<Header, Fault> {
    let mut decoder = JpegDecoder::new_with_options(&mut source, any_size().set_strict_mode(false));
    decoder.decode_headers().map_err(fault)?;
    let (width, height) = decoder
        .dimensions()
        .ok_or_else(|| Fault::damaged("it states no size"))?;
    let model = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => Model::Grey,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => Model::Cmyk,
        _ => Model::Rgb,
    };
    let hints = exif::hints(decoder.exif().map(Vec::as_slice));
    let profile = profile::embedded(decoder.icc_profile().as_deref())?.or(hints.profile);
    let is_progressive = decoder.info().is_some_and(|info| info.sof.is_progressive());

    let stored = Size::new(width as u32, height as u32);
    // No row of a progressive file is known before its last scan, and reading it in bands copies every scan.
    let pixels = if is_progressive {
        Pixels::Whole(Box::new(move || {
            progressive(&read_all(source)?, stored, model)
        }))
    } else {
        Pixels::Rows(Box::new(move || rows(&read_all(source)?, stored, model)))
    };
    Ok(Header {
        stored,
        orientation: hints.orientation,
        model,
        profile,
        pixels,
    })
}

/// The file as the strict decoder wants it: with no stray bytes, and an end marker after `padding`.
fn tidied(jpeg: &Jpeg, padding: &[u8]) -> Vec<u8> {
    segments::join(
        jpeg.segments
            .iter()
            .map(|segment| segment.bytes)
            .chain([padding]),
    )
}

fn decoder(file: Vec<u8>, model: Model) -> JpegDecoder<ZCursor<Vec<u8>>> {
    let space = match model {
        Model::Grey => ColorSpace::Luma,
        Model::Cmyk => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    // Strict mode refuses a scan that is cut short, which otherwise gets a grey bottom.
    JpegDecoder::new_with_options(
        ZCursor::new(file),
        any_size()
            .set_strict_mode(true)
            .jpeg_set_out_colorspace(space),
    )
}

fn progressive(file: &[u8], size: Size, model: Model) -> Result<Samples, Fault> {
    let jpeg = segments::split(file).ok_or_else(Fault::ends_early)?;
    let decode = |padding: &[u8]| {
        let mut samples = zeroed(size.area() as usize * model.channels())?;
        decoder(tidied(&jpeg, padding), model)
            .decode_into(&mut samples)
            .map_err(fault)?;
        Ok::<_, Fault>(samples)
    };
    let mut samples = decode(&[])?;
    // The decoder takes the missing bits of a last scan for zeros. A complete scan reads none, so ones change nothing.
    let mut more = [0xff, 0].repeat(64);
    if jpeg.has_restarts() {
        more = [&more[..], &segments::RESTART, &more].concat();
    }
    if !jpeg.has_end_marker && !decode(&more).is_ok_and(|again| again == samples) {
        return Err(Fault::ends_early());
    }
    uninvert(&mut samples, model);
    Ok(Samples::Eight(samples))
}

fn rows(file: &[u8], size: Size, model: Model) -> Result<ReadRows, Fault> {
    let jpeg = segments::split(file).ok_or_else(Fault::ends_early)?;
    let mut decoder = decoder(tidied(&jpeg, &[]), model);
    let stride = size.width as usize * model.channels();
    Ok(Box::new(move |samples| {
        let mut scanlines = decoder.scanline_output();
        let mut filled = 0;
        while filled < samples.len() {
            let status = scanlines.read_scanlines(&mut samples[filled..], stride);
            match status.map_err(fault)? {
                ScanlineReadStatus::RowsProcessed { rows } if rows > 0 => filled += rows * stride,
                _ => return Err(Fault::ends_early()),
            }
        }
        uninvert(samples, model);
        Ok(())
    }))
}

/// Photoshop stores CMYK inverted, and every other writer follows it.
fn uninvert(samples: &mut [u8], model: Model) {
    if model == Model::Cmyk {
        samples.iter_mut().for_each(|ink| *ink = !*ink);
    }
}

fn fault(cause: DecodeErrors) -> Fault {
    match cause {
        DecodeErrors::Unsupported(scheme) => {
            Fault::Form(format!("a rare kind of JPEG ({scheme:?})"))
        }
        _ if cause.to_string().contains("12-bit") => Fault::Form("a 12-bit JPEG".into()),
        _ if cause.is_recoverable_eof() => Fault::ends_early(),
        _ => Fault::damaged(cause),
    }
}
