//! Tells a pack's own files from the user's, where a folder has lost its record.

use crate::batch::recover::files_beside;
use crate::export::is_export_file;
use crate::export::pack::{INDEX_FILE, PUZZLE_FILE};
use crate::output::{HOME, Index, Writer};

pub(super) const PACK: Index = Index {
    name: INDEX_FILE,
    writer: Writer::Pack,
    recover: |folder| {
        files_beside(folder, INDEX_FILE, ["look", "puzzles"], |name, _| {
            is_shared(name)
        })
    },
};

pub(super) const PUZZLE: Index = Index {
    name: PUZZLE_FILE,
    writer: Writer::Puzzle,
    recover: |folder| {
        files_beside(folder, PUZZLE_FILE, ["thumbnail", "levels"], |name, _| {
            is_of_puzzle(name)
        })
    },
};

pub(super) fn is_shared(name: &str) -> bool {
    let name = name.trim_end_matches(".import");
    name == INDEX_FILE || name.starts_with(HOME) || (name.contains('/') && is_export_file(name))
}

fn is_of_puzzle(name: &str) -> bool {
    let (stem, ending) = name.split_once('.').unwrap_or_default();
    let is_level = stem
        .bytes()
        .all(|letter| letter.is_ascii_digit() || letter == b'x');
    (is_level || matches!(stem, "picture" | "thumbnail" | "puzzle"))
        && matches!(
            ending.trim_end_matches(".import"),
            "json" | "webp" | "jpg" | "png"
        )
}
