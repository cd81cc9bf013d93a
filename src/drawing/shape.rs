//! The outline that an ordinary photo is cut to.

use super::{Area, Loaded, about, placed};
use crate::error::Result;
use crate::geometry::{Point, Size, Vector, areas};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const CIRCLE: &str = r#"<circle cx="50" cy="50" r="50"/>"#;
const HEART: &str = r#"<path d="M50 91C38 79 0 56 0 28 0 12 12 0 27 0 37 0 46 6 50 15 54 6 63 0 73 0 88 0 100 12 100 28 100 56 62 79 50 91Z"/>"#;
/// The radius of a rounded corner, as a share of the shorter side.
const ROUNDING: f64 = 0.1;

/// A puzzle's outline.
#[derive(Clone, Debug)]
pub struct Shape(Option<Arc<Loaded<Area>>>);

impl Shape {
    /// `circle`, `heart`, or `rounded`, which is the picture's own rectangle with round corners.
    pub fn built_in(name: &str) -> Option<Self> {
        let element = match name.to_lowercase().as_str() {
            "rounded" => return Some(Self(None)),
            "circle" => CIRCLE,
            "heart" => HEART,
            _ => return None,
        };
        let file = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{element}</svg>"#
        );
        Self::from_bytes("shape.svg", file.as_bytes()).ok()
    }

    /// What a person sees in an SVG file, or where a picture is visible.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_picking(path, None)
    }

    /// The same, from only the layer or the colour of an SVG file that `pick` names.
    pub fn open_picking(path: impl AsRef<Path>, pick: Option<&str>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self::of(Area::open(path, pick)?, path, vec![path.into()]))
    }

    /// From a file's contents. They are read as SVG if `name` ends in `.svg` or `.svgz`.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        let name = name.as_ref();
        Ok(Self::of(Area::from_bytes(name, bytes)?, name, Vec::new()))
    }

    fn of(mut area: Area, name: &Path, files: Vec<PathBuf>) -> Self {
        area.notes = about(name, &area.notes);
        Self(Some(Loaded::new(format!("{area:?}"), area, files)))
    }

    pub(crate) fn notes(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |loaded| &loaded.content.notes)
    }

    /// If it was drawn at a real size.
    pub(crate) fn width_mm(&self) -> Option<f64> {
        self.0.as_ref()?.content.width_mm
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        self.0.as_ref().map_or(&[], |loaded| &loaded.files)
    }

    /// None if it takes the picture's.
    pub(crate) fn proportions(&self) -> Option<Vector> {
        Some(self.0.as_ref()?.content.size)
    }

    /// Stretched over a picture.
    pub(crate) fn rings(&self, size: Size) -> Vec<Vec<Point>> {
        let Some(loaded) = &self.0 else {
            let radius = ROUNDING * f64::from(size.width.min(size.height));
            return areas::grown(
                &areas::grown(&[size.rect().ring()], -radius).concat(),
                radius,
            )
            .concat();
        };
        let scale = size.to_vector().component_div(loaded.content.size);
        placed(&loaded.content.rings, |point| {
            Point::new(point.x * scale.x, point.y * scale.y)
        })
    }
}
