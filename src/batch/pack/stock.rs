//! The puzzles that a pack holds when a run begins.

use super::source::{Places, Source};
use crate::batch::recover::{files_of_puzzle, puzzles_in, quoted_in_index};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::export::Summary;
use crate::export::pack::{Entry, Fittings, PUZZLES};
use crate::output::{Condition, Folder, Origin, StoredSection, folded};
use crate::photo::Photo;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// The section of the masks and loaders. Every other is named for its puzzle.
pub(super) const SHARED: &str = "";

/// What the record keeps of a puzzle.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RecordedPuzzle {
    pub(super) entry: Entry,
    pub(super) levels: Vec<Summary>,
    /// None where it cannot be told, as when the record was lost.
    pub(super) source: Option<Source>,
    pub(super) fittings: Option<Fittings>,
}

pub(super) struct OldPuzzle {
    pub(super) stored: StoredSection,
    pub(super) note: RecordedPuzzle,
    /// Whether its photo is gone from a folder that this run has searched.
    pub(super) has_lost_photo: bool,
}

pub(super) struct Stock {
    pub(super) shared: Option<StoredSection>,
    pub(super) puzzles: BTreeMap<String, OldPuzzle>,
    /// Those in the index whose files the user has deleted.
    pub(super) deleted: Vec<String>,
    /// The puzzles' names, by their photos' own names once those are [`folded`].
    by_photo_name: HashMap<String, Vec<String>>,
}

impl Stock {
    pub(super) fn take(pack: &Path, folder: &Folder, places: &Places) -> Self {
        let mut sections = folder.sections();
        let shared = sections.remove(SHARED);
        let quoted = quoted_in_index(pack);
        let is_in_index =
            |name: &String| quoted.as_ref().is_some_and(|quoted| quoted.contains(name));
        // The record may be lost, damaged, or of version 0.2.0.
        for name in puzzles_in(pack) {
            let is_recorded = sections
                .get(&name)
                .is_some_and(|stored| stored.section.origin.note::<RecordedPuzzle>().is_some());
            if !is_recorded && (quoted.is_none() || is_in_index(&name)) {
                sections.extend(adopt(pack, folder, &name).map(|stored| (name, stored)));
            }
        }

        let mut stock = Self {
            shared,
            puzzles: BTreeMap::new(),
            deleted: Vec::new(),
            by_photo_name: HashMap::new(),
        };
        for (name, stored) in sections {
            if stored.condition == Condition::Deleted {
                stock.deleted.extend(Some(name).filter(is_in_index));
            } else if let Some(note) = stored.section.origin.note::<RecordedPuzzle>() {
                let has_lost_photo = note
                    .source
                    .as_ref()
                    .is_some_and(|source| places.has_lost(&name, source));
                stock
                    .by_photo_name
                    .entry(photo_name(&name))
                    .or_default()
                    .push(name.clone());
                stock.puzzles.insert(
                    name,
                    OldPuzzle {
                        stored,
                        note,
                        has_lost_photo,
                    },
                );
            }
        }
        stock
    }

    /// The puzzles whose photos have the same name as this puzzle's, in any letter case.
    fn namesakes(&self, puzzle: &str) -> impl Iterator<Item = &OldPuzzle> + use<'_> {
        let names = self.by_photo_name.get(&photo_name(puzzle));
        names.into_iter().flatten().map(|name| &self.puzzles[name])
    }

    /// The name of a photo's puzzle. It keeps the subfolders that the puzzles from its folder already have.
    pub(super) fn name_for(&self, photo: &Photo, folder: &Option<Digest>) -> String {
        let given = photo.name_in_given_folder();
        let (subfolders, name) = split_name(&given);
        let is_from_there = |old: &&OldPuzzle| folder.is_some() && old.is_from(folder);
        let fits = |known: &&str| Path::new(known).ends_with(subfolders);
        let own = self.namesakes(&given).filter(is_from_there);
        let candidates = own.chain(self.puzzles.values().filter(is_from_there));
        match candidates.map(|old| split_name(old.name()).0).find(fits) {
            Some(known) if !known.is_empty() => format!("{known}/{name}"),
            _ => given,
        }
    }

    /// The puzzles that a photo's new one takes the place of. It never takes another photo's.
    pub(super) fn replaced_by(
        &self,
        name: &str,
        photo: &Photo,
        source: &Source,
    ) -> Result<Vec<String>> {
        let mut replaced = Vec::new();
        for old in self.namesakes(name) {
            let is_own = old.is_from(&source.folder) && Path::new(name).ends_with(old.name());
            if !is_own && folded(old.name()) != folded(name) {
                continue;
            }
            let is_free = old.has_lost_photo
                || (old.note.source.as_ref()).is_none_or(|old| old.content == source.content);
            if !is_own && !is_free {
                let cause = format!(
                    "the pack's puzzle {} was baked from another photo",
                    old.name()
                );
                let remedy = format!(
                    "Rename this photo or, to replace that puzzle, delete {PUZZLES}/{} from the pack.",
                    old.name()
                );
                return Err(Error::input(photo.path(), cause, remedy));
            }
            replaced.push(old.name().into());
        }
        Ok(replaced)
    }
}

impl OldPuzzle {
    pub(super) fn name(&self) -> &str {
        &self.stored.section.name
    }

    fn is_from(&self, folder: &Option<Digest>) -> bool {
        self.note
            .source
            .as_ref()
            .is_some_and(|source| source.folder == *folder)
    }
}

/// A puzzle's name without its subfolders, in one letter case.
pub(super) fn photo_name(puzzle: &str) -> String {
    folded(split_name(puzzle).1)
}

/// Its subfolders, and its photo's name.
fn split_name(puzzle: &str) -> (&str, &str) {
    puzzle.rsplit_once('/').unwrap_or(("", puzzle))
}

/// Tells what it can of a puzzle from the pack's own files.
fn adopt(pack: &Path, folder: &Folder, name: &str) -> Option<StoredSection> {
    let entry = Entry::read(pack, name)?;
    let mut files = files_of_puzzle(pack, name);
    files.extend(entry.files().map(String::from));
    let note = RecordedPuzzle {
        entry,
        levels: Vec::new(),
        source: None,
        fittings: Fittings::read(pack),
    };
    Some(folder.adopt(name, Origin::new(Digest::of(&[]), &note), files))
}
