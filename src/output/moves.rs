//! Renames that are all undone, last first, unless they are confirmed.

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

    /// Moves a staged file or folder to where nothing stands. A folder is merged into one that does.
    pub(super) fn bring_in(&mut self, staged: PathBuf, to: PathBuf) -> Result<()> {
        if staged.is_dir() && to.exists() {
            return self.bring_in_all(&staged, &to);
        }
        fs::rename(&staged, &to).map_err(|cause| Error::unwritable(&to, &cause))?;
        self.done.push((staged, to));
        Ok(())
    }

    pub(super) fn bring_in_all(&mut self, staged: &Path, to: &Path) -> Result<()> {
        let entries = fs::read_dir(staged).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        for entry in entries.map_err(|cause| Error::unwritable(staged, &cause))? {
            self.bring_in(entry.path(), to.join(entry.file_name()))?;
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
