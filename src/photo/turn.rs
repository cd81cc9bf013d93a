//! Turns stored pixels upright.

use crate::geometry::Size;
use rayon::prelude::*;

/// How stored pixels lie against the upright picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Orientation {
    /// Whether rows become columns.
    transposed: bool,
    /// Whether the stored x and y then run backwards.
    reverse_x: bool,
    reverse_y: bool,
}

impl Orientation {
    pub(super) const UPRIGHT: Self = Self {
        transposed: false,
        reverse_x: false,
        reverse_y: false,
    };

    /// As EXIF and TIFF number them, from 1 to 8. Any other value counts as upright.
    pub(super) fn from_exif(value: Option<u32>) -> Self {
        Self {
            transposed: matches!(value, Some(5..=8)),
            reverse_x: matches!(value, Some(2 | 3 | 7 | 8)),
            reverse_y: matches!(value, Some(3 | 4 | 6 | 7)),
        }
    }

    pub(super) fn upright_size(self, stored: Size) -> Size {
        if self.transposed {
            Size::new(stored.height, stored.width)
        } else {
            stored
        }
    }
}

/// `samples` are RGB or RGBA. Half of all phone photos come this way, and turning one on a single
/// thread, a pixel at a time, takes longer than decoding it.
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
    let Orientation {
        transposed,
        reverse_x,
        reverse_y,
    } = orientation;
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
    upright
        .as_chunks_mut::<N>()
        .0
        .par_chunks_mut(STRIP * height)
        .enumerate()
        .for_each(|(strip, out)| {
            for across in (0..height).step_by(STRIP) {
                for (index, row) in out.chunks_exact_mut(height).enumerate() {
                    let x = if reverse_x {
                        width - 1 - (strip * STRIP + index)
                    } else {
                        strip * STRIP + index
                    };
                    for (pixel, y) in row[across..].iter_mut().take(STRIP).zip(across..) {
                        *pixel = pixels[if reverse_y { height - 1 - y } else { y } * width + x];
                    }
                }
            }
        });
    *samples = upright;
}
