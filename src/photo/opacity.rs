//! How a picture uses its alpha.

use crate::raster::alpha;
use rayon::prelude::*;

/// Background removers and editors leave an alpha of 245 to 254 where they mean 255.
pub(crate) const LOOKS_OPAQUE: u8 = 240;
/// Pixels that one thread looks at together.
const CHUNK: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opacity {
    Opaque,
    /// It has areas that only look opaque, and are to be drawn so.
    NearlyOpaque,
    /// Every level of alpha is meant as it is.
    SeeThrough,
}

impl Opacity {
    pub(super) fn of(pixels: &[[u8; 4]]) -> Self {
        if pixels.par_chunks(CHUNK).all(is_opaque) {
            return Self::Opaque;
        }
        let count = |from: u8, to: u8| {
            let counts = |&pixel: &[u8; 4]| {
                u32::from((u32::from(from)..u32::from(to)).contains(&alpha(pixel)))
            };
            let in_chunk = |chunk: &[[u8; 4]]| chunk.iter().map(counts).sum::<u32>();
            pixels.par_chunks(CHUNK).map(in_chunk).sum::<u32>()
        };
        // A soft edge or a gradient passes through those levels too, but spends a sixteenth of its pixels there.
        if count(LOOKS_OPAQUE, 255) > count(1, LOOKS_OPAQUE) / 2 {
            Self::NearlyOpaque
        } else {
            Self::SeeThrough
        }
    }
}

fn is_opaque(pixels: &[[u8; 4]]) -> bool {
    let in_all = pixels
        .iter()
        .fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
    in_all >> 24 == 255
}

#[inline(always)]
pub(super) fn make_solid(pixels: &mut [[u8; 4]]) {
    for pixel in pixels {
        pixel[3] = if pixel[3] >= LOOKS_OPAQUE {
            255
        } else {
            pixel[3]
        };
    }
}
