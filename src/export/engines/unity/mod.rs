//! `puzzle.jigsaw`, and the Unity package that imports it.
//!
//! Unity passes over a folder whose name ends in `~`, so many bakes in one project do not define the same classes.

use crate::error::Result;
use crate::export::Source;
use crate::export::describe::{Outline, uv_rect};
use crate::export::manifest::{Manifest, Piece, Position, Runtime, UvOrigin, UvRect};
use crate::export::runtime::UNITY_SHADER;
use crate::export::text::{json, rounded};
use crate::geometry::{Rect, Size};
use crate::render::Layer;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;

macro_rules! package {
    ($($name:literal),+) => { [$((concat!("unity~/", $name), include_str!(concat!("package/", $name)))),+] };
}

const PACKAGE: [(&str, &str); 6] = package!(
    "package.json",
    "Runtime/JigsawBake.asmdef",
    "Runtime/JigsawPiece.cs",
    "Runtime/JigsawMeshEffect.cs",
    "Editor/JigsawBake.Editor.asmdef",
    "Editor/JigsawImporter.cs"
);

/// The manifest as `JsonUtility` can read it: no nulls, maps or lists of lists, and y up.
#[derive(Serialize)]
struct Puzzle<'a> {
    format: u32,
    picture: Size,
    bevel: f64,
    light_angle: f64,
    overlap: f64,
    stroke_width: f64,
    stroke_color: String,
    shader: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    runtime: Option<&'a Runtime>,
    pieces: Vec<UnityPiece<'a>>,
}

#[derive(Serialize)]
struct UnityPiece<'a> {
    id: usize,
    center: Position,
    uv: UvRect,
    edge_codes: &'a [u8],
    neighbors: BTreeSet<usize>,
    /// From the centre.
    outline: Vec<Position>,
    /// The sprite first, then the layers.
    images: Vec<UnityImage<'a>>,
}

#[derive(Serialize)]
struct UnityImage<'a> {
    layer: String,
    file: &'a str,
    frame: Rect,
    /// Pixels from the frame's bottom left.
    pivot: Position,
}

pub(super) fn write(source: &Source, manifest: &Manifest, outlines: &[Outline]) -> Result<()> {
    let look = source.painter.look;
    let pieces =
        manifest.pieces.par_iter().zip(outlines).map(|(piece, outline)| convert(source, manifest, piece, outline));
    let puzzle = Puzzle {
        format: manifest.format,
        picture: manifest.picture,
        bevel: look.bevel,
        light_angle: look.light,
        overlap: look.overlap,
        stroke_width: look.outline,
        stroke_color: look.outline_color.to_string(),
        shader: if manifest.runtime.is_some() { UNITY_SHADER } else { "" },
        runtime: manifest.runtime.as_ref(),
        pieces: pieces.collect(),
    };
    source.put_text("puzzle.jigsaw", json(&puzzle) + "\n")?;
    PACKAGE.into_iter().try_for_each(|(name, text)| source.put_text(name, text))
}

fn convert<'a>(source: &Source, manifest: &'a Manifest, piece: &'a Piece, outline: &Outline) -> UnityPiece<'a> {
    let position = |x: f64, y: f64| Position { x: rounded(x, 4), y: rounded(y, 4) };
    let (center, size) = (piece.center, manifest.picture.to_vector());
    let image = |kind: Option<Layer>| {
        let image = piece.image(kind)?;
        let from_bottom = |frame: crate::Frame| {
            let page = manifest.page(kind, frame.page)?;
            Some(Rect { y: page.height as i32 - frame.rect.bottom(), ..frame.rect })
        };
        let pivot = manifest.pivot(piece, kind);
        Some(UnityImage {
            layer: kind.map_or("sprite".into(), |layer| layer.to_string()),
            file: manifest.texture(piece, kind)?,
            frame: image.frame.and_then(from_bottom).unwrap_or(image.rect.size().rect()),
            pivot: position(pivot.x - f64::from(image.rect.x), f64::from(image.rect.bottom()) - pivot.y),
        })
    };
    let corners = source.painter.cut.uv_corners(piece.id, manifest.overlap);
    UnityPiece {
        id: piece.id,
        center: position(center.x, size.y - center.y),
        uv: uv_rect(corners, manifest.picture, UvOrigin::BottomLeft),
        edge_codes: &piece.edge_codes,
        neighbors: source.painter.cut.graph.neighbors(piece.id),
        outline: outline[0].iter().map(|[x, y]| position(x - center.x, center.y - y)).collect(),
        images: [None].into_iter().chain(piece.layers.keys().copied().map(Some)).filter_map(image).collect(),
    }
}
