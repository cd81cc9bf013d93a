//! Paints a piece's sprite: the picture, cut out and lit.

use super::Look;
use super::band::{Band, VECTORS};
use super::bins::Reach;
use super::coverage::{Coverage, MARGIN, sprite_bounds};
use super::lanes::{byte, load_pixels, mix, store_pixels, to_byte};
use super::relief::Relief;
use super::scan::{Brush, scan, whole_blocks};
use super::shape::Shape;
use crate::geometry::Rect;
use crate::photo::View;
use crate::raster::Image;
use fearless_simd::{f32x16, prelude::*, u32x16};

/// The sprite, trimmed, or over `fixed` if that is given.
pub(super) fn sprite(picture: View, shape: &Shape, look: &Look, fixed: Option<Rect>) -> Image {
    let bounds = sprite_bounds(shape, look.overlap);
    let area = whole_blocks(bounds);

    let mut brush = SpriteBrush {
        picture,
        image: Image::new(fixed.map_or(area, |rect| rect.union(area)), 4),
        coverage: Coverage::new(shape, look.overlap),
        relief: (look.bevel > 0.0).then(|| Relief::new(shape)),
        light: (look.towards_light() * look.bevel).to_f32().to_array(),
        outline: look.outline as f32,
        outline_color: look.outline_color.0.map(f32::from),
    };
    let inside = (brush.coverage.reach_inside() + brush.outline)
        .max(brush.outline + 0.5)
        .max(brush.relief.as_ref().map_or(0.0, |relief| relief.reach));
    scan(
        shape,
        area,
        Reach {
            inside,
            outside: brush.coverage.reach_outside(),
        },
        &mut brush,
    );
    let image = brush.image.trimmed(fixed.unwrap_or(bounds));
    let rect = fixed.unwrap_or_else(|| visible(&image).inflate(MARGIN));
    image.trimmed(rect)
}

/// The smallest rect that holds every pixel with any alpha; the middle pixel if there is none.
fn visible(image: &Image) -> Rect {
    let rect = image.rect();
    let shows = |pixel: &[u8; 4]| pixel[3] != 0;
    let rows: Vec<&[[u8; 4]]> = image.rows().map(|row| row.as_chunks().0).collect();
    // Working inward from each edge ends after a few lines, as the bounds are nearly tight.
    let row_shows = |row: &&[[u8; 4]]| row.iter().any(shows);
    let column_shows = |&x: &usize| rows.iter().any(|row| shows(&row[x]));
    let (top, bottom) = (
        rows.iter().position(row_shows),
        rows.iter().rposition(row_shows),
    );
    let (left, right) = (
        (0..rect.width as usize).find(column_shows),
        (0..rect.width as usize).rfind(column_shows),
    );
    let [left, right] = [left, right].map(|x| rect.x + x.unwrap_or(rect.width as usize / 2) as i32);
    let [top, bottom] =
        [top, bottom].map(|y| rect.y + y.unwrap_or(rect.height as usize / 2) as i32);
    Rect::between(left, top, right + 1, bottom + 1)
}

struct SpriteBrush<'a> {
    picture: View<'a>,
    image: Image,
    coverage: Coverage,
    relief: Option<Relief<'a>>,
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
    fn refine<S: Simd>(&mut self, simd: S, band: &Band) {
        let slopes = match &self.relief {
            Some(relief) => relief.slope(simd, band),
            None => [[f32x16::splat(simd, 0.0); 2]; VECTORS],
        };
        for (vector, [slope_x, slope_y]) in slopes.into_iter().enumerate() {
            let light = slope_x * self.light[0] + slope_y * self.light[1];
            let pixels = load_pixels(simd, &mut self.image, band, vector);
            let shaded = self.shade(simd, band, vector, pixels, light);
            store_pixels(shaded, &mut self.image, band, vector);
        }
    }
}

impl SpriteBrush<'_> {
    #[inline(always)]
    fn shade<S: Simd>(
        &self,
        simd: S,
        band: &Band,
        vector: usize,
        pixels: u32x16<S>,
        light: f32x16<S>,
    ) -> u32x16<S> {
        let (zero, nothing) = (f32x16::splat(simd, 0.0), u32x16::splat(simd, 0));
        let covered = self.coverage.measure(simd, band, vector);
        let own_alpha = byte(pixels, 3);
        let opaque = own_alpha.simd_eq(255.0);

        // Two pieces over one see-through pixel would show as a denser line, so it has one owner.
        let overlap = self.coverage.overlap;
        let share = if overlap < 0.0 {
            (covered.alpha * own_alpha * (1.0 / 255.0)).round_ties_even()
        } else {
            own_alpha
        };
        let alpha = opaque.select(covered.alpha, covered.inside.select(share, zero));
        let carry = opaque.select(
            zero + (0.5 + MARGIN as f32),
            zero + (MARGIN as f32 - overlap.max(0.0)),
        );
        let beside_border =
            covered.beyond.simd_gt(0.0) & covered.to_border.simd_lt(MARGIN as f32 + 0.2);
        let coloured = (covered.depth.simd_gt(-carry) | beside_border)
            & covered.beyond.simd_lt(MARGIN as f32)
            & pixels.simd_ne(0);
        // Measured from the rim that shows, so that the stroke is as wide at the border as where the piece has grown.
        let stroked = (-covered.depth.min(covered.to_border).max(0.0) + (self.outline + 0.5))
            .max(0.0)
            .min(self.outline.min(1.0));
        let stroke = stroked * (self.outline_color[3] / 255.0);
        let mut colour = nothing;
        for channel in 0..3 {
            let lit = (byte(pixels, channel) + light).max(0.0).min(255.0);
            colour |= to_byte(mix(
                lit,
                zero + self.outline_color[channel as usize],
                stroke,
            )) << (8 * channel);
        }
        coloured.select(colour | to_byte(alpha) << 24, nothing)
    }
}
