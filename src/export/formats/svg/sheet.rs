//! How the pieces and the marks lie on a real sheet. The cutter's files and the print share this, so that they line up.

use super::strokes::Stroke;
use crate::export::{Export, Puzzle};
use crate::geometry::{Bounds, Point, Vector, areas};
use rayon::prelude::*;

/// In millimetres: the least room between pieces that are laid apart, and the paper round the bleed, which holds the marks.
const SPACING: f64 = 2.0;
pub(in crate::export) const MARGIN: f64 = 12.0;

/// The pieces less any gap, and grown by half the kerf. Lengths are in pixels.
pub(in crate::export) struct OffsetPieces {
    pub(in crate::export) size: Vector,
    /// By id, as they lie in the solved puzzle.
    pub(in crate::export) rings: Vec<Vec<Vec<Point>>>,
    /// How far each has moved from there. Grown pieces would overlap, so they are laid apart.
    pub(in crate::export) shifts: Vec<Vector>,
}

impl OffsetPieces {
    /// None if there is neither a kerf nor a gap.
    pub(in crate::export) fn of(puzzle: &Puzzle) -> Option<Self> {
        let (cut, exports) = (&puzzle.cut, &puzzle.settings.exports);
        let mm_per_pixel = exports.mm_per_pixel(cut.size);
        let (kerf, gap) = (
            exports.kerf / mm_per_pixel,
            -puzzle.drawer.settings.look.overlap,
        );
        if kerf <= 0.0 && gap <= 0.0 {
            return None;
        }
        let offset =
            |id: usize| areas::grown(&cut.piece(id).rings_with_gap(0.05, gap), kerf / 2.0).concat();
        let mut pieces = Self {
            size: cut.size.to_vector(),
            rings: (0..cut.count()).into_par_iter().map(offset).collect(),
            shifts: vec![Vector::zero(); cut.count()],
        };
        if kerf > 0.0 {
            let spacing = SPACING.max(2.0 * printed_bleed(puzzle).unwrap_or(0.0));
            pieces.lay_apart(puzzle, spacing / mm_per_pixel);
        }
        Some(pieces)
    }

    /// In their solved order: a row ends where the next piece lies further left.
    fn lay_apart(&mut self, puzzle: &Puzzle, spacing: f64) {
        let (mut next, mut last) = (Vector::splat(spacing), f64::MIN);
        self.size = next;
        for ((rings, shift), cell) in self
            .rings
            .iter()
            .zip(&mut self.shifts)
            .zip(&puzzle.cut.graph.cells)
        {
            let Bounds { min, max } = Bounds::from_points(rings.iter().flatten());
            if cell.center.x < last - puzzle.cut.unit / 2.0 {
                next = Vector::new(spacing, self.size.y);
            }
            *shift = next - min.to_vector();
            let end = next + (max - min) + Vector::splat(spacing);
            (self.size, next.x, last) = (self.size.max(end), end.x, cell.center.x);
        }
        self.size = self.size.ceil();
    }

    /// A piece's rings, where it lies.
    pub(in crate::export) fn strokes(&self, puzzle: &Puzzle, id: usize) -> Vec<Stroke> {
        let stroke = |ring: &Vec<Point>| {
            let closed: Vec<_> = ring
                .iter()
                .chain(ring.first())
                .map(|&point| point + self.shifts[id])
                .collect();
            Stroke::new([(&puzzle.cut.spline_along(&closed), false)])
        };
        self.rings[id].iter().map(stroke).collect()
    }
}

/// In millimetres. None if there is no print.
pub(super) fn printed_bleed(puzzle: &Puzzle) -> Option<f64> {
    let exports = &puzzle.settings.exports;
    exports.list.contains(&Export::Pdf).then_some(exports.bleed)
}

/// The bars of the four crosses round a sheet of this size. All is in millimetres from its top left.
pub(in crate::export) fn marks(size: Vector, bleed: f64) -> impl Iterator<Item = Bounds> {
    const ARM: f64 = 4.0;
    const HALF_WIDTH: f64 = 0.1;
    let out = bleed + MARGIN / 2.0;
    let middles = [-out, size.x + out]
        .into_iter()
        .flat_map(move |x| [-out, size.y + out].map(|y| Point::new(x, y)));
    middles.flat_map(|middle| {
        [[ARM, HALF_WIDTH], [HALF_WIDTH, ARM]]
            .map(|[x, y]| Bounds::new(middle, middle).inflate(x, y))
    })
}
