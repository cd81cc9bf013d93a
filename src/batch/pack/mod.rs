//! A whole catalogue as one folder for a game to ship.
//!
//! Each puzzle's folder has a record of its own, so a photo is baked, skipped or fails alone. The index comes last.

mod puzzle;
mod recover;

use super::deliver::{Delivery, Destination};
use super::guard::{check_targets, folder_key};
use super::lanes::in_lanes;
use super::{Catalogue, Job, Mode, Progress, Report, Target};
use crate::bake::{Fit, Options};
use crate::cut::Level;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::export::pack::{INDEX_FILE, Listed, PUZZLES, index_text, write_shared};
use crate::output::{Changes, Difference, Folder, Update};
use crate::photo::Photo;
use recover::{PACK, PUZZLE};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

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
    /// The index, the shared files, and those of puzzles that have left the pack.
    pub files: Changes,
    /// The names of the puzzles that have left the pack.
    pub removed: Vec<String>,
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
        let [folder, path] = [&self.folder, path].map(|path| PathBuf::from(folder_key(path)));
        path.strip_prefix(folder).is_ok_and(|name| {
            name.starts_with(PUZZLES) || recover::is_shared(&name.to_string_lossy())
        })
    }

    /// Makes the folder hold the catalogue's photos and no others, or checks that it does.
    ///
    /// A photo that fails does not stop the rest, and keeps the puzzle that it had.
    pub fn run(
        &self,
        catalogue: &Catalogue,
        mode: Mode,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PackReport> {
        let levels = self.level_options()?;
        let jobs = self.jobs(catalogue)?;
        check_targets(&jobs, mode)?;
        let themes = self.options.masks.themes()?;
        Folder::open(&self.folder, PACK)?.check_writer(PACK.writer)?;

        let packed = in_lanes(&jobs, |job| {
            let packed = puzzle::pack(job, &levels, mode);
            progress(Progress::Finished(&packed.0));
            packed
        });
        let (puzzles, listed): (Vec<_>, Vec<_>) = packed.into_iter().unzip();
        let mut listed: Vec<Listed> = listed.into_iter().flatten().collect();
        listed.sort_by(|a, b| a.name.cmp(&b.name));

        let index = index_text(&self.options.look, &listed);
        let inputs = self
            .options
            .digest("".as_ref(), &Digest::of(index.as_bytes()))?;
        let diff_folder = self.diff_folder.as_deref();
        let root = Destination {
            folder: &self.folder,
            diff_folder,
            index: PACK,
            mode,
        };
        let ((), delivery) = match root.skip(&inputs) {
            Some(skipped) => skipped,
            None => root.deliver(&inputs, |out| {
                write_shared(themes, &self.options.exports, self.options.compression, out)?;
                out.put_json(INDEX_FILE, index)
            })?,
        };
        let mut report = PackReport {
            puzzles,
            ..PackReport::default()
        };
        match delivery {
            Delivery::Skipped(files) | Delivery::Written(files) => report.files = files,
            Delivery::Compared(differences) => report.differences = differences,
        }
        self.clear_departed(&jobs, mode, &mut report)?;
        Ok(report)
    }

    /// Refuses what a pack has no place for.
    fn level_options(&self) -> Result<Vec<Options>> {
        let Options {
            exports, layers, ..
        } = &self.options;
        let refused = [
            (
                self.options.fit == Fit::Crop,
                "`fit = crop`",
                "Use `aspect`, which crops all levels alike.",
            ),
            (
                self.options.cut_lines.is_some() && self.levels.len() > 1,
                "`cut_lines` at several levels",
                "Give one level, as the drawing is the whole cut.",
            ),
            (self.options.scale != 1.0, "`scale`", "Use `max_size`."),
            (
                !layers.is_empty(),
                "`layers`",
                "Leave them out. The loaders draw shadows themselves.",
            ),
            (
                exports.preview,
                "`exports.preview`",
                "Preview one photo, with `seed = name` for the same cut.",
            ),
        ];
        if let Some((_, subject, remedy)) = refused.into_iter().find(|(is_asked, ..)| *is_asked) {
            return Err(Error::usage(
                subject,
                "a pack has no place for that",
                remedy,
            ));
        }
        exports.check_for_pack()?;
        let names: HashSet<_> = self.levels.iter().map(Level::to_string).collect();
        if names.len() < self.levels.len().max(1) {
            return Err(Error::usage(
                "the levels",
                "there is none, or one comes twice",
                "List each level once.",
            ));
        }
        exports.check_images(self.options.format, None)?;
        let at_level = |&level: &Level| {
            let mut options = Options {
                level,
                trim: true,
                ..self.options.clone()
            };
            // With loose pieces, the photo would be let go behind the first thing to read it.
            options.exports.pieces = false;
            options.check_drawing()?;
            Ok(options)
        };
        self.levels.iter().map(at_level).collect()
    }

    fn jobs(&self, catalogue: &Catalogue) -> Result<Vec<Job>> {
        if let Some(folder) = catalogue.unreadable.first() {
            let remedy = "Make it readable or move it away, or its puzzles would leave the pack.";
            return Err(Error::input(folder, "this folder cannot be read", remedy));
        }
        let job = |photo: &Photo| {
            let within = |folder: &Path| folder.join(PUZZLES).join(photo.name_in_album());
            let target = Target {
                options: self.options.clone(),
                folder: within(&self.folder),
                diff_folder: self.diff_folder.as_deref().map(within),
            };
            Job {
                photo: photo.clone(),
                targets: vec![target],
            }
        };
        Ok(catalogue.photos.iter().map(job).collect())
    }

    /// Removes the puzzles of photos that are gone, or reports them in a check.
    fn clear_departed(&self, jobs: &[Job], mode: Mode, report: &mut PackReport) -> Result<()> {
        let kept: HashSet<_> = jobs
            .iter()
            .map(|job| folder_key(&job.targets[0].folder))
            .collect();
        let entries = WalkDir::new(self.folder.join(PUZZLES))
            .min_depth(1)
            .contents_first(true);
        let folders: Vec<_> = entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_dir())
            .collect();
        for folder in folders.iter().map(walkdir::DirEntry::path) {
            if kept.contains(&folder_key(folder))
                || !Folder::open(folder, PUZZLE).is_ok_and(|found| found.holds_bake())
            {
                continue;
            }
            if matches!(mode, Mode::Check { .. }) {
                let name = super::recover::name_in(&self.folder, folder).unwrap_or_default();
                report.differences.insert(name, Difference::Stale);
            } else {
                let changes = Update::clear(folder, PUZZLE)?;
                report
                    .removed
                    .extend(super::recover::name_in(&self.folder.join(PUZZLES), folder));
                report.files.removed += changes.removed;
                report.files.set_aside.extend(changes.set_aside);
            }
        }
        Ok(())
    }
}
