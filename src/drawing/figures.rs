//! The outlines of figure pieces.

use super::{Area, Loaded, is_svg};
use crate::error::{Error, Result};
use crate::geometry::{areas, narrowest_neck, ring_area, simplified, total_area};
use crate::photo::Photo;
use std::path::{Path, PathBuf};
use std::sync::Arc;

macro_rules! animals {
    ($($name:literal),+) => { [$((concat!($name, ".svg"), include_str!(concat!("animals/", $name, ".svg")))),+] };
}

/// Frozen, in this order and as they are drawn, since they decide cuts.
const ANIMALS: [(&str, &str); 8] = animals!(
    "bird",
    "butterfly",
    "cat",
    "elephant",
    "fish",
    "rabbit",
    "turtle",
    "whale"
);
/// Gaps narrower than this share of a figure's longer side are closed, as no piece could reach into them.
const NARROWEST_GAP: f64 = 0.05;

/// Pieces in the shape of things, to place among the ordinary ones.
#[derive(Clone, Debug)]
pub struct Figures(Arc<Loaded<Vec<Figure>>>);

#[derive(Debug)]
pub(crate) struct Figure {
    pub(crate) name: String,
    /// One ring.
    pub(crate) area: Area,
}

impl Figures {
    /// The built-in set.
    pub fn animals() -> Self {
        // They are drawn in one part, with no gaps to close.
        let read = |(file, text): (&str, &str)| Figure {
            name: file.trim_end_matches(".svg").into(),
            area: Area::from_bytes(file.as_ref(), text.as_bytes())
                .expect("the animals are sound drawings"),
        };
        Self(Loaded::new(ANIMALS.map(read).into(), Vec::new()))
    }

    /// From the name and the contents of each file, as [`Shape::from_bytes`](super::Shape::from_bytes) takes them.
    pub fn from_bytes<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Self> {
        let read = |(name, bytes): (&str, _)| {
            Figure::new(&Area::from_bytes(name.as_ref(), bytes)?, name.as_ref())
        };
        let figures: Vec<_> = files.into_iter().map(read).collect::<Result<_>>()?;
        if figures.is_empty() {
            return Err(Error::usage(
                "`figures`",
                "there are none",
                "Give at least one file.",
            ));
        }
        Ok(Self(Loaded::new(figures, Vec::new())))
    }

    /// One SVG file or picture with a transparent background, or a folder of them.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut files = if path.is_dir() {
            files_in(path)?
        } else {
            vec![path.into()]
        };
        let figures = files
            .iter()
            .map(|file| Figure::new(&Area::open(file)?, file))
            .collect::<Result<_>>()?;
        files.extend(path.is_dir().then(|| path.into()));
        Ok(Self(Loaded::new(figures, files)))
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// At least one.
    pub(crate) fn all(&self) -> &[Figure] {
        &self.0.content
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder
        .read_dir()
        .map_err(|cause| Error::unreadable(folder, &cause))?;
    let shown = entries
        .flatten()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_figure =
        |file: &PathBuf| file.is_file() && (is_svg(file) || Photo::file(file).has_signature());
    let mut files: Vec<_> = shown.map(|entry| entry.path()).filter(is_figure).collect();
    files.sort();
    if files.is_empty() {
        return Err(Error::input(
            folder,
            "there are no figures in this folder",
            "Put SVG files or pictures with transparent backgrounds in it.",
        ));
    }
    Ok(files)
}

impl Figure {
    /// Its narrowest neck, at the size that it is drawn.
    pub(crate) fn neck(&self) -> Option<f64> {
        let step = self.area.size.x.max(self.area.size.y) / 200.0;
        narrowest_neck(&self.area.rings, step).map(|neck| neck.width)
    }

    /// Holes are filled, and small loose parts left out.
    fn new(drawn: &Area, path: &Path) -> Result<Self> {
        let gap = NARROWEST_GAP * drawn.size.x.max(drawn.size.y);
        let outlines = |islands: Vec<areas::Island>| -> Vec<_> {
            islands
                .into_iter()
                .flat_map(|island| island.into_iter().next())
                .collect()
        };
        let rings: Vec<_> = drawn
            .rings
            .iter()
            .map(|ring| simplified(ring, gap / 400.0))
            .collect();
        let closed = outlines(areas::grown(
            &outlines(areas::grown(&rings, gap / 2.0)),
            -0.45 * gap,
        ));
        let whole: f64 = total_area(&closed);
        let Some(ring) = closed
            .into_iter()
            .find(|ring| ring_area(ring) > 0.8 * whole)
        else {
            return Err(Error::input(
                path,
                "it is in several parts, and a figure is one piece",
                "Join them, or give each a file of its own.",
            ));
        };
        Ok(Self {
            name: Photo::file(path).name().to_string_lossy().into(),
            area: Area::new(vec![ring]),
        })
    }
}
