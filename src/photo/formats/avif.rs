//! AVIF: the same container as HEIC, around an AV1 picture that `re_rav1d` decodes.

use super::Fault;
use heifer::Image;
use heifer::color::{ColorParams, frame_to_rgba_as};
use heifer::heifer_hevc_dec::recon::Frame;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};
use moxcms::ColorProfile;
use re_rav1d::{Decoder, PixelLayout, PlanarImageComponent, Settings, pixel::YUVRange};

/// The profile for the colours that the file states by number, where they are not sRGB's.
pub(super) fn stated_profile(file: &HeifFile) -> Result<Option<ColorProfile>, Fault> {
    let stated = file.item_properties(file.primary_id).map_err(Fault::damaged)?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { primaries, transfer, .. }) => Some((primaries, transfer)),
        _ => None,
    });
    match stated {
        Some((_, 16 | 18)) => Err(Fault::Form("an HDR AVIF".into())),
        Some((9, _)) => Ok(Some(ColorProfile::new_bt2020())),
        Some((12, _)) => Ok(Some(ColorProfile::new_display_p3())),
        _ => Ok(None),
    }
}

/// The upright picture as RGBA.
pub(super) fn decode(bytes: &[u8]) -> Result<Image<u8>, Fault> {
    let file = HeifFile::parse(bytes).map_err(Fault::damaged)?;
    let properties = |item: ItemId| file.item_properties(item).map_err(Fault::damaged);
    let mut image = decode_item(&file, file.primary_id)?;
    for item in file.referencing_items(file.primary_id, b"auxl") {
        if properties(item)?
            .any(|property| matches!(property, Property::AuxiliaryType(kind) if kind.ends_with(":alpha")))
        {
            let alpha = decode_item(&file, item)?;
            image
                .data
                .chunks_exact_mut(4)
                .zip(alpha.data.chunks_exact(4))
                .for_each(|(pixel, alpha)| pixel[3] = alpha[0]);
        }
    }
    properties(file.primary_id)?.try_fold(image, |image, property| match *property {
        Property::Rotation(quarters) => Ok(image.rotate_ccw(quarters)),
        Property::Mirror(top_bottom) => Ok(image.mirror(top_bottom)),
        Property::CleanAperture { .. } => Err(Fault::Form("an AVIF with a crop".into())),
        _ => Ok(image),
    })
}

fn decode_item(file: &HeifFile, item: ItemId) -> Result<Image<u8>, Fault> {
    if &file.item(item).map_err(Fault::damaged)?.item_type.0 != b"av01" {
        return Err(Fault::Form("a tiled AVIF".into()));
    }
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_frame_size_limit(crate::photo::MAX_PIXELS as u32);
    let mut decoder = Decoder::with_settings(&settings).map_err(Fault::damaged)?;
    decoder
        .send_data(file.item_data(item).map_err(Fault::damaged)?.into_owned(), None, None, None)
        .map_err(Fault::damaged)?;
    let picture = decoder.get_picture().map_err(Fault::damaged)?;

    let (chroma_format, across, down) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, 1, 1),
        PixelLayout::I420 => (1, 2, 2),
        PixelLayout::I422 => (2, 2, 1),
        PixelLayout::I444 => (3, 1, 1),
    };
    let chroma = |length: u32, step: u32| if chroma_format == 0 { 0 } else { length.div_ceil(step) };
    let widths = [picture.width(), chroma(picture.width(), across), chroma(picture.width(), across)];
    let heights = [picture.height(), chroma(picture.height(), down), chroma(picture.height(), down)];
    let bits = picture.bit_depth();
    let planes = [(0, PlanarImageComponent::Y), (1, PlanarImageComponent::U), (2, PlanarImageComponent::V)].map(
        |(index, component)| {
            if widths[index] == 0 {
                return Vec::new();
            }
            let (plane, stride) = (picture.plane(component), picture.stride(component) as usize);
            let rows = plane.chunks(stride).take(heights[index] as usize);
            let samples = rows.flat_map(|row| row.chunks_exact(bits.div_ceil(8)).take(widths[index] as usize));
            samples.map(|sample| u16::from_le_bytes([sample[0], sample.get(1).copied().unwrap_or(0)])).collect()
        },
    );
    let (full_range, matrix_coeffs) = (picture.color_range() == YUVRange::Full, picture.matrix_coefficients() as u8);
    let frame = Frame { widths, heights, planes, bit_depth: [bits as u8; 2], chroma_format, full_range, matrix_coeffs };
    let stated = file.item_properties(item).map_err(Fault::damaged)?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { matrix, full_range, .. }) => Some(ColorParams { matrix, full_range }),
        _ => None,
    });
    Ok(frame_to_rgba_as(&frame, stated.unwrap_or(ColorParams::from_frame(&frame))))
}
