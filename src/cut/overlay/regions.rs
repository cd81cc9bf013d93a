//! Makes a graph of regions that share their points, and turns a rim into the picture's border.

use super::assemble::assemble;
use super::parts::absorb;
use crate::cut::edge::{Course, Edge, Role};
use crate::cut::graph::Graph;
use crate::cut::limits::DRAWN_TOLERANCE;
use crate::drawing::Regions;
use crate::geometry::areas::Island;
use crate::geometry::{Point, Size, point_key, ring_steps, simplified};
use std::collections::HashMap;

/// A point this near the picture's border lies on it, in pixels.
const ON_BORDER: f64 = 0.02;

/// Part of a region's ring that has one neighbour, or none.
pub(in crate::cut) struct Stretch {
    pub(in crate::cut) across: Option<usize>,
    pub(in crate::cut) points: Vec<Point>,
}

/// Each ring of each region, with the region's index. A stretch that runs over a ring's start comes as two.
fn split_stretches(regions: &[Island]) -> impl Iterator<Item = (usize, Vec<Stretch>)> {
    let rings = || {
        (regions.iter().enumerate())
            .flat_map(|(id, region)| region.iter().map(move |ring| (id, ring)))
    };
    let mut owners = HashMap::new();
    for (id, ring) in rings() {
        owners.extend(ring_steps(ring).map(|ends| (ends.map(point_key), id)));
    }
    rings().map(move |(id, ring)| {
        let mut stretches = Vec::<Stretch>::new();
        for [from, to] in ring_steps(ring) {
            let across = owners.get(&[to, from].map(point_key)).copied();
            match stretches.last_mut().filter(|last| last.across == across) {
                Some(last) => last.points.push(to),
                None => stretches.push(Stretch {
                    across,
                    points: vec![from, to],
                }),
            }
        }
        (id, stretches)
    })
}

/// The same, with every stretch whole.
pub(in crate::cut) fn stretches(regions: &[Island]) -> impl Iterator<Item = (usize, Vec<Stretch>)> {
    split_stretches(regions).map(|(id, mut ring)| {
        if ring.len() > 1 && ring[0].across == ring[ring.len() - 1].across {
            let (first, last) = (ring.remove(0), ring.len() - 1);
            ring[last].points.extend(&first.points[1..]);
        }
        (id, ring)
    })
}

/// Stretched over a picture, with each sliver joined to a neighbour. It also returns each piece's name.
pub(in crate::cut) fn of_regions(regions: &Regions, size: Size) -> (Graph, Vec<Option<String>>) {
    let (faces, mut edges) = (&regions.faces, Vec::new());
    let islands: Vec<_> = faces.iter().map(|face| face.rings.clone()).collect();
    for (face, ring) in split_stretches(&islands) {
        let id = faces[face].piece;
        for Stretch { across, points } in ring {
            match across.map(|face| faces[face].piece) {
                None => edges.push(Edge::path(points, id, Role::Rim)),
                Some(left) if left > id => {
                    edges.push(Edge::path(points, id, Role::Joint { left, tab: None }))
                }
                Some(_) => {}
            }
        }
    }
    let slivers: Vec<_> = faces.iter().map(|face| face.is_sliver).collect();
    let names = absorb(&slivers, &mut edges)
        .into_iter()
        .map(|face| faces[face].name.clone())
        .collect();
    let scale = size.to_vector().component_div(regions.size);
    let place = |point: Point| {
        Point::new(point.x * scale.x, point.y * scale.y)
            .clamp(Point::zero(), size.to_vector().to_point())
    };
    edges.iter_mut().for_each(|edge| edge.move_points(place));
    // The ends of a hair along the border have become points, which would count as holes.
    edges.retain(|edge| edge.length() > 0.0);
    let mut graph = assemble(&edges);
    for edge in &mut graph.edges {
        edge.course = Course::Path(simplified(&edge.points(), DRAWN_TOLERANCE));
    }
    (with_straight_border(graph, size), names)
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
