//! JPEG, decoded in bands so that pieces can be cut while the rest arrives.

use super::{Fault, Header, Model, Pixels, Reader, Samples, TakeBand, read_all, zeroed};
use crate::geometry::Size;
use crate::photo::{color, exif};
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

fn options() -> DecoderOptions {
    // Strict mode refuses a file that is cut short, which otherwise gets a grey bottom.
    DecoderOptions::default().set_strict_mode(true).set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into())
}

pub(super) fn open(mut source: Reader<'_>) -> Result<Header<'_>, Fault> {
    let mut decoder = JpegDecoder::new_with_options(&mut source, options());
    decoder.decode_headers().map_err(fault)?;
    let (width, height) = decoder.dimensions().ok_or(Fault::NotAPicture)?;
    let (model, space) = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => (Model::Grey, ColorSpace::Luma),
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => (Model::Cmyk, ColorSpace::CMYK),
        _ => (Model::Rgb, ColorSpace::RGB),
    };
    let hints = exif::hints(decoder.exif().map(Vec::as_slice));
    let profile = color::parse_profile(decoder.icc_profile()).or(hints.profile);

    let stored = Size::new(width as u32, height as u32);
    let header = |pixels| Header { stored, orientation: hints.orientation, model, profile, pixels };
    let options = options().jpeg_set_out_colorspace(space);
    // Photoshop stores CMYK inverted, and every other writer follows it.
    let uninvert = move |samples: &mut [u8]| {
        if model == Model::Cmyk {
            samples.iter_mut().for_each(|ink| *ink = !*ink);
        }
    };
    // No row of a progressive file is known before its last scan, and reading it in bands copies every scan.
    if decoder.info().is_some_and(|info| info.sof.is_progressive()) {
        return Ok(header(Pixels::Whole(Box::new(move || {
            let mut samples = zeroed(width * height * model.channels())?;
            JpegDecoder::new_with_options(ZCursor::new(&read_all(source)?), options)
                .decode_into(&mut samples)
                .map_err(fault)?;
            uninvert(&mut samples);
            Ok(Samples::Eight(samples))
        }))));
    }
    let decode = move |band_rows: u32, take: TakeBand| {
        let file = read_all(source)?;
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&file), options);
        let mut scanlines = decoder.scanline_output();
        let stride = width * model.channels();
        for top in (0..height).step_by(band_rows as usize) {
            let mut band = vec![0; stride * (height - top).min(band_rows as usize)];
            let mut filled = 0;
            while filled < band.len() {
                match scanlines.read_scanlines(&mut band[filled..], stride).map_err(fault)? {
                    ScanlineReadStatus::RowsProcessed { rows } if rows > 0 => filled += rows * stride,
                    _ => return Err(Fault::damaged("it ends early")),
                }
            }
            uninvert(&mut band);
            take(band)?;
        }
        Ok(())
    };
    Ok(header(Pixels::Bands(Box::new(decode))))
}

fn fault(cause: DecodeErrors) -> Fault {
    match cause {
        DecodeErrors::Unsupported(scheme) => Fault::Form(format!("a rare kind of JPEG ({scheme:?})")),
        _ if cause.to_string().contains("12-bit") => Fault::Form("a 12-bit JPEG".into()),
        _ if cause.is_recoverable_eof() => Fault::damaged("it ends early"),
        _ => Fault::damaged(cause),
    }
}
