//! Files to one folder: skipped, written or compared.

use super::{Mode, Outcome};
use crate::bake::Summary;
use crate::digest::Digest;
use crate::error::Result;
use crate::output::{Changes, Check, Difference, Folder, Index, Origin, Update};
use crate::sink::Sink;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;

pub(super) struct Destination<'a> {
    pub(super) folder: &'a Path,
    pub(super) diff_folder: Option<&'a Path>,
    pub(super) index: Index,
    pub(super) mode: Mode,
}

/// What became of a folder.
pub(super) enum Delivery {
    Skipped(Changes),
    Written(Changes),
    Compared(BTreeMap<String, Difference>),
}

impl Destination<'_> {
    /// The note of the last delivery, if the folder holds all that `inputs` make.
    pub(super) fn skip<N: DeserializeOwned>(&self, inputs: &Digest) -> Option<(N, Delivery)> {
        if self.mode != Mode::Update {
            return None;
        }
        let folder = Folder::recorded(self.folder, self.index).ok()?;
        Some((folder.note()?, Delivery::Skipped(folder.current(inputs)?)))
    }

    /// `write` returns a note, which the folder's record keeps.
    pub(super) fn deliver<N: Serialize>(
        &self,
        inputs: &Digest,
        write: impl FnOnce(&dyn Sink) -> Result<N>,
    ) -> Result<(N, Delivery)> {
        if let Mode::Check { tolerance } = self.mode {
            let check = Check::begin(self.folder, self.index, tolerance, self.diff_folder)?;
            let note = write(&check)?;
            return Ok((note, Delivery::Compared(check.finish()?)));
        }
        let update = Update::begin(self.folder, self.index.writer, self.index)?;
        let note = write(&update)?;
        let origin = serde_json::to_value(&note).ok().map(|note| Origin {
            inputs: inputs.clone(),
            note,
        });
        Ok((note, Delivery::Written(update.commit(origin)?)))
    }
}

impl Delivery {
    pub(super) fn of(self, summary: Summary) -> Outcome {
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
