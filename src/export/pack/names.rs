//! What a pack's files are called.

use super::loader::FOR_THE_WEB;
use crate::export::names::is_export_file;
use std::path::Path;

pub(crate) const INDEX_FILE: &str = "index.json";
/// Holds a folder for each puzzle.
pub(crate) const PUZZLES: &str = "puzzles";
/// Holds the dies that puzzles share, in a folder for each cut.
pub(crate) const DIES: &str = "dies";
/// In a puzzle's folder: its entry of the index.
pub(crate) const PUZZLE_FILE: &str = "puzzle.json";
/// Ends the name of the file beside each image that tells Godot how to import it.
pub(in crate::export) const SIDECAR: &str = ".import";
/// Ends the name of an image that Unity is to ship as it is.
pub(in crate::export) const BYTES: &str = ".bytes";

/// Whether some pack has a file of this name beside its puzzles and dies.
pub(crate) fn is_shared_file(name: &str) -> bool {
    name == INDEX_FILE
        || FOR_THE_WEB.iter().any(|(file, _)| *file == name)
        || (name.contains('/') && is_export_file(name.trim_end_matches(SIDECAR)))
}

/// Whether some puzzle has a file of this name in its folder.
pub(crate) fn is_puzzle_file(name: &str) -> bool {
    let parts: Vec<_> = name
        .trim_end_matches(SIDECAR)
        .trim_end_matches(BYTES)
        .split('.')
        .collect();
    let is_level = |part: &str| {
        !part.is_empty()
            && part
                .bytes()
                .all(|letter| letter.is_ascii_digit() || letter == b'x')
    };
    match parts[..] {
        [
            "picture" | "thumbnail" | "puzzle",
            "json" | "webp" | "jpg" | "png",
        ] => true,
        [level, .., "json" | "webp" | "jpg" | "png"] => is_level(level),
        _ => false,
    }
}

/// The table of a die that only one puzzle has.
pub(crate) fn own_die_file(puzzle: &str, cut: &str, level: &str) -> String {
    format!("{PUZZLES}/{puzzle}/{level}.{cut}.json")
}

/// Whether it could be the table of a die that puzzles share.
pub(crate) fn is_shared_die(name: &str) -> bool {
    let parts: Vec<_> = name
        .strip_suffix(".json")
        .unwrap_or_default()
        .split('/')
        .collect();
    matches!(parts[..], [DIES, folder, stem] if is_plain_name(folder) && is_plain_name(stem))
}

/// Whether it may be part of a die's file name, on any system.
pub(crate) fn is_plain_name(name: &str) -> bool {
    name.bytes()
        .all(|letter| letter.is_ascii_alphanumeric() || b"-_".contains(&letter))
}

pub(super) fn page_of_die(table: &str) -> String {
    format!("{}png", table.trim_end_matches("json"))
}

/// A shared die's table, and its page with whatever goes beside that.
pub(crate) fn files_of_die(pack: &Path, table: &str) -> Vec<String> {
    let mut page = page_of_die(table);
    if pack.join(page.clone() + BYTES).exists() {
        page += BYTES;
    }
    let sidecar = Some(page.clone() + SIDECAR).filter(|sidecar| pack.join(sidecar).exists());
    [table.into(), page].into_iter().chain(sidecar).collect()
}
