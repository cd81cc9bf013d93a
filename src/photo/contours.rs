//! The boundary of a picture's visible part.

use super::Picture;
use crate::geometry::{Crack, Pixel, Point};
use rayon::prelude::*;
use std::collections::HashSet;

impl Picture {
    /// Whether a wholly transparent pixel lies on the border.
    pub(crate) fn has_clear_border_pixel(&self) -> bool {
        if self.is_opaque() {
            return false;
        }
        let last = self.size().height - 1;
        let is_clear = |pixel: &[u8; 4]| pixel[3] == 0;
        (0..=last).any(|y| {
            let row = self.row(y).as_chunks().0;
            if y == 0 || y == last {
                row.iter().any(is_clear)
            } else {
                is_clear(&row[0]) || is_clear(&row[row.len() - 1])
            }
        })
    }

    /// Rings of about a point a pixel: clockwise round islands and the other way round holes.
    /// There are none only if nothing is visible. The picture has alpha.
    pub(crate) fn contours(&self) -> Vec<Vec<Point>> {
        let rows: Vec<&[[u8; 4]]> = (0..self.size().height)
            .map(|y| self.row(y).as_chunks().0)
            .collect();
        // A quarter takes in glass and smoke, and leaves out most soft shadows.
        let faintest = usual_alpha(&rows) / 4;
        let visible = Visible { rows, faintest };
        let starts: Vec<_> = (0..self.size().height as i32)
            .into_par_iter()
            .flat_map_iter(|y| visible.tops(y))
            .collect();
        let mut walked = HashSet::new();
        let rings = starts
            .into_iter()
            .map(|start| visible.walk(start, &mut walked));
        rings.filter(|ring| !ring.is_empty()).collect()
    }
}

struct Visible<'a> {
    rows: Vec<&'a [[u8; 4]]>,
    /// The highest alpha that counts as outside.
    faintest: u8,
}

impl Visible<'_> {
    fn alpha(&self, (x, y): Pixel) -> u8 {
        self.rows
            .get(y as usize)
            .and_then(|row| row.get(x as usize))
            .map_or(0, |pixel| pixel[3])
    }

    fn holds(&self, pixel: Pixel) -> bool {
        self.alpha(pixel) > self.faintest
    }

    /// The visible pixels of a row that have none above them. Every ring passes one.
    fn tops(&self, y: i32) -> impl Iterator<Item = Pixel> {
        let row = (0..self.rows[0].len() as i32).map(move |x| (x, y));
        row.filter(|&(x, y)| self.holds((x, y)) && !self.holds((x, y - 1)))
    }

    /// The ring along the top of `start`; empty if that top has been walked already.
    fn walk(&self, start: Pixel, walked: &mut HashSet<Pixel>) -> Vec<Point> {
        const RIGHTWARD: Pixel = (1, 0);
        let mut crack = Crack::above(start);
        let mut ring = Vec::new();
        while crack.ahead() != RIGHTWARD || walked.insert(crack.inside) {
            // Summed coverage places a soft edge, and puts a hard one on the crack. It is kept off
            // both centres so that rings stay apart.
            let coverage =
                f64::from(self.alpha(crack.inside)) + f64::from(self.alpha(crack.outside));
            let usual = 4.0 * f64::from(self.faintest) + 3.0;
            ring.push(crack.point((coverage / usual - 0.5).clamp(0.05, 0.95)));
            crack = crack.next(|pixel| self.holds(pixel));
        }
        ring
    }
}

/// The median alpha, with each pixel weighed by its own, so that neither a glint nor a wide shadow decides it.
fn usual_alpha(rows: &[&[[u8; 4]]]) -> u8 {
    let weigh = |rows: &[&[[u8; 4]]]| {
        let mut weights = [0u64; 256];
        for run in rows
            .iter()
            .flat_map(|row| row.chunk_by(|a, b| a[3] == b[3]))
        {
            weights[usize::from(run[0][3])] += u64::from(run[0][3]) * run.len() as u64;
        }
        weights
    };
    let weights = rows.par_chunks(64).map(weigh).reduce(
        || [0; 256],
        |a, b| std::array::from_fn(|alpha| a[alpha] + b[alpha]),
    );
    let (half, mut so_far) = (weights.iter().sum::<u64>() / 2, 0);
    for alpha in (1..=255).rev() {
        so_far += weights[usize::from(alpha)];
        if so_far > half {
            return alpha;
        }
    }
    0
}
