//! `manifest.json`. `docs/manifest.md` describes each field, and `docs/manifest.schema.json` checks it.

use crate::choice::choice;
use crate::cut::{Grid, SideKind};
use crate::geometry::{Rect, Size};
use serde::{Deserialize, Serialize};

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
pub struct Manifest<P = Piece> {
    /// The version of this format.
    pub format: u32,
    /// The size of the solved picture.
    pub picture: Size,
    /// The columns and rows.
    pub grid: Grid,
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
    /// Whether sprites are trimmed to their pieces.
    pub trimmed: bool,
    /// The mask set.
    pub masks: MaskInfo,
    /// The pieces, by id.
    pub pieces: Vec<P>,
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
    /// Its column, from 0.
    pub column: u32,
    /// Its row, from 0.
    pub row: u32,
    /// The sprite, relative to the manifest.
    pub file: String,
    /// Where the sprite lies in the solved picture.
    pub rect: Rect,
    /// The pivot: the centre of the cell.
    pub center: Position,
    /// The part of the picture that holds the piece.
    pub uv: UvRect,
    /// `kind × 100 + theme` for each of `edges`.
    pub edge_codes: Vec<u8>,
    /// The sides, clockwise; on the grid, from the top.
    pub edges: Vec<PieceEdge>,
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
}
