//! Moves the points where cells meet, as on a hand-cut puzzle.

use super::Tiling;
use crate::chance::Chance;
use crate::geometry::{Size, Vector, ring_area, ring_steps};

/// The farthest move along each axis, as a share of the shortest edge at the point.
const MOST: f64 = 0.2;
/// The least area of a cell against the largest before nudging. It keeps every piece over a third of the median.
const LEAST_AREA: f64 = 0.4;

pub(super) fn nudge(tiling: &mut Tiling, size: Size, irregularity: f64, chance: &mut Chance) {
    // For each point: the shortest edge that ends there, and the cells that meet there.
    let mut shortest = vec![f64::MAX; tiling.points.len()];
    let mut around = vec![Vec::new(); tiling.points.len()];
    for (cell, corners) in tiling.cells.iter().enumerate() {
        for [corner, next] in ring_steps(corners) {
            let length = tiling.points[corner].distance_to(tiling.points[next]);
            shortest[corner] = shortest[corner].min(length);
            shortest[next] = shortest[next].min(length);
            around[corner].push(cell);
        }
    }
    let least = LEAST_AREA
        * (0..tiling.cells.len())
            .map(|cell| ring_area(&tiling.ring(cell)))
            .fold(0.0, f64::max);
    for (index, (shortest, cells)) in shortest.into_iter().zip(around).enumerate() {
        let point = tiling.points[index];
        // A point on the border slides along it.
        let mut free = |at: f64, end: u32| chance.signed() * f64::from(at > 0.0 && at < end.into());
        tiling.points[index] += Vector::new(free(point.x, size.width), free(point.y, size.height))
            * (irregularity * MOST * shortest);
        if cells
            .iter()
            .any(|&cell| ring_area(&tiling.ring(cell)) < least)
        {
            tiling.points[index] = point;
        }
    }
}
