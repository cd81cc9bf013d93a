//! An output folder as it stands: which of its files are ours, and what a write would do to each.
//!
//! An update acts on these answers and a check reports them, so the two cannot disagree.

use super::claim::{Claim, Stored};
use super::index::Writer;
use super::lock::Lock;
use super::lookup::{Found, Lookup};
use super::record::Record;
use super::stamp::Stamp;
use super::{Changes, Index, record_2};
use crate::digest::Digest;
use crate::error::{Error, Result};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

const MOVE_IT: &str = "Move it away, or choose another output folder.";

/// What becomes of the file that stands at a name.
#[derive(PartialEq)]
pub(super) enum Fate {
    /// There is none.
    Absent,
    /// It stays as it is.
    Kept,
    /// It is ours, and goes.
    Removed,
    /// It cannot be proved ours, so it moves into the tool's own folder. The digest is of its content.
    SetAside(Digest),
}

pub(crate) struct Folder<'a> {
    pub(super) path: &'a Path,
    pub(super) index: Index,
    pub(super) record: Record,
    /// Subfolders with records of their own, which `record` has taken in.
    pub(super) inner_records: Vec<PathBuf>,
    lookup: Lookup<'a>,
}

impl<'a> Folder<'a> {
    /// Reads the record alone, which is all that a whole one needs.
    pub(crate) fn recorded(path: &'a Path, index: Index) -> Result<Self> {
        Ok(Self {
            path,
            index,
            record: Record::read(path)?,
            inner_records: Vec::new(),
            lookup: Lookup::new(path),
        })
    }

    /// Reads the record, and makes up for one that was lost or does not speak of the files here.
    pub(crate) fn open(path: &'a Path, index: Index) -> Result<Self> {
        let mut folder = Self::recorded(path, index)?;
        if index.writer == Writer::Pack {
            folder.inner_records = record_2::gather(path, &mut folder.record);
        }
        if folder
            .record
            .writer
            .is_some_and(|writer| writer != index.writer)
        {
            return Ok(folder);
        }
        let is_recorded = folder.intact_size(index.name).is_some();
        if is_recorded && folder.record.is_whole {
            return Ok(folder);
        }
        for name in (index.recover)(path) {
            if !is_recorded || !folder.record.files.contains_key(&name) {
                folder.record.writer = Some(index.writer);
                folder.record.add(name, Claim::Unproved);
            }
        }
        Ok(folder)
    }

    /// Refuses a folder that still holds files of another kind of command.
    pub(crate) fn check_writer(&self, writer: Writer) -> Result<()> {
        let held = match self.record.writer {
            Some(other) if other == writer || !self.holds_files() => return Ok(()),
            None => return Ok(()),
            Some(Writer::Bake) => "a bake",
            Some(Writer::Pack) => "a pack",
            Some(Writer::Puzzle) => "a puzzle of a pack",
            Some(Writer::Masks) => "a painted mask set",
            Some(Writer::Diffs) => "a check's pictures of differences",
        };
        let remedy = "Choose another folder, or first remove those files and the .jigsaw-bake folder beside them.";
        Err(Error::output(
            self.path,
            format!("it holds {held}, which this command would remove"),
            remedy,
        ))
    }

    fn holds_files(&self) -> bool {
        self.record
            .needed()
            .into_iter()
            .any(|name| matches!(self.lookup.find(name), Found::File))
    }

    /// Whether it holds files of the kind of command that its index belongs to.
    pub(crate) fn holds_bake(&self) -> bool {
        self.record.writer == Some(self.index.writer) && self.holds_files()
    }

    /// The names of all files that are ours, or may be.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.record.files.keys().map(String::as_str)
    }

    /// What the last writer left in the record, if that is whole.
    pub(crate) fn note<N: DeserializeOwned>(&self) -> Option<N> {
        self.record.origin.as_ref()?.note()
    }

    /// None unless a plain file stands there, and can be read.
    pub(super) fn file(&self, name: &str) -> Option<Stored> {
        match self.lookup.find(name) {
            Found::File => self.read(name).ok(),
            _ => None,
        }
    }

    fn read(&self, name: &str) -> Result<Stored> {
        let path = self.path.join(name);
        std::fs::read(&path)
            .map(Stored::new)
            .map_err(|cause| Error::unwritable(&path, &cause))
    }

    /// What becomes of the file at `name` when `new` is to stand there. It fails where the user's own is in the way.
    pub(super) fn fate_before(&self, name: &str, new: &Claim) -> Result<Fate> {
        let file = match self.lookup.find(name) {
            Found::Nothing => return Ok(Fate::Absent),
            Found::File => self.read(name)?,
            Found::Obstacle(path) if path.is_symlink() => {
                return Err(Error::output(
                    &path,
                    "it is a link, which jigsaw-bake does not write through",
                    MOVE_IT,
                ));
            }
            Found::Obstacle(path) => {
                return Err(Error::output(
                    &path,
                    format!("it is in the way of {name}"),
                    MOVE_IT,
                ));
            }
        };
        if new.matches_bytes(&file) {
            return Ok(Fate::Kept);
        }
        // Our own bytes give way to the same pixels at another compression. An optimiser's do not.
        if self
            .record
            .claims(name)
            .any(|claim| claim.matches_bytes(&file))
        {
            return Ok(Fate::Removed);
        }
        if new.matches(&file) {
            return Ok(Fate::Kept);
        }
        if self.record.claims(name).any(|claim| claim.matches(&file)) {
            return Ok(Fate::Removed);
        }
        if self.record.files.contains_key(name) {
            return Ok(Fate::SetAside(file.digest));
        }
        let cause = "jigsaw-bake has no record of writing this file, and will not overwrite it";
        Err(Error::output(&self.path.join(name), cause, MOVE_IT))
    }

    /// What becomes of each file of ours that is not needed any more.
    pub(super) fn fates_of_the_rest(
        &self,
        is_needed: impl Fn(&str) -> bool + Sync,
    ) -> Result<Vec<(&str, Fate)>> {
        let rest = self
            .record
            .files
            .par_iter()
            .filter(|(name, _)| !is_needed(name));
        rest.map(|(name, _)| Ok((name.as_str(), self.fate_of_unneeded(name)?)))
            .collect()
    }

    fn fate_of_unneeded(&self, name: &str) -> Result<Fate> {
        if !matches!(self.lookup.find(name), Found::File) {
            return Ok(Fate::Absent);
        }
        let file = self.read(name)?;
        if self.record.claims(name).any(|claim| claim.matches(&file)) {
            Ok(Fate::Removed)
        } else if self.record.claims(name).all(Claim::shows_edits) {
            Ok(Fate::Kept)
        } else {
            Ok(Fate::SetAside(file.digest))
        }
    }

    /// The size of a recorded file, if it still has the content that we wrote.
    fn intact_size(&self, name: &str) -> Option<u64> {
        if !self.record.files.contains_key(name) {
            return None;
        }
        let file = self.file(name)?;
        self.record
            .claims(name)
            .any(|claim| claim.matches(&file))
            .then_some(file.bytes.len() as u64)
    }

    /// If the folder holds the whole, unharmed result of `inputs`: its files, counted as unchanged.
    pub(crate) fn current(&self, inputs: &Digest) -> Option<Changes> {
        // A lock file means that another bake is at work, or was killed and left things to clear up.
        if self.record.origin.as_ref()?.inputs != *inputs || Lock::path(self.path).exists() {
            return None;
        }
        let names = self.record.needed();
        let stamp = Stamp::take(self.path, &self.record);
        let untouched = stamp.as_ref().and_then(|stamp| stamp.untouched(self.path));
        let size = |(index, name): (usize, &&str)| {
            let known = untouched.as_ref().and_then(|sizes| sizes[index]);
            known.or_else(|| self.intact_size(name))
        };
        let bytes = names
            .par_iter()
            .enumerate()
            .map(size)
            .sum::<Option<u64>>()?;
        if let (Some(stamp), None) = (&stamp, &untouched) {
            stamp.save(self.path);
        }
        Some(Changes {
            unchanged: names.len(),
            bytes,
            ..Changes::default()
        })
    }
}
