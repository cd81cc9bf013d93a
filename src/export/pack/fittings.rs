//! What all puzzles of a pack must have in common, as its loaders draw them with one set of files.

use super::index::{Entry, LookEntry};
use super::names::{INDEX_FILE, PUZZLE_FILE, PUZZLES, SIDECAR};
use crate::codec::Encoding;
use crate::digest::Digest;
use crate::export::Exports;
use crate::export::formats::runtime;
use crate::masks::Themes;
use crate::render::Look;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The part of that which a puzzle's own files do not show.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fittings {
    /// Of the lines that its edge codes stand for.
    tabs: Digest,
    look: LookEntry,
}

impl Fittings {
    pub(crate) fn new(themes: &Themes, look: &Look) -> Self {
        Self::of(&runtime::tabs(themes), LookEntry::of(look))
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
        Some(Self::of(&tabs?, look))
    }

    fn of(tabs: &str, look: LookEntry) -> Self {
        let tabs = Digest::of(tabs.trim_end().as_bytes());
        Self { tabs, look }
    }

    /// What a puzzle that has `other` was baked with, if that differs.
    pub(crate) fn misfit(&self, other: Option<&Self>) -> Option<&'static str> {
        match other {
            None => Some("options that can no longer be told"),
            Some(other) if other.tabs != self.tabs => Some("other masks"),
            Some(other) if other.look != self.look => Some("another look"),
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

    /// What its puzzle, which has `files`, was baked with, if that differs from these settings.
    pub(crate) fn misfit(
        &self,
        files: &[&str],
        exports: &Exports,
        encoding: Encoding,
    ) -> Option<&'static str> {
        let has = |ending: &str| files.iter().any(|file| file.ends_with(ending));
        if self.picture.ends_with(".webp") != encoding.webp_quality().is_some()
            || (has(".webp") && exports.without_webp().is_some())
        {
            Some("another image format")
        } else if has(SIDECAR) != exports.sidecars().any(|(ending, _)| ending == SIDECAR) {
            Some("another `exports.list`")
        } else {
            None
        }
    }
}
