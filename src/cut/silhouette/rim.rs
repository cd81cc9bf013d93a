//! Traces the rim of a picture's visible part.

use crate::geometry::{Crack, Pixel};
use crate::geometry::{Point, Vector, ring_area, simplify, squared_distance};
use crate::photo::View;
use rayon::prelude::*;
use std::collections::HashSet;

/// Islands and holes under this many pixels are dust, too small to pick up or to see through.
const DUST: f64 = 12.0;
/// Rounds of smoothing: enough to take the stairs out of a hard edge.
const SMOOTHING: usize = 3;
/// In pixels.
const TOLERANCE: f64 = 0.15;

/// Closed rings, each ending on its first point: clockwise round islands and the other way round holes.
/// There are none only if nothing is visible.
pub(crate) fn trace(picture: View) -> Vec<Vec<Point>> {
    let rows: Vec<&[[u8; 4]]> = (0..picture.size().height).map(|y| picture.row(y).as_chunks().0).collect();
    let alpha = |(x, y): Pixel| rows.get(y as usize).and_then(|row| row.get(x as usize)).map_or(0, |pixel| pixel[3]);
    // A quarter of the strongest alpha takes in glass and smoke, and leaves out most soft shadows.
    let level = rows.par_iter().map(|row| row.iter().fold(0, |most, pixel| pixel[3].max(most))).max().unwrap_or(0) / 4;
    let is_inside = |pixel: Pixel| alpha(pixel) > level;
    let tops = |y: i32| {
        (0..picture.size().width as i32)
            .map(move |x| (x, y))
            .filter(|&(x, y)| is_inside((x, y)) && !is_inside((x, y - 1)))
    };

    let mut walked = HashSet::new();
    let mut rings = Vec::new();
    for start in (0..rows.len() as i32).into_par_iter().flat_map_iter(tops).collect::<Vec<_>>() {
        let (mut crack, mut ring) = (Crack::above(start), Vec::new());
        while crack.ahead() != (1, 0) || walked.insert(crack.inside) {
            // Summed coverage places a soft edge, and puts a hard one on the crack. It is kept off
            // both centres so that rings stay apart.
            let (inner, outer) = (f64::from(alpha(crack.inside)), f64::from(alpha(crack.outside)));
            ring.push(crack.point(((inner + outer) / (4.0 * f64::from(level) + 3.0) - 0.5).clamp(0.05, 0.95)));
            crack = crack.next(is_inside);
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    let largest = rings.iter().map(|ring| ring_area(ring)).fold(0.0, f64::max);
    rings.into_par_iter().filter(|ring| ring_area(ring).abs() >= DUST.min(largest)).map(tidy).collect()
}

fn tidy(mut ring: Vec<Point>) -> Vec<Point> {
    let (traced, count) = (ring.clone(), ring.len());
    for _ in 0..SMOOTHING {
        let smoothed = |at: usize| ring[at].lerp(ring[(at + 1) % count].lerp(ring[(at + count - 1) % count], 0.5), 0.5);
        // Held near the trace, so that the two sides of a thin line or gap cannot cross.
        ring = (0..count).map(|at| traced[at] + (smoothed(at) - traced[at]).with_max_length(0.3)).collect();
    }
    ring.push(ring[0]);
    let tolerance = if count < 16 { 0.0 } else { TOLERANCE };
    let kept = simplify(count + 1, tolerance, |at, from, to| squared_distance(ring[at], ring[from], ring[to]));
    // Off every round number, so that no point lies exactly on a lattice's edge or corner.
    kept.into_iter().map(|at| ring[at] + Vector::new(0.000_137_1, 0.000_291_3)).collect()
}
