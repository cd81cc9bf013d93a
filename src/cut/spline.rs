//! Each edge's line as a few cubic Bézier curves.

use super::Cut;
use super::placement::Placement;
use crate::geometry::curves::{as_curves, curve, curve_miss};
use crate::geometry::{Point, simplify};
use crate::masks::CutLine;
use rayon::prelude::*;

/// How far a curve may lie from the line, in cells: 0.02 mm on a piece of 3 cm. Small cells are held to a share of a pixel instead.
const TOLERANCE: f64 = 0.0006;
/// A sharper turn than this (20°) between two steps of a line is a corner.
const CORNER_COSINE: f64 = 0.94;

/// From an edge's `from` to its `to`.
pub(crate) struct Spline {
    /// The start, then each curve's two handles and end; or the points of a polyline.
    pub(crate) points: Vec<Point>,
    pub(crate) curved: bool,
}

impl Cut {
    /// In pixels.
    fn curve_tolerance(&self) -> f64 {
        (TOLERANCE * self.unit).clamp(0.08, 0.5)
    }

    pub(crate) fn spline_along(&self, line: &[Point]) -> Spline {
        let curves = as_curves(line, self.curve_tolerance());
        // A ragged line is shorter as it is.
        if curves.len() < 2 * line.len() {
            Spline {
                points: curves,
                curved: true,
            }
        } else {
            Spline {
                points: line.into(),
                curved: false,
            }
        }
    }

    /// One for each edge.
    pub(crate) fn splines(&self) -> Vec<Spline> {
        let tolerance = self.curve_tolerance() / self.unit;
        let knots: Vec<_> = self
            .themes
            .lines
            .par_iter()
            .map(|line| knots(line, self.longest_side, tolerance))
            .collect();
        let spline = |index: usize| {
            let edge = &self.graph.edges[index];
            let Some(tab) = edge.tab() else {
                return self.spline_along(&edge.points());
            };
            let (theme, (from, to)) = (usize::from(tab.theme), edge.ends(tab.reversed));
            let placed = Placement::new(&self.themes.lines[theme], from, to, self.unit * tab.scale);
            let curves = knots[theme]
                .windows(2)
                .map(|ends| curve(|at| placed.point(at), ends[0], ends[1]));
            let mut points: Vec<_> = [from]
                .into_iter()
                .chain(curves.flat_map(|[_, a, b, end]| [a, b, end]))
                .collect();
            if tab.reversed {
                points.reverse();
            }
            Spline {
                points,
                curved: true,
            }
        };
        (0..self.graph.edges.len())
            .into_par_iter()
            .map(spline)
            .collect()
    }
}

/// The points of a line between which single curves follow it, as painted and stretched to `longest` cells.
fn knots(line: &CutLine, longest: f64, tolerance: f64) -> Vec<usize> {
    let placed = [1.0, longest]
        .map(|length| Placement::new(line, Point::zero(), Point::new(length, 0.0), 1.0).line());
    let heading = |at: usize| {
        (placed[0][at + 1] - placed[0][at])
            .try_normalize()
            .unwrap_or_default()
    };
    let last = line.points.len() - 1;
    let corners = (1..last).filter(|&at| heading(at - 1).dot(heading(at)) < CORNER_COSINE);
    let mut knots = vec![0];
    for end in corners.chain([last]) {
        let start = knots[knots.len() - 1];
        let error = |at: usize, from: usize, to: usize| {
            let miss = |points: &Vec<Point>| curve_miss(&points[start..], at, from, to);
            miss(&placed[0]).max(miss(&placed[1]))
        };
        knots.extend(
            simplify(end - start + 1, tolerance, error)[1..]
                .iter()
                .map(|at| start + at),
        );
    }
    knots
}
