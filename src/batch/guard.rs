//! What is refused before a run writes anything.

use super::recover::own_files;
use super::{Job, Mode, Target};
use crate::error::{Error, Result};
use crate::export::{is_export_file, is_numbered_image};
use crate::output::{HOME, folded, name_in};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

/// The photo that is baked into each folder, by [`folder_key`].
type Folders<'a> = HashMap<String, &'a Path>;

/// `pack` is the folder that holds all targets, if they are a pack's puzzles. `inputs` are read beside the jobs' own.
pub(super) fn check_targets(
    jobs: &[Job],
    pack: Option<&Path>,
    inputs: Vec<PathBuf>,
    mode: Mode,
) -> Result<()> {
    let mut folders: Folders = pack
        .into_iter()
        .map(|pack| (folder_key(pack), pack))
        .collect();
    for job in jobs {
        for target in &job.targets {
            if let Some(other) = folders.insert(folder_key(&target.folder), job.photo.path()) {
                return Err(collision(&target.folder, other, job.photo.path()));
            }
        }
    }
    match mode {
        Mode::Check { .. } => check_diff_folders(jobs, &folders),
        Mode::Update | Mode::Force => check_inputs(jobs, inputs, &folders),
    }
}

fn collision(folder: &Path, first: &Path, second: &Path) -> Error {
    let remedy = if resolve(first) == resolve(second) {
        "List each photo, level and scale once."
    } else if first.parent() == second.parent() {
        "Rename one of them, or bake them apart."
    } else {
        "Rename one of them, or keep their folders apart: with {path} in the output folder, as in 'out/{path}', or for a pack by giving the folder that holds both."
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

fn check_inputs(jobs: &[Job], inputs: Vec<PathBuf>, folders: &Folders) -> Result<()> {
    let mut inputs = BTreeSet::from_iter(inputs);
    for job in jobs {
        inputs.extend(job.photo.file_path().map(Path::to_path_buf));
        inputs.extend(
            job.targets
                .iter()
                .flat_map(|target| target.options.input_files()),
        );
    }
    let mut ours: HashMap<PathBuf, HashSet<PathBuf>> = HashMap::new();
    for input in inputs {
        let real = resolve(&input);
        let mut replaced = real
            .ancestors()
            .filter(|folder| folders.contains_key(&key(folder)));
        let wrote_it = |folder: &Path| {
            let list = || own_files(folder).into_iter().collect();
            ours.entry(folder.into())
                .or_insert_with(list)
                .contains(&real)
        };
        if replaced.any(wrote_it) {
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
        folded_name_in(&self.folder, path).is_some_and(|name| {
            name.is_empty()
                || name.starts_with(HOME)
                || is_export_file(&name)
                || is_numbered_image(&name)
        })
    }
}

/// The name that `path` has in `folder`, however either is spelled.
pub(super) fn folded_name_in(folder: &Path, path: &Path) -> Option<String> {
    name_in(folder_key(folder).as_ref(), folder_key(path).as_ref())
}

/// The same for every spelling of one folder.
pub(super) fn folder_key(folder: &Path) -> String {
    key(&resolve(folder))
}

fn key(resolved: &Path) -> String {
    folded(&resolved.to_string_lossy())
}

/// The absolute path with links followed, as far as it exists.
pub(super) fn resolve(path: &Path) -> PathBuf {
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
