//! Spreads figure pieces over a puzzle. Saved games depend on every number here.

use super::limits::DRAWN_TOLERANCE;
use crate::chance::Chance;
use crate::drawing::Figure;
use crate::geometry::{
    Bounds, Point, Vector, area_holds, closed_line, resample, ring_area, ring_holds, simplified,
};
use std::collections::HashSet;

/// A figure's area, in cells, unless that would make it longer than [`LONGEST`].
pub(super) const AREA: f64 = 2.5;
const LONGEST: f64 = 3.2;
/// The shares of that size that are tried, until enough fit.
pub(super) const SCALES: [f64; 3] = [1.0, 0.84, 0.7];
/// It grows by up to this factor, where its neck would be too thin.
const MOST_GROWTH: f64 = 1.6;
/// The room between a figure and the rim or another, in cells: enough for a piece with its tabs.
const CLEARANCE: f64 = 0.82;
/// That room is kept in squares of this size.
const PITCH: f64 = 0.125;
/// Places that are tried for each figure, and how many that fit it chooses among.
const TRIES: usize = 400;
const CHOICES: usize = 6;

/// What decides a figure's size.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// In pixels.
    pub(super) cell: f64,
    pub(super) least_neck: f64,
    /// Against its usual size.
    pub(super) scale: f64,
}

pub(super) struct Placed {
    pub(super) name: String,
    /// Clockwise.
    pub(super) ring: Vec<Point>,
    middle: Point,
}

/// Where no figure's outline may go.
struct Taken {
    squares: HashSet<[i32; 2]>,
    /// Pixels in a cell.
    cell: f64,
}

impl Taken {
    fn square(&self, point: Point) -> [i32; 2] {
        (point / (PITCH * self.cell)).floor().to_i32().to_array()
    }

    fn samples(&self, ring: &[Point]) -> Vec<Point> {
        resample(&closed_line(ring), 2.0 * PITCH * self.cell)
    }

    fn keep_clear_of(&mut self, ring: &[Point]) {
        const REACH: i32 = (CLEARANCE / PITCH) as i32;
        let within = |&[x, y]: &[i32; 2]| f64::from(x * x + y * y).sqrt() * PITCH <= CLEARANCE;
        let disc: Vec<_> = (-REACH..=REACH)
            .flat_map(|y| (-REACH..=REACH).map(move |x| [x, y]))
            .filter(within)
            .collect();
        for point in self.samples(ring) {
            let [left, top] = self.square(point);
            self.squares
                .extend(disc.iter().map(|[x, y]| [left + x, top + y]));
        }
    }
}

/// As many as fit within `rim`, up to `count`. Each figure comes once before any comes again.
pub(super) fn spread(
    figures: &[Figure],
    count: usize,
    rim: &[Vec<Point>],
    sizes: Sizes,
    chance: &mut Chance,
) -> Vec<Placed> {
    let cell = sizes.cell;
    let mut taken = Taken {
        squares: HashSet::new(),
        cell,
    };
    rim.iter().for_each(|ring| taken.keep_clear_of(ring));
    let board =
        Bounds::from_points(rim.iter().flatten()).inflate(-CLEARANCE * cell, -CLEARANCE * cell);
    let (mut usable, mut waiting, mut all) = (
        Vec::from_iter(0..figures.len()),
        Vec::new(),
        Vec::<Placed>::new(),
    );
    while all.len() < count && !usable.is_empty() {
        if waiting.is_empty() {
            waiting.clone_from(&usable);
        }
        let index = waiting.remove(chance.below(waiting.len()));
        let outline = outline_at(&figures[index], sizes);
        let (samples, size) = (
            taken.samples(&outline),
            Bounds::from_points(&outline).size().to_vector(),
        );
        let slack = board.size().to_vector() - size;
        let mut place = || {
            board.min.to_vector()
                + slack.component_mul(Vector::new(chance.signed() + 1.0, chance.signed() + 1.0))
                    / 2.0
        };
        let fits = |&corner: &Vector| {
            samples
                .iter()
                .all(|&point| !taken.squares.contains(&taken.square(point + corner)))
                && area_holds(rim, samples[0] + corner)
                && !rim
                    .iter()
                    .any(|ring| ring_holds(&outline, ring[0] - corner))
        };
        let middle = |corner: Vector| (corner + size / 2.0).to_point();
        let loneliness = |corner: &Vector| {
            all.iter()
                .map(|other| other.middle.distance_to(middle(*corner)))
                .fold(f64::MAX, f64::min)
        };
        let places = (0..TRIES).map(|_| place()).filter(fits).take(CHOICES);
        let Some(corner) = places.max_by(|a, b| loneliness(a).total_cmp(&loneliness(b))) else {
            usable.retain(|&other| other != index);
            continue;
        };
        let ring: Vec<_> = outline.iter().map(|&point| point + corner).collect();
        taken.keep_clear_of(&ring);
        all.push(Placed {
            name: figures[index].name.clone(),
            ring,
            middle: middle(corner),
        });
    }
    all
}

/// In pixels, from its own top left.
fn outline_at(
    figure: &Figure,
    Sizes {
        cell,
        least_neck,
        scale,
    }: Sizes,
) -> Vec<Point> {
    let (ring, size) = (&figure.area.rings[0], figure.area.size);
    let usual = scale
        * cell
        * (AREA / ring_area(ring))
            .sqrt()
            .min(LONGEST / size.x.max(size.y));
    let needed = if least_neck > 0.0 {
        figure.neck().map_or(0.0, |neck| least_neck / neck)
    } else {
        0.0
    };
    let scale = needed.clamp(usual, MOST_GROWTH * usual);
    simplified(
        &Vec::from_iter(ring.iter().map(|&point| point * scale)),
        DRAWN_TOLERANCE,
    )
}
