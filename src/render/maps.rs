//! The layers that hold data for a shader: the normal map and the distance field.

use super::bins::Reach;
use super::block::{Block, VECTORS, store_pixels};
use super::coverage::colour_reach;
use super::lanes::to_byte;
use super::relief::Relief;
use super::scan::{Brush, scan, whole_blocks};
use super::shape::PieceShape;
use crate::geometry::Rect;
use crate::raster::Image;
use fearless_simd::{f32x16, prelude::*};

const LEVEL: [u8; 3] = [128, 128, 255];
/// Levels of the normal for one of slope: the default bevel's strength, so that lighting the map gives the baked light.
const STEEPNESS: f32 = 0.8;
/// The most that a normal leans, in levels, where two sides' slopes add up at a corner.
const MOST_LEAN: f32 = 126.0;

/// A normal map that faces straight up.
pub(super) fn facing_viewer(area: Rect) -> Image {
    let mut image = Image::new(area, 3);
    image.fill(area, LEVEL);
    image
}

/// A tangent-space normal map over `rect`, y up. It has slope as far out as the sprite has colour.
pub(super) fn normal(shape: &PieceShape, rect: Rect, overlap: f64) -> Image {
    let carry = colour_reach(overlap as f32);
    let area = whole_blocks(rect);
    let mut brush = NormalBrush {
        image: facing_viewer(area),
        relief: Relief::new(shape, overlap),
        carry,
    };
    let (inside, outside) = (brush.relief.reach, carry);
    scan(shape, area, Reach { inside, outside }, &mut brush);
    brush.image.trimmed(rect)
}

struct NormalBrush<'a> {
    image: Image,
    relief: Relief<'a>,
    carry: f32,
}

impl Brush for NormalBrush<'_> {
    fn fill<S: Simd>(&mut self, _: S, _: Rect) {}

    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, block: &Block) {
        for (vector, [x, y]) in self.relief.slope(simd, block).into_iter().enumerate() {
            let zero = f32x16::splat(simd, 0.0);
            let lean = (x * x + y * y).sqrt() * STEEPNESS;
            let gain = (block.depth(simd, vector).simd_gt(-self.carry))
                .select((zero + MOST_LEAN * STEEPNESS) / lean.max(MOST_LEAN), zero);
            let (x, y) = (x * gain, -y * gain);
            let z = (-(x * x + y * y) + 127.0 * 127.0).sqrt();
            store_pixels(
                to_byte(x + 128.0) | to_byte(y + 128.0) << 8 | to_byte(z + 128.0) << 16,
                &mut self.image,
                block,
                vector,
            );
        }
    }
}

pub(super) fn distance_rect(shape: &PieceShape, range: u32) -> Rect {
    Rect::around(shape.points()).inflate(range as i32)
}

/// The signed distance to the cut: 128 on it, 0 at `range` pixels outside and 255 at `range` inside.
pub(super) fn distance_field(shape: &PieceShape, range: u32) -> Image {
    let rect = distance_rect(shape, range);
    let area = whole_blocks(rect);
    let mut brush = DistanceBrush {
        image: Image::new(area, 1),
        levels_per_pixel: 128.0 / range as f32,
    };
    let (inside, outside) = (range as f32, range as f32);
    scan(shape, area, Reach { inside, outside }, &mut brush);
    brush.image.trimmed(rect)
}

struct DistanceBrush {
    image: Image,
    levels_per_pixel: f32,
}

impl Brush for DistanceBrush {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, _: S, run: Rect) {
        self.image.fill(run, [255]);
    }

    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, block: &Block) {
        for vector in 0..VECTORS {
            store_pixels(
                to_byte(block.depth(simd, vector) * self.levels_per_pixel + 128.0),
                &mut self.image,
                block,
                vector,
            );
        }
    }
}
