//! Fills in the manifest from the cut, and from where its images went.

use super::{
    Atlas, FORMAT, LayerImage, LayerInfo, Manifest, MaskInfo, Piece, PieceEdge, Stroke, UvOrigin,
    UvRect,
};
use crate::cut::{Graph, Side};
use crate::geometry::{Position, rounded};
use crate::masks::Themes;
use crate::render::{Layer, Look, Part, PieceDrawer};
use rayon::prelude::*;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// Only to be stated. Every length has been scaled already.
    pub(crate) scale: f64,
    pub(crate) uv_origin: UvOrigin,
}

/// Where one piece's images went.
pub(crate) type PieceImages = BTreeMap<Part, LayerImage>;

impl Manifest {
    /// `images` are by id, and every piece has the same parts.
    pub(crate) fn describe(
        drawer: &PieceDrawer,
        settings: Settings,
        images: Vec<PieceImages>,
        atlas: Option<Atlas>,
    ) -> Self {
        let (cut, look) = (&drawer.cut, drawer.settings.look);
        let layers = images
            .first()
            .into_iter()
            .flat_map(BTreeMap::keys)
            .filter_map(|part| part.layer());
        let layers = layers
            .map(|layer| (layer, layer_info(drawer, layer)))
            .collect();
        let pieces = images
            .into_par_iter()
            .enumerate()
            .map(|(id, images)| piece(drawer, settings.uv_origin, id, images));
        Self {
            format: FORMAT,
            picture: cut.size,
            scale: settings.scale,
            lattice: cut.pattern.lattice,
            grid: cut.grid,
            irregularity: cut.pattern.irregularity(),
            silhouette: cut.has_rim(),
            cut_lines: cut.is_drawn,
            seed: cut.pattern.seed,
            tabs: cut.pattern.tabs,
            uv_origin: settings.uv_origin,
            cell_size: rounded(cut.unit, 6),
            bevel: look.bevel,
            groove: look.groove(),
            light: look.light,
            overlap: look.overlap,
            stroke: Stroke::of(&look),
            trimmed: drawer.settings.trim,
            masks: mask_info(&cut.themes),
            layers,
            outline_tolerance: None,
            atlas,
            runtime: None,
            pieces: pieces.collect(),
        }
    }
}

impl Stroke {
    pub(crate) fn of(look: &Look) -> Option<Self> {
        (look.outline > 0.0).then(|| Self {
            width: rounded(look.outline, 4),
            color: look.outline_color.to_string(),
        })
    }
}

fn mask_info(themes: &Themes) -> MaskInfo {
    MaskInfo {
        name: themes.name.clone(),
        tile_size: themes.layout.size as u32,
        columns: themes.atlas.width,
        rows: themes.atlas.height,
        spans: themes
            .lines
            .iter()
            .map(|line| [line.span.start, line.span.end])
            .collect(),
    }
}

fn layer_info(drawer: &PieceDrawer, layer: Layer) -> LayerInfo {
    match layer {
        Layer::Sdf => LayerInfo {
            range: Some(drawer.sdf_range()),
            ..LayerInfo::default()
        },
        Layer::Shadow => LayerInfo {
            offset: Some(drawer.shadow_offset()),
            blur: Some(rounded(drawer.shadow_blur(), 4)),
            range: None,
        },
        Layer::Wall => LayerInfo {
            offset: Some(drawer.wall_offset()),
            ..LayerInfo::default()
        },
        _ => LayerInfo::default(),
    }
}

fn piece(drawer: &PieceDrawer, uv_origin: UvOrigin, id: usize, mut images: PieceImages) -> Piece {
    let cut = &drawer.cut;
    let (column, row) = cut.piece(id).place_in_grid().unzip();
    let sprite = images
        .remove(&Part::Sprite)
        .expect("every piece has a sprite");
    Piece {
        id,
        column,
        row,
        figure: cut.piece(id).figure().map(String::from),
        name: cut.piece(id).name().map(String::from),
        file: sprite.file,
        rect: sprite.rect,
        frame: sprite.frame,
        center: cut.piece(id).center(),
        uv: UvRect::new(drawer.uv_corners(id), cut.size, uv_origin),
        edge_codes: cut.piece(id).edge_codes(),
        edges: cut.graph.cells[id]
            .sides
            .iter()
            .map(|&side| edge(&cut.graph, side))
            .collect(),
        layers: images
            .into_iter()
            .filter_map(|(part, image)| Some((part.layer()?, image)))
            .collect(),
        outline: Vec::new(),
        holes: Vec::new(),
    }
}

fn edge(graph: &Graph, side: Side) -> PieceEdge {
    let (edge, code) = (&graph.edges[side.edge], graph.code(side));
    let (start, end) = graph.ends(side);
    PieceEdge {
        kind: code.kind(),
        theme: code.theme(),
        neighbor: graph.neighbor(side),
        start: Position::of(start),
        end: Position::of(end),
        tab_scale: edge.tab().map_or(0.0, |tab| tab.scale),
        silhouette: edge.is_rim(),
    }
}
