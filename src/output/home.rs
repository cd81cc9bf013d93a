//! The tool's own folder inside an output folder, and what it tells Git.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub(crate) const HOME: &str = ".jigsaw-bake";
pub(super) const RECORD: &str = "record.jsonl";
pub(super) const STAMP: &str = "stamp";
/// What version 0.1.0 wrote in its place.
pub(super) const RECORD_1: &str = "record.json";

/// What is true of one disk or one run alone stays out of the user's repository.
const IGNORE: (&str, &str) = (".gitignore", "/.gitignore\n/lock\n/staging\n/stamp\n");
/// Git then keeps the lines of both sides, which is a right merge of two records.
const ATTRIBUTES: (&str, &str) = (".gitattributes", "/record.jsonl merge=union\n");

pub(super) fn hide_working_files(folder: &Path) {
    let _ = put(folder, IGNORE);
}

pub(super) fn allow_merging(folder: &Path) {
    let _ = put(folder, ATTRIBUTES);
}

/// Leaves nothing behind in a folder that never got a record.
pub(super) fn tidy(folder: &Path) {
    let home = folder.join(HOME);
    if !home.join(RECORD).exists() && !home.join(RECORD_1).exists() {
        let _ = fs::remove_file(home.join(IGNORE.0));
    }
}

/// Files that were set aside stay, and so do the folders that hold them.
pub(super) fn remove(folder: &Path) {
    let home = folder.join(HOME);
    for name in [RECORD, IGNORE.0, ATTRIBUTES.0, STAMP] {
        let _ = fs::remove_file(home.join(name));
    }
    let _ = fs::remove_dir(home).and_then(|()| fs::remove_dir(folder));
}

pub(super) fn holds(folder: &Path, (name, text): (&str, &str)) -> bool {
    let path = folder.join(HOME).join(name);
    path.is_file() && fs::read(path).is_ok_and(|found| found == text.as_bytes())
}

/// Writes one small file, unless it is right already, and never through a link.
pub(super) fn put(folder: &Path, (name, text): (&str, &str)) -> io::Result<()> {
    if holds(folder, (name, text)) || folder.join(HOME).is_symlink() {
        return Ok(());
    }
    let path = folder.join(HOME).join(name);
    let _ = fs::remove_file(&path);
    File::create_new(path)?.write_all(text.as_bytes())
}
