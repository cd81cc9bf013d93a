//! The square grid, and how many pieces a bake has.

use super::Tiling;
use crate::cut::limits::{MAX_PIECES, MIN_CELL, check_count};
use crate::error::{Error, Result};
use crate::geometry::{Point, Size, Vector};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Columns and rows: at least one of each, and at most 100,000 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedGrid")]
pub struct Grid {
    columns: u32,
    rows: u32,
}

#[derive(Deserialize)]
struct UncheckedGrid {
    columns: u32,
    rows: u32,
}

impl TryFrom<UncheckedGrid> for Grid {
    type Error = Error;

    fn try_from(grid: UncheckedGrid) -> Result<Self> {
        Self::new(grid.columns, grid.rows)
    }
}

/// How finely a picture is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Exactly this grid.
    Grid(Grid),
    /// The count nearest to this one that gives well-shaped cells.
    Pieces(u32),
}

impl Level {
    pub(in crate::cut) fn grid(self, picture: Size) -> Grid {
        match self {
            Self::Grid(grid) => grid,
            Self::Pieces(pieces) => Grid::nearest(pieces, picture),
        }
    }

    pub(crate) fn count(self) -> u32 {
        match self {
            Self::Grid(grid) => grid.count(),
            Self::Pieces(pieces) => pieces,
        }
    }
}

impl Grid {
    /// Checks the counts.
    pub fn new(columns: u32, rows: u32) -> Result<Self> {
        check_count(
            &format!("`Level::Grid = {columns}x{rows}`"),
            u64::from(columns) * u64::from(rows),
        )?;
        Ok(Self { columns, rows })
    }

    /// Cells across.
    pub fn columns(self) -> u32 {
        self.columns
    }

    /// Cells down.
    pub fn rows(self) -> u32 {
        self.rows
    }

    pub(crate) fn count(self) -> u32 {
        self.columns * self.rows
    }

    pub(crate) fn cell(self, picture: Size) -> Vector {
        picture
            .to_vector()
            .component_div(Vector::new(self.columns.into(), self.rows.into()))
    }

    /// The grid nearest to `pieces` cells, among those whose cells are nearly square.
    /// Saved games depend on every number here.
    fn nearest(pieces: u32, picture: Size) -> Self {
        /// Cells up to this oblong look square enough to cost almost nothing.
        const NEAR_SQUARE: f64 = 1.25;
        /// Costs are shares of the count missed. These are for each unit of oblongness past that, and before it.
        const OBLONG_COST: f64 = 0.6;
        const TIE_BREAKING_COST: f64 = 0.002;
        /// Steers a count near the limit to a grid that is within it.
        const TOO_SMALL_COST: f64 = 0.05;
        let cost = |grid: &Self| {
            let cell = grid.cell(picture);
            let oblong = cell.x.max(cell.y) / cell.x.min(cell.y);
            let miss = f64::from(grid.count().abs_diff(pieces)) / f64::from(pieces);
            let too_small = if cell.x.min(cell.y) < MIN_CELL {
                TOO_SMALL_COST
            } else {
                0.0
            };
            miss + OBLONG_COST * (oblong - NEAR_SQUARE).max(0.0)
                + TIE_BREAKING_COST * oblong
                + too_small
        };
        // The smaller of the two counts is at most the square root; the other follows from it.
        let candidates = (1..=pieces.isqrt() + 1).flat_map(|few| {
            [pieces / few, pieces / few + 1]
                .into_iter()
                .flat_map(move |many| [(many, few), (few, many)])
        });
        let grids = candidates
            .map(|(columns, rows)| Self { columns, rows })
            .filter(|grid| (1..=MAX_PIECES).contains(&grid.count()));
        grids
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(Self {
                columns: 1,
                rows: 1,
            })
    }

    pub(in crate::cut) fn tiling(self, picture: Size) -> Tiling {
        let Self { columns, rows } = self;
        let along = |index: u32, count: u32, length: u32| {
            f64::from(index) * f64::from(length) / f64::from(count)
        };
        let corner = |column: u32, row: u32| {
            Point::new(
                along(column, columns, picture.width),
                along(row, rows, picture.height),
            )
        };
        let points = (0..=rows)
            .flat_map(|row| (0..=columns).map(move |column| corner(column, row)))
            .collect();
        let cell = |id: u32| {
            let top_left = (id + id / columns) as usize;
            let bottom_left = top_left + columns as usize + 1;
            vec![top_left, top_left + 1, bottom_left + 1, bottom_left]
        };
        Tiling {
            points,
            cells: (0..self.count()).map(cell).collect(),
        }
    }
}

/// Reads `5` or `8x6`.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Self::new(columns, rows),
            _ => Err(Error::usage(
                format!("`Level::Grid = {text}`"),
                "not a grid",
                "Give one whole number, such as 5, or columns and rows, such as 8x6.",
            )),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

/// `24`, or `6x4`.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(grid) => grid.fmt(f),
            Self::Pieces(pieces) => pieces.fmt(f),
        }
    }
}
