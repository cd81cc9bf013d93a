//! How poor a piece a cell would make. Lengths are in cells, and every fault costs the square of its size.

use super::net::{Cell, Corner, Net};
use super::track::{STEP, swept_by};
use crate::cut::lattice::Manner;
use crate::geometry::{Point, Vector, ring_steps};

/// A measure costs a little past what is wanted, and much more past what is needed.
struct Limit {
    wanted: f64,
    weight: f64,
    needed: f64,
    wall: f64,
}

impl Limit {
    const fn new(wanted: f64, weight: f64, needed: f64, wall: f64) -> Self {
        Self {
            wanted,
            weight,
            needed,
            wall,
        }
    }

    fn below(&self, value: f64) -> f64 {
        self.weight * squared(self.wanted - value) + self.wall * squared(self.needed - value)
    }

    fn above(&self, value: f64) -> f64 {
        self.weight * squared(value - self.wanted) + self.wall * squared(value - self.needed)
    }
}

fn squared(excess: f64) -> f64 {
    excess.max(0.0) * excess.max(0.0)
}

const SMALL: Limit = Limit::new(1.0, 2.0, 0.68, 80.0);
const LARGE: Limit = Limit::new(1.0, 2.0, 1.36, 110.0);
/// A tab of 0.7 takes a joint of 0.51. What is wanted depends on the lattice.
const fn short_joint(wanted: f64) -> Limit {
    Limit::new(wanted, 7.0, 0.58, 120.0)
}
const LONG_JOINT: Limit = Limit::new(1.3, 0.6, 1.8, 2.0);
/// Between two joints along a track.
const SHORT_ARC: Limit = Limit::new(0.6, 4.0, 0.3, 40.0);
const LONG_ARC: Limit = Limit::new(1.5, 2.0, 1.9, 40.0);
/// As cosines: 90° is wanted, and 67° needed, since a tab's shoulders take up to 15° more.
const SHARP_CORNER: Limit = Limit::new(0.0, 1.2, 0.39, 40.0);
/// A corner at a track costs so many times as much, so that joints meet it squarely.
const AT_TRACK: f64 = 2.0;
/// For a corner that turns right back into its cell.
const REFLEX_CORNER: f64 = 30.0;
/// The cosine of a figure's own corner, where a joint meets it.
const SHARP_TIP: Limit = Limit::new(0.2, 3.0, 0.5, 60.0);
/// From a joint to a track, or to a junction across its cell.
const CROWDING: Limit = Limit::new(0.42, 10.0, 0.25, 500.0);
/// Beside its own end on a track, a joint wants only so much room for each unit of distance from that end: 58°.
const OPENING: f64 = 0.85;
const CROSSING: f64 = 60.0;
/// A track's heading is taken over this distance.
pub(super) const ARM: f64 = 0.1;

/// What a cut asks of its cells.
#[derive(Clone, Copy)]
pub(super) struct Aims {
    pub(super) manner: Manner,
    /// How much more room a joint needs than usual.
    pub(super) more_room: f64,
}

/// One side of a cell.
struct Side {
    /// From end to end.
    length: f64,
    /// Unit vectors that lead along it from its start, and from its end.
    headings: [Vector; 2],
    follows_track: bool,
}

impl Net<'_> {
    pub(super) fn area(&self, cell: &Cell) -> f64 {
        let mut area = cell
            .whole_tracks
            .iter()
            .map(|&track| self.tracks[track].area())
            .sum();
        for [from, to] in ring_steps(&cell.corners) {
            area += if from.follows_track {
                let (track, from, to) = self.arc([from.junction, to.junction]);
                track.swept(from, to)
            } else {
                swept_by(self.spot(from.junction).point, self.spot(to.junction).point)
            };
        }
        area
    }

    pub(super) fn cost(&self, cell: &Cell, aims: Aims) -> f64 {
        let Some(&last) = cell.corners.last() else {
            return 0.0;
        };
        let area = self.area(cell);
        let mut cost = SMALL.below(area) + LARGE.above(area);
        let short_joint = short_joint(aims.manner.joint);
        let mut before = self.side([last, cell.corners[0]]);
        for ends in ring_steps(&cell.corners) {
            let side = self.side(ends);
            cost += if side.follows_track {
                SHORT_ARC.below(side.length)
                    + LONG_ARC.above(side.length)
                    + self.tip_cost(ends[0].junction)
            } else {
                short_joint.below(side.length)
                    + LONG_JOINT.above(side.length)
                    + self.crowding_cost(cell, ends.map(|end| end.junction), &side, aims)
            };
            let weight = if before.follows_track || side.follows_track {
                AT_TRACK
            } else {
                1.0
            };
            cost += weight * corner_cost(before.headings[1], side.headings[0]);
            before = side;
        }
        cost
    }

    #[inline]
    fn side(&self, [from, to]: [Corner; 2]) -> Side {
        let run = self.spot(to.junction).point - self.spot(from.junction).point;
        let length = run.length();
        let ahead = run * (1.0 / length.max(f64::MIN_POSITIVE));
        let headings = match from.follows_track {
            true => [
                self.heading(from.junction, ARM),
                self.heading(to.junction, -ARM),
            ],
            false => [ahead, -ahead],
        };
        Side {
            length,
            headings,
            follows_track: from.follows_track,
        }
    }

    /// A unit vector from a junction towards the point so far along its track.
    fn heading(&self, junction: usize, arm: f64) -> Vector {
        let (track, place, _) = self.arc([junction; 2]);
        let run = track.point(place + arm * track.per_cell) - self.spot(junction).point;
        run.try_normalize().unwrap_or_default()
    }

    fn tip_cost(&self, junction: usize) -> f64 {
        if self.arc([junction; 2]).0.figure.is_none() {
            return 0.0;
        }
        let [back, ahead] = [-ARM, ARM].map(|arm| self.heading(junction, arm));
        SHARP_TIP.above(back.dot(ahead))
    }

    /// For whatever else of its cell comes nearest to a joint.
    fn crowding_cost(&self, cell: &Cell, ends: [usize; 2], side: &Side, aims: Aims) -> f64 {
        let mut joint = Joint::new(self, ends, side, aims);
        for [from, to] in ring_steps(&cell.corners) {
            if !ends.contains(&from.junction) {
                joint.pass_point(self.spot(from.junction).point);
            }
            if from.follows_track {
                let (track, from, to) = self.arc([from.junction, to.junction]);
                track
                    .between(from, to)
                    .into_iter()
                    .for_each(|samples| joint.pass(samples));
            }
        }
        for &track in &cell.whole_tracks {
            joint.pass(self.tracks[track].samples());
        }
        joint.cost
    }
}

/// `back` and `ahead` lead away from the corner, and its cell lies clockwise from `ahead`.
fn corner_cost(back: Vector, ahead: Vector) -> f64 {
    let cosine = back.dot(ahead);
    if ahead.cross(back) >= 0.0 {
        SHARP_CORNER.above(cosine)
    } else {
        REFLEX_CORNER / 4.0 * squared(1.0 + cosine)
    }
}

/// One joint, and the worst that has been found beside it.
struct Joint {
    from: Point,
    heading: Vector,
    length: f64,
    is_on_track: [bool; 2],
    limit: Limit,
    cost: f64,
}

/// Where a point lies from a joint.
struct Offset {
    along: f64,
    /// Positive to its right.
    aside: f64,
    squared_gap: f64,
}

impl Joint {
    fn new(net: &Net, ends: [usize; 2], side: &Side, aims: Aims) -> Self {
        Self {
            from: net.spot(ends[0]).point,
            heading: side.headings[0],
            length: side.length,
            is_on_track: ends.map(|end| net.spot(end).on_track.is_some()),
            limit: Limit {
                needed: CROWDING.needed + aims.more_room,
                ..CROWDING
            },
            cost: 0.0,
        }
    }

    fn offset(&self, point: Point) -> Offset {
        let (along, aside) = (
            self.heading.dot(point - self.from),
            self.heading.cross(point - self.from),
        );
        let squared_gap = aside * aside + squared(-along) + squared(along - self.length);
        Offset {
            along,
            aside,
            squared_gap,
        }
    }

    fn is_near(&self, offset: &Offset) -> bool {
        offset.squared_gap < self.limit.wanted * self.limit.wanted
    }

    /// The squared distance from the nearer of its ends that lie on a track.
    fn past_track(&self, offset: &Offset) -> f64 {
        let from = |end: f64, counts: bool| {
            if counts {
                (offset.along - end) * (offset.along - end)
            } else {
                f64::MAX
            }
        };
        from(0.0, self.is_on_track[0]).min(from(self.length, self.is_on_track[1]))
            + offset.aside * offset.aside
    }

    fn cost_of(&self, offset: &Offset) -> f64 {
        let open = OPENING * OPENING * self.past_track(offset);
        if offset.squared_gap >= open {
            return 0.0;
        }
        let (limit, open) = (&self.limit, open.sqrt());
        Limit::new(
            limit.wanted.min(open),
            limit.weight,
            limit.needed.min(open),
            limit.wall,
        )
        .below(offset.squared_gap.sqrt())
    }

    #[inline]
    fn pass_point(&mut self, point: Point) {
        let offset = self.offset(point);
        if self.is_near(&offset) {
            self.cost = self.cost.max(self.cost_of(&offset));
        }
    }

    /// Takes in samples that follow each other along a track.
    fn pass(&mut self, samples: &[Point]) {
        let (mut next, mut was_right) = (0, None);
        while let Some(&point) = samples.get(next) {
            let offset = self.offset(point);
            next += 1;
            if !self.is_near(&offset) {
                // So many more cannot be near either.
                next += ((offset.squared_gap.sqrt() - self.limit.wanted) * (1.0 / STEP)) as usize;
                was_right = None;
                continue;
            }
            let is_right = offset.aside > 0.0;
            let crosses = was_right == Some(!is_right)
                && (0.0..self.length).contains(&offset.along)
                && self.past_track(&offset) > ARM * ARM;
            self.cost = self
                .cost
                .max(self.cost_of(&offset) + if crosses { CROSSING } else { 0.0 });
            was_right = Some(is_right);
        }
    }
}
