//! Spreads figure pieces over a puzzle. Saved games depend on every number here.

use super::limits::DRAWN_TOLERANCE;
use super::overlay::Region;
use crate::chance::Chance;
use crate::drawing::{Figure, placed};
use crate::geometry::{Bounds, Point, Size, Vector, ring_area, simplified, squared_distance};

/// A figure's area, in cells, unless that would make it longer than [`LONGEST`].
pub(super) const AREA: f64 = 2.2;
const LONGEST: f64 = 3.2;
/// The room between a figure's bounds and the rim or another's, in cells.
const CLEARANCE: f64 = 0.65;
/// Places that are tried for each figure, and how many that fit it chooses among.
const TRIES: usize = 400;
const CHOICES: usize = 6;

pub(super) struct Placed {
    pub(super) name: String,
    /// Clockwise.
    pub(super) ring: Vec<Point>,
    pub(super) bounds: Bounds,
}

impl Placed {
    pub(super) fn has_on_outline(&self, point: Point) -> bool {
        let side = |at: usize| {
            squared_distance(point, self.ring[at], self.ring[(at + 1) % self.ring.len()])
        };
        self.bounds.inflate(1.0, 1.0).contains(point)
            && (0..self.ring.len()).any(|at| side(at) < 1e-6)
    }
}

/// As many as fit within `rim`, up to `count`. Each figure comes once before any comes again.
pub(super) fn spread(
    figures: &[Figure],
    count: usize,
    rim: &[Vec<Point>],
    size: Size,
    cell: f64,
    chance: &mut Chance,
) -> Vec<Placed> {
    let region = Region::new(rim, cell * cell);
    let (mut waiting, mut all) = (Vec::new(), Vec::<Placed>::new());
    for _ in 0..count {
        if waiting.is_empty() {
            waiting.extend(figures);
        }
        let Figure { name, area } = waiting.remove(chance.below(waiting.len()));
        let scale = cell
            * (AREA / ring_area(&area.rings[0]))
                .sqrt()
                .min(LONGEST / area.size.x.max(area.size.y));
        let room = Vector::splat(CLEARANCE * cell);
        let slack = size.to_vector() - area.size * scale - room * 2.0;
        let places = (0..TRIES).map(|_| {
            let corner = (room
                + slack.component_mul(Vector::new(chance.signed() + 1.0, chance.signed() + 1.0))
                    / 2.0)
                .to_point();
            Bounds::new(corner, corner + area.size * scale)
        });
        let fits = |bounds: &Bounds| {
            let clear = bounds.inflate(0.99 * room.x, 0.99 * room.y);
            all.iter().all(|other| !other.bounds.intersects(&clear)) && region.holds_all(clear)
        };
        let loneliness = |bounds: &Bounds| {
            all.iter()
                .map(|other| other.bounds.center().distance_to(bounds.center()))
                .fold(f64::MAX, f64::min)
        };
        let Some(bounds) = places
            .filter(fits)
            .take(CHOICES)
            .max_by(|a, b| loneliness(a).total_cmp(&loneliness(b)))
        else {
            break;
        };
        let ring = simplified(
            &placed(&area.rings, |point| bounds.min + point.to_vector() * scale).concat(),
            DRAWN_TOLERANCE,
        );
        all.push(Placed {
            name: name.clone(),
            ring,
            bounds,
        });
    }
    all
}
