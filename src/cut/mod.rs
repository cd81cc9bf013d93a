//! The cut: where the cells lie and which tab each edge has. All of a bake's chance is spent here.

mod code;
mod deal;
mod fit;
mod graph;
mod lattice;
mod layout;
mod shape;
mod silhouette;
mod spline;
mod tile;

pub use code::SideKind;
pub(crate) use graph::{Graph, Side};
pub use lattice::{Grid, Lattice, Level};
pub(crate) use lattice::{Pattern, check_count};
pub(crate) use layout::{Layout, Unusable};
pub(crate) use shape::{Shape, ShapeSide};
pub(crate) use silhouette::Run;
pub use silhouette::Silhouette;
pub(crate) use spline::Spline;

use crate::geometry::{Point, Size};
use crate::masks::{CutLine, Themes};
use crate::photo::View;
use rayon::prelude::*;

const MAX_PIECES: u32 = 100_000;
/// In pixels. At this size a neck is two pixels wide.
pub(crate) const MIN_CELL: f64 = 16.0;
/// How far the rendered line may lie from the true one, in pixels: a twenty-fifth of the rim's ramp.
const LINE_TOLERANCE: f64 = 0.04;

/// An immutable cut of one picture at one size.
pub(crate) struct Cut<'a> {
    pub(crate) size: Size,
    pub(crate) grid: Option<Grid>,
    /// Whether the cells are exactly the grid's, so that a shader can draw them from their codes.
    pub(crate) is_plain: bool,
    pub(crate) graph: Graph,
    /// Pixels in one cell of a tile whose tab is at full size.
    pub(crate) unit: f64,
    pub(crate) themes: &'a Themes,
    /// The longest side that has a tab, in cells of its tile.
    longest_side: f64,
    /// Each theme's line, with as many points as this size needs.
    lines: Vec<CutLine>,
    /// For a silhouette, each piece's lattice cell and fringe; otherwise empty.
    origins: Vec<usize>,
    fringes: Vec<Vec<Run>>,
}

impl<'a> Cut<'a> {
    /// Brings a layout to the size of `picture`, which is the one that it was made for at any scale.
    pub(crate) fn new(layout: Layout, picture: View, themes: &'a Themes) -> Self {
        let Layout { mut graph, grid, is_plain, origins, .. } = layout;
        let size = picture.size();
        let factor = size.to_vector().component_div(layout.size.to_vector());
        if size != layout.size {
            let scale = |at: f64, from: u32, to: u32| at * f64::from(to) / f64::from(from);
            graph.move_points(|point| {
                Point::new(
                    scale(point.x, layout.size.width, size.width),
                    scale(point.y, layout.size.height, size.height),
                )
            });
        }
        let unit = grid.map_or(layout.unit * factor.x.min(factor.y), |grid| grid.cell(size).x.min(grid.cell(size).y));
        let lengths =
            graph.edges.iter().filter_map(|edge| Some(edge.from.distance_to(edge.to) / (unit * edge.tab?.scale)));
        let longest_side = lengths.fold(1.0, f64::max);
        let lines = themes.lines.par_iter().map(|line| line.simplified(LINE_TOLERANCE / unit, longest_side)).collect();
        let fringes = if origins.is_empty() { Vec::new() } else { silhouette::fringes(&graph, picture) };
        Self { size, grid, is_plain, graph, unit, themes, longest_side, lines, origins, fringes }
    }

    /// This cut, to be brought to another size.
    pub(crate) fn layout(&self) -> Layout {
        let Self { size, grid, is_plain, unit, .. } = *self;
        Layout { size, grid, is_plain, graph: self.graph.clone(), unit, origins: self.origins.clone() }
    }

    pub(crate) fn pieces(&self) -> usize {
        self.graph.cells.len()
    }

    pub(crate) fn is_silhouette(&self) -> bool {
        !self.origins.is_empty()
    }

    /// A piece's column and row, on the grid.
    pub(crate) fn place_in_grid(&self, piece: usize) -> Option<(u32, u32)> {
        let cell = self.origins.get(piece).copied().unwrap_or(piece) as u32;
        self.grid.map(|grid| (cell % grid.columns(), cell / grid.columns()))
    }

    /// The corners of the part of the picture that a piece's UV rect addresses.
    pub(crate) fn uv_corners(&self, piece: usize, overlap: f64) -> [Point; 2] {
        if let Some(grid) = self.grid.filter(|_| self.is_plain) {
            let (center, half) = (self.graph.cells[piece].center, grid.cell(self.size) * (5.0 / 6.0));
            return [center - half, center + half];
        }
        self.shape(piece).bounds(overlap).inflate(1).corners()
    }
}
