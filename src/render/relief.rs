//! The bevel's slope at each pixel: every side's tile, sampled through that side's axes, summed.
//!
//! Where two pieces overlap, both must draw the same, or the drawing order would show. So past its
//! cut a piece samples its neighbour's tile, and in that strip only the nearest side counts.

use super::block::{Block, LANES, Nearest, VECTORS, pixel_centres};
use super::lanes::{Pair, dot, mix, splat_pair};
use super::shape::{PieceShape, ShapeSide};
use super::tile::{Lookup, TileSampler};
use crate::geometry::{Point, Vector, inward};
use fearless_simd::{f32x16, mask32x16, prelude::*};

/// In pixels. A narrower bevel would be lost in the groove, so it is drawn this wide and fainter.
pub(crate) const NARROWEST_BEVEL: f64 = 3.0;
/// How far outside a silhouette its rim's light carries on, in pixels: over the soft edge, and not over a soft shadow.
const RIM_CARRY: f32 = 1.5;
/// In pixels a cell. A smaller piece samples too little of its tiles to gain from reading them first.
const WARMED_FROM: f64 = 32.0;

/// How each side of one piece samples its tile.
pub(super) struct Relief<'a> {
    sides: Vec<SideRelief<'a>>,
    /// How far inside the outline there is any slope, in pixels.
    pub(super) reach: f32,
    /// How far inside the cut a neighbour's sprite has any alpha, in pixels.
    overlapped: f32,
}

struct SideRelief<'a> {
    side: &'a ShapeSide<'a>,
    tiles: TileSampler<'a>,
    /// Cells of the tile for each pixel away from the line.
    cells_per_pixel: f32,
    gain: f32,
    reach: f32,
    corners: Vec<BluntCorner>,
    /// A unit vector along a curved side at each of its points. A straight side has none.
    headings: Vec<Vector>,
}

/// A corner that is blunter than a right angle. The two sides' light would add up to more than
/// either's there, so each fades as it crosses the line that halves the corner.
struct BluntCorner {
    point: Point,
    /// Across that line, away from this side, per width of the fade.
    beyond: [f32; 2],
    /// How much is lost past the line: nothing at a right angle, everything at a straight one.
    fade: f32,
}

/// What all sides together say of one vector of pixels.
#[derive(Clone, Copy)]
struct Surroundings<S: Simd> {
    /// To the nearest side.
    squared_distance: f32x16<S>,
    outside: mask32x16<S>,
    /// Outside a side that has no bevel across it: from its nearest point, whose slope carries on. Otherwise zero.
    past_rim: Pair<S>,
    /// From 0 where a neighbour overlaps, to 1 a pixel further in.
    clear_of_seams: f32x16<S>,
}

impl<'a> Relief<'a> {
    pub(super) fn new(shape: &'a PieceShape<'a>, overlap: f64) -> Self {
        Self::at_least(NARROWEST_BEVEL, shape, overlap)
    }

    /// With no bevel widened, for a shader that does so at the size that it draws.
    pub(super) fn as_painted(shape: &'a PieceShape<'a>) -> Self {
        Self::at_least(0.0, shape, 0.0)
    }

    fn at_least(narrowest: f64, shape: &'a PieceShape<'a>, overlap: f64) -> Self {
        let sides: Vec<_> = shape
            .sides
            .iter()
            .map(|side| SideRelief::new(side, shape.unit, narrowest))
            .collect();
        if shape.unit >= WARMED_FROM {
            sides
                .iter()
                .filter(|side| side.side.has_neighbor)
                .for_each(|side| side.tiles.warm());
        }
        let reach = sides.iter().map(|side| side.reach).fold(0.0, f32::max);
        Self {
            sides,
            reach,
            overlapped: overlap as f32 + 0.5,
        }
    }

    /// The way that the surface faces, in x and y, in levels of G and B. A light's direction times this is the light.
    #[inline(always)]
    pub(super) fn slope<S: Simd>(&self, simd: S, block: &Block) -> [Pair<S>; VECTORS] {
        let mut around = [self.surroundings(simd, block, 0); VECTORS];
        for (vector, around) in around.iter_mut().enumerate().skip(1) {
            *around = self.surroundings(simd, block, vector);
        }
        let mut slope = [splat_pair(simd, [0.0; 2]); VECTORS];
        for nearest in block.sides {
            self.sides[nearest.side].add_slope(simd, block, nearest, &around, &mut slope);
        }
        slope
    }

    #[inline(always)]
    fn surroundings<S: Simd>(&self, simd: S, block: &Block, vector: usize) -> Surroundings<S> {
        let outside = !block.inside(simd, vector);
        let zero = splat_pair(simd, [0.0; 2]);
        let (mut least, mut past_rim) = (f32x16::splat(simd, f32::MAX), zero);
        for nearest in block.sides {
            let squared = f32x16::load_array(simd, nearest.squared_distance[vector]);
            let is_seam = self.sides[nearest.side].side.bevel_across.is_some();
            let [x, y] = if is_seam {
                zero
            } else {
                nearest.offset(simd, vector)
            };
            let nearer = squared.simd_lt(least) & outside;
            least = least.min(squared);
            past_rim = [nearer.select(x, past_rim[0]), nearer.select(y, past_rim[1])];
        }
        let to_seam = block.distance(simd, vector, true);
        let clear_of_seams = (outside.select(-to_seam, to_seam) - self.overlapped)
            .max(0.0)
            .min(1.0);
        Surroundings {
            squared_distance: least,
            outside,
            past_rim,
            clear_of_seams,
        }
    }
}

impl<'a> SideRelief<'a> {
    /// `unit` is pixels in a cell.
    fn new(side: &'a ShapeSide<'a>, unit: f64, narrowest: f64) -> Self {
        let across = side.bevel_across.unwrap_or(side.bevel);
        // Both neighbours must come to the same width.
        let width = side.bevel.width.max(across.width);
        let widened = unit.max(narrowest / width);
        let reach = width * widened;
        let [from, to] = side.ends();
        let mut corners = Vec::new();
        // A side that closes on itself has no corner.
        if from != to {
            let ([start, end], [before, after]) = (side.headings, side.neighbouring_headings);
            corners.extend(BluntCorner::new(from, before, start, -1.0 / reach));
            corners.extend(BluntCorner::new(to, end, after, 1.0 / reach));
        }
        Self {
            side,
            tiles: TileSampler::new(side.bevel, across),
            cells_per_pixel: (1.0 / widened) as f32,
            gain: (unit / widened).sqrt() as f32,
            reach: reach as f32,
            corners,
            headings: if side.is_curved {
                headings(&side.line)
            } else {
                Vec::new()
            },
        }
    }

    #[inline(always)]
    fn add_slope<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        nearest: &Nearest,
        around: &[Surroundings<S>; VECTORS],
        slope: &mut [Pair<S>; VECTORS],
    ) {
        let mut downs = [splat_pair(simd, inward_of(self.side.axes.direction)); VECTORS];
        let mut lookups = [Lookup::nothing(simd); VECTORS];
        let mut shears = [None; VECTORS];
        for vector in 0..VECTORS {
            if self.side.is_curved {
                downs[vector] = self.curve_normals(simd, &nearest.along[vector]);
            }
            lookups[vector] =
                self.lookup(simd, block, nearest, vector, &around[vector], downs[vector]);
            if !self.side.axes.bend.is_straight() {
                shears[vector] =
                    Some(self.unbend(simd, block, nearest, vector, &mut lookups[vector]));
            }
        }
        for (vector, [along, inward]) in self.tiles.slopes(simd, &lookups).into_iter().enumerate() {
            let down = downs[vector];
            let along = shears[vector].map_or(along, |shear| along - shear * inward);
            slope[vector][0] += along * down[1] + inward * down[0];
            slope[vector][1] += inward * down[1] - along * down[0];
        }
    }

    /// The inward normals at places on a curve, blended between its points so that no facets show.
    #[inline(always)]
    fn curve_normals<S: Simd>(&self, simd: S, places: &[f32; LANES]) -> Pair<S> {
        let sign = if self.side.reversed { -1.0 } else { 1.0 };
        let (mut normals, headings) = ([[0.0; LANES]; 2], &self.headings);
        for (lane, &place) in places.iter().enumerate() {
            let at = (place as usize).min(headings.len() - 2);
            let heading = headings[at].lerp(headings[at + 1], f64::from(place) - at as f64);
            (normals[0][lane], normals[1][lane]) = (inward(heading) * sign).to_f32().to_tuple();
        }
        [
            f32x16::load_array(simd, normals[0]),
            f32x16::load_array(simd, normals[1]),
        ]
    }

    /// Takes a bend out of where pixels lie in the tile. Returns the bend's slope at each.
    #[inline(always)]
    fn unbend<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        nearest: &Nearest,
        vector: usize,
        lookup: &mut Lookup<S>,
    ) -> f32x16<S> {
        let axes = self.side.axes;
        let (ahead, [first, last]) = (
            splat_pair(simd, axes.direction.to_f32().to_array()),
            axes.bend.0.map(|slope| slope as f32),
        );
        let past_line = dot(nearest.offset(simd, vector), ahead);
        let share = (dot(from_point(simd, block, vector, axes.origin), ahead) - past_line)
            * (1.0 / axes.length) as f32;
        // `Bend::offset`, and its derivative.
        let (rest, lean) = (-share + 1.0, share * -(first + last) + first);
        let slope = (rest - share) * lean - share * rest * (first + last);
        let offset = share * rest * lean * (axes.length / axes.scale) as f32;
        lookup.position[1] -= offset + slope * past_line * self.cells_per_pixel;
        slope
    }

    /// Where one vector of pixels lies in the tile, and how much it counts. `down` is the way into the piece.
    #[inline(always)]
    fn lookup<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        nearest: &Nearest,
        vector: usize,
        around: &Surroundings<S>,
        down: Pair<S>,
    ) -> Lookup<S> {
        let zero = f32x16::splat(simd, 0.0);
        let offset = nearest.offset(simd, vector);
        let depth = [
            offset[0] - around.past_rim[0],
            offset[1] - around.past_rim[1],
        ];
        let distance = dot(depth, depth).sqrt();
        let inward = dot(depth, down);
        let position = if self.side.is_curved {
            // A curve has no tile of its own. The flat one is turned to face each pixel.
            let outward = if self.side.is_rim { zero } else { -distance };
            [
                zero + 0.5,
                inward.simd_gt(0.0).select(distance, outward) * self.cells_per_pixel,
            ]
        } else {
            // The nearest point on the line has a known place in the tile. The offset from it is
            // not stretched or shrunk with the tab, so the bevel keeps one width.
            let [x, y] = from_point(simd, block, vector, self.side.axes.origin);
            let on_line =
                dot([x - offset[0], y - offset[1]], down) * (1.0 / self.side.axes.scale) as f32;
            let along = f32x16::load_array(simd, nearest.along[vector]);
            [
                along + dot(depth, [down[1], -down[0]]) * self.cells_per_pixel,
                on_line + inward * self.cells_per_pixel,
            ]
        };

        let mut share = zero + 1.0;
        for corner in &self.corners {
            let past = dot(
                from_point(simd, block, vector, corner.point),
                splat_pair(simd, corner.beyond),
            ) + 0.5;
            share *= past.max(0.0).min(1.0) * -corner.fade + 1.0;
        }
        let is_nearest = f32x16::load_array(simd, nearest.squared_distance[vector])
            .simd_le(around.squared_distance);
        let mut weight = mix(
            is_nearest.select(zero + 1.0, zero),
            share,
            around.clear_of_seams,
        ) * self.gain;
        let mut is_lit = distance.simd_le(self.reach);
        if self.side.is_rim {
            is_lit &= inward.simd_gt(-RIM_CARRY);
        }
        let mut is_across = mask32x16::splat(simd, false);
        if self.side.bevel_across.is_some() {
            is_across = around.outside;
            // The slope turns round at the cut, so a pixel that straddles it has less of either.
            weight *= (distance * 2.0).min(1.0);
        }
        Lookup {
            position,
            weight: is_lit.select(weight, zero),
            is_across,
        }
    }
}

impl BluntCorner {
    /// `per_pixel` is negative at the start of a side.
    fn new(point: Point, arriving: Vector, leaving: Vector, per_pixel: f64) -> Option<Self> {
        let is_concave = arriving.cross(leaving) < 0.0;
        let fade = if is_concave {
            1.0
        } else {
            arriving.dot(leaving)
        };
        let beyond = (arriving + leaving).try_normalize()? * per_pixel;
        (fade > 1e-6).then(|| Self {
            point,
            beyond: beyond.to_f32().to_array(),
            fade: fade as f32,
        })
    }
}

/// From `point` to the centre of each pixel.
#[inline(always)]
fn from_point<S: Simd>(simd: S, block: &Block, vector: usize, point: Point) -> Pair<S> {
    let [x, y] = pixel_centres(simd, vector);
    [
        x + (f64::from(block.x) - point.x) as f32,
        y + (f64::from(block.y) - point.y) as f32,
    ]
}

/// `direction` is a unit vector.
#[inline(always)]
fn inward_of(direction: Vector) -> [f32; 2] {
    [-direction.y as f32, direction.x as f32]
}

fn headings(line: &[Point]) -> Vec<Vector> {
    let last = line.len() - 1;
    let heading = |at: usize| (line[(at + 1).min(last)] - line[at.saturating_sub(1)]).normalize();
    (0..=last).map(heading).collect()
}
