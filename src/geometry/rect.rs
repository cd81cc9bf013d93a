//! Sizes and rects of whole pixels.

use super::{Point, Vector};
use serde::{Deserialize, Serialize};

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
        Rect {
            x: 0,
            y: 0,
            width: self.width,
            height: self.height,
        }
    }

    /// Rounded, and at least a pixel each way.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        let side = |pixels: u32| ((f64::from(pixels) * factor).round() as u32).max(1);
        Self::new(side(self.width), side(self.height))
    }

    /// A rect of size `part` in the middle of this one, and no larger.
    pub(crate) fn centered(self, part: Self) -> Rect {
        let (width, height) = (part.width.min(self.width), part.height.min(self.height));
        Rect {
            x: (self.width - width) as i32 / 2,
            y: (self.height - height) as i32 / 2,
            width,
            height,
        }
    }

    /// The largest centred part of this size that has the proportions of `shape`.
    pub(crate) fn part_shaped_like(self, shape: Self) -> Rect {
        let ratio = self.to_vector().component_div(shape.to_vector());
        self.centered(shape.scaled(ratio.x.min(ratio.y)))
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
        Self {
            x: left,
            y: top,
            width: (right - left).max(0) as u32,
            height: (bottom - top).max(0) as u32,
        }
    }

    /// The smallest rect that holds all `points`.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let bounds = euclid::Box2D::from_points(points).round_out();
        Self::between(
            bounds.min.x as i32,
            bounds.min.y as i32,
            bounds.max.x as i32,
            bounds.max.y as i32,
        )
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

    /// Clockwise.
    pub(crate) fn ring(self) -> Vec<Point> {
        let [min, max] = self.corners();
        super::ring_of(super::Bounds::new(min, max))
    }

    /// The top left and the bottom right.
    pub(crate) fn corners(self) -> [Point; 2] {
        [
            Point::new(self.x.into(), self.y.into()),
            Point::new(self.right().into(), self.bottom().into()),
        ]
    }

    pub(crate) fn inflate(self, by: i32) -> Self {
        Self::between(
            self.x - by,
            self.y - by,
            self.right() + by,
            self.bottom() + by,
        )
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        let (right, bottom) = (
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        Self::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (right, bottom) = (
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        );
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }
}
