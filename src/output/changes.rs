//! The report of one update.

use std::path::PathBuf;

/// What a write did to its folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// Files that are new or have new content.
    pub written: usize,
    /// Files that already had the right content, and were not touched.
    pub unchanged: usize,
    /// Files of an earlier bake that this one does not have.
    pub removed: usize,
    /// The size of all of the bake's files.
    pub bytes: u64,
    /// Where files were moved to that had been edited, or could not be proved to be an earlier bake's.
    #[serde(serialize_with = "lossy_paths")]
    pub set_aside: Vec<PathBuf>,
}

fn lossy_paths<S: serde::Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path.to_string_lossy()))
}
