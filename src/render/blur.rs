//! A Gaussian blur of a shape, as three box blurs. Its radius is as in CSS: twice the deviation.

use crate::raster::Image;
use fearless_simd::{Level as SimdLevel, dispatch};

/// How many pixels a blur spreads beyond its shape.
pub(super) fn reach(blur: f64) -> usize {
    box_radii(blur / 2.0).iter().sum()
}

/// The last channel of `shape` in 256ths of a level, over its rect and [`reach`] pixels all round.
pub(super) fn blurred(shape: &Image, blur: f64) -> Vec<u16> {
    let (radii, reach) = (box_radii(blur / 2.0), reach(blur));
    let rect = shape.rect().inflate(reach as i32);
    let (width, height) = (rect.width as usize, rect.height as usize);
    dispatch!(SimdLevel::new(), _simd => {
        // Only columns are blurred, as that vectorises; a transposition brings the rows into turn.
        let mut turned = turned_alpha(shape, reach);
        let mut upright = vec![0; width * height];
        blur_columns(&mut turned, &mut upright, height, radii);
        transpose(&turned, &mut upright, height);
        blur_columns(&mut upright, &mut turned, width, radii);
        upright
    })
}

/// The last channel in 16 bits, with columns for rows and a clear margin of `reach`.
#[inline(always)]
fn turned_alpha(shape: &Image, reach: usize) -> Vec<u16> {
    let rect = shape.rect().inflate(reach as i32);
    let mut turned = vec![0; rect.size().area() as usize];
    for (strip, rows) in shape.view().rows.chunks(STRIP).enumerate() {
        for x in 0..shape.rect().width as usize {
            let column = &mut turned[(reach + x) * rect.height as usize + reach + strip * STRIP..];
            for (out, row) in column.iter_mut().zip(rows) {
                *out = u16::from(row[(x + 1) * shape.channels() - 1]) << 8;
            }
        }
    }
    turned
}

/// `from` has rows of `length` samples.
#[inline(always)]
fn transpose(from: &[u16], to: &mut [u16], length: usize) {
    let count = from.len() / length;
    for (strip, rows) in from.chunks(STRIP * length).enumerate() {
        for x in 0..length {
            for (out, row) in to[x * count + strip * STRIP..]
                .iter_mut()
                .zip(rows.chunks_exact(length))
            {
                *out = row[x];
            }
        }
    }
}

/// Rows transposed together: a cache line of 16-bit samples.
const STRIP: usize = 32;

/// Three box blurs whose variances add up to a Gaussian's.
fn box_radii(deviation: f64) -> [usize; 3] {
    let mut left = deviation * deviation;
    [3.0, 2.0, 1.0].map(|boxes| {
        // A box of radius r has variance r(r + 1)/3.
        let radius = ((0.25 + 3.0 * left.max(0.0) / boxes).sqrt() - 0.5).round();
        left -= radius * (radius + 1.0) / 3.0;
        radius as usize
    })
}

#[inline(always)]
fn blur_columns(samples: &mut Vec<u16>, spare: &mut Vec<u16>, width: usize, radii: [usize; 3]) {
    let (height, zeros) = (samples.len() / width, vec![0; width]);
    for radius in radii.into_iter().filter(|&radius| radius > 0) {
        // Rounded down, so that the product below cannot pass 16 bits.
        let share = ((1u64 << 32) / (2 * radius as u64 + 1)) as u32;
        let row = |y: Option<usize>| {
            y.filter(|&y| y < height)
                .map_or(&zeros[..], |y| &samples[y * width..][..width])
        };
        let mut sums = vec![0u32; width];
        for y in 0..height + radius {
            for ((sum, &entering), &leaving) in sums
                .iter_mut()
                .zip(row(Some(y)))
                .zip(row(y.checked_sub(2 * radius + 1)))
            {
                *sum = sum
                    .wrapping_add(entering.into())
                    .wrapping_sub(leaving.into());
            }
            if y >= radius {
                for (out, &sum) in spare[(y - radius) * width..][..width].iter_mut().zip(&sums) {
                    *out = ((u64::from(sum) * u64::from(share)) >> 32) as u16;
                }
            }
        }
        std::mem::swap(samples, spare);
    }
}
