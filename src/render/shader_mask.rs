//! A mask set drawn afresh for a shader, through the same relief as the sprites.
//!
//! G and B carry on past the cut, and each blank is exactly its tab's complement. The distances to
//! each tab's cut let the shader grow a piece, and keep its rim one screen pixel wide at any size.

use super::bins::Reach;
use super::block::{Block, VECTORS, store_pixels};
use super::lanes::to_byte;
use super::relief::Relief;
use super::scan::{Brush, scan, whole_blocks};
use super::shape::PieceShape;
use crate::cut::SideKind;
use crate::geometry::{Rect, Size};
use crate::masks::{Themes, TileLayout};
use crate::raster::Image;
use fearless_simd::{f32x16, prelude::*};
use parking_lot::Mutex;
use rayon::prelude::*;
use std::f32::consts::FRAC_1_SQRT_2;

/// The distance from the cut, in cells, at which R of the distances reaches 0 and 255: two pixels on the smallest cell.
pub(crate) const COARSE_RANGE: f32 = 0.125;
/// The same for G. One level is half a pixel on a cell of 4,000.
pub(crate) const FINE_RANGE: f32 = COARSE_RANGE / 8.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ShaderMask {
    Flat,
    Tabs,
    Blanks,
    Distances,
}

/// The atlas, with tiles of `size` pixels.
pub(crate) fn shader_mask(themes: &Themes, mask: ShaderMask, size: u32) -> Image {
    let (kind, tiles) = match mask {
        ShaderMask::Flat => (SideKind::Flat, Size::new(1, 1)),
        ShaderMask::Blanks => (SideKind::Blank, themes.atlas),
        ShaderMask::Tabs | ShaderMask::Distances => (SideKind::Tab, themes.atlas),
    };
    let atlas = Mutex::new(Image::new(
        Size::new(tiles.width * size, tiles.height * size).rect(),
        3,
    ));
    (0..tiles.width * tiles.height)
        .into_par_iter()
        .for_each(|theme| {
            let shape = PieceShape::of_tile(
                themes,
                kind,
                theme as usize,
                TileLayout {
                    size: size as usize,
                },
            );
            let tile = tile(&shape, mask == ShaderMask::Distances);
            let [x, y] =
                [theme % tiles.width, theme / tiles.width].map(|index| (index * size) as i32);
            atlas.lock().paste(&tile, x, y);
        });
    atlas.into_inner()
}

fn tile(shape: &PieceShape, distances: bool) -> Image {
    let (area, cell) = (whole_blocks(shape.picture.rect()), shape.unit as f32);
    let relief = (!distances).then(|| Relief::as_painted(shape));
    let outside = COARSE_RANGE * cell;
    let reach = Reach {
        inside: relief.as_ref().map_or(outside, |relief| relief.reach),
        outside,
    };
    let mut brush = TileBrush {
        image: Image::new(area, 3),
        relief,
        cell,
    };
    if !distances {
        brush.image.fill(area, [0, 128, 128]);
    }
    scan(shape, area, reach, &mut brush);
    brush.image.trimmed(shape.picture.rect())
}

struct TileBrush<'a> {
    image: Image,
    /// None for the distances.
    relief: Option<Relief<'a>>,
    /// In pixels.
    cell: f32,
}

impl Brush for TileBrush<'_> {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, _: S, run: Rect) {
        self.image.fill(
            run,
            if self.relief.is_some() {
                [255, 128, 128]
            } else {
                [255, 255, 0]
            },
        );
    }

    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, block: &Block) {
        let zero = f32x16::splat(simd, 0.0);
        let slopes = match &self.relief {
            Some(relief) => relief.slope(simd, block),
            None => [[zero; 2]; VECTORS],
        };
        for (vector, [x, y]) in slopes.into_iter().enumerate() {
            let depth = block.depth(simd, vector);
            let level = |range: f32| depth * (128.0 / (range * self.cell)) + 128.0;
            let carried = depth
                .simd_gt(-COARSE_RANGE * self.cell)
                .select(zero + FRAC_1_SQRT_2, zero);
            let [red, green, blue] = match self.relief {
                Some(_) => [
                    (depth + 0.5) * 255.0,
                    (-x - y) * carried + 128.0,
                    (x - y) * carried + 128.0,
                ],
                None => [
                    level(COARSE_RANGE),
                    level(FINE_RANGE),
                    steepness(simd, block, vector) * 255.0,
                ],
            };
            store_pixels(
                to_byte(red) | to_byte(green) << 8 | to_byte(blue) << 16,
                &mut self.image,
                block,
                vector,
            );
        }
    }
}

/// The squared sine of the nearest cut's slope. A shader needs it to correct the distance where a shoulder is stretched.
#[inline(always)]
fn steepness<S: Simd>(simd: S, block: &Block, vector: usize) -> f32x16<S> {
    let Some(nearest) = block.sides.first() else {
        return f32x16::splat(simd, 0.0);
    };
    let [x, y] = nearest.offset(simd, vector);
    x * x / (x * x + y * y).max(1e-6)
}
