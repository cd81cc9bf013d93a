//! The narrowest neck of an area: the least width whose erosion would part it, or open one of its holes.
//!
//! The area is triangulated between close points of its outline. Each inner edge is a way across it, and each
//! triangle a place where a disc fits. Opening the edges from the widest to the narrowest replays the erosion backwards.

use super::{Numbered, Point, nearest_on_segment, resample, ring_steps};
use spade::handles::{DirectedEdgeHandle, FaceHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Triangulation};

/// What lies beyond a neck is this many times as wide as the neck, and a step more. Anything less is a ripple in the outline.
const BULB: f64 = 1.08;

#[derive(Clone, Copy)]
pub(crate) struct Neck {
    pub(crate) width: f64,
    pub(crate) middle: Point,
}

type Mesh = ConstrainedDelaunayTriangulation<Numbered>;
type MeshEdge<'a> = DirectedEdgeHandle<'a, Numbered, (), CdtEdge<()>, ()>;

/// A point of the outline, between those before and after it.
type Station = [Point; 3];

/// `rings` run clockwise round islands. Details under `step` are not told apart.
pub(crate) fn narrowest_neck(rings: &[Vec<Point>], step: f64) -> Option<Neck> {
    let (mesh, stations) = triangulate(rings, step)?;
    let inside = inner_faces(&mesh, &stations);
    let is_inner = |edge: &MeshEdge| !edge.is_constraint_edge() && inside[edge.face().index()];
    let mut widest = vec![0.0; mesh.num_all_faces()];
    for face in mesh.inner_faces() {
        widest[face.index()] = disc_in(face);
    }
    let mut crossings = Vec::new();
    for edge in mesh
        .undirected_edges()
        .map(|edge| edge.as_directed())
        .filter(is_inner)
    {
        let neck = across(edge.vertices().map(|vertex| stations[vertex.data().1]));
        let faces = [edge.face().index(), edge.rev().face().index()];
        faces
            .iter()
            .for_each(|&face| widest[face] = neck.width.max(widest[face]));
        crossings.push((neck, faces));
    }
    crossings.sort_by(|(a, _), (b, _)| b.width.total_cmp(&a.width));

    let (mut joined_to, mut narrowest): (Vec<_>, _) = ((0..widest.len()).collect(), None);
    for (neck, faces) in crossings {
        let [a, b] = faces.map(|face| root(&mut joined_to, face));
        if a == b || widest[a].min(widest[b]) > BULB * neck.width + step {
            narrowest = Some(neck);
        }
        joined_to[a] = b;
        widest[b] = widest[a].max(widest[b]);
    }
    narrowest
}

fn root(joined_to: &mut [usize], mut face: usize) -> usize {
    while joined_to[face] != face {
        joined_to[face] = joined_to[joined_to[face]];
        face = joined_to[face];
    }
    face
}

/// Each point is numbered with its station.
fn triangulate(rings: &[Vec<Point>], step: f64) -> Option<(Mesh, Vec<Station>)> {
    let (mut stations, mut sides) = (Vec::new(), Vec::new());
    for ring in rings {
        let points: Vec<_> = ring_steps(ring)
            .flat_map(|side| resample(&side, step).into_iter().skip(1))
            .collect();
        let (first, count) = (stations.len(), points.len());
        stations.extend(
            (0..count).map(|at| [count - 1, 0, 1].map(|ahead| points[(at + ahead) % count])),
        );
        sides.extend((0..count).map(|at| [first + at, first + (at + 1) % count]));
    }
    sides.retain(|&[from, to]| stations[from][1] != stations[to][1]);
    let points = stations
        .iter()
        .enumerate()
        .map(|(number, station)| Numbered(station[1], number));
    // Sides that cross are left out, and their neighbours still show a neck of next to nothing.
    let mesh = Mesh::try_bulk_load_cdt(points.collect(), sides, |_| {}).ok()?;
    Some((mesh, stations))
}

/// By index. It spreads from the right-hand side of the outline.
fn inner_faces(mesh: &Mesh, stations: &[Station]) -> Vec<bool> {
    let runs_forwards = |edge: &MeshEdge| stations[edge.from().data().1][2] == edge.to().data().0;
    let outline = mesh
        .directed_edges()
        .filter(|edge| edge.is_constraint_edge() && runs_forwards(edge));
    let mut waiting: Vec<_> = outline.filter_map(|edge| edge.face().as_inner()).collect();
    let mut inside = vec![false; mesh.num_all_faces()];
    while let Some(face) = waiting.pop() {
        if !std::mem::replace(&mut inside[face.index()], true) {
            let open = face
                .adjacent_edges()
                .into_iter()
                .filter(|edge| !edge.is_constraint_edge());
            waiting.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
        }
    }
    inside
}

/// The width of the disc through a triangle's corners, if its centre lies in the triangle, and otherwise 0.
fn disc_in(face: FaceHandle<InnerTag, Numbered, (), CdtEdge<()>, ()>) -> f64 {
    let [a, b, c] = face.vertices().map(|vertex| vertex.data().0);
    let is_acute = [[a, b, c], [b, c, a], [c, a, b]]
        .iter()
        .all(|&[at, from, to]| (from - at).dot(to - at) >= 0.0);
    if is_acute {
        2.0 * face.circumcircle().1.sqrt()
    } else {
        0.0
    }
}

/// The shortest way from either station to the outline beside the other.
fn across([first, second]: [Station; 2]) -> Neck {
    let way = |from: Point, start: Point, end: Point| {
        let to = nearest_on_segment(from, start, end);
        Neck {
            width: from.distance_to(to),
            middle: from.lerp(to, 0.5),
        }
    };
    let ways = [(first[1], second), (second[1], first)].into_iter();
    let ways =
        ways.flat_map(|(from, [before, at, after])| [way(from, before, at), way(from, at, after)]);
    ways.fold(way(first[1], second[1], second[1]), Neck::narrower)
}

impl Neck {
    pub(crate) fn narrower(self, other: Self) -> Self {
        if other.width < self.width {
            other
        } else {
            self
        }
    }
}
