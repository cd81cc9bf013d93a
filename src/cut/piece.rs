//! One piece of a cut, as a game reads it.

use super::limits::{LINE_TOLERANCE, NECK_STEP};
use super::{Cut, EdgeLine, Side};
use crate::geometry::{
    Neck, Point, Position, areas, chain, narrowest_neck, ring_area, rounded, simplified,
};
use rayon::prelude::*;

/// One piece of a [`Cut`].
#[derive(Clone, Copy, Debug)]
pub struct CutPiece<'a> {
    pub(crate) cut: &'a Cut,
    pub(super) id: usize,
}

/// A piece's shape as polygons of `[x, y]` in the solved picture. Neighbours share their points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Simple and clockwise, with no point repeated.
    pub points: Vec<[f64; 2]>,
    /// Each the other way round.
    pub holes: Vec<Vec<[f64; 2]>>,
}

impl Outline {
    fn of(rings: Vec<Vec<Point>>) -> Self {
        let mut rings = rings.into_iter().map(to_thousandths);
        Self {
            points: rings.next().unwrap_or_default(),
            holes: rings.collect(),
        }
    }
}

impl<'a> CutPiece<'a> {
    /// Its index, from 0 in reading order.
    pub fn id(&self) -> usize {
        self.id
    }

    /// Its pivot: the centre of its cell.
    pub fn center(&self) -> Position {
        Position::of(self.cut.graph.cells[self.id].center)
    }

    /// Its column and row, on the grid.
    pub fn place_in_grid(&self) -> Option<(u32, u32)> {
        let columns = self.cut.grid?.columns();
        let cell = self
            .cut
            .origins
            .as_ref()
            .map_or(self.id, |origins| origins[self.id]) as u32;
        Some((cell % columns, cell / columns))
    }

    /// The id of each piece that it touches, once and in order.
    pub fn neighbors(&self) -> Vec<usize> {
        let mut ids: Vec<_> = self
            .sides()
            .iter()
            .filter_map(|&side| self.cut.graph.neighbor(side))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// `kind × 100 + theme` for each side, clockwise; on the grid, from the top.
    pub fn edge_codes(&self) -> Vec<u8> {
        self.sides()
            .iter()
            .map(|&side| self.cut.graph.code(side).byte())
            .collect()
    }

    /// Its shape, within [`Cut::outline_tolerance`] of the cut, for picking and physics.
    pub fn outline(&self) -> Outline {
        Outline::of(self.rings(self.cut.outline_tolerance()))
    }

    /// The name of its figure, if it is a figure piece.
    pub fn figure(&self) -> Option<&'a str> {
        let first = self.cut.ordinary_count();
        Some(&self.cut.figures[self.id.checked_sub(first)?])
    }

    /// The title or id of its region, if it comes from a map.
    pub fn name(&self) -> Option<&'a str> {
        self.cut.names.get(self.id)?.as_deref()
    }

    /// [`CutPiece::rings`], with `gap` pixels taken off each side that has a neighbour.
    pub(crate) fn rings_with_gap(&self, tolerance: f64, gap: f64) -> Vec<Vec<Point>> {
        let rings = self.rings(tolerance);
        if gap <= 0.0 {
            return rings;
        }
        let joints = self
            .sides()
            .iter()
            .filter(|&&side| self.cut.graph.neighbor(side).is_some());
        let joints: Vec<_> = joints
            .map(|&side| self.simple_line(side, tolerance).points)
            .collect();
        let parts = areas::without(&rings, &areas::stroked(&joints, 2.0 * gap).concat());
        parts
            .into_iter()
            .max_by(|a, b| ring_area(&a[0]).total_cmp(&ring_area(&b[0])))
            .unwrap_or(rings)
    }

    /// Whether any of its sides has no neighbour.
    pub fn is_on_border(&self) -> bool {
        self.sides()
            .iter()
            .any(|&side| self.cut.graph.neighbor(side).is_none())
    }

    /// Its shape in few points, which is near enough for a finger or a physics engine.
    pub(crate) fn coarse_outline(&self) -> Outline {
        /// In cells of each tab's own size, so that no neck closes.
        const TOLERANCE: f64 = 0.025;
        Outline::of(self.rings_within(|side| {
            let scale = self.cut.graph.edges[side.edge]
                .tab()
                .map_or(1.0, |tab| tab.scale);
            (TOLERANCE * self.cut.unit * scale).max(self.cut.outline_tolerance())
        }))
    }

    /// Where a real piece would break.
    pub(super) fn narrowest_neck(&self) -> Option<Neck> {
        /// In cells: how closely the outline is followed.
        const TOLERANCE: f64 = 0.0005;
        narrowest_neck(
            &self.rings(LINE_TOLERANCE + TOLERANCE * self.cut.unit),
            NECK_STEP * self.cut.unit,
        )
    }

    fn sides(&self) -> &[Side] {
        &self.cut.graph.cells[self.id].sides
    }

    /// The outline and then each hole, within `tolerance` pixels.
    pub(crate) fn rings(&self, tolerance: f64) -> Vec<Vec<Point>> {
        self.rings_within(|_| tolerance)
    }

    fn rings_within(&self, tolerance: impl Fn(Side) -> f64) -> Vec<Vec<Point>> {
        let ring = |sides: &[Side]| {
            let lines = sides
                .iter()
                .map(|&side| self.simple_line(side, tolerance(side)));
            chain(lines.map(|line| (line.points, line.backwards)))
        };
        self.cut.graph.cells[self.id].rings().map(ring).collect()
    }

    fn simple_line(&self, side: Side, tolerance: f64) -> EdgeLine {
        let (graph, mut line) = (&self.cut.graph, self.cut.line(side));
        // A curve is already as simple as it can be without crossing itself.
        if !graph.edges[side.edge].is_curved() {
            let simpler = simplified(&line.points, tolerance - LINE_TOLERANCE);
            if !graph.disturbs_curves(&graph.edges[side.edge], &simpler) {
                line.points = simpler;
            }
        }
        line
    }
}

impl Cut {
    /// None if no piece has a neck.
    pub(crate) fn narrowest_neck(&self) -> Option<Neck> {
        let ids = (0..self.count()).into_par_iter();
        ids.filter_map(|id| self.piece(id).narrowest_neck())
            .reduce_with(Neck::narrower)
    }

    /// How far an outline may lie from the cut, in pixels. A tab keeps about twenty points, which a physics engine takes with ease.
    pub fn outline_tolerance(&self) -> f64 {
        rounded((self.unit * 0.004).clamp(0.2, 1.0), 2)
    }
}

fn to_thousandths(ring: Vec<Point>) -> Vec<[f64; 2]> {
    let mut ring: Vec<_> = ring
        .iter()
        .map(|point| [rounded(point.x, 3), rounded(point.y, 3)])
        .collect();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    ring
}
