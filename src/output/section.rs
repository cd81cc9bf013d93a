//! Files that were made together and can be left as they are while the rest of a folder changes: a pack's puzzle, die or loaders.

use super::claim::Claim;
use crate::digest::Digest;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What some files were made from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// Of everything that decides the files.
    pub(crate) inputs: Digest,
    /// Whatever the writer wants back when it asks again.
    note: serde_json::Value,
}

impl Origin {
    pub(crate) fn new(inputs: Digest, note: &impl Serialize) -> Self {
        let note =
            serde_json::to_value(note).expect("a note holds only numbers, strings and lists");
        Self { inputs, note }
    }

    /// No inputs match it, so its files are never up to date.
    pub(crate) fn unknown(note: &impl Serialize) -> Self {
        Self::new(Digest::of(&[]), note)
    }

    pub(crate) fn note<N: DeserializeOwned>(&self) -> Option<N> {
        N::deserialize(&self.note).ok()
    }
}

/// A record may have several of one name: during an update, or after a merge.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Section {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(super) files: BTreeMap<String, Claim>,
}

impl Section {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }
}

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Condition {
    /// Every file is as it was written.
    Intact,
    /// Every file is there, though some have been edited or cannot be proved.
    Edited,
    /// Some files are missing, or are those of another run.
    Incomplete,
    /// The user has taken it away.
    Deleted,
}

/// A section as it stands in its folder.
#[derive(Clone)]
pub(crate) struct StoredSection {
    pub(crate) section: Section,
    pub(crate) condition: Condition,
    /// In bytes, in the order of its files.
    pub(super) sizes: Vec<u64>,
}
