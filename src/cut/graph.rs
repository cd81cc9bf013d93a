//! The planar graph under every cut: cells, and the edges that they share.

use super::code::EdgeCode;
use super::edge::{Course, Edge, Role};
use super::lattice::Tiling;
use super::limits::LEAST_SCALE;
use crate::geometry::{Point, centroid, lines_cross, ring_holds, ring_steps};
use std::collections::HashMap;

#[derive(Clone)]
pub(crate) struct Graph {
    pub(crate) cells: Vec<Cell>,
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone)]
pub(crate) struct Cell {
    /// The piece's pivot.
    pub(crate) center: Point,
    /// Clockwise round the outline, then the other way round each hole.
    pub(crate) sides: Vec<Side>,
    /// The index of each hole's first side.
    pub(crate) holes: Vec<usize>,
}

/// One cell's view of an edge.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub(crate) edge: usize,
    /// Whether the cell is the edge's `left` one, and so runs along it backwards.
    pub(crate) reversed: bool,
}

impl Side {
    /// As the edge's `right` cell sees it.
    pub(crate) fn along(edge: usize) -> Self {
        Self {
            edge,
            reversed: false,
        }
    }

    /// As the cell across the edge sees it.
    pub(crate) fn opposite(mut self) -> Self {
        self.reversed = !self.reversed;
        self
    }
}

impl Graph {
    /// Edges are numbered as the cells first meet them, and have no tabs yet.
    pub(super) fn new(tiling: &Tiling) -> Self {
        let mut edges: Vec<Edge> = Vec::new();
        let mut unpaired = HashMap::new();
        let mut cells = Vec::with_capacity(tiling.cells.len());
        for (id, corners) in tiling.cells.iter().enumerate() {
            let side = |[from, to]: [usize; 2]| {
                if let Some(edge) = unpaired.remove(&(to, from)) {
                    Edge::set_cell(&mut edges[edge], true, id);
                    return Side::along(edge).opposite();
                }
                unpaired.insert((from, to), edges.len());
                edges.push(Edge {
                    from: tiling.points[from],
                    to: tiling.points[to],
                    right: id,
                    role: Role::Border,
                    course: Course::Straight,
                });
                Side::along(edges.len() - 1)
            };
            let sides = ring_steps(corners).map(side).collect();
            cells.push(Cell {
                center: centroid(&tiling.ring(id)),
                sides,
                holes: Vec::new(),
            });
        }
        Self { cells, edges }
    }

    /// Whether each of the first `ordinary` cells has a tab that holds, and such tabs and figures join all cells that touch.
    pub(super) fn holds_together(&self, ordinary: usize) -> bool {
        let has_tab = |side: &&Side| {
            self.edges[side.edge]
                .tab()
                .is_some_and(|tab| tab.scale >= LEAST_SCALE)
        };
        let holds = |side: &&Side| has_tab(side) || self.edges[side.edge].is_curved();
        let mut groups = vec![None; self.cells.len()];
        for first in 0..self.cells.len() {
            let mut waiting = vec![first];
            while let Some(cell) = waiting.pop() {
                if groups[cell].is_none() {
                    groups[cell] = Some(first);
                    waiting.extend(
                        self.cells[cell]
                            .sides
                            .iter()
                            .filter(holds)
                            .filter_map(|&side| self.neighbor(side)),
                    );
                }
            }
        }
        let is_held = |cell: &Cell| cell.sides.iter().any(|side| has_tab(&side));
        (ordinary == 1 || self.cells[..ordinary].iter().all(is_held))
            && self.edges.iter().all(|edge| {
                edge.left()
                    .is_none_or(|left| groups[left] == groups[edge.right])
            })
    }

    pub(crate) fn code(&self, side: Side) -> EdgeCode {
        match self.edges[side.edge].tab() {
            Some(tab) => EdgeCode::interlocking(tab.theme, tab.reversed == side.reversed),
            None => EdgeCode::FLAT,
        }
    }

    pub(crate) fn neighbor(&self, side: Side) -> Option<usize> {
        let edge = &self.edges[side.edge];
        if side.reversed {
            Some(edge.right)
        } else {
            edge.left()
        }
    }

    /// Whether `line`, in place of a straight edge, would cross a curved side of either of its cells or take a hole from one.
    pub(super) fn disturbs_curves(&self, edge: &Edge, line: &[Point]) -> bool {
        let padded = |points: &[Point]| euclid::Box2D::from_points(points).inflate(1e-6, 1e-6);
        let bounds = padded(line);
        let crosses =
            |ends: [Point; 2]| padded(&ends).intersects(&bounds) && lines_cross(&ends, line);
        let is_enclosed = |curve: &Edge| {
            curve.from == curve.to && bounds.contains(curve.from) && ring_holds(line, curve.from)
        };
        self.curves_beside(edge)
            .any(|curve| curve.segments().any(crosses) || is_enclosed(curve))
    }

    /// The sides of the one or two cells that an edge parts, its own among them.
    pub(super) fn sides_beside(&self, edge: &Edge) -> impl Iterator<Item = &Side> {
        [edge.right]
            .into_iter()
            .chain(edge.left())
            .flat_map(|cell| &self.cells[cell].sides)
    }

    pub(super) fn curves_beside(&self, edge: &Edge) -> impl Iterator<Item = &Edge> {
        self.sides_beside(edge)
            .map(|side| &self.edges[side.edge])
            .filter(|other| other.is_curved())
    }

    /// The side's corners, clockwise round its cell.
    pub(crate) fn ends(&self, side: Side) -> (Point, Point) {
        self.edges[side.edge].ends(side.reversed)
    }

    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        self.edges
            .iter_mut()
            .for_each(|edge| edge.move_points(&moved));
        self.cells
            .iter_mut()
            .for_each(|cell| cell.center = moved(cell.center));
    }
}

impl Cell {
    /// The sides of the outline, and of each hole.
    pub(crate) fn rings(&self) -> impl Iterator<Item = &[Side]> {
        self.ring_ranges().map(|ring| &self.sides[ring])
    }

    /// The same as ranges of `sides`.
    pub(crate) fn ring_ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts = [0].into_iter().chain(self.holes.iter().copied());
        let ends = self.holes.iter().copied().chain([self.sides.len()]);
        starts.zip(ends).map(|(start, end)| start..end)
    }
}
