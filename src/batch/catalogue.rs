//! Turns photos, folders of photos and a list of levels into jobs with an output folder each.

use super::placeholders::{Several, Values, complete, fill};
use super::search::search;
use super::{Job, Target};
use crate::bake::Options;
use crate::error::{Error, Result};
use crate::photo::Photo;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

pub(super) const DEFAULT_FOLDER: &str = "{name}-pieces";

/// One way to bake every photo of a [`Catalogue`].
#[derive(Clone, Debug)]
pub struct Variant {
    /// What `{level}` stands for.
    pub level: String,
    /// What `{scale}` stands for.
    pub scale: String,
    /// The settings.
    pub options: Options,
}

/// The photos of a run.
#[derive(Debug, Default)]
pub struct Catalogue {
    pub(super) photos: Vec<Photo>,
    /// The searched folders and subfolders that photos were found in.
    pub(super) folders: BTreeSet<PathBuf>,
    /// Subfolders that could not be searched.
    pub(super) unreadable: Vec<PathBuf>,
}

impl Catalogue {
    /// Adds one photo.
    pub fn add_photo(&mut self, photo: Photo) {
        self.photos.push(photo);
    }

    /// Adds the photos in a folder and its subfolders, by name. Hidden files and the tool's own output are left out.
    ///
    /// A subfolder that cannot be read does not stop the search. It becomes a job that fails.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let findings = search(folder)?;
        if findings.photos.is_empty() && findings.unreadable.is_empty() {
            let remedy = "Give a photo, or a folder that holds some.";
            return Err(Error::input(
                folder,
                "there are no photos in this folder",
                remedy,
            ));
        }
        for path in findings.photos {
            let parents = path
                .ancestors()
                .skip(1)
                .take_while(|parent| parent.starts_with(folder));
            self.folders.extend(parents.map(Path::to_path_buf));
            self.photos.push(Photo::file(path).found_in(folder));
        }
        self.unreadable.extend(findings.unreadable);
        Ok(())
    }

    /// The photos, in the order that they were added.
    pub fn photos(&self) -> &[Photo] {
        &self.photos
    }

    /// The files and folders that the photos came from.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let files = self
            .photos
            .iter()
            .filter_map(Photo::file_path)
            .map(Path::to_path_buf);
        files.chain(self.folders.iter().cloned()).collect()
    }

    /// One job for each photo, with one target for each variant.
    ///
    /// `out` may hold `{name}`, `{path}`, `{level}` and `{scale}`. Whatever else is needed to keep the
    /// bakes apart becomes a subfolder. `diffs` gets a subfolder for each bake, if there are several.
    pub fn jobs(
        &self,
        variants: &[Variant],
        out: Option<&Path>,
        diffs: Option<&Path>,
    ) -> Result<Vec<Job>> {
        let out = out.unwrap_or(Path::new(DEFAULT_FOLDER));
        if out.as_os_str().is_empty() {
            return Err(Error::usage(
                "the output folder",
                "its name is empty",
                "Use . for the current folder.",
            ));
        }
        let several = self.several(variants);
        let out = complete(out, several);
        let mut diffs = diffs.map(|diffs| complete(diffs, several));
        // Where names alone do not keep the bakes apart, they do not keep their differences apart either.
        if out.to_string_lossy().contains("{path}") {
            diffs = diffs.map(|diffs| diffs.to_string_lossy().replace("{name}", "{path}").into());
        }
        let base = self.base();
        let mut jobs = Vec::new();
        for photo in &self.photos {
            let path = path_below(&base, photo);
            let mut targets = Vec::new();
            for variant in variants {
                let values = Values {
                    name: photo.name(),
                    path: path.as_os_str(),
                    level: &variant.level,
                    scale: &variant.scale,
                };
                let diff_folder = diffs.as_ref().map(|diffs| fill(diffs, &values));
                targets.push(Target {
                    options: variant.options.clone(),
                    folder: fill(&out, &values)?,
                    diff_folder: diff_folder.transpose()?,
                });
            }
            jobs.push(Job {
                photo: photo.clone(),
                targets,
            });
        }
        jobs.extend(self.failing_jobs());
        Ok(jobs)
    }

    /// One for each subfolder that could not be searched, to report it.
    pub(super) fn failing_jobs(&self) -> impl Iterator<Item = Job> {
        self.unreadable.iter().map(|folder| Job {
            photo: Photo::file(folder),
            targets: Vec::new(),
        })
    }

    pub(super) fn several(&self, variants: &[Variant]) -> Several {
        Several {
            photos: self.photos.len() > 1 || !self.folders.is_empty(),
            levels: variants
                .iter()
                .any(|variant| variant.level != variants[0].level),
            scales: variants
                .iter()
                .any(|variant| variant.scale != variants[0].scale),
        }
    }

    /// The deepest folder that holds every photo and folder that was given. `{path}` starts there.
    pub(super) fn base(&self) -> PathBuf {
        let mut folders = self
            .photos
            .iter()
            .filter_map(Photo::given_folder)
            .map(absolute);
        let mut base = folders.next().unwrap_or_default();
        for folder in folders {
            while !folder.starts_with(&base) && base.pop() {}
        }
        base
    }
}

/// What `{path}` stands for. It never leads upward.
pub(super) fn path_below(base: &Path, photo: &Photo) -> PathBuf {
    let folder = absolute(photo.file_path().and_then(Path::parent).unwrap_or(base));
    let below = folder.strip_prefix(base).unwrap_or(&folder).components();
    let below: PathBuf = below
        .filter(|part| matches!(part, Component::Normal(_)))
        .collect();
    below.join(photo.name())
}

fn absolute(folder: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into())
}
