//! `--depfile`: a rule that tells Make or Ninja which files the manifests were made from.

use jigsaw_bake::{Error, ErrorKind, Job, Result};
use std::path::{Path, PathBuf};

pub struct Rule<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> Rule<'a> {
    /// Made before the bake, so that a rule which cannot be written stops it early.
    pub fn new(path: &'a Path, jobs: &[Job], inputs: Vec<PathBuf>) -> Result<Self> {
        let is_ours = |text: &str| {
            text.is_empty()
                || text
                    .lines()
                    .next()
                    .is_some_and(|line| line.ends_with("manifest.json: \\") || line.ends_with("manifest.json:"))
        };
        if path.is_symlink() || (path.exists() && !std::fs::read_to_string(path).is_ok_and(|text| is_ours(&text))) {
            let cause = "it is not a depfile that jigsaw-bake wrote, and will not be overwritten";
            return Err(Error::new(ErrorKind::Output, path.display(), cause, "Give --depfile another name."));
        }
        let manifests =
            jobs.iter().flat_map(|job| &job.targets).map(|target| escape(&target.folder.join("manifest.json")));
        let mut text = manifests.collect::<Result<Vec<_>>>()?.join(" ") + ":";
        for input in inputs {
            text = text + " \\\n  " + &escape(&input)?;
        }
        Ok(Self { path, text: text + "\n" })
    }

    pub fn write(self) -> Result<()> {
        if std::fs::read_to_string(self.path).is_ok_and(|text| text == self.text) {
            return Ok(());
        }
        let folder = self.path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(self.path, self.text))
            .map_err(|cause| Error::unwritable(self.path, &cause))
    }
}

/// Spells a path so that both tools read it as one name. Some characters have no such spelling,
/// and in Make would start a recipe or a variable.
fn escape(path: &Path) -> Result<String> {
    let text = path.to_str().map(|text| if cfg!(windows) { text.replace('\\', "/") } else { text.into() });
    let unsafe_letter = |letter: char| letter.is_control() || "\\;=|*?<>\"`^%".contains(letter);
    let Some(text) = text.filter(|text| !text.contains(unsafe_letter)) else {
        let cause = "Make and Ninja have no common way to spell this name in a depfile";
        return Err(Error::new(
            ErrorKind::Usage,
            path.display(),
            cause,
            "Rename it without control characters or any of \\;=|*?<>\"`^%.",
        ));
    };
    let text = text.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#");
    Ok(if cfg!(windows) { text } else { text.replace(':', "\\:") })
}
