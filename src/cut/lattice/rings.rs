//! Concentric rings, as round puzzles are cut. Each ring has as many pieces as the one inside it, or twice as many.

use super::{Cells, Kind, Manner};
use crate::chance::Chance;
use crate::geometry::{Point, Vector, closed_line};
use std::f64::consts::{PI, TAU};

pub(super) const KIND: Kind = Kind {
    cells: Cells::Round(lines),
    manner: Manner {
        // The innermost ring has as few as five sides, which must still make a circle.
        flow: 0.25,
        joint: SHORTEST,
        tolerated: 2.5,
        stiffness: 3.0,
        is_always_settled: true,
        ..Manner::USUAL
    },
};

/// How the rings may start: one piece or the slices of a pie, and then the ring round those.
const CENTRES: [[u32; 2]; 10] = [
    [1, 6],
    [4, 8],
    [1, 5],
    [1, 7],
    [3, 9],
    [2, 8],
    [5, 10],
    [3, 6],
    [2, 6],
    [6, 12],
];
/// A ring doubles its count once that leaves joints of one of these lengths on its inner side, in cells.
const DOUBLING: [f64; 3] = [0.62, 0.66, 0.58];
/// No ring is so small that its joints are shorter than this.
const SHORTEST: f64 = 0.6;
/// What a later choice in either list costs, against missing the count by a share of it.
const SECOND_BEST: f64 = 0.002;
/// How far a junction moves at irregularity 1, along each axis, in cells.
const UNSETTLING: f64 = 0.15;

/// The joints of about so many pieces on a disc. They reach past its edge.
fn lines(
    centre: Point,
    radius: f64,
    pieces: u32,
    irregularity: f64,
    chance: &mut Chance,
) -> Vec<Vec<Point>> {
    let counts = best_counts(pieces);
    let total = f64::from(counts.iter().sum::<u32>());
    let cell = radius * (PI / total).sqrt();
    let unsettling = irregularity * UNSETTLING * cell;
    // From the top, so that the cut is as symmetrical as most shapes are.
    let towards = |at: u32, count: u32| {
        let (sine, cosine) = libm::sincos(TAU * f64::from(at) / f64::from(count));
        Vector::new(sine, -cosine)
    };
    let slices = if counts[0] > 1 { counts[0] } else { 0 };
    let (mut lines, mut within, mut inner) = (Vec::new(), 0, vec![centre; slices as usize]);
    for (index, &count) in counts.iter().enumerate() {
        within += count;
        let outer: Vec<_> = match counts.get(index + 1) {
            Some(&next) => {
                let radius = cell
                    * (f64::from(within) / PI)
                        .sqrt()
                        .max(SHORTEST * f64::from(next) / TAU);
                let mut nudge = || Vector::new(chance.signed(), chance.signed()) * unsettling;
                (0..next)
                    .map(|at| centre + towards(at, next) * radius + nudge())
                    .collect()
            }
            None => (0..count)
                .map(|at| centre + towards(at, count) * (2.0 * radius))
                .collect(),
        };
        let ends = outer.iter().step_by(outer.len() / count as usize);
        lines.extend(inner.iter().zip(ends).map(|(&from, &to)| vec![from, to]));
        if index + 1 < counts.len() {
            lines.push(closed_line(&outer));
        }
        inner = outer;
    }
    lines
}

/// For each ring from the centre.
fn best_counts(pieces: u32) -> Vec<u32> {
    let miss = |total: u32| f64::from(total.abs_diff(pieces)) / f64::from(pieces);
    let slices = pieces.min(6);
    let mut best = (miss(slices), vec![slices]);
    for (centre_rank, centre) in CENTRES.into_iter().enumerate() {
        for (rank, doubling) in DOUBLING.into_iter().enumerate() {
            let (mut counts, mut total) = (Vec::from(centre), centre[0] + centre[1]);
            loop {
                let cost = miss(total) + SECOND_BEST * (centre_rank + rank) as f64;
                if cost < best.0 {
                    best = (cost, counts.clone());
                }
                if total >= pieces {
                    break;
                }
                let (count, girth) = (
                    counts[counts.len() - 1],
                    TAU * (f64::from(total) / PI).sqrt(),
                );
                let doubles = girth / f64::from(2 * count) >= doubling;
                total += *counts.push_mut(if doubles { 2 * count } else { count });
            }
        }
    }
    best.1
}
