//! A level's file: all that a loader needs to draw, pick and join the pieces of one cut.

use crate::atlas::PackedSprite;
use crate::cut::{Cut, CutPiece};
use crate::geometry::{Rect, rounded};
use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct LevelFile {
    format: u32,
    width: u32,
    height: u32,
    cell_size: f64,
    #[serde(flatten)]
    pieces: Pieces,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Pieces {
    Grid {
        columns: u32,
        rows: u32,
        /// Four bytes for each piece, in Base64.
        edge_codes: String,
    },
    Atlas {
        atlas: String,
        /// The page's width and height, for engines that shrink a texture on import.
        atlas_size: [u32; 2],
        pieces: Vec<AtlasPiece>,
    },
}

#[derive(Serialize)]
struct AtlasPiece {
    center: [f64; 2],
    rect: [i64; 4],
    frame: [i32; 2],
    neighbors: Vec<usize>,
    border: bool,
    shape: Vec<i32>,
}

impl LevelFile {
    /// None unless the cut is the plain grid.
    pub(super) fn of_grid(cut: &Cut) -> Option<Self> {
        let grid = cut.grid.filter(|_| cut.is_plain())?;
        let codes: Vec<_> = cut.pieces().flat_map(|piece| piece.edge_codes()).collect();
        let edge_codes = BASE64_STANDARD.encode(codes);
        Some(Self::new(
            cut,
            Pieces::Grid {
                columns: grid.columns(),
                rows: grid.rows(),
                edge_codes,
            },
        ))
    }

    /// `sprites` are by id, and all lie on `page`.
    pub(super) fn of_atlas(cut: &Cut, atlas: String, page: Rect, sprites: &[PackedSprite]) -> Self {
        let pieces = sprites
            .par_iter()
            .map(|sprite| AtlasPiece::new(cut.piece(sprite.id), sprite))
            .collect();
        Self::new(
            cut,
            Pieces::Atlas {
                atlas,
                atlas_size: [page.width, page.height],
                pieces,
            },
        )
    }

    fn new(cut: &Cut, pieces: Pieces) -> Self {
        Self {
            format: 1,
            width: cut.size.width,
            height: cut.size.height,
            cell_size: rounded(cut.unit, 4),
            pieces,
        }
    }
}

impl AtlasPiece {
    fn new(piece: CutPiece, &PackedSprite { frame, rect, .. }: &PackedSprite) -> Self {
        let (center, outline) = (piece.center(), piece.coarse_outline());
        // One polygon: it goes out to each hole and back along the same line, which the even-odd rule passes over.
        let mut points = outline.points.clone();
        for hole in &outline.holes {
            points.extend(
                outline
                    .points
                    .first()
                    .into_iter()
                    .chain(hole)
                    .chain(hole.first()),
            );
        }
        let from_center =
            |[x, y]: [f64; 2]| [(x - center.x).round() as i32, (y - center.y).round() as i32];
        Self {
            center: [rounded(center.x, 2), rounded(center.y, 2)],
            rect: [
                rect.x.into(),
                rect.y.into(),
                rect.width.into(),
                rect.height.into(),
            ],
            frame: [frame.x, frame.y],
            neighbors: piece.neighbors(),
            border: piece.is_on_border(),
            shape: points.into_iter().flat_map(from_center).collect(),
        }
    }
}
