//! Which photo a puzzle was baked from, and whether that photo is gone.
//!
//! A folder is known by a digest of the way to it from the pack. That is the same in every checkout, and gives no path away.

use crate::batch::Catalogue;
use crate::batch::guard::resolve;
use crate::batch::search::is_photo;
use crate::digest::Digest;
use crate::photo::Photo;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Source {
    /// None for a photo that is no file.
    pub(super) folder: Option<Digest>,
    pub(super) content: Digest,
}

/// The folders of one run.
pub(super) struct Places {
    pack: PathBuf,
    /// Those that were searched for photos.
    searched: Vec<PathBuf>,
}

impl Places {
    pub(super) fn new(pack: &Path, catalogue: &Catalogue) -> Self {
        Self {
            pack: resolve(pack),
            searched: catalogue
                .folders
                .iter()
                .map(|folder| resolve(folder))
                .collect(),
        }
    }

    pub(super) fn folder_of(&self, photo: &Photo) -> Option<Digest> {
        let folder = Path::new(".").join(photo.file_path()?.parent()?);
        Some(self.digest(&resolve(&folder)))
    }

    fn digest(&self, folder: &Path) -> Digest {
        let shared = self
            .pack
            .iter()
            .zip(folder)
            .take_while(|(a, b)| a == b)
            .count();
        let up = self.pack.iter().skip(shared).map(|_| "..".into());
        let down = folder
            .iter()
            .skip(shared)
            .map(|part| part.to_string_lossy());
        Digest::of(up.chain(down).collect::<Vec<_>>().join("/").as_bytes())
    }

    /// Whether a puzzle's photo lay in a folder that was searched, and is surely there no more.
    pub(super) fn has_lost(&self, puzzle: &str, source: &Source) -> bool {
        let mut subfolders: Vec<_> = puzzle.split('/').collect();
        let name = subfolders.pop().unwrap_or_default();
        // The search that found it may have begun above this run's.
        let mut ways = (0..=subfolders.len()).map(|skipped| &subfolders[skipped..]);
        ways.any(|way| {
            let leads_there = |start: &&PathBuf| {
                let folder = way
                    .iter()
                    .fold(start.to_path_buf(), |folder, part| folder.join(part));
                source.folder == Some(self.digest(&folder))
            };
            (self.searched.iter().find(leads_there))
                .is_some_and(|start| is_absent(start, way, name))
        })
    }
}

/// A link or an error on the way leaves that in doubt.
fn is_absent(start: &Path, way: &[&str], name: &str) -> bool {
    let mut folder = start.to_path_buf();
    for part in way {
        folder.push(part);
        match folder.symlink_metadata() {
            Ok(found) if found.is_dir() => {}
            Ok(found) => return found.is_file(),
            Err(cause) => return cause.kind() == ErrorKind::NotFound,
        }
    }
    let is_that_photo =
        |path: PathBuf| Photo::file(&path).name().to_string_lossy() == name && is_photo(&path);
    let Ok(mut entries) = folder.read_dir() else {
        return false;
    };
    entries.all(|entry| entry.is_ok_and(|entry| !is_that_photo(entry.path())))
}
