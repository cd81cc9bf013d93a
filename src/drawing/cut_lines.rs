//! A drawing of a whole cut.

use super::faces::Face;
use super::map::Map;
use super::svg::{self, Drawing, DrawnPath};
use super::{Loaded, lines, placed};
use crate::digest::Digest;
use crate::error::Result;
use crate::geometry::{Bounds, Vector, total_area};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A whole cut, from a user's drawing.
#[derive(Clone, Debug)]
pub struct CutLines(Arc<Loaded<Regions>>);

/// Their bounds start at the origin.
pub(crate) struct Regions {
    pub(crate) faces: Vec<Face>,
    pub(crate) size: Vector,
    /// If the drawing has a real size.
    pub(crate) width_mm: Option<f64>,
    notes: Vec<String>,
}

impl CutLines {
    /// Reads an SVG file. Each region that it fills, or that its lines enclose, is a piece.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_picking(path, None)
    }

    /// The same, from only the layer or the colour that `pick` names.
    pub fn open_picking(path: impl AsRef<Path>, pick: Option<&str>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(path, &svg::read(path)?, pick, vec![path.into()])
    }

    /// From a file's contents. `name` stands for it in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        Self::read(name.as_ref(), bytes, None, Vec::new())
    }

    fn read(name: &Path, bytes: &[u8], pick: Option<&str>, files: Vec<PathBuf>) -> Result<Self> {
        let mut content = Regions::of(svg::parse(bytes, name, pick)?, name)?;
        content.notes = super::about(name, &content.notes);
        let digest = Digest::of(&[bytes, pick.unwrap_or_default().as_bytes()].concat());
        Ok(Self(Arc::new(Loaded {
            content,
            files,
            digest,
        })))
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.0.content.notes
    }

    pub(crate) fn regions(&self) -> &Regions {
        &self.0.content
    }
}

impl Regions {
    fn of(
        Drawing {
            paths,
            page,
            millimetres,
            mut notes,
        }: Drawing,
        path: &Path,
    ) -> Result<Self> {
        let faces = match Map::of(&paths, &mut notes) {
            Some(map) => {
                let holes = paths.iter().filter(|path| path.is_hole());
                map.faces(&Vec::from_iter(holes.flat_map(DrawnPath::area)), &mut notes)
            }
            None => lines::faces(paths, page, path, &mut notes)?,
        };
        let mut areas = vec![0.0; faces.all.len()];
        let pieces = || faces.all.iter().filter(|face| !face.is_sliver);
        pieces().for_each(|face| areas[face.piece] += total_area(&face.rings));
        areas.retain(|&area| area > 0.0);
        areas.sort_by(f64::total_cmp);
        let usual = areas
            .get(areas.len() / 2)
            .ok_or_else(|| lines::encloses_nothing(path))?;
        // Hairs along the border are no part of its size.
        let is_broad = |face: &&Face| {
            !face.is_sliver || lines::is_wide(&face.rings, lines::HAIR * usual.sqrt())
        };
        let bounds = Bounds::from_points(
            faces
                .all
                .iter()
                .filter(is_broad)
                .flat_map(|face| &face.rings[0]),
        );

        let mut faces = faces.in_reading_order(bounds, usual.sqrt()).all;
        for face in &mut faces {
            face.rings = placed(&face.rings, |point| point - bounds.min.to_vector());
        }
        let size = bounds.max - bounds.min;
        Ok(Self {
            faces,
            size,
            width_mm: millimetres.map(|unit| unit * size.x),
            notes,
        })
    }
}
