//! Triangulates a piece's face, with a ring of points where its bevel ends.

use crate::geometry::{Numbered, Point, Vector, crosses_left_of, inward, squared_distance};
use spade::{ConstrainedDelaunayTriangulation, Triangulation};

/// A point of the outline or of a hole.
#[derive(Clone, Copy)]
pub(super) struct RimPoint {
    pub(super) point: Point,
    /// The index of the point that follows.
    pub(super) next: usize,
    /// Unit vectors along the rim, with the piece on the right.
    pub(super) arriving: Vector,
    pub(super) leaving: Vector,
}

pub(super) struct Surface {
    pub(super) rim: Vec<RimPoint>,
    /// Where the bevel levels off.
    pub(super) inset: Vec<Point>,
    /// Indices into `rim` and then `inset`, clockwise on screen.
    pub(super) triangles: Vec<[usize; 3]>,
}

impl Surface {
    /// `width` is the bevel's, in pixels.
    pub(super) fn new(rings: &[Vec<Point>], width: f64) -> Self {
        let mut rim = Vec::new();
        for ring in rings {
            let (first, count) = (rim.len(), ring.len());
            let heading = |at: usize| {
                (ring[(at + 1) % count] - ring[at % count])
                    .try_normalize()
                    .unwrap_or_default()
            };
            rim.extend((0..count).map(|at| RimPoint {
                point: ring[at],
                next: first + (at + 1) % count,
                arriving: heading(at + count - 1),
                leaving: heading(at),
            }));
        }
        let insets: Vec<_> = if width > 0.0 {
            insets(&rim, width)
        } else {
            Vec::new()
        };
        let mut surface = Self {
            rim,
            inset: Vec::new(),
            triangles: Vec::new(),
        };
        surface.triangulate(&insets);
        surface
    }

    pub(super) fn point(&self, index: usize) -> Point {
        self.rim
            .get(index)
            .map_or_else(|| self.inset[index - self.rim.len()], |rim| rim.point)
    }

    fn triangulate(&mut self, insets: &[Option<Point>]) {
        let mut mesh = ConstrainedDelaunayTriangulation::<Numbered>::new();
        let mut insert = |point: Point, index: usize| mesh.insert(Numbered(point, index)).ok();
        let on_rim: Vec<_> = self
            .rim
            .iter()
            .enumerate()
            .map(|(index, rim)| insert(rim.point, index))
            .collect();
        let mut insert_inset = |point: &Option<Point>| {
            self.inset.push((*point)?);
            insert((*point)?, self.rim.len() + self.inset.len() - 1)
        };
        let on_inset: Vec<_> = insets.iter().map(&mut insert_inset).collect();
        for handles in [&on_rim, &on_inset] {
            for (&handle, rim) in handles.iter().zip(&self.rim) {
                if let (Some(from), Some(to)) = (handle, handles[rim.next]) {
                    mesh.try_add_constraint(from, to);
                }
            }
        }
        // No triangle crosses the rim. Those in the piece have an inset corner, or lie in the angle between two of its segments.
        let mut in_angle = vec![false; mesh.num_all_faces()];
        for (&before, rim) in on_rim.iter().zip(&self.rim) {
            let towards =
                |other: Option<_>| mesh.get_edge_from_neighbors(on_rim[rim.next]?, other?);
            let (Some(mut spoke), Some(last)) =
                (towards(on_rim[self.rim[rim.next].next]), towards(before))
            else {
                continue;
            };
            while spoke != last {
                in_angle[spoke.face().fix().index()] = true;
                spoke = spoke.ccw();
            }
        }
        let faces = mesh.inner_faces().map(|face| {
            (
                in_angle[face.fix().index()],
                face.vertices().map(|vertex| vertex.data().1),
            )
        });
        let inside = faces.filter(|(in_angle, corners)| {
            *in_angle || corners.iter().any(|&corner| corner >= self.rim.len())
        });
        self.triangles = inside.map(|(_, corners)| corners).collect();
    }
}

/// For each point of the rim, the one `width` inside it. None where another part of the rim is nearer.
fn insets(rim: &[RimPoint], width: f64) -> Vec<Option<Point>> {
    /// Segments that share one bounding box.
    const RUN: usize = 16;
    let ends = |at: &RimPoint| [at.point, rim[at.next].point];
    let boxes: Vec<_> = rim
        .chunks(RUN)
        .map(|run| euclid::Box2D::from_points(run.iter().flat_map(ends)).inflate(width, width))
        .collect();
    let inset = |at: &RimPoint| {
        let mitre = (inward(at.arriving) + inward(at.leaving))
            / (1.0 + at.arriving.dot(at.leaving)).max(0.25);
        let point = at.point + mitre * width;
        let (mut clear, mut crossings) = (true, 0);
        for (run, bounds) in rim
            .chunks(RUN)
            .zip(&boxes)
            .filter(|(_, bounds)| (bounds.min.y..bounds.max.y).contains(&point.y))
        {
            for [from, to] in run.iter().map(ends) {
                clear &= !bounds.contains(point)
                    || squared_distance(point, from, to) > 0.7 * width * width;
                crossings += usize::from(crosses_left_of(from, to, point));
            }
        }
        (clear && crossings % 2 == 1).then_some(point)
    };
    rim.iter().map(inset).collect()
}
