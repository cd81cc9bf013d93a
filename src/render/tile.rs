//! Bilinear sampling of the G and B on both banks of a cut, a block of pixels at a time.

use super::block::{LANES, VECTORS};
use super::lanes::{Pair, byte, mix};
use crate::masks::Bevel;
use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};

/// What one vector of pixels wants from a side's tiles.
#[derive(Clone, Copy)]
pub(super) struct Lookup<S: Simd> {
    /// In cells, as this piece's tile counts them.
    pub(super) position: Pair<S>,
    pub(super) weight: f32x16<S>,
    /// The pixels that lie on the neighbour's bank.
    pub(super) is_across: mask32x16<S>,
}

impl<S: Simd> Lookup<S> {
    #[inline(always)]
    pub(super) fn nothing(simd: S) -> Self {
        let zero = f32x16::splat(simd, 0.0);
        Self {
            position: [zero; 2],
            weight: zero,
            is_across: mask32x16::splat(simd, false),
        }
    }
}

pub(super) struct TileSampler<'a> {
    /// This piece's tile, and the neighbour's.
    banks: [Bank<'a>; 2],
    /// Texels in a cell.
    cell: f32,
}

struct Bank<'a> {
    texels: &'a [u8],
    /// Texels in a row of `texels`.
    stride: usize,
    /// The last position whose four taps are all in `texels`.
    limit: [f32; 2],
    /// Where this piece's first corner lies in `texels`.
    corner: [f32; 2],
}

impl<'a> Bank<'a> {
    /// `along` is where on the tile's baseline this piece's side starts: 0 or 1.
    fn new(bevel: &'a Bevel, along: f64) -> Self {
        let margin = bevel.layout.margin() - 0.5;
        Self {
            texels: bevel.texels.as_flattened(),
            stride: bevel.area.width as usize,
            limit: [
                bevel.area.width as f32 - 1.01,
                bevel.area.height as f32 - 1.01,
            ],
            corner: [
                (margin + along * bevel.layout.cell() - f64::from(bevel.area.x)) as f32,
                (margin - f64::from(bevel.area.y)) as f32,
            ],
        }
    }
}

impl<'a> TileSampler<'a> {
    pub(super) fn new(own: &'a Bevel, across: &'a Bevel) -> Self {
        Self {
            banks: [Bank::new(own, 0.0), Bank::new(across, 1.0)],
            cell: own.layout.cell() as f32,
        }
    }

    /// Reads the texels through once. A piece's samples jump about in them, and would miss the cache one by one.
    pub(super) fn warm(&self) {
        for bank in &self.banks {
            std::hint::black_box(
                bank.texels
                    .iter()
                    .step_by(64)
                    .fold(0, |all, &byte| all ^ byte),
            );
        }
    }

    /// The weighted slope along the side and into the piece.
    ///
    /// Each step runs over the whole block: a vector that is loaded just after it was stored lane
    /// by lane stalls for longer than the rest takes.
    #[inline(always)]
    pub(super) fn slopes<S: Simd>(
        &self,
        simd: S,
        lookups: &[Lookup<S>; VECTORS],
    ) -> [Pair<S>; VECTORS] {
        let mut starts = [[0; LANES]; VECTORS];
        let mut result = [lookups[0].position; VECTORS];
        for vector in 0..VECTORS {
            result[vector] = self.locate(simd, &lookups[vector], &mut starts[vector]);
        }
        // One load takes G and B of two adjacent texels.
        let (mut upper, mut lower) = ([[0; LANES]; VECTORS], [[0; LANES]; VECTORS]);
        for vector in 0..VECTORS {
            if lookups[vector].weight.simd_gt(0.0).any_true() {
                let across = lookups[vector].is_across.to_bitmask();
                for lane in 0..LANES {
                    let bank = &self.banks[(across >> lane & 1) as usize];
                    let taps =
                        &bank.texels[starts[vector][lane] as u32 as usize..][..2 * bank.stride + 4];
                    upper[vector][lane] =
                        u32::from_le_bytes(*taps.first_chunk().unwrap_or(&[128; 4]));
                    lower[vector][lane] =
                        u32::from_le_bytes(*taps.last_chunk().unwrap_or(&[128; 4]));
                }
            }
        }
        for vector in 0..VECTORS {
            let rows = [
                u32x16::load_array(simd, upper[vector]),
                u32x16::load_array(simd, lower[vector]),
            ];
            let green = blend(rows, 0, result[vector]) - 128.0;
            let blue = blend(rows, 1, result[vector]) - 128.0;
            let weight = lookups[vector].weight * std::f32::consts::FRAC_1_SQRT_2;
            let weight = lookups[vector].is_across.select(-weight, weight);
            // G is lit from the upper left and B from the upper right.
            result[vector] = [(blue - green) * weight, -(green + blue) * weight];
        }
        result
    }

    /// Stores the first byte of each pixel's four taps, and returns how far across and down them it lies.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, lookup: &Lookup<S>, starts: &mut [i32; LANES]) -> Pair<S> {
        let [own, across] = &self.banks;
        let is_across = lookup.is_across;
        // The neighbour's tile is turned half round.
        let cell = pick(simd, is_across, self.cell, -self.cell);
        let mut at = lookup.position;
        for (axis, at) in at.iter_mut().enumerate() {
            let texel = *at * cell + pick(simd, is_across, own.corner[axis], across.corner[axis]);
            *at = texel
                .max(0.0)
                .min(pick(simd, is_across, own.limit[axis], across.limit[axis]));
        }
        let (column, row): (i32x16<S>, i32x16<S>) = (at[0].to_int(), at[1].to_int());
        let stride: i32x16<S> =
            pick(simd, is_across, own.stride as f32, across.stride as f32).to_int();
        ((row * stride + column) << 1).store_array(starts);
        [
            at[0] - column.to_float::<f32x16<S>>(),
            at[1] - row.to_float::<f32x16<S>>(),
        ]
    }
}

#[inline(always)]
fn pick<S: Simd>(simd: S, is_across: mask32x16<S>, own: f32, across: f32) -> f32x16<S> {
    is_across.select(f32x16::splat(simd, across), f32x16::splat(simd, own))
}

/// One channel of four taps: two texels in the upper row's lanes, and two in the lower's.
#[inline(always)]
fn blend<S: Simd>(
    [upper, lower]: [u32x16<S>; 2],
    channel: u32,
    [across, down]: Pair<S>,
) -> f32x16<S> {
    let upper = mix(byte(upper, channel), byte(upper, channel + 2), across);
    let lower = mix(byte(lower, channel), byte(lower, channel + 2), across);
    mix(upper, lower, down)
}
