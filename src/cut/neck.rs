//! Measures the narrowest neck of a cut, where a real piece would break.

use super::{Cut, CutPiece};
use crate::geometry::{Point, Vector, inward, resample};
use rayon::prelude::*;

/// Between the points that are compared, in cells.
const STEP: f64 = 0.01;
/// Two points face each other across a neck if their normals are this near to opposite (within 18°).
const FACING: f64 = -0.95;
/// Beyond a neck, the outline is at least this many times as long as the neck is wide, and this many cells.
const BULB: f64 = 3.5;
const LEAST_BULB: f64 = 0.1;

struct Station {
    point: Point,
    inward: Vector,
    ring: usize,
    /// How far along its ring it lies, and how long that is.
    along: f64,
    round: f64,
}

impl Cut {
    /// In pixels. None if no piece has a neck.
    pub(crate) fn narrowest_neck(&self) -> Option<f64> {
        (0..self.count())
            .into_par_iter()
            .filter_map(|id| narrowest(self.piece(id)))
            .min_by(f64::total_cmp)
    }
}

fn narrowest(piece: CutPiece) -> Option<f64> {
    let unit = piece.cut.unit;
    let mut stations = Vec::new();
    for (ring, mut points) in piece.rings(0.1).into_iter().enumerate() {
        points.push(points[0]);
        let points = resample(&points, STEP * unit);
        let round = (points.len() - 1) as f64 * STEP * unit;
        stations.extend(
            points
                .array_windows()
                .enumerate()
                .map(|(at, [from, to])| Station {
                    point: from.lerp(*to, 0.5),
                    inward: inward(*to - *from),
                    ring,
                    along: at as f64 * STEP * unit,
                    round,
                }),
        );
    }
    stations.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
    let mut least = unit / 2.0;
    for (index, a) in stations.iter().enumerate() {
        for b in &stations[index + 1..] {
            let across = b.point - a.point;
            if across.x >= least {
                break;
            }
            if a.inward.dot(b.inward) > FACING || across.dot(a.inward) <= 0.0 {
                continue;
            }
            let apart = (a.along - b.along).abs();
            if a.ring != b.ring
                || apart.min(a.round - apart) > (BULB * across.length()).max(LEAST_BULB * unit)
            {
                least = least.min(across.length());
            }
        }
    }
    (least < unit / 2.0).then_some(least)
}
