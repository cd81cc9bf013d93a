//! Finds the bakes that a catalogue once had: those of a deleted photo, or of a dropped level.

use super::catalogue::{DEFAULT_FOLDER, path_below};
use super::guard::folder_key;
use super::job::{RecordedBake, folder_digest};
use super::placeholders::{Several, Values, complete, fill};
use super::recover::BAKE;
use super::search::is_photo;
use super::{Catalogue, Variant};
use crate::digest::Digest;
use crate::output::Folder;
use crate::photo::Photo;
use glob::{MatchOptions, Pattern};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// Every level and scale starts with a digit.
const ANY_NUMBER: &str = "[0-9]*";
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

impl Catalogue {
    /// The bakes that lie where [`Catalogue::jobs`] puts this catalogue's, and are not among them.
    ///
    /// A bake of a photo from some other folder is not a leftover, so catalogues can share an output
    /// folder. One photo at one level is no catalogue, and has none.
    pub fn leftovers(&self, variants: &[Variant], out: Option<&Path>) -> Vec<PathBuf> {
        let several = self.several(variants);
        if !(several.photos || several.levels || several.scales) || !self.unreadable.is_empty() {
            return Vec::new();
        }
        let layouts = layouts(out.unwrap_or(Path::new(DEFAULT_FOLDER)), several);
        let base = self.base();
        let patterns = match &self.photos[..] {
            [photo] if !several.photos => patterns_of(photo, &base, &layouts),
            _ => patterns(&layouts, "*", "**/*"),
        };
        let jobs = self.jobs(variants, out, None).unwrap_or_default();
        let targets: HashSet<_> = jobs
            .iter()
            .flat_map(|job| &job.targets)
            .map(|target| folder_key(&target.folder))
            .collect();
        let given_folders = self.given_folders();

        let mut found = BTreeSet::new();
        for pattern in patterns {
            found.extend(
                glob::glob_with(&pattern, MATCHING)
                    .into_iter()
                    .flatten()
                    .flatten(),
            );
        }
        found.retain(|folder| {
            folder.is_dir()
                && !targets.contains(&folder_key(folder))
                && is_bake_from(folder, &given_folders)
        });
        if !found.is_empty() {
            for photo in self.photos_left_out() {
                for pattern in patterns_of(&photo, &base, &layouts)
                    .iter()
                    .flat_map(|text| Pattern::new(text))
                {
                    found.retain(|folder| !pattern.matches_path_with(folder, MATCHING));
                }
            }
        }
        found.into_iter().collect()
    }

    /// Every folder that one of these photos may have been baked from, alone or with the rest.
    fn given_folders(&self) -> BTreeSet<Digest> {
        let folders = self.photos.iter().flat_map(|photo| {
            [
                photo.given_folder(),
                photo.file_path().and_then(Path::parent),
            ]
        });
        folders.flatten().map(folder_digest).collect()
    }

    /// Photos that lie beside the listed ones. They were not deleted, only not asked for.
    fn photos_left_out(&self) -> Vec<Photo> {
        let files = || self.photos.iter().filter_map(Photo::file_path);
        let listed: HashSet<_> = files().collect();
        let mut left_out = Vec::new();
        for folder in files().filter_map(Path::parent).collect::<BTreeSet<_>>() {
            for entry in Path::new(".")
                .join(folder)
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
            {
                let path = folder.join(entry.file_name());
                if !listed.contains(path.as_path()) && is_photo(&path) {
                    left_out.push(Photo::file(path));
                }
            }
        }
        left_out
    }
}

/// The output pattern as it is completed for any number of levels and scales, escaped for a search.
fn layouts(out: &Path, several: Several) -> BTreeSet<PathBuf> {
    // A search gives paths with no leading `./`.
    let out: PathBuf = out
        .components()
        .filter(|part| *part != std::path::Component::CurDir)
        .collect();
    let escaped = PathBuf::from(Pattern::escape(&out.to_string_lossy()));
    let counts = [(false, false), (false, true), (true, false), (true, true)];
    counts
        .into_iter()
        .map(|(levels, scales)| {
            complete(
                &escaped,
                Several {
                    levels,
                    scales,
                    ..several
                },
            )
        })
        .collect()
}

fn patterns_of(photo: &Photo, base: &Path, layouts: &BTreeSet<PathBuf>) -> Vec<String> {
    let name = Pattern::escape(&photo.name().to_string_lossy());
    patterns(
        layouts,
        &name,
        &Pattern::escape(&path_below(base, photo).to_string_lossy()),
    )
}

fn patterns(layouts: &BTreeSet<PathBuf>, name: &str, path: &str) -> Vec<String> {
    let values = Values {
        name: name.as_ref(),
        path: path.as_ref(),
        level: ANY_NUMBER,
        scale: ANY_NUMBER,
    };
    let filled = layouts.iter().flat_map(|layout| fill(layout, &values));
    filled
        .map(|pattern| pattern.to_string_lossy().into_owned())
        .collect()
}

/// A bake whose record does not say where its photo lay counts as anyone's.
fn is_bake_from(folder: &Path, given_folders: &BTreeSet<Digest>) -> bool {
    let Ok(folder) = Folder::open(folder, BAKE) else {
        return false;
    };
    let given = folder
        .note::<RecordedBake>()
        .and_then(|note| note.given_folder);
    folder.holds_bake() && given.is_none_or(|given| given_folders.contains(&given))
}
