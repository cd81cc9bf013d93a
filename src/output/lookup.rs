//! Looks at what stands at a name in an output folder, without following a link out of it.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// What stands at a file's name.
#[derive(Clone)]
pub(super) enum Found {
    Nothing,
    File,
    /// A link or anything else that is not a plain file or folder where one belongs, with its path.
    Obstacle(PathBuf),
}

pub(super) struct Lookup<'a> {
    folder: &'a Path,
    /// For each subfolder: none if it is a real folder, or what every name in it finds.
    parents: Mutex<HashMap<String, Option<Found>>>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            parents: Mutex::default(),
        }
    }

    pub(super) fn find(&self, name: &str) -> Found {
        if let Some((parent, _)) = name.rsplit_once('/') {
            let mut parents = self.parents.lock().unwrap_or_else(PoisonError::into_inner);
            let steps = name.match_indices('/').map(|(end, _)| &name[..end]);
            let blocked = || {
                steps
                    .into_iter()
                    .find_map(|step| self.look(step, Metadata::is_dir).err())
            };
            if let Some(found) = parents.entry(parent.into()).or_insert_with(blocked) {
                return found.clone();
            }
        }
        self.look(name, Metadata::is_file)
            .err()
            .unwrap_or(Found::File)
    }

    fn look(&self, name: &str, expected: fn(&Metadata) -> bool) -> Result<(), Found> {
        let path = self.folder.join(name);
        match path.symlink_metadata() {
            Ok(found) if expected(&found) => Ok(()),
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Err(Found::Nothing),
            _ => Err(Found::Obstacle(path)),
        }
    }
}
