//! `--depfile`: a rule that tells Make or Ninja which files the manifests were made from.

use jigsaw_bake::{Error, ErrorKind, Job, Result};
use std::fs;
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_128;

/// In the current folder. It holds a link for each input whose name a build tool would misread.
const LINKS: &str = ".jigsaw-bake-inputs";

pub struct Rule<'a> {
    path: &'a Path,
    text: String,
    links: Vec<Link>,
}

struct Link {
    path: PathBuf,
    input: PathBuf,
}

impl<'a> Rule<'a> {
    pub fn of_jobs(path: &'a Path, jobs: &[Job], inputs: Vec<PathBuf>) -> Result<Self> {
        let targets = || jobs.iter().flat_map(|job| &job.targets);
        let manifests = targets()
            .map(|target| target.folder.join("manifest.json"))
            .collect();
        Self::new(
            path,
            targets().any(|target| target.may_write(path)),
            manifests,
            inputs,
        )
    }

    /// Made before the bake, so that a rule which cannot be written stops it early.
    pub fn new(
        path: &'a Path,
        is_taken: bool,
        manifests: Vec<PathBuf>,
        inputs: Vec<PathBuf>,
    ) -> Result<Self> {
        check_free(path)?;
        if is_taken {
            let cause = "a bake's own file has that name";
            let remedy = "Give --depfile another, such as manifest.json.d.";
            return Err(Error::new(ErrorKind::Output, path.display(), cause, remedy));
        }
        // Ninja refuses a target that its build file does not name, so the rule has just one.
        let named = manifests
            .iter()
            .find(|manifest| manifest.with_added_extension("d") == path);
        let mut text = escape(
            named
                .or(manifests.first())
                .map_or(Path::new("manifest.json"), PathBuf::as_path),
        )? + ":";

        let (mut links, mut without_recipe) = (Vec::new(), String::new());
        for input in inputs {
            let mut name = escape(&input)?;
            if cfg!(unix) && is_misread(&name) {
                name = escape(&links.push_mut(Link::new(&input)?).path)?;
            }
            text += &format!(" \\\n  {name}");
            // With a rule of its own, an input that is deleted makes Make run the bake, not stop.
            without_recipe += &format!("{name}:\n");
        }
        Ok(Self {
            path,
            text: format!("{text}\n\n{without_recipe}"),
            links,
        })
    }

    pub fn write(self) -> Result<()> {
        for link in &self.links {
            link.make()
                .map_err(|cause| Error::unwritable(&link.path, &cause))?;
        }
        if fs::read_to_string(self.path).is_ok_and(|text| text == self.text) {
            return Ok(());
        }
        check_free(self.path)?;
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(self.path, self.text));
        written.map_err(|cause| Error::unwritable(self.path, &cause))
    }
}

fn check_free(path: &Path) -> Result<()> {
    let is_ours = |text: String| {
        let first_line = text.lines().next();
        let target = first_line.map(|line| line.trim_end_matches(" \\"));
        target.is_none_or(|target| {
            target.ends_with("manifest.json:") || target.ends_with("index.json:")
        })
    };
    if path.is_symlink() || (path.exists() && !fs::read_to_string(path).is_ok_and(is_ours)) {
        let cause = "it is not a depfile that jigsaw-bake wrote, and will not be overwritten";
        return Err(Error::new(
            ErrorKind::Output,
            path.display(),
            cause,
            "Give --depfile another name.",
        ));
    }
    Ok(())
}

/// Ninja 1.11 ends a name at `'` and `&`, however they are escaped. Make takes brackets for a
/// wildcard, a leading `~` for a home folder, and a closing parenthesis for an archive's member.
fn is_misread(name: &str) -> bool {
    name.contains(['\'', '&', '[']) || name.starts_with('~') || name.ends_with(')')
}

impl Link {
    /// Both tools take a link's time from the file that it leads to.
    fn new(input: &Path) -> Result<Self> {
        let input = std::path::absolute(input).map_err(|cause| Error::unreadable(input, &cause))?;
        let digest = XxHash3_128::oneshot(input.as_os_str().as_encoded_bytes());
        Ok(Self {
            path: Path::new(LINKS).join(format!("{digest:032x}")),
            input,
        })
    }

    fn make(&self) -> std::io::Result<()> {
        if fs::create_dir(LINKS).is_ok() {
            fs::write(Path::new(LINKS).join(".gitignore"), "*\n")?;
        }
        #[cfg(unix)]
        let made = std::os::unix::fs::symlink(&self.input, &self.path);
        #[cfg(not(unix))]
        let made = Err(std::io::Error::other(format!(
            "no link can lead to {}",
            self.input.display()
        )));
        if self.path.is_symlink() { Ok(()) } else { made }
    }
}

/// Spells a path so that both tools read it as one name. Some characters have no such spelling,
/// and in Make would start a recipe or a variable.
fn escape(path: &Path) -> Result<String> {
    let text = path.to_str().map(|text| {
        if cfg!(windows) {
            text.replace('\\', "/")
        } else {
            text.into()
        }
    });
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
    let text = text
        .replace('$', "$$")
        .replace(' ', "\\ ")
        .replace('#', "\\#");
    Ok(if cfg!(windows) {
        text
    } else {
        text.replace(':', "\\:")
    })
}
