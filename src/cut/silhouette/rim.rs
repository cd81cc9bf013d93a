//! Traces the rim of a picture's visible part.

use super::dust::without_dust;
use crate::cut::Level;
use crate::geometry::{Crack, Pixel};
use crate::geometry::{Point, Vector, simplified};
use crate::photo::View;
use rayon::prelude::*;
use std::collections::HashSet;

/// Rounds of smoothing: enough to take the stairs out of a hard edge.
const SMOOTHING: usize = 3;
/// In pixels.
const TOLERANCE: f64 = 0.15;

/// Closed rings, each ending on its first point: clockwise round islands and the other way round holes.
/// There are none only if nothing is visible.
pub(crate) fn trace(picture: View, level: Level) -> Vec<Vec<Point>> {
    let rows: Vec<&[[u8; 4]]> = (0..picture.size().height).map(|y| picture.row(y).as_chunks().0).collect();
    let alpha = |(x, y): Pixel| rows.get(y as usize).and_then(|row| row.get(x as usize)).map_or(0, |pixel| pixel[3]);
    // A quarter takes in glass and smoke, and leaves out most soft shadows.
    let faintest = usual_alpha(&rows) / 4;
    let is_inside = |pixel: Pixel| alpha(pixel) > faintest;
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
            ring.push(crack.point(((inner + outer) / (4.0 * f64::from(faintest) + 3.0) - 0.5).clamp(0.05, 0.95)));
            crack = crack.next(is_inside);
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    without_dust(rings, picture.size(), level).into_par_iter().map(tidy).collect()
}

/// The median alpha, with each pixel weighed by its own, so that neither a glint nor a wide shadow decides it.
fn usual_alpha(rows: &[&[[u8; 4]]]) -> u8 {
    let weigh = |rows: &[&[[u8; 4]]]| {
        let mut weights = [0u64; 256];
        for run in rows.iter().flat_map(|row| row.chunk_by(|a, b| a[3] == b[3])) {
            weights[usize::from(run[0][3])] += u64::from(run[0][3]) * run.len() as u64;
        }
        weights
    };
    let weights =
        rows.par_chunks(64).map(weigh).reduce(|| [0; 256], |a, b| std::array::from_fn(|alpha| a[alpha] + b[alpha]));
    let (half, mut so_far) = (weights.iter().sum::<u64>() / 2, 0);
    for alpha in (1..=255).rev() {
        so_far += weights[usize::from(alpha)];
        if so_far > half {
            return alpha;
        }
    }
    0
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

    // Off every round number, so that no point lies exactly on a lattice's edge or corner.
    simplified(&ring, tolerance).into_iter().map(|point| point + Vector::new(0.000_137_1, 0.000_291_3)).collect()
}
