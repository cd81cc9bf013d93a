//! Turns photos, folders of photos and a list of levels into jobs with an output folder each.

use super::placeholders::fill;
use super::{Job, Target};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::output::recorded_files;
use crate::photo::Photo;
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// In a folder, files with these endings count as photos even if damaged, so that they are reported.
const EXTENSIONS: [&str; 15] =
    ["jpg", "jpeg", "jpe", "jfif", "png", "webp", "tif", "tiff", "gif", "bmp", "tga", "jxl", "heic", "heif", "avif"];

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
    photos: Vec<Photo>,
    /// The searched folders and subfolders that photos were found in.
    folders: BTreeSet<PathBuf>,
}

impl Catalogue {
    /// Adds one photo.
    pub fn add_photo(&mut self, photo: Photo) {
        self.photos.push(photo);
    }

    /// Adds the photos in a folder and its subfolders, by name. Hidden files and the tool's own output are left out.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let before = self.photos.len();
        let unreadable = |cause: walkdir::Error| {
            let path = cause.path().unwrap_or(folder).to_path_buf();
            Error::unreadable(&path, &cause.into())
        };
        let root = folder.canonicalize().map_err(|cause| Error::unreadable(folder, &cause))?;
        let mut ours: HashSet<PathBuf> = root.ancestors().skip(1).flat_map(recorded_files).collect();
        let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = entry.map_err(unreadable)?;
            let (path, is_folder) = (entry.path(), entry.depth() == 0 || entry.file_type().is_dir());
            let real = root.join(path.strip_prefix(folder).unwrap_or(path));
            let hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            if is_folder && hidden {
                entries.skip_current_dir();
            } else if is_folder {
                ours.extend(recorded_files(&real).chain(listed_files(&real)));
            } else if !hidden && !ours.contains(&real) && is_photo(path) {
                self.photos.push(Photo::file(path));
                self.folders.extend(path.ancestors().skip(1).take(entry.depth()).map(Path::to_path_buf));
            }
        }
        if self.photos.len() == before {
            return Err(Error::input(
                folder,
                "there are no photos in this folder",
                "Give a photo, or a folder that holds some.",
            ));
        }
        Ok(())
    }

    /// The files and folders that the photos came from.
    pub fn input_files(&self) -> Vec<PathBuf> {
        self.photos
            .iter()
            .filter_map(Photo::file_path)
            .map(Path::to_path_buf)
            .chain(self.folders.iter().cloned())
            .collect()
    }

    /// One job for each photo, with one target for each variant.
    ///
    /// `out` may hold `{name}`, `{level}` and `{scale}`. Whatever else is needed to keep the bakes apart
    /// becomes a subfolder. `diffs` gets a subfolder for each bake, if there are several.
    pub fn jobs(&self, variants: &[Variant], out: Option<&Path>, diffs: Option<&Path>) -> Result<Vec<Job>> {
        let many_photos = self.photos.len() > 1 || !self.folders.is_empty();
        let many_levels = variants.iter().any(|variant| variant.level != variants[0].level);
        let many_scales = variants.iter().any(|variant| variant.scale != variants[0].scale);
        let complete = |pattern: &Path| {
            let has = |placeholder: &str| pattern.to_string_lossy().contains(placeholder);
            let plain = !has("{name}") && !has("{level}") && (many_photos || many_levels);
            let needed =
                [("{name}", many_photos || plain), ("{level}", many_levels || plain), ("{scale}", many_scales)];
            needed
                .into_iter()
                .filter(|&(placeholder, needed)| needed && !has(placeholder))
                .fold(pattern.to_path_buf(), |path, (placeholder, _)| path.join(placeholder))
        };
        if out.is_some_and(|out| out.as_os_str().is_empty()) {
            return Err(Error::usage("-o", "the folder's name is empty", "Use . for the current folder."));
        }
        let (out, diffs) = (complete(out.unwrap_or(Path::new("{name}-pieces"))), diffs.map(complete));
        let job = |photo: &Photo| {
            let target = |variant: &Variant| {
                let values = [
                    ("{name}", photo.name()),
                    ("{level}", OsStr::new(&variant.level)),
                    ("{scale}", OsStr::new(&variant.scale)),
                ];
                let diff_folder = diffs.as_ref().map(|diffs| fill(diffs, &values)).transpose()?;
                Ok(Target { options: variant.options.clone(), folder: fill(&out, &values)?, diff_folder })
            };
            Ok(Job { photo: photo.clone(), targets: variants.iter().map(target).collect::<Result<_>>()? })
        };
        self.photos.iter().map(job).collect()
    }
}

fn is_photo(path: &Path) -> bool {
    let known =
        path.extension().is_some_and(|ending| EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known)));
    !path.is_dir() && (known || (path.is_file() && Photo::file(path).has_signature()))
}

/// The files that a manifest in `folder` names: a bake is still ours where its record was not kept.
fn listed_files(folder: &Path) -> Vec<PathBuf> {
    fn collect(value: &serde_json::Value, folder: &Path, files: &mut Vec<PathBuf>) {
        files.extend(value.as_str().filter(|text| text.contains('.')).map(|name| folder.join(name)));
        let children = value
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.values())
            .chain(value.as_array().into_iter().flatten());
        children.for_each(|child| collect(child, folder, files));
    }
    let mut files = Vec::new();
    if recorded_files(folder).next().is_none()
        && let Ok(json) = std::fs::read(folder.join(crate::export::MANIFEST))
        && let Ok(manifest) = serde_json::from_slice::<serde_json::Value>(&json)
        && manifest.get("uv_origin").is_some()
    {
        collect(&manifest, folder, &mut files);
    }
    files
}
