//! Finds the photos in a folder and its subfolders.

use super::recover::own_files;
use crate::error::{Error, Result};
use crate::masks::FILE_NAMES;
use crate::output::DIFF_ENDING;
use crate::photo::Photo;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Files with these endings count as photos even if damaged, so that they are reported.
const EXTENSIONS: [&str; 15] = [
    "jpg", "jpeg", "jpe", "jfif", "png", "webp", "tif", "tiff", "gif", "bmp", "tga", "jxl", "heic",
    "heif", "avif",
];

#[derive(Default)]
pub(super) struct Findings {
    pub(super) photos: Vec<PathBuf>,
    /// Subfolders that could not be searched, and dead links that may have been subfolders.
    pub(super) unreadable: Vec<PathBuf>,
}

/// By name, leaving out hidden files and the tool's own output.
pub(super) fn search(folder: &Path) -> Result<Findings> {
    let root = folder
        .canonicalize()
        .map_err(|cause| Error::unreadable(folder, &cause))?;
    let mut ours: HashSet<PathBuf> = root.ancestors().skip(1).flat_map(own_files).collect();
    let mut findings = Findings::default();
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) if cause.depth() == 0 => {
                return Err(Error::unreadable(folder, &cause.into()));
            }
            Err(cause) => {
                findings
                    .unreadable
                    .push(cause.path().unwrap_or(folder).into());
                continue;
            }
        };
        let path = entry.path();
        let real = root.join(path.strip_prefix(folder).unwrap_or(path));
        if entry.depth() == 0 || entry.file_type().is_dir() {
            ours.extend(own_files(&real));
            ours.extend(mask_set(&real));
        } else if !ours.contains(&real) && is_photo(path) {
            findings.photos.push(path.into());
        } else if entry.path_is_symlink() && !path.exists() && path.extension().is_none() {
            findings.unreadable.push(path.into());
        }
    }
    Ok(findings)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The three files of a mask set, if the folder has them all.
fn mask_set(folder: &Path) -> Vec<PathBuf> {
    let files = FILE_NAMES.map(|name| folder.join(name));
    if files.iter().all(|file| file.is_file()) {
        files.into()
    } else {
        Vec::new()
    }
}

pub(super) fn is_photo(path: &Path) -> bool {
    if path.is_dir() || path.to_string_lossy().ends_with(DIFF_ENDING) {
        return false;
    }
    let ending = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
        || (path.is_file() && Photo::file(path).has_signature())
}
