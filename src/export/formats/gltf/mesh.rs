//! One piece as a mesh: its bevelled face and, if it has a thickness, its wall and back.

use super::surface::{RimPoint, Surface};
use crate::export::Puzzle;
use crate::geometry::{Point, Sharpness, Vector, inward};

/// One pixel is a millimetre, unless the puzzle has a real size.
pub(super) fn metres_per_pixel(puzzle: &Puzzle) -> f64 {
    let width = puzzle.settings.exports.print_width;
    0.001 * width.map_or(1.0, |width| width / f64::from(puzzle.cut.size.width))
}

/// Position, normal and UV.
pub(super) type Vertex = [f32; 8];

/// About the piece's centre, with x right, y up, and the face at z = 0 looking along z.
#[derive(Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) front: Vec<[u32; 3]>,
    /// The wall and the back.
    pub(super) body: Vec<[u32; 3]>,
}

struct Builder {
    mesh: Mesh,
    center: Point,
    picture: Vector,
    metres_per_pixel: f64,
}

impl Mesh {
    pub(super) fn of_piece(puzzle: &Puzzle, id: usize) -> Self {
        let (cut, look) = (&puzzle.cut, puzzle.drawer.settings.look);
        let thickness = puzzle.settings.exports.thickness;
        let width = if look.bevel > 0.0 {
            cut.themes.flat_bevel().width * cut.unit
        } else {
            0.0
        };
        // The face is a parabola across the bevel, so the rim is twice as steep as the whole.
        let steepness = 1.25 * look.bevel;
        let drop = (width * steepness / 2.0).min(if thickness > 0.0 {
            thickness / 2.0
        } else {
            f64::MAX
        });
        let tolerance = (cut.unit * 0.001).clamp(0.2, 0.5);
        let rings = cut.piece(id).rings_with_gap(tolerance, -look.overlap);
        let center = cut.graph.cells[id].center;
        let mut builder = Builder {
            mesh: Self::default(),
            center,
            picture: cut.size.to_vector(),
            metres_per_pixel: metres_per_pixel(puzzle),
        };
        builder.face(&Surface::new(&rings, width), drop, steepness);
        if thickness > 0.0 {
            builder.body(&Surface::new(&rings, 0.0), drop, thickness);
        }
        builder.mesh
    }
}

impl Builder {
    /// The surface faces `lean` in the picture's plane, and `rise` towards the viewer.
    fn vertex(&mut self, point: Point, depth: f64, lean: Vector, rise: f64) -> u32 {
        let (offset, uv) = (
            (point - self.center) * self.metres_per_pixel,
            point.to_vector().component_div(self.picture),
        );
        let normal = euclid::default::Vector3D::new(lean.x, -lean.y, rise)
            .try_normalize()
            .unwrap_or((0.0, 0.0, 1.0).into());
        let values = [
            offset.x,
            -offset.y,
            -depth * self.metres_per_pixel,
            normal.x,
            normal.y,
            normal.z,
            uv.x,
            uv.y,
        ];
        self.mesh
            .vertices
            .push(values.map(|value| value as f32 + 0.0));
        self.mesh.vertices.len() as u32 - 1
    }

    /// The vertices for the arriving and the leaving segment, which are one where the rim is smooth.
    fn rim_vertices(&mut self, rim: &RimPoint, depth: f64, lean: f64, rise: f64) -> [u32; 2] {
        let mut facing =
            |heading: Vector| self.vertex(rim.point, depth, inward(heading) * -lean, rise);
        if !Sharpness::OF_MESH.is_corner(rim.arriving, rim.leaving) {
            return [facing(rim.arriving + rim.leaving); 2];
        }
        [rim.arriving, rim.leaving].map(facing)
    }

    fn face(&mut self, surface: &Surface, drop: f64, steepness: f64) {
        let mut vertices: Vec<_> = surface
            .rim
            .iter()
            .map(|rim| self.rim_vertices(rim, drop, steepness, 1.0))
            .collect();
        vertices.extend(
            surface
                .inset
                .iter()
                .map(|&point| [self.vertex(point, 0.0, Vector::zero(), 1.0); 2]),
        );
        self.mesh
            .front
            .extend(surface.triangles.iter().map(|&[a, b, c]| {
                let middle = surface
                    .point(a)
                    .lerp(surface.point(b), 0.5)
                    .lerp(surface.point(c), 1.0 / 3.0);
                let is_leaving =
                    |rim: &RimPoint| (middle - rim.point).dot(rim.arriving + rim.leaving) > 0.0;
                [c, b, a].map(|corner| {
                    vertices[corner][usize::from(surface.rim.get(corner).is_some_and(is_leaving))]
                })
            }));
    }

    /// `surface` is flat.
    fn body(&mut self, surface: &Surface, drop: f64, thickness: f64) {
        let wall: Vec<_> = surface
            .rim
            .iter()
            .map(|rim| [drop, thickness].map(|depth| self.rim_vertices(rim, depth, 1.0, 0.0)))
            .collect();
        for (rim, [[_, upper], [_, lower]]) in surface.rim.iter().zip(wall.iter().copied()) {
            let [[next_upper, _], [next_lower, _]] = wall[rim.next];
            self.mesh
                .body
                .extend([[upper, next_upper, lower], [next_upper, next_lower, lower]]);
        }
        let back: Vec<_> = surface
            .rim
            .iter()
            .map(|rim| self.vertex(rim.point, thickness, Vector::zero(), -1.0))
            .collect();
        self.mesh.body.extend(
            surface
                .triangles
                .iter()
                .map(|corners| corners.map(|corner| back[corner])),
        );
    }
}
