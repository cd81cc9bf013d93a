//! Makes good pieces of what the overlay left: crumbs are joined, junctions settle, and the worst cells are cut anew.

use super::cost::Aims;
use super::net::{Cell, Net, Spot, distinct};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// A part smaller than this share of a cell is always joined to another.
const CRUMB: f64 = 0.36;
/// Sweeps over the whole net, over a change that is being tried, and over one that has been made.
const SWEEPS: usize = 20;
const TRIAL_SWEEPS: usize = 4;
const CHANGE_SWEEPS: usize = 8;
/// A poor cell, by its cost, is cut anew in two rounds, and a bad one in up to so many.
const POOR: f64 = 1.5;
const BAD: f64 = 5.0;
const ROUNDS: usize = 6;
/// So many changes, which did best after one sweep, get a full trial.
const FINALISTS: usize = 2;
/// A change must save this much, or it is not worth the lattice's pattern.
const WORTHWHILE: f64 = 0.25;
/// Only a joint shorter than this is tried without, in cells.
const COLLAPSIBLE: f64 = 0.66;

/// One way to change a cell.
#[derive(Clone, Copy)]
enum Change {
    Merge(usize),
    /// Merge with a neighbour, and split again in the way of this rank.
    Recut(usize, usize),
    Split(usize),
    Collapse([usize; 2]),
}

/// All that a change to some cells can touch, as it was.
struct Patch {
    cells: Vec<(usize, Cell)>,
    spots: Vec<(usize, Spot)>,
    /// How many cells and junctions the net had.
    lengths: (usize, usize),
}

impl Net<'_> {
    /// Shrinks each joint under `length` to nothing, the shortest first, where that leaves a junction of four.
    pub(super) fn collapse_joints_under(&mut self, length: f64) {
        let joints = self.cells.iter().flat_map(Cell::joints);
        let mut short: Vec<_> = joints
            .filter(|&[from, to]| from < to && self.length([from, to]) < length)
            .collect();
        short.sort_by(|&a, &b| self.length(a).total_cmp(&self.length(b)));
        for ends in short {
            if ends.iter().all(|&end| {
                self.junctions[end].cells.len() == 3 && self.spot(end).on_track.is_none()
            }) {
                self.collapse(ends);
            }
        }
    }

    /// Joins the smallest cells to their neighbours, until none is a crumb and at most `most` are left.
    pub(super) fn join_crumbs(&mut self, most: usize, aims: Aims) {
        (0..self.junctions.len()).for_each(|junction| self.fan_out(junction));
        // Positive floats sort as their bits do.
        let entry =
            |net: &Self, id: usize| Reverse((net.area(&net.cells[id]).max(0.0).to_bits(), id));
        let mut queue: BinaryHeap<_> = (0..self.cells.len()).map(|id| entry(self, id)).collect();
        while let Some(next @ Reverse((area, id))) = queue.pop() {
            if self.cells[id].is_empty() {
                continue;
            }
            if next != entry(self, id) {
                queue.push(entry(self, id));
                continue;
            }
            if f64::from_bits(area) > CRUMB && self.count <= most {
                return;
            }
            let merges: Vec<_> = self.neighbours(id).into_iter().map(Change::Merge).collect();
            if let Some(&(change, _)) = self.ranked(id, &merges, 0, aims).first() {
                self.change(id, change, aims);
                queue.push(entry(self, id));
            }
        }
    }

    /// The count stays within `counts`, or comes nearer to them.
    pub(super) fn settle(&mut self, counts: &RangeInclusive<usize>, aims: Aims) {
        let is_uneasy = |&id: &usize| self.cost(&self.cells[id], aims) > aims.manner.tolerated;
        let uneasy: Vec<_> = (0..self.cells.len()).filter(is_uneasy).collect();
        let mut suspects = self.cells_at(&self.junctions_of(&uneasy));
        self.relax(&self.junctions_of(&suspects), SWEEPS, aims);
        for round in 0..ROUNDS {
            let bar = if round < 2 {
                POOR.max(aims.manner.tolerated)
            } else {
                BAD
            };
            let costs = suspects
                .iter()
                .map(|&id| (self.cost(&self.cells[id], aims), id));
            let mut poor: Vec<_> = costs.filter(|&(cost, _)| cost > bar).collect();
            poor.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut changed = Vec::new();
            for (_, id) in poor {
                let cost = self.cost(&self.cells[id], aims);
                if cost > bar {
                    changed.extend(self.improve(id, round, counts, aims));
                }
                if cost > BAD {
                    changed.extend(self.junctions_of(&[id]));
                }
            }
            suspects = self.cells_at(&changed);
        }
    }

    /// Each round tries other new joints, and for longer. Returns the junctions that it has disturbed.
    fn improve(
        &mut self,
        id: usize,
        round: usize,
        counts: &RangeInclusive<usize>,
        aims: Aims,
    ) -> Vec<usize> {
        let (rank, sweeps) = (round / 2, TRIAL_SWEEPS + 2 * round);
        let short = self.cells[id]
            .joints()
            .filter(|&joint| self.length(joint) < COLLAPSIBLE);
        let mut changes: Vec<_> = short.map(Change::Collapse).collect();
        for other in self.neighbours(id) {
            changes.push(Change::Recut(other, rank));
            if self.count > *counts.start() {
                changes.push(Change::Merge(other));
            }
        }
        if self.count < *counts.end() {
            changes.extend((0..=round).map(Change::Split));
        }
        let ranked = self.ranked(id, &changes, 1, aims).into_iter();
        let finalists: Vec<_> = ranked
            .take(FINALISTS + round / 2)
            .map(|(change, _)| change)
            .collect();
        let ranked = self.ranked(id, &finalists, sweeps, aims);
        let Some(&(change, _)) = ranked.first().filter(|&&(_, gain)| gain > WORTHWHILE) else {
            return Vec::new();
        };
        let changed = self.change(id, change, aims).unwrap_or_default();
        let near = self.junctions_of(&changed);
        self.relax(&near, sweeps, aims);
        let around = self.junctions_of(&self.cells_at(&near));
        self.relax(&around, CHANGE_SWEEPS, aims);
        near
    }

    fn neighbours(&self, id: usize) -> Vec<usize> {
        distinct(
            self.cells[id]
                .joints()
                .filter_map(|joint| self.across(joint)),
        )
    }

    /// Tries each change and undoes it. Returns those that can be made, with what each saves after so many sweeps, the best first.
    fn ranked(
        &mut self,
        id: usize,
        changes: &[Change],
        sweeps: usize,
        aims: Aims,
    ) -> Vec<(Change, f64)> {
        let mut gains = Vec::new();
        for &change in changes {
            let patch = self.patch(&self.subjects(id, change));
            let before = self.cost_of(&patch, aims);
            if let Some(changed) = self.change(id, change, aims) {
                self.relax(&self.junctions_of(&changed), sweeps, aims);
                gains.push((change, before - self.cost_of(&patch, aims)));
            }
            self.restore(patch);
        }
        gains.sort_by(|a, b| b.1.total_cmp(&a.1));
        gains
    }

    /// The cells whose junctions a change may move.
    fn subjects(&self, id: usize, change: Change) -> Vec<usize> {
        match change {
            Change::Merge(other) | Change::Recut(other, _) => vec![id, other],
            Change::Split(_) => vec![id],
            Change::Collapse(ends) => self.cells_at(&ends),
        }
    }

    /// Returns the cells that it has changed, or none if it cannot be made. It may then be half made.
    fn change(&mut self, id: usize, change: Change, aims: Aims) -> Option<Vec<usize>> {
        let subjects = self.subjects(id, change);
        match change {
            Change::Merge(other) => self.merge(id, other).then(|| vec![id]),
            Change::Recut(other, rank) if self.merge(id, other) => {
                Some(vec![id, self.split(id, rank, aims)?])
            }
            Change::Recut(..) => None,
            Change::Split(rank) => Some(vec![id, self.split(id, rank, aims)?]),
            Change::Collapse(ends) => self.collapse(ends).then_some(subjects),
        }
    }

    fn patch(&self, subjects: &[usize]) -> Patch {
        let junctions = self.junctions_of(subjects);
        Patch {
            cells: self
                .cells_at(&junctions)
                .into_iter()
                .map(|id| (id, self.cells[id].clone()))
                .collect(),
            spots: junctions
                .into_iter()
                .map(|at| (at, self.spot(at)))
                .collect(),
            lengths: (self.cells.len(), self.junctions.len()),
        }
    }

    /// Of its cells as they are now, and of those that have been added since.
    fn cost_of(&self, patch: &Patch, aims: Aims) -> f64 {
        let ids = patch
            .cells
            .iter()
            .map(|(id, _)| *id)
            .chain(patch.lengths.0..self.cells.len());
        ids.map(|id| self.cost(&self.cells[id], aims)).sum()
    }

    fn restore(&mut self, patch: Patch) {
        let (cells, junctions) = patch.lengths;
        (cells..self.cells.len()).for_each(|id| self.set_cell(id, Cell::default()));
        patch
            .cells
            .into_iter()
            .for_each(|(id, cell)| self.set_cell(id, cell));
        patch
            .spots
            .into_iter()
            .for_each(|(at, spot)| self.junctions[at].spot = spot);
        self.cells.truncate(cells);
        self.junctions.truncate(junctions);
    }
}
