//! Lattices: where the cells and their edges lie. They know nothing of tabs.

mod cairo;
mod grid;
mod handcut;
mod hex;
mod nudge;
mod repeat;
mod rings;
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
    Lattice: Kind {
        /// Rows and columns
        #[default]
        Grid = "grid" => Kind { cells: Cells::Grid, manner: Manner::USUAL },
        /// Hexagons
        Hex = "hex" => hex::KIND,
        /// Pentagons, as in the Cairo tiling
        Cairo = "cairo" => cairo::KIND,
        /// Random cells of about one size
        Voronoi = "voronoi" => voronoi::KIND,
        /// Concentric rings, as round puzzles are cut
        Rings = "rings" => rings::KIND,
        /// Uneven pieces of one size, with flowing lines
        Handcut = "handcut" => handcut::KIND,
    }
}

/// Clockwise polygons that fill the picture.
type Polygons = Vec<Vec<Point>>;

struct Kind {
    cells: Cells,
    manner: Manner,
}

/// How a lattice settles round a shape. Lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// The length that every joint should have.
    pub(super) joint: f64,
    /// What it costs a junction to lie one cell from its place. It keeps the lattice's look where nothing disturbs it.
    pub(super) stiffness: f64,
    /// A cell that costs less than this is left as it lies, unless a poor one is beside it.
    pub(super) tolerated: f64,
    /// Shorter joints are first shrunk to nothing.
    pub(super) collapsed_under: f64,
    /// Two joints run on as one line if the cosine of the turn between them is over this.
    pub(super) flow: f64,
    /// The most that a junction is turned by chance, as a slope.
    pub(super) sway: f64,
    /// Whether it settles on a plain rectangle too.
    pub(super) is_always_settled: bool,
}

impl Manner {
    const USUAL: Self = Self {
        joint: 0.76,
        tolerated: 0.05,
        stiffness: 0.12,
        collapsed_under: 0.0,
        flow: 0.72,
        sway: 0.0,
        is_always_settled: false,
    };
}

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
    /// Only the joints, on a disc with this centre and radius. They take the irregularity themselves.
    Round(fn(Point, f64, u32, f64, &mut Chance) -> Vec<Vec<Point>>),
}

/// A lattice laid on a picture.
pub(super) enum Laid {
    Tiling(Tiling),
    /// Its joints, which reach past the picture.
    Lines(Vec<Vec<Point>>),
}

impl Lattice {
    pub(super) fn usual_irregularity(self) -> f64 {
        match self.entry().cells {
            Cells::Random {
                usual_irregularity, ..
            } => usual_irregularity,
            _ => 0.0,
        }
    }

    pub(super) fn manner(self) -> Manner {
        self.entry().manner
    }

    /// Whether it is laid on the largest disc that its picture holds, and not on all of that.
    pub(super) fn is_round(self) -> bool {
        matches!(self.entry().cells, Cells::Round(_))
    }

    pub(super) fn lay(self, size: Size, level: Level, irregularity: f64, seed: u32) -> Laid {
        let (mut chance, count) = (Chance::new(seed, Purpose::Lattice), level.count());
        let mut tiling = match self.entry().cells {
            Cells::Grid => level.grid(size).tiling(size),
            Cells::Regular(cells) => Tiling::weld(cells(size, count), size),
            Cells::Random { cells, .. } => {
                return Laid::Tiling(Tiling::weld(
                    cells(size, count, irregularity, &mut chance),
                    size,
                ));
            }
            Cells::Round(lines) => {
                let half = size.to_vector() / 2.0;
                return Laid::Lines(lines(
                    half.to_point(),
                    half.x.min(half.y),
                    count,
                    irregularity,
                    &mut chance,
                ));
            }
        };
        if irregularity > 0.0 {
            nudge::nudge(&mut tiling, size, irregularity, &mut chance);
        }
        Laid::Tiling(tiling)
    }
}
