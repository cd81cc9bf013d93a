//! Builds a graph from loose edges that name their pieces.

use super::walks::{Walk, walks};
use crate::cut::edge::{Edge, Role};
use crate::cut::graph::{Cell, Graph, Side};
use crate::geometry::{Point, Vector, centroid};
use std::collections::HashMap;

/// Numbers the edges as the pieces meet them, and makes one side of each unbroken stretch of rim.
pub(super) fn assemble(edges: &[Edge]) -> Graph {
    let mut walks = walks(edges);
    // Each piece's outline comes before its holes.
    walks.sort_by(|a, b| a.owner.cmp(&b.owner).then(b.area.total_cmp(&a.area)));
    let is_rim = |side: &Side| edges[side.edge].is_rim();
    let mut graph = Graph {
        cells: Vec::new(),
        edges: Vec::new(),
    };
    let mut numbers = HashMap::new();
    for walks in walks.chunk_by_mut(|a, b| a.owner == b.owner) {
        let mut cell = Cell {
            center: center(walks),
            sides: Vec::new(),
            holes: Vec::new(),
        };
        for walk in walks {
            if !cell.sides.is_empty() {
                cell.holes.push(cell.sides.len());
            }
            let first_joint = walk.sides.iter().position(|side| !is_rim(side));
            walk.sides.rotate_left(first_joint.unwrap_or(0));
            for stretch in walk.sides.chunk_by(|a, b| is_rim(a) && is_rim(b)) {
                let edge = *numbers.entry(stretch[0].edge).or_insert_with(|| {
                    graph.edges.push(as_one_edge(stretch, edges));
                    graph.edges.len() - 1
                });
                cell.sides.push(Side {
                    edge,
                    reversed: stretch[0].reversed,
                });
            }
        }
        graph.cells.push(cell);
    }
    graph
}

/// The centre of mass of a piece with its holes.
fn center(walks: &[Walk]) -> Point {
    let moment: Vector = walks
        .iter()
        .map(|walk| centroid(&walk.points).to_vector() * walk.area)
        .sum();
    let area: f64 = walks.iter().map(|walk| walk.area).sum();
    if area > 0.0 {
        (moment / area).to_point()
    } else {
        walks[0].points[0]
    }
}

/// `stretch` is one joint, or sides of rim.
fn as_one_edge(stretch: &[Side], edges: &[Edge]) -> Edge {
    let first = &edges[stretch[0].edge];
    if !first.is_rim() {
        return first.clone();
    }
    let mut points = vec![first.from];
    points.extend(
        stretch
            .iter()
            .flat_map(|side| edges[side.edge].segments())
            .map(|[_, to]| to),
    );
    Edge::path(points, first.right, Role::Rim)
}
