//! PNG. An animation gives its first frame.

use super::{Fault, Header, Model, Pixels, Reader, Samples, zeroed};
use crate::codec::PngReader;
use crate::photo::exif;
use crate::photo::profile::{self, CodePoints};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile, curve_from_gamma};
use png::{BitDepth, ColorType, Info, ScaledFloat, SourceChromaticities};

pub(super) fn open(source: Reader) -> Result<Header, Fault> {
    let mut reader = PngReader::open(source)?;
    let model = match reader.color() {
        ColorType::Grayscale => Model::Grey,
        ColorType::GrayscaleAlpha => Model::GreyAlpha,
        ColorType::Rgb | ColorType::Indexed => Model::Rgb,
        ColorType::Rgba => Model::Rgba,
    };
    let (info, stored) = (reader.info(), reader.size());
    let hints = exif::hints(info.exif_metadata.as_deref());
    let profile = stated_colours(info, model, hints.profile)?;
    let is_wide = info.bit_depth == BitDepth::Sixteen;
    let pixels = if model == Model::Rgb && !is_wide && !info.interlaced {
        Pixels::Rows(Box::new(|| {
            Ok(Box::new(move |rows| Ok(reader.read(rows)?)))
        }))
    } else {
        let count = stored.area() as usize * model.channels();
        Pixels::Whole(Box::new(move || whole(reader, count, is_wide)))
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

fn whole(mut reader: PngReader<Reader>, count: usize, is_wide: bool) -> Result<Samples, Fault> {
    if !is_wide {
        let mut samples = zeroed(count)?;
        reader.read(&mut samples)?;
        return Ok(Samples::Eight(samples));
    }
    let mut samples: Vec<u16> = zeroed(count)?;
    reader.read(bytemuck::cast_slice_mut(&mut samples))?;
    samples
        .iter_mut()
        .for_each(|sample| *sample = u16::from_be(*sample));
    Ok(Samples::Sixteen(samples))
}

impl From<png::DecodingError> for Fault {
    fn from(cause: png::DecodingError) -> Self {
        match cause {
            png::DecodingError::IoError(cause) => cause.into(),
            _ => Self::damaged(cause),
        }
    }
}
