//! The files of a pack: those of each puzzle, and those that all of them share.

mod fittings;
mod index;
mod names;

pub(crate) use fittings::Fittings;
pub(super) use index::LookEntry;
pub(crate) use index::{Entry, LevelEntry, text as index_text};
pub(crate) use names::{INDEX_FILE, PUZZLE_FILE, PUZZLES, is_puzzle_file, is_shared_file};

use super::formats::runtime;
use super::level::LevelFile;
use super::text::json;
use super::{Exports, Puzzle};
use crate::atlas::{self, Packing};
use crate::codec::Compression;
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::masks::Themes;
use crate::render::Part;
use crate::sink::{Kind, Sink};
use std::sync::OnceLock;

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL: u32 = 320;
/// A level has one page, so that it takes one draw call. The padding keeps mipmaps from mixing pieces.
const ATLAS: atlas::Settings = atlas::Settings {
    page_size: 16_380,
    padding: 8,
    powers_of_two: false,
};

/// Writes one puzzle's files.
pub(crate) struct PuzzleWriter<'a> {
    name: &'a str,
    out: WithSidecars<'a>,
}

impl<'a> PuzzleWriter<'a> {
    pub(crate) fn new(name: &'a str, exports: &'a Exports, out: &'a dyn Sink) -> Self {
        Self {
            name,
            out: WithSidecars { exports, out },
        }
    }

    /// From the pack's folder.
    fn path(&self, file: &str) -> String {
        format!("{PUZZLES}/{}/{file}", self.name)
    }

    /// Writes the picture and its thumbnail, and returns an entry with no levels yet.
    pub(crate) fn pictures(&self, puzzle: &Puzzle) -> Result<Entry> {
        let Size { width, height } = puzzle.picture.size();
        let write = |puzzle: &Puzzle, stem: &str| {
            puzzle.put_picture(&self.out, &self.path(stem))?;
            puzzle.picture_name(&self.path(stem))
        };
        let (picture, thumbnail) = rayon::join(
            || write(puzzle, "picture"),
            || {
                let factor = (f64::from(THUMBNAIL) / f64::from(width.max(height))).min(1.0);
                let small = puzzle
                    .picture
                    .resized(puzzle.picture.size().scaled(factor))?;
                let name = String::new();
                write(
                    &Puzzle {
                        picture: small.view(),
                        original: None,
                        picture_file: OnceLock::new(),
                        featureless: OnceLock::new(),
                        name,
                        ..*puzzle
                    },
                    "thumbnail",
                )
            },
        );
        Ok(Entry {
            name: self.name.into(),
            picture: picture?,
            thumbnail: thumbnail?,
            width,
            height,
            levels: Vec::new(),
        })
    }

    pub(crate) fn level(&self, puzzle: &Puzzle, name: &str) -> Result<LevelEntry> {
        let level = match LevelFile::of_grid(puzzle.cut) {
            Some(level) => level,
            None => self.atlas(puzzle, name)?,
        };
        let file = self.path(&format!("{name}.json"));
        self.out.put_json(&file, json(&level) + "\n")?;
        Ok(LevelEntry {
            name: name.into(),
            file,
            pieces: puzzle.cut.count(),
            featureless: puzzle.featureless_pieces(),
        })
    }

    fn atlas(&self, puzzle: &Puzzle, name: &str) -> Result<LevelFile> {
        let settings = atlas::Settings {
            powers_of_two: puzzle.settings.exports.atlas_pow2,
            ..ATLAS
        };
        let packing = Packing::of_parts(puzzle.renderer, vec![Part::Sprite], settings)?;
        let mut pages = packing.pages();
        let (1, Some(page)) = (pages.len(), pages.next()) else {
            return Err(Error::unsuited(
                puzzle.cut.size,
                "its pieces do not fit on one page",
                "Use a smaller `max_size`.",
            ));
        };
        let file = self.path(&format!("{name}.{}", puzzle.settings.encoding.format));
        puzzle.put_part(&self.out, &file, Part::Sprite, &page.image)?;
        Ok(LevelFile::of_atlas(
            puzzle.cut,
            file,
            page.image.rect(),
            &page.sprites,
        ))
    }

    pub(crate) fn finish(&self, entry: &Entry) -> Result<()> {
        self.out
            .put_json(&self.path(PUZZLE_FILE), json(entry) + "\n")
    }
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
