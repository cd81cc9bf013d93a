//! How much of each pixel a piece covers, with its overlap, and where its sprite lies.

use super::block::{Block, pixel_centres};
use super::shape::PieceShape;
use crate::geometry::{Rect, Size, Vector, clip_ring_to_rect, ring_area};
use fearless_simd::{f32x16, mask32x16, prelude::*};

/// The transparent margin round a sprite, and how far colour carries on into it, in pixels.
pub(super) const MARGIN: i32 = crate::raster::CARRY as i32;

/// A rect that holds every pixel of a piece, and its margin.
pub(super) fn sprite_bounds(shape: &PieceShape, overlap: f64) -> Rect {
    shape.bounds(overlap).inflate(MARGIN)
}

/// How far outside the cut colour carries on, in pixels.
pub(super) fn colour_reach(overlap: f32) -> f32 {
    overlap.max(0.0) + 0.5 + MARGIN as f32
}

pub(super) struct Coverage {
    pub(super) overlap: f32,
    picture: Size,
    /// Pixels at the piece's corners and their exact coverage. Where three pieces meet, the
    /// distance to each outline does not add up to one pixel, which shows only where they do not overlap.
    corners: Vec<CornerPixel>,
}

struct CornerPixel {
    x: i32,
    y: i32,
    /// From 0 to 255. None on a picture with alpha, where a rim may cross the pixel: one piece then has all of it.
    coverage: Option<f32>,
}

/// One vector of a block's pixels.
pub(super) struct Covered<S: Simd> {
    /// Pixels inside the grown cut; negative outside it.
    pub(super) depth: f32x16<S>,
    /// Pixels from the nearest side with no neighbour.
    pub(super) to_border: f32x16<S>,
    inside: mask32x16<S>,
    /// Pixels inside the nearest side with a neighbour; negative outside it.
    cut_depth: f32x16<S>,
    /// Pixels beyond the picture's edge along either axis; negative within it.
    pub(super) beyond: f32x16<S>,
}

impl Coverage {
    /// See-through pixels never overlap, whatever `overlap` is.
    pub(super) fn new(shape: &PieceShape, overlap: f64, is_opaque: bool) -> Self {
        let abuts = overlap == 0.0 || (overlap > 0.0 && !is_opaque);
        let corners = if abuts {
            corner_pixels(shape, is_opaque)
        } else {
            Vec::new()
        };
        Self {
            overlap: overlap as f32,
            picture: shape.picture,
            corners,
        }
    }

    /// How far inside the cut alpha is below 255, in pixels.
    pub(super) fn reach_inside(&self) -> f32 {
        1.5 - self.overlap.min(0.0)
    }

    #[inline(always)]
    pub(super) fn measure<S: Simd>(&self, simd: S, block: &Block, vector: usize) -> Covered<S> {
        let inside = block.inside(simd, vector);
        let distance = block.distance(simd, vector, true);
        let cut_depth = inside.select(distance, -distance);
        let [x, y] = pixel_centres(simd, vector);
        let (x, y) = (x + block.x as f32, y + block.y as f32);
        let beyond_x = (-x).max(x - self.picture.width as f32);
        let beyond_y = (-y).max(y - self.picture.height as f32);
        Covered {
            depth: cut_depth + self.overlap,
            to_border: block.distance(simd, vector, false),
            inside,
            cut_depth,
            beyond: beyond_x.max(beyond_y),
        }
    }

    /// Pixels from where the groove runs: along the cut, or along the rim where that leaves a gap.
    #[inline(always)]
    pub(super) fn to_groove<S: Simd>(&self, covered: &Covered<S>) -> f32x16<S> {
        (covered.cut_depth + self.overlap.min(0.0))
            .abs()
            .min(covered.to_border)
    }

    /// Whole numbers from 0 to 255, for the piece grown by `overlap`.
    #[inline(always)]
    pub(super) fn alpha<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        vector: usize,
        covered: &Covered<S>,
        overlap: f32,
    ) -> f32x16<S> {
        let depth = covered.cut_depth + overlap;
        // A ramp one pixel wide, rounded away from its middle so that two neighbours sum to 255.
        let steps = (depth.abs() * 255.0).min(127.0).floor();
        let is_mostly_covered = depth.simd_gt(0.0) | (depth.simd_eq(0.0) & covered.inside);
        let mut alpha = is_mostly_covered.select(steps + 128.0, -steps + 127.0);
        if overlap == 0.0 {
            let [x, y] = pixel_centres(simd, vector);
            for corner in self
                .corners
                .iter()
                .filter(|corner| (corner.x & !7, corner.y & !7) == (block.x, block.y))
            {
                let is_corner = x.simd_eq((corner.x - block.x) as f32 + 0.5)
                    & y.simd_eq((corner.y - block.y) as f32 + 0.5);
                let [inside, outside] = corner.coverage.map_or([255.0, 0.0], |share| [share; 2]);
                let share = covered
                    .inside
                    .select(f32x16::splat(simd, inside), f32x16::splat(simd, outside));
                alpha = is_corner.select(share, alpha);
            }
        }
        covered
            .beyond
            .simd_lt(0.0)
            .select(alpha, f32x16::splat(simd, 0.0))
    }
}

fn corner_pixels(shape: &PieceShape, is_opaque: bool) -> Vec<CornerPixel> {
    let rings = shape.polygons();
    let mut pixels = Vec::new();
    for corner in shape.sides.iter().map(|side| side.axes.origin) {
        let half = Vector::splat(0.5);
        let around = Rect::around([corner - half, corner + half]).intersect(shape.picture.rect());
        let near: Vec<_> = rings
            .iter()
            .map(|ring| clip_ring_to_rect(ring, around))
            .collect();
        for y in around.y..around.bottom() {
            for x in around.x..around.right() {
                let pixel = Rect {
                    x,
                    y,
                    width: 1,
                    height: 1,
                };
                let area: f64 = near
                    .iter()
                    .map(|ring| ring_area(&clip_ring_to_rect(ring, pixel)))
                    .sum();
                pixels.push(CornerPixel {
                    x,
                    y,
                    coverage: is_opaque.then_some((area * 255.0).round() as f32),
                });
            }
        }
    }
    pixels
}
