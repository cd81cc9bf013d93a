//! Lays the rim over a lattice, and splits each where the other crosses it.

use super::buckets::Buckets;
use crate::cut::graph::{Edge, Graph};
use crate::cut::lattice::Tiling;
use crate::geometry::{Point, Size, ring_holds};

/// Where the rim crosses an edge of the lattice.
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

/// The stretches of lattice edge inside the shape, and the stretches of rim, each with the lattice's cells beside it.
pub(super) fn overlay(
    tiling: &Tiling,
    size: Size,
    rings: &[Vec<Point>],
    in_shape: &dyn Fn(Point) -> bool,
) -> Vec<Edge> {
    let lattice: Vec<_> = Graph::new(tiling).edges.into_iter().filter(|edge| edge.left.is_some()).collect();
    let pitch = (size.area() as f64 / tiling.cells.len() as f64).sqrt();
    let edge_buckets = Buckets::new([pitch; 2], lattice.iter().map(|edge| [edge.from, edge.to]));
    let cell_buckets = Buckets::new([pitch; 2], (0..tiling.cells.len()).map(|cell| tiling.ring(cell)));
    let mut edges = Vec::new();
    let mut on_edges = vec![Vec::new(); lattice.len()];

    for ring in rings {
        let crossings = ring_crossings(ring, &lattice, &edge_buckets);
        if crossings.is_empty() {
            let cell = cell_buckets.at(ring[0]).iter().copied().find(|&cell| ring_holds(&tiling.ring(cell), ring[0]));
            edges.extend(cell.map(|cell| Edge::rim(ring.clone(), cell)));
        }
        for (index, start) in crossings.iter().enumerate() {
            on_edges[start.edge].push(*start);
            let end = crossings[(index + 1) % crossings.len()];
            let segments = ring.len() - 1;
            let last = end.segment + if index + 1 == crossings.len() { segments } else { 0 };
            let course = [start.point]
                .into_iter()
                .chain((start.segment + 1..=last).map(|at| ring[at % segments]))
                .chain([end.point]);
            let crossed = &lattice[start.edge];
            edges.push(Edge::rim(course.collect(), crossed.left.filter(|_| !start.rightward).unwrap_or(crossed.right)));
        }
    }

    for (edge, mut crossings) in lattice.into_iter().zip(on_edges) {
        crossings.sort_by(|a, b| a.along_edge.total_cmp(&b.along_edge));
        let mut start = crossings
            .first()
            .map_or_else(|| in_shape(edge.from.lerp(edge.to, 0.5)), |first| first.rightward)
            .then_some(edge.from);
        for crossing in crossings {
            edges.extend(start.filter(|_| crossing.rightward).map(|from| Edge {
                from,
                to: crossing.point,
                ..edge.clone()
            }));
            start = (!crossing.rightward).then_some(crossing.point);
        }
        edges.extend(start.map(|from| Edge { from, ..edge }));
    }
    edges
}

/// In order along the ring.
fn ring_crossings(ring: &[Point], lattice: &[Edge], buckets: &Buckets) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for (segment, ends) in ring.windows(2).enumerate() {
        for index in buckets.near([ends[0], ends[1]]) {
            let edge = &lattice[index];
            let [before, after] = [ends[0], ends[1]].map(|point| (edge.to - edge.from).cross(point - edge.from));
            let [start, end] = [edge.from, edge.to].map(|point| (ends[1] - ends[0]).cross(point - ends[0]));
            if (before > 0.0) != (after > 0.0) && (start > 0.0) != (end > 0.0) {
                let (along_edge, along_segment) = (start / (start - end), before / (before - after));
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
    crossings.sort_by(|a, b| a.segment.cmp(&b.segment).then(a.along_segment.total_cmp(&b.along_segment)));
    crossings
}
