//! Refuses, before any work is done on them, lines that would take too long.

use super::svg::Drawing;
use crate::chance::{Chance, Purpose};
use crate::error::{Error, Result};
use crate::geometry::{Point, lines_cross};
use std::path::Path;

/// In sides of the page.
const FARTHEST: f64 = 1000.0;

pub(super) fn check(drawing: &Drawing, path: &Path) -> Result<()> {
    let lines = drawing.paths.iter().flat_map(|path| &path.lines);
    let reach = FARTHEST * drawing.page.width().max(drawing.page.height());
    if lines
        .clone()
        .flatten()
        .any(|point| point.x.abs().max(point.y.abs()) > reach)
    {
        let cause = "a line reaches over 1,000 times the page's size away from it";
        return Err(Error::input(path, cause, "Shorten or delete that line."));
    }
    if cross_too_often(&Vec::from_iter(lines.flat_map(|line| line.windows(2)))) {
        let cause =
            "its lines cross over a million times, which is far past the limit of 100,000 pieces";
        return Err(Error::input(
            path,
            cause,
            "Draw fewer. Of a shape or cut lines, `pick` reads one colour or layer alone.",
        ));
    }
    Ok(())
}

/// Pairs are tried at random, so that this is quick.
fn cross_too_often(segments: &[&[Point]]) -> bool {
    const MOST_CROSSINGS: f64 = 1e6;
    /// The crossings that the sample would show at that limit.
    const HITS: usize = 30;
    /// The largest sample of pairs.
    const MOST_TRIES: f64 = 3e6;
    let pairs = (segments.len() * segments.len()) as f64 / 2.0;
    let tries = (HITS as f64 * pairs / MOST_CROSSINGS).min(MOST_TRIES) as usize;
    let mut chance = Chance::new(0, Purpose::Search);
    let mut any = || segments[chance.below(segments.len())];
    pairs > MOST_CROSSINGS
        && (0..tries)
            .filter(|_| lines_cross(any(), any()))
            .nth(HITS)
            .is_some()
}
