//! `manifest.json`. `docs/manifest.md` describes each field, and `docs/manifest.schema.json` checks it.

use super::text::rounded;
use crate::choice::choice;
use crate::cut::{Grid, Lattice, SideKind};
use crate::geometry::{Rect, Size};
use crate::render::Layer;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) const MANIFEST: &str = "manifest.json";
pub(super) const FORMAT: u32 = 1;

choice! {
    /// The corner of the picture that UV coordinates count from.
    #[derive(Default)]
    UvOrigin {
        /// As in Unity and OpenGL
        #[default]
        BottomLeft = "bottom-left",
        /// As in Godot, glTF and on the web
        TopLeft = "top-left",
    }
}

/// Everything that a game needs to know of a bake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of this format.
    pub format: u32,
    /// The size of the solved picture.
    pub picture: Size,
    /// The `--scale` that the picture is at.
    pub scale: f64,
    /// The pattern of cells.
    pub lattice: Lattice,
    /// The columns and rows, on the grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// How uneven the cells are, from 0 to 1.
    pub irregularity: f64,
    /// Whether the puzzle has the shape of the picture's visible part.
    pub silhouette: bool,
    /// The seed of the cut.
    pub seed: u32,
    /// The corner that `uv` counts from.
    pub uv_origin: UvOrigin,
    /// Pixels in one cell of a mask tile.
    pub cell_size: f64,
    /// The strength of the bevel's light.
    pub bevel: f64,
    /// The light's direction, in degrees counter-clockwise from the right.
    pub light: f64,
    /// Pixels that each side with a neighbour has grown by.
    pub overlap: f64,
    /// The stroke along the rim, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stroke: Option<Stroke>,
    /// Whether sprites are trimmed to their pieces.
    pub trimmed: bool,
    /// The mask set.
    pub masks: MaskInfo,
    /// The layers that were baked.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<Layer, LayerInfo>,
    /// How far each piece's `outline` may lie from the cut, in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline_tolerance: Option<f64>,
    /// The atlas, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub atlas: Option<Atlas>,
    /// The files of the run-time shader, if they were exported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<Runtime>,
    /// The pieces, by id.
    pub pieces: Vec<Piece>,
}

/// The mask set that a bake used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaskInfo {
    /// The style's name, or the folder's.
    pub name: String,
    /// A tile's width and height in pixels.
    pub tile_size: u32,
    /// Tiles across each atlas.
    pub columns: u32,
    /// Tiles down each atlas.
    pub rows: u32,
    /// For each theme, the fractions of its tab's side between which nothing stretches.
    pub spans: Vec<[f64; 2]>,
}

/// One piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its index, in reading order.
    pub id: usize,
    /// Its column from 0, on the grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// Its row from 0, on the grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    /// The sprite, relative to the manifest, if it is a file of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Where the sprite lies in the solved picture.
    pub rect: Rect,
    /// Where the sprite lies in the atlas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    /// The pivot: the centre of the cell.
    pub center: Position,
    /// The part of the picture that holds the piece.
    pub uv: UvRect,
    /// `kind × 100 + theme` for each of `edges`.
    pub edge_codes: Vec<u8>,
    /// The sides, clockwise; on the grid, from the top.
    pub edges: Vec<PieceEdge>,
    /// Its further images.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<Layer, LayerImage>,
    /// Its clockwise outline as `[x, y]`, if outlines were exported.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<[f64; 2]>,
    /// The holes in it, each the other way round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Vec<[f64; 2]>>,
}

/// A point in picture pixels, y down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// From the left.
    pub x: f64,
    /// From the top.
    pub y: f64,
}

/// A rect in fractions of an image, counted from the manifest's `uv_origin`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UvRect {
    /// The left edge.
    pub x: f64,
    /// The edge nearer to the origin.
    pub y: f64,
    /// The share of the image's width.
    pub width: f64,
    /// The share of the image's height.
    pub height: f64,
}

/// One side of a piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PieceEdge {
    /// Flat, tab or blank.
    pub kind: SideKind,
    /// The tile of the atlas; 0 for a flat side.
    pub theme: u8,
    /// The id of the piece across this side.
    pub neighbor: Option<usize>,
    /// The corner where the side starts.
    pub start: Position,
    /// The corner where it ends.
    pub end: Position,
    /// The size of its tab or blank against `cell_size`; 0 for a flat side.
    pub tab_scale: f64,
    /// Whether it follows the silhouette between its corners.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub silhouette: bool,
}

/// The stroke along each piece's rim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    /// In pixels.
    pub width: f64,
    /// As `#rrggbbaa`.
    pub color: String,
}

/// The settings that one layer was baked with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerInfo {
    /// Of `sdf`: the pixels from the cut at which it reaches 0 and 255.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<u32>,
    /// Of `shadow`: the pixels right and down that its rects have been moved by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<[i32; 2]>,
    /// Of `shadow`: the blur radius in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blur: Option<f64>,
}

/// One layer of one piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerImage {
    /// The image, relative to the manifest, if it is a file of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Where it lies in the solved picture; for `back`, in the picture turned over.
    pub rect: Rect,
    /// Where it lies on the layer's pages of the atlas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
}

/// The pages that the images are packed on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Atlas {
    /// The least pixels between two frames.
    pub padding: u32,
    /// The sprites' pages.
    pub pages: Vec<Page>,
    /// Each layer's pages.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<Layer, Vec<Page>>,
}

/// One image of an atlas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Page {
    /// Relative to the manifest.
    pub file: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// An image's place in an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The index of its page.
    pub page: usize,
    /// In pixels from the page's top left.
    #[serde(flatten)]
    pub rect: Rect,
    /// The same in fractions of the page.
    pub uv: UvRect,
}

/// The textures of the run-time shader, relative to the manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Runtime {
    /// The upright picture.
    pub picture: String,
    /// The flat tile.
    pub flat: String,
    /// The atlas of tabs.
    pub tab: String,
    /// The atlas of blanks.
    pub blank: String,
    /// The distances to each tab's cut.
    pub distance: String,
    /// The width of these files' tiles, in pixels.
    pub tile_size: u32,
}

impl Runtime {
    /// Each mask's uniform and file.
    pub(super) fn masks(&self) -> [(&'static str, &str); 4] {
        [
            ("flat_mask", &self.flat),
            ("tab_mask", &self.tab),
            ("blank_mask", &self.blank),
            ("distance_mask", &self.distance),
        ]
    }
}

impl Piece {
    /// One of its layers, or its sprite.
    pub(super) fn image(&self, kind: Option<Layer>) -> Option<LayerImage> {
        let sprite = || LayerImage { file: self.file.clone(), rect: self.rect, frame: self.frame };
        kind.map_or_else(|| Some(sprite()), |layer| self.layers.get(&layer).cloned())
    }
}

impl Manifest {
    pub(super) fn page(&self, kind: Option<Layer>, index: usize) -> Option<&Page> {
        let atlas = self.atlas.as_ref()?;
        kind.map_or(Some(&atlas.pages), |layer| atlas.layers.get(&layer))?.get(index)
    }

    /// The pivot of one of a piece's images. A back lies in the picture turned over.
    pub(super) fn pivot(&self, piece: &Piece, kind: Option<Layer>) -> Position {
        let Position { x, y } = piece.center;
        Position { x: if kind == Some(Layer::Back) { rounded(f64::from(self.picture.width) - x, 4) } else { x }, y }
    }

    /// The file to draw one of a piece's images from: its page if it has one.
    pub(super) fn texture<'a>(&'a self, piece: &'a Piece, kind: Option<Layer>) -> Option<&'a str> {
        let (file, frame) = match kind {
            Some(layer) => piece.layers.get(&layer).map(|image| (&image.file, image.frame))?,
            None => (&piece.file, piece.frame),
        };
        frame.map_or(file.as_deref(), |frame| Some(&self.page(kind, frame.page)?.file))
    }
}
