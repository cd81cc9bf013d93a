//! Godot 4 scenes of the solved puzzle: one of sprites, and one that the run-time shader draws.

use crate::error::Result;
use crate::export::Source;
use crate::export::describe::Outline;
use crate::export::images::Kind;
use crate::export::manifest::{Manifest, Piece, Runtime};
use crate::export::runtime;
use crate::export::text::{json, listed, printable, rounded};
use crate::geometry::Rect;
use crate::render::Layer;
use std::collections::HashMap;
use std::fmt::Write;

pub(super) fn write(source: &Source, manifest: &Manifest, outlines: &[Outline]) -> Result<()> {
    if source.painter.options.exports.has_sprites() {
        let text = scene(source, manifest, outlines, |resources, piece| {
            let shadow = sprite(resources, manifest, piece, Some(Layer::Shadow));
            let shadow = shadow.map(|properties| ("Shadow", properties + "z_index = -1\n"));
            shadow
                .into_iter()
                .chain(sprite(resources, manifest, piece, None).map(|sprite| ("Sprite", sprite)))
                .collect()
        });
        source.put_text("puzzle.tscn", text)?;
    }
    let Some(files) = &manifest.runtime else { return Ok(()) };
    let drawn = |resources: &mut Resources, piece: &Piece| vec![("Sprite", shaded(resources, source, files, piece))];
    source.put_text("runtime.tscn", scene(source, manifest, outlines, drawn))
}

/// The resources of a scene, each declared once.
#[derive(Default)]
struct Resources {
    external: String,
    internal: String,
    references: HashMap<String, String>,
}

impl Resources {
    fn file(&mut self, class: &str, path: &str) -> String {
        let id = self.references.len() + 1;
        let declare = || {
            let _ = writeln!(self.external, "[ext_resource type=\"{class}\" path=\"{path}\" id=\"{id}\"]");
            format!("ExtResource(\"{id}\")")
        };
        self.references.entry(path.into()).or_insert_with(declare).clone()
    }

    fn inline(&mut self, class: &str, properties: &str) -> String {
        let id = self.references.len() + 1;
        let declare = || {
            let _ = write!(self.internal, "\n[sub_resource type=\"{class}\" id=\"{class}_{id}\"]\n{properties}");
            format!("SubResource(\"{class}_{id}\")")
        };
        self.references.entry(properties.into()).or_insert_with(declare).clone()
    }
}

/// `sprites` gives the name and properties of each of a piece's `Sprite2D` nodes.
fn scene(
    source: &Source,
    manifest: &Manifest,
    outlines: &[Outline],
    sprites: impl Fn(&mut Resources, &Piece) -> Vec<(&'static str, String)>,
) -> String {
    let mut resources = Resources::default();
    // With no control characters, Godot's strings are JSON's.
    let mut nodes =
        format!("\n[node name=\"Puzzle\" type=\"Node2D\"]\nmetadata/title = {}\n", json(&printable(&source.name)));
    for (piece, outline) in manifest.pieces.iter().zip(outlines) {
        let (id, name, center) = (piece.id, format!("Piece{:04}", piece.id), piece.center);
        let _ = write!(
            nodes,
            "\n[node name=\"{name}\" type=\"Area2D\" parent=\".\"]\nposition = Vector2({}, {})\n\
             metadata/id = {id}\nmetadata/neighbors = PackedInt32Array({})\n",
            center.x,
            center.y,
            listed(source.painter.cut.graph.neighbors(id)),
        );
        for (child, properties) in sprites(&mut resources, piece) {
            let _ = write!(nodes, "\n[node name=\"{child}\" type=\"Sprite2D\" parent=\"{name}\"]\n{properties}");
        }
        let polygon = listed(outline[0].iter().flat_map(|[x, y]| [rounded(x - center.x, 4), rounded(y - center.y, 4)]));
        let _ = write!(
            nodes,
            "\n[node name=\"Shape\" type=\"CollisionPolygon2D\" parent=\"{name}\"]\npolygon = PackedVector2Array({polygon})\n"
        );
    }
    format!("[gd_scene format=3]\n\n{}{}{nodes}", resources.external, resources.internal)
}

fn sprite(resources: &mut Resources, manifest: &Manifest, piece: &Piece, kind: Kind) -> Option<String> {
    let image = piece.image(kind)?;
    let mut texture = resources.file("Texture2D", manifest.texture(piece, kind)?);
    if let Some(normal) = manifest.texture(piece, Some(Layer::Normal)).filter(|_| kind.is_none()) {
        let normal = resources.file("Texture2D", normal);
        texture =
            resources.inline("CanvasTexture", &format!("diffuse_texture = {texture}\nnormal_texture = {normal}\n"));
    }
    let offset = listed(
        [f64::from(image.rect.x) - piece.center.x, f64::from(image.rect.y) - piece.center.y].map(|at| rounded(at, 4)),
    );
    let region = image.frame.map_or(String::new(), |frame| {
        let Rect { x, y, width, height } = frame.rect;
        format!("region_enabled = true\nregion_rect = Rect2({x}, {y}, {width}, {height})\n")
    });
    Some(format!("texture = {texture}\ncentered = false\noffset = Vector2({offset})\n{region}"))
}

/// The codes are uniforms, as Godot's versions differ in what they mix into a vertex colour.
fn shaded(resources: &mut Resources, source: &Source, files: &Runtime, piece: &Piece) -> String {
    let (cut, look) = (source.painter.cut, source.painter.look);
    let [min, max] = cut.uv_corners(piece.id, 0.0);
    let region = listed([min.x, min.y, max.x - min.x, max.y - min.y].map(|at| rounded(at, 4)));
    let mut material = format!("shader = {}\n", resources.file("Shader", runtime::GODOT_SHADER));
    let masks = files.masks().map(|(name, file)| (name, resources.file("Texture2D", file)));
    let numbers =
        [("bevel", look.bevel), ("light_angle", look.light), ("overlap", look.overlap), ("stroke_width", look.outline)];
    let vectors = [
        ("stroke_color", listed(look.outline_color.0.map(|level| rounded(f64::from(level) / 255.0, 4)))),
        ("region", region.clone()),
        ("edge_codes", listed(&piece.edge_codes)),
    ];
    let numbers = numbers.map(|(name, value)| (name, format!("{:?}", rounded(value, 4))));
    for (name, value) in
        masks.into_iter().chain(numbers).chain(vectors.map(|(name, list)| (name, format!("Vector4({list})"))))
    {
        let _ = writeln!(material, "shader_parameter/{name} = {value}");
    }
    let (material, picture) =
        (resources.inline("ShaderMaterial", &material), resources.file("Texture2D", &files.picture));
    format!("material = {material}\ntexture = {picture}\nregion_enabled = true\nregion_rect = Rect2({region})\n")
}
