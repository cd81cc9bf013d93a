//! What a pack's files are called.

use crate::export::names::is_export_file;

pub(crate) const INDEX_FILE: &str = "index.json";
/// Holds a folder for each puzzle.
pub(crate) const PUZZLES: &str = "puzzles";
/// In a puzzle's folder: its entry of the index.
pub(crate) const PUZZLE_FILE: &str = "puzzle.json";
/// Ends the name of the file beside each image that tells Godot how to import it.
pub(super) const SIDECAR: &str = ".import";

/// Whether some pack has a file of this name outside its puzzles' folders.
pub(crate) fn is_shared_file(name: &str) -> bool {
    name == INDEX_FILE || (name.contains('/') && is_export_file(name.trim_end_matches(SIDECAR)))
}

/// Whether some puzzle has a file of this name in its folder.
pub(crate) fn is_puzzle_file(name: &str) -> bool {
    let (stem, ending) = name
        .trim_end_matches(SIDECAR)
        .split_once('.')
        .unwrap_or_default();
    let is_level = !stem.is_empty()
        && stem
            .bytes()
            .all(|letter| letter.is_ascii_digit() || letter == b'x');
    (is_level || matches!(stem, "picture" | "thumbnail" | "puzzle"))
        && matches!(ending, "json" | "webp" | "jpg" | "png")
}
