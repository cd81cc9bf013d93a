//! What is refused before a run writes anything.

use super::recover::{name_in, own_files};
use super::{Job, Mode, Target};
use crate::error::{Error, Result};
use crate::export::{is_export_file, is_numbered_image};
use crate::output::HOME;
use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};

/// The photo that is baked into each folder, by [`folder_key`].
type Folders<'a> = HashMap<String, &'a Path>;

pub(super) fn check_targets(jobs: &[Job], mode: Mode) -> Result<()> {
    let mut folders = Folders::new();
    for job in jobs {
        for target in &job.targets {
            if let Some(other) = folders.insert(folder_key(&target.folder), job.photo.path()) {
                return Err(collision(&target.folder, other, job.photo.path()));
            }
        }
    }
    match mode {
        Mode::Check { .. } => check_diff_folders(jobs, &folders),
        Mode::Update | Mode::Force => check_inputs(jobs, &folders),
    }
}

fn collision(folder: &Path, first: &Path, second: &Path) -> Error {
    let remedy = if first == second {
        "List each photo, level and scale once."
    } else if first.parent() == second.parent() {
        "Rename one of them, or bake them apart."
    } else {
        "Rename one of them, or keep their folders apart with {path} in the output folder, as in 'out/{path}'."
    };
    let cause = format!(
        "both {} and {} would be baked there",
        first.display(),
        second.display()
    );
    Error::usage("", cause, remedy).about(folder)
}

fn check_diff_folders(jobs: &[Job], folders: &Folders) -> Result<()> {
    for diffs in jobs
        .iter()
        .flat_map(|job| &job.targets)
        .filter_map(|target| target.diff_folder.as_ref())
    {
        if resolve(diffs)
            .ancestors()
            .any(|folder| folders.contains_key(&key(folder)))
        {
            let remedy = "Give `diff_folder` a folder elsewhere.";
            return Err(
                Error::usage("", "it lies in a folder that is being checked", remedy).about(diffs),
            );
        }
    }
    Ok(())
}

fn check_inputs(jobs: &[Job], folders: &Folders) -> Result<()> {
    let mut inputs = BTreeSet::new();
    for job in jobs {
        inputs.extend(job.photo.file_path().map(Path::to_path_buf));
        inputs.extend(
            job.targets
                .iter()
                .flat_map(|target| target.options.input_files()),
        );
    }
    for input in inputs {
        let real = resolve(&input);
        let mut replaced = real
            .ancestors()
            .filter(|folder| folders.contains_key(&key(folder)));
        if replaced.any(|folder| own_files(folder).contains(&real)) {
            let cause = "it is one of the files that jigsaw-bake wrote in the output folder";
            return Err(Error::input(
                &input,
                cause,
                "Copy it out of there first, or choose another output folder.",
            ));
        }
    }
    Ok(())
}

impl Target {
    /// Whether a bake into this target's folder could write to `path`, with these settings or others.
    pub fn may_write(&self, path: &Path) -> bool {
        let [folder, path] = [&self.folder, path].map(|path| PathBuf::from(folder_key(path)));
        name_in(&folder, &path).is_some_and(|name| {
            name.is_empty()
                || name.starts_with(HOME)
                || is_export_file(&name)
                || is_numbered_image(&name)
        })
    }
}

/// The same for every spelling of one folder.
pub(super) fn folder_key(folder: &Path) -> String {
    key(&resolve(folder))
}

/// Names that differ only in case are one folder on macOS and Windows, and in a repository checked out there.
fn key(resolved: &Path) -> String {
    resolved.to_string_lossy().to_lowercase()
}

/// The absolute path with links followed, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing = absolute.ancestors().find_map(|start| {
        Some((
            start.canonicalize().ok()?,
            absolute.strip_prefix(start).ok()?,
        ))
    });
    let (mut resolved, rest) = existing.unwrap_or((PathBuf::new(), &absolute));
    for part in rest.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
    }
    resolved
}
