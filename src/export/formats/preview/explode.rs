//! Draws a puzzle's pieces apart, until none hides another.

use crate::cut::Cut;
use crate::geometry::{Bounds, Point, Size, Vector};
use crate::raster::coverage;
use rayon::prelude::*;
use std::collections::HashSet;

/// Room is taken in squares, of which a cell has so many each way.
const SQUARES: f64 = 12.0;
/// With more pieces than this, none is large enough to be seen hiding another.
const MOST_PIECES: usize = 5000;
/// The ways that a piece tries to step aside, at each distance.
const DIRECTIONS: u32 = 16;

/// How far each piece moves, in pixels. It goes `spread` times as far from the middle, or to the nearest free place.
pub(super) fn shifts(cut: &Cut, spread: f64) -> Vec<Vector> {
    let middle = (cut.size.to_vector() / 2.0).to_point();
    let cells = cut.graph.cells.iter();
    let mut shifts: Vec<_> = cells
        .map(|cell| (cell.center - middle) * (spread - 1.0))
        .collect();
    if cut.is_plain() || cut.count() > MOST_PIECES {
        return shifts;
    }
    let square = cut.unit / SQUARES;
    let footprints: Vec<_> = (0..cut.count())
        .into_par_iter()
        .map(|id| footprint(cut, id, square))
        .collect();
    let mut order: Vec<_> = (0..cut.count()).collect();
    order.sort_by(|&a, &b| shifts[a].length().total_cmp(&shifts[b].length()));
    let mut taken = HashSet::new();
    for id in order {
        let moved = |shift: Vector| {
            let [right, down] = shift.round().to_i32().to_array();
            footprints[id]
                .iter()
                .map(move |[x, y]| [x + right, y + down])
        };
        let wanted = shifts[id] / square;
        let is_free = |&shift: &Vector| !moved(shift).any(|square| taken.contains(&square));
        let found = steps_aside(wanted)
            .map(|step| wanted + step)
            .find(is_free)
            .unwrap_or(wanted);
        taken.extend(moved(found));
        shifts[id] = found.round() * square;
    }
    shifts
}

/// The squares that a piece covers a good part of.
fn footprint(cut: &Cut, id: usize, square: f64) -> Vec<[i32; 2]> {
    let mut rings = cut.piece(id).rings(cut.outline_tolerance());
    let bounds = Bounds::from_points(rings[0].iter().map(|&point| point / square)).round_out();
    rings
        .iter_mut()
        .flatten()
        .for_each(|point: &mut Point| *point = *point / square - bounds.min.to_vector());
    let size = Size::new(bounds.width() as u32 + 1, bounds.height() as u32 + 1);
    let squares = (0..size.height).flat_map(|y| {
        (0..size.width).map(move |x| {
            [
                bounds.min.x as i32 + x as i32,
                bounds.min.y as i32 + y as i32,
            ]
        })
    });
    squares
        .zip(coverage(&rings, size))
        .filter(|&(_, covered)| covered > 32)
        .map(|(square, _)| square)
        .collect()
}

/// None, and then ever longer ones, each first the way `outward`.
fn steps_aside(outward: Vector) -> impl Iterator<Item = Vector> {
    let ahead = outward.try_normalize().unwrap_or(Vector::new(1.0, 0.0));
    let turned = move |turn: u32| {
        let sign = if turn.is_multiple_of(2) { 1.0 } else { -1.0 };
        let (sine, cosine) = libm::sincos(
            sign * f64::from(turn.div_ceil(2)) * std::f64::consts::TAU / f64::from(DIRECTIONS),
        );
        ahead * cosine + Vector::new(-ahead.y, ahead.x) * sine
    };
    let lengths = std::iter::successors(Some(1.0), |length| Some(1.0 + length * 1.06));
    let steps =
        lengths.flat_map(move |length| (0..DIRECTIONS).map(move |turn| turned(turn) * length));
    [Vector::zero()].into_iter().chain(steps)
}
