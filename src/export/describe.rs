//! Fills in the manifest from the cut.

use super::manifest::{
    FORMAT, LayerImage, LayerInfo, Manifest, MaskInfo, Piece, PieceEdge, Position, Stroke, UvOrigin, UvRect,
};
use crate::geometry::{Point, Size};
use crate::render::{Layer, Painter};
use std::collections::BTreeMap;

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

fn position(point: Point) -> Position {
    Position { x: rounded(point.x, 4), y: rounded(point.y, 4) }
}

pub(super) fn piece(painter: &Painter, id: usize, sprite: LayerImage, layers: BTreeMap<Layer, LayerImage>) -> Piece {
    let Painter { cut, options, .. } = *painter;
    let (column, row) = cut.place_in_grid(id).unzip();
    let cell = &cut.graph.cells[id];
    let edge = |&side| {
        let code = cut.graph.code(side);
        let ((start, end), edge) = (cut.graph.ends(side), &cut.graph.edges[side.edge]);
        PieceEdge {
            kind: code.kind(),
            theme: code.theme(),
            neighbor: cut.graph.neighbor(side),
            start: position(start),
            end: position(end),
            tab_scale: edge.tab.map_or(0.0, |tab| tab.scale),
            silhouette: edge.is_rim(),
        }
    };
    Piece {
        id,
        column,
        row,
        file: sprite.file,
        rect: sprite.rect,
        center: position(cell.center),
        uv: uv_rect(cut.uv_corners(id, options.look.overlap), cut.size, options.uv_origin),
        edge_codes: cell.sides.iter().map(|&side| cut.graph.code(side).byte()).collect(),
        edges: cell.sides.iter().map(edge).collect(),
        layers,
    }
}

/// Indented JSON with one piece on each line: readable, small, and kind to a diff.
pub(super) fn manifest_json(painter: &Painter, pieces: &[Piece]) -> Vec<u8> {
    let Painter { cut, options, .. } = *painter;
    let settings = |layer: Layer| match layer {
        Layer::Sdf => LayerInfo { range: Some(painter.sdf_range()), ..LayerInfo::default() },
        Layer::Shadow => LayerInfo {
            offset: Some(painter.shadow_offset()),
            blur: Some(rounded(painter.shadow_blur(), 4)),
            range: None,
        },
        _ => LayerInfo::default(),
    };
    let stroke = || Stroke {
        width: rounded(options.look.outline * options.scale, 4),
        color: options.look.outline_color.to_string(),
    };
    let manifest: Manifest<Box<RawValue>> = Manifest {
        format: FORMAT,
        picture: cut.size,
        scale: options.scale,
        lattice: options.lattice,
        grid: cut.grid,
        irregularity: options.pattern().irregularity,
        silhouette: cut.is_silhouette(),
        seed: options.seed,
        uv_origin: options.uv_origin,
        cell_size: rounded(cut.unit, 6),
        bevel: options.look.bevel,
        light: options.look.light,
        overlap: options.look.overlap,
        outline: (options.look.outline > 0.0).then(stroke),
        trimmed: options.trim,
        masks: MaskInfo {
            name: options.masks.name().into(),
            tile_size: cut.themes.layout.size as u32,
            columns: cut.themes.atlas.width,
            rows: cut.themes.atlas.height,
            spans: cut.themes.lines.iter().map(|line| [line.span.start, line.span.end]).collect(),
        },
        layers: options.layers.iter().map(|&layer| (layer, settings(layer))).collect(),
        pieces: pieces.par_iter().map(|piece| to_raw_value(piece).expect(PLAIN_DATA)).collect(),
    };
    let mut json = serde_json::to_vec_pretty(&manifest).expect(PLAIN_DATA);
    json.push(b'\n');
    json
}
