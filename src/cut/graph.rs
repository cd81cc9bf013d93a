//! The planar graph under every cut: cells, and the edges that they share.

use super::code::EdgeCode;
use super::lattice::Tiling;
use crate::geometry::{Point, centroid, lines_cross, ring_holds};
use std::collections::{BTreeSet, HashMap};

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

#[derive(Clone)]
pub(crate) struct Edge {
    pub(crate) from: Point,
    pub(crate) to: Point,
    /// The cell that runs along the edge from `from` to `to`.
    pub(crate) right: usize,
    /// The cell across the edge; none at the border.
    pub(crate) left: Option<usize>,
    pub(crate) tab: Option<Tab>,
    /// Every point of a stretch of a silhouette's rim; empty for a straight edge.
    pub(crate) course: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tab {
    pub(crate) theme: u8,
    /// Whether the tab belongs to the edge's `left` cell.
    pub(crate) reversed: bool,
    /// The tab's size against the cut's unit.
    pub(crate) scale: f64,
}

impl Graph {
    /// Edges are numbered as the cells first meet them, and have no tabs yet.
    pub(super) fn new(tiling: &Tiling) -> Self {
        let mut edges: Vec<Edge> = Vec::new();
        let mut unpaired = HashMap::new();
        let mut cells = Vec::with_capacity(tiling.cells.len());
        for (id, corners) in tiling.cells.iter().enumerate() {
            let side = |index: usize| {
                let (from, to) = (corners[index], corners[(index + 1) % corners.len()]);
                if let Some(edge) = unpaired.remove(&(to, from)) {
                    let shared: &mut Edge = &mut edges[edge];
                    shared.left = Some(id);
                    return Side { edge, reversed: true };
                }
                unpaired.insert((from, to), edges.len());
                edges.push(Edge {
                    from: tiling.points[from],
                    to: tiling.points[to],
                    right: id,
                    left: None,
                    tab: None,
                    course: Vec::new(),
                });
                Side { edge: edges.len() - 1, reversed: false }
            };
            let sides = (0..corners.len()).map(side).collect();
            cells.push(Cell { center: centroid(&tiling.ring(id)), sides, holes: Vec::new() });
        }
        Self { cells, edges }
    }

    pub(crate) fn code(&self, side: Side) -> EdgeCode {
        self.edges[side.edge]
            .tab
            .map_or(EdgeCode::FLAT, |tab| EdgeCode::interlocking(tab.theme, tab.reversed == side.reversed))
    }

    pub(crate) fn neighbor(&self, side: Side) -> Option<usize> {
        let edge = &self.edges[side.edge];
        if side.reversed { Some(edge.right) } else { edge.left }
    }

    /// Each cell that this one touches, once.
    pub(crate) fn neighbors(&self, cell: usize) -> BTreeSet<usize> {
        self.cells[cell].sides.iter().filter_map(|&side| self.neighbor(side)).collect()
    }

    /// Whether `line`, in place of a straight edge, would cross a rim of either of its cells or take a hole from one.
    pub(super) fn disturbs_rim(&self, edge: &Edge, line: &[Point]) -> bool {
        let bounds = euclid::Box2D::from_points(line).inflate(1e-6, 1e-6);
        let is_near = |ends: &&[Point]| euclid::Box2D::from_points(*ends).inflate(1e-6, 1e-6).intersects(&bounds);
        self.rims_beside(edge).any(|rim| {
            rim.course.windows(2).filter(is_near).any(|ends| lines_cross(ends, line))
                || (rim.from == rim.to && bounds.contains(rim.from) && ring_holds(line, rim.from))
        })
    }

    /// The sides of the one or two cells that an edge parts, its own among them.
    pub(super) fn sides_beside(&self, edge: &Edge) -> impl Iterator<Item = &Side> {
        [edge.right].into_iter().chain(edge.left).flat_map(|cell| &self.cells[cell].sides)
    }

    pub(super) fn rims_beside(&self, edge: &Edge) -> impl Iterator<Item = &Edge> {
        self.sides_beside(edge).map(|side| &self.edges[side.edge]).filter(|other| other.is_rim())
    }

    /// The side's corners, clockwise round its cell.
    pub(crate) fn ends(&self, side: Side) -> (Point, Point) {
        self.edges[side.edge].ends(side.reversed)
    }

    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        let of_edges =
            self.edges.iter_mut().flat_map(|edge| edge.course.iter_mut().chain([&mut edge.from, &mut edge.to]));
        of_edges.chain(self.cells.iter_mut().map(|cell| &mut cell.center)).for_each(|point| *point = moved(*point));
    }
}

impl Cell {
    /// The sides of the outline, and of each hole.
    pub(crate) fn rings(&self) -> impl Iterator<Item = &[Side]> {
        super::shape::ring_ranges(&self.holes, self.sides.len()).map(|ring| &self.sides[ring])
    }
}

impl Edge {
    /// A stretch of rim with `cell` on its right.
    pub(super) fn rim(course: Vec<Point>, cell: usize) -> Self {
        Self { from: course[0], to: course[course.len() - 1], right: cell, left: None, tab: None, course }
    }

    pub(crate) fn is_rim(&self) -> bool {
        !self.course.is_empty()
    }

    pub(super) fn ends(&self, reversed: bool) -> (Point, Point) {
        if reversed { (self.to, self.from) } else { (self.from, self.to) }
    }

    /// The steps of the edge's course, leaving any tab aside.
    pub(super) fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.course.windows(2).map(|ends| [ends[0], ends[1]]).chain((!self.is_rim()).then_some([self.from, self.to]))
    }
}
