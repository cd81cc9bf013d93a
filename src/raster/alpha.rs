//! Quick looks at the alpha of RGBA pixels.

use fearless_simd::{Level as SimdLevel, dispatch};

/// How far a sprite's colour carries past its alpha, in pixels.
pub(crate) const CARRY: usize = 2;

/// As a shift of the whole pixel, which vectorises where a look at its last byte does not.
#[inline(always)]
pub(crate) fn alpha(pixel: [u8; 4]) -> u32 {
    u32::from_le_bytes(pixel) >> 24
}

/// For each column: 1 if any of `rows` has more alpha than `faintest` within [`CARRY`] of it, and 0 if not.
pub(crate) fn near_visible(rows: &[&[[u8; 4]]], faintest: u8) -> Vec<u8> {
    let width = rows[0].len();
    let (mut columns, mut near) = (vec![0; width + 2 * CARRY], vec![0; width]);
    dispatch!(SimdLevel::new(), _simd => {
        for row in rows {
            for (any, &pixel) in columns[CARRY..].iter_mut().zip(*row) {
                *any |= u8::from(alpha(pixel) > faintest.into());
            }
        }
        for shift in 0..=2 * CARRY {
            near.iter_mut().zip(&columns[shift..]).for_each(|(near, any)| *near |= any);
        }
    });
    near
}
