//! Brings a folder up to date without harming what else is in it.
//!
//! New files are staged inside the tool's own folder, so a failure up to [`Update::commit`] changes
//! nothing. The commit first records every file that it may touch, takes the index away, moves the
//! files, and puts the index back last. If a move fails, all are undone. Killed at any point, the
//! folder has an index that matches its files or none, and the record lets the next run finish the job.

use super::claim::Claim;
use super::folder::{Fate, Folder};
use super::home::{self, HOME};
use super::lock::Lock;
use super::moves::Moves;
use super::record::{Origin, Record, Writer};
use super::stamp::Stamp;
use super::{Changes, Index};
use crate::error::{Error, Result};
use crate::sink::{Kind, Sink};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// A file that the folder is to hold.
struct Needed {
    claim: Claim,
    bytes: u64,
    /// Of the file that stands in its place.
    fate: Fate,
}

pub(crate) struct Update<'a> {
    folder: Folder<'a>,
    writer: Writer,
    staging: PathBuf,
    needed: Mutex<BTreeMap<String, Needed>>,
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
            needed: Mutex::default(),
            _lock: lock,
        };
        home::hide_working_files(path);
        // What a killed run left behind. This removes a link without following it.
        let _ = fs::remove_dir_all(&update.staging);
        fs::create_dir_all(update.staged_files())
            .map_err(|cause| Error::unwritable(&update.staging, &cause))?;
        Ok(update)
    }

    /// Removes our files from a folder, and then the folder if it holds nothing else.
    pub(crate) fn clear(path: &'a Path, index: Index) -> Result<Changes> {
        Self::begin(path, index.writer, index)?.commit_or_vanish()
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
        let needed =
            std::mem::take(&mut *self.needed.lock().unwrap_or_else(PoisonError::into_inner));
        let rest = self
            .folder
            .fates_of_the_rest(|name| needed.contains_key(name))?;

        let mut record = Record {
            writer: Some(self.writer),
            origin,
            is_whole: true,
            ..Record::default()
        };
        for (name, file) in &needed {
            record.add(name.clone(), file.claim.clone());
        }
        for (name, _) in rest.iter().filter(|(_, fate)| *fate == Fate::Kept) {
            record.add(name.to_string(), Claim::Edited);
        }

        let unchanged = needed
            .values()
            .filter(|file| file.fate == Fate::Kept)
            .count();
        let mut changes = Changes {
            written: needed.len() - unchanged,
            unchanged,
            removed: rest
                .iter()
                .filter(|(_, fate)| *fate == Fate::Removed)
                .count(),
            bytes: needed.values().map(|file| file.bytes).sum(),
            set_aside: Vec::new(),
        };
        let leaving: Vec<_> = rest
            .iter()
            .filter(|(_, fate)| !matches!(fate, Fate::Kept | Fate::Absent))
            .collect();
        let is_changing = changes.written > 0 || !leaving.is_empty();
        if is_changing {
            self.record_old_and_new(&record)?;
            let mut fates: Vec<_> = needed
                .iter()
                .map(|(name, file)| (name.as_str(), &file.fate))
                .collect();
            fates.extend(leaving.iter().map(|(name, fate)| (*name, fate)));
            changes.set_aside = self.move_files(fates)?;
            self.remove_emptied_folders(leaving.iter().map(|(name, _)| *name));
        }
        if is_changing || record != self.folder.record {
            record.write(self.folder.path, &self.staging)?;
        }
        home::allow_merging(self.folder.path);
        if record.origin.is_some()
            && let Some(stamp) = Stamp::take(self.folder.path, &record)
        {
            stamp.save(self.folder.path);
        }
        Ok(changes)
    }

    fn record_old_and_new(&self, new: &Record) -> Result<()> {
        let mut files = self.folder.record.files.clone();
        for (name, claims) in &new.files {
            files
                .entry(name.clone())
                .or_default()
                .extend(claims.iter().cloned());
        }
        Record {
            writer: new.writer,
            files,
            ..Record::default()
        }
        .write(self.folder.path, &self.staging)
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

    fn remove_emptied_folders<'n>(&self, gone: impl Iterator<Item = &'n str>) {
        let parents =
            gone.flat_map(|name| name.match_indices('/').map(move |(end, _)| &name[..end]));
        for parent in parents.collect::<BTreeSet<_>>().into_iter().rev() {
            let _ = fs::remove_dir(self.folder.path.join(parent));
        }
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
        self.needed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(name.into(), file);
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
