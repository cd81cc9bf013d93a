//! Builds a graph from loose edges that name their pieces.

use super::walks::walks;
use crate::cut::edge::Edge;
use crate::cut::graph::{Cell, Graph, Side};
use crate::geometry::{centre_of_mass, chain};
use std::collections::HashMap;

/// Numbers the edges as the pieces meet them, and makes one side of each unbroken stretch of rim or of curved joint.
pub(in crate::cut) fn assemble(edges: &[Edge]) -> Graph {
    let mut walks = walks(edges);
    // Each piece's outline comes before its holes.
    walks.sort_by(|a, b| a.owner.cmp(&b.owner).then(b.area.total_cmp(&a.area)));
    let is_rim = |side: &Side| edges[side.edge].is_rim();
    let across = |side: &Side| {
        if side.reversed {
            Some(edges[side.edge].right)
        } else {
            edges[side.edge].left()
        }
    };
    let is_one_stretch = |a: &Side, b: &Side| {
        edges[a.edge].is_curved() && edges[b.edge].is_curved() && across(a) == across(b)
    };
    let mut graph = Graph {
        cells: Vec::new(),
        edges: Vec::new(),
    };
    let mut numbers = HashMap::new();
    for walks in walks.chunk_by_mut(|a, b| a.owner == b.owner) {
        let mut cell = Cell {
            center: centre_of_mass(&Vec::from_iter(walks.iter().map(|walk| &walk.points))),
            sides: Vec::new(),
            holes: Vec::new(),
        };
        for walk in walks {
            if !cell.sides.is_empty() {
                cell.holes.push(cell.sides.len());
            }
            let count = walk.sides.len();
            let starts_joint = |&at: &usize| {
                !is_rim(&walk.sides[at])
                    && !is_one_stretch(&walk.sides[(at + count - 1) % count], &walk.sides[at])
            };
            let first_joint = (0..count).find(starts_joint);
            walk.sides.rotate_left(first_joint.unwrap_or(0));
            for stretch in walk.sides.chunk_by(is_one_stretch) {
                let key = (stretch.iter().map(|side| side.edge).min(), stretch.len());
                let edge = *numbers.entry(key).or_insert_with(|| {
                    graph.edges.push(as_one_edge(stretch, edges));
                    graph.edges.len() - 1
                });
                cell.sides.push(Side {
                    edge,
                    reversed: graph.edges[edge].right != walk.owner,
                });
            }
        }
        graph.cells.push(cell);
    }
    graph
}

/// `stretch` is one straight side, or curved ones between the same two pieces.
fn as_one_edge(stretch: &[Side], edges: &[Edge]) -> Edge {
    let first = &edges[stretch[0].edge];
    if stretch.len() == 1 {
        return first.clone();
    }
    let mut points = chain(
        stretch
            .iter()
            .map(|side| (edges[side.edge].points(), side.reversed)),
    );
    let last = stretch[stretch.len() - 1];
    points.push(edges[last.edge].ends(last.reversed).1);
    if stretch[0].reversed {
        points.reverse();
    }
    Edge::path(points, first.right, first.role)
}
