//! Files to one folder: written or compared.

use super::{Mode, Outcome};
use crate::error::Result;
use crate::export::Summary;
use crate::output::{Changes, Check, Difference, Folder, Index, Origin, StoredSection, Update};
use crate::sink::{Kind, Sink};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::Path;

/// Takes a folder's files. Dropped before it is finished, it leaves the folder as it was.
#[expect(clippy::large_enum_variant, reason = "there is one for each folder")]
pub(super) enum Delivery<'a> {
    Update(Update<'a>),
    Check(Check<'a>),
}

/// What became of a folder, or of a section of one.
pub(super) enum Receipt {
    Skipped(Changes),
    Written(Changes),
    Compared(BTreeMap<String, Difference>),
}

impl<'a> Delivery<'a> {
    pub(super) fn begin(
        folder: &'a Path,
        index: Index,
        mode: Mode,
        diff_folder: Option<&'a Path>,
    ) -> Result<Self> {
        Ok(match mode {
            Mode::Check { tolerance } => {
                Self::Check(Check::begin(folder, index, tolerance, diff_folder)?)
            }
            Mode::Update | Mode::Force => Self::Update(Update::begin(folder, index.writer, index)?),
        })
    }

    /// As it stood at the beginning.
    pub(super) fn folder(&self) -> &Folder<'a> {
        match self {
            Self::Update(update) => &update.folder,
            Self::Check(check) => &check.folder,
        }
    }

    /// Takes all the files that `write` puts, or none if it fails.
    pub(super) fn section<T>(
        &self,
        name: &str,
        write: impl FnOnce(&dyn Sink) -> Result<(T, Origin)>,
    ) -> Result<(T, Receipt)> {
        let sink = Listing {
            out: self,
            names: Mutex::default(),
        };
        let written = write(&sink);
        let names = sink.names.into_inner();
        match (written, self) {
            (Ok((value, origin)), Self::Update(update)) => {
                Ok((value, Receipt::Written(update.close(name, origin, names))))
            }
            (Ok((value, _)), Self::Check(check)) => {
                Ok((value, Receipt::Compared(check.close(names))))
            }
            (Err(error), Self::Update(update)) => {
                update.withdraw(names);
                Err(error)
            }
            (Err(error), Self::Check(check)) => {
                check.withdraw(names);
                Err(error)
            }
        }
    }

    /// Leaves a section as it is.
    pub(super) fn keep(&self, stored: &StoredSection) -> Receipt {
        match self {
            Self::Update(update) => Receipt::Skipped(update.keep(stored)),
            Self::Check(check) => {
                check.keep(stored);
                Receipt::Compared(BTreeMap::new())
            }
        }
    }

    pub(super) fn finish(self, origin: Option<Origin>) -> Result<Receipt> {
        match self {
            Self::Update(update) => update.commit(origin).map(Receipt::Written),
            Self::Check(check) => check.finish().map(Receipt::Compared),
        }
    }
}

impl Sink for Delivery<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        match self {
            Self::Update(update) => update.put(name, kind, bytes),
            Self::Check(check) => check.put(name, kind, bytes),
        }
    }
}

/// Passes files on, and lists their names.
struct Listing<'a> {
    out: &'a dyn Sink,
    names: Mutex<Vec<String>>,
}

impl Sink for Listing<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        self.names.lock().push(name.into());
        self.out.put(name, kind, bytes)
    }
}

impl Receipt {
    pub(super) fn outcome(self, summary: Summary) -> Outcome {
        match self {
            Self::Skipped(files) => Outcome::Skipped { summary, files },
            Self::Written(files) => Outcome::Baked { summary, files },
            Self::Compared(differences) => Outcome::Checked {
                summary,
                differences,
            },
        }
    }
}
