//! `puzzle.glb`: a node and a mesh for each piece, and one copy of the picture.

mod mesh;
mod surface;

use super::Source;
use super::text::json;
use crate::error::{Error, Result};
use crate::photo::PictureFile;
use crate::render::{Back, Painter};
use crate::sink::Kind;
use mesh::{METRES_PER_PIXEL, Mesh, Vertex};
use rayon::prelude::*;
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

pub(super) fn write(source: &Source, picture: &PictureFile) -> Result<()> {
    let Painter { cut, .. } = source.painter;
    let meshes: Vec<_> = (0..cut.pieces()).into_par_iter().map(|id| Mesh::of_piece(&source.painter, id)).collect();
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let [mut accessors, mut described, mut nodes] = [const { Vec::<String>::new() }; 3];
    for (id, mesh) in meshes.into_iter().enumerate() {
        let (first, name) = (accessors.len(), format!("Piece{id:04}"));
        accessors.extend(add_vertices(&mesh, &mut vertices));
        let mut primitives = Vec::new();
        for (material, triangles) in
            [&mesh.front, &mesh.body].into_iter().enumerate().filter(|(_, list)| !list.is_empty())
        {
            let uv = if material == 0 { format!(r#","TEXCOORD_0":{}"#, first + 2) } else { String::new() };
            primitives.push(format!(
                r#"{{"attributes":{{"POSITION":{first},"NORMAL":{}{uv}}},"indices":{},"material":{material}}}"#,
                first + 1,
                accessors.len()
            ));
            accessors.push(add_indices(triangles, mesh.vertices.len(), &mut indices));
        }
        described.push(format!(r#"{{"name":"{name}","primitives":[{}]}}"#, primitives.join(",")));
        let from_middle = (cut.graph.cells[id].center - cut.size.to_vector() / 2.0) * METRES_PER_PIXEL;
        nodes.push(format!(
            r#"{{"name":"{name}","mesh":{id},"translation":{},"extras":{{"id":{id},"neighbors":{}}}}}"#,
            json(&[from_middle.x as f32, -from_middle.y as f32, 0.0]),
            json(&cut.graph.neighbors(id)),
        ));
    }
    let views = [vertices.as_slice(), &indices, &picture.bytes];
    let head = json(&scene(source, views.map(<[u8]>::len), picture.media_type));
    let [accessors, described, nodes] = [accessors, described, nodes].map(|list| list.join(","));
    let document = format!(r#"{{"nodes":[{nodes}],"meshes":[{described}],"accessors":[{accessors}],{}"#, &head[1..]);
    let too_large = || Error::input(source.path, "puzzle.glb would pass the format's 4 GB", "Use `max_size`.");
    source.sink.put("puzzle.glb", Kind::Binary, container(document.as_bytes(), views).ok_or_else(too_large)?)
}

/// The accessors of the positions, the normals and the UVs.
fn add_vertices(mesh: &Mesh, view: &mut Vec<u8>) -> [String; 3] {
    let (start, count) = (view.len(), mesh.vertices.len());
    view.extend_from_slice(bytemuck::cast_slice(&mesh.vertices));
    let extreme = |pick: fn(f32, f32) -> f32| {
        json(&[0, 1, 2].map(|axis| mesh.vertices.iter().map(|vertex| vertex[axis]).reduce(pick).map(f64::from)))
    };
    let bounds = format!(r#","min":{},"max":{}"#, extreme(f32::min), extreme(f32::max));
    [(0, "VEC3", bounds.as_str()), (12, "VEC3", ""), (24, "VEC2", "")].map(|(offset, kind, more)| {
        let offset = start + offset;
        format!(
            r#"{{"bufferView":0,"byteOffset":{offset},"componentType":{FLOAT},"count":{count},"type":"{kind}"{more}}}"#
        )
    })
}

/// The accessor. Only a very ragged silhouette has too many vertices for 16 bits.
fn add_indices(triangles: &[[u32; 3]], vertices: usize, view: &mut Vec<u8>) -> String {
    let (kind, bytes) = if vertices < usize::from(u16::MAX) { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
    let (start, count) = (view.len(), 3 * triangles.len());
    triangles.as_flattened().iter().for_each(|index| view.extend_from_slice(&index.to_le_bytes()[..bytes]));
    view.resize(view.len().next_multiple_of(4), 0);
    format!(r#"{{"bufferView":1,"byteOffset":{start},"componentType":{kind},"count":{count},"type":"SCALAR"}}"#)
}

/// Everything that does not grow with the pieces.
fn scene(source: &Source, [vertices, indices, image]: [usize; 3], media_type: &str) -> Value {
    let Painter { cut, options, picture, .. } = source.painter;

    let print = json!({ "baseColorTexture": { "index": 0 }, "metallicFactor": 0, "roughnessFactor": 0.6 });
    let mut materials = vec![json!({ "name": "Picture", "pbrMetallicRoughness": print })];
    if !picture.is_opaque() {
        // Nothing is blended: what is all but clear is cut out, and the rest is solid.
        (materials[0]["alphaMode"], materials[0]["alphaCutoff"]) = (json!("MASK"), json!(0.05));
    }
    if options.exports.thickness > 0.0 {
        let board =
            json!({ "baseColorFactor": board_color(&options.back), "metallicFactor": 0, "roughnessFactor": 0.9 });
        materials.push(json!({ "name": "Board", "pbrMetallicRoughness": board }));
    }
    json!({
        "asset": { "version": "2.0", "generator": "jigsaw-bake" },
        "scene": 0,
        "scenes": [{ "name": source.name, "nodes": (0..cut.pieces()).collect::<Vec<_>>() }],
        "materials": materials,
        "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }],
        "images": [{ "bufferView": 2, "mimeType": media_type }],
        "buffers": [{ "byteLength": vertices + indices + image }],
        "bufferViews": [
            { "buffer": 0, "byteLength": vertices, "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER },
            { "buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": ELEMENT_ARRAY_BUFFER },
            { "buffer": 0, "byteOffset": vertices + indices, "byteLength": image },
        ],
    })
}

/// In linear light, as glTF wants it.
fn board_color(back: &Back) -> [f32; 4] {
    let linear = |level: u8| match f64::from(level) / 255.0 {
        share @ ..=0.04045 => share / 12.92,
        share => libm::pow((share + 0.055) / 1.055, 2.4),
    };
    let [red, green, blue, _] = back.plain_color();
    [red, green, blue, 255].map(|level| linear(level) as f32)
}

/// None if it is too large for its 32-bit length.
fn container(document: &[u8], views: [&[u8]; 3]) -> Option<Vec<u8>> {
    let [text, binary] =
        [document.len(), views.iter().map(|view| view.len()).sum()].map(|bytes| bytes.next_multiple_of(4));
    let length = u32::try_from(28 + text + binary).ok()?;
    let mut file = Vec::with_capacity(length as usize);
    file.extend(
        [*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes(), (text as u32).to_le_bytes(), *b"JSON"].as_flattened(),
    );
    file.extend(document);
    file.resize(20 + text, b' ');
    file.extend([(binary as u32).to_le_bytes(), *b"BIN\0"].as_flattened());
    views.into_iter().for_each(|view| file.extend(view));
    file.resize(length as usize, 0);
    Some(file)
}
