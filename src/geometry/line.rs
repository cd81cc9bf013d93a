//! Segments and polylines, in any space.

use euclid::{Point2D, Vector2D};

/// The point of the segment `from`-`to` that is nearest to `point`.
pub(crate) fn nearest_on_segment<U>(
    point: Point2D<f64, U>,
    from: Point2D<f64, U>,
    to: Point2D<f64, U>,
) -> Point2D<f64, U> {
    let run = to - from;
    let share = (point - from).dot(run) / run.square_length().max(f64::MIN_POSITIVE);
    from + run * share.clamp(0.0, 1.0)
}

/// The squared distance from `point` to the segment `from`-`to`.
pub(crate) fn squared_distance<U>(
    point: Point2D<f64, U>,
    from: Point2D<f64, U>,
    to: Point2D<f64, U>,
) -> f64 {
    (point - nearest_on_segment(point, from, to)).square_length()
}

/// Whether two polylines cross. Touching at an end does not count.
pub(crate) fn lines_cross<U>(first: &[Point2D<f64, U>], second: &[Point2D<f64, U>]) -> bool {
    let straddles = |line: &[Point2D<f64, U>], other: &[Point2D<f64, U>]| {
        let run = line[1] - line[0];
        run.cross(other[0] - line[0]) * run.cross(other[1] - line[0]) < 0.0
    };
    first.windows(2).any(|a| {
        second
            .windows(2)
            .any(|b| straddles(a, b) && straddles(b, a))
    })
}

/// The unit vector a quarter turn clockwise from `direction`: into a piece, from its outline.
pub(crate) fn inward<U>(direction: Vector2D<f64, U>) -> Vector2D<f64, U> {
    Vector2D::new(-direction.y, direction.x)
        .try_normalize()
        .unwrap_or_default()
}

pub(crate) fn line_length<U>(line: &[Point2D<f64, U>]) -> f64 {
    line.array_windows()
        .map(|[from, to]| from.distance_to(*to))
        .sum()
}

/// Points on `line`, evenly spaced at most `step` apart, with both of its ends.
pub(crate) fn resample<U>(line: &[Point2D<f64, U>], step: f64) -> Vec<Point2D<f64, U>> {
    let length = line_length(line);
    let count = (length / step).ceil().max(1.0) as usize;
    let step = length / count as f64;
    let mut points = Vec::with_capacity(count + 1);
    points.push(line[0]);
    let mut walked = 0.0;
    for pair in line.windows(2) {
        let run = pair[0].distance_to(pair[1]);
        while points.len() < count && points.len() as f64 * step < walked + run {
            points.push(pair[0].lerp(pair[1], (points.len() as f64 * step - walked) / run));
        }
        walked += run;
    }
    points.push(line[line.len() - 1]);
    points
}

/// Few enough of a line's points to stay within `tolerance` of it.
pub(crate) fn simplified<U>(line: &[Point2D<f64, U>], tolerance: f64) -> Vec<Point2D<f64, U>> {
    let kept = simplify(line.len(), tolerance, |at, from, to| {
        squared_distance(line[at], line[from], line[to])
    });
    kept.into_iter().map(|at| line[at]).collect()
}

/// Douglas-Peucker simplification: the indices to keep of a line of `count` points.
/// `error(point, from, to)` is the squared distance from one point to the chord between two others.
pub(crate) fn simplify(
    count: usize,
    tolerance: f64,
    error: impl Fn(usize, usize, usize) -> f64,
) -> Vec<usize> {
    let mut kept = vec![0];
    let mut pending = vec![count - 1];
    while let Some(&to) = pending.last() {
        let from = kept[kept.len() - 1];
        let mut worst = (tolerance * tolerance, None);
        for point in from + 1..to {
            let distance = error(point, from, to);
            if distance > worst.0 {
                worst = (distance, Some(point));
            }
        }
        match worst.1 {
            Some(point) => pending.push(point),
            None => kept.extend(pending.pop()),
        }
    }
    kept
}
