//! AVIF: the same container as HEIC, around AV1 pictures that `re_rav1d` decodes.

use super::heif::MAX_CODED_PIXELS;
use super::{Fault, zeroed};
use crate::photo::profile::refuse_hdr;
use heifer::color::{ColorParams, frame_to_rgba_sized};
use heifer::heifer_hevc_dec::recon::Frame;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};
use rayon::prelude::*;
use re_rav1d::pixel::YUVRange;
use re_rav1d::{Decoder, Picture, PixelLayout, PlanarImageComponent, Settings};

type Image = heifer::Image<u8>;

/// The upright picture as RGBA.
pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let file = HeifFile::parse(bytes).map_err(Fault::damaged)?;
    let alpha_item = file
        .referencing_items(file.primary_id, b"auxl")
        .into_iter()
        .find(|&item| is_alpha(&file, item));
    let (image, alpha) = rayon::join(
        || decode_item(&file, file.primary_id),
        || alpha_item.map(|item| decode_item(&file, item)),
    );
    let mut image = image?;
    if let Some(alpha) = alpha.transpose()? {
        if (alpha.width, alpha.height) != (image.width, image.height) {
            return Err(Fault::Form(
                "an AVIF whose alpha has a size of its own".into(),
            ));
        }
        for (pixel, grey) in image
            .data
            .chunks_exact_mut(4)
            .zip(alpha.data.chunks_exact(4))
        {
            pixel[3] = grey[0];
        }
    }
    Ok(file
        .item_properties(file.primary_id)
        .map_err(Fault::damaged)?
        .fold(image, transform))
}

fn is_alpha(file: &HeifFile, item: ItemId) -> bool {
    let mut properties = file.item_properties(item).into_iter().flatten();
    properties.any(
        |property| matches!(property, Property::AuxiliaryType(kind) if kind.ends_with(":alpha")),
    )
}

fn transform(image: Image, property: &Property) -> Image {
    match *property {
        Property::Rotation(quarters) => image.rotate_ccw(quarters),
        Property::Mirror(top_bottom) => image.mirror(top_bottom),
        Property::CleanAperture {
            width,
            height,
            horiz_offset,
            vert_offset,
        } => {
            let (left, width) = aperture(image.width, width, horiz_offset);
            let (top, height) = aperture(image.height, height, vert_offset);
            image.crop(left, top, width, height)
        }
        _ => image,
    }
}

/// The start and length of a crop that is given as fractions: its length, and its offset from the middle.
fn aperture(whole: u32, length: (u32, u32), offset: (i32, u32)) -> (u32, u32) {
    let length = f64::from(length.0) / f64::from(length.1);
    let start = (f64::from(whole) - length) / 2.0 + f64::from(offset.0) / f64::from(offset.1);
    (start.round() as u32, length.round() as u32)
}

fn decode_item(file: &HeifFile, item: ItemId) -> Result<Image, Fault> {
    match &file.item(item).map_err(Fault::damaged)?.item_type.0 {
        b"grid" => decode_grid(file, item),
        _ => decode_coded(file, item, stated_matrix(file, item)),
    }
}

/// Tiles are all of one size, in reading order, and the last of a row or column may be cut off.
fn decode_grid(file: &HeifFile, item: ItemId) -> Result<Image, Fault> {
    let grid = file.grid(item).map_err(Fault::damaged)?;
    let tiles = file.referenced_items(item, b"dimg");
    let misfit = || Fault::damaged("its tiles do not fit together");
    let tile_size = file
        .image_size(*tiles.first().ok_or_else(misfit)?)
        .map_err(Fault::damaged)?
        .ok_or_else(misfit)?;
    let (width, height) = (grid.output_width, grid.output_height);
    let fits =
        |tile: u32, count: u16, whole: u32| tile > 0 && whole.div_ceil(tile) == u32::from(count);
    if !fits(tile_size.0, grid.columns, width)
        || !fits(tile_size.1, grid.rows, height)
        || tiles.len() != usize::from(grid.columns) * usize::from(grid.rows)
        || u64::from(width) * u64::from(height) > MAX_CODED_PIXELS
    {
        return Err(misfit());
    }
    let (stride, tile_stride) = (4 * width as usize, 4 * tile_size.0 as usize);
    let mut data = zeroed(stride * height as usize)?;
    let bands = data
        .par_chunks_mut(stride * tile_size.1 as usize)
        .zip(tiles.par_chunks(grid.columns.into()));
    bands.try_for_each(|(band, tiles)| {
        let decode = |&tile: &ItemId| {
            decode_coded(
                file,
                tile,
                stated_matrix(file, item).or(stated_matrix(file, tile)),
            )
        };
        let decoded: Vec<_> = tiles.par_iter().map(decode).collect::<Result<_, _>>()?;
        if decoded
            .iter()
            .any(|tile| (tile.width, tile.height) != tile_size)
        {
            return Err(misfit());
        }
        for (y, row) in band.chunks_exact_mut(stride).enumerate() {
            for (part, tile) in row.chunks_mut(tile_stride).zip(&decoded) {
                part.copy_from_slice(&tile.data[y * tile_stride..][..part.len()]);
            }
        }
        Ok(())
    })?;
    Ok(Image {
        width,
        height,
        bit_depth: 8,
        has_alpha: false,
        data,
    })
}

fn stated_matrix(file: &HeifFile, item: ItemId) -> Option<ColorParams> {
    file.item_properties(item)
        .ok()?
        .find_map(|property| match *property {
            Property::Color(ColorInfo::Nclx {
                matrix, full_range, ..
            }) => Some(ColorParams { matrix, full_range }),
            _ => None,
        })
}

fn decode_coded(
    file: &HeifFile,
    item: ItemId,
    matrix: Option<ColorParams>,
) -> Result<Image, Fault> {
    let kind = file.item(item).map_err(Fault::damaged)?.item_type;
    if &kind.0 != b"av01" {
        return Err(Fault::Form(format!("a rare kind of AVIF ({kind})")));
    }
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_frame_size_limit(MAX_CODED_PIXELS as u32);
    // A progressive file holds a rough picture before the finished one.
    settings.set_all_layers(false);
    let mut decoder = Decoder::with_settings(&settings).map_err(Fault::damaged)?;
    let data = file.item_data(item).map_err(Fault::damaged)?.into_owned();
    // The decoder aborts the process if it is given nothing.
    if data.is_empty() {
        return Err(Fault::ends_early());
    }
    decoder
        .send_data(data, None, None, None)
        .map_err(Fault::damaged)?;
    let picture = decoder.get_picture().map_err(Fault::damaged)?;
    refuse_hdr(picture.transfer_characteristic() as u16)?;

    let frame = frame(&picture);
    let (width, height) = file
        .image_size(item)
        .map_err(Fault::damaged)?
        .unwrap_or((picture.width(), picture.height()));
    Ok(frame_to_rgba_sized(
        &frame,
        matrix.unwrap_or(ColorParams::from_frame(&frame)),
        width,
        height,
    ))
}

/// The planes as `heifer` takes them for its conversion to RGB.
fn frame(picture: &Picture) -> Frame {
    let (width, height) = (picture.width(), picture.height());
    let (chroma_format, chroma_width, chroma_height) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, 0, 0),
        PixelLayout::I420 => (1, width.div_ceil(2), height.div_ceil(2)),
        PixelLayout::I422 => (2, width.div_ceil(2), height),
        PixelLayout::I444 => (3, width, height),
    };
    Frame {
        widths: [width, chroma_width, chroma_width],
        heights: [height, chroma_height, chroma_height],
        planes: [
            plane(picture, PlanarImageComponent::Y, width, height),
            plane(
                picture,
                PlanarImageComponent::U,
                chroma_width,
                chroma_height,
            ),
            plane(
                picture,
                PlanarImageComponent::V,
                chroma_width,
                chroma_height,
            ),
        ],
        bit_depth: [picture.bit_depth() as u8; 2],
        chroma_format,
        full_range: picture.color_range() == YUVRange::Full,
        matrix_coeffs: picture.matrix_coefficients() as u8,
    }
}

fn plane(picture: &Picture, component: PlanarImageComponent, width: u32, height: u32) -> Vec<u16> {
    let mut samples = Vec::with_capacity(width as usize * height as usize);
    if width == 0 {
        return samples;
    }
    for row in picture
        .plane(component)
        .chunks(picture.stride(component) as usize)
        .take(height as usize)
    {
        if picture.bit_depth() > 8 {
            samples.extend(
                row.as_chunks().0[..width as usize]
                    .iter()
                    .copied()
                    .map(u16::from_le_bytes),
            );
        } else {
            samples.extend(row[..width as usize].iter().copied().map(u16::from));
        }
    }
    samples
}
