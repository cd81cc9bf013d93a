//! PNG. An animation gives its first frame.

use super::{Fault, Header, Model, Pixels, ReadRows, Reader, Samples, zeroed};
use crate::geometry::Size;
use crate::photo::exif;
use crate::photo::profile::{self, CodePoints};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile, curve_from_gamma};
use png::{BitDepth, ColorType, Info, ScaledFloat, SourceChromaticities};

pub(super) fn open(source: Reader) -> Result<Header, Fault> {
    let mut decoder = png::Decoder::new(source);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let reader = decoder.read_info()?;
    let (color, depth) = reader.output_color_type();
    let model = match color {
        ColorType::Grayscale => Model::Grey,
        ColorType::GrayscaleAlpha => Model::GreyAlpha,
        ColorType::Rgb | ColorType::Indexed => Model::Rgb,
        ColorType::Rgba => Model::Rgba,
    };
    let info = reader.info();
    let stored = Size::new(info.width, info.height);
    let hints = exif::hints(info.exif_metadata.as_deref());
    let profile = stated_colours(info, model, hints.profile)?;
    let pixels = if model == Model::Rgb && depth == BitDepth::Eight && !info.interlaced {
        Pixels::Rows(Box::new(move || Ok(rows(reader, stored))))
    } else {
        Pixels::Whole(Box::new(move || {
            whole(reader, stored.area() as usize * model.channels(), depth)
        }))
    };
    Ok(Header {
        stored,
        orientation: hints.orientation,
        model,
        profile,
        pixels,
    })
}

/// The chunks outrank each other in the order that the PNG specification gives.
fn stated_colours(
    info: &Info,
    model: Model,
    in_exif: Option<ColorProfile>,
) -> Result<Option<ColorProfile>, Fault> {
    if let Some(stated) = info.coding_independent_code_points {
        let code_points = CodePoints {
            primaries: stated.color_primaries.into(),
            transfer: stated.transfer_function.into(),
        };
        let profile = code_points.profile(model)?;
        if !stated.is_video_full_range_image {
            return Err(Fault::Form("a PNG with the narrow range of video".into()));
        }
        return Ok(profile);
    }
    if let Some(profile) = profile::embedded(info.icc_profile.as_deref())?.or(in_exif) {
        return Ok(Some(profile));
    }
    if info.srgb.is_some() {
        return Ok(None);
    }
    let gamut = info.chrm_chunk.and_then(gamut);
    let gamma = info
        .gama_chunk
        .map(|encoded| 1.0 / encoded.into_value())
        .filter(|gamma| (0.1..=10.0).contains(gamma));
    // Countless programs write a gamma of 2.2 to mean sRGB, whose curve is near it but not the same.
    let gamma = gamma.filter(|gamma| gamut.is_some() || (gamma - 2.2).abs() > 0.05);
    Ok(profile::compose(gamut, gamma.map(curve_from_gamma), model))
}

/// None where it is sRGB's, however that was rounded, or is no gamut at all.
fn gamut(stated: SourceChromaticities) -> Option<ColorProfile> {
    const SRGB: [(f32, f32); 4] = [(0.3127, 0.329), (0.64, 0.33), (0.3, 0.6), (0.15, 0.06)];
    /// The same as a profile holds it, adapted to the white of D50. Some programs copy that out as it stands.
    const ADAPTED_SRGB: [(f32, f32); 4] = [
        (0.3457, 0.3585),
        (0.6484, 0.3309),
        (0.3212, 0.5978),
        (0.1559, 0.066),
    ];
    const ROUNDING: f32 = 0.01;
    let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity {
        x: x.into_value(),
        y: y.into_value(),
    };
    let points = [stated.white, stated.red, stated.green, stated.blue].map(point);
    let is_near = |known: [(f32, f32); 4]| {
        points
            .iter()
            .zip(known)
            .all(|(point, (x, y))| (point.x - x).abs().max((point.y - y).abs()) < ROUNDING)
    };
    let [white, red, green, blue] = points;
    let area = (green.x - red.x) * (blue.y - red.y) - (green.y - red.y) * (blue.x - red.x);
    if is_near(SRGB) || is_near(ADAPTED_SRGB) || white.y <= 0.0 || area.abs() < ROUNDING {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    Some(profile)
}

fn whole(mut reader: png::Reader<Reader>, count: usize, depth: BitDepth) -> Result<Samples, Fault> {
    if depth != BitDepth::Sixteen {
        let mut samples = zeroed(count)?;
        reader.next_frame(&mut samples)?;
        return Ok(Samples::Eight(samples));
    }
    let mut samples: Vec<u16> = zeroed(count)?;
    reader.next_frame(bytemuck::cast_slice_mut(&mut samples))?;
    samples
        .iter_mut()
        .for_each(|sample| *sample = u16::from_be(*sample));
    Ok(Samples::Sixteen(samples))
}

/// Of 8-bit RGB.
fn rows(mut reader: png::Reader<Reader>, size: Size) -> ReadRows {
    let mut left = size.height;
    Box::new(move |samples| {
        for row in samples.chunks_exact_mut(3 * size.width as usize) {
            reader.read_row(row)?.ok_or_else(Fault::ends_early)?;
            left -= 1;
        }
        // The last chunk's checksum comes after the last row.
        if left == 0 {
            reader.next_row()?;
        }
        Ok(())
    })
}

impl From<png::DecodingError> for Fault {
    fn from(cause: png::DecodingError) -> Self {
        match cause {
            png::DecodingError::IoError(cause) => cause.into(),
            _ => Self::damaged(cause),
        }
    }
}
