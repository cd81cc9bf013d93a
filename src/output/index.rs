//! What kind of thing a folder holds.

use serde::{Deserialize, Serialize};
use std::path::Path;

/// The file of a bake or a pack that lists the others. It is in a folder only while they all match it.
#[derive(Clone, Copy)]
pub(crate) struct Index {
    pub(crate) name: &'static str,
    /// The kind of command that writes such a file.
    pub(crate) writer: Writer,
    /// The files of the bake in a folder, going by its index. It stands in for a lost record.
    pub(crate) recover: fn(&Path) -> Vec<String>,
}

/// The kind of command that a folder belongs to. No other kind may write there.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Writer {
    Bake,
    Masks,
    Diffs,
    Pack,
    /// One puzzle of a pack of version 0.2.0.
    Puzzle,
}
