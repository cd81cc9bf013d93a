//! A whole catalogue as one folder for a game to ship.
//!
//! A run is one update of that folder, in which each puzzle is a section. So a photo is baked, skipped or fails alone,
//! while the folder changes all at once or not at all.

mod puzzle;
mod run;
mod source;
mod stock;

use super::guard::folded_name_in;
use super::lanes::on_own_threads;
use super::{Catalogue, Mode, Progress, Report};
use crate::bake::{Fit, Options};
use crate::cut::Level;
use crate::error::{Error, Result};
use crate::export::pack::{INDEX_FILE, PUZZLES, is_shared_file};
use crate::output::{Changes, Difference, HOME};
use run::Run;
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// Every photo of a catalogue at every level, with each picture stored once.
#[derive(Clone, Debug)]
pub struct Pack {
    /// The output folder.
    pub folder: PathBuf,
    /// The levels of each puzzle, in place of `options.level`.
    pub levels: Vec<Level>,
    /// The settings.
    pub options: Options,
    /// Where a check puts its pictures of differences.
    pub diff_folder: Option<PathBuf>,
}

/// What became of a pack.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PackReport {
    /// One for each photo.
    #[serde(skip)]
    pub puzzles: Vec<Report>,
    /// All files that no entry of `puzzles` counts, and every file that was removed or set aside.
    pub files: Changes,
    /// The names of the puzzles that have left the pack.
    pub removed: Vec<String>,
    /// The names of the puzzles that stay as they were, since their photos failed or were not given.
    pub kept: Vec<String>,
    /// What a check found among `files`, by name.
    pub differences: BTreeMap<String, Difference>,
}

impl Pack {
    /// One level of 24 pieces, at quality 85 and at most 2048 px, with each photo's seed from its name.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let options = Options {
            quality: Some(85),
            max_size: Some(2048),
            seed_from_name: true,
            ..Options::default()
        };
        Self {
            folder: folder.into(),
            levels: vec![options.level],
            options,
            diff_folder: None,
        }
    }

    /// The path of `index.json`.
    pub fn index_file(&self) -> PathBuf {
        self.folder.join(INDEX_FILE)
    }

    /// Whether a pack in this folder could write to `path`.
    pub fn may_write(&self, path: &Path) -> bool {
        folded_name_in(&self.folder, path).is_some_and(|name| {
            let first = name.split('/').next().unwrap_or_default();
            ["", HOME, PUZZLES].contains(&first) || is_shared_file(&name)
        })
    }

    /// Brings the puzzles of the catalogue's photos up to date, or checks that they are.
    ///
    /// Other puzzles stay, unless their photos are gone from a folder of the catalogue. A photo that fails does not
    /// stop the rest, and keeps the puzzle that it had. After an error, the pack is as it was.
    pub fn run(
        &self,
        catalogue: &Catalogue,
        mode: Mode,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PackReport> {
        let levels = &self.level_options()?;
        let run = Run {
            pack: self,
            levels,
            mode,
            progress,
        };
        on_own_threads(|| run.run(catalogue))
    }

    /// The options of each level.
    fn level_options(&self) -> Result<Vec<Options>> {
        let exports = &self.options.exports;
        if let Some((setting, remedy)) = self.misplaced_setting() {
            let cause = "a pack has no place for that";
            return Err(Error::usage(setting, cause, remedy));
        }
        exports.check_for_pack()?;
        let names: HashSet<_> = self.levels.iter().map(Level::to_string).collect();
        if names.len() < self.levels.len().max(1) {
            let cause = "there is none, or one comes twice";
            return Err(Error::usage("the levels", cause, "List each level once."));
        }
        exports.check_images(self.options.format, None)?;
        let at_level = |&level: &Level| {
            let mut options = self.options.clone();
            (options.level, options.trim) = (level, true);
            options.check_drawing().map(|()| options)
        };
        self.levels.iter().map(at_level).collect()
    }

    /// With its remedy.
    fn misplaced_setting(&self) -> Option<(&str, &str)> {
        let options = &self.options;
        if options.fit == Fit::Crop {
            Some((
                "`fit = crop`",
                "Use `aspect`, which crops all levels alike.",
            ))
        } else if options.cut_lines.is_some() && self.levels.len() > 1 {
            let remedy = "Give one level, as the drawing is the whole cut.";
            Some(("`cut_lines` at several levels", remedy))
        } else if options.scale != 1.0 {
            Some(("`scale`", "Use `max_size`."))
        } else if !options.layers.is_empty() {
            let remedy = "Leave them out. The loaders draw shadows themselves.";
            Some(("`layers`", remedy))
        } else if options.exports.preview {
            let remedy = "Preview one photo, with `seed = name` for the same cut.";
            Some(("`exports.preview`", remedy))
        } else {
            None
        }
    }
}
