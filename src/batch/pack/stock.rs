//! The puzzles that a pack holds when a run begins.

use super::source::{Places, Source};
use crate::batch::LeftOut;
use crate::batch::recover::{files_of_puzzle, puzzles_in, quoted_in_index};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::export::Summary;
use crate::export::pack::{DieEntry, Entry, Fittings, PUZZLES, files_of_die};
use crate::output::{Condition, Folder, Origin, StoredSection, folded};
use crate::photo::Photo;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// The section of the loaders. A puzzle's has that puzzle's name, and a shared die's is this and the name of its table.
pub(super) const LOADERS: &str = "";
pub(super) const DIE: &str = "/";

/// What the record keeps of a puzzle.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RecordedPuzzle {
    pub(super) entry: Entry,
    pub(super) levels: Vec<Summary>,
    pub(super) left_out: Vec<LeftOut>,
    /// The shared dies that stay in the pack for its sake.
    pub(super) dies: Vec<DieEntry>,
    /// None where it cannot be told, as when the record was lost.
    pub(super) source: Option<Source>,
    pub(super) fittings: Option<Fittings>,
}

pub(super) struct OldPuzzle {
    pub(super) stored: StoredSection,
    pub(super) note: RecordedPuzzle,
    /// Whether its photo is gone from a folder that this run has searched.
    pub(super) has_lost_photo: bool,
    /// Of the worst of its shared dies.
    pub(super) dies_condition: Condition,
}

pub(super) struct Stock {
    pub(super) loaders: Option<StoredSection>,
    /// By the names of their tables.
    pub(super) dies: HashMap<String, StoredSection>,
    pub(super) puzzles: BTreeMap<String, OldPuzzle>,
    /// Those in the index whose files the user has deleted.
    pub(super) deleted: Vec<String>,
    /// The puzzles' names, by their photos' own names once those are [`folded`].
    by_photo_name: HashMap<String, Vec<String>>,
}

impl Stock {
    pub(super) fn take(pack: &Path, folder: &Folder, places: &Places) -> Self {
        let mut sections = folder.sections();
        let loaders = sections.remove(LOADERS);
        let dies = sections.extract_if(.., |name, _| name.starts_with(DIE));
        let dies = dies
            .map(|(name, stored)| (name[DIE.len()..].into(), stored))
            .collect();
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
            loaders,
            dies,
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
                let dies_condition = stock.take_dies(pack, folder, &note);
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
                        dies_condition,
                    },
                );
            }
        }
        stock
    }

    /// Makes a section of each shared die of a puzzle that the record has lost. Returns the condition of the worst.
    fn take_dies(&mut self, pack: &Path, folder: &Folder, puzzle: &RecordedPuzzle) -> Condition {
        let is_known = |file: &str| puzzle.dies.iter().any(|die| die.file == file);
        let mut worst = match puzzle.entry.shared_dies().all(is_known) {
            true => Condition::Intact,
            false => Condition::Incomplete,
        };
        for DieEntry { file, .. } in &puzzle.dies {
            let adopt = || {
                let files = files_of_die(pack, file);
                folder.adopt(&format!("{DIE}{file}"), Origin::unknown(&()), files)
            };
            worst = worst.max(
                self.dies
                    .entry(file.clone())
                    .or_insert_with(adopt)
                    .condition,
            );
        }
        worst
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
    files.extend(entry.own_files().map(String::from));
    let note = RecordedPuzzle {
        dies: entry
            .shared_dies()
            .filter_map(|file| DieEntry::read(pack, file))
            .collect(),
        entry,
        levels: Vec::new(),
        left_out: Vec::new(),
        source: None,
        fittings: Fittings::read(pack),
    };
    Some(folder.adopt(name, Origin::unknown(&note), files))
}
