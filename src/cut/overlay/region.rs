//! What lies within a set of closed curves.

use crate::geometry::{Bounds, Buckets, Point, crosses_left_of};

pub(in crate::cut) struct Region<'a> {
    /// Each ends on its first point, and has the region on its right.
    pub(super) rings: &'a [Vec<Point>],
    segments: Vec<[Point; 2]>,
    /// The segments in each level band of the picture.
    bands: Buckets,
}

impl<'a> Region<'a> {
    /// `cell_area` says how finely it will be asked about.
    pub(in crate::cut) fn new(rings: &'a [Vec<Point>], cell_area: f64) -> Self {
        let segments: Vec<_> = rings
            .iter()
            .flat_map(|ring| ring.array_windows())
            .copied()
            .collect();
        let bands = Buckets::new(
            [f64::INFINITY, cell_area.sqrt() / 8.0],
            segments.iter().copied(),
        );
        Self {
            rings,
            segments,
            bands,
        }
    }

    pub(in crate::cut) fn holds_all(&self, bounds: Bounds) -> bool {
        let touches = |index: usize| {
            Bounds::from_points(self.segments[index])
                .inflate(1e-9, 1e-9)
                .intersects(&bounds)
        };
        self.holds(bounds.center())
            && !self
                .bands
                .near([bounds.min, bounds.max])
                .into_iter()
                .any(touches)
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        let near = self
            .bands
            .at(point)
            .iter()
            .map(|&index| self.segments[index]);
        near.filter(|&[from, to]| crosses_left_of(from, to, point))
            .count()
            % 2
            == 1
    }
}
