//! What all puzzles of a pack must have in common, as its loaders draw them with one set of files.

use super::index::{DieEntry, Entry, PackLook};
use super::names::{INDEX_FILE, PUZZLE_FILE, PUZZLES, is_shared_die};
use crate::codec::Encoding;
use crate::export::{Export, Exports};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

/// The part of that which a puzzle's own files do not show.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fittings {
    pub(crate) look: PackLook,
    /// The exports whose loaders the pack has.
    loaders: BTreeSet<String>,
}

impl Fittings {
    pub(crate) fn new(look: PackLook, exports: &Exports) -> Self {
        Self::with_loaders(look, |export, _| exports.list.contains(export))
    }

    /// Those of the pack in a folder. The look is read from its own line, so that an index in a merge conflict serves too.
    pub(crate) fn read(pack: &Path) -> Option<Self> {
        let index = std::fs::read_to_string(pack.join(INDEX_FILE)).ok()?;
        let (_, rest) = index.split_once("\"look\":")?;
        let look = serde_json::Deserializer::from_str(rest)
            .into_iter()
            .next()?;
        Some(Self::with_loaders(look.ok()?, |_, loader| {
            pack.join(loader).exists()
        }))
    }

    /// `has` is given each export that has a loader, and a file of that.
    fn with_loaders(look: PackLook, has: impl Fn(&Export, &str) -> bool) -> Self {
        let is_there = |export: &&Export| {
            export
                .format()
                .pack
                .is_some_and(|support| has(export, support.loader))
        };
        let loaders = Export::ALL.iter().filter(is_there).map(Export::to_string);
        Self {
            look,
            loaders: loaders.collect(),
        }
    }

    /// What a puzzle that has `other` was baked with, if that differs.
    pub(crate) fn misfit(&self, other: Option<&Self>) -> Option<&'static str> {
        match other {
            None => Some("options that can no longer be told"),
            Some(other) if other.look != self.look => Some("another look"),
            Some(other) if other.loaders != self.loaders => Some("another `exports.list`"),
            Some(_) => None,
        }
    }
}

impl Entry {
    /// From a puzzle's folder. None unless it is that puzzle's, and names no file elsewhere but shared dies.
    pub(crate) fn read(pack: &Path, name: &str) -> Option<Self> {
        let folder = Path::new(PUZZLES).join(name);
        let file = std::fs::read(pack.join(&folder).join(PUZZLE_FILE)).ok()?;
        let entry: Self = serde_json::from_slice(&file).ok()?;
        let is_inside = entry
            .own_files()
            .all(|file| Path::new(file).parent() == Some(&folder));
        (entry.name == name && is_inside).then_some(entry)
    }

    /// Those that it names, but for shared dies.
    pub(crate) fn own_files(&self) -> impl Iterator<Item = &str> {
        let of_levels = self
            .levels
            .iter()
            .flat_map(|level| level.picture.iter().chain([&level.file]));
        let files = of_levels.chain([&self.picture, &self.thumbnail]);
        files
            .map(String::as_str)
            .filter(|file| !is_shared_die(file))
    }

    /// Their tables.
    pub(crate) fn shared_dies(&self) -> impl Iterator<Item = &str> {
        let files = self.levels.iter().map(|level| level.file.as_str());
        files.filter(|file| is_shared_die(file))
    }

    /// What it was baked with, if its own entry shows that to differ from today's.
    pub(crate) fn misfit(&self, encoding: Encoding) -> Option<&'static str> {
        if self.levels.iter().any(|level| level.cut.is_empty()) {
            Some("version 0.2.0")
        } else if self.picture.ends_with(".webp") != encoding.webp_quality().is_some() {
            Some("another image format")
        } else {
            None
        }
    }
}

impl DieEntry {
    /// From a die's table.
    pub(crate) fn read(pack: &Path, file: &str) -> Option<Self> {
        let entry: Self = serde_json::from_slice(&std::fs::read(pack.join(file)).ok()?).ok()?;
        (entry.file == file).then_some(entry)
    }
}
