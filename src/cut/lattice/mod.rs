//! Lattices: where the cells and their edges lie. They know nothing of tabs.

mod cairo;
mod grid;
mod hex;
mod nudge;
mod repeat;
mod tiling;
mod voronoi;

pub use grid::{Grid, Level};
pub(super) use tiling::Tiling;

use crate::chance::{Chance, Purpose};
use crate::choice::choice;
use crate::geometry::{Point, Size};

choice! {
    /// The pattern of cells.
    #[derive(Default)]
    #[non_exhaustive]
    Lattice: Cells {
        /// Rows and columns
        #[default]
        Grid = "grid" => Cells::Grid,
        /// Hexagons
        Hex = "hex" => hex::CELLS,
        /// Pentagons, as in the Cairo tiling
        Cairo = "cairo" => cairo::CELLS,
        /// Random cells of about one size
        Voronoi = "voronoi" => voronoi::CELLS,
    }
}

/// Clockwise polygons that fill the picture.
type Polygons = Vec<Vec<Point>>;

/// How a lattice makes about so many cells on a picture of some size.
enum Cells {
    Grid,
    /// Irregularity then nudges their corners.
    Regular(fn(Size, u32) -> Polygons),
    /// They take the irregularity themselves.
    Random {
        cells: fn(Size, u32, f64, &mut Chance) -> Polygons,
        usual_irregularity: f64,
    },
}

impl Lattice {
    pub(super) fn usual_irregularity(self) -> f64 {
        match self.entry() {
            Cells::Random {
                usual_irregularity, ..
            } => *usual_irregularity,
            Cells::Grid | Cells::Regular(_) => 0.0,
        }
    }

    pub(super) fn tiling(self, size: Size, level: Level, irregularity: f64, seed: u32) -> Tiling {
        let mut chance = Chance::new(seed, Purpose::Lattice);
        let mut tiling = match self.entry() {
            Cells::Grid => level.grid(size).tiling(size),
            Cells::Regular(cells) => Tiling::weld(cells(size, level.count()), size),
            Cells::Random { cells, .. } => {
                return Tiling::weld(cells(size, level.count(), irregularity, &mut chance), size);
            }
        };
        if irregularity > 0.0 {
            nudge::nudge(&mut tiling, size, irregularity, &mut chance);
        }
        tiling
    }
}
