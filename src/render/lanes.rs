//! Arithmetic on vectors of pixels, one pixel to a lane with red in the low byte.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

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
