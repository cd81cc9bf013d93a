//! The files of a pack: its puzzles, the dies that cut them, and the loaders.

mod die;
mod fittings;
mod index;
pub(super) mod loader;
mod names;
mod puzzle;

pub(crate) use die::Die;
pub(crate) use fittings::Fittings;
pub(super) use index::LookEntry;
pub(crate) use index::{DieEntry, Entry, Info, PackLook, text as index_text};
pub(super) use names::{BYTES, SIDECAR};
pub(crate) use names::{
    DIES, INDEX_FILE, PUZZLE_FILE, PUZZLES, files_of_die, is_plain_name, is_puzzle_file,
    is_shared_die, is_shared_file, own_die_file,
};
pub(crate) use puzzle::{PackedLevel, PackedPuzzle};

use super::{Exports, Summary};
use crate::codec::Compression;
use crate::error::Result;
use crate::sink::{Kind, Sink};

/// Of the index and the dies' tables.
const FORMAT: u32 = 2;

/// Returns its entry of the index, and the summary of each level.
pub(crate) fn write_puzzle(
    puzzle: PackedPuzzle,
    exports: &Exports,
    out: &dyn Sink,
) -> Result<(Entry, Vec<Summary>)> {
    puzzle.write(&ForEngines { exports, out })
}

pub(crate) fn write_die(
    die: &Die,
    exports: &Exports,
    compression: Compression,
    out: &dyn Sink,
) -> Result<()> {
    die.write(compression, &ForEngines { exports, out })
}

pub(crate) fn write_loaders(exports: &Exports, out: &dyn Sink) -> Result<()> {
    for support in exports.formats().iter().filter_map(|format| format.pack) {
        (support.write)(out)?;
    }
    loader::write(&loader::FOR_THE_WEB, out)
}

/// Names each image as the engines that were asked for need it, and puts beside it what they need there.
struct ForEngines<'a> {
    exports: &'a Exports,
    out: &'a dyn Sink,
}

impl ForEngines<'_> {
    /// The name that an image is stored under.
    fn stored(&self, image: &str) -> String {
        format!("{image}{}", self.exports.image_ending())
    }
}

impl Sink for ForEngines<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        if !matches!(kind, Kind::Image(_) | Kind::Lossy) {
            return self.out.put(name, kind, bytes);
        }
        let name = self.stored(name);
        for (ending, text) in self.exports.sidecars() {
            self.out.put_text(&format!("{name}{ending}"), text.into())?;
        }
        self.out.put(&name, kind, bytes)
    }
}
