//! PNG, WebP, GIF, BMP and TGA, through `image`. An animation gives its first frame.

use super::{Fault, Header, Model, Pixels, Reader, Samples, TakeBand, zeroed};
use crate::geometry::Size;
use crate::photo::{color, exif};
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

fn decoder(source: &mut Reader, format: ImageFormat) -> Result<impl ImageDecoder, Fault> {
    source.rewind()?;
    ImageReader::with_format(source, format).into_decoder().map_err(|cause| fault(cause, format))
}

pub(super) fn open(mut source: Reader<'_>, format: ImageFormat) -> Result<Header<'_>, Fault> {
    let mut header = decoder(&mut source, format)?;
    let (width, height) = header.dimensions();
    let color_type = header.color_type();
    let model = match color_type {
        ColorType::L8 | ColorType::L16 => Model::Grey,
        ColorType::La8 | ColorType::La16 => Model::GreyAlpha,
        ColorType::Rgb8 | ColorType::Rgb16 => Model::Rgb,
        _ => Model::Rgba,
    };
    let hints = exif::hints(header.exif_metadata().unwrap_or_default().as_deref());
    let profile = color::parse_profile(header.icc_profile().unwrap_or_default()).or(hints.profile);
    drop(header);

    let stored = Size::new(width, height);
    let header = |pixels| Header { stored, orientation: hints.orientation, model, profile, pixels };
    if format == ImageFormat::Png && color_type == ColorType::Rgb8 && !png_rows(&mut source)?.info().interlaced {
        return Ok(header(Pixels::Bands(Box::new(move |band_rows, take| {
            png_bands(&mut source, stored, band_rows, take)
        }))));
    }
    let decode = move || {
        let mut decoder = decoder(&mut source, format)?;
        // The caller has held the header to our own limits.
        decoder.set_limits(Limits::no_limits()).map_err(|cause| fault(cause, format))?;
        let count = width as usize * height as usize * model.channels();
        let mut samples = match color_type.bytes_per_pixel() == color_type.channel_count() {
            true => Samples::Eight(zeroed(count)?),
            false => Samples::Sixteen(zeroed(count)?),
        };
        let bytes = match &mut samples {
            Samples::Eight(samples) => samples.as_mut_slice(),
            Samples::Sixteen(samples) => bytemuck::cast_slice_mut(samples),
        };
        decoder.read_image(bytes).map_err(|cause| fault(cause, format))?;
        Ok(samples)
    };
    Ok(header(Pixels::Whole(Box::new(decode))))
}

fn png_rows<'a, 'b>(source: &'a mut Reader<'b>) -> Result<png::Reader<&'a mut Reader<'b>>, Fault> {
    source.rewind()?;
    let mut decoder = png::Decoder::new(source);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.read_info().map_err(png_fault)
}

/// Decodes an opaque 8-bit PNG so that pieces can be cut while the rest arrives.
fn png_bands(source: &mut Reader, size: Size, band_rows: u32, take: TakeBand) -> Result<(), Fault> {
    let (mut reader, stride) = (png_rows(source)?, 3 * size.width as usize);
    for top in (0..size.height).step_by(band_rows as usize) {
        let mut band = zeroed(stride * (size.height - top).min(band_rows) as usize)?;
        for row in band.chunks_exact_mut(stride) {
            reader.read_row(row).map_err(png_fault)?.ok_or_else(|| Fault::damaged("it ends early"))?;
        }
        take(band)?;
    }
    // The last chunk's checksum comes after the last row.
    reader.next_row().map(drop).map_err(png_fault)
}

fn png_fault(cause: png::DecodingError) -> Fault {
    match cause {
        png::DecodingError::IoError(cause) => cause.into(),
        _ => Fault::damaged(cause),
    }
}

fn fault(cause: ImageError, format: ImageFormat) -> Fault {
    let name = format!("{format:?}").to_uppercase();
    match cause {
        ImageError::IoError(cause) => cause.into(),
        ImageError::Unsupported(_) if !format.reading_enabled() => Fault::Form(format!("a picture in {name} format")),
        ImageError::Unsupported(cause) => Fault::Form(format!("a rare kind of {name} ({cause})")),
        _ => Fault::damaged(cause),
    }
}
