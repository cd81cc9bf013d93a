//! The planar graph under every cut: cells, and the edges that they share.

use super::code::EdgeCode;
use crate::geometry::{Point, Vector};
use std::collections::HashMap;

/// Polygons that fill the picture. Each lists its corners clockwise, and neighbours share whole sides.
pub(super) struct Tiling {
    pub(super) points: Vec<Point>,
    pub(super) cells: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub(crate) cells: Vec<Cell>,
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone)]
pub(crate) struct Cell {
    /// The piece's pivot.
    pub(crate) center: Point,
    /// Clockwise.
    pub(crate) sides: Vec<Side>,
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
                edges.push(Edge { from: tiling.points[from], to: tiling.points[to], right: id, left: None, tab: None });
                Side { edge: edges.len() - 1, reversed: false }
            };
            let sides = (0..corners.len()).map(side).collect();
            let ring: Vec<_> = corners.iter().map(|&corner| tiling.points[corner]).collect();
            cells.push(Cell { center: centroid(&ring), sides });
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

    /// The side's corners, clockwise round its cell.
    pub(crate) fn ends(&self, side: Side) -> (Point, Point) {
        let edge = &self.edges[side.edge];
        if side.reversed { (edge.to, edge.from) } else { (edge.from, edge.to) }
    }
}

/// The centre of mass of a polygon.
pub(super) fn centroid(ring: &[Point]) -> Point {
    let (mut area, mut moment) = (0.0, Vector::zero());
    for pair in ring.windows(2) {
        let (a, b) = (pair[0] - ring[0], pair[1] - ring[0]);
        area += a.cross(b);
        moment += (a + b) * a.cross(b);
    }
    if area == 0.0 { ring[0] } else { ring[0] + moment / (3.0 * area) }
}
