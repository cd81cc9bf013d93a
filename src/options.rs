//! The settings of one bake.

use crate::bake::Fit;
use crate::codec::{Compression, ImageFormat};
use crate::cut::{Lattice, Level, Pattern, Silhouette, check_count};
use crate::error::{Error, ErrorKind, Result, check_range};
use crate::export::{Export, Exports, UvOrigin, not_plain};
use crate::masks::MaskSet;
use crate::output::{Digest, Digester};
use crate::photo::Photo;
use crate::render::{Back, Layer, Look, Shadow};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Everything but the photo that decides a bake's files. The defaults are the command line's.
#[derive(Clone, Debug)]
pub struct Options {
    /// The grid, or the number of pieces.
    pub level: Level,
    /// The pattern of cells. Any but the grid needs [`Level::Pieces`].
    pub lattice: Lattice,
    /// How uneven the cells are, from 0 to 1. By default 0.4 for Voronoi cells and 0 for the rest.
    pub irregularity: Option<f64>,
    /// Whether the puzzle takes the shape of the picture's visible part.
    pub silhouette: Silhouette,
    /// Picks the tabs.
    pub seed: u32,
    /// The shapes and their lighting.
    pub masks: MaskSet,
    /// Shrinks the picture first, so that its longer side is at most this many pixels.
    pub max_size: Option<u32>,
    /// What to do where the grid's cells would not be square.
    pub fit: Fit,
    /// Bakes the same cut at this many times the size, from 0.01 to 4.
    pub scale: f64,
    /// The bevel, the overlap and the outline.
    pub look: Look,
    /// Further images for each piece.
    pub layers: BTreeSet<Layer>,
    /// The settings of [`Layer::Shadow`].
    pub shadow: Shadow,
    /// What [`Layer::Back`] shows.
    pub back: Back,
    /// Whether to trim each sprite to its piece. If not, all have one size and cover their UV rects.
    pub trim: bool,
    /// The corner that UV rects count from.
    pub uv_origin: UvOrigin,
    /// The file format of the images.
    pub format: ImageFormat,
    /// Speed against file size.
    pub compression: Compression,
    /// Which files to write.
    pub exports: Exports,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::Pieces(24),
            lattice: Lattice::default(),
            irregularity: None,
            silhouette: Silhouette::default(),
            seed: 0,
            masks: MaskSet::default(),
            max_size: None,
            fit: Fit::default(),
            scale: 1.0,
            look: Look::default(),
            layers: BTreeSet::new(),
            shadow: Shadow::default(),
            back: Back::default(),
            trim: true,
            uv_origin: UvOrigin::default(),
            format: ImageFormat::default(),
            compression: Compression::default(),
            exports: Exports::default(),
        }
    }
}

impl Options {
    /// Refuses settings that are wrong whatever the photo.
    pub(crate) fn check(&self) -> Result<()> {
        if let Level::Pieces(pieces) = self.level {
            check_count(&format!("`Level::Pieces = {pieces}`"), pieces.into())?;
        }
        if self.lattice != Lattice::Grid && matches!(self.level, Level::Grid(_)) {
            return Err(Error::usage(
                format!("`lattice = {}`", self.lattice),
                "it has no columns and rows",
                "Size it with `Level::Pieces` in place of `Level::Grid`.",
            ));
        }
        if self.lattice != Lattice::Grid && self.fit == Fit::Crop {
            return Err(Error::usage(
                "`fit = crop`",
                format!("a {} lattice has no square cells to crop to", self.lattice),
                "Leave it out.",
            ));
        }
        self.check_exports()?;
        check_range("irregularity", self.pattern().irregularity, 0.0..=1.0)?;
        check_range("scale", self.scale, 0.01..=4.0)?;
        check_range("look.outline", self.look.outline, 0.0..=200.0)?;
        check_range("shadow.blur", self.shadow.blur.unwrap_or(0.0), 0.0..=500.0)?;
        self.shadow
            .offset
            .into_iter()
            .flatten()
            .try_for_each(|offset| check_range("shadow.offset", offset, -1000.0..=1000.0))?;
        check_range("max_size", self.max_size.unwrap_or(16), 16..=1_000_000)?;
        check_range("look.bevel", self.look.bevel, 0.0..=4.0)?;
        check_range("look.light", self.look.light, -720.0..=720.0)?;
        check_range("look.overlap", self.look.overlap, -64.0..=64.0)
    }

    fn check_exports(&self) -> Result<()> {
        let exports = &self.exports;
        if exports.has(Export::Runtime) {
            let refuse =
                |cause: &str, undo: &str| Err(not_plain("`exports.list = runtime`", ErrorKind::Usage, cause, undo));
            if self.lattice != Lattice::Grid {
                return refuse(&format!("the lattice is {}", self.lattice), "Leave out `lattice`");
            }
            if self.pattern().irregularity > 0.0 {
                return refuse("this one is irregular", "Leave out `irregularity`");
            }
        }
        let png_only = [Export::Unity, Export::Libgdx].into_iter().find(|&export| exports.has(export));
        if let Some(export) = png_only.filter(|_| self.format == ImageFormat::Webp) {
            return Err(Error::usage(
                format!("`exports.list = {export}`"),
                "that engine does not read WebP",
                "Use `format = png`.",
            ));
        }
        if !self.layers.is_empty() && !exports.has_sprites() {
            let remedy = "Add `exports.list = atlas`, or leave out the layers.";
            return Err(Error::usage("`exports.pieces = false`", "it leaves no file for the layers to go in", remedy));
        }
        exports.check()
    }

    pub(crate) fn pattern(&self) -> Pattern {
        let irregularity = self.irregularity.unwrap_or(if self.lattice == Lattice::Voronoi { 0.4 } else { 0.0 });
        Pattern { lattice: self.lattice, level: self.level, irregularity, seed: self.seed }
    }

    pub(crate) fn back_photo(&self) -> Option<&Photo> {
        self.back.photo().filter(|_| self.layers.contains(&Layer::Back))
    }

    /// The files, beside the photo, that a bake reads.
    pub fn input_files(&self) -> Vec<PathBuf> {
        self.masks.paths().into_iter().chain(self.back_photo().and_then(Photo::file_path).map(PathBuf::from)).collect()
    }

    /// Changes whenever the files could: with the photo, the masks, any setting or the tool's version.
    pub(crate) fn digest(&self, photo: &Photo, content: &Digest) -> Result<Digest> {
        // The debug form names every field, so a new setting cannot be left out.
        let settings = format!("{} {:?} {} {self:?}", env!("CARGO_PKG_VERSION"), photo.name(), content.as_str());
        let mut digester = Digester::default();
        digester.add(settings.as_bytes());
        self.masks.contents().into_iter().for_each(|file| digester.add(file));
        if let Some(back) = self.back_photo() {
            back.write_content(&mut digester)?;
        }
        Ok(digester.finish())
    }
}
