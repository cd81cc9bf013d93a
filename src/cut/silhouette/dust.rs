//! Leaves out of the rim what is too small to pick up or to see through. Its pixels go to the nearest piece.

use crate::cut::Level;
use crate::geometry::{Bounds, Point, Rect, Size, ring_area, total_area};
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

/// A speck lies further than this from the shape, as a share of the shape's longer side.
pub(crate) const STRAY: f64 = 0.12;
/// All specks together have less than this share of its area.
pub(crate) const SPECKS: f64 = 0.001;
/// With more small islands than this, they are part of the picture.
const MOST_SPECKS: usize = 1000;

/// The rings without stray specks, and how many those were.
pub(super) fn without_specks(rings: Vec<Vec<Point>>) -> (Vec<Vec<Point>>, usize) {
    let least = SPECKS * total_area(&rings);
    let is_small = |ring: &[Point]| (0.0..least).contains(&ring_area(ring));
    let shape: Vec<_> = rings
        .iter()
        .filter(|ring| !is_small(ring))
        .flatten()
        .step_by(8)
        .collect();
    let bounds = Bounds::from_points(shape.iter().copied());
    let reach = STRAY * bounds.width().max(bounds.height());
    let is_speck = |ring: &[Point]| {
        let is_far = |own: &Point| shape.iter().all(|point| point.distance_to(*own) > reach);
        is_small(ring) && ring.iter().step_by(8).all(is_far)
    };
    let specks: Vec<_> = rings
        .iter()
        .filter(|ring| is_speck(ring))
        .take(MOST_SPECKS)
        .map(|ring| ring_area(ring))
        .collect();
    if specks.is_empty() || specks.len() == MOST_SPECKS || specks.iter().sum::<f64>() > least {
        return (rings, 0);
    }
    (
        rings
            .iter()
            .filter(|ring| !is_speck(ring))
            .cloned()
            .collect(),
        specks.len(),
    )
}
