//! How much of each pixel a piece covers, with its overlap, and where its sprite lies.

use super::band::{Band, pixel_centres};
use super::shape::Shape;
use crate::geometry::{Point, Rect, Size, Vector, clip_ring_to_rect, ring_area};
use fearless_simd::{f32x16, mask32x16, prelude::*};

/// The transparent margin round a sprite, and how far colour carries on into it, in pixels.
pub(super) const MARGIN: i32 = 2;

/// A rect that holds every pixel of a piece, and its margin.
pub(super) fn sprite_bounds(shape: &Shape, overlap: f64) -> Rect {
    shape.bounds(overlap).inflate(MARGIN)
}

pub(super) struct Coverage {
    pub(super) overlap: f32,
    picture: Size,
    /// Pixels at the piece's corners and their exact coverage. Where three pieces meet, the
    /// distance to each outline does not add up to one pixel, which shows only without overlap.
    corners: Vec<(i32, i32, f32)>,
}

/// One vector of a band's pixels.
pub(super) struct Covered<S: Simd> {
    /// Whole numbers from 0 to 255.
    pub(super) alpha: f32x16<S>,
    /// Pixels inside the grown cut; negative outside it.
    pub(super) depth: f32x16<S>,
    /// Pixels from the nearest side with no neighbour.
    pub(super) to_border: f32x16<S>,
    pub(super) inside: mask32x16<S>,
    /// Pixels beyond the picture's edge along either axis; negative within it.
    pub(super) beyond: f32x16<S>,
}

impl Coverage {
    pub(super) fn new(shape: &Shape, overlap: f64) -> Self {
        let (picture, mut corners) = (shape.picture, Vec::new());
        if overlap == 0.0 {
            let rings = shape.polygons();
            // Along a silhouette the picture's own alpha is the coverage.
            let on_rim = |corner: &Point| {
                shape
                    .sides
                    .iter()
                    .any(|side| side.is_rim && side.ends().contains(corner))
            };
            for corner in shape
                .sides
                .iter()
                .map(|side| side.axes.origin)
                .filter(|corner| !on_rim(corner))
            {
                let around =
                    Rect::around([corner - Vector::splat(0.5), corner + Vector::splat(0.5)])
                        .intersect(picture.rect());
                let near: Vec<_> = rings
                    .iter()
                    .map(|ring| clip_ring_to_rect(ring, around))
                    .collect();
                for y in around.y..around.bottom() {
                    for x in around.x..around.right() {
                        let area: f64 = near
                            .iter()
                            .map(|ring| {
                                ring_area(&clip_ring_to_rect(
                                    ring,
                                    Rect {
                                        x,
                                        y,
                                        width: 1,
                                        height: 1,
                                    },
                                ))
                            })
                            .sum();
                        corners.push((x, y, (area * 255.0).round() as f32));
                    }
                }
            }
        }
        Self {
            overlap: overlap as f32,
            picture,
            corners,
        }
    }

    /// How far inside the cut alpha is below 255, in pixels.
    pub(super) fn reach_inside(&self) -> f32 {
        (1.5 - self.overlap).max(0.0)
    }

    /// How far outside the cut colour carries on, in pixels.
    pub(super) fn reach_outside(&self) -> f32 {
        self.overlap.max(0.0) + 0.5 + MARGIN as f32
    }

    #[inline(always)]
    pub(super) fn measure<S: Simd>(&self, simd: S, band: &Band, vector: usize) -> Covered<S> {
        let inside = band.inside(simd, vector);
        let distance = band.distance(simd, vector, true);
        let depth = inside.select(distance, -distance) + self.overlap;
        // A ramp one pixel wide, rounded away from its middle so that two neighbours sum to 255.
        let steps = (depth.abs() * 255.0).min(127.0).floor();
        let mut alpha = (depth.simd_gt(0.0) | (depth.simd_eq(0.0) & inside))
            .select(steps + 128.0, -steps + 127.0);

        let [x, y] = pixel_centres(simd, vector);
        let (x, y) = (x + band.x as f32, y + band.y as f32);
        for &(column, row, exact) in &self.corners {
            if (column & !7, row & !7) == (band.x, band.y) {
                alpha = (x.simd_eq(column as f32 + 0.5) & y.simd_eq(row as f32 + 0.5))
                    .select(f32x16::splat(simd, exact), alpha);
            }
        }
        let beyond = (-x)
            .max(x - self.picture.width as f32)
            .max((-y).max(y - self.picture.height as f32));
        let alpha = beyond.simd_lt(0.0).select(alpha, f32x16::splat(simd, 0.0));
        Covered {
            alpha,
            depth,
            to_border: band.distance(simd, vector, false),
            inside,
            beyond,
        }
    }
}
