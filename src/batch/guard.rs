//! What is refused before a run writes anything.

use super::{Job, Mode};
use crate::error::{Error, Result};
use crate::output::recorded_files;
use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};

pub(super) fn check_targets(jobs: &[Job], mode: Mode) -> Result<()> {
    let targets = || jobs.iter().flat_map(|job| job.targets.iter().map(move |target| (&job.photo, target)));
    // Names that differ only in case are one folder on macOS and Windows, and in a repository checked out there.
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut folders = HashMap::new();
    for (photo, target) in targets() {
        target.options.check()?;
        if let Some(other) = folders.insert(key(&resolve(&target.folder)), photo.path()) {
            let cause = format!("both {} and {} would be baked there", other.display(), photo.path().display());
            let remedy = if other == photo.path() {
                "List each photo, level and scale once."
            } else {
                "Rename one of them, or bake them apart."
            };
            return Err(Error::usage(target.folder.display(), cause, remedy));
        }
    }
    for diffs in targets().filter_map(|(_, target)| target.diff_folder.as_ref()) {
        if resolve(diffs).ancestors().any(|folder| folders.contains_key(&key(folder))) {
            return Err(Error::usage(
                diffs.display(),
                "it lies in a folder that is being checked",
                "Give --diff-dir a folder elsewhere.",
            ));
        }
    }
    if matches!(mode, Mode::Check { .. }) {
        return Ok(());
    }
    let photos = jobs.iter().filter_map(|job| job.photo.file_path().map(Path::to_path_buf));
    for input in photos.chain(targets().flat_map(|(_, target)| target.options.input_files())).collect::<BTreeSet<_>>() {
        let real = resolve(&input);
        if real
            .ancestors()
            .any(|folder| folders.contains_key(&key(folder)) && recorded_files(folder).any(|file| file == real))
        {
            let cause = "it is part of the bake that this one would replace";
            return Err(Error::input(
                &input,
                cause,
                "Copy it out of the output folder first, or choose another folder with -o.",
            ));
        }
    }
    Ok(())
}

/// The absolute path with links followed, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing =
        absolute.ancestors().find_map(|start| Some((start.canonicalize().ok()?, absolute.strip_prefix(start).ok()?)));
    let (mut resolved, rest) = existing.unwrap_or((PathBuf::new(), &absolute));
    for part in rest.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
    }
    resolved
}
