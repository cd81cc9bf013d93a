//! Turns a trace into a line that stays smooth when magnified, and keeps its real corners.

use super::trace::Trace;
use crate::geometry::{Sharpness, TilePoint, TileVector, inward, resample};

/// Points in a cell's length of the finished line. At 4,000 px a cell they are 8 px apart,
/// which is within 0.06 px of the tightest built-in curve.
const POINTS_PER_CELL: f64 = 470.0;

/// `cell` is the tile's cell in texels.
pub(super) fn smooth(trace: &Trace, cell: f64) -> Vec<TilePoint> {
    let points = resample(&trace.points, 1.0);
    // A corner must stand out from the noise over the arms that measure it.
    let arm = (3.0 + 4.0 * trace.noise).max(cell / 100.0) as usize;
    let mut line = vec![points[0]];
    let mut from = 0;
    let end = (points.len() - 1, points[points.len() - 1]);
    for (index, corner) in corners(&points, arm).into_iter().chain([end]) {
        // The points beside a corner are rounded off by anti-aliasing, and are left out.
        let skip = |at: usize| {
            if at == 0 || at == end.0 {
                1
            } else {
                arm / 2 + 1
            }
        };
        let between = points
            .get(from + skip(from)..=index.saturating_sub(skip(index)))
            .unwrap_or_default();
        let run = resample(&[&line[line.len() - 1..], between, &[corner]].concat(), 1.0);
        let run = fit(&run, trace.noise, cell);
        subdivide(&run, (POINTS_PER_CELL / cell).ceil() as usize, &mut line);
        from = index;
    }
    line
}

/// The index and true position of each corner.
fn corners(points: &[TilePoint], arm: usize) -> Vec<(usize, TilePoint)> {
    let heading = |from: usize, to: usize| {
        (points[to] - points[from])
            .try_normalize()
            .unwrap_or_default()
    };
    let turn = |at: usize| heading(at - arm, at).dot(heading(at, at + arm));
    let mut found: Vec<(usize, TilePoint)> = Vec::new();
    for at in 3 * arm..points.len().saturating_sub(3 * arm) {
        let cosine = turn(at);
        let crowded = found.last().is_some_and(|last| at - last.0 < 2 * arm);
        if !Sharpness::OF_TRACE.is_corner(heading(at - arm, at), heading(at, at + arm))
            || crowded
            || (at - arm..=at + arm).any(|other| turn(other) < cosine)
        {
            continue;
        }
        // On a tight curve, longer arms turn twice as far. At a corner they turn the same.
        let (before, after) = (at - arm / 2 - 1, at + arm / 2 + 1);
        let (arriving, leaving) = (heading(at - 2 * arm, before), heading(after, at + 2 * arm));
        let (far_in, far_out) = (
            heading(at - 3 * arm, at - arm),
            heading(at + arm, at + 3 * arm),
        );
        if libm::acos(far_in.dot(far_out).clamp(-1.0, 1.0)) > 1.6 * libm::acos(cosine.max(-1.0)) {
            continue;
        }
        let meeting = points[before]
            + arriving
                * ((points[after] - points[before]).cross(leaving) / arriving.cross(leaving));
        // Anti-aliasing takes about a texel off a corner's tip. A line that stays further from it was painted round.
        if meeting.distance_to(points[at]) < arm as f64 / 2.0 {
            found.push((at, meeting));
        }
    }
    found
}

/// The smoothest line with the same ends that stays within about `noise` of `points`.
///
/// It starts stiff, which flattens the long stairs of a gentle shoulder, and pulls harder
/// wherever it strays, which keeps the tight curves of a neck.
fn fit(points: &[TilePoint], noise: f64, cell: f64) -> Vec<TilePoint> {
    const ROUNDS: usize = 6;
    let last = points.len() - 1;
    // Ripples shorter than this many texels are removed. Past 250 the equations lose precision.
    let wavelength = (cell * (0.09 + 0.5 * noise)).min(250.0);
    let stiffness = libm::pow(wavelength / std::f64::consts::TAU, 6.0);
    let mut weights = vec![1.0; points.len()];
    (weights[0], weights[last]) = (1e6, 1e6);
    let mut line = whittaker(points, &weights, stiffness);
    for _ in 0..ROUNDS {
        let mut strayed = false;
        for at in 1..last {
            if (points[at] - line[at])
                .dot(inward(line[at + 1] - line[at - 1]))
                .abs()
                > 1.2 * noise
            {
                weights[at.saturating_sub(2)..(at + 3).min(last)]
                    .iter_mut()
                    .for_each(|weight| *weight *= 1.4);
                strayed = true;
            }
        }
        if !strayed {
            break;
        }
        line = whittaker(points, &weights, stiffness);
    }
    (line[0], line[last]) = (points[0], points[last]);
    line
}

/// Minimises the weighted distance from `points` plus `stiffness` times the squared third
/// differences. Penalising the third difference leaves arcs their size.
fn whittaker(points: &[TilePoint], weights: &[f64], stiffness: f64) -> Vec<TilePoint> {
    const DIFFERENCE: [f64; 4] = [-1.0, 3.0, -3.0, 1.0];
    let count = points.len();
    // The upper half of a symmetric band matrix, and the right-hand side, padded to spare bounds cases.
    let mut band = vec![[0.0; 4]; count + 3];
    let mut values = vec![TileVector::zero(); count + 3];
    for at in 0..count {
        band[at][0] += weights[at];
        values[at] = (points[at] - points[0]) * weights[at];
        if at + 3 < count {
            for i in 0..4 {
                for j in i..4 {
                    band[at + i][j - i] += stiffness * DIFFERENCE[i] * DIFFERENCE[j];
                }
            }
        }
    }
    for at in 0..count {
        let (pivot, value) = (band[at], values[at]);
        for i in 1..4 {
            let factor = pivot[i] / pivot[0];
            values[at + i] -= value * factor;
            for j in i..4 {
                band[at + i][j - i] -= factor * pivot[j];
            }
        }
    }
    for at in (0..count).rev() {
        let known = values[at + 1] * band[at][1]
            + values[at + 2] * band[at][2]
            + values[at + 3] * band[at][3];
        values[at] = (values[at] - known) / band[at][0];
    }
    values[..count]
        .iter()
        .map(|&offset| points[0] + offset)
        .collect()
}

/// Appends `run`, less its first point, with each step split into `parts` along a Catmull-Rom spline.
fn subdivide(run: &[TilePoint], parts: usize, line: &mut Vec<TilePoint>) {
    let last = run.len() - 1;
    let tangent = |at: usize| {
        let (before, after) = (at.saturating_sub(1), (at + 1).min(last));
        (run[after] - run[before]) / (after - before) as f64
    };
    for at in 0..last {
        let chord = run[at + 1] - run[at];
        let (leaving, arriving) = (tangent(at) - chord, tangent(at + 1) - chord);
        line.extend((1..parts).map(|part| {
            let t = part as f64 / parts as f64;
            run[at] + chord * t + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
        }));
        line.push(run[at + 1]);
    }
}
