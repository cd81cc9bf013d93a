//! PNG's row filters.
//!
//! The `png` crate filters only on the way into its own compressors, and libdeflate is three times as fast at the same size.

use crate::raster::Rows;
use fearless_simd::{Level as SimdLevel, dispatch};
use std::ops::Range;

/// With the number that PNG gives it.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    Up = 2,
    Paeth = 4,
}

/// The bytes of one filtered row.
pub(super) fn stride(image: &Rows) -> usize {
    image.rows[0].len() + 1
}

/// `filtered` has room for `rows`, each after its filter's number.
pub(super) fn filter(image: &Rows, rows: Range<usize>, kind: Filter, filtered: &mut [u8]) {
    dispatch!(SimdLevel::new(), _simd => match kind {
        Filter::Up => filter_with(image, rows, kind, filtered, |_, up, _| up),
        Filter::Paeth => filter_with(image, rows, kind, filtered, paeth),
    });
}

#[inline(always)]
fn filter_with(
    image: &Rows,
    rows: Range<usize>,
    kind: Filter,
    filtered: &mut [u8],
    predict: impl Fn(u8, u8, u8) -> u8,
) {
    let step = image.channels;
    let zeros = vec![
        0;
        if rows.start == 0 {
            stride(image) - 1
        } else {
            0
        }
    ];
    let mut above = rows
        .start
        .checked_sub(1)
        .map_or(zeros.as_slice(), |y| image.rows[y]);
    for (row, out) in image.rows[rows]
        .iter()
        .zip(filtered.chunks_exact_mut(stride(image)))
    {
        out[0] = kind as u8;
        for index in 0..step {
            out[1 + index] = row[index].wrapping_sub(above[index]);
        }
        let neighbours = row.iter().zip(&above[step..]).zip(above);
        for ((out, &sample), ((&left, &up), &corner)) in
            out[1 + step..].iter_mut().zip(&row[step..]).zip(neighbours)
        {
            *out = sample.wrapping_sub(predict(left, up, corner));
        }
        above = row;
    }
}

/// PNG's Paeth predictor, in 8-bit operations only so that it vectorises at full width.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (low, high) = (left.min(up), left.max(up));
    let (below, above) = (corner.saturating_sub(low), high.saturating_sub(corner));
    let unless_low = if below.saturating_add(below) <= above && below < 128 {
        high
    } else {
        corner
    };
    if above.saturating_add(above) <= below && above < 128 {
        low
    } else {
        unless_low
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn paeth_is_the_predictor_of_the_png_specification() {
        for packed in 0..1u32 << 24 {
            let [left, up, corner, _] = packed.to_le_bytes();
            let estimate = i32::from(left) + i32::from(up) - i32::from(corner);
            let nearest = [left, up, corner]
                .into_iter()
                .min_by_key(|&value| (estimate - i32::from(value)).abs());
            assert_eq!(
                Some(super::paeth(left, up, corner)),
                nearest,
                "{left} {up} {corner}"
            );
        }
    }
}
