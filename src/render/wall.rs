//! The side of a piece of card: its shape, drawn out towards the viewer. `card.glsl` has the same look.

use crate::geometry::{Rect, Vector};
use crate::raster::Image;

/// In cells, right and down.
const FALL: [f64; 2] = [0.014, 0.048];
/// The most copies of the shape that a wall is made of.
const STEPS: i32 = 64;
/// The white paper under the print, the grey board under that, and the share of the wall at which they meet.
const LINER: [f32; 3] = [235.0, 232.0, 224.0];
const CORE: [f32; 3] = [184.0, 166.0, 138.0];
const LINED: f32 = 0.3;

/// From a piece's face to its foot, in pixels.
pub(super) fn fall(cell: f64) -> [i32; 2] {
    let [x, y] = FALL.map(|cells| (cells * cell).round() as i32);
    [x, y.max(1)]
}

pub(super) fn rect(sprite: Rect, [x, y]: [i32; 2]) -> Rect {
    Rect::between(sprite.x, sprite.y, sprite.right() + x, sprite.bottom() + y)
}

/// It is solid under the face too, so that nothing shows between joined pieces.
pub(super) fn wall(sprite: &Image, fall: [i32; 2], towards_light: Vector) -> Image {
    let rect = rect(sprite.rect(), fall);
    let (width, steps) = (rect.width as usize, fall[1].min(STEPS));
    let shape = sprite.alpha();
    // For each pixel: how much any copy covers it, and the sum of what was still clear after each.
    let mut covered = vec![0u8; rect.size().area() as usize];
    let mut below = vec![0u16; covered.len()];
    for step in 0..=steps {
        let [x, y] = fall.map(|length| ((length * step + steps / 2) / steps) as usize);
        for (row, alphas) in covered.chunks_exact_mut(width).skip(y).zip(shape.rows()) {
            row[x..]
                .iter_mut()
                .zip(alphas)
                .for_each(|(covered, &alpha)| *covered = alpha.max(*covered));
        }
        below
            .iter_mut()
            .zip(&covered)
            .for_each(|(below, &covered)| *below += u16::from(255 - covered));
    }

    let mut image = Image::new(rect, 4);
    let pixels = image.samples_mut().as_chunks_mut::<4>().0;
    let down = |below: u16| f32::from(below) / (255 * (steps + 1)) as f32;
    let shade = |[left, own, right]: [u16; 3]| {
        // Where a wall gets deeper to the right, it faces that way.
        let across = (down(right) - down(left)) * fall[1] as f32 / 2.0;
        let facing = across / (1.0 + across * across).sqrt() * towards_light.x as f32;
        let [red, green, blue] = color(down(own), facing, fall[1] as f32);
        [red, green, blue, 0]
    };
    let at = |index: usize| below[index.min(below.len() - 1)];
    // Most pixels lie in long runs, under the face or off the piece.
    let mut start = 0;
    for run in below.chunk_by(u16::eq) {
        let (level, last) = (run[0], start + run.len() - 1);
        let shaded = |index: usize| shade([at(index.saturating_sub(1)), level, at(index + 1)]);
        if run.len() > 2 {
            pixels[start..last].fill(shaded(start + 1));
        }
        pixels[start] = shaded(start);
        if last > start {
            pixels[last] = shaded(last);
        }
        start = last + 1;
    }
    for (pixel, covered) in pixels.iter_mut().zip(covered) {
        *pixel = (u32::from_le_bytes(*pixel) | u32::from(covered) << 24).to_le_bytes();
    }
    image
}

/// `down` runs from 0 at the face to 1 at the foot of a wall that is `height` pixels high. `facing` is 1 towards the light.
fn color(down: f32, facing: f32, height: f32) -> [u8; 3] {
    let core = ((down - LINED) * height / 1.5 + 0.5).clamp(0.0, 1.0);
    // It is dark under the face, which is all that shows of it in a seam.
    let shade = (0.35 + down * height / 1.5).min(1.0);
    let light = (0.95 + 0.25 * facing) * (1.0 - 0.28 * down * down) * shade;
    [0, 1, 2].map(|at| ((LINER[at] + (CORE[at] - LINER[at]) * core) * light) as u8)
}
