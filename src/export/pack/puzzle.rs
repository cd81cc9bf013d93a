//! The files of one puzzle of a pack: its picture, its thumbnail, its entry, and any dies that are its alone.

use super::ForEngines;
use super::die::Die;
use super::index::{Entry, Info, LevelEntry};
use super::names::{PUZZLE_FILE, PUZZLES, is_shared_die};
use crate::codec::Encoding;
use crate::cut::Grid;
use crate::error::Result;
use crate::export::text::json;
use crate::export::{PictureEncoder, Summary};
use crate::geometry::{Point, Rect};
use crate::photo::Picture;
use crate::sink::Sink;
use rayon::prelude::*;
use std::sync::Arc;

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL: u32 = 320;

pub(crate) struct PackedPuzzle<'a> {
    pub(crate) name: &'a str,
    pub(crate) info: Option<Info>,
    pub(crate) picture: PictureEncoder,
    pub(crate) levels: Vec<PackedLevel>,
    pub(crate) encoding: Encoding,
}

/// A die as it lies on a puzzle's picture.
pub(crate) struct PackedLevel {
    pub(crate) die: Arc<Die>,
    /// The part of the picture that it is stretched over. A backing may reach past the picture.
    pub(crate) rect: Rect,
    /// Whether it lies a quarter turn clockwise.
    pub(crate) is_turned: bool,
    /// In place of that part, where only a shape's letters or islands show the photo.
    pub(crate) redrawn: Option<Picture>,
}

impl PackedPuzzle<'_> {
    /// Returns its entry of the index, and the summary of each level.
    pub(super) fn write(self, out: &ForEngines) -> Result<(Entry, Vec<Summary>)> {
        let path = |file: &str| format!("{PUZZLES}/{}/{file}", self.name);
        let (picture, thumbnail) = rayon::join(
            || self.picture.put(out, &path("picture")),
            || self.thumbnail()?.put(out, &path("thumbnail")),
        );
        let (picture, thumbnail, size) = (
            out.stored(&picture?),
            out.stored(&thumbnail?),
            self.picture.pixels.size(),
        );
        let levels: Vec<_> = self
            .levels
            .par_iter()
            .map(|level| self.write_level(level, out))
            .collect();
        let (levels, summaries) = levels.into_iter().collect::<Result<_>>()?;
        let entry = Entry {
            name: self.name.into(),
            picture,
            thumbnail,
            width: size.width,
            height: size.height,
            info: self.info,
            levels,
        };
        out.put_json(&path(PUZZLE_FILE), json(&entry) + "\n")?;
        Ok((entry, summaries))
    }

    fn thumbnail(&self) -> Result<PictureEncoder> {
        let size = self.picture.pixels.size();
        let factor = (f64::from(THUMBNAIL) / f64::from(size.width.max(size.height))).min(1.0);
        let small = self.picture.pixels.clone().resized(size.scaled(factor))?;
        Ok(PictureEncoder::new(small, self.encoding, None))
    }

    fn write_level(&self, level: &PackedLevel, out: &ForEngines) -> Result<(LevelEntry, Summary)> {
        let (die, rect) = (level.die.entry(), level.rect);
        if !is_shared_die(&die.file) {
            level.die.write(self.encoding.compression, out)?;
        }
        let put = |redrawn| {
            let stem = format!("{}picture", die.file.trim_end_matches("json"));
            PictureEncoder::new(redrawn, self.encoding, None)
                .put(out, &stem)
                .map(|name| out.stored(&name))
        };
        let summary = level.summary(&self.picture.pixels);
        let is_whole = rect == self.picture.pixels.size().rect();
        let entry = LevelEntry {
            name: die.name.clone(),
            cut: die.cut.clone(),
            file: die.file.clone(),
            pieces: summary.pieces,
            featureless: summary.featureless,
            rect: (!is_whole).then_some([
                rect.x.into(),
                rect.y.into(),
                rect.width.into(),
                rect.height.into(),
            ]),
            turned: level.is_turned,
            picture: level.redrawn.clone().map(put).transpose()?,
        };
        Ok((entry, summary))
    }
}

impl PackedLevel {
    /// In pixels of the picture.
    pub(crate) fn cell_size(&self) -> f64 {
        let cut = &self.die.cut;
        cut.unit * (self.rect.size().area() as f64 / cut.size.area() as f64).sqrt()
    }

    fn in_picture(&self, point: Point) -> Point {
        let mut share = point
            .to_vector()
            .component_div(self.die.cut.size.to_vector());
        if self.is_turned {
            (share.x, share.y) = (1.0 - share.y, share.x);
        }
        self.rect.corners()[0] + share.component_mul(self.rect.size().to_vector())
    }

    fn summary(&self, picture: &Picture) -> Summary {
        let (cut, cell_size) = (&self.die.cut, self.cell_size());
        let cells = cut.graph.cells.iter();
        let featureless =
            cells.filter(|cell| picture.is_featureless(self.in_picture(cell.center), cell_size));
        let mut summary = Summary::new(cut, None, featureless.count());
        summary.picture = self.rect.size();
        if self.is_turned {
            summary.grid = cut
                .grid
                .and_then(|grid| Grid::new(grid.rows(), grid.columns()).ok());
        }
        summary
    }
}
