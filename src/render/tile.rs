//! Bilinear sampling of a tile's G and B, a block of pixels at a time.

use super::band::{LANES, VECTORS};
use super::lanes::{Pair, byte, mix};
use crate::masks::Bevel;
use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

pub(super) struct TileSampler<'a> {
    texels: &'a [u8],
    /// Texels in a row of `texels`.
    stride: usize,
    /// The last position whose four taps are all in `texels`.
    limit: [f32; 2],
    /// Where the side's first corner lies in `texels`.
    corner: [f32; 2],
    /// Texels in a cell.
    cell: f32,
}

impl<'a> TileSampler<'a> {
    /// Reads the texels through once. A piece's samples jump about in them, and would miss the cache one by one.
    pub(super) fn warm(&self) {
        std::hint::black_box(
            self.texels
                .iter()
                .step_by(64)
                .fold(0, |all, &byte| all ^ byte),
        );
    }

    pub(super) fn new(bevel: &'a Bevel) -> Self {
        Self {
            texels: bevel.texels.as_flattened(),
            stride: bevel.area.width as usize,
            limit: [
                bevel.area.width as f32 - 1.01,
                bevel.area.height as f32 - 1.01,
            ],
            corner: [bevel.area.x, bevel.area.y]
                .map(|start| (bevel.layout.margin() - f64::from(start) - 0.5) as f32),
            cell: bevel.layout.cell() as f32,
        }
    }

    /// The slope along the side and into the piece, times `weights`, at `positions` given in cells.
    ///
    /// Each step runs over the whole block: a vector that is loaded just after it was stored lane
    /// by lane stalls for longer than the rest takes.
    #[inline(always)]
    pub(super) fn slopes<S: Simd>(
        &self,
        simd: S,
        positions: &[Pair<S>; VECTORS],
        weights: &[f32x16<S>; VECTORS],
    ) -> [Pair<S>; VECTORS] {
        let (mut starts, mut result) = ([[0; LANES]; VECTORS], *positions);
        for (start, position) in starts.iter_mut().zip(&mut result) {
            let x = (position[0] * self.cell + self.corner[0])
                .max(0.0)
                .min(self.limit[0]);
            let y = (position[1] * self.cell + self.corner[1])
                .max(0.0)
                .min(self.limit[1]);
            let (column, row): (i32x16<S>, i32x16<S>) = (x.to_int(), y.to_int());
            ((row * self.stride as i32 + column) << 1).store_array(start);
            *position = [
                x - column.to_float::<f32x16<S>>(),
                y - row.to_float::<f32x16<S>>(),
            ];
        }
        // One load takes G and B of two adjacent texels.
        let (mut upper, mut lower) = ([[0; LANES]; VECTORS], [[0; LANES]; VECTORS]);
        for vector in 0..VECTORS {
            if weights[vector].simd_gt(0.0).any_true() {
                for lane in 0..LANES {
                    let taps =
                        &self.texels[starts[vector][lane] as u32 as usize..][..2 * self.stride + 4];
                    upper[vector][lane] =
                        u32::from_le_bytes(*taps.first_chunk().unwrap_or(&[128; 4]));
                    lower[vector][lane] =
                        u32::from_le_bytes(*taps.last_chunk().unwrap_or(&[128; 4]));
                }
            }
        }
        for vector in 0..VECTORS {
            let [across, down] = result[vector];
            let (upper, lower) = (
                u32x16::load_array(simd, upper[vector]),
                u32x16::load_array(simd, lower[vector]),
            );
            let green = mix(
                mix(byte(upper, 0), byte(upper, 2), across),
                mix(byte(lower, 0), byte(lower, 2), across),
                down,
            ) - 128.0;
            let blue = mix(
                mix(byte(upper, 1), byte(upper, 3), across),
                mix(byte(lower, 1), byte(lower, 3), across),
                down,
            ) - 128.0;
            // G is lit from the upper left and B from the upper right.
            let weight = weights[vector] * std::f32::consts::FRAC_1_SQRT_2;
            result[vector] = [(blue - green) * weight, -(green + blue) * weight];
        }
        result
    }
}
