//! The geometry in `puzzle.glb`. The validator and three.js read it in `tests/browser`.

use crate::pixels::area;
use crate::sandbox::{LATTICES, STYLES, Sandbox, grey, list, number, open, point, project, ring};
use serde_json::Value;
use std::collections::HashMap;

pub struct Glb {
    pub json: Value,
    binary: Vec<u8>,
}

impl Glb {
    pub fn read(file: &[u8]) -> Self {
        let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        Self {
            json: serde_json::from_slice(&file[20..20 + length]).unwrap(),
            binary: file[28 + length..].to_vec(),
        }
    }

    /// Whether each edge of a piece's triangles is met by one that runs the other way.
    pub fn is_closed(&self, id: usize) -> bool {
        let mut edges = HashMap::new();
        let triangles = list(&self.json["meshes"][id]["primitives"])
            .iter()
            .flat_map(|primitive| self.triangles(primitive, "POSITION"));
        for corners in triangles.map(|corners| corners.map(|at| at.map(f64::to_bits))) {
            (0..3).for_each(|side| {
                *edges
                    .entry((corners[side], corners[(side + 1) % 3]))
                    .or_insert(0) += 1
            });
        }
        edges
            .iter()
            .all(|(&(from, to), &uses)| uses == 1 && edges.contains_key(&(to, from)))
    }

    /// Each triangle's corners' values of one attribute.
    fn triangles(&self, primitive: &Value, attribute: &str) -> Vec<[[f64; 3]; 3]> {
        let bytes = |accessor: &Value| {
            let accessor = &self.json["accessors"][number(accessor) as usize];
            let view = &self.json["bufferViews"][number(&accessor["bufferView"]) as usize];
            let start =
                view["byteOffset"].as_f64().unwrap_or(0.0) + number(&accessor["byteOffset"]);
            (
                &self.binary[start as usize..],
                number(&accessor["count"]) as usize,
            )
        };
        let ((indices, count), (values, _)) = (
            bytes(&primitive["indices"]),
            bytes(&primitive["attributes"][attribute]),
        );
        let vertex = |index: [u8; 2]| {
            let floats = values[32 * usize::from(u16::from_le_bytes(index))..]
                .as_chunks()
                .0;
            [0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(floats[axis])))
        };
        indices.as_chunks().0[..count]
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(vertex))
            .collect()
    }
}

#[test]
fn faces_cover_the_picture_once_and_solid_pieces_are_closed() {
    let sandbox = Sandbox::new();
    let cuts = LATTICES
        .into_iter()
        .zip(STYLES.into_iter().cycle())
        .map(|(lattice, style)| {
            (
                grey(500, 300),
                format!("--lattice {lattice} --masks {style}"),
            )
        });
    for (picture, options) in cuts.chain([(open(project("fixtures/island.png")), String::new())]) {
        let puzzle = sandbox.bake(
            &picture,
            &format!("{options} --pieces 15 --thickness 8 --export outlines --no-pieces"),
        );
        let (glb, mut covered, mut outlined) =
            (Glb::read(&sandbox.read("out/puzzle.glb")), 0.0, 0.0);
        let [width, height] = [picture.width(), picture.height()].map(f64::from);
        assert_eq!(
            [
                list(&glb.json["nodes"]).len(),
                list(&glb.json["images"]).len()
            ],
            [puzzle.pieces().len(), 1]
        );
        for (id, piece) in puzzle.pieces().iter().enumerate() {
            let ([x, y], primitives) = (
                point(&piece["center"]),
                list(&glb.json["meshes"][id]["primitives"]),
            );
            let moved =
                [0, 1].map(|axis| 1000.0 * number(&glb.json["nodes"][id]["translation"][axis]));
            assert!(
                (moved[0] + width / 2.0 - x).abs() < 1e-3
                    && (height / 2.0 - moved[1] - y).abs() < 1e-3
            );
            let [face, normals, uvs] = ["POSITION", "NORMAL", "TEXCOORD_0"]
                .map(|name| glb.triangles(&primitives[0], name));
            for triangle in &face {
                let seen = 1e6 * area(&triangle.map(|[x, y, _]| [x, y]));
                assert!(seen > -1e-4, "{options}: a triangle faces away");
                covered += seen;
            }
            for ((at, normal), uv) in face
                .as_flattened()
                .iter()
                .zip(normals.as_flattened())
                .zip(uvs.as_flattened())
            {
                assert!(
                    (uv[0] * width - x - 1000.0 * at[0]).abs() < 1e-3
                        && (uv[1] * height - y + 1000.0 * at[1]).abs() < 1e-3
                );
                assert_eq!(at[2] < 0.0, normal[2] < 0.9, "the rim is lower, and leans");
            }
            assert!(face.as_flattened().iter().any(|at| at[2] == 0.0) || options.is_empty());
            outlined += [&piece["outline"]]
                .into_iter()
                .chain(piece["holes"].as_array().into_iter().flatten())
                .map(|points| area(&ring(points)))
                .sum::<f64>();

            assert!(glb.is_closed(id), "{options}: piece {id} is open");
            let body = glb.triangles(&primitives[1], "POSITION");
            assert!(
                (body
                    .as_flattened()
                    .iter()
                    .map(|at| at[2])
                    .fold(0.0, f64::min)
                    + 0.008)
                    .abs()
                    < 1e-6
            );
        }
        assert!(
            (covered - outlined).abs() < 0.1,
            "{options}: {covered} of {outlined}"
        );
    }
}
