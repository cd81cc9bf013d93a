//! Turns a picture and its cut into named files.

mod exports;
mod formats;
mod images;
mod level;
mod names;
pub(crate) mod pack;
mod puzzle;
mod sheets;
mod text;

pub use exports::Exports;
pub use formats::Export;
pub(crate) use names::{is_export_file, is_numbered_image};
pub(crate) use puzzle::Puzzle;

use crate::codec::Encoding;
use crate::error::Result;
use crate::manifest::{self, MANIFEST, Manifest};
use crate::render::Layer;
use crate::sink::Sink;
use formats::Described;
use images::{ImageWriter, Written};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// Which files are written, and how. Lengths are in pixels of the picture as it is drawn.
pub(crate) struct Settings {
    pub(crate) exports: Exports,
    pub(crate) layers: BTreeSet<Layer>,
    pub(crate) encoding: Encoding,
    pub(crate) manifest: manifest::Settings,
    /// Of a solid piece's wall and back.
    pub(crate) board_color: [u8; 4],
}

/// Hands all of a bake's files to `out`. `on_piece` is called as each piece is done.
pub(crate) fn export(
    puzzle: &Puzzle,
    out: &dyn Sink,
    on_piece: &(dyn Fn() + Sync),
) -> Result<Manifest> {
    let formats = puzzle.settings.exports.formats();
    // The early files have long steps on one thread, so they run beside the sprites.
    let (early, images) = rayon::join(
        || {
            formats
                .par_iter()
                .try_for_each(|format| (format.write_early)(puzzle, out))
        },
        || {
            ImageWriter {
                puzzle,
                out,
                on_piece,
            }
            .write()
        },
    );
    early?;
    let Written { pieces, atlas } = images?;

    let mut outlines = Vec::new();
    if formats.iter().any(|format| format.needs_outlines) {
        outlines = (0..puzzle.cut.count())
            .into_par_iter()
            .map(|id| puzzle.cut.piece(id).outline())
            .collect();
    }
    let mut manifest = Manifest::describe(puzzle.renderer, puzzle.settings.manifest, pieces, atlas);
    for format in &formats {
        (format.describe)(puzzle, &outlines, &mut manifest)?;
    }

    let described = Described {
        puzzle,
        manifest: &manifest,
        outlines: &outlines,
    };
    formats
        .par_iter()
        .try_for_each(|format| (format.write)(&described, out))?;
    out.put_json(MANIFEST, manifest.write_json())?;
    Ok(manifest)
}
