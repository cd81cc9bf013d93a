//! `puzzle.jigsaw`, and the Unity package that imports it.

mod package;

use super::runtime::UNITY_SHADER;
use super::{Format, Images, PackSupport, WrittenPuzzle};
use crate::cut::Outline;
use crate::error::Result;
use crate::export::pack::{BYTES, LookEntry, loader};
use crate::export::text::json;
use crate::geometry::{Position, Rect, Size};
use crate::manifest::{Manifest, Piece, Runtime, UvOrigin, UvRect};
use crate::render::Part;
use crate::sink::Sink;
use rayon::prelude::*;
use serde::Serialize;

const PUZZLE: &str = "puzzle.jigsaw";

pub(super) const FORMAT: Format = Format {
    files: &[
        PUZZLE,
        "unity~/package.json",
        "unity~/*/Jigsaw*.cs",
        "unity~/*/Jigsaw*.asmdef",
        "unity~/*.meta",
        loader::UNITY_SHADER.0,
    ],
    images: Images::SpritesOrShader,
    reads_webp: false,
    needs_outlines: true,
    write,
    pack: Some(PackSupport {
        loader: "unity~/package.json",
        write: package::write,
        // A build would hold an imported picture uncompressed.
        image_ending: BYTES,
        ..PackSupport::PLAIN
    }),
    ..Format::EMPTY
};

/// The manifest as `JsonUtility` can read it: no nulls, maps or lists of lists, and y up.
#[derive(Serialize)]
struct UnityPuzzle<'a> {
    format: u32,
    picture: Size,
    look: LookEntry,
    shader: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    runtime: Option<&'a Runtime>,
    pieces: Vec<UnityPiece<'a>>,
}

#[derive(Serialize)]
struct UnityPiece<'a> {
    id: usize,
    border: bool,
    center: Position,
    uv: UvRect,
    edge_codes: &'a [u8],
    neighbors: Vec<usize>,
    /// From the centre.
    outline: Vec<Position>,
    /// The sprite first, then the layers.
    images: Vec<UnityImage>,
}

#[derive(Serialize)]
struct UnityImage {
    layer: String,
    file: String,
    texture_width: u32,
    frame: Rect,
    /// Pixels from the frame's bottom left.
    pivot: Position,
}

fn write(bake: &WrittenPuzzle, out: &dyn Sink) -> Result<()> {
    let (manifest, look) = (bake.manifest, bake.puzzle.drawer.settings.look);
    let pieces = manifest
        .pieces
        .par_iter()
        .zip(bake.outlines)
        .map(|(piece, outline)| convert(bake, piece, outline));
    let puzzle = UnityPuzzle {
        format: manifest.format,
        picture: manifest.picture,
        look: LookEntry::of(&look),
        shader: if manifest.runtime.is_some() {
            UNITY_SHADER
        } else {
            ""
        },
        runtime: manifest.runtime.as_ref(),
        pieces: pieces.collect(),
    };
    out.put_text(PUZZLE, json(&puzzle) + "\n")?;
    package::write(out)
}

fn convert<'a>(bake: &WrittenPuzzle, piece: &'a Piece, outline: &Outline) -> UnityPiece<'a> {
    let (manifest, center) = (bake.manifest, piece.center);
    UnityPiece {
        id: piece.id,
        border: bake.puzzle.cut.piece(piece.id).is_on_border(),
        center: Position::new(center.x, f64::from(manifest.picture.height) - center.y),
        uv: UvRect::new(
            bake.puzzle.drawer.uv_corners(piece.id),
            manifest.picture,
            UvOrigin::BottomLeft,
        ),
        edge_codes: &piece.edge_codes,
        neighbors: bake.puzzle.cut.piece(piece.id).neighbors(),
        outline: outline
            .points
            .iter()
            .map(|[x, y]| Position::new(x - center.x, center.y - y))
            .collect(),
        images: manifest
            .parts()
            .filter_map(|part| image(manifest, piece, part))
            .collect(),
    }
}

fn image(manifest: &Manifest, piece: &Piece, part: Part) -> Option<UnityImage> {
    let image = piece.image(part)?;
    let frame = match image.frame {
        Some(frame) => Rect {
            y: manifest.pages(part)[frame.page].height as i32 - frame.rect.bottom(),
            ..frame.rect
        },
        None => image.rect.size().rect(),
    };
    let pivot = manifest.pivot(piece, part);
    Some(UnityImage {
        layer: part.to_string(),
        file: manifest.texture(piece, part)?,
        texture_width: image
            .frame
            .map_or(frame.width, |frame| manifest.pages(part)[frame.page].width),
        frame,
        pivot: Position::new(
            pivot.x - f64::from(image.rect.x),
            f64::from(image.rect.bottom()) - pivot.y,
        ),
    })
}
