//! Cells as loops of junctions, which can move and be joined anew. Lengths are in cells.

use super::track::Track;
use crate::cut::edge::{Course, Edge, Role};
use crate::cut::overlay::stretches;
use crate::geometry::areas::Island;
use crate::geometry::{Buckets, Point, Vector, point_key, ring_steps, squared_distance};
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) point: Point,
    /// The index of the track that it slides on, and its place there.
    pub(super) on_track: Option<(usize, f64)>,
}

pub(super) struct Junction {
    pub(super) spot: Spot,
    /// Where the lattice has it.
    pub(super) home: Point,
    /// Those that meet there. With none, it is no longer in use.
    pub(super) cells: Vec<usize>,
}

/// A junction of a cell, and the side that starts there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Corner {
    pub(super) junction: usize,
    /// Whether the side follows the junction's track. If not, it is a joint.
    pub(super) follows_track: bool,
}

/// An empty one is no longer in use.
#[derive(Clone, Default)]
pub(super) struct Cell {
    /// Clockwise.
    pub(super) corners: Vec<Corner>,
    /// Tracks that no joint meets: its holes, and its outline if it is a whole island.
    pub(super) whole_tracks: Vec<usize>,
}

pub(super) struct Net<'a> {
    pub(super) tracks: &'a [Track],
    pub(super) junctions: Vec<Junction>,
    pub(super) cells: Vec<Cell>,
    /// How many cells are in use.
    pub(super) count: usize,
}

impl Cell {
    pub(super) fn is_empty(&self) -> bool {
        self.corners.is_empty() && self.whole_tracks.is_empty()
    }

    /// The junctions at the ends of each joint.
    pub(super) fn joints(&self) -> impl Iterator<Item = [usize; 2]> {
        let joints = ring_steps(&self.corners).filter(|[from, _]| !from.follows_track);
        joints.map(|ends| ends.map(|end| end.junction))
    }

    pub(super) fn position(&self, junction: usize) -> Option<usize> {
        self.corners
            .iter()
            .position(|corner| corner.junction == junction)
    }
}

impl<'a> Net<'a> {
    /// `regions` are what the overlay left between the tracks, in pixels, of which a cell has `unit`.
    pub(super) fn new(tracks: &'a [Track], regions: &[Island], unit: f64) -> Self {
        let mut net = Self {
            tracks,
            junctions: Vec::new(),
            cells: Vec::new(),
            count: 0,
        };
        let (finder, mut numbers) = (TrackFinder::new(tracks, unit), HashMap::new());
        let mut cells = vec![Cell::default(); regions.len()];
        for (id, ring) in stretches(regions) {
            if ring.iter().all(|stretch| stretch.across.is_none()) {
                cells[id]
                    .whole_tracks
                    .extend(finder.find(ring[0].points[0]).map(|(track, _)| track));
                continue;
            }
            for stretch in ring {
                let (start, follows_track) = (stretch.points[0], stretch.across.is_none());
                let free = Spot {
                    point: start / unit,
                    on_track: None,
                };
                let junction = *numbers
                    .entry(point_key(start))
                    .or_insert_with(|| net.add_junction(free));
                if follows_track && let Some((track, place)) = finder.find(start) {
                    net.junctions[junction].spot = net.spot_on(track, place);
                }
                cells[id].corners.push(Corner {
                    junction,
                    follows_track,
                });
            }
        }
        cells.into_iter().for_each(|cell| _ = net.add_cell(cell));
        net
    }

    /// Whether every side that follows a track starts and ends on that track. Tracks that touch each other can spoil that.
    pub(super) fn is_sound(&self) -> bool {
        let track = |corner: Corner| self.spot(corner.junction).on_track.map(|(track, _)| track);
        let mut sides = self.cells.iter().flat_map(|cell| ring_steps(&cell.corners));
        sides.all(|[from, to]| {
            !from.follows_track || (track(from).is_some() && track(from) == track(to))
        })
    }

    pub(super) fn spot(&self, junction: usize) -> Spot {
        self.junctions[junction].spot
    }

    pub(super) fn spot_on(&self, track: usize, place: f64) -> Spot {
        let place = self.tracks[track].wrapped(place);
        Spot {
            point: self.tracks[track].point(place),
            on_track: Some((track, place)),
        }
    }

    /// The track between two junctions that lie on it, and their places.
    pub(super) fn arc(&self, ends: [usize; 2]) -> (&'a Track, f64, f64) {
        let [(track, from), (_, to)] = ends.map(|end| self.spot(end).on_track.unwrap_or_default());
        (&self.tracks[track], from, to)
    }

    pub(super) fn length(&self, [from, to]: [usize; 2]) -> f64 {
        self.spot(from).point.distance_to(self.spot(to).point)
    }

    pub(super) fn add_junction(&mut self, spot: Spot) -> usize {
        self.junctions.push(Junction {
            spot,
            home: spot.point,
            cells: Vec::new(),
        });
        self.junctions.len() - 1
    }

    pub(super) fn add_cell(&mut self, cell: Cell) -> usize {
        self.cells.push(Cell::default());
        self.set_cell(self.cells.len() - 1, cell);
        self.cells.len() - 1
    }

    pub(super) fn set_cell(&mut self, id: usize, cell: Cell) {
        for corner in &self.cells[id].corners {
            self.junctions[corner.junction]
                .cells
                .retain(|&other| other != id);
        }
        for corner in &cell.corners {
            let cells = &mut self.junctions[corner.junction].cells;
            cells.insert(cells.partition_point(|&other| other < id), id);
        }
        self.count =
            self.count + usize::from(!cell.is_empty()) - usize::from(!self.cells[id].is_empty());
        self.cells[id] = cell;
    }

    pub(super) fn change_cell(&mut self, id: usize, change: impl FnOnce(&mut Vec<Corner>)) {
        let mut cell = self.cells[id].clone();
        change(&mut cell.corners);
        self.set_cell(id, cell);
    }

    /// The cell that has a joint the other way round.
    pub(super) fn across(&self, [from, to]: [usize; 2]) -> Option<usize> {
        let has_it = |&cell: &usize| self.cells[cell].joints().any(|joint| joint == [to, from]);
        self.junctions[from].cells.iter().copied().find(has_it)
    }

    /// The junctions of some cells, each once.
    pub(super) fn junctions_of(&self, cells: &[usize]) -> Vec<usize> {
        let corners = cells.iter().flat_map(|&cell| &self.cells[cell].corners);
        distinct(corners.map(|corner| corner.junction))
    }

    /// The cells at some junctions, each once.
    pub(super) fn cells_at(&self, junctions: &[usize]) -> Vec<usize> {
        distinct(
            junctions
                .iter()
                .flat_map(|&at| self.junctions[at].cells.iter().copied()),
        )
    }

    /// In pixels. `order` lists the cells that are in use, and gives them their ids. The figures come after them.
    pub(super) fn edges(&self, order: &[usize], unit: f64) -> Option<Vec<Edge>> {
        let ids: HashMap<_, _> = order
            .iter()
            .enumerate()
            .map(|(id, &cell)| (cell, id))
            .collect();
        let exact = |junction: usize| match self.spot(junction).on_track {
            Some((track, place)) => self.tracks[track].exact_point(place),
            None => self.spot(junction).point * unit,
        };
        let role = |track: &Track| match track.figure {
            Some(figure) => Role::Joint {
                left: order.len() + figure,
                tab: None,
            },
            None => Role::Rim,
        };
        let mut edges = Vec::new();
        for (id, cell) in order.iter().map(|&cell| &self.cells[cell]).enumerate() {
            for [from, to] in ring_steps(&cell.corners) {
                let ends = [from.junction, to.junction];
                if from.follows_track {
                    let (track, from, to) = self.arc(ends);
                    edges.push(Edge::path(track.stretch(from, to), id, role(track)));
                    continue;
                }
                let (left, [from, to]) = (ids[&self.across(ends)?], ends.map(exact));
                if left > id {
                    let role = Role::Joint { left, tab: None };
                    edges.push(Edge {
                        from,
                        to,
                        course: Course::Straight,
                        right: id,
                        role,
                    });
                }
            }
            let whole = cell.whole_tracks.iter().map(|&track| &self.tracks[track]);
            edges.extend(whole.map(|track| Edge::path(track.ring().into(), id, role(track))));
        }
        Some(edges)
    }
}

pub(super) fn distinct(items: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// Finds where on the tracks the overlay's points lie.
struct TrackFinder<'a> {
    tracks: &'a [Track],
    /// Each step of each ring, as the two indices.
    steps: Vec<(usize, usize)>,
    buckets: Buckets,
}

impl<'a> TrackFinder<'a> {
    fn new(tracks: &'a [Track], unit: f64) -> Self {
        let of_track =
            |track: usize| (0..tracks[track].ring().len() - 1).map(move |step| (track, step));
        let steps: Vec<_> = (0..tracks.len()).flat_map(of_track).collect();
        let ends = steps
            .iter()
            .map(|&(track, step)| tracks[track].ring()[step..step + 2].iter().copied());
        Self {
            tracks,
            buckets: Buckets::new(unit, ends),
            steps,
        }
    }

    fn find(&self, point: Point) -> Option<(usize, f64)> {
        // The overlay rounds its points, by far less than this many pixels.
        let slack = Vector::splat(0.01);
        let miss = |&(track, step): &(usize, usize)| {
            let ring = self.tracks[track].ring();
            squared_distance(point, ring[step], ring[step + 1])
        };
        let near = self
            .buckets
            .near([point - slack, point + slack])
            .into_iter();
        let (track, step) = near
            .map(|at| self.steps[at])
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        Some((track, self.tracks[track].place_of(point, step)))
    }
}
