//! Joins loose edges into closed walks.

use crate::cut::edge::Edge;
use crate::cut::graph::{Graph, Side};
use crate::geometry::{Point, chain, point_key, ring_area};
use std::collections::HashMap;

/// Once round a piece's outline, or one of its holes.
pub(super) struct Walk {
    pub(super) owner: usize,
    pub(super) sides: Vec<Side>,
    pub(super) points: Vec<Point>,
    /// Negative round a hole.
    pub(super) area: f64,
}

pub(super) fn walks(edges: &[Edge]) -> Vec<Walk> {
    let mut sides = Vec::new();
    for (index, edge) in edges.iter().enumerate() {
        sides.push((edge.right, Side::along(index)));
        sides.extend(
            edge.left()
                .map(|left| (left, Side::along(index).opposite())),
        );
    }
    let ends = |side: Side| edges[side.edge].ends(side.reversed);
    let key = |owner: usize, point: Point| (owner, point_key(point));
    let mut leaving: HashMap<_, Vec<Side>> = HashMap::new();
    for &(owner, side) in &sides {
        leaving
            .entry(key(owner, ends(side).0))
            .or_default()
            .push(side);
    }

    let mut walks = Vec::new();
    for (owner, side) in sides {
        let start = ends(side).0;
        let mut at = start;
        let mut walked = Vec::new();
        while let Some(side) = leaving.get_mut(&key(owner, at)).and_then(Vec::pop) {
            walked.push(side);
            at = ends(side).1;
            if at == start {
                break;
            }
        }
        if !walked.is_empty() {
            let points = chain(
                walked
                    .iter()
                    .map(|side| (edges[side.edge].points(), side.reversed)),
            );
            walks.push(Walk {
                owner,
                sides: walked,
                area: ring_area(&points),
                points,
            });
        }
    }
    walks
}

/// The rings that the sides with no neighbour make.
pub(in crate::cut) fn outer_rings(graph: &Graph) -> Vec<Vec<Point>> {
    let outer = graph.edges.iter().filter(|edge| edge.left().is_none());
    let edges: Vec<_> = outer
        .map(|edge| Edge {
            right: 0,
            ..edge.clone()
        })
        .collect();
    walks(&edges).into_iter().map(|walk| walk.points).collect()
}
