//! Turns a picture and its cut into named files.

mod exports;
mod formats;
mod images;
mod level;
mod loaders;
mod names;
pub(crate) mod pack;
mod picture;
mod puzzle;
mod sheets;
mod summary;
mod text;

pub use exports::Exports;
pub use formats::Export;
pub(crate) use names::{is_export_file, is_numbered_image};
pub(crate) use picture::PictureEncoder;
pub(crate) use puzzle::{Printed, Puzzle, Settings};
pub use summary::{Print, Summary};

use crate::error::Result;
use crate::manifest::{MANIFEST, Manifest};
use crate::sink::{ImageDigests, Sink};
use formats::{Format, WrittenPuzzle};
use images::ImageWriter;
use rayon::prelude::*;

/// Hands all of a bake's files to `out`. `on_piece` is called as each piece is done.
pub(crate) fn export(
    puzzle: Puzzle,
    out: &dyn Sink,
    on_piece: &(dyn Fn() + Sync),
) -> Result<(Manifest, Summary)> {
    let (drawer, settings) = (&puzzle.drawer, &puzzle.settings);
    let digests = ImageDigests::new(out);
    let images = ImageWriter {
        drawer,
        settings,
        out: if settings.exports.preview {
            &digests
        } else {
            out
        },
        on_piece,
    };
    let formats = settings.exports.formats();
    let (mut manifest, featureless) = if formats.is_empty() {
        // Nothing else reads the picture, so the pieces consume it.
        images.write(puzzle.picture.pixels)?
    } else {
        write_with_formats(&puzzle, &formats, &images, &digests)?
    };
    out.put_json(MANIFEST, manifest.write_json())?;
    Ok((
        manifest,
        Summary::new(&puzzle.cut, puzzle.print, featureless),
    ))
}

/// Returns what [`ImageWriter::write`] does, with the formats' own fields in the manifest.
fn write_with_formats(
    puzzle: &Puzzle,
    formats: &[&Format],
    images: &ImageWriter,
    digests: &ImageDigests,
) -> Result<(Manifest, usize)> {
    let (picture, out) = (&puzzle.picture.pixels, digests.out);
    let write_early = || {
        formats
            .par_iter()
            .try_for_each(|format| (format.write_early)(puzzle, out))
    };
    let write_all = || rayon::join(write_early, || images.write(picture.clone()));
    // The early files and the decoding have long steps on one thread, so they run beside the sprites.
    let ((early, written), ()) = rayon::join(write_all, || picture.read_ahead(u64::MAX));
    early?;
    let (mut manifest, featureless) = written?;

    let mut outlines = Vec::new();
    if formats.iter().any(|format| format.needs_outlines) {
        let ids = (0..puzzle.cut.count()).into_par_iter();
        outlines = ids.map(|id| puzzle.cut.piece(id).outline()).collect();
    }
    for format in formats {
        (format.describe)(puzzle, &outlines, &mut manifest)?;
    }
    let written = WrittenPuzzle {
        puzzle,
        manifest: &manifest,
        outlines: &outlines,
        images: &digests.of_all(),
    };
    formats
        .par_iter()
        .try_for_each(|format| (format.write)(&written, out))?;
    Ok((manifest, featureless))
}
