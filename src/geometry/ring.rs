//! Closed rings in the picture: their area, their inside, and clipping.

use super::{Bounds, Point, Rect, Vector};

/// Each point of a closed ring with the next.
pub(crate) fn ring_steps<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]])
}

/// The area of some rings together, in which holes count against islands.
pub(crate) fn total_area(rings: &[Vec<Point>]) -> f64 {
    rings.iter().map(|ring| ring_area(ring)).sum()
}

/// The area of a closed ring, positive where it runs clockwise on screen.
pub(crate) fn ring_area(ring: &[Point]) -> f64 {
    let Some(&origin) = ring.first() else {
        return 0.0;
    };
    ring.windows(2)
        .map(|pair| (pair[0] - origin).cross(pair[1] - origin))
        .sum::<f64>()
        / 2.0
}

/// The part of a closed ring on the side of a line that `keep` points to.
pub(crate) fn clip_ring(ring: &[Point], on_line: Point, keep: Vector) -> Vec<Point> {
    let mut clipped = Vec::with_capacity(ring.len() + 1);
    for [from, to] in ring_steps(ring) {
        let (start, end) = ((from - on_line).dot(keep), (to - on_line).dot(keep));
        if start >= 0.0 {
            clipped.push(from);
        }
        if start * end < 0.0 {
            clipped.push(from.lerp(to, start / (start - end)));
        }
    }
    clipped
}

/// The part of a closed ring inside `rect`.
pub(crate) fn clip_ring_to_rect(ring: &[Point], rect: Rect) -> Vec<Point> {
    let [min, max] = rect.corners();
    let ring = clip_ring(ring, min, Vector::new(1.0, 0.0));
    let ring = clip_ring(&ring, min, Vector::new(0.0, 1.0));
    let ring = clip_ring(&ring, max, Vector::new(-1.0, 0.0));
    clip_ring(&ring, max, Vector::new(0.0, -1.0))
}

/// The centre of mass of a polygon.
pub(crate) fn centroid(ring: &[Point]) -> Point {
    let (mut area, mut moment) = (0.0, Vector::zero());
    for pair in ring.windows(2) {
        let (a, b) = (pair[0] - ring[0], pair[1] - ring[0]);
        area += a.cross(b);
        moment += (a + b) * a.cross(b);
    }
    if area == 0.0 {
        ring[0]
    } else {
        ring[0] + moment / (3.0 * area)
    }
}

/// Of at least one ring, with any holes.
pub(crate) fn centre_of_mass(rings: &[impl AsRef<[Point]>]) -> Point {
    let rings = || rings.iter().map(AsRef::as_ref);
    let moment: Vector = rings()
        .map(|ring| centroid(ring).to_vector() * ring_area(ring))
        .sum();
    match rings().map(ring_area).sum::<f64>() {
        area if area > 0.0 => moment.to_point() / area,
        _ => rings().flatten().next().copied().unwrap_or_default(),
    }
}

/// The first column whose centre is not left of where a segment crosses the middle of the row at `top`.
#[inline(always)]
pub(crate) fn crossing_column(from: Point, to: Point, top: f64) -> f64 {
    (from.x + (top + 0.5 - from.y) * ((to.x - from.x) / (to.y - from.y)) - 0.5).ceil()
}

/// The rows, out of so many, whose middles a segment crosses.
pub(crate) fn crossed_rows(from: Point, to: Point, rows: usize) -> std::ops::Range<usize> {
    let row_below = |y: f64| ((y - 0.5).ceil() as usize).min(rows);
    row_below(from.y.min(to.y))..row_below(from.y.max(to.y))
}

/// Whether a segment crosses the level line that runs left from `point`.
pub(crate) fn crosses_left_of(from: Point, to: Point, point: Point) -> bool {
    (from.y > point.y) != (to.y > point.y)
        && ((to - from).cross(point - from) > 0.0) == (to.y < from.y)
}

pub(crate) fn ring_holds(ring: &[Point], point: Point) -> bool {
    let crossed = ring_steps(ring).filter(|&[from, to]| crosses_left_of(from, to, point));
    crossed.count() % 2 == 1
}

/// By the even-odd rule.
pub(crate) fn area_holds(rings: &[Vec<Point>], point: Point) -> bool {
    rings.iter().filter(|ring| ring_holds(ring, point)).count() % 2 == 1
}

/// A line once round a ring, back to its first point.
pub(crate) fn closed_line(ring: &[Point]) -> Vec<Point> {
    [ring, &ring[..1]].concat()
}

/// The ring that lines make end to end, with no point repeated. A line that is flagged is walked backwards.
pub(crate) fn chain<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = (L, bool)>) -> Vec<Point> {
    let mut ring = Vec::new();
    for (line, backwards) in lines {
        let line = line.as_ref();
        if backwards {
            ring.extend(line[1..].iter().rev());
        } else {
            ring.extend(&line[..line.len() - 1]);
        }
    }
    ring
}

/// Its corners, clockwise from the top left.
pub(crate) fn ring_of(Bounds { min, max }: Bounds) -> Vec<Point> {
    vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}

/// Takes the stairs out of a traced ring. In each round, each point goes halfway to the middle of its neighbours,
/// and no further than `reach` from the trace.
pub(crate) fn smoothed(traced: &[Point], rounds: usize, reach: Option<f64>) -> Vec<Point> {
    let (mut ring, count) = (traced.to_vec(), traced.len());
    for _ in 0..rounds {
        let moved = |at: usize| {
            let between = ring[(at + 1) % count].lerp(ring[(at + count - 1) % count], 0.5);
            let free = ring[at].lerp(between, 0.5);
            reach.map_or(free, |reach| {
                traced[at] + (free - traced[at]).with_max_length(reach)
            })
        };
        ring = (0..count).map(moved).collect();
    }
    ring
}
