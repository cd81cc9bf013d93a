//! A block of pixels near a piece's outline, and each pixel's nearest point on each side.
//!
//! The vector code uses only operations whose results IEEE 754 fixes, and no fused multiply-add,
//! so every CPU feature level gives the same bits.

use super::lanes::Pair;
use super::shape::PieceShape;
use crate::raster::Image;
use fearless_simd::{f32x16, mask32x16, prelude::*, u8x32, u32x16};

/// A block's width and height in pixels. Blocks line up with the picture's origin.
pub(super) const BLOCK: usize = 8;
pub(super) const PIXELS: usize = BLOCK * BLOCK;
/// Pixels in one vector: two rows of a block.
pub(super) const LANES: usize = 16;
pub(super) const VECTORS: usize = PIXELS / LANES;
/// The squared distance to a side that is out of reach.
const FAR: f32 = 1e12;

/// One number for each pixel of a block, in rows.
pub(super) type Plane = [[f32; LANES]; VECTORS];

/// One straight step of a side's line.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// Relative to the block's top left.
    pub(super) from: [f32; 2],
    pub(super) run: [f32; 2],
    pub(super) inverse_squared_length: f32,
    /// The side's `along` at `from`, and its change up to `to`.
    pub(super) along: [f32; 2],
}

/// The nearest point of one side to each pixel.
pub(super) struct Nearest {
    pub(super) side: usize,
    pub(super) squared_distance: Plane,
    /// From the nearest point to the pixel's centre.
    offset: [Plane; 2],
    pub(super) along: Plane,
}

impl Nearest {
    pub(super) const EMPTY: Self = Self {
        side: 0,
        squared_distance: [[0.0; LANES]; VECTORS],
        offset: [[[0.0; LANES]; VECTORS]; 2],
        along: [[0.0; LANES]; VECTORS],
    };

    #[inline(always)]
    pub(super) fn offset<S: Simd>(&self, simd: S, vector: usize) -> Pair<S> {
        [
            f32x16::load_array(simd, self.offset[0][vector]),
            f32x16::load_array(simd, self.offset[1][vector]),
        ]
    }

    #[inline(always)]
    pub(super) fn search<S: Simd>(&mut self, simd: S, segments: &[Segment]) {
        let zero = f32x16::splat(simd, 0.0);
        for vector in 0..VECTORS {
            let [x, y] = pixel_centres(simd, vector);
            let (mut best, mut best_x, mut best_y, mut best_along) = (zero + FAR, zero, zero, zero);
            for segment in segments {
                let run = [
                    f32x16::splat(simd, segment.run[0]),
                    f32x16::splat(simd, segment.run[1]),
                ];
                let inverse = f32x16::splat(simd, segment.inverse_squared_length);
                let (share, [offset_x, offset_y]) =
                    project([x - segment.from[0], y - segment.from[1]], run, inverse);
                let squared = offset_x * offset_x + offset_y * offset_y;
                let nearer = squared.simd_lt(best);
                best = best.min(squared);
                best_x = nearer.select(offset_x, best_x);
                best_y = nearer.select(offset_y, best_y);
                best_along = nearer.select(share * segment.along[1] + segment.along[0], best_along);
            }
            best.store_array(&mut self.squared_distance[vector]);
            best_x.store_array(&mut self.offset[0][vector]);
            best_y.store_array(&mut self.offset[1][vector]);
            best_along.store_array(&mut self.along[vector]);
        }
    }
}

/// A block that the outline passes through or near.
pub(super) struct Block<'a> {
    pub(super) shape: &'a PieceShape<'a>,
    /// The block's top left pixel.
    pub(super) x: i32,
    pub(super) y: i32,
    /// One bit for each pixel whose centre is inside the outline.
    pub(super) inside_bits: u64,
    /// The sides within reach.
    pub(super) sides: &'a [Nearest],
}

impl Block<'_> {
    #[inline(always)]
    pub(super) fn inside<S: Simd>(&self, simd: S, vector: usize) -> mask32x16<S> {
        mask32x16::from_bitmask(simd, self.inside_bits >> (vector * LANES) & 0xffff)
    }

    /// The distance to the outline: positive inside it, negative outside.
    #[inline(always)]
    pub(super) fn depth<S: Simd>(&self, simd: S, vector: usize) -> f32x16<S> {
        let distance = self
            .distance(simd, vector, true)
            .min(self.distance(simd, vector, false));
        self.inside(simd, vector).select(distance, -distance)
    }

    /// The distance to the nearest side with a neighbour, or to the nearest without one.
    #[inline(always)]
    pub(super) fn distance<S: Simd>(
        &self,
        simd: S,
        vector: usize,
        has_neighbor: bool,
    ) -> f32x16<S> {
        let mut squared = f32x16::splat(simd, FAR);
        for nearest in self.sides {
            if self.shape.sides[nearest.side].has_neighbor == has_neighbor {
                squared = squared.min(f32x16::load_array(simd, nearest.squared_distance[vector]));
            }
        }
        squared.sqrt()
    }
}

/// The centres of one vector's pixels, from the block's top left.
#[inline(always)]
pub(super) fn pixel_centres<S: Simd>(simd: S, vector: usize) -> [f32x16<S>; 2] {
    const X: [f32; LANES] = [
        0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5,
    ];
    const Y: [f32; LANES] = [
        0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5,
    ];
    [
        f32x16::load_array(simd, X),
        f32x16::load_array(simd, Y) + (2 * vector) as f32,
    ]
}

/// For points given from a segment's start: how far along it the nearest point is, and the offset from there.
#[inline(always)]
pub(super) fn project<S: Simd>(
    [x, y]: Pair<S>,
    run: Pair<S>,
    inverse_squared_length: f32x16<S>,
) -> (f32x16<S>, Pair<S>) {
    let share = ((x * run[0] + y * run[1]) * inverse_squared_length)
        .max(0.0)
        .min(1.0);
    (share, [x - share * run[0], y - share * run[1]])
}

/// One vector of a block, from an RGBA image.
#[inline(always)]
pub(super) fn load_pixels<S: Simd>(
    simd: S,
    image: &mut Image,
    block: &Block,
    vector: usize,
) -> u32x16<S> {
    let y = block.y + 2 * vector as i32;
    let upper = u8x32::from_slice(simd, &image.span_mut(block.x, y, BLOCK)[..4 * BLOCK]);
    upper
        .combine(u8x32::from_slice(
            simd,
            &image.span_mut(block.x, y + 1, BLOCK)[..4 * BLOCK],
        ))
        .bitcast()
}

/// Stores as many of each lane's bytes as the image has channels.
#[inline(always)]
pub(super) fn store_pixels<S: Simd>(
    pixels: u32x16<S>,
    image: &mut Image,
    block: &Block,
    vector: usize,
) {
    let (upper, lower) = pixels.to_bytes().split();
    let channels = image.channels();
    for (y, row) in [(0, upper), (1, lower)] {
        let out = image.span_mut(block.x, block.y + 2 * vector as i32 + y, BLOCK);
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
