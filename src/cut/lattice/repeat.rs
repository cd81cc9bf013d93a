//! How often a regular pattern repeats across and down. Saved games depend on every number here.

use crate::cut::limits::MAX_PIECES;
use crate::geometry::Size;

/// From this many pieces, the count is promised to within a tenth.
const PROMISED_FROM: u32 = 50;
/// The share that the count may then be off by: just under the promise.
const PROMISED_MISS: f64 = 0.095;
/// Outweighs any stretching.
const BROKEN_PROMISE_COST: f64 = 100.0;
/// What stretching the cells by some share costs against missing the count by that share.
const STRETCH_COST: f64 = 0.3;

/// The repeats that best trade the count against stretching. `count` gives the cells of so many
/// repeats, and `aspect` their width over their height when unstretched.
pub(super) fn best_repeat(
    size: Size,
    pieces: u32,
    count: impl Fn(u32, u32) -> u32,
    aspect: impl Fn(f64, f64) -> f64,
) -> (u32, u32) {
    let cost = |&(across, down): &(u32, u32)| {
        let stretch =
            f64::from(size.width) / f64::from(size.height) / aspect(across.into(), down.into());
        let miss = f64::from(count(across, down).abs_diff(pieces)) / f64::from(pieces);
        let breaks_promise = pieces >= PROMISED_FROM && miss > PROMISED_MISS;
        let penalty = if breaks_promise {
            BROKEN_PROMISE_COST
        } else {
            0.0
        };
        miss + penalty + STRETCH_COST * (stretch.max(1.0 / stretch) - 1.0)
    };
    let mut candidates = Vec::new();
    for few in 1..=pieces.isqrt() + 1 {
        candidates.extend(nearest(pieces, |many| count(many, few)).map(|many| (many, few)));
        candidates.extend(nearest(pieces, |many| count(few, many)).map(|many| (few, many)));
    }
    candidates.retain(|&(across, down)| count(across, down) <= MAX_PIECES);
    candidates
        .into_iter()
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .unwrap_or((1, 1))
}

/// `count` grows evenly, so the two values either side of `pieces` follow directly.
fn nearest(pieces: u32, count: impl Fn(u32) -> u32) -> [u32; 2] {
    let many = pieces.saturating_sub(count(0)) * 2 / (count(2) - count(0));
    [many.max(1), many + 1]
}
