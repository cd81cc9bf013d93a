//! For each block of a strip: which pixels are inside the outline, and which segments are near.

use super::block::{BLOCK, LANES, Segment, project};
use super::shape::PieceShape;
use super::shape::PixelRun;
use crate::geometry::{Point, Rect, crossing_column};
use euclid::default::Box2D;
use fearless_simd::{f32x16, prelude::*};

/// From a block's centre to its farthest pixel's centre, and a little for rounding.
const BLOCK_RADIUS: f32 = 5.0;
const HALF: f64 = BLOCK as f64 / 2.0;

/// How far from the outline a layer differs from its plain inside and outside, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) inside: f32,
    pub(super) outside: f32,
}

/// Consecutive segments of one side, one to a lane. Spare lanes repeat the last.
struct Chain<'a> {
    side: usize,
    line: &'a [Point],
    along: &'a [f32],
    bounds: Box2D<f64>,
    /// Relative to the area's top left.
    from: [[f32; LANES]; 2],
    run: [[f32; LANES]; 2],
    inverse_squared_length: [f32; LANES],
}

/// A chain within reach of a block.
#[derive(Clone)]
pub(super) struct Near {
    pub(super) side: usize,
    chain: usize,
    /// From the block's centre to each segment, and the least of them.
    squared_distances: [f32; LANES],
    least: f32,
}

#[derive(Clone, Default)]
pub(super) struct Bin {
    pub(super) inside_bits: u64,
    /// Rows in which a crossing left of this block flips it and all to its right.
    flips: u64,
    /// In order of side. Empty where the block is plainly inside or outside.
    pub(super) near: Vec<Near>,
}

pub(super) struct Bins<'a> {
    chains: Vec<Chain<'a>>,
    fringe: &'a [PixelRun],
    area: Rect,
    reach: Reach,
    /// One for each block, and two that take the crossings at and past the right edge.
    bins: Vec<Bin>,
}

impl<'a> Bins<'a> {
    pub(super) fn new(shape: &'a PieceShape, area: Rect, reach: Reach) -> Self {
        let mut chains = Vec::new();
        for (index, side) in shape.sides.iter().enumerate() {
            for first in (0..side.line.len() - 1).step_by(LANES) {
                let points = first..side.line.len().min(first + LANES + 1);
                let (line, along) = (&side.line[points.clone()], &side.along[points]);
                let bounds = Box2D::from_points(line.iter().map(|point| point.to_untyped()));
                let zeros = [0.0; LANES];
                let mut chain = Chain {
                    side: index,
                    line,
                    along,
                    bounds,
                    from: [zeros; 2],
                    run: [zeros; 2],
                    inverse_squared_length: zeros,
                };
                for lane in 0..LANES {
                    let at = lane.min(line.len() - 2);
                    let run = line[at + 1] - line[at];
                    (chain.from[0][lane], chain.from[1][lane]) = (
                        (line[at].x - f64::from(area.x)) as f32,
                        (line[at].y - f64::from(area.y)) as f32,
                    );
                    (chain.run[0][lane], chain.run[1][lane]) = run.to_f32().to_tuple();
                    chain.inverse_squared_length[lane] =
                        (1.0 / run.square_length().max(1e-12)) as f32;
                }
                chains.push(chain);
            }
        }
        Self {
            chains,
            fringe: shape.fringe,
            area,
            reach,
            bins: vec![Bin::default(); area.width as usize / BLOCK + 2],
        }
    }

    pub(super) fn strip(&self) -> &[Bin] {
        &self.bins[..self.bins.len() - 2]
    }

    /// Fills the bins for the strip whose first row is `top`.
    #[inline(always)]
    pub(super) fn sort_strip<S: Simd>(&mut self, simd: S, top: i32) {
        for bin in &mut self.bins {
            (bin.inside_bits, bin.flips) = (0, 0);
            bin.near.clear();
        }
        let columns = self.bins.len() - 2;
        let (left, middle) = (f64::from(self.area.x), f64::from(top) + HALF);
        let squared = |reach: f32| (reach + BLOCK_RADIUS) * (reach + BLOCK_RADIUS);
        let farthest = self.reach.inside.max(self.reach.outside);
        let margin = f64::from(farthest) + HALF;
        for (index, chain) in self.chains.iter().enumerate() {
            if chain.bounds.max.y < middle - margin || chain.bounds.min.y > middle + margin {
                continue;
            }
            if chain.bounds.max.y >= middle - HALF && chain.bounds.min.y <= middle + HALF {
                mark_crossings(chain.line, left, f64::from(top), &mut self.bins);
            }
            let column_after = |x: f64| (((x - left + HALF) / BLOCK as f64) as usize).min(columns);
            let load = |lanes: &[f32; LANES]| f32x16::load_array_ref(simd, lanes);
            let (run, inverse) = (
                [load(&chain.run[0]), load(&chain.run[1])],
                load(&chain.inverse_squared_length),
            );
            let (from_x, y) = (
                load(&chain.from[0]),
                -load(&chain.from[1]) + (middle - f64::from(self.area.y)) as f32,
            );
            for column in
                column_after(chain.bounds.min.x - margin)..column_after(chain.bounds.max.x + margin)
            {
                let (_, [x, y]) = project(
                    [-from_x + (column * BLOCK + BLOCK / 2) as f32, y],
                    run,
                    inverse,
                );
                let distances = x * x + y * y;
                if distances.simd_le(squared(farthest)).any_true() {
                    self.bins[column].near.push(Near {
                        side: chain.side,
                        chain: index,
                        squared_distances: distances.to_array(),
                        least: distances.reduce_min(),
                    });
                }
            }
        }
        // A fringe lies outside every outline, so flipping its pixels brings them in.
        for run in self.fringe[self.fringe.partition_point(|run| run.y < top)..]
            .iter()
            .take_while(|run| run.y < top + BLOCK as i32)
        {
            for x in [run.x, run.end] {
                flip_from(f64::from(x) - left, (run.y - top) as usize, &mut self.bins);
            }
        }
        let mut flips = 0;
        for bin in &mut self.bins {
            flips ^= bin.flips;
            bin.inside_bits ^= flips;
            let within = |reach: f32| bin.near.iter().any(|near| near.least <= squared(reach));
            if (bin.inside_bits == 0 && !within(self.reach.outside))
                || (bin.inside_bits == u64::MAX && !within(self.reach.inside))
            {
                bin.near.clear();
            }
        }
    }

    /// The segments of one side that can be nearest to some pixel of the block at `origin`.
    #[inline(always)]
    pub(super) fn list_candidates<S: Simd>(
        &self,
        simd: S,
        side: &[Near],
        origin: [i32; 2],
        candidates: &mut Vec<Segment>,
    ) {
        let least = side.iter().fold(f32::MAX, |least, near| {
            if near.least < least {
                near.least
            } else {
                least
            }
        });
        let farthest = (least.sqrt() + 2.0 * BLOCK_RADIUS)
            .min(self.reach.inside.max(self.reach.outside) + BLOCK_RADIUS + 0.01);
        candidates.clear();
        for near in side {
            let chain = &self.chains[near.chain];
            let close =
                f32x16::load_array_ref(simd, &near.squared_distances).simd_le(farthest * farthest);
            let mut lanes = close.to_bitmask() & ((1 << (chain.line.len() - 1)) - 1);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                candidates.push(Segment {
                    from: [
                        (chain.line[lane].x - f64::from(origin[0])) as f32,
                        (chain.line[lane].y - f64::from(origin[1])) as f32,
                    ],
                    run: [chain.run[0][lane], chain.run[1][lane]],
                    inverse_squared_length: chain.inverse_squared_length[lane],
                    along: [chain.along[lane], chain.along[lane + 1] - chain.along[lane]],
                });
            }
        }
    }
}

/// A pixel's centre is inside if the outline crosses its row an odd number of times to its left.
#[inline(always)]
fn mark_crossings(line: &[Point], left: f64, top: f64, bins: &mut [Bin]) {
    let row_below =
        |point: Point| (((point.y - 0.5).ceil() - top) as i32).clamp(0, BLOCK as i32) as usize;
    let mut previous = row_below(line[0]);
    for ends in line.windows(2) {
        let (from, to, next) = (ends[0], ends[1], row_below(ends[1]));
        for row in previous.min(next)..previous.max(next) {
            flip_from(
                crossing_column(from, to, top + row as f64) - left,
                row,
                bins,
            );
        }
        previous = next;
    }
}

/// Flips one row from `column` to its end.
#[inline(always)]
fn flip_from(column: f64, row: usize, bins: &mut [Bin]) {
    let first = (column as usize).min((bins.len() - 2) * BLOCK);
    bins[first / BLOCK].inside_bits ^= u64::from(0xffu8 << (first % BLOCK)) << (row * BLOCK);
    bins[first / BLOCK + 1].flips ^= 0xff << (row * BLOCK);
}
