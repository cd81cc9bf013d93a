//! Godot 4: scenes of the solved puzzle, and the add-on that loads a pack.

mod resources;
mod shaded;

use super::{Format, Images, PackSupport, WrittenPuzzle};
use crate::error::Result;
use crate::export::loaders::Source;
use crate::export::pack::{SIDECAR, loader};
use crate::export::text::{json, listed, printable};
use crate::geometry::{Rect, rounded};
use crate::manifest::{Manifest, Piece};
use crate::render::{Layer, Part};
use crate::sink::Sink;
use resources::Resources;
use std::fmt::Write;

const SPRITE_SCENE: &str = "puzzle.tscn";
const SHADER_SCENE: &str = "runtime.tscn";
const ZOOM_SHADER: &str = "puzzle.gdshader";
const SPRITE: &str = "Sprite";
const SHADOW: &str = "Shadow";
const WALL: &str = "Wall";

pub(super) const FORMAT: Format = Format {
    files: &[
        SPRITE_SCENE,
        SHADER_SCENE,
        ZOOM_SHADER,
        "runtime/jigsaw_*.gd",
        loader::GODOT_SHADER.0,
    ],
    images: Images::Batched,
    write,
    pack: Some(PackSupport {
        loader: ADD_ON[0].0,
        write: |out| loader::write(&ADD_ON, out),
        // Imported, a lossy picture would be stored losslessly, at several times its size.
        sidecar: Some((SIDECAR, "[remap]\n\nimporter=\"keep\"\n")),
        ..PackSupport::PLAIN
    }),
    ..Format::EMPTY
};

const ADD_ON: [Source; 6] = [
    (
        "runtime/jigsaw_pack.gd",
        include_str!("addon/jigsaw_pack.gd"),
    ),
    (
        "runtime/jigsaw_piece.gd",
        include_str!("addon/jigsaw_piece.gd"),
    ),
    (
        "runtime/jigsaw_puzzle.gd",
        include_str!("addon/jigsaw_puzzle.gd"),
    ),
    (
        "runtime/jigsaw_groups.gd",
        include_str!("addon/jigsaw_groups.gd"),
    ),
    (
        "runtime/jigsaw_layout.gd",
        include_str!("addon/jigsaw_layout.gd"),
    ),
    loader::GODOT_SHADER,
];

/// A `Sprite2D` under a piece.
struct Node {
    name: &'static str,
    properties: String,
}

fn write(bake: &WrittenPuzzle, out: &dyn Sink) -> Result<()> {
    let manifest = bake.manifest;
    if bake.puzzle.settings.exports.has_sprites() {
        let mut resources = Resources::default();
        let shader = format!("shader = {}\n", resources.file("Shader", ZOOM_SHADER));
        let material = format!(
            "material = {}\n",
            resources.inline("ShaderMaterial", &shader)
        );
        let layers = [(SHADOW, Layer::Shadow), (WALL, Layer::Wall)].into_iter();
        let below =
            layers.filter_map(|(name, layer)| manifest.layers.contains_key(&layer).then_some(name));
        let nodes = nodes(bake, &Vec::from_iter(below), |piece| {
            sprites(&mut resources, manifest, &material, piece)
        });
        out.put_text(ZOOM_SHADER, include_str!("zoom.gdshader").into())?;
        out.put_text(SPRITE_SCENE, resources.scene(&nodes))?;
    }
    if let Some(files) = &manifest.runtime {
        let mut resources = Resources::default();
        let material = shaded::material(
            &mut resources,
            manifest,
            files,
            &bake.puzzle.drawer.settings.look,
        );
        let nodes = nodes(bake, &[SHADOW], |piece| {
            shaded::sprites(manifest, &material, piece)
        });
        out.put_text(SHADER_SCENE, resources.scene(&nodes))?;
    }
    Ok(())
}

/// `below` names the sprites that lie under all faces, from the bottom up.
fn nodes(
    bake: &WrittenPuzzle,
    below: &[&str],
    mut sprites: impl FnMut(&Piece) -> Vec<Node>,
) -> String {
    // The lowest of them must not go below the background.
    let z_index = |steps: isize| {
        if steps == 0 {
            String::new()
        } else {
            format!("z_index = {steps}\n")
        }
    };
    let height = z_index(below.len() as isize);
    // With no control characters, Godot's strings are JSON's.
    let title = json(&printable(&bake.puzzle.name));
    let mut nodes =
        format!("\n[node name=\"Puzzle\" type=\"Node2D\"]\n{height}metadata/title = {title}\n");
    // Each change of texture costs a draw call.
    let mut pieces: Vec<_> = bake.manifest.pieces.iter().collect();
    pieces.sort_by_key(|piece| {
        [Part::Sprite, Part::Layer(Layer::Shadow)].map(|part| Some(piece.image(part)?.frame?.page))
    });
    for piece in pieces {
        let outline = bake.puzzle.cut.piece(piece.id).coarse_outline();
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
        } in sprites(piece)
        {
            let place = below.iter().position(|&name| name == child);
            let height = z_index(place.map_or(0, |place| place as isize - below.len() as isize));
            let _ = write!(
                nodes,
                "\n[node name=\"{child}\" type=\"Sprite2D\" parent=\"{name}\"]\n{height}{properties}"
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
    nodes
}

fn sprites(
    resources: &mut Resources,
    manifest: &Manifest,
    material: &str,
    piece: &Piece,
) -> Vec<Node> {
    let node = |(name, part)| {
        let properties = format!("{material}{}", sprite(resources, manifest, piece, part)?);
        Some(Node { name, properties })
    };
    [
        (SHADOW, Part::Layer(Layer::Shadow)),
        (WALL, Part::Layer(Layer::Wall)),
        (SPRITE, Part::Sprite),
    ]
    .into_iter()
    .filter_map(node)
    .collect()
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
