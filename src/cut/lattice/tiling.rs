//! Polygons that fill the picture, and share their corners.

use crate::geometry::{Point, Size};
use std::collections::HashMap;

/// Corners in one square of this many pixels, or in adjacent ones, are the same corner.
const SAME: f64 = 1e-4;

/// Each cell lists its corners clockwise, and neighbours share whole sides.
pub(in crate::cut) struct Tiling {
    pub(in crate::cut) points: Vec<Point>,
    pub(in crate::cut) cells: Vec<Vec<usize>>,
}

impl Tiling {
    /// Joins separate polygons at the corners that they have in common.
    pub(super) fn weld(polygons: Vec<Vec<Point>>, size: Size) -> Self {
        let mut corners = Corners {
            points: Vec::new(),
            by_square: HashMap::with_capacity(2 * polygons.len()),
        };
        let mut cells = Vec::with_capacity(polygons.len());
        for polygon in polygons {
            let mut cell: Vec<_> = true_corners(&polygon, size)
                .into_iter()
                .map(|point| corners.index_of(point))
                .collect();
            cell.dedup();
            cells.push(cell);
        }
        Self {
            points: corners.points,
            cells,
        }
    }

    pub(in crate::cut) fn ring(&self, cell: usize) -> Vec<Point> {
        self.cells[cell]
            .iter()
            .map(|&corner| self.points[corner])
            .collect()
    }
}

struct Corners {
    points: Vec<Point>,
    by_square: HashMap<(i64, i64), usize>,
}

impl Corners {
    fn index_of(&mut self, point: Point) -> usize {
        let (x, y) = ((point.x / SAME) as i64, (point.y / SAME) as i64);
        for down in [0, -1, 1] {
            for across in [0, -1, 1] {
                if let Some(&index) = self.by_square.get(&(x + across, y + down)) {
                    return index;
                }
            }
        }
        self.by_square.insert((x, y), self.points.len());
        self.points.push(point);
        self.points.len() - 1
    }
}

/// A polygon's points, snapped to the border, without repeats or those in the middle of a border side.
fn true_corners(polygon: &[Point], size: Size) -> Vec<Point> {
    let mut ring: Vec<_> = polygon
        .iter()
        .map(|point| Point::new(snap(point.x, size.width), snap(point.y, size.height)))
        .collect();
    ring.dedup_by(|a, b| a.distance_to(*b) < SAME);
    if ring[0].distance_to(ring[ring.len() - 1]) < SAME {
        ring.pop();
    }
    let is_straight = |at: usize| {
        let [a, b, c] = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
        (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y)
    };
    (0..ring.len())
        .filter(|&at| !is_straight(at))
        .map(|at| ring[at])
        .collect()
}

fn snap(value: f64, end: u32) -> f64 {
    if value < SAME {
        0.0
    } else if value > f64::from(end) - SAME {
        end.into()
    } else {
        value
    }
}
