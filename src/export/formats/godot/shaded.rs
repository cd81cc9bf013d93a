//! The sprites of `runtime.tscn`, which share one material. `piece.gdshader` says how they are told apart.

use super::{Node, Resources};
use crate::export::formats::runtime::GODOT_SHADER;
use crate::export::text::listed;
use crate::geometry::{Vector, rounded};
use crate::manifest::{Manifest, Piece, Runtime};
use crate::render::Look;
use std::fmt::Write;

const PIECES_IN_A_ROW: usize = 256;
/// How much further than its piece a shadow reaches, in cells.
const HALO: f64 = 0.12;

fn cell(manifest: &Manifest) -> Vector {
    manifest
        .grid
        .map_or(Vector::zero(), |grid| grid.cell(manifest.picture))
}

/// The properties that all sprites have.
pub(super) fn material(
    resources: &mut Resources,
    manifest: &Manifest,
    files: &Runtime,
    look: &Look,
) -> String {
    let picture = resources.file("Texture2D", &files.picture);
    let number = |value: f64| format!("{:?}", rounded(value, 4));
    let stroke_color = listed(
        look.outline_color
            .0
            .map(|level| rounded(f64::from(level) / 255.0, 4)),
    );
    let step = Vector::one().component_div(manifest.picture.to_vector());
    let parameters = [
        ("pieces", table(resources, manifest)),
        ("picture", picture.clone()),
        ("flat_mask", resources.file("Texture2D", &files.flat)),
        ("tab_mask", resources.file("Texture2D", &files.tab)),
        ("blank_mask", resources.file("Texture2D", &files.blank)),
        (
            "distance_mask",
            resources.file("Texture2D", &files.distance),
        ),
        (
            "cell_size",
            format!("Vector2({})", listed(cell(manifest).to_array())),
        ),
        (
            "cover",
            format!("Vector4(0, 0, {})", listed(step.to_array())),
        ),
        ("bevel", number(look.bevel)),
        ("groove", number(look.groove())),
        ("light_angle", number(look.light)),
        ("overlap", number(look.overlap)),
        ("stroke_width", number(look.outline)),
        ("stroke_color", format!("Vector4({stroke_color})")),
    ];
    let mut material = format!("shader = {}\n", resources.file("Shader", GODOT_SHADER));
    for (name, value) in parameters {
        let _ = writeln!(material, "shader_parameter/{name} = {value}");
    }
    format!(
        "material = {}\ntexture = {picture}\n",
        resources.inline("ShaderMaterial", &material)
    )
}

/// A texture with each piece's column, row and edge codes. It holds bytes, since some GPUs halve a float's precision.
fn table(resources: &mut Resources, manifest: &Manifest) -> String {
    let mut bytes = Vec::new();
    for piece in &manifest.pieces {
        for place in [piece.column, piece.row] {
            bytes.extend((place.unwrap_or(0) as u16).to_le_bytes());
        }
        bytes.extend(&piece.edge_codes);
    }
    let rows = manifest.pieces.len().div_ceil(PIECES_IN_A_ROW);
    let width = 2 * manifest.pieces.len().min(PIECES_IN_A_ROW);
    bytes.resize(4 * width * rows, 0);
    let bytes = listed(bytes);
    let image = resources.inline(
        "Image",
        &format!("data = {{\"data\": PackedByteArray({bytes}), \"format\": \"RGBA8\", \"height\": {rows}, \"mipmaps\": false, \"width\": {width}}}\n"),
    );
    resources.inline("ImageTexture", &format!("image = {image}\n"))
}

pub(super) fn sprites(manifest: &Manifest, material: &str, piece: &Piece) -> Vec<Node> {
    let sprite = |name, role: usize, halo: f64| {
        let size = cell(manifest) / 0.6 + Vector::splat(2.0 * halo * manifest.cell_size);
        let [x, y, width, height] =
            [-size.x / 2.0, -size.y / 2.0, size.x, size.y].map(|at| rounded(at, 4));
        let [left, top] =
            [x + (4 * piece.id) as f64, y + (4 * role) as f64].map(|at| rounded(at, 4));
        let properties = format!(
            "{material}centered = false\noffset = Vector2({x}, {y})\nregion_enabled = true\nregion_rect = Rect2({left}, {top}, {width}, {height})\n"
        );
        Node { name, properties }
    };
    vec![
        sprite(super::SHADOW, 1, HALO),
        sprite(super::SPRITE, 0, 0.0),
    ]
}
