//! Moves junctions downhill, a small step at a time. Lengths are in cells.

use super::cost::Aims;
use super::net::{Net, Spot};
use crate::geometry::{Vector, ring_steps};

/// A junction's first step, its longest, and the one under which it rests. Longer steps could jump over a track.
const FIRST_STEP: f64 = 0.06;
const LONGEST_STEP: f64 = 0.12;
const SHORTEST_STEP: f64 = 0.008;
/// A step grows after a success and shrinks after a failure, by these factors.
const GROWTH: f64 = 1.4;
const SHRINKAGE: f64 = 0.4;
/// A junction rests after a step that saves less than the first of these, and wakes its neighbours if it saves more than the second.
const LEAST_GAIN: f64 = 0.004;
const STIRRING_GAIN: f64 = 0.012;
/// The slope is measured over this distance, and a junction on less of a slope than this rests.
const PROBE: f64 = 0.001;
const LEVEL: f64 = 0.12;

impl Net<'_> {
    /// Sweeps over `junctions`, which are in order, until they rest, or so many times.
    pub(super) fn relax(&mut self, junctions: &[usize], sweeps: usize, aims: Aims) {
        // For each junction, its next step. None if it rests until a neighbour moves.
        let mut steps = vec![Some(FIRST_STEP); junctions.len()];
        for _ in 0..sweeps {
            for (index, &junction) in junctions.iter().enumerate() {
                let Some(step) = steps[index] else { continue };
                let taken = self.step_downhill(junction, step, aims);
                steps[index] = taken
                    .filter(|&(_, gain)| gain > LEAST_GAIN)
                    .map(|(step, _)| (step * GROWTH).min(LONGEST_STEP));
                let Some((step, _)) = taken.filter(|&(_, gain)| gain > STIRRING_GAIN) else {
                    continue;
                };
                let cells = self.junctions[junction].cells.iter();
                for corner in cells.flat_map(|&cell| &self.cells[cell].corners) {
                    if let Ok(other) = junctions.binary_search(&corner.junction) {
                        steps[other].get_or_insert(step);
                    }
                }
            }
        }
    }

    fn cost_at(&self, junction: usize, aims: Aims) -> f64 {
        let junction = &self.junctions[junction];
        let cells = junction
            .cells
            .iter()
            .map(|&cell| self.cost(&self.cells[cell], aims));
        let stiffness = if junction.spot.on_track.is_some() {
            0.0
        } else {
            aims.manner.stiffness
        };
        cells.sum::<f64>() + stiffness * (junction.spot.point - junction.home).square_length()
    }

    /// Takes this step or a shorter one, if any helps. Returns its length, and what it saved.
    fn step_downhill(&mut self, junction: usize, mut step: f64, aims: Aims) -> Option<(f64, f64)> {
        let (start, cost) = (self.spot(junction), self.cost_at(junction, aims));
        let gain = |net: &mut Self, by: Vector| {
            net.junctions[junction].spot = net.moved(start, by);
            let gain = cost - net.cost_at(junction, aims);
            net.junctions[junction].spot = start;
            gain
        };
        let mut downhill = Vector::new(gain(self, Vector::new(PROBE, 0.0)), 0.0);
        if start.on_track.is_none() {
            downhill.y = gain(self, Vector::new(0.0, PROBE));
        }
        while step > SHORTEST_STEP && downhill.length() > LEVEL * PROBE {
            let by = downhill.normalize() * step;
            let gain = gain(self, by);
            if gain > 0.0 && self.keeps_its_turn(junction, by.x) {
                self.junctions[junction].spot = self.moved(start, by);
                return Some((step, gain));
            }
            step *= SHRINKAGE;
        }
        None
    }

    /// On a track, `by.x` is the way along it.
    fn moved(&self, spot: Spot, by: Vector) -> Spot {
        match spot.on_track {
            Some((track, place)) => self.spot_on(track, place + by.x * self.tracks[track].per_cell),
            None => Spot {
                point: spot.point + by,
                on_track: None,
            },
        }
    }

    /// Whether a junction can slide so far without passing the next on its track.
    fn keeps_its_turn(&self, junction: usize, by: f64) -> bool {
        let sides = self.junctions[junction]
            .cells
            .iter()
            .flat_map(|&cell| ring_steps(&self.cells[cell].corners));
        let mut arcs = sides
            .filter(|[from, _]| from.follows_track)
            .map(|ends| ends.map(|end| end.junction));
        arcs.all(|ends| {
            let (track, from, to) = self.arc(ends);
            ends[usize::from(by < 0.0)] != junction
                || track.span(from, to) > by.abs() * track.per_cell
        })
    }
}
