//! Points in their three spaces, whole-pixel sizes and rects, and polyline arithmetic.
//!
//! Only `+ - * /` and `sqrt` appear here. IEEE 754 fixes their results, so they give the same
//! bits on every machine.

use euclid::{Point2D, Vector2D};
use serde::{Deserialize, Serialize};

/// Pixels from the top left of the upright picture, y down.
pub(crate) struct PictureSpace;
/// Cells from the start of a piece's side: x runs along it from 0 to 1, y into the piece.
pub(crate) struct SideSpace;
/// Texels from the top left of one tile of a mask set, y down.
pub(crate) struct TileSpace;

pub(crate) type Point = Point2D<f64, PictureSpace>;
pub(crate) type Vector = Vector2D<f64, PictureSpace>;
pub(crate) type SidePoint = Point2D<f64, SideSpace>;
pub(crate) type TilePoint = Point2D<f64, TileSpace>;
pub(crate) type TileVector = Vector2D<f64, TileSpace>;

/// A size in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Size {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn rect(self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    pub(crate) fn to_vector(self) -> Vector {
        Vector::new(self.width.into(), self.height.into())
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rect of whole pixels, y down. It may reach outside the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Rect {
    /// The rect between four edges; empty where they are in the wrong order.
    pub(crate) fn between(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { x: left, y: top, width: (right - left).max(0) as u32, height: (bottom - top).max(0) as u32 }
    }

    /// The smallest rect that holds all `points`.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let bounds = euclid::Box2D::from_points(points).round_out();
        Self::between(bounds.min.x as i32, bounds.min.y as i32, bounds.max.x as i32, bounds.max.y as i32)
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width as i32
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height as i32
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub(crate) fn inflate(self, by: i32) -> Self {
        Self::between(self.x - by, self.y - by, self.right() + by, self.bottom() + by)
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }
}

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
pub(crate) fn squared_distance<U>(point: Point2D<f64, U>, from: Point2D<f64, U>, to: Point2D<f64, U>) -> f64 {
    (point - nearest_on_segment(point, from, to)).square_length()
}

/// Whether two polylines cross. Touching at an end does not count.
pub(crate) fn lines_cross<U>(first: &[Point2D<f64, U>], second: &[Point2D<f64, U>]) -> bool {
    let straddles = |line: &[Point2D<f64, U>], other: &[Point2D<f64, U>]| {
        let run = line[1] - line[0];
        run.cross(other[0] - line[0]) * run.cross(other[1] - line[0]) < 0.0
    };
    first.windows(2).any(|a| second.windows(2).any(|b| straddles(a, b) && straddles(b, a)))
}

/// The unit vector a quarter turn clockwise from `direction`: into a piece, from its outline.
pub(crate) fn inward<U>(direction: Vector2D<f64, U>) -> Vector2D<f64, U> {
    Vector2D::new(-direction.y, direction.x).try_normalize().unwrap_or_default()
}

/// Points on `line`, evenly spaced at most `step` apart, with both of its ends.
pub(crate) fn resample<U>(line: &[Point2D<f64, U>], step: f64) -> Vec<Point2D<f64, U>> {
    let length: f64 = line.windows(2).map(|pair| pair[0].distance_to(pair[1])).sum();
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

/// Douglas-Peucker simplification: the indices to keep of a line of `count` points.
/// `error(point, from, to)` is the squared distance from one point to the chord between two others.
pub(crate) fn simplify(count: usize, tolerance: f64, error: impl Fn(usize, usize, usize) -> f64) -> Vec<usize> {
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

/// The area of a closed ring, positive where it runs clockwise on screen.
pub(crate) fn ring_area(ring: &[Point]) -> f64 {
    let Some(&origin) = ring.first() else { return 0.0 };
    ring.windows(2).map(|pair| (pair[0] - origin).cross(pair[1] - origin)).sum::<f64>() / 2.0
}

/// The part of a closed ring on the side of a line that `keep` points to.
pub(crate) fn clip_ring(ring: &[Point], on_line: Point, keep: Vector) -> Vec<Point> {
    let mut clipped = Vec::with_capacity(ring.len() + 1);
    for (index, &from) in ring.iter().enumerate() {
        let to = ring[(index + 1) % ring.len()];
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
    let min = Point::new(rect.x.into(), rect.y.into());
    let max = min + rect.size().to_vector();
    let ring = clip_ring(ring, min, Vector::new(1.0, 0.0));
    let ring = clip_ring(&ring, min, Vector::new(0.0, 1.0));
    let ring = clip_ring(&ring, max, Vector::new(-1.0, 0.0));
    clip_ring(&ring, max, Vector::new(0.0, -1.0))
}
