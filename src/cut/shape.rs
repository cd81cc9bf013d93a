//! One piece's sides as lines in the picture, each tied to its place in a mask tile.

use super::graph::Side;
use super::{Cut, SideKind};
use crate::geometry::{Point, Vector, inward};
use crate::masks::{Bevel, opposite};

/// Everything that the renderer needs to know of one piece.
pub(crate) struct Shape<'a> {
    pub(crate) sides: Vec<ShapeSide<'a>>,
    /// Pixels in a cell, as the bevel's width counts them.
    pub(crate) unit: f64,
}

pub(crate) struct ShapeSide<'a> {
    /// Both neighbours get the same points in the same order, so their sums agree to the bit.
    pub(crate) line: Vec<Point>,
    /// For each point, where it lies along the side in this piece's tile, from 0 to 1.
    pub(crate) along: Vec<f32>,
    /// Whether `line` runs against the piece's clockwise outline.
    pub(crate) reversed: bool,
    pub(crate) has_neighbor: bool,
    pub(crate) frame: Frame,
    pub(crate) bevel: &'a Bevel,
}

/// Where a side's tile lies in the picture.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) origin: Point,
    /// A unit vector along the side, clockwise round the piece.
    pub(crate) direction: Vector,
    /// Pixels in one cell of the tile.
    pub(crate) scale: f64,
}

impl<'a> Cut<'a> {
    pub(crate) fn shape(&self, piece: usize) -> Shape<'a> {
        Shape {
            sides: self.graph.cells[piece].sides.iter().map(|&side| self.shape_side(side)).collect(),
            unit: self.unit,
        }
    }

    fn frame(&self, side: Side) -> Frame {
        let (from, to) = self.graph.ends(side);
        let scale = self.unit * self.graph.edges[side.edge].tab.map_or(1.0, |tab| tab.scale);
        Frame { origin: from, direction: (to - from).normalize(), scale: scale.min(from.distance_to(to)) }
    }

    /// An edge's line, and whether it runs from the edge's `to` to its `from`.
    pub(crate) fn edge_line(&self, edge: usize) -> (Vec<Point>, bool) {
        let Some(tab) = self.graph.edges[edge].tab else {
            return (vec![self.graph.edges[edge].from, self.graph.edges[edge].to], false);
        };
        let owner = Side { edge, reversed: tab.reversed };
        let (Frame { origin, direction, scale }, end) = (self.frame(owner), self.graph.ends(owner).1);
        let theme = &self.lines[usize::from(tab.theme)];
        let (length, depth) = (origin.distance_to(end) / scale, inward(direction));
        let mut line: Vec<_> = theme
            .points
            .iter()
            .map(|point| origin + (direction * theme.span.stretch(point.x, length) + depth * point.y) * scale)
            .collect();
        line[theme.points.len() - 1] = end;
        (line, tab.reversed)
    }

    fn shape_side(&self, side: Side) -> ShapeSide<'a> {
        let code = self.graph.code(side);
        let theme = usize::from(code.theme());
        let painted = self.lines[theme].points.iter();
        let (bevel, along) = match code.kind() {
            SideKind::Flat => (self.themes.flat_bevel(), if side.reversed { vec![1.0, 0.0] } else { vec![0.0, 1.0] }),
            SideKind::Tab => (self.themes.tab_bevel(theme), painted.map(|point| point.x as f32).collect()),
            SideKind::Blank => {
                (self.themes.blank_bevel(theme), painted.map(|&point| opposite(point).x as f32).collect())
            }
        };
        let (line, backwards) = self.edge_line(side.edge);
        let has_neighbor = self.graph.neighbor(side).is_some();
        ShapeSide { line, along, reversed: backwards != side.reversed, has_neighbor, frame: self.frame(side), bevel }
    }
}

impl Shape<'_> {
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.sides.iter().flat_map(|side| side.line.iter().copied())
    }

    /// The closed outline, clockwise, with no point repeated.
    pub(crate) fn outline(&self) -> Vec<Point> {
        let mut ring = Vec::new();
        for side in &self.sides {
            match side.reversed {
                false => ring.extend(&side.line[..side.line.len() - 1]),
                true => ring.extend(side.line[1..].iter().rev()),
            }
        }
        ring
    }
}
