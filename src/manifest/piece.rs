//! The manifest's account of one piece.

use super::{Frame, UvRect};
use crate::cut::SideKind;
use crate::geometry::{Position, Rect};
use crate::render::{Layer, Part};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    /// The name of its figure, if it is a figure piece.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figure: Option<String>,
    /// The title or id of its region, if it comes from a map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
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

impl Piece {
    pub(crate) fn image(&self, part: Part) -> Option<LayerImage> {
        match part {
            Part::Sprite => Some(LayerImage {
                file: self.file.clone(),
                rect: self.rect,
                frame: self.frame,
            }),
            Part::Layer(layer) => self.layers.get(&layer).cloned(),
        }
    }
}
