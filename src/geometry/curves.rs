//! Polylines as cubic Bézier curves.

use super::{Point, inward, resample, simplify};

/// A sharper turn than this (25°) between two steps of a drawn line is a corner.
const CORNER_COSINE: f64 = 0.9;

/// The indices of a line's ends, and of its corners between them.
pub(crate) fn corners(line: &[Point]) -> Vec<usize> {
    let heading = |at: usize| {
        (line[at + 1] - line[at])
            .try_normalize()
            .unwrap_or_default()
    };
    let last = line.len() - 1;
    let turns = (1..last).filter(|&at| heading(at - 1).dot(heading(at)) < CORNER_COSINE);
    [0].into_iter().chain(turns).chain([last]).collect()
}

/// The start, then the two handles and the end of each curve. They stay within about `tolerance` of `line`.
pub(crate) fn as_curves(line: &[Point], tolerance: f64) -> Vec<Point> {
    let mut curves = vec![line[0]];
    for ends in corners(line).windows(2) {
        let even = resample(&line[ends[0]..=ends[1]], 8.0 * tolerance);
        let knots = simplify(even.len(), tolerance, |at, from, to| {
            curve_miss(&even, at, from, to)
        });
        for ends in knots.windows(2) {
            curves.extend(&curve(|at| even[at], ends[0], ends[1])[1..]);
        }
    }
    curves
}

/// The squared distance of one of a line's evenly spaced points from the curve between two others.
pub(crate) fn curve_miss(points: &[Point], at: usize, from: usize, to: usize) -> f64 {
    let [a, b, c, d] = curve(|at| points[at], from, to);
    let t = (at - from) as f64 / (to - from) as f64;
    let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
    let (behind, ahead) = (ab.lerp(bc, t), bc.lerp(cd, t));
    // A curve that is a little early or late on the line is still on it.
    let miss = behind.lerp(ahead, t) - points[at];
    let aside = miss.dot(inward(ahead - behind));
    (aside * aside).max(miss.square_length() / 25.0)
}

/// The curve between two of a line's evenly spaced points. Each tangent is taken from the curve's own side, so corners stay sharp.
pub(crate) fn curve(point: impl Fn(usize) -> Point, from: usize, to: usize) -> [Point; 4] {
    let (start, end, steps) = (point(from), point(to), (to - from) as f64);
    if to - from < 3 {
        return [
            start,
            start.lerp(end, 1.0 / 3.0),
            start.lerp(end, 2.0 / 3.0),
            end,
        ];
    }
    let handle = |at: Point, near: Point, far: Point| {
        at + ((near - at) * 2.0 - (far - at) * 0.5) * (steps / 3.0)
    };
    [
        start,
        handle(start, point(from + 1), point(from + 2)),
        handle(end, point(to - 1), point(to - 2)),
        end,
    ]
}
