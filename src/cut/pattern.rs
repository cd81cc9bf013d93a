//! The settings that decide a cut, beside its size and its mask set.

use super::Tabs;
use super::lattice::{Grid, Laid, Lattice, Level};
use super::limits::{MIN_CELL, check_count};
use crate::error::{Error, Result, check_range};
use crate::geometry::Size;

/// How a picture is divided. The same pattern, size and mask set give the same cut in every release.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// The grid, or the number of pieces.
    pub level: Level,
    /// The pattern of cells. Any but the grid needs [`Level::Pieces`].
    pub lattice: Lattice,
    /// How uneven the cells are, from 0 to 1. By default 0.4 for Voronoi cells, 0.6 for a hand cut and 0 for the rest.
    pub irregularity: Option<f64>,
    /// Picks the tabs.
    pub seed: u32,
    /// Which way the tabs point.
    pub tabs: Tabs,
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            level: Level::Pieces(24),
            lattice: Lattice::default(),
            irregularity: None,
            seed: 0,
            tabs: Tabs::default(),
        }
    }
}

impl Pattern {
    /// Refuses what is wrong at any size.
    pub(crate) fn check(&self) -> Result<()> {
        match self.level {
            Level::Pieces(pieces) => {
                check_count(&format!("`Level::Pieces = {pieces}`"), pieces.into())?
            }
            Level::Grid(_) if self.lattice != Lattice::Grid => {
                let remedy = "Size it with `Level::Pieces` in place of `Level::Grid`.";
                return Err(Error::usage(
                    format!("`lattice = {}`", self.lattice),
                    "it has no columns and rows",
                    remedy,
                ));
            }
            Level::Grid(_) => {}
        }
        if self.tabs == Tabs::Ribbon && self.lattice != Lattice::Grid {
            let cause = format!(
                "the cells of a {} lattice have no two pairs of opposite sides",
                self.lattice
            );
            return Err(Error::usage(
                "`tabs = ribbon`",
                cause,
                "Leave out that or `lattice`.",
            ));
        }
        check_range("irregularity", self.irregularity(), 0.0..=1.0)
    }

    /// Pixels in a cell when the pattern is laid on `size` and drawn at `drawn`. Too few are refused.
    pub(crate) fn check_cells(&self, size: Size, drawn: Size) -> Result<f64> {
        let grid = self.grid(size);
        let cell = unit(drawn, grid, self.level.count());
        if cell >= MIN_CELL {
            return Ok(cell);
        }
        let cut = match grid {
            Some(grid) => format!("a {grid} grid"),
            None => format!("{} pieces", self.level.count()),
        };
        let shown = (cell * 10.0).floor() / 10.0;
        let cause = format!(
            "with {cut} on {drawn} px, cells are {shown:.1} px, and the least is {MIN_CELL} px"
        );
        let [columns, rows] = [drawn.width, drawn.height].map(|side| side / MIN_CELL as u32);
        let most = match self.level {
            Level::Grid(_) => format!("`Level::Grid = {columns}x{rows}`"),
            Level::Pieces(_) => format!("`Level::Pieces = {}`", columns * rows),
        };
        let remedy = match columns.min(rows) {
            0 => "Use a larger picture.".into(),
            _ => format!(
                "Use fewer pieces (at most {most} for a plain rectangle) or a larger picture."
            ),
        };
        Err(Error::unsuited(drawn, cause, remedy))
    }

    pub(crate) fn irregularity(&self) -> f64 {
        self.irregularity
            .unwrap_or(self.lattice.usual_irregularity())
    }

    /// The columns and rows, if the lattice is the grid.
    pub(crate) fn grid(&self, size: Size) -> Option<Grid> {
        (self.lattice == Lattice::Grid).then(|| self.level.grid(size))
    }

    pub(super) fn lay(&self, size: Size) -> Laid {
        self.lattice
            .lay(size, self.level, self.irregularity(), self.seed)
    }
}

/// Pixels in a cell: the shorter side on a grid, and otherwise the root of the mean area of so many `cells`.
pub(crate) fn unit(size: Size, grid: Option<Grid>, cells: u32) -> f64 {
    match grid {
        Some(grid) => grid.cell(size).x.min(grid.cell(size).y),
        None => (size.area() as f64 / f64::from(cells))
            .sqrt()
            .min(size.width.min(size.height).into()),
    }
}
