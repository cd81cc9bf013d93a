//! The files of a pack: those of each puzzle, and those that all of them share.

mod fittings;
mod index;
mod names;

pub(crate) use fittings::Fittings;
use index::LevelEntry;
pub(super) use index::LookEntry;
pub(crate) use index::{Entry, text as index_text};
pub(crate) use names::{INDEX_FILE, PUZZLE_FILE, PUZZLES, is_puzzle_file, is_shared_file};

use super::formats::runtime;
use super::images::put_part;
use super::level::LevelFile;
use super::text::json;
use super::{Exports, PictureEncoder, Puzzle, Summary};
use crate::atlas::{self, Packing};
use crate::codec::Compression;
use crate::cut::Level;
use crate::error::{Error, Result};
use crate::masks::Themes;
use crate::render::Part;
use crate::sink::{Kind, Sink};

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL: u32 = 320;
/// A level has one page, so that it takes one draw call. The padding keeps mipmaps from mixing pieces.
const ATLAS: atlas::Settings = atlas::Settings {
    page_size: 16_380,
    padding: 8,
    powers_of_two: false,
};

/// Writes all files of one puzzle, and returns its entry of the index and the summary of each level.
pub(crate) fn write_puzzle(
    name: &str,
    levels: impl Iterator<Item = (Level, Result<Puzzle>)>,
    out: &dyn Sink,
) -> Result<(Entry, Vec<Summary>)> {
    let (mut entry, mut summaries) = (Entry::default(), Vec::new());
    let path = |file: &str| format!("{PUZZLES}/{name}/{file}");
    for (level, puzzle) in levels {
        let puzzle = puzzle?;
        let (exports, cut) = (&puzzle.settings.exports, &puzzle.cut);
        let out = &WithSidecars { exports, out };
        if summaries.is_empty() {
            let (picture, thumbnail) = rayon::join(
                || puzzle.picture.put(out, &path("picture")),
                || thumbnail(&puzzle)?.put(out, &path("thumbnail")),
            );
            (entry.name, entry.picture, entry.thumbnail) = (name.into(), picture?, thumbnail?);
            (entry.width, entry.height) = (cut.size.width, cut.size.height);
        }
        // Drawn lines take no notice of the level.
        let level = if cut.is_drawn {
            cut.count().to_string()
        } else {
            level.to_string()
        };
        let summary = summaries.push_mut(puzzle.summary());
        entry.levels.push(LevelEntry {
            file: write_level(&puzzle, &path(&level), out)?,
            name: level,
            pieces: summary.pieces,
            featureless: summary.featureless,
        });
    }
    out.put_json(&path(PUZZLE_FILE), json(&entry) + "\n")?;
    Ok((entry, summaries))
}

fn thumbnail(puzzle: &Puzzle) -> Result<PictureEncoder> {
    let size = puzzle.cut.size;
    let factor = (f64::from(THUMBNAIL) / f64::from(size.width.max(size.height))).min(1.0);
    let small = puzzle.picture.pixels.clone().resized(size.scaled(factor))?;
    Ok(PictureEncoder::new(small, puzzle.settings.encoding, None))
}

/// Returns the name of its file.
fn write_level(puzzle: &Puzzle, stem: &str, out: &dyn Sink) -> Result<String> {
    let level = match LevelFile::of_grid(&puzzle.cut) {
        Some(level) => level,
        None => write_atlas(puzzle, stem, out)?,
    };
    let file = format!("{stem}.json");
    out.put_json(&file, json(&level) + "\n").map(|()| file)
}

fn write_atlas(puzzle: &Puzzle, stem: &str, out: &dyn Sink) -> Result<LevelFile> {
    let settings = atlas::Settings {
        powers_of_two: puzzle.settings.exports.atlas_pow2,
        ..ATLAS
    };
    let packing = Packing::of_parts(
        &puzzle.drawer,
        &puzzle.picture.pixels,
        vec![Part::Sprite],
        settings,
    )?;
    let mut pages = packing.pages();
    let (1, Some(page)) = (pages.len(), pages.next()) else {
        let cause = "its pieces do not fit on one page";
        return Err(Error::unsuited(
            puzzle.cut.size,
            cause,
            "Use a smaller `max_size`.",
        ));
    };
    let encoding = puzzle.settings.encoding;
    let file = format!("{stem}.{}", encoding.format);
    put_part(out, encoding, &file, Part::Sprite, &page.image)?;
    Ok(LevelFile::of_atlas(
        &puzzle.cut,
        file,
        page.image.rect(),
        &page.sprites,
    ))
}

/// Writes the masks, shaders and loaders.
pub(crate) fn write_shared(
    themes: &Themes,
    exports: &Exports,
    compression: Compression,
    out: &dyn Sink,
) -> Result<()> {
    let out = WithSidecars { exports, out };
    for support in exports.formats().iter().filter_map(|format| format.pack) {
        (support.write)(&out)?;
    }
    runtime::write_shared(themes, compression, &out)
}

/// Puts beside each image what the engines that were asked for need there.
struct WithSidecars<'a> {
    exports: &'a Exports,
    out: &'a dyn Sink,
}

impl Sink for WithSidecars<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        if matches!(kind, Kind::Image(_) | Kind::Lossy) {
            for (ending, text) in self.exports.sidecars() {
                self.out.put_text(&format!("{name}{ending}"), text.into())?;
            }
        }
        self.out.put(name, kind, bytes)
    }
}
