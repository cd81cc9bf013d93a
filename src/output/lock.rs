//! Sole use of an output folder. The system lets go of it when a process dies.

use super::home::HOME;
use crate::error::{Error, Result};
use same_file::Handle;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub(super) struct Lock {
    _held: Handle,
    path: PathBuf,
    /// Folders made for the lock, innermost first. They go again if nothing is left in them.
    created: Vec<PathBuf>,
}

impl Lock {
    pub(super) fn path(folder: &Path) -> PathBuf {
        folder.join(HOME).join("lock")
    }

    /// Creates the folder if need be, and waits for any other bake that is using it.
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let home = folder.join(HOME);
        let path = Self::path(folder);
        if let Some(link) = [&home, &path].into_iter().find(|path| path.is_symlink()) {
            return Err(Error::output(
                link,
                "it is a link, which could lead out of the output folder",
                "Remove it, or choose another output folder.",
            ));
        }
        let mut created = Vec::new();
        // A holder removes the lock file, and empty folders, on its way out. Whoever was waiting starts again.
        let mut vanished = 0;
        loop {
            created.extend(
                home.ancestors()
                    .take_while(|path| !path.as_os_str().is_empty() && !path.exists())
                    .map(Path::to_path_buf),
            );
            match fs::create_dir_all(&home).and_then(|()| hold(&path)) {
                Ok(Some(held)) => {
                    return Ok(Self {
                        _held: held,
                        path,
                        created,
                    });
                }
                Ok(None) => {}
                Err(cause) if cause.kind() == io::ErrorKind::NotFound && vanished < 100 => {
                    vanished += 1
                }
                Err(cause) => {
                    remove_if_empty(&created);
                    return Err(Error::unwritable(folder, &cause));
                }
            }
        }
    }
}

fn hold(path: &Path) -> io::Result<Option<Handle>> {
    let file = File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(path)?;
    file.lock()?;
    let held = Handle::from_file(file)?;
    Ok(Handle::from_path(path)
        .is_ok_and(|current| current == held)
        .then_some(held))
}

fn remove_if_empty(folders: &[PathBuf]) {
    for folder in folders {
        let _ = fs::remove_dir(folder);
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        remove_if_empty(&self.created);
    }
}
