//! The bevel's slope at each pixel: every side's tile, sampled through that side's axes, summed.

use super::band::{Band, LANES, Nearest, VECTORS, pixel_centres};
use super::lanes::{Pair, dot, splat_pair};
use super::shape::{Shape, ShapeSide};
use super::tile::TileSampler;
use crate::geometry::{Point, Vector, inward};
use fearless_simd::{f32x16, prelude::*};

/// In pixels. A narrower bevel would alias, so it is drawn this wide and fainter.
const NARROWEST: f64 = 1.25;
/// How far outside a silhouette its rim's light carries on, in pixels: over the soft edge, and not over a soft shadow.
const RIM_CARRY: f32 = 1.5;
/// In pixels a cell. A smaller piece samples too little of its tiles to gain from reading them first.
const WARMED_FROM: f64 = 32.0;

/// How each side of one piece samples its tile.
pub(super) struct Relief<'a> {
    sides: Vec<SideRelief<'a>>,
    /// How far inside the outline there is any slope, in pixels.
    pub(super) reach: f32,
}

struct SideRelief<'a> {
    side: &'a ShapeSide<'a>,
    tile: TileSampler<'a>,
    /// Cells of the tile for each pixel away from the line.
    cells_per_pixel: f32,
    gain: f32,
    reach: f32,
    joints: Vec<Joint>,
}

/// A corner that is blunter than a right angle. The two sides' light would add up to more than
/// either's there, so each fades as it crosses the line that halves the corner.
struct Joint {
    corner: Point,
    /// Across that line, away from this side, per width of the fade.
    beyond: [f32; 2],
    /// How much is lost past the line: nothing at a right angle, everything at a straight one.
    fade: f32,
}

impl<'a> Relief<'a> {
    pub(super) fn new(shape: &'a Shape<'a>) -> Self {
        let relief = |side: &'a ShapeSide<'a>| {
            let unit = shape.unit.max(NARROWEST / side.bevel.width);
            let reach = side.bevel.width * unit;
            let joint = |corner: Point, arriving: Vector, leaving: Vector, outward: f64| {
                let fade = if arriving.cross(leaving) < 0.0 {
                    1.0
                } else {
                    arriving.dot(leaving)
                };
                let beyond = (arriving + leaving).try_normalize()? * (outward / reach);
                (fade > 1e-6).then(|| Joint {
                    corner,
                    beyond: beyond.to_f32().to_array(),
                    fade: fade as f32,
                })
            };
            let ([from, to], [start, end], [before, after]) =
                (side.ends(), side.headings, side.neighbouring_headings);
            // A side that closes on itself has no corner.
            let joints = [joint(from, before, start, -1.0), joint(to, end, after, 1.0)]
                .into_iter()
                .flatten()
                .filter(|_| from != to)
                .collect();
            SideRelief {
                side,
                tile: TileSampler::new(side.bevel),
                cells_per_pixel: (1.0 / unit) as f32,
                gain: (shape.unit / unit) as f32,
                reach: reach as f32,
                joints,
            }
        };
        let sides: Vec<_> = shape.sides.iter().map(relief).collect();
        if shape.unit >= WARMED_FROM {
            sides
                .iter()
                .filter(|side| side.side.has_neighbor)
                .for_each(|side| side.tile.warm());
        }
        Self {
            reach: sides.iter().map(|side| side.reach).fold(0.0, f32::max),
            sides,
        }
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
                let (squared, offset) = (
                    f32x16::load_array(simd, nearest.squared_distance[vector]),
                    nearest.offset(simd, vector),
                );
                let nearer = squared.simd_lt(least) & outside;
                least = least.min(squared);
                *to_rim = [
                    nearer.select(offset[0], to_rim[0]),
                    nearer.select(offset[1], to_rim[1]),
                ];
            }
        }
        let mut slope = [[zero; 2]; VECTORS];
        for nearest in band.sides {
            self.sides[nearest.side].add_slope(simd, band, nearest, &to_rim, &mut slope);
        }
        slope
    }
}

impl SideRelief<'_> {
    #[inline(always)]
    fn add_slope<S: Simd>(
        &self,
        simd: S,
        band: &Band,
        nearest: &Nearest,
        to_rim: &[Pair<S>; VECTORS],
        slope: &mut [Pair<S>; VECTORS],
    ) {
        let (zero, axes) = (f32x16::splat(simd, 0.0), self.side.axes);
        let from = |point: Point| {
            [
                (f64::from(band.x) - point.x) as f32,
                (f64::from(band.y) - point.y) as f32,
            ]
        };
        let mut downs = [splat_pair(simd, inward_of(axes.direction)); VECTORS];
        let (mut positions, mut weights) = ([[zero; 2]; VECTORS], [zero; VECTORS]);
        for vector in 0..VECTORS {
            let ([x, y], offset) = (pixel_centres(simd, vector), nearest.offset(simd, vector));
            let depth = [offset[0] - to_rim[vector][0], offset[1] - to_rim[vector][1]];
            let mut lit = dot(depth, depth).simd_le(self.reach * self.reach);
            positions[vector] = if self.side.is_curved {
                // A curve has no tile of its own. The flat one is turned to face each pixel.
                downs[vector] = curve_normals(simd, self.side, &nearest.along[vector]);
                let inside = dot(depth, downs[vector]);
                if self.side.is_rim {
                    lit &= inside.simd_gt(-RIM_CARRY);
                }
                [
                    zero + 0.5,
                    inside
                        .simd_gt(0.0)
                        .select(dot(depth, depth).sqrt() * self.cells_per_pixel, zero),
                ]
            } else {
                // The nearest point on the line has a known place in the tile. The offset from it is
                // not stretched or shrunk with the tab, so the bevel keeps one width.
                let (down, block) = (downs[vector], from(axes.origin));
                let on_line = dot([x - offset[0] + block[0], y - offset[1] + block[1]], down)
                    * (1.0 / axes.scale) as f32;
                let along = f32x16::load_array(simd, nearest.along[vector]);
                [
                    along + dot(depth, [down[1], -down[0]]) * self.cells_per_pixel,
                    on_line + dot(depth, down) * self.cells_per_pixel,
                ]
            };
            weights[vector] = lit.select(zero + self.gain, zero);
            for joint in &self.joints {
                let block = from(joint.corner);
                let past = (dot([x + block[0], y + block[1]], splat_pair(simd, joint.beyond))
                    + 0.5)
                    .max(0.0)
                    .min(1.0);
                weights[vector] *= -past * joint.fade + 1.0;
            }
        }
        for (vector, [across, inward]) in self
            .tile
            .slopes(simd, &positions, &weights)
            .into_iter()
            .enumerate()
        {
            let down = downs[vector];
            slope[vector][0] += across * down[1] + inward * down[0];
            slope[vector][1] += inward * down[1] - across * down[0];
        }
    }
}

/// `direction` is a unit vector.
#[inline(always)]
fn inward_of(direction: Vector) -> [f32; 2] {
    [-direction.y as f32, direction.x as f32]
}

/// The inward normals at places on a curve, blended between its points so that no facets show.
#[inline(always)]
fn curve_normals<S: Simd>(simd: S, side: &ShapeSide, places: &[f32; LANES]) -> Pair<S> {
    let (line, sign) = (&side.line, if side.reversed { -1.0 } else { 1.0 });
    let (mut normals, last) = ([[0.0; LANES]; 2], line.len() - 1);
    let heading = |at: usize| (line[(at + 1).min(last)] - line[at.saturating_sub(1)]).normalize();
    for (lane, &place) in places.iter().enumerate() {
        let at = (place as usize).min(last - 1);
        let normal = inward(heading(at).lerp(heading(at + 1), f64::from(place) - at as f64)) * sign;
        (normals[0][lane], normals[1][lane]) = normal.to_f32().to_tuple();
    }
    [
        f32x16::load_array(simd, normals[0]),
        f32x16::load_array(simd, normals[1]),
    ]
}
