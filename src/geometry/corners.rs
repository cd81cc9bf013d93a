//! Tells a line's corners from its curves.

use super::Point;
use euclid::Vector2D;

/// The least turn that counts as a corner, as its cosine. The coarser a line's steps, the more its curves turn at each.
#[derive(Clone, Copy)]
pub(crate) struct Sharpness(f64);

impl Sharpness {
    /// 20°, for a theme's line, which has 470 steps to a cell.
    pub(crate) const OF_THEME: Self = Self(0.94);
    /// 25°, for a drawn line.
    pub(crate) const OF_DRAWING: Self = Self(0.9);
    /// 35°, for a trace, whose turns are measured over several texels. It decides cuts.
    pub(crate) const OF_TRACE: Self = Self(0.82);
    /// 40°, for the rim of a mesh, which has as few steps as it can.
    pub(crate) const OF_MESH: Self = Self(0.77);

    /// Both headings are unit vectors.
    pub(crate) fn is_corner<U>(
        self,
        arriving: Vector2D<f64, U>,
        leaving: Vector2D<f64, U>,
    ) -> bool {
        arriving.dot(leaving) < self.0
    }

    /// The indices of a line's ends, and of its corners between them.
    pub(crate) fn corners(self, line: &[Point]) -> Vec<usize> {
        let heading = |at: usize| {
            (line[at + 1] - line[at])
                .try_normalize()
                .unwrap_or_default()
        };
        let last = line.len() - 1;
        let turns = (1..last).filter(|&at| self.is_corner(heading(at - 1), heading(at)));
        [0].into_iter().chain(turns).chain([last]).collect()
    }
}
