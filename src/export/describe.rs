//! Fills in the manifest from the cut.

use super::manifest::{FORMAT, Manifest, MaskInfo, Piece, PieceEdge, Position, UvOrigin, UvRect};
use crate::cut::Cut;
use crate::geometry::{Point, Rect, Size};
use crate::options::Options;
use rayon::prelude::*;
use serde_json::value::{RawValue, to_raw_value};

const PLAIN_DATA: &str = "the manifest holds only numbers, strings and lists";

/// Rounds to `decimals`, so that the manifest is short and free of floating-point dust.
pub(super) fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10u32.pow(decimals));
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

pub(super) fn uv_rect([min, max]: [Point; 2], image: Size, origin: UvOrigin) -> UvRect {
    let size = image.to_vector();
    let y = match origin {
        UvOrigin::TopLeft => min.y,
        UvOrigin::BottomLeft => size.y - max.y,
    };
    // Eight decimals are within a thousandth of a pixel on the widest picture.
    let [x, y, width, height] =
        [min.x / size.x, y / size.y, (max.x - min.x) / size.x, (max.y - min.y) / size.y].map(|share| rounded(share, 8));
    UvRect { x, y, width, height }
}

pub(super) fn piece(cut: &Cut, options: &Options, id: usize, file: String, rect: Rect) -> Piece {
    let cell = &cut.graph.cells[id];
    let edge = |&side| {
        let code = cut.graph.code(side);
        PieceEdge { kind: code.kind(), theme: code.theme(), neighbor: cut.graph.neighbor(side) }
    };
    Piece {
        id,
        column: id as u32 % cut.grid.columns(),
        row: id as u32 / cut.grid.columns(),
        file,
        rect,
        center: Position { x: rounded(cell.center.x, 6), y: rounded(cell.center.y, 6) },
        uv: uv_rect(cut.uv_corners(id), cut.size, options.uv_origin),
        edge_codes: cell.sides.iter().map(|&side| cut.graph.code(side).byte()).collect(),
        edges: cell.sides.iter().map(edge).collect(),
    }
}

/// Indented JSON with one piece on each line: readable, small, and kind to a diff.
pub(super) fn manifest_json(cut: &Cut, options: &Options, pieces: &[Piece]) -> Vec<u8> {
    let manifest: Manifest<Box<RawValue>> = Manifest {
        format: FORMAT,
        picture: cut.size,
        grid: cut.grid,
        seed: options.seed,
        uv_origin: options.uv_origin,
        cell_size: rounded(cut.unit, 6),
        bevel: options.look.bevel,
        light: options.look.light,
        overlap: options.look.overlap,
        trimmed: options.trim,
        masks: MaskInfo {
            name: options.masks.name().into(),
            tile_size: cut.themes.layout.size as u32,
            columns: cut.themes.atlas.width,
            rows: cut.themes.atlas.height,
            spans: cut.themes.lines.iter().map(|line| [line.span.start, line.span.end]).collect(),
        },
        pieces: pieces.par_iter().map(|piece| to_raw_value(piece).expect(PLAIN_DATA)).collect(),
    };
    let mut json = serde_json::to_vec_pretty(&manifest).expect(PLAIN_DATA);
    json.push(b'\n');
    json
}
