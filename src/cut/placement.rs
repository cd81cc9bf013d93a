//! A theme's line, laid along an edge.

use crate::geometry::{Point, Vector, inward};
use crate::masks::CutLine;

/// A theme's line along one side of the piece that has the tab.
pub(super) struct Placement<'a> {
    line: &'a CutLine,
    origin: Point,
    /// A unit vector along the side.
    direction: Vector,
    /// Pixels in a cell.
    scale: f64,
    /// A unit vector into the piece.
    depth: Vector,
    end: Point,
    /// The side's, in cells.
    length: f64,
}

impl<'a> Placement<'a> {
    /// `scale` is pixels to a cell.
    pub(super) fn new(line: &'a CutLine, from: Point, to: Point, scale: f64) -> Self {
        let direction = (to - from).normalize();
        Self {
            line,
            origin: from,
            direction,
            scale,
            depth: inward(direction),
            end: to,
            length: from.distance_to(to) / scale,
        }
    }

    #[inline]
    pub(super) fn point(&self, index: usize) -> Point {
        if index == self.line.points.len() - 1 {
            return self.end;
        }
        let point = self.line.points[index];
        let along = self.line.span.stretch(point.x, self.length);
        self.origin + (self.direction * along + self.depth * point.y) * self.scale
    }

    pub(super) fn line(&self) -> Vec<Point> {
        (0..self.line.points.len())
            .map(|index| self.point(index))
            .collect()
    }
}
