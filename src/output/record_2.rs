//! Reads a pack of version 0.2.0, which kept a record in each puzzle's folder. The names here are that version's, and never change.

use super::home::HOME;
use super::index::Writer;
use super::record::Record;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const PUZZLES: &str = "puzzles";

/// Adds the puzzles' claims to the pack's `record`, and returns the folders that they came from.
pub(super) fn gather(pack: &Path, record: &mut Record) -> Vec<PathBuf> {
    let entries = WalkDir::new(pack.join(PUZZLES)).follow_root_links(false);
    let homes = (entries.into_iter().flatten())
        .filter(|entry| entry.file_name() == HOME && entry.file_type().is_dir());
    let mut folders = Vec::new();
    for home in homes {
        let folder = home.path().parent().unwrap_or(pack);
        let (Ok(inner), Some(prefix)) = (Record::read(folder), super::name_in(pack, folder)) else {
            continue;
        };
        let writer = match inner.writer {
            Some(Writer::Puzzle) => Writer::Pack,
            Some(Writer::Diffs) => Writer::Diffs,
            _ => continue,
        };
        if *record.writer.get_or_insert(writer) != writer {
            continue;
        }
        for (name, claims) in inner.files {
            for claim in claims {
                record.add(format!("{prefix}/{name}"), claim);
            }
        }
        folders.push(folder.into());
    }
    folders
}
