//! Each piece's outline, in the manifest.

use super::Format;
use crate::cut::Outline;
use crate::error::Result;
use crate::export::Puzzle;
use crate::manifest::Manifest;

pub(super) const FORMAT: Format = Format {
    needs_outlines: true,
    describe,
    ..Format::EMPTY
};

fn describe(puzzle: &Puzzle, outlines: &[Outline], manifest: &mut Manifest) -> Result<()> {
    manifest.outline_tolerance = Some(puzzle.cut.outline_tolerance());
    for (piece, outline) in manifest.pieces.iter_mut().zip(outlines) {
        piece.outline = outline.points.clone();
        piece.holes = outline.holes.clone();
    }
    Ok(())
}
