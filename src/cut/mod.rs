//! The cut: where the cells lie and which tab each edge has. All of a bake's chance is spent here.

mod code;
mod deal;
mod graph;
mod grid;
mod shape;

pub use code::SideKind;
pub(crate) use graph::Graph;
pub(crate) use grid::check_count;
pub use grid::{Grid, Level};
pub(crate) use shape::{Shape, ShapeSide};

use crate::geometry::{Point, Size};
use crate::masks::{CutLine, Themes};
use rayon::prelude::*;

const MAX_PIECES: u32 = 100_000;
/// In pixels. At this size a neck is two pixels wide.
pub(crate) const MIN_CELL: f64 = 16.0;
/// How far the rendered line may lie from the true one, in pixels: a twentieth of the rim's ramp.
const LINE_TOLERANCE: f64 = 0.04;

/// An immutable cut of one picture size.
pub(crate) struct Cut<'a> {
    pub(crate) size: Size,
    pub(crate) grid: Grid,
    pub(crate) graph: Graph,
    /// Pixels in one cell of a tile at full size: the shorter side of a grid's cell.
    pub(crate) unit: f64,
    pub(crate) themes: &'a Themes,
    /// Each theme's line, with as many points as this size needs.
    lines: Vec<CutLine>,
}

impl<'a> Cut<'a> {
    pub(crate) fn new(size: Size, grid: Grid, seed: u32, themes: &'a Themes) -> Self {
        let mut graph = Graph::new(&grid.tiling(size));
        deal::deal(&mut graph, themes.lines.len(), seed);
        let cell = grid.cell(size);
        let unit = cell.x.min(cell.y);
        let longest = cell.x.max(cell.y) / unit;
        let lines = themes.lines.par_iter().map(|line| line.simplified(LINE_TOLERANCE / unit, longest)).collect();
        Self { size, grid, graph, unit, themes, lines }
    }

    pub(crate) fn pieces(&self) -> usize {
        self.graph.cells.len()
    }

    /// The corners of the part of the picture that a piece's UV rect addresses.
    pub(crate) fn uv_corners(&self, piece: usize) -> [Point; 2] {
        let (center, half) = (self.graph.cells[piece].center, self.grid.cell(self.size) * (5.0 / 6.0));
        [center - half, center + half]
    }
}
