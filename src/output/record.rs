//! The tool's record of which files in a folder it wrote, and from what.

use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path};
use twox_hash::XxHash3_128;

/// The tool's own folder inside an output folder.
pub(super) const HOME: &str = ".jigsaw-bake";
const RECORD: &str = "record.json";
const FORMAT: u32 = 1;

/// Tells contents apart. It guards against accidents, not forgery.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Digest(String);

impl Digest {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self::from_hash(XxHash3_128::oneshot(bytes))
    }

    /// The digest of whatever `write` writes.
    pub(crate) fn of_stream<E>(
        write: impl FnOnce(&mut Digester) -> std::result::Result<(), E>,
    ) -> std::result::Result<Self, E> {
        let mut digester = Digester(XxHash3_128::new());
        write(&mut digester)?;
        Ok(Self::from_hash(digester.0.finish_128()))
    }

    /// Git may have changed a text file's line ends, which is no edit.
    pub(super) fn of_file(path: &Path) -> io::Result<Self> {
        if !path.extension().is_some_and(|ending| ["png", "webp", "jpg", "glb"].iter().any(|binary| ending == *binary))
        {
            let bytes = std::fs::read(path)?;
            let text = bytes.contains(&b'\r').then(|| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
            return Ok(Self::of(text.as_ref().map_or(&bytes, String::as_bytes)));
        }
        Self::of_stream(|out| {
            io::copy(&mut io::BufReader::with_capacity(1 << 16, std::fs::File::open(path)?), out).map(drop)
        })
    }

    fn from_hash(hash: u128) -> Self {
        Self(format!("{hash:032x}"))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

pub(crate) struct Digester(XxHash3_128);

impl Digester {
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }
}

impl io::Write for Digester {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    /// What the files were made from, and a note to show when that is asked for again. None while
    /// the folder is being changed.
    pub(super) made: Option<(Digest, serde_json::Value)>,
    /// The contents that each file of ours may have: one, or old and new while it is being changed.
    pub(super) files: BTreeMap<String, BTreeSet<Digest>>,
}

impl Record {
    pub(super) fn new(made: Option<(Digest, serde_json::Value)>, files: BTreeMap<String, BTreeSet<Digest>>) -> Self {
        Self { format: FORMAT, made, files }
    }

    /// A record that is missing or garbled claims no file, so nothing can be lost through it.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = folder.join(HOME).join(RECORD);
        let regular = path.symlink_metadata().is_ok_and(|found| found.is_file());
        let bytes =
            if regular { std::fs::read(&path).map_err(|cause| Error::unwritable(&path, &cause))? } else { Vec::new() };
        let mut record: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        if record.format != FORMAT
            && serde_json::from_slice(&bytes).is_ok_and(|version: Version| version.format > FORMAT)
        {
            return Err(Error::output(
                folder,
                "a newer jigsaw-bake wrote this folder",
                "Upgrade, or choose another folder with -o.",
            ));
        }
        record.files.retain(|name, _| stays_inside(name));
        Ok(record)
    }

    /// Replaces the record in one step, by way of `staging`.
    pub(super) fn write(&self, folder: &Path, staging: &Path) -> Result<()> {
        let (draft, path) = (staging.join(HOME), folder.join(HOME).join(RECORD));
        let write = || {
            std::fs::write(&draft, serde_json::to_vec(self)?)?;
            std::fs::rename(&draft, &path)
        };
        write().map_err(|cause| Error::unwritable(&path, &cause))
    }

    pub(super) fn wrote(&self, name: &str, digest: &Digest) -> bool {
        self.files.get(name).is_some_and(|digests| digests.contains(digest))
    }
}

/// Whether a recorded name is a plain path down from the folder, and not into the tool's own files.
fn stays_inside(name: &str) -> bool {
    !name.contains(['\\', ':', '\0'])
        && name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'))
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The files that the tool wrote in `folder`, by its record there.
pub(crate) fn recorded_files(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> {
    Record::read(folder).unwrap_or_default().files.into_keys().map(move |name| folder.join(name))
}
