//! How much of each pixel an area covers.

use crate::geometry::{Point, Size, crossed_rows, crossing_column, ring_steps};
use rayon::prelude::*;

/// Lines that each row of pixels is measured along, and places in each pixel of a line.
const FINER: usize = 16;

/// From 0 to 255, in rows. The rings are filled by the even-odd rule.
pub(crate) fn coverage(rings: &[Vec<Point>], size: Size) -> Vec<u8> {
    let (width, lines) = (size.width as usize, size.height as usize * FINER);
    let mut crossings = vec![Vec::new(); lines];
    for ring in rings {
        for ends in ring_steps(ring) {
            let [from, to] = ends.map(|end| end * FINER as f64);
            let crossed = crossed_rows(from, to, lines);
            crossed.for_each(|y| {
                crossings[y].push((crossing_column(from, to, y as f64) as usize).min(width * FINER))
            });
        }
    }
    let mut covered = vec![0; size.area() as usize];
    covered
        .par_chunks_exact_mut(width)
        .zip(crossings.par_chunks_mut(FINER))
        .for_each(|(row, lines)| {
            // How much more each pixel is covered than the one before it.
            let mut steps = vec![0; width + 2];
            for line in lines {
                line.sort_unstable();
                for (&x, sign) in line.iter().zip([1, -1].into_iter().cycle()) {
                    let before = (x % FINER) as i32;
                    steps[x / FINER] += sign * (FINER as i32 - before);
                    steps[x / FINER + 1] += sign * before;
                }
            }
            let mut sum = 0;
            for (pixel, step) in row.iter_mut().zip(steps) {
                sum += step;
                *pixel = sum.min(255) as u8;
            }
        });
    covered
}
