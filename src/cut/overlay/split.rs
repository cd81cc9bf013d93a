//! Splits a graph's straight joints and a region's rim where they cross.

use super::region::Region;
use crate::cut::edge::{Edge, Role};
use crate::cut::graph::Graph;
use crate::geometry::{Buckets, Point, ring_holds};

/// Where the rim crosses a joint.
#[derive(Clone, Copy)]
struct Crossing {
    point: Point,
    edge: usize,
    /// The share of the edge, and of the rim's segment, that comes before it.
    along_edge: f64,
    along_segment: f64,
    segment: usize,
    /// Whether the rim passes from the edge's left to its right. The shape then lies before the crossing.
    rightward: bool,
}

/// The stretches of rim, and the stretches of joint inside it, each with the graph's cells beside it.
/// `pitch` is about a cell's width.
pub(super) fn split(graph: &Graph, region: &Region, pitch: f64) -> Vec<Edge> {
    let joints: Vec<_> = graph
        .edges
        .iter()
        .filter(|edge| edge.left().is_some())
        .collect();
    let corners = |cell: usize| graph.corners(cell);
    let joints_near = Buckets::new([pitch; 2], joints.iter().map(|edge| [edge.from, edge.to]));
    let cells_near = Buckets::new([pitch; 2], (0..graph.cells.len()).map(corners));
    let cell_at = |point: Point| {
        cells_near
            .at(point)
            .iter()
            .copied()
            .find(|&cell| ring_holds(&corners(cell), point))
    };

    let mut edges = Vec::new();
    let mut on_joints = vec![Vec::new(); joints.len()];
    for ring in region.rings {
        let crossings = ring_crossings(ring, &joints, &joints_near);
        if crossings.is_empty() {
            edges.extend(cell_at(ring[0]).map(|cell| Edge::path(ring.clone(), cell, Role::Rim)));
        }
        edges.extend(
            (0..crossings.len()).map(|index| stretch_of_rim(ring, &crossings, index, &joints)),
        );
        for crossing in crossings {
            on_joints[crossing.edge].push(crossing);
        }
    }
    for (joint, crossings) in joints.into_iter().zip(on_joints) {
        edges.extend(stretches_inside(joint, crossings, region));
    }
    edges
}

/// From the crossing at `index` to the next.
fn stretch_of_rim(ring: &[Point], crossings: &[Crossing], index: usize, joints: &[&Edge]) -> Edge {
    let segments = ring.len() - 1;
    let start = crossings[index];
    let (end, last) = match crossings.get(index + 1) {
        Some(next) => (next.point, next.segment),
        None => (crossings[0].point, crossings[0].segment + segments),
    };
    let mut points = vec![start.point];
    points.extend((start.segment + 1..=last).map(|at| ring[at % segments]));
    points.push(end);
    let crossed = joints[start.edge];
    let entered = match crossed.left() {
        Some(left) if !start.rightward => left,
        _ => crossed.right,
    };
    Edge::path(points, entered, Role::Rim)
}

fn stretches_inside(joint: &Edge, mut crossings: Vec<Crossing>, region: &Region) -> Vec<Edge> {
    crossings.sort_by(|a, b| a.along_edge.total_cmp(&b.along_edge));
    let mut is_inside = match crossings.first() {
        Some(first) => first.rightward,
        None => region.holds(joint.from.lerp(joint.to, 0.5)),
    };
    let mut from = joint.from;
    let mut stretches = Vec::new();
    for crossing in crossings {
        if is_inside && crossing.rightward {
            stretches.push(Edge {
                from,
                to: crossing.point,
                ..joint.clone()
            });
        }
        is_inside = !crossing.rightward;
        from = crossing.point;
    }
    if is_inside {
        stretches.push(Edge {
            from,
            ..joint.clone()
        });
    }
    stretches
}

/// In order along the ring.
fn ring_crossings(ring: &[Point], joints: &[&Edge], buckets: &Buckets) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for (segment, ends) in ring.windows(2).enumerate() {
        for index in buckets.near([ends[0], ends[1]]) {
            let edge = joints[index];
            let [before, after] =
                [ends[0], ends[1]].map(|point| (edge.to - edge.from).cross(point - edge.from));
            let [start, end] =
                [edge.from, edge.to].map(|point| (ends[1] - ends[0]).cross(point - ends[0]));
            if (before > 0.0) != (after > 0.0) && (start > 0.0) != (end > 0.0) {
                let (along_edge, along_segment) =
                    (start / (start - end), before / (before - after));
                let point = edge.from.lerp(edge.to, along_edge);
                crossings.push(Crossing {
                    point,
                    edge: index,
                    along_edge,
                    along_segment,
                    segment,
                    rightward: after > 0.0,
                });
            }
        }
    }
    crossings.sort_by(|a, b| {
        a.segment
            .cmp(&b.segment)
            .then(a.along_segment.total_cmp(&b.along_segment))
    });
    crossings
}
