//! Fills in the manifest from the cut.

use super::images::Placed;
use super::manifest::{
    Atlas, FORMAT, LayerInfo, Manifest, MaskInfo, Piece, PieceEdge, Position, Runtime, Stroke, UvOrigin, UvRect,
};
use super::text::{self, PLAIN_DATA, rounded};
use crate::cut::Cut;
use crate::geometry::{Point, Size};
use crate::render::{Layer, Painter};
use rayon::prelude::*;

/// A piece's outline and then its holes, as `[x, y]`.
pub(super) type Outline = Vec<Vec<[f64; 2]>>;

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

fn piece(painter: &Painter, id: usize, mut placed: Placed) -> Piece {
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
    let sprite = placed.remove(&None).expect("every piece has a sprite");
    Piece {
        id,
        column,
        row,
        file: sprite.file,
        rect: sprite.rect,
        frame: sprite.frame,
        center: position(cell.center),
        uv: uv_rect(cut.uv_corners(id, options.look.overlap), cut.size, options.uv_origin),
        edge_codes: cell.sides.iter().map(|&side| cut.graph.code(side).byte()).collect(),
        edges: cell.sides.iter().map(edge).collect(),
        layers: placed.into_iter().filter_map(|(kind, image)| Some((kind?, image))).collect(),
        outline: Vec::new(),
        holes: Vec::new(),
    }
}

pub(super) fn manifest(
    painter: &Painter,
    placed: Vec<Placed>,
    atlas: Option<Atlas>,
    runtime: Option<Runtime>,
) -> Manifest {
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
    Manifest {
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
        stroke: (options.look.outline > 0.0).then(stroke),
        trimmed: options.trim,
        masks: MaskInfo {
            name: options.masks.name().into(),
            tile_size: cut.themes.layout.size as u32,
            columns: cut.themes.atlas.width,
            rows: cut.themes.atlas.height,
            spans: cut.themes.lines.iter().map(|line| [line.span.start, line.span.end]).collect(),
        },
        layers: options.layers.iter().map(|&layer| (layer, settings(layer))).collect(),
        outline_tolerance: None,
        atlas,
        runtime,
        pieces: placed.into_par_iter().enumerate().map(|(id, placed)| piece(painter, id, placed)).collect(),
    }
}

/// In pixels. A tab keeps about twenty points, which a physics engine takes with ease.
fn outline_tolerance(cut: &Cut) -> f64 {
    rounded((cut.unit * 0.004).clamp(0.2, 1.0), 2)
}

pub(super) fn outlines(cut: &Cut) -> Vec<Outline> {
    let ring = |ring: Vec<Point>| {
        let mut ring: Vec<_> = ring.iter().map(|point| [rounded(point.x, 3), rounded(point.y, 3)]).collect();
        ring.dedup();
        ring.truncate(ring.len() - usize::from(ring.len() > 1 && ring.first() == ring.last()));
        ring
    };
    let outline = |id: usize| cut.outline(id, outline_tolerance(cut)).into_iter().map(ring).collect();
    (0..cut.pieces()).into_par_iter().map(outline).collect()
}

pub(super) fn add_outlines(manifest: &mut Manifest, cut: &Cut, outlines: Vec<Outline>) {
    manifest.outline_tolerance = Some(outline_tolerance(cut));
    for (piece, mut rings) in manifest.pieces.iter_mut().zip(outlines) {
        (piece.outline, piece.holes) = (rings.remove(0), rings);
    }
}

/// Indented, with one piece on each line: readable, small, and kind to a diff. The manifest ends as it was.
pub(super) fn json(manifest: &mut Manifest) -> String {
    let pieces = std::mem::take(&mut manifest.pieces);
    let head = serde_json::to_string_pretty(manifest).expect(PLAIN_DATA);
    let lines: Vec<_> = pieces.par_iter().map(text::json).collect();
    manifest.pieces = pieces;
    let head = head.strip_suffix("]\n}").expect("the pieces come last");
    [head, "\n    ", &lines.join(",\n    "), "\n  ]\n}\n"].concat()
}
