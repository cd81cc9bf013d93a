//! Looks at what stands at a name in an output folder, without following a link out of it.

use super::names::Spellings;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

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
    known: Mutex<Subfolders>,
}

#[derive(Default)]
struct Subfolders {
    /// For each: none if it is a real folder, or what every name in it finds.
    blocked: HashMap<String, Option<Found>>,
    spellings: HashMap<String, Spellings>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            known: Mutex::default(),
        }
    }

    pub(super) fn find(&self, name: &str) -> Found {
        if let Some((parent, _)) = name.rsplit_once('/') {
            let known = &mut *self.known.lock();
            let mut steps = name.match_indices('/').map(|(end, _)| &name[..end]);
            let blocked = || steps.find_map(|step| self.enter(step, &mut known.spellings).err());
            if let Some(found) = known.blocked.entry(parent.into()).or_insert_with(blocked) {
                return found.clone();
            }
        }
        self.look(name, Metadata::is_file)
            .err()
            .unwrap_or(Found::File)
    }

    /// A subfolder in another letter case is another subfolder, even where the system takes the two for one.
    fn enter(&self, name: &str, spellings: &mut HashMap<String, Spellings>) -> Result<(), Found> {
        self.look(name, Metadata::is_dir)?;
        let (parent, last) = name.rsplit_once('/').unwrap_or(("", name));
        let read = || Spellings::of(&self.folder.join(parent));
        match spellings
            .entry(parent.into())
            .or_insert_with(read)
            .in_other_case(last)
        {
            Some(_) => Err(Found::Nothing),
            None => Ok(()),
        }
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
