//! Godot 4 scenes of the solved puzzle: one of sprites, and one that the run-time shader draws.

use super::{Described, Format, Images, runtime};
use crate::error::Result;
use crate::export::Puzzle;
use crate::export::text::{json, listed, printable};
use crate::geometry::{Rect, rounded};
use crate::manifest::{Manifest, Piece, Runtime};
use crate::render::{Layer, Part};
use crate::sink::Sink;
use std::collections::HashMap;
use std::fmt::Write;

const SPRITE_SCENE: &str = "puzzle.tscn";
const SHADER_SCENE: &str = "runtime.tscn";

pub(super) const FORMAT: Format = Format {
    files: &[SPRITE_SCENE, SHADER_SCENE],
    images: Images::SpritesOrShader,
    needs_outlines: true,
    write,
    ..Format::EMPTY
};

/// A `Sprite2D` under a piece.
struct Node {
    name: &'static str,
    properties: String,
}

fn write(bake: &Described, out: &dyn Sink) -> Result<()> {
    if bake.puzzle.settings.exports.has_sprites() {
        out.put_text(
            SPRITE_SCENE,
            scene(bake, |resources, piece| {
                sprites(resources, bake.manifest, piece)
            }),
        )?;
    }
    if let Some(files) = &bake.manifest.runtime {
        out.put_text(
            SHADER_SCENE,
            scene(bake, |resources, piece| {
                vec![shaded(resources, bake.puzzle, files, piece)]
            }),
        )?;
    }
    Ok(())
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
            let _ = writeln!(
                self.external,
                "[ext_resource type=\"{class}\" path=\"{path}\" id=\"{id}\"]"
            );
            format!("ExtResource(\"{id}\")")
        };
        self.references
            .entry(path.into())
            .or_insert_with(declare)
            .clone()
    }

    fn inline(&mut self, class: &str, properties: &str) -> String {
        let id = self.references.len() + 1;
        let declare = || {
            let _ = write!(
                self.internal,
                "\n[sub_resource type=\"{class}\" id=\"{class}_{id}\"]\n{properties}"
            );
            format!("SubResource(\"{class}_{id}\")")
        };
        self.references
            .entry(properties.into())
            .or_insert_with(declare)
            .clone()
    }
}

fn scene(bake: &Described, sprites: impl Fn(&mut Resources, &Piece) -> Vec<Node>) -> String {
    let mut resources = Resources::default();
    // With no control characters, Godot's strings are JSON's.
    let mut nodes = format!(
        "\n[node name=\"Puzzle\" type=\"Node2D\"]\nmetadata/title = {}\n",
        json(&printable(&bake.puzzle.name))
    );
    for (piece, outline) in bake.manifest.pieces.iter().zip(bake.outlines) {
        let (id, name, center) = (piece.id, format!("Piece{:04}", piece.id), piece.center);
        let _ = write!(
            nodes,
            "\n[node name=\"{name}\" type=\"Area2D\" parent=\".\"]\nposition = Vector2({}, {})\n\
             metadata/id = {id}\nmetadata/neighbors = PackedInt32Array({})\n",
            center.x,
            center.y,
            listed(bake.puzzle.cut.piece(id).neighbors()),
        );
        for Node {
            name: child,
            properties,
        } in sprites(&mut resources, piece)
        {
            let _ = write!(
                nodes,
                "\n[node name=\"{child}\" type=\"Sprite2D\" parent=\"{name}\"]\n{properties}"
            );
        }
        let polygon = listed(
            outline
                .points
                .iter()
                .flat_map(|[x, y]| [rounded(x - center.x, 4), rounded(y - center.y, 4)]),
        );
        let _ = write!(
            nodes,
            "\n[node name=\"Shape\" type=\"CollisionPolygon2D\" parent=\"{name}\"]\npolygon = PackedVector2Array({polygon})\n"
        );
    }
    format!(
        "[gd_scene format=3]\n\n{}{}{nodes}",
        resources.external, resources.internal
    )
}

fn sprites(resources: &mut Resources, manifest: &Manifest, piece: &Piece) -> Vec<Node> {
    let mut nodes = Vec::new();
    if let Some(properties) = sprite(resources, manifest, piece, Part::Layer(Layer::Shadow)) {
        nodes.push(Node {
            name: "Shadow",
            properties: properties + "z_index = -1\n",
        });
    }
    if let Some(properties) = sprite(resources, manifest, piece, Part::Sprite) {
        nodes.push(Node {
            name: "Sprite",
            properties,
        });
    }
    nodes
}

fn sprite(
    resources: &mut Resources,
    manifest: &Manifest,
    piece: &Piece,
    part: Part,
) -> Option<String> {
    let image = piece.image(part)?;
    let mut texture = resources.file("Texture2D", &manifest.texture(piece, part)?);
    if part == Part::Sprite
        && let Some(normal) = manifest.texture(piece, Part::Layer(Layer::Normal))
    {
        let normal = resources.file("Texture2D", &normal);
        texture = resources.inline(
            "CanvasTexture",
            &format!("diffuse_texture = {texture}\nnormal_texture = {normal}\n"),
        );
    }
    let offset = listed(
        [
            f64::from(image.rect.x) - piece.center.x,
            f64::from(image.rect.y) - piece.center.y,
        ]
        .map(|at| rounded(at, 4)),
    );
    let region = image.frame.map_or(String::new(), |frame| {
        let Rect {
            x,
            y,
            width,
            height,
        } = frame.rect;
        format!("region_enabled = true\nregion_rect = Rect2({x}, {y}, {width}, {height})\n")
    });
    Some(format!(
        "texture = {texture}\ncentered = false\noffset = Vector2({offset})\n{region}"
    ))
}

/// The codes are uniforms, as Godot's versions differ in what they mix into a vertex colour.
fn shaded(resources: &mut Resources, puzzle: &Puzzle, files: &Runtime, piece: &Piece) -> Node {
    let look = puzzle.renderer.settings().look;
    let [min, max] = puzzle.renderer.uv_corners(piece.id);
    let region = listed([min.x, min.y, max.x - min.x, max.y - min.y].map(|at| rounded(at, 4)));
    let number = |value: f64| format!("{:?}", rounded(value, 4));
    let stroke_color = listed(
        look.outline_color
            .0
            .map(|level| rounded(f64::from(level) / 255.0, 4)),
    );
    let mut material = format!(
        "shader = {}\n",
        resources.file("Shader", runtime::GODOT_SHADER)
    );
    let parameters = [
        ("flat_mask", resources.file("Texture2D", &files.flat)),
        ("tab_mask", resources.file("Texture2D", &files.tab)),
        ("blank_mask", resources.file("Texture2D", &files.blank)),
        (
            "distance_mask",
            resources.file("Texture2D", &files.distance),
        ),
        ("bevel", number(look.bevel)),
        ("groove", number(look.groove())),
        ("light_angle", number(look.light)),
        ("overlap", number(look.overlap)),
        ("stroke_width", number(look.outline)),
        ("stroke_color", format!("Vector4({stroke_color})")),
        ("region", format!("Vector4({region})")),
        (
            "edge_codes",
            format!("Vector4({})", listed(&piece.edge_codes)),
        ),
    ];
    for (name, value) in parameters {
        let _ = writeln!(material, "shader_parameter/{name} = {value}");
    }
    let material = resources.inline("ShaderMaterial", &material);
    let picture = resources.file("Texture2D", &files.picture);
    let properties = format!(
        "material = {material}\ntexture = {picture}\nregion_enabled = true\nregion_rect = Rect2({region})\n"
    );
    Node {
        name: "Sprite",
        properties,
    }
}
