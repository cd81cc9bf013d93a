//! Tells from the file system's change times that no file has been touched, so that a skip need not read them.
//!
//! It only ever saves time: where it does not match, as in a copy or a checkout, the files are read.

use super::home::{self, HOME, STAMP};
use super::record::Record;
use crate::digest::{Digest, Digester};
use rayon::prelude::*;
use std::fs::Metadata;
use std::path::Path;

/// Which file it is, and when it last changed in any way, which no program can set back.
struct Change {
    seconds_and_nanoseconds: (i64, i64),
    inode: u64,
    bytes: u64,
}

impl Change {
    fn of(path: &Path) -> Option<Self> {
        Self::from_metadata(&path.symlink_metadata().ok().filter(Metadata::is_file)?)
    }

    #[cfg(unix)]
    fn from_metadata(file: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self {
            seconds_and_nanoseconds: (file.ctime(), file.ctime_nsec()),
            inode: file.ino(),
            bytes: file.len(),
        })
    }

    #[cfg(not(unix))]
    fn from_metadata(_: &Metadata) -> Option<Self> {
        None
    }
}

/// The change times of a record's needed files, at one moment.
pub(super) struct Stamp {
    digest: Digest,
    files: Vec<Change>,
}

impl Stamp {
    /// None if a file is missing, or the system keeps no change times.
    pub(super) fn take(folder: &Path, record: &Record) -> Option<Self> {
        let names = record.needed();
        let files: Vec<_> = names
            .par_iter()
            .map(|name| Change::of(&folder.join(name)))
            .collect::<Option<_>>()?;
        let mut digester = Digester::default();
        digester.add(record.digest().as_str().as_bytes());
        for &Change {
            seconds_and_nanoseconds: (seconds, nanoseconds),
            inode,
            bytes,
        } in &files
        {
            digester.add(bytemuck::bytes_of(&[
                seconds as u64,
                nanoseconds as u64,
                inode,
                bytes,
            ]));
        }
        Some(Self {
            digest: digester.finish(),
            files,
        })
    }

    /// Call when the files are known to match the record. A failure costs only time.
    pub(super) fn save(&self, folder: &Path) {
        home::hide_working_files(folder);
        let _ = home::put(folder, (STAMP, self.digest.as_str()));
    }

    /// For each needed file in order, its size if it is surely as it was when a stamp was last saved.
    pub(super) fn untouched(&self, folder: &Path) -> Option<Vec<Option<u64>>> {
        let saved = Change::of(&folder.join(HOME).join(STAMP))?.seconds_and_nanoseconds;
        if !home::holds(folder, (STAMP, self.digest.as_str())) {
            return None;
        }
        // A file from the same tick of the clock as the stamp could have changed again within it.
        let size = |file: &Change| (file.seconds_and_nanoseconds < saved).then_some(file.bytes);
        Some(self.files.iter().map(size).collect())
    }
}
