//! Bends a lattice round a rim and its figures, as the designer of a wooden puzzle does. Saved games depend on every number here.
//!
//! The overlay cuts the lattice's cells out of the board. They become a net, which is mended until each would
//! make a good piece. Its joints are then bent to flow, and given their tabs.

mod cost;
mod flow;
mod mend;
mod net;
mod relax;
mod surgery;
mod tabs;
mod track;

use super::edge::{Bend, Course, Edge};
use super::graph::Graph;
use super::lattice::Manner;
use super::limits::DRAWN_TOLERANCE;
use super::{Cut, Tabs, overlay};
use crate::chance::{Chance, Purpose};
use crate::geometry::{Point, Vector, areas, total_area};
use cost::Aims;
use net::Net;
use std::ops::RangeInclusive;
pub(super) use tabs::LARGEST_TAB;
use track::Track;

/// What the ordinary pieces are to fill.
pub(super) struct Board<'a> {
    /// Clockwise round islands, and the other way round holes.
    pub(super) rim: &'a [Vec<Point>],
    /// Each clockwise.
    pub(super) figures: Vec<&'a [Point]>,
}

/// The ordinary pieces of a board, before they have settled.
pub(super) struct Request {
    /// The lattice's joints, which reach past the rim.
    pub(super) lines: Vec<Vec<Point>>,
    /// Pixels in a cell.
    pub(super) unit: f64,
    /// How many pieces are wanted, and how many will do.
    pub(super) count: usize,
    pub(super) counts: RangeInclusive<usize>,
    pub(super) manner: Manner,
    /// The narrowest neck that will do, in cells, or 0.
    pub(super) least_neck: f64,
}

/// Why a lattice gave no graph.
pub(super) enum Setback {
    /// It has only so many pieces on the board.
    TooFew(usize),
    Tangled,
}

impl Board<'_> {
    /// The figures are holes in it.
    fn rings(&self) -> Vec<Vec<Point>> {
        let holes = self
            .figures
            .iter()
            .map(|ring| ring.iter().rev().copied().collect());
        self.rim.iter().cloned().chain(holes).collect()
    }

    pub(super) fn area(&self) -> f64 {
        total_area(&self.rings())
    }

    /// The pieces, with no tabs yet. `key` orders the ordinary ones by their middles, and the figures come last.
    pub(super) fn settle<K: Ord>(
        &self,
        request: &Request,
        key: impl Fn(Point) -> K,
    ) -> Result<Graph, Setback> {
        const USUAL_NECK: f64 = 0.12;
        let (rings, unit) = (self.rings(), request.unit);
        let track = |(index, ring): (usize, &Vec<Point>)| {
            Track::new(ring, unit, index.checked_sub(self.rim.len()))
        };
        let tracks: Vec<_> = rings.iter().enumerate().map(track).collect();
        let mut net = Net::new(&tracks, &areas::sliced(&rings, &request.lines), unit);
        if !net.is_sound() {
            return Err(Setback::Tangled);
        }
        let aims = Aims {
            manner: request.manner,
            more_room: (request.least_neck - USUAL_NECK).max(0.0),
        };
        net.collapse_joints_under(request.manner.collapsed_under);
        // A lattice whose own count will do is not spoilt for a nearer one.
        let most = if request.counts.contains(&net.count) {
            net.count
        } else {
            request.count
        };
        net.join_crumbs(most, aims);
        if net.count < *request.counts.start() {
            return Err(Setback::TooFew(net.count));
        }
        net.settle(&request.counts, aims);

        let mut order: Vec<_> = (0..net.cells.len())
            .filter(|&id| !net.cells[id].is_empty())
            .collect();
        order.sort_by_cached_key(|&id| key(net.middle(id) * unit));
        let edges = net.edges(&order, unit).ok_or(Setback::Tangled)?;
        let graph = overlay::assemble(&edges);
        if graph.cells.len() == order.len() + self.figures.len() {
            Ok(graph)
        } else {
            Err(Setback::Tangled)
        }
    }
}

impl Net<'_> {
    /// The mean of a cell's corners.
    fn middle(&self, id: usize) -> Point {
        let cell = &self.cells[id];
        let corners = cell
            .corners
            .iter()
            .map(|corner| self.spot(corner.junction).point);
        let points: Vec<_> = match cell.whole_tracks.first() {
            Some(&track) if cell.corners.is_empty() => self.tracks[track].samples().into(),
            _ => corners.collect(),
        };
        Point::zero()
            + points.iter().map(|point| point.to_vector()).sum::<Vector>() / points.len() as f64
    }
}

/// What became of the joints of a settled cut.
pub(super) struct Joints {
    /// The edges that may leave a thin neck or a sharp corner.
    pub(super) doubtful: Vec<usize>,
    /// How many could have a tab, and how many of those have none of a good size.
    pub(super) count: usize,
    pub(super) weak: usize,
    pub(super) hold_together: bool,
}

impl Cut {
    /// Bends the joints of a settled graph, and gives them their tabs. `least_neck` is in cells, and `centre` is that of any rings.
    pub(super) fn finish_joints(&mut self, least_neck: f64, centre: Option<Point>) -> Joints {
        /// The least size of a good tab.
        const GOOD: f64 = 0.7;
        let (ordinary, mut chance) = (
            self.ordinary_count(),
            Chance::new(self.pattern.seed, Purpose::Sway),
        );
        let manner = self.pattern.lattice.manner();
        let has_tabs = self.pattern.tabs != Tabs::None;
        // The tiles of a lattice of polygons stay polygons.
        let bends = match has_tabs || manner.is_always_settled {
            true => flow::bends(&self.graph, self.unit, manner, centre, &mut chance),
            false => vec![Bend::default(); self.graph.edges.len()],
        };
        self.deal();
        let doubtful =
            tabs::Fitter::new(&mut self.graph, self.unit, &self.themes, &bends, least_neck)
                .fit(ordinary);
        let joints = || {
            self.graph
                .edges
                .iter()
                .filter(|edge| has_tabs && edge.takes_tab())
        };
        let is_weak = |edge: &&Edge| edge.tab().is_none_or(|tab| tab.scale < GOOD);
        let joints = Joints {
            doubtful,
            count: joints().count(),
            weak: joints().filter(is_weak).count(),
            hold_together: !has_tabs || self.graph.holds_together(ordinary),
        };
        for (edge, bend) in self.graph.edges.iter_mut().zip(bends) {
            if edge.takes_tab() && edge.tab().is_none() && !bend.is_straight() {
                edge.course = Course::Path(bend.line(edge.from, edge.to, DRAWN_TOLERANCE));
            }
        }
        joints
    }
}
