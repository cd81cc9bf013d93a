//! Lattices: where the cells and their edges lie. They know nothing of tabs.

mod grid;
mod nudge;
mod regular;
mod voronoi;

pub(crate) use grid::check_count;
pub use grid::{Grid, Level};

use crate::chance::{Chance, Purpose};
use crate::choice::choice;
use crate::geometry::{Point, Size};
use std::collections::HashMap;

choice! {
    /// The pattern of cells.
    #[derive(Default)]
    #[non_exhaustive]
    Lattice {
        /// Rows and columns
        #[default]
        Grid = "grid",
        /// Hexagons
        Hex = "hex",
        /// Pentagons, as in the Cairo tiling
        Cairo = "cairo",
        /// Random cells of about one size
        Voronoi = "voronoi",
    }
}

/// Polygons that fill the picture. Each lists its corners clockwise, and neighbours share whole sides.
pub(super) struct Tiling {
    pub(super) points: Vec<Point>,
    pub(super) cells: Vec<Vec<usize>>,
}

/// A lattice at one fineness.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub(crate) lattice: Lattice,
    pub(crate) level: Level,
    /// From 0 to 1.
    pub(crate) irregularity: f64,
    pub(crate) seed: u32,
}

impl Pattern {
    /// The columns and rows, if the lattice is the grid.
    pub(crate) fn grid(&self, size: Size) -> Option<Grid> {
        (self.lattice == Lattice::Grid).then(|| match self.level {
            Level::Grid(grid) => grid,
            Level::Pieces(pieces) => Grid::nearest(pieces, size),
        })
    }

    /// Pixels in a cell: the shorter side on the grid, and the root of the mean area off it.
    pub(crate) fn unit(&self, size: Size) -> f64 {
        match self.grid(size) {
            Some(grid) => grid.cell(size).x.min(grid.cell(size).y),
            None => (size.area() as f64 / f64::from(self.level.count())).sqrt().min(size.width.min(size.height).into()),
        }
    }

    pub(super) fn tiling(&self, size: Size) -> Tiling {
        let (mut chance, pieces) = (Chance::new(self.seed, Purpose::Lattice), self.level.count());
        let mut tiling = match (self.grid(size), self.lattice) {
            (Some(grid), _) => grid.tiling(size),
            (None, Lattice::Hex) => Tiling::weld(regular::hexagons(size, pieces), size),
            (None, Lattice::Cairo) => Tiling::weld(regular::pentagons(size, pieces), size),
            (None, _) => return Tiling::weld(voronoi::cells(size, pieces, self.irregularity, &mut chance), size),
        };
        if self.irregularity > 0.0 {
            nudge::nudge(&mut tiling, size, self.irregularity, &mut chance);
        }
        tiling
    }
}

impl Tiling {
    /// Joins separate polygons at the corners that they have in common.
    fn weld(polygons: Vec<Vec<Point>>, size: Size) -> Self {
        /// Corners in one square of this many pixels, or in adjacent ones, are the same corner.
        const SAME: f64 = 1e-4;
        let mut points = Vec::new();
        let mut known = HashMap::with_capacity(2 * polygons.len());
        let snap = |value: f64, end: u32| {
            if value < SAME {
                0.0
            } else if value > f64::from(end) - SAME {
                end.into()
            } else {
                value
            }
        };
        let mut index_of = |point: Point| {
            let (x, y) = ((point.x / SAME) as i64, (point.y / SAME) as i64);
            let found = [0, -1, 1]
                .into_iter()
                .flat_map(|v| [0, -1, 1].map(|u| (x + u, y + v)))
                .find_map(|key| known.get(&key).copied());
            found.unwrap_or_else(|| {
                known.insert((x, y), points.len());
                points.push(point);
                points.len() - 1
            })
        };
        let cell = |polygon: Vec<Point>| {
            let mut ring: Vec<_> =
                polygon.iter().map(|point| Point::new(snap(point.x, size.width), snap(point.y, size.height))).collect();
            ring.dedup_by(|a, b| a.distance_to(*b) < SAME);
            ring.truncate(ring.len() - usize::from(ring[0].distance_to(ring[ring.len() - 1]) < SAME));
            // A corner in the middle of a border side is no corner.
            let straight = |at: &usize| {
                let [a, b, c] = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
                (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y)
            };
            let mut corners: Vec<_> = (0..ring.len()).filter(|at| !straight(at)).map(|at| index_of(ring[at])).collect();
            corners.dedup();
            corners
        };
        let cells = polygons.into_iter().map(cell).collect();
        Self { points, cells }
    }

    pub(super) fn ring(&self, cell: usize) -> Vec<Point> {
        self.cells[cell].iter().map(|&corner| self.points[corner]).collect()
    }
}

/// Of the ways to repeat a pattern across and down, the one that best trades the count against
/// stretching. `count` gives the cells, and `aspect` the width over the height when unstretched.
fn best_repeat(
    size: Size,
    pieces: u32,
    count: impl Fn(u32, u32) -> u32,
    aspect: impl Fn(f64, f64) -> f64,
) -> (u32, u32) {
    let cost = |&(across, down): &(u32, u32)| {
        let stretch = f64::from(size.width) / f64::from(size.height) / aspect(across.into(), down.into());
        let miss = f64::from(count(across, down).abs_diff(pieces)) / f64::from(pieces);
        let promised = if pieces >= 50 && miss > 0.095 { 100.0 } else { 0.0 };
        miss + promised + 0.3 * (stretch.max(1.0 / stretch) - 1.0)
    };
    // Each count is `slope × many + start` for a fixed `few`, so the nearest two follow directly.
    let nearest = |count: &dyn Fn(u32) -> u32| {
        let many = pieces.saturating_sub(count(0)) * 2 / (count(2) - count(0));
        [many.max(1), many + 1]
    };
    let candidates = (1..=pieces.isqrt() + 1).flat_map(|few| {
        nearest(&|many| count(many, few))
            .map(|many| (many, few))
            .into_iter()
            .chain(nearest(&|many| count(few, many)).map(|many| (few, many)))
    });
    let allowed = candidates.filter(|&(across, down)| count(across, down) <= super::MAX_PIECES);
    allowed.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or((1, 1))
}
