//! Makes a graph of regions that share their points, and turns rims into the picture's border or into figures.

use super::assemble::assemble;
use super::parts::Parts;
use crate::cut::edge::{Course, Edge, Role};
use crate::cut::graph::Graph;
use crate::cut::limits::DRAWN_TOLERANCE;
use crate::drawing::Regions;
use crate::geometry::{Point, Size, point_key, ring_steps, simplified, total_area};
use std::collections::HashMap;

/// A point this near the picture's border lies on it, in pixels.
const ON_BORDER: f64 = 0.02;

/// Stretched over a picture, with each sliver joined to a neighbour.
pub(in crate::cut) fn of_regions(regions: &Regions, size: Size) -> Graph {
    let rings = || {
        (regions.all.iter().enumerate())
            .flat_map(|(id, region)| region.iter().map(move |ring| (id, ring)))
    };
    let mut owners = HashMap::new();
    for (id, ring) in rings() {
        owners.extend(ring_steps(ring).map(|ends| (ends.map(point_key), id)));
    }
    let mut edges = Vec::new();
    for (id, ring) in rings() {
        let across = |from, to| owners.get(&[to, from].map(point_key)).copied();
        let sides: Vec<_> = ring_steps(ring)
            .map(|[from, to]| (across(from, to), from, to))
            .collect();
        for stretch in sides.chunk_by(|a, b| a.0 == b.0) {
            let role = match stretch[0].0 {
                None => Role::Rim,
                Some(left) if left > id => Role::Joint { left, tab: None },
                Some(_) => continue,
            };
            let points = [stretch[0].1]
                .into_iter()
                .chain(stretch.iter().map(|side| side.2));
            edges.push(Edge::path(points.collect(), id, role));
        }
    }

    let areas = regions.all.iter().map(|region| total_area(region));
    let mut parts = Parts::with_areas(areas, &edges);
    parts.absorb(&regions.slivers, &mut edges);
    parts.into_pieces(&mut edges);
    let scale = size.to_vector().component_div(regions.size);
    let place = |point: Point| {
        Point::new(point.x * scale.x, point.y * scale.y)
            .clamp(Point::zero(), size.to_vector().to_point())
    };
    edges.iter_mut().for_each(|edge| edge.move_points(place));
    let mut graph = assemble(&edges);
    for edge in &mut graph.edges {
        edge.course = Course::Path(simplified(&edge.points(), DRAWN_TOLERANCE));
    }
    with_straight_border(graph, size)
}

/// If all of the rim lies on the picture's border, it becomes straight sides.
pub(in crate::cut) fn with_straight_border(mut graph: Graph, size: Size) -> Graph {
    let snap = |at: f64, end: u32| {
        [0.0, end.into()]
            .into_iter()
            .find(|side| (at - side).abs() < ON_BORDER)
    };
    let is_on_border = |[from, to]: [Point; 2]| {
        let middle = from.lerp(to, 0.5);
        snap(middle.x, size.width)
            .or(snap(middle.y, size.height))
            .is_some()
    };
    if !graph
        .edges
        .iter()
        .filter(|edge| edge.is_rim())
        .flat_map(Edge::segments)
        .all(is_on_border)
    {
        return graph;
    }
    graph.move_points(|point| {
        Point::new(
            snap(point.x, size.width).unwrap_or(point.x),
            snap(point.y, size.height).unwrap_or(point.y),
        )
    });
    let mut edges = Vec::new();
    for edge in graph.edges {
        if !edge.is_rim() {
            edges.push(edge);
            continue;
        }
        let corners = simplified(&edge.points(), ON_BORDER);
        let sides = corners.array_windows().filter(|[from, to]| from != to);
        edges.extend(sides.map(|&[from, to]| Edge {
            from,
            to,
            course: Course::Straight,
            right: edge.right,
            role: Role::Border,
        }));
    }
    assemble(&edges)
}

/// Fills holes with pieces of their own, which come last. `figure_at` gives the hole whose rim passes through a point.
pub(in crate::cut) fn with_holes_filled(
    mut graph: Graph,
    figure_at: impl Fn(Point) -> Option<usize>,
) -> Graph {
    let first = graph.cells.len();
    for edge in graph.edges.iter_mut().filter(|edge| edge.is_rim()) {
        if let Some(figure) = figure_at(edge.from) {
            edge.set_cell(true, first + figure);
        }
    }
    assemble(&graph.edges)
}
