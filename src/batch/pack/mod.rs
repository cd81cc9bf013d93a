//! A whole catalogue as one folder for a game to ship.
//!
//! A run is one update of that folder, in which each puzzle is a section. So a photo is baked, skipped or fails alone,
//! while the folder changes all at once or not at all.

mod dies;
mod info;
mod puzzle;
mod run;
mod source;
mod stock;

use super::guard::folded_name_in;
use super::lanes::on_own_threads;
use super::{Catalogue, Mode, Progress, Report};
use crate::bake::{Aspect, Fit, Options, Recipe};
use crate::cut::Level;
use crate::error::{Error, Result};
use crate::export::pack::{DIES, INDEX_FILE, PUZZLES, is_plain_name, is_shared_file};
use crate::output::{Changes, Difference, HOME};
use crate::photo::Photo;
use run::Run;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// The name of a pack's one cut, if it is given none.
const ONLY_CUT: &str = "default";
const LONGEST_CUT_NAME: usize = 40;

/// Every photo of a catalogue in every cut at every level, with each picture and each cut stored once.
#[derive(Clone, Debug)]
pub struct Pack {
    /// The output folder.
    pub folder: PathBuf,
    /// The levels of each puzzle, in place of `options.level`.
    pub levels: Vec<Level>,
    /// With none, the pack has the one cut of `options`.
    pub cuts: Vec<NamedCut>,
    /// Proportions to make dies in, for players' photos, beside those that the photos have.
    pub dies: Vec<Aspect>,
    /// The settings.
    pub options: Options,
    /// Where a check puts its pictures of differences.
    pub diff_folder: Option<PathBuf>,
}

/// One of a pack's cuts.
#[derive(Clone, Debug)]
pub struct NamedCut {
    /// What a loader opens it by: letters, digits, `-` and `_`.
    pub name: String,
    /// Only those count that decide a cut: the lattice, tabs, masks, seed, silhouette, shape, figures and cut lines.
    pub options: Options,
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
    /// One level of 24 pieces, at quality 85 and at most 2048 px.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let options = Options {
            quality: Some(85),
            max_size: Some(2048),
            ..Options::default()
        };
        Self {
            folder: folder.into(),
            levels: vec![options.level],
            cuts: Vec::new(),
            dies: Vec::new(),
            options,
            diff_folder: None,
        }
    }

    /// The path of `index.json`.
    pub fn index_file(&self) -> PathBuf {
        self.folder.join(INDEX_FILE)
    }

    /// The files that a run reads beside the catalogue's photos: masks, drawings, and each photo's info.
    pub fn input_files(&self, catalogue: &Catalogue) -> Vec<PathBuf> {
        let of_cuts = self.cuts.iter().flat_map(|cut| cut.options.input_files());
        let info = catalogue
            .photos
            .iter()
            .filter_map(|photo| self.info_file(photo));
        let all = self
            .options
            .input_files()
            .into_iter()
            .chain(of_cuts)
            .chain(info);
        Vec::from_iter(BTreeSet::from_iter(all))
    }

    fn info_file(&self, photo: &Photo) -> Option<PathBuf> {
        info::file_of(photo).filter(|file| !self.may_write(file))
    }

    /// Whether a pack in this folder could write to `path`.
    pub fn may_write(&self, path: &Path) -> bool {
        folded_name_in(&self.folder, path).is_some_and(|name| {
            let first = name.split('/').next().unwrap_or_default();
            ["", HOME, PUZZLES, DIES].contains(&first) || is_shared_file(&name)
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
        let recipes = &self.recipes()?;
        let run = Run {
            pack: self,
            recipes,
            mode,
            progress,
        };
        on_own_threads(|| run.run(catalogue))
    }

    /// One for each level of each cut.
    fn recipes(&self) -> Result<Vec<Recipe>> {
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
        self.check_cut_names()?;
        let only = [NamedCut {
            name: ONLY_CUT.into(),
            options: self.options.clone(),
        }];
        let mut recipes = Vec::new();
        for cut in if self.cuts.is_empty() {
            &only
        } else {
            &self.cuts[..]
        } {
            // A drawing is the whole cut, and so one level.
            let levels = if cut.options.cut_lines.is_some() {
                &[Options::default().level]
            } else {
                &self.levels[..]
            };
            for &level in levels {
                let options = Options {
                    level,
                    ..self.options.with_cut_of(&cut.options)
                };
                options.check_without_exports()?;
                options.masks.check()?;
                recipes.push(Recipe::new(&cut.name, options));
            }
        }
        if !self.dies.is_empty() && recipes.iter().any(|recipe| recipe.options.seed_from_name) {
            let cause = "with `seed = name` each photo has dies of its own, and none is shared";
            return Err(Error::usage("`dies`", cause, "Leave out one of them."));
        }
        Ok(recipes)
    }

    /// They name files, also where letter case does not count.
    fn check_cut_names(&self) -> Result<()> {
        let mut names = HashSet::new();
        for NamedCut { name, .. } in &self.cuts {
            let subject = format!("the cut \"{name}\"");
            if !is_plain_name(name) || !(1..=LONGEST_CUT_NAME).contains(&name.len()) {
                let remedy =
                    format!("Use 1 to {LONGEST_CUT_NAME} of the letters a to z, digits, - and _.");
                return Err(Error::usage(
                    subject,
                    "a file cannot have that name",
                    remedy,
                ));
            }
            if !names.insert(name.to_ascii_lowercase()) {
                return Err(Error::usage(
                    subject,
                    "it comes twice",
                    "Give each cut a name of its own.",
                ));
            }
        }
        Ok(())
    }

    /// With its remedy.
    fn misplaced_setting(&self) -> Option<(&str, &str)> {
        let options = &self.options;
        if options.fit == Fit::Crop {
            Some((
                "`fit = crop`",
                "Use `aspect`, which crops all levels alike.",
            ))
        } else if options.scale != 1.0 {
            Some(("`scale`", "Use `max_size`."))
        } else if !options.layers.is_empty() {
            let remedy = "Leave them out. The loaders draw shadows themselves.";
            Some(("`layers`", remedy))
        } else if options.exports.min_neck.is_some() {
            Some(("`exports.min_neck`", "Leave it out."))
        } else if options.exports.preview {
            let remedy = "Leave it out, and preview one photo as a bake of its own.";
            Some(("`exports.preview`", remedy))
        } else {
            None
        }
    }
}
