//! Polylines as cubic Bézier curves.
//!
//! `kurbo` fits curves too, but with the platform's trigonometry, so its bytes would differ between systems.

use super::{Point, Sharpness, inward, resample, simplify};

/// A curve may run this many times further from its point along the line than aside from it.
const SLIDE: f64 = 5.0;

/// The start, then the two handles and the end of each curve. They stay within about `tolerance` of `line`.
pub(crate) fn as_curves(line: &[Point], tolerance: f64) -> Vec<Point> {
    let mut curves = vec![line[0]];
    for ends in Sharpness::OF_DRAWING.corners(line).windows(2) {
        let even = resample(&line[ends[0]..=ends[1]], 8.0 * tolerance);
        curves.extend(curves_through(&knots(&[&even], tolerance), |at| even[at]));
    }
    curves
}

/// The indices between which single curves follow every one of `lines`. Each has as many evenly spaced points, and no corner.
pub(crate) fn knots(lines: &[&[Point]], tolerance: f64) -> Vec<usize> {
    simplify(lines[0].len(), tolerance, |at, from, to| {
        let misses = lines.iter().map(|line| curve_miss(line, at, from, to));
        misses.fold(0.0, f64::max)
    })
}

/// The two handles and the end of the curve between each pair of knots.
pub(crate) fn curves_through(
    knots: &[usize],
    point: impl Fn(usize) -> Point,
) -> impl Iterator<Item = Point> {
    let curves = knots
        .windows(2)
        .map(move |ends| curve(&point, ends[0], ends[1]));
    curves.flat_map(|[_, first, second, end]| [first, second, end])
}

/// The squared distance of one of a line's evenly spaced points from the curve between two others.
fn curve_miss(points: &[Point], at: usize, from: usize, to: usize) -> f64 {
    let [a, b, c, d] = curve(|at| points[at], from, to);
    let t = (at - from) as f64 / (to - from) as f64;
    let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
    let (behind, ahead) = (ab.lerp(bc, t), bc.lerp(cd, t));
    // A curve that is a little early or late on the line is still on it.
    let miss = behind.lerp(ahead, t) - points[at];
    let aside = miss.dot(inward(ahead - behind));
    (aside * aside).max(miss.square_length() / (SLIDE * SLIDE))
}

/// The curve between two of a line's evenly spaced points. Each tangent is taken from the curve's own side, so corners stay sharp.
fn curve(point: impl Fn(usize) -> Point, from: usize, to: usize) -> [Point; 4] {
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
