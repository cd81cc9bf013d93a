//! On a lattice that fills the picture, shrinks each tab until it fits between the other sides of its two cells, or takes it away.
//!
//! A tab keeps to its own side of the lines that halve the corners, as each other tab does, so
//! every edge is fitted alone and none depends on the order. Saved games depend on every number here.

use super::edge::{Edge, Tab};
use super::graph::Graph;
use super::limits::LEAST_SCALE;
use super::placement::Placement;
use crate::geometry::{Point, Vector, inward, nearest_on_segment, resample};
use crate::masks::CutLine;
use rayon::prelude::*;

/// The room between a tab or blank and any other side, in cells: the promised 0.08, and a little for sampling.
const ROOM: f64 = 0.086;
/// The shortest that a side may be against its tab's scale. Its shoulders are squeezed to fit.
const SHORTEST_SIDE: f64 = 0.8;
/// Scales that are tried go down in steps of this.
const STEP: f64 = 0.05;

/// The smallest that a tab may be on a piece that would otherwise hold on to nothing.
const LAST_RESORT_SCALE: f64 = 0.01;
/// Between the points of a tab that are tried, in cells.
const SPACING: f64 = 0.045;

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    /// A tab that holds well, with the promised room round it.
    Sound,
    /// Any tab, however small, with room in proportion.
    LastResort,
}

struct Theme {
    /// Its line at even steps.
    coarse: CutLine,
    /// How far its shoulders stand from the straight line, in cells.
    bulge: f64,
}

struct Fitter<'a> {
    graph: &'a Graph,
    unit: f64,
    themes: Vec<Theme>,
}

pub(super) fn fit_tabs(graph: &mut Graph, lines: &[CutLine], unit: f64) {
    let fitter = Fitter {
        graph,
        unit,
        themes: lines.iter().map(Theme::new).collect(),
    };
    let mut tabs: Vec<_> = (0..graph.edges.len())
        .into_par_iter()
        .map(|edge| fitter.fit(edge, Demand::Sound))
        .collect();
    for cell in &graph.cells {
        if cell.sides.iter().any(|side| tabs[side.edge].is_some()) {
            continue;
        }
        let fitted = cell
            .sides
            .iter()
            .filter_map(|side| Some((side.edge, fitter.fit(side.edge, Demand::LastResort)?)));
        if let Some((edge, tab)) = fitted.max_by(|(_, a), (_, b)| a.scale.total_cmp(&b.scale)) {
            tabs[edge] = Some(tab);
        }
    }
    for (edge, tab) in graph.edges.iter_mut().zip(tabs) {
        edge.set_tab(tab);
    }
}

impl Theme {
    fn new(whole: &CutLine) -> Self {
        let shoulders = whole
            .points
            .iter()
            .filter(|point| !whole.span.holds(point.x));
        Self {
            coarse: CutLine {
                points: resample(&whole.points, SPACING),
                span: whole.span,
            },
            bulge: shoulders.map(|point| point.y.abs()).fold(0.0, f64::max),
        }
    }
}

impl Fitter<'_> {
    fn largest_scale(&self, edge: &Edge) -> f64 {
        (edge.from.distance_to(edge.to) / (SHORTEST_SIDE * self.unit)).min(1.0)
    }

    /// The edge's tab at the largest scale that fits.
    fn fit(&self, index: usize, demand: Demand) -> Option<Tab> {
        let edge = &self.graph.edges[index];
        let dealt = edge.tab()?;
        let others = self
            .graph
            .sides_beside(edge)
            .filter(|side| side.edge != index);
        let obstacles: Vec<_> = others
            .map(|side| self.obstacle(&self.graph.edges[side.edge]))
            .collect();
        let mut tried = self.largest_scale(edge);
        loop {
            // Whole thousandths, so that the manifest states the scale exactly.
            let tab = Tab {
                scale: (tried * 1000.0).floor() / 1000.0,
                ..dealt
            };
            let (least, room) = match demand {
                Demand::Sound => (LEAST_SCALE, ROOM * self.unit),
                Demand::LastResort => (LAST_RESORT_SCALE, ROOM * self.unit * tab.scale),
            };
            if tab.scale < least {
                return None;
            }
            if self.keeps_clear(edge, tab, room, &obstacles) {
                return Some(tab);
            }
            tried = (tried - STEP).max(tried * 0.7);
        }
    }

    fn place(&self, line: &CutLine, edge: &Edge, tab: Tab) -> Vec<Point> {
        let (from, to) = edge.ends(tab.reversed);
        Placement::new(line, from, to, self.unit, tab).line()
    }

    /// The tab itself needs `room` pixels. Its shoulders need only be nearer to their own edge than to any other.
    fn keeps_clear(&self, edge: &Edge, tab: Tab, room: f64, obstacles: &[Obstacle]) -> bool {
        let line = &self.themes[usize::from(tab.theme)].coarse;
        let (from, to) = edge.ends(tab.reversed);
        let placed = self.place(line, edge, tab);
        (1..placed.len() - 1).all(|at| {
            let point = placed[at];
            let own = point - nearest_on_segment(point, from, to);
            let room = line.span.holds(line.points[at].x).then_some(room);
            let needed = own.length() + room.unwrap_or(0.0);
            obstacles
                .iter()
                .all(|other| other.is_far(point, needed) || other.is_cleared(point, own, room))
        })
    }

    fn obstacle<'a>(&self, edge: &'a Edge) -> Obstacle<'a> {
        let bulge = edge.tab().map(|tab| {
            self.themes[usize::from(tab.theme)].bulge * self.largest_scale(edge) * self.unit
        });
        let across = inward(edge.to - edge.from);
        Obstacle {
            edge,
            across,
            bulge,
        }
    }
}

/// Another side of one of a tab's two cells.
struct Obstacle<'a> {
    edge: &'a Edge,
    /// A unit vector across it.
    across: Vector,
    /// How far its shoulders stand from its straight line, if it has a tab.
    bulge: Option<f64>,
}

impl Obstacle<'_> {
    /// Settles most points at a glance.
    fn is_far(&self, point: Point, needed: f64) -> bool {
        (point - self.edge.from).dot(self.across).abs()
            > 1.001 * (needed + self.bulge.unwrap_or(0.0))
    }

    /// Whether a point, at `own` from its edge, keeps clear. A point of the tab itself needs `room`.
    fn is_cleared(&self, point: Point, own: Vector, room: Option<f64>) -> bool {
        let other = self.edge;
        let nearest = nearest_on_segment(point, other.from, other.to);
        let (depth, distance) = (own.length(), point.distance_to(nearest));
        let (Some(room), Some(bulge)) = (room, self.bulge) else {
            return distance > room.unwrap_or(depth);
        };
        // The other side's shoulders bulge from its straight line, less and less towards its ends.
        let from_end = nearest
            .distance_to(other.from)
            .min(nearest.distance_to(other.to))
            / other.from.distance_to(other.to);
        let bulge = bulge * (from_end * 6.0).min(1.0);
        let spread =
            ((point - nearest) / distance - own.try_normalize().unwrap_or_default()).length();
        distance > room + bulge && distance - depth > spread * room / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cut::Grid;
    use crate::geometry::{Size, lines_cross};
    use crate::masks::MaskSet;

    const UNIT: f64 = 100.0;

    /// Two cells side by side, each `width` by `height`, and the one tab between them once it is fitted.
    fn fitted(width: u32, height: u32) -> (Graph, Option<Tab>) {
        let masks = MaskSet::default();
        let mut graph = Graph::new(
            &Grid::new(2, 1)
                .unwrap()
                .tiling(Size::new(2 * width, height)),
        );
        graph.edges[1].set_tab(Some(Tab::plain(0, false)));
        fit_tabs(&mut graph, &masks.themes().unwrap().lines, UNIT);
        let tab = graph.edges[1].tab();
        (graph, tab)
    }

    #[test]
    fn a_tab_with_room_keeps_its_size() {
        assert_eq!(fitted(100, 100).1.unwrap().scale, 1.0);
    }

    #[test]
    fn a_tab_shrinks_with_its_edge() {
        assert!((LEAST_SCALE..=0.5).contains(&fitted(100, 40).1.unwrap().scale));
    }

    #[test]
    fn a_tab_keeps_its_room_from_the_far_side_of_a_narrow_cell() {
        let masks = MaskSet::default();
        let line = &masks.themes().unwrap().lines[0];
        let reach = line
            .points
            .iter()
            .map(|point| point.y.abs())
            .fold(0.0, f64::max)
            * UNIT;
        let scale = fitted(25, 100).1.unwrap().scale;
        assert!(
            25.0 - reach * scale >= 0.08 * UNIT && 25.0 - reach * (scale + STEP) < ROOM * UNIT,
            "{scale}"
        );
    }

    #[test]
    fn a_piece_that_would_hold_on_to_nothing_gets_a_small_tab_that_crosses_no_side() {
        let (graph, tab) = fitted(8, 100);
        let (masks, scale) = (MaskSet::default(), tab.unwrap().scale);
        assert!(scale < LEAST_SCALE, "{scale}");
        let edge = &graph.edges[1];
        let line = Placement::new(
            &masks.themes().unwrap().lines[0],
            edge.from,
            edge.to,
            UNIT,
            tab.unwrap(),
        )
        .line();
        assert!(
            graph
                .edges
                .iter()
                .filter(|edge| edge.left().is_none())
                .all(|other| !lines_cross(&other.points(), &line))
        );
    }
}
