//! Tells from the file system's own stamps that no file has been touched since the bake, so that a skip need not read them.
//!
//! It only ever saves time: where it does not match, as in a copy or a checkout, the files are read.

use super::record::{Digest, HOME, Record};
use rayon::prelude::*;
use std::fs::{self, Metadata};
use std::path::Path;

const STAMP: &str = "stamp";

/// When a file last changed in any way, which no program can set back, and which file it is.
#[cfg(unix)]
fn changed(file: &Metadata) -> Option<((i64, i64), u64)> {
    use std::os::unix::fs::MetadataExt;
    Some(((file.ctime(), file.ctime_nsec()), file.ino()))
}

#[cfg(not(unix))]
fn changed(_: &Metadata) -> Option<((i64, i64), u64)> {
    None
}

/// The digest of the record with its files' stamps, and each file's size and time.
type Reading = (Digest, Vec<(u64, (i64, i64))>);

fn read_stamps(folder: &Path, record: &Record) -> Option<Reading> {
    let stamp = |(name, _): (&String, _)| {
        let file = folder.join(name).symlink_metadata().ok().filter(Metadata::is_file)?;
        Some((file.len(), changed(&file)?))
    };
    let stamps: Vec<_> = record.files.par_iter().map(stamp).collect::<Option<_>>()?;
    let digest = Digest::of(&serde_json::to_vec(&(record, &stamps)).ok()?);
    Some((digest, stamps.into_iter().map(|(bytes, (time, _))| (bytes, time)).collect()))
}

fn holds(path: &Path, digest: &Digest) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|found| found == digest.as_str().as_bytes())
}

/// Call when the folder matches `record`. A failure costs only time.
pub(super) fn write(folder: &Path, staging: &Path, record: &Record) {
    let Some((digest, _)) = read_stamps(folder, record) else { return };
    let put = |path: &Path, text: &str| {
        let draft = staging.join(HOME);
        let _ = fs::remove_file(path);
        let _ = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    };
    let [ignore, stamp] = [".gitignore", STAMP].map(|name| folder.join(HOME).join(name));
    // The stamp is true of this disk alone, so it stays out of the user's repository.
    if ignore.symlink_metadata().is_err() {
        put(&ignore, &format!("{STAMP}\n"));
    }
    if !holds(&stamp, &digest) {
        put(&stamp, digest.as_str());
    }
}

/// For each of the record's files in order, its size if it is surely untouched.
pub(super) fn untouched(folder: &Path, record: &Record) -> Vec<Option<u64>> {
    let vouched = || {
        let path = folder.join(HOME).join(STAMP);
        let (stamped, _) = changed(&path.symlink_metadata().ok().filter(Metadata::is_file)?)?;
        let (digest, files) = read_stamps(folder, record)?;
        // A file from the same tick of the clock as the stamp could have changed again within it.
        let sizes = files.into_iter().map(|(bytes, time)| (time < stamped).then_some(bytes));
        holds(&path, &digest).then(|| sizes.collect())
    };
    vouched().unwrap_or_else(|| vec![None; record.files.len()])
}
