//! Turns stored pixels upright.

use crate::geometry::Size;
use image::metadata::Orientation;
use rayon::prelude::*;

/// Whether rows become columns, and whether the stored x and y then run backwards.
fn moves(orientation: Orientation) -> (bool, bool, bool) {
    match orientation {
        Orientation::NoTransforms => (false, false, false),
        Orientation::FlipHorizontal => (false, true, false),
        Orientation::Rotate180 => (false, true, true),
        Orientation::FlipVertical => (false, false, true),
        Orientation::Rotate90FlipH => (true, false, false),
        Orientation::Rotate90 => (true, false, true),
        Orientation::Rotate270FlipH => (true, true, true),
        Orientation::Rotate270 => (true, true, false),
    }
}

pub(super) fn upright_size(stored: Size, orientation: Orientation) -> Size {
    if moves(orientation).0 { Size::new(stored.height, stored.width) } else { stored }
}

/// `samples` are RGB or RGBA. Half of all phone photos come this way, and `image`'s own
/// rotation, on one thread and a pixel at a time, takes longer than decoding them.
pub(super) fn turn(mut samples: Vec<u8>, stored: Size, orientation: Orientation) -> Vec<u8> {
    if samples.len() as u64 == 3 * stored.area() {
        turn_pixels::<3>(&mut samples, stored, orientation);
    } else {
        turn_pixels::<4>(&mut samples, stored, orientation);
    }
    samples
}

fn turn_pixels<const N: usize>(samples: &mut Vec<u8>, stored: Size, orientation: Orientation) {
    /// Upright rows made together, so that each cache line of the stored rows is read once.
    const STRIP: usize = 32;
    let (transposed, reverse_x, reverse_y) = moves(orientation);
    let (width, height) = (stored.width as usize, stored.height as usize);
    let pixels = samples.as_chunks_mut::<N>().0;
    if !transposed {
        if reverse_x {
            pixels.par_chunks_exact_mut(width).for_each(<[_]>::reverse);
        }
        if reverse_y {
            let (upper, lower) = pixels.split_at_mut(height / 2 * width);
            upper
                .par_chunks_exact_mut(width)
                .zip(lower.par_rchunks_exact_mut(width))
                .for_each(|(a, b)| a.swap_with_slice(b));
        }
        return;
    }
    let mut upright = vec![0; pixels.len() * N];
    upright.as_chunks_mut::<N>().0.par_chunks_mut(STRIP * height).enumerate().for_each(|(strip, out)| {
        for across in (0..height).step_by(STRIP) {
            for (index, row) in out.chunks_exact_mut(height).enumerate() {
                let x = if reverse_x { width - 1 - (strip * STRIP + index) } else { strip * STRIP + index };
                for (pixel, y) in row[across..].iter_mut().take(STRIP).zip(across..) {
                    *pixel = pixels[if reverse_y { height - 1 - y } else { y } * width + x];
                }
            }
        }
    });
    *samples = upright;
}
