//! Puts named files into a folder safely, or compares them with it.

mod changes;
mod check;
mod claim;
mod difference;
mod folder;
mod home;
mod index;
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
pub(crate) use index::{Index, Writer};
pub(crate) use names::{folded, name_in};
pub(crate) use section::{Condition, Origin, StoredSection};
pub(crate) use update::Update;
