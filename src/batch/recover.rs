//! Tells the tool's own files from the user's, with a folder's record or without.

use crate::export::pack::{
    INDEX_FILE, PUZZLE_FILE, PUZZLES, files_of_die, is_puzzle_file, is_shared_die, is_shared_file,
};
use crate::export::{is_export_file, is_numbered_image};
use crate::manifest::MANIFEST;
use crate::output::{Folder, Index, Writer, name_in};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub(super) const BAKE: Index = Index {
    name: MANIFEST,
    writer: Writer::Bake,
    recover: files_of_bake,
};

pub(super) const PACK: Index = Index {
    name: INDEX_FILE,
    writer: Writer::Pack,
    recover: files_of_pack,
};

/// The deepest file of a bake is `atlas/LAYER/0000.png`, and that of a pack's loaders is as deep.
const DEEPEST: usize = 3;

fn files_of_bake(folder: &Path) -> Vec<String> {
    let Some(quoted) = quoted_in(&folder.join(MANIFEST), ["uv_origin", "edge_codes"]) else {
        return Vec::new();
    };
    let is_ours =
        |name: &String| is_export_file(name) || (is_numbered_image(name) && quoted.contains(name));
    files_in(folder, DEEPEST).filter(is_ours).collect()
}

fn files_of_pack(folder: &Path) -> Vec<String> {
    let Some(quoted) = quoted_in_index(folder) else {
        return Vec::new();
    };
    let mut names: Vec<_> = files_in(folder, DEEPEST)
        .filter(|name| is_shared_file(name))
        .collect();
    for puzzle in puzzles_in(folder).filter(|puzzle| quoted.contains(puzzle)) {
        names.extend(files_of_puzzle(folder, &puzzle));
    }
    let dies = quoted.iter().filter(|name| is_shared_die(name));
    names.extend(
        dies.flat_map(|die| files_of_die(folder, die))
            .filter(|name| folder.join(name).is_file()),
    );
    names
}

/// Every string in a pack's index, if the folder has one.
pub(super) fn quoted_in_index(pack: &Path) -> Option<HashSet<String>> {
    quoted_in(&pack.join(INDEX_FILE), ["look", "puzzles"])
}

/// The name of each folder of a pack that has a puzzle's entry.
pub(super) fn puzzles_in(pack: &Path) -> impl Iterator<Item = String> {
    let puzzle = |name: String| Some(name.strip_suffix(PUZZLE_FILE)?.strip_suffix('/')?.into());
    files_in(&pack.join(PUZZLES), usize::MAX).filter_map(puzzle)
}

/// By their names in the pack.
pub(super) fn files_of_puzzle(pack: &Path, puzzle: &str) -> Vec<String> {
    let files = files_beside_entry(&pack.join(PUZZLES).join(puzzle)).into_iter();
    files
        .map(|file| format!("{PUZZLES}/{puzzle}/{file}"))
        .collect()
}

fn files_beside_entry(folder: &Path) -> Vec<String> {
    match quoted_in(&folder.join(PUZZLE_FILE), ["thumbnail", "levels"]) {
        Some(_) => files_in(folder, 1)
            .filter(|name| is_puzzle_file(name))
            .collect(),
        None => Vec::new(),
    }
}

/// Every string in a JSON file that has both `fields`. It is searched as text, so that one in a merge conflict serves too.
fn quoted_in(file: &Path, fields: [&str; 2]) -> Option<HashSet<String>> {
    if !file.is_file() {
        return None;
    }
    let bytes = std::fs::read(file).ok()?;
    let (text, mut quoted) = (String::from_utf8_lossy(&bytes), HashSet::new());
    let mut rest = &text[..];
    while let Some(start) = rest.find('"') {
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        quoted.extend(strings.next().and_then(Result::ok));
        rest = &rest[start + strings.byte_offset().max(1)..];
    }
    fields
        .iter()
        .all(|field| quoted.contains(*field))
        .then_some(quoted)
}

fn files_in(folder: &Path, depth: usize) -> impl Iterator<Item = String> + use<> {
    let (entries, folder) = (WalkDir::new(folder).max_depth(depth), folder.to_owned());
    let files = entries
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files.filter_map(move |file| name_in(&folder, file.path()))
}

/// The files in `folder` that the tool wrote, or may have.
pub(super) fn own_files(folder: &Path) -> Vec<PathBuf> {
    let mut names = match Folder::open(folder, BAKE) {
        Ok(found) => found.names().map(String::from).collect(),
        Err(_) => files_of_bake(folder),
    };
    names.extend(files_of_pack(folder));
    names.extend(files_beside_entry(folder));
    names.into_iter().map(|name| folder.join(name)).collect()
}
