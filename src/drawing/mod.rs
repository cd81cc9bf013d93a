//! Users' drawings as lines and areas: a puzzle's shape, its figure pieces, or all of its cut.

mod cut_lines;
mod faces;
mod figures;
mod limits;
mod lines;
mod map;
mod markup;
mod seen;
mod shape;
mod svg;

pub use cut_lines::CutLines;
pub(crate) use cut_lines::Regions;
pub(crate) use figures::Figure;
pub use figures::Figures;
pub use shape::Shape;

use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, Vector, areas, ring_area, simplified, smoothed};
use crate::photo::Photo;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In a picture of a shape, islands and holes under this many pixels are left out.
const DUST: f64 = 12.0;
/// Its outline is smoothed for so many rounds, and kept to so many pixels, as it may be drawn much larger than it was traced.
const SMOOTHING: usize = 8;
const TOLERANCE: f64 = 0.03;

/// What was made of some files. Its debug form is a digest of them, which is what tells a bake that they have changed.
struct Loaded<T> {
    content: T,
    /// Those that lie on disk.
    files: Vec<PathBuf>,
    digest: Digest,
}

impl<T> Loaded<T> {
    /// `deciding` is all of the content that a bake depends on.
    fn new(deciding: String, content: T, files: Vec<PathBuf>) -> Arc<Self> {
        let digest = Digest::of(deciding.as_bytes());
        Arc::new(Self {
            content,
            files,
            digest,
        })
    }
}

impl<T> fmt::Debug for Loaded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digest.fmt(f)
    }
}

/// An area whose bounds start at the origin. Its rings run clockwise round islands.
pub(crate) struct Area {
    pub(crate) rings: Vec<Vec<Point>>,
    pub(crate) size: Vector,
    /// If it was drawn at a real size.
    width_mm: Option<f64>,
    /// What was left out of its drawing.
    notes: Vec<String>,
}

/// Its notes are left out, as they name a file's path.
impl fmt::Debug for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (&self.rings, self.width_mm).fmt(f)
    }
}

impl Area {
    fn new(rings: Vec<Vec<Point>>) -> Self {
        let bounds = Bounds::from_points(rings.iter().flatten());
        let rings = placed(&rings, |point| point - bounds.min.to_vector());
        Self {
            rings,
            size: bounds.max - bounds.min,
            width_mm: None,
            notes: Vec::new(),
        }
    }

    fn open(path: &Path, pick: Option<&str>) -> Result<Self> {
        if is_svg(path) {
            seen::area(svg::parse(&svg::read(path)?, path, pick)?, path)
        } else {
            Self::of_alpha(&Photo::file(path))
        }
    }

    fn from_bytes(name: &Path, bytes: &[u8]) -> Result<Self> {
        if is_svg(name) {
            seen::area(svg::parse(bytes, name, None)?, name)
        } else {
            Self::of_alpha(&Photo::from_bytes(name, bytes.into()))
        }
    }

    /// Where a picture is visible.
    fn of_alpha(photo: &Photo) -> Result<Self> {
        let (path, picture) = (photo.path(), photo.decode()?);
        let rings = if picture.is_opaque() {
            Vec::new()
        } else {
            picture.contours()
        };
        let rings: Vec<_> = rings
            .into_iter()
            .filter(|ring| ring_area(ring).abs() > DUST)
            .map(|ring| simplified(&smoothed(&ring, SMOOTHING, None), TOLERANCE))
            .collect();
        if rings.is_empty() {
            let remedy = "Give an SVG, or a picture of a shape on a transparent background.";
            return Err(Error::input(path, "its alpha shows no shape", remedy));
        }
        Ok(Self::new(areas::union(&rings).concat()))
    }
}

fn is_svg(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("svg") || ending.eq_ignore_ascii_case("svgz")
    })
}

/// Each clause as a sentence that names the file.
fn about(path: &Path, notes: &[String]) -> Vec<String> {
    notes
        .iter()
        .map(|note| format!("{}: {note}.", path.display()))
        .collect()
}

pub(crate) fn placed(rings: &[Vec<Point>], place: impl Fn(Point) -> Point) -> Vec<Vec<Point>> {
    rings
        .iter()
        .map(|ring| ring.iter().copied().map(&place).collect())
        .collect()
}
