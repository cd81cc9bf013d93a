//! The outline that an ordinary photo is cut to.

use super::{Area, Read, placed, svg};
use crate::digest::Digest;
use crate::error::Result;
use crate::geometry::{Point, Size, Vector, areas};
use std::path::{Path, PathBuf};

const CIRCLE: &str = r#"<circle cx="50" cy="50" r="50"/>"#;
const HEART: &str = r#"<path d="M50 91C38 79 0 56 0 28 0 12 12 0 27 0 37 0 46 6 50 15 54 6 63 0 73 0 88 0 100 12 100 28 100 56 62 79 50 91Z"/>"#;
/// The radius of a rounded corner, as a share of the shorter side.
const ROUNDING: f64 = 0.1;

/// A puzzle's outline.
#[derive(Clone, Debug)]
pub struct Shape(Option<Read<Area>>);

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
        Some(Self::of(
            svg::area(file.as_bytes(), name.as_ref()).ok()?,
            Vec::new(),
        ))
    }

    /// What an SVG file paints, or where a picture is visible.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::of(
            Area::read(path.as_ref())?,
            vec![path.as_ref().into()],
        ))
    }

    fn of(area: Area, files: Vec<PathBuf>) -> Self {
        Self(Some(Read {
            digest: Digest::of(format!("{area:?}").as_bytes()),
            content: area.into(),
            files,
        }))
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        self.0.as_ref().map_or(&[], |read| &read.files)
    }

    /// None if it takes the picture's.
    pub(crate) fn proportions(&self) -> Option<Vector> {
        Some(self.0.as_ref()?.content.size)
    }

    /// Stretched over a picture.
    pub(crate) fn rings(&self, size: Size) -> Vec<Vec<Point>> {
        let Some(read) = &self.0 else {
            let radius = ROUNDING * f64::from(size.width.min(size.height));
            return areas::grown(
                &areas::grown(&[size.rect().ring()], -radius).concat(),
                radius,
            )
            .concat();
        };
        let scale = size.to_vector().component_div(read.content.size);
        placed(&read.content.rings, |point| {
            Point::new(point.x * scale.x, point.y * scale.y)
        })
    }
}
