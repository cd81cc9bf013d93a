//! Joins and parts cells and junctions. Each step changes only cells that touch those it is given.

use super::cost::Aims;
use super::net::{Cell, Corner, Net, Spot};
use crate::geometry::{Point, lines_cross, ring_steps};

/// A new joint may start at places this far apart along a track, or in the middle of a joint this long. In cells.
const PORT_SPACING: f64 = 0.22;
const LONG_ENOUGH: f64 = 1.0;
/// On a longer stretch of track, the places lie further apart.
const MOST_PORTS: f64 = 12.0;

impl Net<'_> {
    /// Makes one cell of two, unless that would touch itself or enclose another.
    pub(super) fn merge(&mut self, host: usize, guest: usize) -> bool {
        let all: Vec<_> = [host, guest]
            .into_iter()
            .flat_map(|cell| ring_steps(&self.cells[cell].corners))
            .collect();
        let is_shared = |[from, to]: [Corner; 2]| {
            let is_reverse = |[start, end]: &[Corner; 2]| {
                !start.follows_track
                    && [start.junction, end.junction] == [to.junction, from.junction]
            };
            !from.follows_track && all.iter().any(is_reverse)
        };
        let mut sides: Vec<_> = all
            .iter()
            .copied()
            .filter(|&side| !is_shared(side))
            .collect();
        let mut merged = Cell {
            corners: Vec::new(),
            whole_tracks: [host, guest]
                .map(|cell| &self.cells[cell].whole_tracks[..])
                .concat(),
        };
        while let Some(&[first, _]) = sides.first() {
            let (mut ring, mut at) = (Vec::<Corner>::new(), first.junction);
            while let Some(next) = sides.iter().position(|[from, _]| from.junction == at) {
                if ring.iter().any(|corner| corner.junction == at) {
                    return false;
                }
                let [from, to] = sides.remove(next);
                ring.push(from);
                at = to.junction;
            }
            match self.spot(first.junction).on_track {
                Some((track, _)) if ring.iter().all(|corner| corner.follows_track) => {
                    merged.whole_tracks.push(track)
                }
                _ if merged.corners.is_empty() => merged.corners = ring,
                _ => return false,
            }
        }
        self.set_cell(guest, Cell::default());
        self.set_cell(host, merged);
        self.junctions_of(&[host])
            .into_iter()
            .for_each(|junction| self.dissolve(junction));
        true
    }

    /// Takes a junction away if only two sides meet there.
    fn dissolve(&mut self, junction: usize) {
        let cells = self.junctions[junction].cells.clone();
        if cells.len() + usize::from(self.spot(junction).on_track.is_some()) > 2
            || cells.iter().any(|&cell| self.cells[cell].corners.len() < 3)
        {
            return;
        }
        for cell in cells {
            self.change_cell(cell, |corners| {
                corners.retain(|corner| corner.junction != junction)
            });
        }
    }

    /// Shrinks a joint to nothing, unless both its ends lie on tracks or a cell would vanish.
    pub(super) fn collapse(&mut self, [mut kept, mut gone]: [usize; 2]) -> bool {
        if self.spot(gone).on_track.is_some() {
            (kept, gone) = (gone, kept);
        }
        let cells = self.junctions[gone].cells.clone();
        let has_both = |&&cell: &&usize| self.cells[cell].position(kept).is_some();
        let sides: Vec<_> = cells
            .iter()
            .filter(has_both)
            .map(|&cell| self.cells[cell].corners.len())
            .collect();
        let least = if self.spot(kept).on_track.is_some() {
            3
        } else {
            4
        };
        if self.spot(gone).on_track.is_some()
            || sides.len() != 2
            || sides.iter().any(|&sides| sides < least)
        {
            return false;
        }
        if self.spot(kept).on_track.is_none() {
            // Five joints leave 72° each, and six too little.
            if cells.len() + self.junctions[kept].cells.len() - 2 > 5 {
                return false;
            }
            let middle = self.spot(kept).point.lerp(self.spot(gone).point, 0.5);
            let joined = self.add_junction(Spot {
                point: middle,
                on_track: None,
            });
            self.replace(kept, joined);
            kept = joined;
        }
        self.replace(gone, kept);
        self.fan_out(kept);
        true
    }

    /// A joint between the two disappears.
    fn replace(&mut self, old: usize, new: usize) {
        for cell in self.junctions[old].cells.clone() {
            self.change_cell(cell, |corners| {
                corners
                    .iter_mut()
                    .filter(|corner| corner.junction == old)
                    .for_each(|corner| corner.junction = new);
                let empty = ring_steps(corners).position(|[from, to]| from.junction == to.junction);
                empty.into_iter().for_each(|side| _ = corners.remove(side));
            });
        }
    }

    /// Where several joints meet a track at one junction, gives each its own.
    pub(super) fn fan_out(&mut self, junction: usize) {
        while self.junctions[junction].cells.len() > 2 && self.peel(junction).is_some() {}
    }

    /// Moves the first of a junction's joints a little way back along its track.
    fn peel(&mut self, junction: usize) -> Option<()> {
        let (track, place) = self.spot(junction).on_track?;
        let arriving = |&cell: &usize| {
            let corners = &self.cells[cell].corners;
            let at = self.cells[cell].position(junction)?;
            let [before, after] =
                [corners.len() - 1, 1].map(|ahead| corners[(at + ahead) % corners.len()]);
            before
                .follows_track
                .then_some((cell, at, before.junction, after.junction))
        };
        let (first, at, before, after) =
            self.junctions[junction].cells.iter().find_map(arriving)?;
        let second = self.across([junction, after])?;
        let between = self.cells[second].position(junction)?;
        let (_, start, _) = self.arc([before, junction]);
        let back = (self.tracks[track].span(start, place) / 2.0).min(0.5);
        let junction = self.add_junction(self.spot_on(track, place - back));
        self.change_cell(first, |corners| corners[at].junction = junction);
        self.change_cell(second, |corners| {
            corners.insert(
                between,
                Corner {
                    junction,
                    follows_track: true,
                },
            )
        });
        Some(())
    }

    /// Parts a cell by a new joint: the best, or the one so many places after it. Returns the new cell.
    pub(super) fn split(&mut self, id: usize, rank: usize, aims: Aims) -> Option<usize> {
        let cell = self.cells[id].clone();
        if !cell.whole_tracks.is_empty() {
            return None;
        }
        let ports = self.with_ports(&cell);
        let is_new = |corner: &Corner| cell.position(corner.junction).is_none();
        let is_open = |&at: &usize| {
            let junction = &self.junctions[ports[at].junction];
            is_new(&ports[at]) || (junction.spot.on_track.is_none() && junction.cells.len() < 5)
        };
        let half = |from: usize, to: usize| {
            let between = ports
                .iter()
                .cycle()
                .skip(from + 1)
                .take((to + ports.len() - from - 1) % ports.len());
            let mut corners = vec![ports[from]];
            corners.extend(between.filter(|corner| !is_new(corner)));
            corners.push(Corner {
                follows_track: false,
                ..ports[to]
            });
            Cell {
                corners,
                whole_tracks: Vec::new(),
            }
        };
        let line = |ends: [usize; 2]| ends.map(|end| self.spot(end).point);
        let open: Vec<_> = (0..ports.len()).filter(is_open).collect();
        let mut ways = Vec::new();
        for (index, &from) in open.iter().enumerate() {
            for &to in &open[index + 1..] {
                let (first, ends) = (half(from, to), [from, to].map(|at| ports[at].junction));
                let share = self.area(&first) / self.area(&cell);
                let crosses = |joint: [usize; 2]| lines_cross(&line(joint), &shortened(line(ends)));
                if (0.25..0.75).contains(&share) && !cell.joints().any(crosses) {
                    ways.push((
                        self.cost(&first, aims) + self.cost(&half(to, from), aims),
                        from,
                        to,
                    ));
                }
            }
        }
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(_, from, to) = ways.get(rank)?;
        let halves = [half(from, to), half(to, from)];
        // A port in the middle of a joint is a new corner of the cell across it too.
        for at in [from, to]
            .into_iter()
            .filter(|&at| is_new(&ports[at]) && !ports[at].follows_track)
        {
            let ends = [at - 1, (at + 1) % ports.len()].map(|at| ports[at].junction);
            let across = self.across(ends)?;
            let before = self.cells[across].position(ends[1])?;
            self.change_cell(across, |corners| corners.insert(before + 1, ports[at]));
        }
        let [first, second] = halves;
        self.set_cell(id, first);
        Some(self.add_cell(second))
    }

    /// A cell's corners, with new junctions between them where a joint could start.
    fn with_ports(&mut self, cell: &Cell) -> Vec<Corner> {
        let mut ports = Vec::new();
        for [from, to] in ring_steps(&cell.corners) {
            let ends = [from.junction, to.junction];
            let mut spots = Vec::new();
            if let (true, Some((index, _))) =
                (from.follows_track, self.spot(from.junction).on_track)
            {
                let (track, start, end) = self.arc(ends);
                let span = track.span(start, end);
                let steps = (span / track.per_cell / PORT_SPACING)
                    .floor()
                    .min(MOST_PORTS);
                spots.extend(
                    (1..steps as u32)
                        .map(|step| self.spot_on(index, start + span * f64::from(step) / steps)),
                );
            } else if self.length(ends) > LONG_ENOUGH {
                let point = self.spot(ends[0]).point.lerp(self.spot(ends[1]).point, 0.5);
                spots.push(Spot {
                    point,
                    on_track: None,
                });
            }
            ports.push(from);
            ports.extend(spots.into_iter().map(|spot| Corner {
                junction: self.add_junction(spot),
                ..from
            }));
        }
        ports
    }
}

/// Without its very ends, which lie on other lines.
fn shortened([from, to]: [Point; 2]) -> [Point; 2] {
    [from.lerp(to, 0.01), from.lerp(to, 0.99)]
}
