//! Brings a folder up to date without harming what else is in it.
//!
//! New files are staged inside the tool's own folder, so a failure up to [`Update::commit`] changes
//! nothing. The commit first records every file that it may touch, takes the index away, moves the
//! files, and puts the index back last. If a move fails, all are undone. Killed at any point, the
//! folder has an index that matches its files or none, and the record lets the next run finish the job.

use super::claim::Claim;
use super::folder::{Fate, Folder};
use super::home::{self, HOME};
use super::index::Writer;
use super::lock::Lock;
use super::moves::Moves;
use super::record::Record;
use super::section::{Condition, Origin, Section, StoredSection};
use super::stamp::Stamp;
use super::{Changes, Index};
use crate::error::{Error, Result};
use crate::sink::{Kind, Sink};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// A file that the folder is to hold.
struct Needed {
    claim: Claim,
    bytes: u64,
    /// Of the file that stands in its place.
    fate: Fate,
}

/// What the folder is to hold, as far as that is known.
#[derive(Default)]
struct Contents {
    needed: BTreeMap<String, Needed>,
    sections: BTreeMap<String, Section>,
    /// Files that were staged, and are not to be moved in after all.
    withdrawn: Vec<String>,
    /// Whether a section was kept that may not match its claims.
    has_edits: bool,
}

pub(crate) struct Update<'a> {
    pub(crate) folder: Folder<'a>,
    writer: Writer,
    staging: PathBuf,
    contents: Mutex<Contents>,
    _lock: Lock,
}

impl<'a> Update<'a> {
    pub(crate) fn begin(path: &'a Path, writer: Writer, index: Index) -> Result<Self> {
        let lock = Lock::take(path)?;
        let folder = Folder::open(path, index)?;
        folder.check_writer(writer)?;
        let staging = path.join(HOME).join("staging");
        let update = Self {
            folder,
            writer,
            staging,
            contents: Mutex::default(),
            _lock: lock,
        };
        home::hide_working_files(path);
        // What a killed run left behind. This removes a link without following it.
        let _ = fs::remove_dir_all(&update.staging);
        fs::create_dir_all(update.staged_files())
            .map_err(|cause| Error::unwritable(&update.staging, &cause))?;
        Ok(update)
    }

    /// Makes a section of files that have been put.
    pub(crate) fn close(&self, name: &str, origin: Origin, names: Vec<String>) -> Changes {
        let contents = &mut *self.contents.lock();
        let changes = count(names.iter().map(|name| &contents.needed[name]));
        let with_claim = |name: String| {
            let claim = contents.needed[&name].claim.clone();
            (name, claim)
        };
        let section = Section {
            name: name.into(),
            origin,
            files: names.into_iter().map(with_claim).collect(),
        };
        contents.sections.insert(name.into(), section);
        changes
    }

    /// Leaves a section's files as they are.
    pub(crate) fn keep(&self, stored: &StoredSection) -> Changes {
        let (contents, section) = (&mut *self.contents.lock(), stored.section.clone());
        for ((name, claim), &bytes) in section.files.clone().into_iter().zip(&stored.sizes) {
            let fate = Fate::Kept;
            contents.needed.insert(name, Needed { claim, bytes, fate });
        }
        let changes = count(section.names().map(|name| &contents.needed[name]));
        contents.has_edits |= stored.condition != Condition::Intact;
        contents.sections.insert(section.name.clone(), section);
        changes
    }

    /// Takes back files that have been put.
    pub(crate) fn withdraw(&self, names: Vec<String>) {
        let contents = &mut *self.contents.lock();
        for name in names {
            contents.needed.remove(&name);
            contents.withdrawn.push(name);
        }
    }

    /// Commits, and leaves no trace of the tool if the folder then holds none of its files.
    pub(super) fn commit_or_vanish(self) -> Result<Changes> {
        let path = self.folder.path;
        let changes = self.commit(None)?;
        if Record::read(path)?.files.is_empty() {
            home::remove(path);
        }
        Ok(changes)
    }

    /// Holds the new files as they are to lie in the folder.
    fn staged_files(&self) -> PathBuf {
        self.staging.join("new")
    }

    /// The index waits apart from the rest.
    fn staged(&self, name: &str) -> PathBuf {
        if name == self.folder.index.name {
            self.staging.join("index")
        } else {
            self.staged_files().join(name)
        }
    }

    /// `origin` says what the files were made from, for [`Folder::current`].
    pub(crate) fn commit(self, origin: Option<Origin>) -> Result<Changes> {
        let (path, contents) = (self.folder.path, std::mem::take(&mut *self.contents.lock()));
        self.unstage(&contents.withdrawn)?;
        let needed = contents.needed;
        let mut rest = self
            .folder
            .fates_of_the_rest(|name| needed.contains_key(name))?;

        let mut record = Record {
            writer: Some(self.writer),
            origin,
            sections: contents.sections.into_values().collect(),
            is_whole: true,
            ..Record::default()
        };
        for (name, file) in &needed {
            record.add(name.clone(), file.claim.clone());
        }
        for (name, _) in rest.iter().filter(|(_, fate)| *fate == Fate::Kept) {
            record.add(name.to_string(), Claim::Edited);
        }
        rest.retain(|(_, fate)| !matches!(fate, Fate::Kept | Fate::Absent));

        let mut changes = count(needed.values());
        changes.removed = rest
            .iter()
            .filter(|(_, fate)| *fate == Fate::Removed)
            .count();
        let is_moving = changes.written > 0 || !rest.is_empty();
        if is_moving || record != self.folder.record {
            // Written before the first move, as nothing after the last may need room on the disk.
            let draft = self.staging.join("record");
            record.draft(path, &draft)?;
            if is_moving {
                self.record_old_and_new(&record)?;
                let fates = needed
                    .iter()
                    .map(|(name, file)| (name.as_str(), &file.fate));
                let leaving = rest.iter().map(|(name, fate)| (*name, fate));
                changes.set_aside = self.move_files(fates.chain(leaving).collect())?;
            }
            Record::install(path, &draft)?;
        }
        self.folder
            .inner_records
            .iter()
            .for_each(|folder| home::remove(folder));
        remove_emptied_folders(path, rest.iter().map(|(name, _)| *name));
        home::allow_merging(path);
        let may_be_skipped = record.origin.is_some() || !record.sections.is_empty();
        if may_be_skipped
            && !contents.has_edits
            && let Some(stamp) = Stamp::take(path, &record)
        {
            stamp.save(path);
        }
        Ok(changes)
    }

    fn unstage(&self, names: &[String]) -> Result<()> {
        for staged in names
            .iter()
            .map(|name| self.staged(name))
            .filter(|file| file.exists())
        {
            fs::remove_file(&staged).map_err(|cause| Error::unwritable(&staged, &cause))?;
        }
        remove_emptied_folders(&self.staged_files(), names.iter().map(String::as_str));
        Ok(())
    }

    fn record_old_and_new(&self, new: &Record) -> Result<()> {
        let old = &self.folder.record;
        let mut both = Record {
            writer: new.writer,
            files: old.files.clone(),
            sections: [&old.sections[..], &new.sections].concat(),
            ..Record::default()
        };
        for (name, claims) in &new.files {
            both.files
                .entry(name.clone())
                .or_default()
                .extend(claims.iter().cloned());
        }
        both.sections.sort_by(|a, b| a.name.cmp(&b.name));
        both.sections.dedup();
        let draft = self.staging.join("both-records");
        both.draft(self.folder.path, &draft)?;
        Record::install(self.folder.path, &draft)
    }

    /// Returns where files were set aside.
    ///
    /// Old files move out before new ones move in. Renaming over a file instead would make ext4
    /// flush the new one to disk, at many times the cost of the bake.
    fn move_files(&self, mut fates: Vec<(&str, &Fate)>) -> Result<Vec<PathBuf>> {
        let (folder, index) = (self.folder.path, self.folder.index.name);
        fates.sort_by_key(|&(name, _)| name != index);
        let (mut moves, mut set_aside) = (Moves::default(), Vec::new());
        for (number, (name, fate)) in fates.into_iter().enumerate() {
            let to = match fate {
                // Moved out and back, it keeps its time stamp.
                Fate::Kept if name == index => self.staged(name),
                Fate::Kept | Fate::Absent => continue,
                Fate::Removed => self.staging.join(number.to_string()),
                Fate::SetAside(digest) => {
                    let aside = format!(
                        "edited-{}-{}",
                        &digest.as_str()[..12],
                        name.replace('/', "-")
                    );
                    set_aside.push_mut(folder.join(HOME).join(aside)).clone()
                }
            };
            moves.take_out(folder.join(name), to)?;
        }
        moves.bring_in_all(&self.staged_files(), folder)?;
        if self.staged(index).exists() {
            moves.bring_in(self.staged(index), folder.join(index))?;
        }
        moves.confirm();
        Ok(set_aside)
    }
}

fn count<'a>(files: impl Iterator<Item = &'a Needed>) -> Changes {
    let mut changes = Changes::default();
    for file in files {
        match file.fate {
            Fate::Kept => changes.unchanged += 1,
            _ => changes.written += 1,
        }
        changes.bytes += file.bytes;
    }
    changes
}

fn remove_emptied_folders<'a>(folder: &Path, gone: impl Iterator<Item = &'a str>) {
    let parents = gone.flat_map(|name| name.match_indices('/').map(move |(end, _)| &name[..end]));
    for parent in parents.collect::<BTreeSet<_>>().into_iter().rev() {
        let _ = fs::remove_dir(folder.join(parent));
    }
}

impl Sink for Update<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        let claim = Claim::new(kind, &bytes);
        let fate = self.folder.fate_before(name, &claim)?;
        if fate != Fate::Kept {
            let written = write_with_parents(&self.staged(name), &bytes);
            written.map_err(|cause| Error::unwritable(&self.folder.path.join(name), &cause))?;
        }
        let file = Needed {
            claim,
            bytes: bytes.len() as u64,
            fate,
        };
        self.contents.lock().needed.insert(name.into(), file);
        Ok(())
    }
}

impl Drop for Update<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
        home::tidy(self.folder.path);
    }
}

/// Most files' folders are there already, so they are only made after a first try.
fn write_with_parents(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match (fs::write(path, bytes), path.parent()) {
        (Err(cause), Some(parent)) if cause.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(parent)?;
            fs::write(path, bytes)
        }
        (written, _) => written,
    }
}
