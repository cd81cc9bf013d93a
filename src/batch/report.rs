//! What became of each bake of a run.

use crate::error::Error;
use crate::export::Summary;
use crate::output::{Changes, Difference};
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// One photo and one folder. It serialises as an entry of the command line's report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The photo's path or name.
    #[serde(serialize_with = "lossy_path")]
    pub photo: PathBuf,
    /// The output folder.
    #[serde(serialize_with = "lossy_path")]
    pub folder: PathBuf,
    /// What happened.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// In a pack, each level of each cut of the puzzle. The outcome describes the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<Summary>,
    /// In a pack, the levels that do not suit the photo.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

/// A level of a pack that one puzzle does not have, most often because its photo is too small.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The cut's name.
    pub cut: String,
    /// The level's name.
    pub level: String,
    /// Why, as a clause.
    pub reason: String,
}

/// What happened to one bake.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The folder now holds the bake.
    Baked {
        /// The puzzle.
        #[serde(flatten)]
        summary: Summary,
        /// The files.
        files: Changes,
    },
    /// The folder already held the bake, intact, so the photo was not decoded.
    Skipped {
        /// The puzzle.
        #[serde(flatten)]
        summary: Summary,
        /// The files.
        files: Changes,
    },
    /// The folder was compared with the bake.
    Checked {
        /// The puzzle.
        #[serde(flatten)]
        summary: Summary,
        /// By file name; empty if the folder matches.
        differences: BTreeMap<String, Difference>,
    },
    /// There is no bake.
    Failed {
        /// Why.
        #[serde(serialize_with = "message")]
        error: Error,
    },
}

fn message<S: Serializer>(error: &Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(error)
}

/// A name that is not Unicode must not cost the whole report.
fn lossy_path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
