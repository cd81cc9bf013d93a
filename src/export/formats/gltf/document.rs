//! The JSON of `puzzle.glb`, and the buffers that it points into.

use super::mesh::{Mesh, Vertex, metres_per_pixel};
use crate::export::Puzzle;
use serde::Serialize;
use serde_json::{Value, json};

// OpenGL's numbers, as glTF uses them.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;

const VERTEX_VIEW: usize = 0;
const INDEX_VIEW: usize = 1;
const PICTURE_MATERIAL: usize = 0;
const BOARD_MATERIAL: usize = 1;

#[derive(Default, Serialize)]
pub(super) struct Document {
    nodes: Vec<Node>,
    meshes: Vec<MeshEntry>,
    accessors: Vec<Accessor>,
    #[serde(flatten)]
    rest: Value,
    #[serde(skip)]
    pub(super) vertices: Vec<u8>,
    #[serde(skip)]
    pub(super) indices: Vec<u8>,
}

#[derive(Serialize)]
struct Node {
    name: String,
    mesh: usize,
    translation: [f32; 3],
    extras: Extras,
}

#[derive(Serialize)]
struct Extras {
    id: usize,
    neighbors: Vec<usize>,
}

#[derive(Serialize)]
struct MeshEntry {
    name: String,
    primitives: Vec<Primitive>,
}

#[derive(Serialize)]
struct Primitive {
    attributes: Attributes,
    indices: usize,
    material: usize,
}

/// Each is the index of an accessor.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct Attributes {
    position: usize,
    normal: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    texcoord_0: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: usize,
    byte_offset: usize,
    component_type: u32,
    count: usize,
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(flatten)]
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    min: [f64; 3],
    max: [f64; 3],
}

impl Document {
    /// Pieces come in order of id.
    pub(super) fn add_piece(&mut self, puzzle: &Puzzle, mesh: &Mesh) {
        let (cut, id) = (&puzzle.cut, self.nodes.len());
        let attributes = self.add_vertices(&mesh.vertices);
        let faces = [
            (&mesh.front, PICTURE_MATERIAL, attributes),
            (
                &mesh.body,
                BOARD_MATERIAL,
                Attributes {
                    texcoord_0: None,
                    ..attributes
                },
            ),
        ];
        let mut primitives = Vec::new();
        for (triangles, material, attributes) in faces {
            if !triangles.is_empty() {
                primitives.push(Primitive {
                    attributes,
                    indices: self.add_indices(triangles, mesh.vertices.len()),
                    material,
                });
            }
        }
        let name = format!("Piece{id:04}");
        self.meshes.push(MeshEntry {
            name: name.clone(),
            primitives,
        });
        let from_middle =
            (cut.graph.cells[id].center - cut.size.to_vector() / 2.0) * metres_per_pixel(puzzle);
        let translation = [from_middle.x as f32, -from_middle.y as f32, 0.0];
        self.nodes.push(Node {
            name,
            mesh: id,
            translation,
            extras: Extras {
                id,
                neighbors: cut.piece(id).neighbors(),
            },
        });
    }

    fn add_accessor(&mut self, accessor: Accessor) -> usize {
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn add_vertices(&mut self, vertices: &[Vertex]) -> Attributes {
        let start = self.vertices.len();
        self.vertices
            .extend_from_slice(bytemuck::cast_slice(vertices));
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| {
                vertices
                    .iter()
                    .map(|vertex| vertex[axis])
                    .reduce(pick)
                    .map_or(0.0, f64::from)
            })
        };
        let floats = |skipped: usize, kind, bounds| Accessor {
            buffer_view: VERTEX_VIEW,
            byte_offset: start + skipped * size_of::<f32>(),
            component_type: FLOAT,
            count: vertices.len(),
            kind,
            bounds,
        };
        let bounds = Bounds {
            min: extreme(f32::min),
            max: extreme(f32::max),
        };
        Attributes {
            position: self.add_accessor(floats(0, "VEC3", Some(bounds))),
            normal: self.add_accessor(floats(3, "VEC3", None)),
            texcoord_0: Some(self.add_accessor(floats(6, "VEC2", None))),
        }
    }

    /// Only a very ragged silhouette has too many vertices for 16 bits.
    fn add_indices(&mut self, triangles: &[[u32; 3]], vertices: usize) -> usize {
        let (component_type, bytes) = if vertices < usize::from(u16::MAX) {
            (UNSIGNED_SHORT, 2)
        } else {
            (UNSIGNED_INT, 4)
        };
        let byte_offset = self.indices.len();
        for index in triangles.as_flattened() {
            self.indices
                .extend_from_slice(&index.to_le_bytes()[..bytes]);
        }
        self.indices
            .resize(self.indices.len().next_multiple_of(4), 0);
        let count = 3 * triangles.len();
        self.add_accessor(Accessor {
            buffer_view: INDEX_VIEW,
            byte_offset,
            component_type,
            count,
            kind: "SCALAR",
            bounds: None,
        })
    }

    /// Adds all that does not grow with the pieces. The picture's file is `image` bytes long.
    pub(super) fn finish(&mut self, puzzle: &Puzzle, image: usize, media_type: &str) {
        let (vertices, indices) = (self.vertices.len(), self.indices.len());
        self.rest = json!({
            "asset": { "version": "2.0", "generator": "jigsaw-bake" },
            "scene": 0,
            "scenes": [{ "name": puzzle.name, "nodes": (0..self.nodes.len()).collect::<Vec<_>>() }],
            "materials": materials(puzzle),
            "textures": [{ "source": 0, "sampler": 0 }],
            "samplers": [{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }],
            "images": [{ "bufferView": 2, "mimeType": media_type }],
            "buffers": [{ "byteLength": vertices + indices + image }],
            "bufferViews": [
                { "buffer": 0, "byteLength": vertices, "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER },
                { "buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": ELEMENT_ARRAY_BUFFER },
                { "buffer": 0, "byteOffset": vertices + indices, "byteLength": image },
            ],
        });
    }
}

fn materials(puzzle: &Puzzle) -> Vec<Value> {
    let print =
        json!({ "baseColorTexture": { "index": 0 }, "metallicFactor": 0, "roughnessFactor": 0.6 });
    let mut picture = json!({ "name": "Picture", "pbrMetallicRoughness": print });
    if !puzzle.picture.pixels.is_opaque() {
        // Nothing is blended: what is all but clear is cut out, and the rest is solid.
        picture["alphaMode"] = json!("MASK");
        picture["alphaCutoff"] = json!(0.05);
    }
    if puzzle.settings.exports.thickness == 0.0 {
        return vec![picture];
    }
    let color = puzzle.settings.board_color.map(linear);
    let board = json!({ "baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": 0.9 });
    vec![
        picture,
        json!({ "name": "Board", "pbrMetallicRoughness": board }),
    ]
}

/// From sRGB to linear light, as glTF wants a colour.
fn linear(level: u8) -> f32 {
    match f64::from(level) / 255.0 {
        share @ ..=0.04045 => (share / 12.92) as f32,
        share => libm::pow((share + 0.055) / 1.055, 2.4) as f32,
    }
}
