//! Each edge's line as a few cubic Bézier curves.

use super::Cut;
use super::edge::Tab;
use super::placement::Placement;
use crate::geometry::curves::{as_curves, curves_through, knots};
use crate::geometry::{Point, Sharpness};
use crate::masks::CutLine;
use rayon::prelude::*;

/// How far a curve may lie from the line, in cells: 0.02 mm on a piece of 3 cm. Small cells are held to a share of a pixel instead.
const TOLERANCE: f64 = 0.0006;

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
            .map(|line| theme_knots(line, self.longest_side, tolerance))
            .collect();
        let spline = |index: usize| {
            let edge = &self.graph.edges[index];
            let Some(tab) = edge.tab() else {
                return self.spline_along(&edge.points());
            };
            let (theme, (from, to)) = (usize::from(tab.theme), edge.ends(tab.reversed));
            let placed = Placement::new(&self.themes.lines[theme], from, to, self.unit, tab);
            let mut points = vec![from];
            if self.origins.is_some() {
                // Each tab has a bend and a place of its own.
                let own = knots_between_corners(&[placed.line()], self.curve_tolerance());
                points.extend(curves_through(&own, |at| placed.point(at)));
            } else {
                points.extend(curves_through(&knots[theme], |at| placed.point(at)));
            }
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
fn theme_knots(line: &CutLine, longest: f64, tolerance: f64) -> Vec<usize> {
    let placed = [1.0, longest].map(|length| {
        Placement::new(
            line,
            Point::zero(),
            Point::new(length, 0.0),
            1.0,
            Tab::plain(0, false),
        )
        .line()
    });
    knots_between_corners(&placed, tolerance)
}

/// `lines` are one theme's, laid in some ways.
fn knots_between_corners(lines: &[Vec<Point>], tolerance: f64) -> Vec<usize> {
    let mut all = vec![0];
    for &[start, end] in Sharpness::OF_THEME.corners(&lines[0]).array_windows() {
        let parts: Vec<_> = lines.iter().map(|line| &line[start..=end]).collect();
        all.extend(knots(&parts, tolerance)[1..].iter().map(|at| start + at));
    }
    all
}
