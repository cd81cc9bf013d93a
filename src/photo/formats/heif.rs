//! HEIC, through `heifer`, which also crops the picture and turns it upright. AVIF shares its container.

use super::{Fault, Header, Model, Pixels, Reader, Samples, read_all};
use crate::geometry::Size;
use crate::photo::{MAX_PIXELS, color};
use heifer::heifer_isobmff::{HeifFile, boxes::Property};
use image::metadata::Orientation;

type Decode = fn(&[u8]) -> Result<heifer::Image<u8>, Fault>;

pub(super) fn open(source: Reader<'_>) -> Result<Header<'_>, Fault> {
    let bytes = read_all(source)?;
    let file = HeifFile::parse(&bytes).map_err(Fault::damaged)?;
    let stored = shown_size(&file)?;
    let icc = file.icc_profile(file.primary_id).map_err(Fault::damaged)?;
    let is_avif =
        bytes.get(8..32).is_some_and(|brands| brands.chunks(4).any(|brand| brand == b"avif" || brand == b"avis"));
    let (decoder, profile): (Decode, _) = match color::parse_profile(icc.map(<[u8]>::to_vec)) {
        #[cfg(feature = "avif")]
        profile if is_avif => (super::avif::decode, profile.or(super::avif::stated_profile(&file)?)),
        #[cfg(not(feature = "avif"))]
        _ if is_avif => return Err(Fault::Avif),
        // Without an ICC profile the colours are stated in ways that only the decoder sees.
        None => (|bytes| heifer::decode_srgb_rgba8(bytes, &options()).map_err(fault), None),
        profile => (|bytes| heifer::decode_rgba8(bytes, &options()).map_err(fault), profile),
    };
    let decode = move || match decoder(&bytes)? {
        image if Size::new(image.width, image.height) == stored => Ok(Samples::Eight(image.data)),
        _ => Err(Fault::damaged("its picture is not the size that its header states")),
    };
    Ok(Header {
        stored,
        orientation: Orientation::NoTransforms,
        model: Model::Rgba,
        profile,
        pixels: Pixels::Whole(Box::new(decode)),
    })
}

fn options() -> heifer::Options {
    // Tiles may reach past the picture, so the decoder's limit is looser than ours.
    heifer::Options { max_threads: rayon::current_num_threads(), max_pixels: 2 * MAX_PIXELS }
}

fn fault(cause: heifer::Error) -> Fault {
    match cause {
        heifer::Error::Unsupported(form) => Fault::Form(format!("a rare kind of HEIC ({form})")),
        _ => Fault::damaged(cause),
    }
}

/// The size after the file's crop and rotation.
fn shown_size(file: &HeifFile) -> Result<Size, Fault> {
    let (width, height) =
        file.image_size(file.primary_id).map_err(Fault::damaged)?.ok_or_else(|| Fault::damaged("it states no size"))?;
    let whole = |(numerator, denominator): (u32, u32)| (f64::from(numerator) / f64::from(denominator)).round() as u32;
    let apply = |size: Size, property: &Property| match *property {
        Property::CleanAperture { width, height, .. } => Size::new(whole(width), whole(height)),
        Property::Rotation(quarters) if quarters % 2 == 1 => Size::new(size.height, size.width),
        _ => size,
    };
    Ok(file.item_properties(file.primary_id).map_err(Fault::damaged)?.fold(Size::new(width, height), apply))
}
