//! Turns a traced contour into a rim.

use crate::cut::shaped::as_rim;
use crate::geometry::{Point, relaxed, simplified};

/// Rounds of smoothing: enough to take the stairs out of a hard edge.
const SMOOTHING: usize = 3;
/// In pixels.
const TOLERANCE: f64 = 0.15;

/// The result ends on its first point.
pub(super) fn smooth(mut ring: Vec<Point>) -> Vec<Point> {
    let (traced, count) = (ring.clone(), ring.len());
    for _ in 0..SMOOTHING {
        // Held near the trace, so that the two sides of a thin line or gap cannot cross.
        let held = |(smoothed, &traced): (Point, &Point)| {
            traced + (smoothed - traced).with_max_length(0.3)
        };
        ring = relaxed(&ring).into_iter().zip(&traced).map(held).collect();
    }
    ring.push(ring[0]);
    let tolerance = if count < 16 { 0.0 } else { TOLERANCE };

    as_rim(simplified(&ring, tolerance))
}
