//! A theme's line, laid along an edge.

use super::edge::Tab;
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
    tab: Tab,
}

impl<'a> Placement<'a> {
    /// `unit` is pixels to a cell at full size.
    pub(super) fn new(line: &'a CutLine, from: Point, to: Point, unit: f64, tab: Tab) -> Self {
        let (direction, scale) = ((to - from).normalize(), unit * tab.scale);
        Self {
            line,
            origin: from,
            direction,
            scale,
            depth: inward(direction),
            end: to,
            tab,
            length: from.distance_to(to) / scale,
        }
    }

    #[inline]
    pub(super) fn point(&self, index: usize) -> Point {
        if index == self.line.points.len() - 1 {
            return self.end;
        }
        let point = self.line.points[index];
        let along = self.line.span.stretch(point.x, self.length)
            + self.tab.shift * self.line.span.rigidity(point.x);
        // A bend shears the line, which the renderer can undo to find the bevel's place in its tile.
        let aside = point.y + self.tab.bend.offset(along / self.length) * self.length;
        self.origin + (self.direction * along + self.depth * aside) * self.scale
    }

    pub(super) fn line(&self) -> Vec<Point> {
        (0..self.line.points.len())
            .map(|index| self.point(index))
            .collect()
    }
}
