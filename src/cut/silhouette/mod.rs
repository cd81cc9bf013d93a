//! Cuts a lattice down to a silhouette. Saved games depend on every number here.
//!
//! The rim is laid over the straight lattice, and tabs come later, on the edges that are left.

mod dust;
mod smooth;

use super::overlay::{Clipped, Region, clip};
use super::{Cut, Level, MAX_PIECES, Pattern};
use crate::error::{Error, Result};
use crate::geometry::{Point, Size, ring_area};
use crate::masks::MaskSet;
use rayon::prelude::*;

/// Lattices that are tried for a count.
const TRIES: usize = 5;
/// A count that is off by at most one piece in this many ends the search.
const NEAR_ENOUGH: usize = 25;

/// The part of one lattice that lies in the silhouette.
struct Attempt {
    pattern: Pattern,
    pieces: Clipped,
}

impl Cut {
    /// Cuts what lies within `contours`, which run clockwise round islands and the other way round holes.
    pub(crate) fn of_silhouette(
        size: Size,
        contours: Vec<Vec<Point>>,
        pattern: &Pattern,
        masks: &MaskSet,
    ) -> Result<Self> {
        let rim: Vec<_> = dust::without_dust(contours, size, pattern.level)
            .into_par_iter()
            .map(smooth::smooth)
            .collect();
        check_islands(
            rim.iter().filter(|ring| ring_area(ring) > 0.0).count(),
            size,
        )?;
        let attempt = |level: Level| {
            let pattern = Pattern { level, ..*pattern };
            let cells = pattern.cells(size);
            let region = Region::new(&rim, size.area() as f64 / cells.cells.len() as f64);
            Attempt {
                pattern,
                pieces: clip(cells, size, &region),
            }
        };
        let Attempt { pattern, pieces } = match pattern.level {
            Level::Grid(_) => attempt(pattern.level),
            Level::Pieces(pieces) => {
                let visible: f64 = rim.iter().map(|ring| ring_area(ring)).sum();
                nearest_count(
                    pieces,
                    f64::from(pieces) * size.area() as f64 / visible.max(1.0),
                    attempt,
                )
            }
        };
        Self::with_tabs(
            pieces.graph,
            Some(pieces.origins),
            size,
            pattern,
            pattern.level.count(),
            masks,
        )
    }
}

fn check_islands(islands: usize, size: Size) -> Result<()> {
    if islands == 0 {
        let remedy = "Export it again with its alpha channel off, or with something visible.";
        return Err(Error::unsuited(
            size,
            "the picture is wholly transparent",
            remedy,
        ));
    }
    if islands > MAX_PIECES as usize {
        let cause =
            format!("its silhouette has {islands} islands, over the limit of 100,000 pieces");
        return Err(Error::unsuited(
            size,
            cause,
            "Clean up its alpha, or use `silhouette = off`.",
        ));
    }
    Ok(())
}

/// Lays finer or coarser lattices over the whole picture, starting with one of `cells`, until about `pieces` fall on the silhouette.
fn nearest_count(pieces: u32, mut cells: f64, attempt: impl Fn(Level) -> Attempt) -> Attempt {
    let miss = |attempt: &Attempt| attempt.pieces.graph.cells.len().abs_diff(pieces as usize);
    let mut next = || {
        let found = attempt(Level::Pieces(
            cells.clamp(1.0, MAX_PIECES.into()).round() as u32
        ));
        // Islands count as pieces however coarse the lattice is, so the correction is held in.
        cells *= (f64::from(pieces) / found.pieces.graph.cells.len() as f64).clamp(0.85, 1.3);
        found
    };
    let mut best = next();
    for _ in 1..TRIES {
        if miss(&best) * NEAR_ENOUGH <= pieces as usize {
            break;
        }
        best = std::cmp::min_by_key(best, next(), miss);
    }
    best
}
