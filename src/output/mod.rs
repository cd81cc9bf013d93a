//! Puts named files into a folder safely, or compares them with it.

mod changes;
mod check;
mod claim;
mod difference;
mod folder;
mod home;
mod lock;
mod lookup;
mod moves;
mod names;
mod record;
mod record_1;
mod record_2;
mod section;
mod stamp;
mod survey;
mod update;

pub use changes::Changes;
pub(crate) use check::{Check, DIFF_ENDING};
pub use difference::Difference;
pub(crate) use folder::Folder;
pub(crate) use home::HOME;
pub(crate) use names::{folded, name_in};
pub(crate) use record::Writer;
pub(crate) use section::{Condition, Origin, StoredSection};
pub(crate) use update::Update;

use std::path::Path;

/// The file of a bake that lists the others. It is in a folder only while they all match it.
#[derive(Clone, Copy)]
pub(crate) struct Index {
    pub(crate) name: &'static str,
    /// The kind of command that writes such a file.
    pub(crate) writer: Writer,
    /// The files of the bake in a folder, going by its index. It stands in for a lost record.
    pub(crate) recover: fn(&Path) -> Vec<String>,
}
