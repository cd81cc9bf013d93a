//! Tells what has become of each section of a folder.

use super::claim::Claim;
use super::folder::Folder;
use super::section::{Condition, Origin, Section, StoredSection};
use super::stamp::Stamp;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

impl Folder<'_> {
    /// The recorded sections by name. Of several with one name, it takes the one that the files fit best.
    pub(crate) fn sections(&self) -> BTreeMap<String, StoredSection> {
        let stamp = Stamp::take(self.path, &self.record);
        let sizes = stamp.and_then(|stamp| stamp.untouched(self.path));
        let untouched: HashMap<_, _> = (self.record.needed().into_iter())
            .zip(sizes.unwrap_or_default())
            .filter_map(|(name, size)| Some((name, size?)))
            .collect();
        let mut found: Vec<_> = (self.record.sections.par_iter())
            .map(|section| self.examine(section.clone(), &untouched))
            .collect();
        // The last of each name is the one that stays in the map.
        found.sort_by_key(|stored| std::cmp::Reverse(stored.condition));
        let named = |stored: StoredSection| (stored.section.name.clone(), stored);
        found.into_iter().map(named).collect()
    }

    /// Makes a section of files that the record knows as none.
    pub(crate) fn adopt(&self, name: &str, origin: Origin, names: Vec<String>) -> StoredSection {
        let with_claim = |name: String| {
            let file = self.file(&name);
            let is_right = |claim: &&Claim| file.as_ref().is_some_and(|file| claim.matches(file));
            let claim = self.record.claims(&name).find(is_right).cloned();
            (name, claim.unwrap_or(Claim::Unproved))
        };
        let section = Section {
            name: name.into(),
            origin,
            files: names.into_iter().map(with_claim).collect(),
        };
        self.examine(section, &HashMap::new())
    }

    /// `untouched` has the size of each file that need not be read.
    fn examine(&self, section: Section, untouched: &HashMap<&str, u64>) -> StoredSection {
        let examine_file = |(name, claim): (&String, &Claim)| match untouched.get(name.as_str()) {
            Some(&size) if self.record.claims(name).eq([claim]) => (Condition::Intact, size),
            _ => self.examine_file(name, claim),
        };
        let (conditions, sizes): (Vec<_>, Vec<_>) = section.files.iter().map(examine_file).unzip();
        let condition = if conditions.iter().all(|file| *file == Condition::Deleted) {
            self.condition_without_files(&section)
        } else {
            let worst = conditions.into_iter().fold(Condition::Intact, Ord::max);
            worst.min(Condition::Incomplete)
        };
        StoredSection {
            section,
            condition,
            sizes,
        }
    }

    fn examine_file(&self, name: &str, claim: &Claim) -> (Condition, u64) {
        let Some(file) = self.file(name) else {
            return (Condition::Deleted, 0);
        };
        let condition = if claim.matches(&file) {
            Condition::Intact
        } else if self.record.claims(name).any(|other| other.matches(&file)) {
            Condition::Incomplete
        } else {
            Condition::Edited
        };
        (condition, file.bytes.len() as u64)
    }

    /// An update that was killed can have taken every file away, but it then left their folder, and no index.
    fn condition_without_files(&self, section: &Section) -> Condition {
        let mut folders = section.names().filter_map(|name| name.rsplit_once('/'));
        let has_folder = folders.any(|(folder, _)| self.path.join(folder).exists());
        if has_folder && !self.path.join(self.index.name).exists() {
            Condition::Incomplete
        } else {
            Condition::Deleted
        }
    }
}
