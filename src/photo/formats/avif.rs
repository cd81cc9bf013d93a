//! AVIF: the same container as HEIC, around AV1 pictures.

use super::heif::MAX_CODED_PIXELS;
use super::threads::Threads;
use super::{Fault, av1, zeroed};
use heifer::color::ColorParams;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};
use rayon::prelude::*;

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
        _ => decode_coded(file, item, stated_matrix(file, item), Threads::take().0),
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
                1,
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
    threads: usize,
) -> Result<Image, Fault> {
    let kind = file.item(item).map_err(Fault::damaged)?.item_type;
    if &kind.0 != b"av01" {
        return Err(Fault::Form(format!("a rare kind of AVIF ({kind})")));
    }
    let data = file.item_data(item).map_err(Fault::damaged)?.into_owned();
    let picture = av1::decode(data, threads)?;
    let size = file.image_size(item).map_err(Fault::damaged)?;
    av1::to_rgba(
        &picture,
        matrix,
        size.unwrap_or((picture.width(), picture.height())),
    )
}
