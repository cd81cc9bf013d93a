//! Brings a folder up to date without harming what else is in it.
//!
//! New files are staged inside the tool's own folder, so a failure up to [`Update::commit`] changes
//! nothing. The commit first records every file that it may touch, takes the manifest away, moves
//! the files, and puts the manifest back last. Stopped at any point, the folder has a manifest that
//! matches its files or none, and the record lets the next run finish the job.

use super::lock::Lock;
use super::record::{Digest, HOME, Record};
use super::stamp;
use super::survey::{Found, Survey};
use crate::error::{Error, Result};
use crate::export::{MANIFEST, Sink};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// What a write did to its folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// Files that are new or have new content.
    pub written: usize,
    /// Files that already had the right content, and were not touched.
    pub unchanged: usize,
    /// Files of an earlier bake that this one does not have.
    pub removed: usize,
    /// The size of all of the bake's files.
    pub bytes: u64,
    /// Where baked files that someone had since edited were moved to, to make way.
    #[serde(serialize_with = "lossy_paths")]
    pub set_aside: Vec<PathBuf>,
}

fn lossy_paths<S: serde::Serializer>(paths: &[PathBuf], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path.to_string_lossy()))
}

#[derive(PartialEq)]
enum Action {
    Keep,
    Add,
    Replace,
    /// Replaces a file of ours whose content, with this digest, we did not write.
    SetAside(Digest),
}

struct Entry {
    digest: Digest,
    action: Action,
    bytes: u64,
}

pub(crate) struct Update<'a> {
    folder: &'a Path,
    staging: PathBuf,
    before: Record,
    survey: Survey<'a>,
    entries: Mutex<BTreeMap<String, Entry>>,
    _lock: Lock,
}

impl<'a> Update<'a> {
    pub(crate) fn begin(folder: &'a Path) -> Result<Self> {
        let lock = Lock::take(folder)?;
        let staging = folder.join(HOME).join("staging");
        // What a killed run left behind. This removes a link without following it.
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging).map_err(|cause| Error::unwritable(&staging, &cause))?;
        let mut update = Self {
            folder,
            staging,
            before: Record::default(),
            survey: Survey::new(folder),
            entries: Mutex::default(),
            _lock: lock,
        };
        update.before = Record::read(folder)?;
        Ok(update)
    }

    /// `made` says what the files were made from, for [`is_current`].
    pub(crate) fn commit(mut self, made: Option<(Digest, serde_json::Value)>) -> Result<Changes> {
        let entries = std::mem::take(self.entries.get_mut().unwrap_or_else(PoisonError::into_inner));
        let files = entries.iter().map(|(name, entry)| (name.clone(), BTreeSet::from([entry.digest.clone()])));
        let after = Record::new(made, files.collect());
        let stale: Vec<_> = self.before.files.keys().filter(|name| !entries.contains_key(*name)).collect();
        let unchanged = entries.values().filter(|entry| entry.action == Action::Keep).count();
        let bytes = entries.values().map(|entry| entry.bytes).sum();
        let mut changes = Changes { written: entries.len() - unchanged, unchanged, bytes, ..Changes::default() };

        let changing = changes.written > 0 || !stale.is_empty();
        if changing {
            let mut both = after.files.clone();
            self.before
                .files
                .iter()
                .for_each(|(name, digests)| both.entry(name.clone()).or_default().extend(digests.iter().cloned()));
            Record::new(None, both).write(self.folder, &self.staging)?;
            self.clear_the_way(&entries, &mut changes)?;
            changes.removed = stale.par_iter().map(|name| self.remove_stale(name)).sum::<Result<usize>>()?;
            self.move_in(&entries, &stale)?;
        }
        if changing || after != self.before {
            after.write(self.folder, &self.staging)?;
        }
        if after.made.is_some() {
            stamp::write(self.folder, &self.staging, &after);
        }
        Ok(changes)
    }

    /// Takes away the manifest, then each file that is to be replaced. Renaming over a file
    /// instead would make ext4 flush the new one to disk, at many times the cost of the bake.
    fn clear_the_way(&self, entries: &BTreeMap<String, Entry>, changes: &mut Changes) -> Result<()> {
        for (name, entry) in
            entries.get_key_value(MANIFEST).into_iter().chain(entries.iter().filter(|(name, _)| *name != MANIFEST))
        {
            let path = self.folder.join(name);
            let cleared = match &entry.action {
                // Moved out and back, it keeps its time stamp.
                Action::Keep if name == MANIFEST => fs::rename(&path, self.staging.join(name)),
                Action::Keep | Action::Add => Ok(()),
                Action::Replace => fs::remove_file(&path),
                Action::SetAside(digest) => {
                    let aside = self.folder.join(HOME).join(format!(
                        "edited-{}-{}",
                        &digest.as_str()[..12],
                        name.replace('/', "-")
                    ));
                    changes.set_aside.push(aside.clone());
                    fs::rename(&path, aside)
                }
            };
            cleared.map_err(|cause| Error::unwritable(&path, &cause))?;
        }
        Ok(())
    }

    /// A stale file that has been edited is no longer ours, and stays.
    fn remove_stale(&self, name: &str) -> Result<usize> {
        if intact_size(self.folder, &self.survey, &self.before, name).is_none() {
            return Ok(0);
        }
        let path = self.folder.join(name);
        fs::remove_file(&path).map(|()| 1).map_err(|cause| Error::unwritable(&path, &cause))
    }

    fn move_in(&self, entries: &BTreeMap<String, Entry>, stale: &[&String]) -> Result<()> {
        let parents = |name: &str| {
            Path::new(name)
                .ancestors()
                .skip(1)
                .filter(|parent| !parent.as_os_str().is_empty())
                .map(Path::to_path_buf)
                .collect::<Vec<_>>()
        };
        let ours = stale.iter().filter(|name| !matches!(self.survey.find(name), Found::Obstacle(_)));
        let maybe_empty: BTreeSet<_> = ours.flat_map(|name| parents(name)).collect();
        for parent in maybe_empty.iter().rev() {
            let _ = fs::remove_dir(self.folder.join(parent));
        }
        let manifest = Path::new(MANIFEST);
        merge(&self.staging, self.folder, Some(manifest)).map_err(|cause| Error::unwritable(self.folder, &cause))?;
        if entries.contains_key(MANIFEST) {
            let path = self.folder.join(manifest);
            fs::rename(self.staging.join(manifest), &path).map_err(|cause| Error::unwritable(&path, &cause))?;
        }
        Ok(())
    }

    fn plan(&self, name: &str, digest: &Digest) -> Result<Action> {
        let path = self.folder.join(name);
        let remedy = "Move it away, or choose another folder with -o.";
        match self.survey.find(name) {
            Found::Nothing => Ok(Action::Add),
            Found::Obstacle(path) if path.is_symlink() => {
                Err(Error::output(&path, "it is a link, which jigsaw-bake does not write through", remedy))
            }
            Found::Obstacle(path) => Err(Error::output(&path, format!("it is in the way of {name}"), remedy)),
            Found::File(_) => match Digest::of_file(&path).map_err(|cause| Error::unwritable(&path, &cause))? {
                found if found == *digest => Ok(Action::Keep),
                found if self.before.wrote(name, &found) => Ok(Action::Replace),
                found if self.before.files.contains_key(name) => Ok(Action::SetAside(found)),
                _ => Err(Error::output(
                    &path,
                    "jigsaw-bake has no record of writing this file, and will not overwrite it",
                    remedy,
                )),
            },
        }
    }
}

impl Sink for Update<'_> {
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let digest = Digest::of(&bytes);
        let action = self.plan(name, &digest)?;
        if action != Action::Keep {
            let staged = self.staging.join(name);
            let written = match fs::write(&staged, &bytes) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    fs::create_dir_all(staged.parent().unwrap_or(&self.staging))
                        .and_then(|()| fs::write(&staged, &bytes))
                }
                written => written,
            };
            written.map_err(|cause| Error::unwritable(&self.folder.join(name), &cause))?;
        }
        self.entries
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(name.into(), Entry { digest, action, bytes: bytes.len() as u64 });
        Ok(())
    }
}

impl Drop for Update<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
    }
}

/// Moves everything in `from` but `except` into `to`. A folder that `to` lacks moves in one step.
fn merge(from: &Path, to: &Path, except: Option<&Path>) -> io::Result<()> {
    for entry in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() && target.exists() {
            merge(&entry.path(), &target, None)?;
        } else if except.is_none_or(|except| except != entry.file_name()) {
            fs::rename(entry.path(), target)?;
        }
    }
    Ok(())
}

/// The size of a recorded file, if it still has the content that we wrote.
fn intact_size(folder: &Path, survey: &Survey, record: &Record, name: &str) -> Option<u64> {
    let Found::File(bytes) = survey.find(name) else { return None };
    record.wrote(name, &Digest::of_file(&folder.join(name)).ok()?).then_some(bytes)
}

/// If the folder holds the whole, unharmed result of `inputs`: its note, and its files counted as unchanged.
pub(crate) fn is_current(folder: &Path, inputs: &Digest) -> Option<(serde_json::Value, Changes)> {
    // A lock file means that another bake is at work, or was killed and left things to clear up.
    let record = Record::read(folder).ok().filter(|_| !Lock::path(folder).exists())?;
    let (_, note) =
        record.made.as_ref().filter(|(made_from, _)| made_from == inputs && record.files.contains_key(MANIFEST))?;
    let survey = Survey::new(folder);
    let files: Vec<_> = record.files.keys().zip(stamp::untouched(folder, &record)).collect();
    let size = |(name, known): (&String, Option<u64>)| known.or_else(|| intact_size(folder, &survey, &record, name));
    let bytes = files.into_par_iter().map(size).sum::<Option<u64>>()?;
    Some((note.clone(), Changes { unchanged: record.files.len(), bytes, ..Changes::default() }))
}
