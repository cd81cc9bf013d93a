//! The names of files in an output folder: relative, with `/`, and told apart by letter case on every system.

use std::collections::HashSet;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// A path as a bake in `folder` would spell it.
pub(crate) fn name_in(folder: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(folder).ok()?.iter();
    let parts: Option<Vec<_>> = parts.map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

/// The same for all names that are one file on macOS or Windows, or in a repository checked out there.
pub(crate) fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The names in one folder, as they are stored.
pub(super) struct Spellings(HashSet<String>);

impl Spellings {
    pub(super) fn of(folder: &Path) -> Self {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let names = entries.flat_map(|entry| entry.file_name().into_string());
        Self(names.collect())
    }

    /// The stored name that differs from `name` in letter case alone, if `name` itself is not stored.
    pub(super) fn in_other_case(&self, name: &str) -> Option<&String> {
        if self.0.contains(name) {
            return None;
        }
        let name = name.to_lowercase();
        self.0.iter().find(|stored| stored.to_lowercase() == name)
    }
}
