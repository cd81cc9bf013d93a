//! `manifest.json`. `docs/manifest.md` describes each field, and `docs/manifest.schema.json` checks it.

mod atlas;
mod describe;
mod piece;
mod uv;

pub use atlas::{Atlas, Frame, Page};
pub(crate) use describe::{PieceImages, Settings};
pub use piece::{LayerImage, Piece, PieceEdge};
pub use uv::{UvOrigin, UvRect};

use crate::cut::{Grid, Lattice, Tabs};
use crate::geometry::{Position, Size};
use crate::render::{Layer, Part};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) const MANIFEST: &str = "manifest.json";
const FORMAT: u32 = 1;

/// Everything that a game needs to know of a bake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The version of this format.
    pub format: u32,
    /// The size of the solved picture.
    pub picture: Size,
    /// The scale that the picture is at.
    pub scale: f64,
    /// The pattern of cells.
    pub lattice: Lattice,
    /// The columns and rows, on the grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// How uneven the cells are, from 0 to 1.
    pub irregularity: f64,
    /// Whether the puzzle has a shape other than the rectangle.
    pub silhouette: bool,
    /// Whether the cut is a user's drawing. The lattice, seed and tabs then mean nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut_lines: bool,
    /// The seed of the cut.
    pub seed: u32,
    /// Which way the tabs point.
    #[serde(default)]
    pub tabs: Tabs,
    /// The corner that `uv` counts from.
    pub uv_origin: UvOrigin,
    /// Pixels in one cell of a mask tile.
    pub cell_size: f64,
    /// The strength of the bevel's light.
    pub bevel: f64,
    /// The strength of the dark line along every cut.
    #[serde(default)]
    pub groove: f64,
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
    /// In pixels right and down: how far a `shadow` has been moved, or a `wall` falls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<[i32; 2]>,
    /// Of `shadow`: the blur radius in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blur: Option<f64>,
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

impl Manifest {
    /// The atlas's pages of one part; none without an atlas.
    pub(crate) fn pages(&self, part: Part) -> &[Page] {
        match (&self.atlas, part) {
            (None, _) => &[],
            (Some(atlas), Part::Sprite) => &atlas.pages,
            (Some(atlas), Part::Layer(layer)) => {
                atlas.layers.get(&layer).map_or(&[], Vec::as_slice)
            }
        }
    }

    /// The sprite, and then each baked layer.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        [Part::Sprite]
            .into_iter()
            .chain(self.layers.keys().copied().map(Part::Layer))
    }

    /// The pivot of one of a piece's images. A back lies in the picture turned over.
    pub(crate) fn pivot(&self, piece: &Piece, part: Part) -> Position {
        match part {
            Part::Layer(Layer::Back) => Position::new(
                f64::from(self.picture.width) - piece.center.x,
                piece.center.y,
            ),
            _ => piece.center,
        }
    }

    /// The file to draw one of a piece's images from: its page if it has one.
    pub(crate) fn texture(&self, piece: &Piece, part: Part) -> Option<String> {
        let image = piece.image(part)?;
        match image.frame {
            Some(frame) => Some(self.pages(part).get(frame.page)?.file.clone()),
            None => image.file,
        }
    }

    /// Indented, with one piece on each line: readable, small, and kind to a diff. The manifest ends as it was.
    pub(crate) fn write_json(&mut self) -> String {
        const PLAIN_DATA: &str = "a manifest holds only numbers, strings and lists";
        let pieces = std::mem::take(&mut self.pieces);
        let head = serde_json::to_string_pretty(self).expect(PLAIN_DATA);
        let lines: Vec<_> = pieces
            .par_iter()
            .map(|piece| serde_json::to_string(piece).expect(PLAIN_DATA))
            .collect();
        self.pieces = pieces;
        let head = head.strip_suffix("]\n}").expect("the pieces come last");
        [head, "\n    ", &lines.join(",\n    "), "\n  ]\n}\n"].concat()
    }
}
