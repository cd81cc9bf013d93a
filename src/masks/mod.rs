//! Mask sets: themes from three PNGs or from a built-in set, and painting new ones.

mod bevel;
mod built_in;
mod check;
mod line;
mod paint;
mod sheet;
mod smooth;
mod themes;
mod trace;

pub(crate) use bevel::Bevel;
pub(crate) use line::{BASELINE, CutLine, blank_of, opposite};
pub(crate) use paint::paint_into;
pub use paint::{Style, StyleOptions, paint_masks};
pub(crate) use sheet::TileLayout;
pub(crate) use themes::Themes;

use crate::digest::Digester;
use crate::error::{Error, Result};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) const FILE_NAMES: [&str; 3] = ["flat.png", "tab.png", "blank.png"];
/// The blank of theme 55 has edge code 255.
const MAX_THEMES: u32 = 56;
/// In pixels. Below 50, a neck is under four texels wide.
const TILE_SIZES: RangeInclusive<u32> = 50..=4096;

/// The shapes and lighting of a bake. Cloning is cheap, and clones share what has been read.
#[derive(Clone)]
pub struct MaskSet(Arc<Shared>);

struct Shared {
    name: String,
    source: Source,
    themes: OnceLock<Arc<Themes>>,
}

enum Source {
    BuiltIn(Style),
    /// In the order of [`FILE_NAMES`], with their folder if they were read from disk.
    Files([Vec<u8>; 3], Option<PathBuf>),
}

impl MaskSet {
    /// A set that is embedded in the library.
    pub fn built_in(style: Style) -> Self {
        Self::new(style.to_string(), Source::BuiltIn(style))
    }

    /// From the contents of `flat.png`, `tab.png` and `blank.png`, in that order.
    pub fn from_bytes(name: impl Into<String>, files: [Vec<u8>; 3]) -> Self {
        Self::new(name.into(), Source::Files(files, None))
    }

    fn new(name: String, source: Source) -> Self {
        let themes = OnceLock::new();
        Self(Arc::new(Shared {
            name,
            source,
            themes,
        }))
    }

    /// Reads `flat.png`, `tab.png` and `blank.png` from a folder. Their contents are checked by
    /// the first bake, or by [`MaskSet::check`].
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        if !folder.is_dir() {
            let remedy = format!(
                "Give a folder with flat.png, tab.png and blank.png, or one of: {}.",
                Style::NAMES.join(", ")
            );
            return Err(Error::input(folder, "no such mask set", remedy));
        }
        let [flat, tab, blank] = FILE_NAMES.map(|name| {
            let path = folder.join(name);
            std::fs::read(&path).map_err(|cause| match cause.kind() {
                std::io::ErrorKind::NotFound => Error::input(
                    &path,
                    "no such file",
                    "A mask set needs flat.png, tab.png and blank.png.",
                ),
                _ => Error::unreadable(&path, &cause),
            })
        });
        // The folder's own name, however it was spelled: the manifest holds no paths.
        let whole_path = folder
            .canonicalize()
            .map_err(|cause| Error::unreadable(folder, &cause))?;
        let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
        let source = Source::Files([flat?, tab?, blank?], Some(folder.into()));
        Ok(Self::new(name.into(), source))
    }

    /// The style's name, or the folder's.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Checks that the set can be baked with, and counts its themes.
    pub fn check(&self) -> Result<usize> {
        Ok(self.themes()?.lines.len())
    }

    /// The files that the set was read from; none unless it was opened from a folder.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.0.source {
            Source::Files(_, Some(folder)) => FILE_NAMES.map(|name| folder.join(name)).into(),
            _ => Vec::new(),
        }
    }

    /// Adds what tells it from any other set.
    pub(crate) fn add_to(&self, digester: &mut Digester) {
        match &self.0.source {
            Source::BuiltIn(style) => digester.add(style.to_string().as_bytes()),
            Source::Files(files, _) => files.iter().for_each(|file| digester.add(file)),
        }
    }

    pub(crate) fn themes(&self) -> Result<&Arc<Themes>> {
        if let Some(themes) = self.0.themes.get() {
            return Ok(themes);
        }
        // Read outside the lock: reading uses the thread pool, which may run another bake on this thread.
        let themes = match &self.0.source {
            Source::BuiltIn(style) => built_in::themes(*style),
            Source::Files(files, folder) => {
                let folder = folder.as_deref().unwrap_or(self.name().as_ref());
                Themes::read(self.name(), folder, files)?
            }
        };
        Ok(self.0.themes.get_or_init(|| themes.into()))
    }
}

impl Default for MaskSet {
    fn default() -> Self {
        Self::built_in(Style::Classic)
    }
}

impl fmt::Debug for MaskSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MaskSet").field(&self.name()).finish()
    }
}
