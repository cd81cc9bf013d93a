//! Leaves out of the rim what is too small to pick up or to see through. Its pixels go to the nearest piece.

use crate::cut::Level;
use crate::geometry::{Point, Rect, Size, ring_area};
use std::collections::HashSet;

/// Islands and holes under this many pixels are dust anywhere.
const DUST: f64 = 12.0;
/// Beside a larger rim, so are those under this share of a cell: the grain of a feathered edge, or the gaps in fur.
const GRAIN: f64 = 0.01;
/// In cells. Grain this near to a larger rim counts as beside it, and up to twice as far may.
const BESIDE: f64 = 0.4;

/// Whatever lies within a ring that is left out is left out too.
pub(super) fn without_dust(rings: Vec<Vec<Point>>, size: Size, level: Level) -> Vec<Vec<Point>> {
    let areas: Vec<_> = rings.iter().map(|ring| ring_area(ring)).collect();
    let cut_area = if matches!(level, Level::Grid(_)) {
        size.area() as f64
    } else {
        areas.iter().sum()
    };
    let (cell_area, largest) = (
        cut_area / f64::from(level.count()),
        areas.iter().copied().fold(0.0, f64::max),
    );
    let (dust, grain) = (
        DUST.min(largest),
        (GRAIN * cell_area).max(DUST).min(largest),
    );

    let pitch = (BESIDE * cell_area.sqrt()).max(1.0);
    let square = |point: &Point| ((point.x / pitch) as i32, (point.y / pitch) as i32);
    let large = rings
        .iter()
        .zip(&areas)
        .filter(|(_, area)| area.abs() >= grain);
    let on_rim: HashSet<_> = large
        .flat_map(|(ring, _)| ring.iter().map(square))
        .collect();
    let is_beside = |ring: &[Point]| {
        let [(left, top), (right, bottom)] = Rect::around(ring.iter().copied())
            .corners()
            .each_ref()
            .map(square);
        let mut squares = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        squares
            .all(|(x, y)| (0..9).any(|near| on_rim.contains(&(x + near % 3 - 1, y + near / 3 - 1))))
    };
    let is_kept = |ring: &[Point], area: f64| area >= grain || (area >= dust && !is_beside(ring));
    rings
        .into_iter()
        .zip(areas)
        .filter(|(ring, area)| is_kept(ring, area.abs()))
        .map(|(ring, _)| ring)
        .collect()
}
