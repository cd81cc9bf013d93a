//! Judges a settled cut.

use super::Cut;
use super::limits::{LINE_TOLERANCE, THINNEST_NECK};
use super::settle::Joints;
use crate::geometry::{Bounds, Point, Vector, areas, total_area};
use rayon::prelude::*;

/// A good piece's area against the median, with a little to spare, and the least that can be played.
const GOOD_AREAS: std::ops::RangeInclusive<f64> = 0.505..=1.69;
const LEAST_AREA: f64 = 0.22;
/// One joint in so many may have a small tab, or none.
const WEAK_ONE_IN: usize = 50;
/// One piece in so many may be wider or higher than so many cells.
const LONG_ONE_IN: usize = 200;
const LONGEST: f64 = 3.0;
/// In cells.
const GOOD_NECK: f64 = 0.093;
/// A corner is judged between the points so many cells from it. It is sharp if the cosine of its angle is over that of 51°.
const CORNER_ARM: f64 = 0.1;
const SHARP: f64 = 0.63;

impl Cut {
    /// How many things about it fall short of a good cut. None if it cannot be played. `least_neck` is in pixels.
    pub(super) fn flaws(&self, joints: &Joints, least_neck: f64) -> Option<usize> {
        let ordinary = self.ordinary_count();
        let rings = |id: usize| {
            let rings = self.piece(id).rings(self.outline_tolerance());
            // A simpler line may pass a ragged rim that the true one touches.
            let crosses_rim = self.piece(id).is_on_border()
                && areas::any_cross(&self.piece(id).rings(LINE_TOLERANCE));
            (!crosses_rim && !areas::any_cross(&rings)).then_some(rings)
        };
        let pieces: Vec<_> = (0..ordinary)
            .into_par_iter()
            .map(rings)
            .collect::<Option<_>>()?;
        let mut areas: Vec<_> = pieces.iter().map(|rings| total_area(rings)).collect();
        areas.sort_by(f64::total_cmp);
        let median = areas[areas.len() / 2];
        let arm = CORNER_ARM * median.sqrt();
        let long = pieces.iter().filter(|rings| {
            let size = Bounds::from_points(&rings[0]).size();
            size.width.max(size.height) > LONGEST * median.sqrt()
        });
        let sharp = (0..ordinary).filter(|&id| self.has_sharp_corner(id, &pieces[id][0], arm));

        let doubtful = joints.doubtful.iter().map(|&edge| &self.graph.edges[edge]);
        let mut measured: Vec<_> = doubtful
            .flat_map(|edge| edge.left().into_iter().chain([edge.right]))
            .collect();
        if least_neck > 0.0 {
            measured = (0..self.count()).collect();
        }
        let least_neck = least_neck.max(THINNEST_NECK * self.unit);
        let neck = |id: usize| Some(self.piece(id).narrowest_neck()?.width);
        let necks: Vec<_> = measured.into_par_iter().filter_map(neck).collect();
        if !joints.hold_together
            || areas[0] < LEAST_AREA * median
            || necks.iter().any(|&neck| neck < least_neck)
        {
            return None;
        }
        let thin = necks
            .iter()
            .filter(|&&neck| neck < GOOD_NECK * median.sqrt());
        let uneven = areas
            .iter()
            .filter(|&area| !GOOD_AREAS.contains(&(area / median)));
        Some(
            uneven.count()
                + long.count().saturating_sub(ordinary / LONG_ONE_IN)
                + sharp.count()
                + thin.count()
                + joints.weak.saturating_sub(joints.count / WEAK_ONE_IN),
        )
    }

    /// Among those where it meets other pieces. `arm` is in pixels.
    fn has_sharp_corner(&self, id: usize, outline: &[Point], arm: f64) -> bool {
        let edges = self.graph.cells[id]
            .sides
            .iter()
            .map(|side| &self.graph.edges[side.edge]);
        let joints = edges.filter(|edge| edge.left().is_some());
        joints.flat_map(|edge| [edge.from, edge.to]).any(|corner| {
            let Some(at) = outline.iter().position(|&point| point == corner) else {
                return false;
            };
            let onward = outline[at + 1..].iter().chain(&outline[..at]).copied();
            let ahead = heading(corner, onward.clone(), arm);
            let behind = heading(corner, onward.rev(), arm);
            ahead.cross(behind) > 0.0 && ahead.dot(behind) > SHARP
        })
    }
}

/// A unit vector from `start` towards the point that lies `length` along a line from it.
fn heading(start: Point, line: impl Iterator<Item = Point>, mut length: f64) -> Vector {
    let mut from = start;
    for to in line {
        let step = from.distance_to(to);
        if step >= length {
            return (from.lerp(to, length / step) - start).normalize();
        }
        (from, length) = (to, length - step);
    }
    Vector::zero()
}
