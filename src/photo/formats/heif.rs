//! HEIC, through `heifer`, which also crops the picture and turns it upright. AVIF shares its container.

use super::threads::Threads;
use super::{Fault, Header, Model, Reader, Samples, read_all};
use crate::geometry::MAX_PIXELS;
use crate::geometry::Size;
use crate::photo::profile::{self, CodePoints};
use heifer::heifer_hevc_dec::{nal::NalUnit, params::ParameterSets};
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};

/// From a file to its upright picture, with its colours as they are stored.
type Decode = fn(&[u8]) -> Result<heifer::Image<u8>, Fault>;

/// Tiles may reach past the picture, so the decoders' limit is looser than ours.
pub(super) const MAX_CODED_PIXELS: u64 = 2 * MAX_PIXELS;

pub(super) fn open(source: Reader, decode: Decode) -> Result<Header, Fault> {
    let bytes = read_all(source)?;
    let file = HeifFile::parse(&bytes).map_err(Fault::damaged)?;
    let stored = shown_size(&file)?;
    let first_tile = file
        .referenced_items(file.primary_id, b"dimg")
        .first()
        .copied();
    let items = [Some(file.primary_id), first_tile];
    let numbered = match items
        .into_iter()
        .flatten()
        .find_map(|item| code_points(&file, item))
    {
        Some(code_points) => code_points.profile(Model::Rgba)?,
        None => None,
    };
    let profile =
        profile::embedded(file.icc_profile(file.primary_id).map_err(Fault::damaged)?)?.or(numbered);
    let is_premultiplied = !file.referenced_items(file.primary_id, b"prem").is_empty();
    let decode = move || {
        let mut image = decode(&bytes)?;
        if Size::new(image.width, image.height) != stored {
            return Err(Fault::damaged(
                "its picture is not the size that its header states",
            ));
        }
        if is_premultiplied {
            super::straighten(&mut image.data, 4, u8::MAX);
        }
        Ok(Samples::Eight(image.data))
    };
    Ok(Header::plain(stored, Model::Rgba, profile, decode))
}

pub(super) fn decode(bytes: &[u8]) -> Result<heifer::Image<u8>, Fault> {
    let threads = Threads::take();
    let options = heifer::Options {
        max_threads: threads.0,
        max_pixels: MAX_CODED_PIXELS,
    };
    heifer::decode_rgba8(bytes, &options).map_err(fault)
}

/// From the container or, where that is silent, from the HEVC stream's own header.
fn code_points(file: &HeifFile, item: ItemId) -> Option<CodePoints> {
    for property in file.item_properties(item).ok()? {
        if let Property::Color(ColorInfo::Nclx {
            primaries,
            transfer,
            ..
        }) = *property
        {
            return Some(CodePoints {
                primaries,
                transfer,
            });
        }
    }
    let mut sets = ParameterSets::default();
    for unit in &file.hevc_config(item).ok()??.nal_units {
        sets.add(&NalUnit::parse(unit).ok()?).ok()?;
    }
    let stated = sets
        .sps
        .iter()
        .flatten()
        .find_map(|sequence| sequence.vui.as_ref())?;
    Some(CodePoints {
        primaries: stated.colour_primaries.into(),
        transfer: stated.transfer_characteristics.into(),
    })
}

fn fault(cause: heifer::Error) -> Fault {
    match cause {
        heifer::Error::Unsupported(form) => Fault::Form(format!("a rare kind of HEIC ({form})")),
        _ => Fault::damaged(cause),
    }
}

/// The size after the file's crop and rotation.
fn shown_size(file: &HeifFile) -> Result<Size, Fault> {
    let (width, height) = file
        .image_size(file.primary_id)
        .map_err(Fault::damaged)?
        .ok_or_else(|| Fault::damaged("it states no size"))?;
    let whole = |(numerator, denominator): (u32, u32)| {
        (f64::from(numerator) / f64::from(denominator)).round() as u32
    };
    let apply = |size: Size, property: &Property| match *property {
        Property::CleanAperture { width, height, .. } => Size::new(whole(width), whole(height)),
        Property::Rotation(quarters) if quarters % 2 == 1 => Size::new(size.height, size.width),
        _ => size,
    };
    Ok(file
        .item_properties(file.primary_id)
        .map_err(Fault::damaged)?
        .fold(Size::new(width, height), apply))
}
