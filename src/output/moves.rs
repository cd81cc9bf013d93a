//! Renames that are all undone, last first, unless they are confirmed.

use super::names::Spellings;
use crate::error::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Moves {
    done: Vec<(PathBuf, PathBuf)>,
}

impl Moves {
    /// Takes one of the user's visible files away, to a place in the tool's own folder.
    pub(super) fn take_out(&mut self, file: PathBuf, to: PathBuf) -> Result<()> {
        fs::rename(&file, &to).map_err(|cause| Error::unwritable(&file, &cause))?;
        self.done.push((file, to));
        Ok(())
    }

    /// Moves a file or folder to where nothing stands.
    pub(super) fn bring_in(&mut self, from: PathBuf, to: PathBuf) -> Result<()> {
        fs::rename(&from, &to).map_err(|cause| Error::unwritable(&to, &cause))?;
        self.done.push((from, to));
        Ok(())
    }

    /// Merges one folder into another.
    pub(super) fn bring_in_all(&mut self, staged: &Path, folder: &Path) -> Result<()> {
        let entries = fs::read_dir(staged).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        let spellings = Spellings::of(folder);
        for entry in entries.map_err(|cause| Error::unwritable(staged, &cause))? {
            let (name, to) = (entry.file_name(), folder.join(entry.file_name()));
            match to.symlink_metadata() {
                Err(_) => self.bring_in(entry.path(), to)?,
                Ok(found) if found.is_dir() => {
                    if let Some(stored) = spellings.in_other_case(&name.to_string_lossy()) {
                        // Some systems do nothing when asked to change only the case.
                        let between = to.with_added_extension("renamed");
                        self.bring_in(folder.join(stored), between.clone())?;
                        self.bring_in(between, to.clone())?;
                    }
                    self.bring_in_all(&entry.path(), &to)?;
                }
                Ok(_) => {
                    let remedy = "Move it away, and run the command again.";
                    return Err(Error::output(&to, "it is in the way of a new file", remedy));
                }
            }
        }
        Ok(())
    }

    pub(super) fn confirm(mut self) {
        self.done.clear();
    }
}

impl Drop for Moves {
    /// It stops at a failure, so that the index, which left first, never comes back without its files.
    fn drop(&mut self) {
        let _ = self
            .done
            .iter()
            .rev()
            .try_for_each(|(from, to)| fs::rename(to, from));
    }
}
