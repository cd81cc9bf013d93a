//! Shrinks each tab until it fits between the other sides of its two cells, or takes it away.
//!
//! A tab keeps to its own side of the lines that halve the corners, as each other tab does, so
//! every edge is fitted alone and none depends on the order.

use super::graph::{Edge, Graph, Side, Tab};
use super::shape::Placement;
use crate::geometry::{Point, Vector, inward, nearest_on_segment, resample};
use crate::masks::CutLine;
use rayon::prelude::*;

/// The room between a tab or blank and any other side, in cells: the promised 0.08, and a little for sampling.
const ROOM: f64 = 0.086;
/// The shortest that a side may be against its tab's scale. Its shoulders are squeezed to fit.
const SHORTEST_SIDE: f64 = 0.8;
/// Scales that are tried go down in steps of this.
const STEP: f64 = 0.05;
/// Below this scale a tab is too small to hold, and the edge stays straight.
const LEAST_SCALE: f64 = 0.3;

struct Fitter<'a> {
    graph: &'a Graph,
    unit: f64,
    /// Each theme's whole line.
    lines: &'a [CutLine],
    /// Each theme's line at even steps, and the depth of its shoulders.
    themes: Vec<(CutLine, f64)>,
}

pub(super) fn fit_tabs(graph: &mut Graph, lines: &[CutLine], unit: f64) {
    let coarse = |line: &CutLine| {
        let shoulders = line.points.iter().filter(|point| !line.span.holds(point.x));
        (
            CutLine { points: resample(&line.points, 0.045), span: line.span },
            shoulders.map(|point| point.y.abs()).fold(0.0, f64::max),
        )
    };
    let fitter = Fitter { graph, unit, lines, themes: lines.iter().map(coarse).collect() };
    let mut tabs: Vec<_> =
        (0..graph.edges.len()).into_par_iter().map(|edge| fitter.fit(edge, LEAST_SCALE, |_| 1.0)).collect();
    // A piece that would hold on to nothing takes whatever tab it can, however small and close.
    for cell in &graph.cells {
        if cell.sides.iter().all(|side| tabs[side.edge].is_none()) {
            let fitted =
                cell.sides.iter().filter_map(|side| Some((side.edge, fitter.fit(side.edge, 0.01, |scale| scale)?)));
            if let Some((edge, tab)) = fitted.max_by(|a, b| a.1.scale.total_cmp(&b.1.scale)) {
                tabs[edge] = Some(tab);
            }
        }
    }
    graph.edges.iter_mut().zip(tabs).for_each(|(edge, tab)| edge.tab = tab);
}

impl Fitter<'_> {
    fn largest_scale(&self, edge: &Edge) -> f64 {
        (edge.from.distance_to(edge.to) / (SHORTEST_SIDE * self.unit)).min(1.0)
    }

    /// The edge's tab at the largest scale that fits. `share` says how much of the room a scale needs.
    fn fit(&self, index: usize, least: f64, share: impl Fn(f64) -> f64) -> Option<Tab> {
        let edge = &self.graph.edges[index];
        let tab = edge.tab?;
        let others: Vec<_> = self
            .graph
            .sides_beside(edge)
            .filter(|side| side.edge != index)
            .map(|side| self.obstacle(&self.graph.edges[side.edge]))
            .collect();
        let (from, to) = self.graph.ends(Side { edge: index, reversed: tab.reversed });
        let line = &self.themes[usize::from(tab.theme)].0;
        // Whole thousandths, so that the manifest states the scale exactly.
        let scales =
            std::iter::successors(Some(self.largest_scale(edge)), |scale| Some((scale - STEP).max(scale * 0.7)));
        let mut scales = scales.map(|scale| (scale * 1000.0).floor() / 1000.0).take_while(|&scale| scale >= least);
        let scale = scales.find(|&scale| {
            let room = ROOM * self.unit * share(scale);
            let placed = Placement::new(line, from, to, scale * self.unit).line();
            // A ragged rim can slip between the points that are tried.
            let whole = || Placement::new(&self.lines[usize::from(tab.theme)], from, to, scale * self.unit).line();
            let spares_rim =
                || self.graph.rims_beside(edge).next().is_none() || !self.graph.disturbs_rim(edge, &whole());
            placed.iter().zip(&line.points).take(placed.len() - 1).skip(1).all(|(&point, painted)| {
                let own = point - nearest_on_segment(point, from, to);
                let (room, depth) = (line.span.holds(painted.x).then_some(room), own.length());
                others
                    .iter()
                    .all(|other| other.is_far(point, depth + room.unwrap_or(0.0)) || other.is_cleared(point, own, room))
            }) && spares_rim()
        })?;
        Some(Tab { scale, ..tab })
    }

    fn obstacle<'a>(&self, edge: &'a Edge) -> Obstacle<'a> {
        let bulge = edge.tab.map(|tab| self.themes[usize::from(tab.theme)].1 * self.largest_scale(edge) * self.unit);
        Obstacle { edge, across: if edge.is_rim() { Vector::zero() } else { inward(edge.to - edge.from) }, bulge }
    }
}

/// Another side of one of a tab's two cells.
struct Obstacle<'a> {
    edge: &'a Edge,
    /// A unit vector across a straight edge; zero for a rim.
    across: Vector,
    /// How far its shoulders stand from its straight line, if it has a tab.
    bulge: Option<f64>,
}

impl Obstacle<'_> {
    /// Settles most points at a glance.
    fn is_far(&self, point: Point, needed: f64) -> bool {
        (point - self.edge.from).dot(self.across).abs() > 1.001 * (needed + self.bulge.unwrap_or(0.0))
    }

    /// Whether a point, at `own` from its edge, keeps clear. A point of the tab itself needs `room`.
    fn is_cleared(&self, point: Point, own: Vector, room: Option<f64>) -> bool {
        let other = self.edge;
        let nearest = other.segments().map(|[from, to]| nearest_on_segment(point, from, to));
        let Some(nearest) =
            nearest.min_by(|a, b| (*a - point).square_length().total_cmp(&(*b - point).square_length()))
        else {
            return true;
        };
        let (depth, distance) = (own.length(), point.distance_to(nearest));
        let (Some(room), Some(bulge)) = (room, self.bulge) else {
            return distance > room.unwrap_or(depth);
        };
        // The other side's shoulders bulge from its straight line, less and less towards its ends.
        let from_end =
            nearest.distance_to(other.from).min(nearest.distance_to(other.to)) / other.from.distance_to(other.to);
        let bulge = bulge * (from_end * 6.0).min(1.0);
        let spread = ((point - nearest) / distance - own.try_normalize().unwrap_or_default()).length();
        distance > room + bulge && distance - depth > spread * room / 2.0
    }
}
