//! One AV1 picture, through `re_rav1d`. `heifer` turns its planes into RGB.

use super::heif::MAX_CODED_PIXELS;
use super::{Fault, zeroed};
use crate::photo::profile::refuse_hdr;
use heifer::color::{ColorParams, frame_to_rgba_into};
use heifer::heifer_hevc_dec::recon::Frame;
use rayon::prelude::*;
use re_rav1d::pixel::YUVRange;
use re_rav1d::{Decoder, Picture, PixelLayout, PlanarImageComponent, Settings};
use std::ops::Range;

/// Rows that are converted together.
const STRIP_ROWS: usize = 32;
/// The decoder starts threads of its own, for each photo that is being baked. One picture keeps few busy.
const MAX_THREADS: usize = 4;

pub(super) fn decode(data: Vec<u8>, threads: usize) -> Result<Picture, Fault> {
    // The decoder aborts the process if it is given nothing.
    if data.is_empty() {
        return Err(Fault::ends_early());
    }
    let mut settings = Settings::new();
    settings.set_n_threads(threads.min(MAX_THREADS) as u32);
    settings.set_max_frame_delay(1);
    settings.set_frame_size_limit(MAX_CODED_PIXELS as u32);
    // A progressive file holds a rough picture before the finished one.
    settings.set_all_layers(false);
    let mut decoder = Decoder::with_settings(&settings).map_err(Fault::damaged)?;
    decoder
        .send_data(data, None, None, None)
        .map_err(Fault::damaged)?;
    let picture = decoder.get_picture().map_err(Fault::damaged)?;
    refuse_hdr(picture.transfer_characteristic() as u16)?;
    Ok(picture)
}

/// At most `width` by `height` pixels from the top left. `matrix` outranks the picture's own.
pub(super) fn to_rgba(
    picture: &Picture,
    matrix: Option<ColorParams>,
    (width, height): (u32, u32),
) -> Result<heifer::Image<u8>, Fault> {
    let (width, height) = (
        width.clamp(1, picture.width()),
        height.clamp(1, picture.height()),
    );
    let stride = 4 * width as usize;
    let mut data = zeroed(stride * height as usize)?;
    let strips = data.par_chunks_mut(stride * STRIP_ROWS);
    strips.enumerate().for_each(|(index, strip)| {
        let mut rows: Vec<_> = strip.chunks_exact_mut(stride).collect();
        let top = index * STRIP_ROWS;
        let (frame, count) = (frame(picture, top..top + rows.len()), rows.len());
        let matrix = matrix.unwrap_or(ColorParams::from_frame(&frame));
        frame_to_rgba_into(&frame, matrix, &mut rows, width as usize, count);
    });
    Ok(heifer::Image {
        width,
        height,
        bit_depth: 8,
        has_alpha: false,
        data,
    })
}

/// Some rows of the planes, with chroma at full size. `heifer` would misplace it by half a pixel, and lose it where a side is odd.
fn frame(picture: &Picture, rows: Range<usize>) -> Frame {
    let is_grey = picture.pixel_layout() == PixelLayout::I400;
    let (width, height) = (picture.width(), rows.len() as u32);
    let luma = rows
        .clone()
        .map(|y| stored_row(picture, PlanarImageComponent::Y, y, width as usize));
    let chroma = |component| {
        let rows = rows
            .clone()
            .filter(|_| !is_grey)
            .map(|y| chroma_row(picture, component, y));
        rows.collect::<Vec<_>>().concat()
    };
    let chroma_width = if is_grey { 0 } else { width };
    Frame {
        widths: [width, chroma_width, chroma_width],
        heights: [height; 3],
        planes: [
            luma.collect::<Vec<_>>().concat(),
            chroma(PlanarImageComponent::U),
            chroma(PlanarImageComponent::V),
        ],
        bit_depth: [picture.bit_depth() as u8; 2],
        chroma_format: if is_grey { 0 } else { 3 },
        full_range: picture.color_range() == YUVRange::Full,
        matrix_coeffs: picture.matrix_coefficients() as u8,
    }
}

/// A subsampled level lies between its pixels, so each takes three parts of the nearest and one of the next.
fn chroma_row(picture: &Picture, component: PlanarImageComponent, y: usize) -> Vec<u16> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let (near, far) = match picture.pixel_layout() {
        PixelLayout::I420 if y.is_multiple_of(2) => (y / 2, y.saturating_sub(1) / 2),
        PixelLayout::I420 => (y / 2, (y + 1).min(height - 1) / 2),
        PixelLayout::I422 => (y, y),
        _ => return stored_row(picture, component, y, width),
    };
    let [near, far] = [near, far].map(|y| stored_row(picture, component, y, width.div_ceil(2)));
    let quarters: Vec<_> = near
        .iter()
        .zip(far)
        .map(|(near, far)| 3 * near + far)
        .collect();
    let padded = [&quarters[..1], &quarters, &quarters[quarters.len() - 1..]].concat();
    let pair = |&[left, own, right]: &[u16; 3]| [left, right].map(|next| (3 * own + next + 8) / 16);
    let mut row = padded
        .array_windows()
        .map(pair)
        .collect::<Vec<_>>()
        .into_flattened();
    row.truncate(width);
    row
}

fn stored_row(
    picture: &Picture,
    component: PlanarImageComponent,
    y: usize,
    width: usize,
) -> Vec<u16> {
    let row = &picture.plane(component)[y * picture.stride(component) as usize..];
    if picture.bit_depth() > 8 {
        let samples = row.as_chunks().0[..width].iter();
        samples.copied().map(u16::from_le_bytes).collect()
    } else {
        row[..width].iter().copied().map(u16::from).collect()
    }
}
