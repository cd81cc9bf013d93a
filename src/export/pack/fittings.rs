//! What all puzzles of a pack must have in common, as its loaders draw them with one set of files.

use super::index::{Entry, LookEntry};
use super::names::{INDEX_FILE, PUZZLE_FILE, PUZZLES};
use crate::codec::Encoding;
use crate::digest::Digest;
use crate::export::formats::runtime;
use crate::export::{Export, Exports};
use crate::masks::Themes;
use crate::render::Look;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

/// The part of that which a puzzle's own files do not show.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fittings {
    /// Of the lines that its edge codes stand for.
    tabs: Digest,
    look: LookEntry,
    /// The exports whose loaders the pack has.
    loaders: BTreeSet<String>,
}

impl Fittings {
    pub(crate) fn new(themes: &Themes, look: &Look, exports: &Exports) -> Self {
        let has = |export| {
            matches!(export, Export::Runtime | Export::Atlas) || exports.list.contains(&export)
        };
        Self::of(&runtime::tabs(themes), LookEntry::of(look), has)
    }

    /// Those of the pack in a folder. The look is read from its own line, so that an index in a merge conflict serves too.
    pub(crate) fn read(pack: &Path) -> Option<Self> {
        let [index, tabs] =
            [INDEX_FILE, runtime::TABS].map(|name| std::fs::read_to_string(pack.join(name)).ok());
        let look = index?.split_once("\"look\":")?.1.to_owned();
        let look = serde_json::Deserializer::from_str(&look)
            .into_iter()
            .next()?
            .ok()?;
        let has = |export: Export| {
            export
                .format()
                .pack
                .is_some_and(|support| pack.join(support.loader).exists())
        };
        Some(Self::of(&tabs?, look, has))
    }

    fn of(tabs: &str, look: LookEntry, has_loader: impl Fn(Export) -> bool) -> Self {
        let tabs = Digest::of(tabs.trim_end().as_bytes());
        let loaders = Export::ALL.iter().filter(|&&export| has_loader(export));
        Self {
            tabs,
            look,
            loaders: loaders.map(Export::to_string).collect(),
        }
    }

    /// What a puzzle that has `other` was baked with, if that differs.
    pub(crate) fn misfit(&self, other: Option<&Self>) -> Option<&'static str> {
        match other {
            None => Some("options that can no longer be told"),
            Some(other) if other.tabs != self.tabs => Some("other masks"),
            Some(other) if other.look != self.look => Some("another look"),
            Some(other) if other.loaders != self.loaders => Some("another `exports.list`"),
            Some(_) => None,
        }
    }
}

impl Entry {
    /// From a puzzle's folder. None unless it is that puzzle's, and names no file elsewhere.
    pub(crate) fn read(pack: &Path, name: &str) -> Option<Self> {
        let folder = Path::new(PUZZLES).join(name);
        let file = std::fs::read(pack.join(&folder).join(PUZZLE_FILE)).ok()?;
        let entry: Self = serde_json::from_slice(&file).ok()?;
        let is_inside = entry
            .files()
            .all(|file| Path::new(file).parent() == Some(&folder));
        (entry.name == name && is_inside).then_some(entry)
    }

    /// Those that it names.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let levels = self.levels.iter().map(|level| level.file.as_str());
        levels.chain([self.picture.as_str(), self.thumbnail.as_str()])
    }

    /// Whether its images are of another format than these settings give.
    pub(crate) fn has_other_format(&self, encoding: Encoding) -> bool {
        self.picture.ends_with(".webp") != encoding.webp_quality().is_some()
    }
}
