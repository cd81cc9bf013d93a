//! What a die holds of each piece, for a shader to cut any picture with. The cut is at the scale of the die's texels.

use super::blur::{blurred, reach};
use super::maps::distance_field;
use super::shape::PieceShape;
use crate::cut::Cut;
use crate::geometry::{Rect, Size};
use crate::raster::Image;

/// One texel of a halo spans so many of the die each way.
pub(crate) const HALO_STEP: u32 = 3;
pub(crate) const PROFILE_TEXELS: u32 = 32;
/// How far a field reaches either side of the cut, in cells. That is enough for a wall, and for a soft rim on a small piece.
const RANGE: f64 = 0.058;
/// Blur radii in cells: one rounds a field's corners, and one makes a halo.
const ROUNDING: f64 = 0.03;
const SOFTNESS: f64 = 0.085;

/// A piece's two images. Those of all pieces lie on one lattice, so that neighbours agree exactly.
pub(crate) struct DiePiece {
    /// The distance to the cut, as in the `sdf` layer, within [`die_range`].
    pub(crate) face: Image,
    /// How much of a soft disc the piece covers. Its rect is in steps of [`HALO_STEP`].
    pub(crate) halo: Image,
}

/// In texels.
pub(crate) fn die_range(cut: &Cut) -> u32 {
    (RANGE * cut.unit).ceil() as u32
}

impl DiePiece {
    pub(crate) fn new(cut: &Cut, id: usize) -> Self {
        let range = die_range(cut);
        let field = distance_field(&PieceShape::new(cut, id, &[]), range);
        // Each texel of the range keeps at least ten levels.
        let step = if range <= 3 { 4 } else { 2 };
        Self {
            halo: in_steps(halo(&field, range, SOFTNESS * cut.unit), 4),
            face: in_steps(with_round_corners(field, cut.unit), step),
        }
    }
}

/// With fewer levels, which compress better. They are rounded alike on both sides of 128, so that neighbours still agree.
fn in_steps(mut image: Image, step: u8) -> Image {
    for level in image.samples_mut() {
        let away = (level.abs_diff(128) + step / 2) & !(step - 1);
        *level = if *level < 128 {
            128 - away
        } else {
            away.saturating_add(128)
        };
    }
    image
}

/// A blur leaves a straight rim where it is, and moves a curved one alike for both neighbours.
fn with_round_corners(field: Image, cell: f64) -> Image {
    /// With fewer texels to a cell, filtering rounds them enough, and the least blur would open holes between them.
    const BLURRED_FROM: f64 = 50.0;
    if cell < BLURRED_FROM {
        return field;
    }
    let blur = ROUNDING * cell;
    let mut image = Image::new(field.rect().inflate(reach(blur) as i32), 1);
    for (level, fine) in image.samples_mut().iter_mut().zip(blurred(&field, blur)) {
        *level = (fine.saturating_add(128) >> 8) as u8;
    }
    image.trimmed(field.rect())
}

fn halo(field: &Image, range: u32, blur: f64) -> Image {
    let mut shape = Image::new(field.rect(), 1);
    for (covered, &level) in shape.samples_mut().iter_mut().zip(field.rows().flatten()) {
        *covered = (128 + 2 * range as i32 * (i32::from(level) - 128)).clamp(0, 255) as u8;
    }
    let shape = shape.trimmed(field.rect().inflate(-(range as i32)));
    let (fine, step) = (shape.rect().inflate(reach(blur) as i32), HALO_STEP as i32);
    // The last texel all round is nearly clear, so that no quad's edge shows.
    let [left, top] = [fine.x, fine.y].map(|at| (at - 2).div_euclid(step));
    let [right, bottom] = [fine.right(), fine.bottom()].map(|at| (at + 1).div_euclid(step) + 1);
    let rect = Rect::between(left, top, right, bottom);

    let mut sums = vec![0u32; rect.size().area() as usize];
    for (row, y) in blurred(&shape, blur)
        .chunks(fine.width as usize)
        .zip(fine.y..)
    {
        let sums = &mut sums[(y.div_euclid(step) - top) as usize * rect.width as usize..];
        for (&shade, x) in row.iter().zip(fine.x..) {
            sums[(x.div_euclid(step) - left) as usize] += u32::from(shade);
        }
    }
    let (mut image, whole) = (Image::new(rect, 1), 256 * HALO_STEP * HALO_STEP);
    for (level, sum) in image.samples_mut().iter_mut().zip(sums) {
        *level = ((sum + whole / 2) / whole) as u8;
    }
    image
}

/// One row: the light on a rim that faces the light, from the cut to the end of [`die_range`]. 128 is none.
///
/// A bevel that is wider than that is squeezed into it.
pub(crate) fn bevel_profile(cut: &Cut) -> Image {
    let bevel = cut.themes.flat_bevel();
    let deepest = bevel.width.max(f64::from(die_range(cut)) / cut.unit);
    let level = |texel: u32| {
        let depth = deepest * f64::from(texel) / f64::from(PROFILE_TEXELS - 1);
        (128.5 + bevel.facing_light(depth)) as u8
    };
    Image::from_samples(
        Size::new(PROFILE_TEXELS, 1),
        (0..PROFILE_TEXELS).map(level).collect(),
    )
}
