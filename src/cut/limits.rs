//! The bounds that every cut keeps to.

use crate::error::{Error, Result};

pub(super) const MAX_PIECES: u32 = 100_000;
/// In pixels. At this size a neck is two pixels wide.
pub(crate) const MIN_CELL: f64 = 16.0;
/// Below this scale a tab is too small to hold, and the edge stays straight.
pub(super) const LEAST_SCALE: f64 = 0.3;
/// How far the rendered line may lie from the true one, in pixels: a twenty-fifth of the rim's ramp.
pub(super) const LINE_TOLERANCE: f64 = 0.04;
/// The same for a line from a drawing, whose points may lie too close for a mesh to tell apart. Frozen.
pub(super) const DRAWN_TOLERANCE: f64 = 0.03;
/// No piece of a shaped cut has a thinner neck, in cells: the promised 0.05, and a little to spare.
pub(super) const THINNEST_NECK: f64 = 0.054;
/// Between the points of an outline that its necks are found from, in cells.
pub(super) const NECK_STEP: f64 = 0.02;

pub(super) fn check_count(option: &str, pieces: u64) -> Result<()> {
    match pieces {
        0 => Err(Error::usage(
            option,
            "that makes no pieces",
            "Use numbers from 1 up.",
        )),
        _ if pieces > MAX_PIECES.into() => Err(Error::usage(
            option,
            format!("{pieces} pieces is over the limit of 100,000"),
            "Ask for fewer pieces.",
        )),
        _ => Ok(()),
    }
}
