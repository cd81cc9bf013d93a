//! Paints a piece's sprite: the picture, cut out and lit.

use super::Look;
use super::bins::Reach;
use super::block::{Block, VECTORS, load_pixels, store_pixels};
use super::coverage::{Coverage, Covered, MARGIN, colour_reach, sprite_bounds};
use super::groove::Groove;
use super::lanes::{byte, mix, to_byte};
use super::opacity;
use super::relief::Relief;
use super::scan::{Brush, scan, whole_blocks};
use super::shape::PieceShape;
use crate::geometry::Rect;
use crate::photo::Picture;
use crate::raster::Image;
use fearless_simd::{f32x16, prelude::*, u32x16};

/// The sprite, trimmed, or over `fixed` if that is given.
pub(super) fn sprite(
    picture: &Picture,
    shape: &PieceShape,
    look: &Look,
    fixed: Option<Rect>,
) -> Image {
    let bounds = sprite_bounds(shape, look.overlap);
    let image = paint(picture, shape, look, bounds, fixed.unwrap_or(bounds));
    let middle = Rect {
        width: 1,
        height: 1,
        x: bounds.x + bounds.width as i32 / 2,
        y: bounds.y + bounds.height as i32 / 2,
    };
    let rect = fixed.unwrap_or_else(|| visible(&image).unwrap_or(middle).inflate(MARGIN));
    image.trimmed(rect)
}

/// Where the trimmed sprite lies. A piece all but reaches its bounds, so only a strip along each of them is painted.
pub(super) fn trimmed_rect(picture: &Picture, shape: &PieceShape, look: &Look) -> Rect {
    const STRIP: i32 = MARGIN + 2;
    let bounds = sprite_bounds(shape, look.overlap);
    let (left, top, right, bottom) = (bounds.x, bounds.y, bounds.right(), bounds.bottom());
    let strips = [
        Rect::between(left, top, left + STRIP, bottom),
        Rect::between(left, top, right, top + STRIP),
        Rect::between(right - STRIP, top, right, bottom),
        Rect::between(left, bottom - STRIP, right, bottom),
    ];
    match strips.map(|strip| visible(&paint(picture, shape, look, strip, strip))) {
        [Some(left), Some(top), Some(right), Some(bottom)] => {
            Rect::between(left.x, top.y, right.right(), bottom.bottom()).inflate(MARGIN)
        }
        _ => sprite(picture, shape, look, None).rect(),
    }
}

/// An image over `rect`, with the piece painted at least within `part`.
fn paint(picture: &Picture, shape: &PieceShape, look: &Look, part: Rect, rect: Rect) -> Image {
    let area = whole_blocks(part);
    let mut brush = SpriteBrush {
        picture,
        image: Image::new(rect.union(area), 4),
        coverage: Coverage::new(shape, look.overlap, picture.is_opaque()),
        relief: (look.bevel > 0.0).then(|| Relief::new(shape, look.overlap)),
        groove: Groove::new(look.groove() as f32, shape.unit as f32),
        light: (look.towards_light() * look.bevel).to_f32().to_array(),
        outline: look.outline as f32,
        outline_color: look.outline_color.0.map(f32::from),
    };
    let lit = brush.relief.as_ref().map_or(0.0, |relief| relief.reach);
    let rim = brush.coverage.reach_inside() + brush.outline.max(brush.groove.reach());
    let (inside, outside) = (rim.max(lit), colour_reach(look.overlap as f32));
    scan(shape, area, Reach { inside, outside }, &mut brush);
    brush.image.trimmed(rect)
}

/// The smallest rect that holds every pixel with any alpha.
fn visible(image: &Image) -> Option<Rect> {
    let rect = image.rect();
    let shows = |pixel: &[u8; 4]| pixel[3] != 0;
    let rows: Vec<&[[u8; 4]]> = image.rows().map(|row| row.as_chunks().0).collect();
    // Working inward from each edge ends after a few lines, as the bounds are nearly tight.
    let row_shows = |row: &&[[u8; 4]]| row.iter().any(shows);
    let column_shows = |&x: &usize| rows.iter().any(|row| shows(&row[x]));
    let top = rows.iter().position(row_shows)? as i32;
    let bottom = rows.iter().rposition(row_shows)? as i32 + 1;
    let left = (0..rect.width as usize).find(column_shows)? as i32;
    let right = (0..rect.width as usize).rfind(column_shows)? as i32 + 1;
    Some(Rect::between(
        rect.x + left,
        rect.y + top,
        rect.x + right,
        rect.y + bottom,
    ))
}

struct SpriteBrush<'a> {
    picture: &'a Picture,
    image: Image,
    coverage: Coverage,
    relief: Option<Relief<'a>>,
    groove: Groove,
    /// Towards the light, as long as the bevel is strong.
    light: [f32; 2],
    outline: f32,
    outline_color: [f32; 4],
}

impl Brush for SpriteBrush<'_> {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, run: Rect) {
        for y in run.y..run.bottom() {
            self.picture.copy_row(
                simd,
                run.x,
                y,
                self.image
                    .span_mut(run.x, y, run.width as usize)
                    .as_chunks_mut()
                    .0,
            );
        }
    }

    #[inline(always)]
    fn refine<S: Simd>(&mut self, simd: S, block: &Block) {
        let slopes = match &self.relief {
            Some(relief) => relief.slope(simd, block),
            None => [[f32x16::splat(simd, 0.0); 2]; VECTORS],
        };
        for (vector, [slope_x, slope_y]) in slopes.into_iter().enumerate() {
            let light = slope_x * self.light[0] + slope_y * self.light[1];
            let pixels = load_pixels(simd, &mut self.image, block, vector);
            let shaded = self.shade(simd, block, vector, pixels, light);
            store_pixels(shaded, &mut self.image, block, vector);
        }
    }
}

impl SpriteBrush<'_> {
    #[inline(always)]
    fn shade<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        vector: usize,
        pixels: u32x16<S>,
        light: f32x16<S>,
    ) -> u32x16<S> {
        let covered = self.coverage.measure(simd, block, vector);
        let own_alpha = byte(pixels, 3);
        let opaque = own_alpha.simd_eq(255.0);
        let overlap = self.coverage.overlap;
        let mut alpha = self.coverage.alpha(simd, block, vector, &covered, overlap);
        if !opaque.all_true() {
            let ungrown = self
                .coverage
                .alpha(simd, block, vector, &covered, overlap.min(0.0));
            alpha = opaque.select(alpha, opacity::share(simd, own_alpha, ungrown));
        }

        let groove = self.groove.shading(self.coverage.to_groove(&covered));
        let stroke = self.stroke(&covered);
        let mut colour = to_byte(alpha) << 24;
        for channel in 0..3 {
            let lit = groove.apply(byte(pixels, channel), light);
            let stroke_level = f32x16::splat(simd, self.outline_color[channel as usize]);
            colour |= to_byte(mix(lit, stroke_level, stroke)) << (8 * channel);
        }

        // Colour carries on for the margin's width past the last pixel that has any alpha.
        let carry = f32x16::splat(simd, 0.5 + MARGIN as f32);
        let carry = opaque.select(carry, carry - overlap.max(0.0));
        let beside_border =
            covered.beyond.simd_gt(0.0) & covered.to_border.simd_lt(MARGIN as f32 + 0.2);
        let in_margin =
            (covered.depth.simd_gt(-carry) | beside_border) & covered.beyond.simd_lt(MARGIN as f32);
        (in_margin & pixels.simd_ne(0)).select(colour, u32x16::splat(simd, 0))
    }

    /// How much of each pixel the outline's colour takes.
    #[inline(always)]
    fn stroke<S: Simd>(&self, covered: &Covered<S>) -> f32x16<S> {
        // Measured from the rim that shows, so that the stroke is as wide at the border as where the piece has grown.
        let depth = covered.depth.min(covered.to_border).max(0.0);
        let share = (-depth + (self.outline + 0.5))
            .max(0.0)
            .min(self.outline.min(1.0));
        share * (self.outline_color[3] / 255.0)
    }
}
