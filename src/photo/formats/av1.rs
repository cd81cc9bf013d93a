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

/// Rows that are converted together. Even, as two rows may share their chroma.
const STRIP_ROWS: u32 = 32;
/// The decoder refuses more.
const MAX_THREADS: usize = 256;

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
    let strips = data.par_chunks_mut(stride * STRIP_ROWS as usize);
    strips.enumerate().for_each(|(index, strip)| {
        let mut rows: Vec<_> = strip.chunks_exact_mut(stride).collect();
        let (frame, count) = (frame(picture, index as u32 * STRIP_ROWS), rows.len());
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

/// One strip of the planes. Its sides are even, as `heifer` tells the subsampling by dividing them.
fn frame(picture: &Picture, top: u32) -> Frame {
    let (chroma_format, across, down) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, 1, 1),
        PixelLayout::I420 => (1, 2, 2),
        PixelLayout::I422 => (2, 2, 1),
        PixelLayout::I444 => (3, 1, 1),
    };
    let width = picture.width().next_multiple_of(2);
    let chroma_width = if chroma_format == 0 {
        0
    } else {
        width / across
    };
    let chroma = |component| {
        plane(
            picture,
            component,
            chroma_width,
            top / down..(top + STRIP_ROWS) / down,
        )
    };
    Frame {
        widths: [width, chroma_width, chroma_width],
        heights: [STRIP_ROWS, STRIP_ROWS / down, STRIP_ROWS / down],
        planes: [
            plane(
                picture,
                PlanarImageComponent::Y,
                width,
                top..top + STRIP_ROWS,
            ),
            chroma(PlanarImageComponent::U),
            chroma(PlanarImageComponent::V),
        ],
        bit_depth: [picture.bit_depth() as u8; 2],
        chroma_format,
        full_range: picture.color_range() == YUVRange::Full,
        matrix_coeffs: picture.matrix_coefficients() as u8,
    }
}

/// What lies past the picture's edge is never shown, and may be anything.
fn plane(
    picture: &Picture,
    component: PlanarImageComponent,
    width: u32,
    rows: Range<u32>,
) -> Vec<u16> {
    let mut samples = vec![0; width as usize * rows.len()];
    if width == 0 {
        return samples;
    }
    let plane = picture.plane(component);
    let stored = plane
        .chunks(picture.stride(component) as usize)
        .skip(rows.start as usize);
    for (row, stored) in samples.chunks_exact_mut(width as usize).zip(stored) {
        if picture.bit_depth() > 8 {
            for (sample, &bytes) in row.iter_mut().zip(stored.as_chunks().0) {
                *sample = u16::from_le_bytes(bytes);
            }
        } else {
            for (sample, &byte) in row.iter_mut().zip(stored) {
                *sample = byte.into();
            }
        }
    }
    samples
}
