//! The outlines of figure pieces.

use super::seen::closed;
use super::{Area, Loaded, about, is_svg};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, narrowest_neck, ring_area, total_area};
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
/// Gaps under the first of these shares of a figure's longer side are closed, as no piece could reach into them.
/// Wider ones are closed if its parts do not join otherwise.
const GAPS: [f64; 5] = [0.05, 0.08, 0.12, 0.18, 0.26];
/// The least neck, as a share of that side, by which parts count as joined.
const JOINED: f64 = 0.04;

/// Pieces in the shape of things, to place among the ordinary ones.
#[derive(Clone, Debug)]
pub struct Figures(Arc<Loaded<FigureSet>>);

struct FigureSet {
    figures: Vec<Figure>,
    notes: Vec<String>,
}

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
        Self::of(ANIMALS.map(read).into(), Vec::new(), Vec::new())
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
        Ok(Self::of(figures, Vec::new(), Vec::new()))
    }

    /// One SVG file or picture with a transparent background, or a folder of them. A file in that which is no figure is passed over.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut files = if path.is_dir() {
            files_in(path)?
        } else {
            vec![path.into()]
        };
        let (mut figures, mut faults) = (Vec::new(), Vec::new());
        for file in &files {
            match Area::open(file, None).and_then(|area| Figure::new(&area, file)) {
                Ok(figure) => figures.push(figure),
                Err(error) => faults.push((file, error)),
            }
        }
        if figures.is_empty() {
            return Err(faults.swap_remove(0).1);
        }
        let skipped = faults.iter().flat_map(|(file, error)| {
            about(
                file,
                &[format!(
                    "it is left out of the figures, as {}",
                    error.cause()
                )],
            )
        });
        let notes = skipped.collect();
        files.extend(path.is_dir().then(|| path.into()));
        Ok(Self::of(figures, notes, files))
    }

    fn of(figures: Vec<Figure>, mut notes: Vec<String>, files: Vec<PathBuf>) -> Self {
        notes.extend(figures.iter().flat_map(|figure| figure.area.notes.clone()));
        Self(Loaded::new(
            format!("{figures:?}"),
            FigureSet { figures, notes },
            files,
        ))
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.0.content.notes
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// At least one.
    pub(crate) fn all(&self) -> &[Figure] {
        &self.0.content.figures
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

    /// Holes are filled, and parts are joined.
    fn new(drawn: &Area, path: &Path) -> Result<Self> {
        let (length, mut notes) = (drawn.size.x.max(drawn.size.y), drawn.notes.clone());
        let is_whole = closed(&drawn.rings, 0.002 * length, 0.5).len() == 1;
        let is_joined = |rings: &Vec<Vec<_>>| {
            let neck = || narrowest_neck(rings, length / 200.0).map_or(length, |neck| neck.width);
            rings.len() == 1 && (is_whole || neck() > JOINED * length)
        };
        let tries = || {
            GAPS.iter()
                .map(|gap| closed(&drawn.rings, gap * length, 0.45))
        };
        let mut rings = tries()
            .find(is_joined)
            .or_else(|| tries().next())
            .unwrap_or_default();
        let (whole, parts) = (total_area(&rings), rings.len());
        rings.retain(|ring| ring_area(ring) > 0.8 * whole);
        if rings.is_empty() || Bounds::from_points(&rings[0]).is_empty() {
            return Err(Error::input(
                path,
                "its parts lie too far apart for one piece",
                "Join them, or give each a file of its own.",
            ));
        }
        if parts > 1 {
            notes.push("small parts that lie far from the figure are left out".into());
        }
        Ok(Self {
            name: Photo::file(path).name().to_string_lossy().into(),
            area: Area {
                notes: about(path, &notes),
                ..Area::new(rings)
            },
        })
    }
}
