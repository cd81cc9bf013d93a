//! Puts named files into a folder safely, or compares them with it.

mod check;
mod difference;
mod lock;
mod record;
mod stamp;
mod survey;
mod update;

pub(crate) use check::Check;
pub use difference::Difference;
pub(crate) use record::{Digest, recorded_files};
pub use update::Changes;
pub(crate) use update::{Update, is_current};

use crate::error::Result;
use crate::export::Sink;
use std::collections::BTreeMap;
use std::path::Path;

/// Writes files, such as a painted mask set, with the same care for the folder as a bake takes.
pub(crate) fn write_files(files: BTreeMap<String, Vec<u8>>, folder: &Path) -> Result<Changes> {
    let update = Update::begin(folder)?;
    files.into_iter().try_for_each(|(name, bytes)| update.put(&name, bytes))?;
    update.commit(None)
}
