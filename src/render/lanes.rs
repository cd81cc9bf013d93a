//! Moves pixels between images and vectors, one pixel to a lane with red in the low byte.

use super::band::{BLOCK, Band};
use crate::raster::Image;
use fearless_simd::{f32x16, i32x16, prelude::*, u8x32, u32x16};

const _: () = assert!(
    cfg!(target_endian = "little"),
    "pixels are read as little-endian words"
);

/// An x and a y for each pixel of a vector.
pub(super) type Pair<S> = [f32x16<S>; 2];

/// One byte of each lane, counted from the low end.
#[inline(always)]
pub(super) fn byte<S: Simd>(packed: u32x16<S>, index: u32) -> f32x16<S> {
    ((packed >> (8 * index)) & 0xff)
        .bitcast::<i32x16<S>>()
        .to_float()
}

/// Rounds and clamps.
#[inline(always)]
pub(super) fn to_byte<S: Simd>(level: f32x16<S>) -> u32x16<S> {
    (level + 0.5)
        .max(0.0)
        .min(255.0)
        .to_int::<i32x16<S>>()
        .bitcast()
}

#[inline(always)]
pub(super) fn mix<S: Simd>(from: f32x16<S>, to: f32x16<S>, share: f32x16<S>) -> f32x16<S> {
    from + (to - from) * share
}

#[inline(always)]
pub(super) fn dot<S: Simd>(a: Pair<S>, b: Pair<S>) -> f32x16<S> {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
pub(super) fn splat_pair<S: Simd>(simd: S, [x, y]: [f32; 2]) -> Pair<S> {
    [f32x16::splat(simd, x), f32x16::splat(simd, y)]
}

/// One vector of a band, from an RGBA image.
#[inline(always)]
pub(super) fn load_pixels<S: Simd>(
    simd: S,
    image: &mut Image,
    band: &Band,
    vector: usize,
) -> u32x16<S> {
    let y = band.y + 2 * vector as i32;
    let upper = u8x32::from_slice(simd, &image.span_mut(band.x, y, BLOCK)[..4 * BLOCK]);
    upper
        .combine(u8x32::from_slice(
            simd,
            &image.span_mut(band.x, y + 1, BLOCK)[..4 * BLOCK],
        ))
        .bitcast()
}

/// Stores as many of each lane's bytes as the image has channels.
#[inline(always)]
pub(super) fn store_pixels<S: Simd>(
    pixels: u32x16<S>,
    image: &mut Image,
    band: &Band,
    vector: usize,
) {
    let (upper, lower) = pixels.to_bytes().split();
    let channels = image.channels();
    for (y, row) in [(0, upper), (1, lower)] {
        let out = image.span_mut(band.x, band.y + 2 * vector as i32 + y, BLOCK);
        match channels {
            4 => row.store_slice(&mut out[..4 * BLOCK]),
            3 => narrow::<3>(row.as_slice(), out),
            _ => narrow::<1>(row.as_slice(), out),
        }
    }
}

#[inline(always)]
fn narrow<const N: usize>(pixels: &[u8], out: &mut [u8]) {
    for (out, pixel) in out
        .as_chunks_mut::<N>()
        .0
        .iter_mut()
        .zip(pixels.as_chunks::<4>().0)
    {
        out.copy_from_slice(&pixel[..N]);
    }
}
