//! Tells the tool's own files from the user's, with a folder's record or without.

use crate::export::{is_export_file, is_numbered_image};
use crate::manifest::MANIFEST;
use crate::output::{Folder, Index, Writer};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(super) const INDEX: Index = Index {
    name: MANIFEST,
    writer: Writer::Bake,
    recover: files_beside_manifest,
};

/// The deepest file of a bake is `atlas/LAYER/0000.png`.
const DEEPEST: usize = 3;

fn files_beside_manifest(folder: &Path) -> Vec<String> {
    files_beside(
        folder,
        MANIFEST,
        ["uv_origin", "edge_codes"],
        |name, quoted| is_export_file(name) || (is_numbered_image(name) && quoted.contains(name)),
    )
}

/// The files that `is_ours` picks, given all that `index` quotes. None unless that has both `fields`.
///
/// The index is searched as text, so that one in a merge conflict serves too.
pub(super) fn files_beside(
    folder: &Path,
    index: &str,
    fields: [&str; 2],
    is_ours: impl Fn(&str, &HashSet<&str>) -> bool,
) -> Vec<String> {
    let path = folder.join(index);
    let bytes = if path.is_file() {
        std::fs::read(path).unwrap_or_default()
    } else {
        Vec::new()
    };
    let text = String::from_utf8_lossy(&bytes);
    let quoted: HashSet<_> = text.split('"').skip(1).step_by(2).collect();
    if !fields.iter().all(|field| quoted.contains(field)) {
        return Vec::new();
    }
    let entries = WalkDir::new(folder)
        .max_depth(DEEPEST)
        .into_iter()
        .flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    let names = files.filter_map(|file| name_in(folder, file.path()));
    names.filter(|name| is_ours(name, &quoted)).collect()
}

/// A path as a bake in `folder` would spell it.
pub(super) fn name_in(folder: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = path
        .strip_prefix(folder)
        .ok()?
        .iter()
        .map(|part| part.to_str())
        .collect();
    Some(parts?.join("/"))
}

/// The files in `folder` that the tool wrote, or may have.
pub(super) fn own_files(folder: &Path) -> Vec<PathBuf> {
    match Folder::open(folder, INDEX) {
        Ok(found) => found.names().map(|name| folder.join(name)).collect(),
        Err(_) => files_beside_manifest(folder)
            .iter()
            .map(|name| folder.join(name))
            .collect(),
    }
}
