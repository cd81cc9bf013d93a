//! The bevel's slope at each pixel: every side's tile, sampled through that side's frame, summed.

use super::band::{Band, LANES, Nearest, VECTORS, pixel_centres};
use super::lanes::{Pair, byte, mix};
use crate::cut::{Shape, ShapeSide};
use crate::geometry::{Point, inward};
use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};
use std::f64::consts::FRAC_1_SQRT_2;

/// In pixels. A narrower bevel would alias, so it is drawn this wide and fainter.
const NARROWEST: f64 = 1.25;

/// How each side of one piece samples its tile.
pub(super) struct Relief<'a> {
    sides: Vec<Sampler<'a>>,
    /// How far inside the outline there is any slope, in pixels.
    pub(super) reach: f32,
}

struct Sampler<'a> {
    texels: &'a [u8],
    /// Texels in a row of `texels`.
    stride: usize,
    /// The last position whose four taps are all in `texels`.
    limit: [f32; 2],
    /// Where the side's first corner lies in `texels`.
    corner: [f32; 2],
    /// Texels in a cell.
    cell: f32,
    origin: Point,
    /// Texels down the tile for each pixel that a point on the line moves in x and in y.
    line_down: [f32; 2],
    /// Texels across and down the tile for each pixel of offset from the line.
    offset_across: [f32; 2],
    offset_down: [f32; 2],
    /// The slope in the picture for one level of G, and of B.
    green: [f32; 2],
    blue: [f32; 2],
    squared_reach: f32,
}

impl<'a> Sampler<'a> {
    fn new(side: &ShapeSide<'a>, unit: f64) -> Self {
        let bevel = side.bevel;
        let (across, down) = (side.frame.direction, inward(side.frame.direction));
        let cell = bevel.layout.cell();
        let bevel_unit = unit.max(NARROWEST / bevel.width);
        let gain = unit / bevel_unit * FRAC_1_SQRT_2;
        let pair = |vector: crate::geometry::Vector| vector.to_f32().to_array();
        let reach = bevel.width * bevel_unit;
        Self {
            texels: bevel.texels.as_flattened(),
            stride: bevel.area.width as usize,
            limit: [bevel.area.width as f32 - 1.01, bevel.area.height as f32 - 1.01],
            corner: [bevel.area.x, bevel.area.y].map(|start| (bevel.layout.margin() - f64::from(start) - 0.5) as f32),
            cell: cell as f32,
            origin: side.frame.origin,
            line_down: pair(down * (cell / side.frame.scale)),
            offset_across: pair(across * (cell / bevel_unit)),
            offset_down: pair(down * (cell / bevel_unit)),
            green: pair((-across - down) * gain),
            blue: pair((across - down) * gain),
            squared_reach: (reach * reach) as f32,
        }
    }

    /// Adds this side's slope at `positions` in its tile, for the pixels that are `lit`.
    ///
    /// Each step runs over the whole block: a vector that is loaded just after it was stored lane
    /// by lane stalls for longer than the rest takes.
    #[inline(always)]
    fn add_slope<S: Simd>(
        &self,
        simd: S,
        positions: &[Pair<S>; VECTORS],
        lit: &[mask32x16<S>; VECTORS],
        slope: &mut [Pair<S>; VECTORS],
    ) {
        let mut starts = [[0; LANES]; VECTORS];
        for (start, [x, y]) in starts.iter_mut().zip(positions) {
            let (column, row): (i32x16<S>, i32x16<S>) = (x.to_int(), y.to_int());
            ((row * self.stride as i32 + column) << 1).store_array(start);
        }
        // One load takes G and B of two adjacent texels.
        let (mut upper, mut lower) = ([[0; LANES]; VECTORS], [[0; LANES]; VECTORS]);
        for vector in (0..VECTORS).filter(|&vector| lit[vector].any_true()) {
            for lane in 0..LANES {
                let taps = &self.texels[starts[vector][lane] as u32 as usize..][..2 * self.stride + 4];
                upper[vector][lane] = u32::from_le_bytes(*taps.first_chunk().unwrap_or(&[128; 4]));
                lower[vector][lane] = u32::from_le_bytes(*taps.last_chunk().unwrap_or(&[128; 4]));
            }
        }
        for vector in 0..VECTORS {
            let [x, y] = positions[vector];
            let (across, down) = (x - x.floor(), y - y.floor());
            let (upper, lower) = (u32x16::load_array(simd, upper[vector]), u32x16::load_array(simd, lower[vector]));
            let green =
                mix(mix(byte(upper, 0), byte(upper, 2), across), mix(byte(lower, 0), byte(lower, 2), across), down)
                    - 128.0;
            let blue =
                mix(mix(byte(upper, 1), byte(upper, 3), across), mix(byte(lower, 1), byte(lower, 3), across), down)
                    - 128.0;
            for (axis, sum) in slope[vector].iter_mut().enumerate() {
                *sum = lit[vector].select(*sum + (green * self.green[axis] + blue * self.blue[axis]), *sum);
            }
        }
    }
}

#[inline(always)]
fn offset<S: Simd>(simd: S, nearest: &Nearest, vector: usize) -> [f32x16<S>; 2] {
    [f32x16::load_array(simd, nearest.offset[0][vector]), f32x16::load_array(simd, nearest.offset[1][vector])]
}

impl<'a> Relief<'a> {
    pub(super) fn new(shape: &Shape<'a>) -> Self {
        let sides: Vec<_> = shape.sides.iter().map(|side| Sampler::new(side, shape.unit)).collect();
        Self { reach: sides.iter().map(|side| side.squared_reach).fold(0.0, f32::max).sqrt(), sides }
    }

    /// The way that the surface faces, in x and y, in levels of G and B. A light's direction
    /// times this is the light. Outside the piece it is the slope at the nearest point of the rim.
    #[inline(always)]
    pub(super) fn slope<S: Simd>(&self, simd: S, band: &Band) -> [Pair<S>; VECTORS] {
        let zero = f32x16::splat(simd, 0.0);
        let mut to_rim = [[zero; 2]; VECTORS];
        for (vector, to_rim) in to_rim.iter_mut().enumerate() {
            let (outside, mut least) = (!band.inside(simd, vector), zero + f32::MAX);
            for nearest in band.sides {
                let (squared, offset) =
                    (f32x16::load_array(simd, nearest.squared_distance[vector]), offset(simd, nearest, vector));
                let nearer = squared.simd_lt(least) & outside;
                least = least.min(squared);
                *to_rim = [nearer.select(offset[0], to_rim[0]), nearer.select(offset[1], to_rim[1])];
            }
        }

        let mut slope = [[zero; 2]; VECTORS];
        for nearest in band.sides {
            let side = &self.sides[nearest.side];
            let block = [(f64::from(band.x) - side.origin.x) as f32, (f64::from(band.y) - side.origin.y) as f32];
            let (mut positions, mut lit) = ([[zero; 2]; VECTORS], [mask32x16::splat(simd, false); VECTORS]);
            for vector in 0..VECTORS {
                let ([x, y], offset) = (pixel_centres(simd, vector), offset(simd, nearest, vector));
                let (depth_x, depth_y) = (offset[0] - to_rim[vector][0], offset[1] - to_rim[vector][1]);
                lit[vector] = (depth_x * depth_x + depth_y * depth_y).simd_le(side.squared_reach);
                // The nearest point on the line has a known place in the tile. The offset from it is
                // not stretched or shrunk with the tab, so the bevel keeps one width.
                let (line_x, line_y) = (x - offset[0] + block[0], y - offset[1] + block[1]);
                let across = f32x16::load_array(simd, nearest.along[vector]) * side.cell + side.corner[0];
                let down = line_x * side.line_down[0] + line_y * side.line_down[1] + side.corner[1];
                positions[vector] = [
                    (across + depth_x * side.offset_across[0] + depth_y * side.offset_across[1])
                        .max(0.0)
                        .min(side.limit[0]),
                    (down + depth_x * side.offset_down[0] + depth_y * side.offset_down[1]).max(0.0).min(side.limit[1]),
                ];
            }
            side.add_slope(simd, &positions, &lit, &mut slope);
        }
        slope
    }
}
