//! Shares a see-through pixel between the two pieces that cover it.
//!
//! If both had all of its alpha, a seam would show as a denser line. So each gets the part that,
//! blended over the other's in either order, gives back the picture's own alpha.

use fearless_simd::{f32x16, prelude::*};
use std::sync::LazyLock;

/// By the picture's alpha, and then by the piece's coverage.
static SHARES: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| (0..=255).map(shares_of).collect());

fn shares_of(alpha: u8) -> [u8; 256] {
    let clear = 1.0 - f64::from(alpha) / 255.0;
    let to_alpha = |clear: f64| (255.0 * (1.0 - clear)).round() as u8;
    let mut shares = [0; 256];
    for less in 0..128 {
        shares[less] = to_alpha(libm::pow(clear, less as f64 / 255.0)).min(254);
        // The larger part makes up for the rounding of the smaller.
        shares[255 - less] = to_alpha(clear / (1.0 - f64::from(shares[less]) / 255.0));
    }
    shares
}

/// Both are whole numbers from 0 to 255.
#[inline(always)]
pub(super) fn share<S: Simd>(simd: S, alpha: f32x16<S>, coverage: f32x16<S>) -> f32x16<S> {
    let (alpha, mut shares) = (alpha.to_array(), coverage.to_array());
    let table = &*SHARES;
    for (share, alpha) in shares.iter_mut().zip(alpha) {
        *share = table[alpha as u8 as usize][*share as u8 as usize].into();
    }
    f32x16::load_array(simd, shares)
}
