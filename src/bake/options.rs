//! The settings of one bake, and each stage's share of them.

use super::{Aspect, Fit};
use crate::chance::seed_of_name;
use crate::choice::choice;
use crate::codec::{Compression, Encoding, ImageFormat};
use crate::color::Color;
use crate::cut::{Lattice, Level, Pattern, Tabs};
use crate::digest::{Digest, Digester};
use crate::drawing::{CutLines, Figures, Shape};
use crate::error::{Error, Result, check_range};
use crate::export::{self, Export, Exports};
use crate::geometry::Size;
use crate::manifest::{self, UvOrigin};
use crate::masks::MaskSet;
use crate::photo::Photo;
use crate::render::{self, Back, Layer, Look, Shadow};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::PathBuf;

const VERSION: &str = env!("CARGO_PKG_VERSION");

choice! {
    /// Whether the puzzle takes the shape of the picture's visible part.
    #[derive(Default)]
    #[non_exhaustive]
    Silhouette {
        /// If a transparent background reaches the picture's border
        #[default]
        Auto = "auto",
        /// Always, so that transparent holes are cut out too
        On = "on",
        /// Never: the puzzle is the whole rectangle, on the background
        Off = "off",
    }
}

/// Everything but the photo that decides a bake's files. The defaults are the command line's.
#[derive(Clone, Debug)]
pub struct Options {
    /// The grid, or the number of pieces.
    pub level: Level,
    /// The pattern of cells. Any but the grid needs [`Level::Pieces`].
    pub lattice: Lattice,
    /// How uneven the cells are, from 0 to 1. By default 0.4 for Voronoi cells, 0.6 for a hand cut and 0 for the rest.
    pub irregularity: Option<f64>,
    /// Whether the puzzle takes the shape of the picture's visible part.
    pub silhouette: Silhouette,
    /// An outline to cut the photo to.
    pub shape: Option<Shape>,
    /// The whole cut, in place of a lattice and its tabs.
    pub cut_lines: Option<CutLines>,
    /// Figure pieces to spread among the others.
    pub figures: Option<Figures>,
    /// How many. By default one in 25 pieces, up to 40.
    pub figure_count: Option<u32>,
    /// The colour of a silhouette's backing, and of what is clear within any other outline.
    pub background: Color,
    /// First makes each pixel a square this many wide, from 1 to 64.
    pub enlarge: u32,
    /// Picks the tabs.
    pub seed: u32,
    /// Whether each photo takes its seed from its name, in place of `seed`.
    pub seed_from_name: bool,
    /// Which way the tabs point.
    pub tabs: Tabs,
    /// The shapes and their lighting.
    pub masks: MaskSet,
    /// Crops the photo to a ratio.
    pub aspect: Option<Aspect>,
    /// The point that a crop keeps nearest its middle, in fractions of the photo from its top left.
    pub focus: [f64; 2],
    /// Shrinks the picture first, so that its longer side is at most this many pixels.
    pub max_size: Option<u32>,
    /// What to do where the grid's cells would not be square.
    pub fit: Fit,
    /// Bakes the same cut at this many times the size, from 0.01 to 4.
    pub scale: f64,
    /// The bevel, the groove, the overlap and the outline.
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
    /// From 1 to 100, for lossy pictures and sprites. The sprites are then WebP, whatever `format` is.
    pub quality: Option<u8>,
    /// Speed against file size.
    pub compression: Compression,
    /// Which files to write.
    pub exports: Exports,
}

impl Default for Options {
    fn default() -> Self {
        let pattern = Pattern::default();
        Self {
            level: pattern.level,
            lattice: pattern.lattice,
            irregularity: pattern.irregularity,
            silhouette: Silhouette::default(),
            seed: pattern.seed,
            tabs: pattern.tabs,
            masks: MaskSet::default(),
            shape: None,
            cut_lines: None,
            figures: None,
            figure_count: None,
            background: Color([255; 4]),
            enlarge: 1,
            seed_from_name: false,
            aspect: None,
            focus: [0.5; 2],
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
            quality: None,
            compression: Compression::default(),
            exports: Exports::default(),
        }
    }
}

impl Options {
    /// Refuses settings that are wrong whatever the photo.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_without_exports()?;
        self.exports.check_images(self.format, self.quality)?;
        self.exports.check(&self.pattern())?;
        if !self.layers.is_empty() && !self.exports.has_sprites() {
            let remedy = "Add `exports.list = atlas`, or leave out the layers.";
            return Err(Error::usage(
                "`exports.pieces = false`",
                "it leaves no file for the layers to go in",
                remedy,
            ));
        }
        Ok(())
    }

    /// The part of that which holds whatever files are written.
    pub(crate) fn check_without_exports(&self) -> Result<()> {
        self.pattern().check()?;
        if self.lattice != Lattice::Grid && self.fit == Fit::Crop {
            let cause = format!("a {} lattice has no square cells to crop to", self.lattice);
            return Err(Error::usage("`fit = crop`", cause, "Leave it out."));
        }
        self.check_outline()?;
        check_range("quality", self.quality.unwrap_or(1), 1..=100)?;
        check_range("scale", self.scale, 0.01..=4.0)?;
        check_range("max_size", self.max_size.unwrap_or(16), 16..=1_000_000)?;
        for fraction in self.focus {
            check_range("focus", fraction, 0.0..=1.0)?;
        }
        self.shadow.check()?;
        self.look.check()
    }

    /// The settings that [`Cut::new`](crate::Cut::new) takes.
    pub fn pattern(&self) -> Pattern {
        Pattern {
            level: self.level,
            lattice: self.lattice,
            irregularity: self.irregularity,
            seed: self.seed,
            tabs: self.tabs,
        }
    }

    /// [`Options::pattern`], with the seed that a bake of `photo` has.
    pub fn pattern_for(&self, photo: &Photo) -> Pattern {
        let mut pattern = self.pattern();
        if self.seed_from_name {
            pattern.seed = seed_of_name(&photo.name().to_string_lossy());
        }
        pattern
    }

    /// The factor that `max_size` shrinks a picture by.
    pub(super) fn shrinkage(&self, picture: Size) -> f64 {
        let longer = picture.width.max(picture.height);
        f64::from(self.max_size.unwrap_or(longer).min(longer)) / f64::from(longer)
    }

    /// Lengths are scaled here and in [`Options::file_settings`], and nowhere else.
    pub(super) fn drawing_settings(&self) -> render::Settings {
        let (mut look, mut shadow) = (self.look, self.shadow);
        look.outline *= self.scale;
        shadow.offset = shadow
            .offset
            .map(|offset| offset.map(|length| length * self.scale));
        shadow.blur = shadow.blur.map(|blur| blur * self.scale);
        render::Settings {
            look,
            shadow,
            trim: self.trim,
        }
    }

    pub(super) fn file_settings(&self) -> export::Settings {
        let mut exports = self.exports.clone();
        exports.thickness *= self.scale;
        export::Settings {
            exports,
            layers: self.layers.clone(),
            encoding: self.encoding(),
            manifest: manifest::Settings {
                scale: self.scale,
                uv_origin: self.uv_origin,
            },
            board_color: self.back.plain_color(),
        }
    }

    /// A check compares `puzzle.glb` by its bytes, so a setting that keeps the pixels must not change the picture in it.
    pub(super) fn picture_encoding(&self) -> Encoding {
        let mut encoding = self.encoding();
        if self.exports.list.contains(&Export::Gltf) {
            encoding.compression = Compression::Balanced;
        }
        encoding
    }

    pub(crate) fn encoding(&self) -> Encoding {
        Encoding {
            format: match self.quality {
                Some(_) if self.exports.without_webp().is_none() => ImageFormat::Webp,
                _ => self.format,
            },
            compression: self.compression,
            quality: self.quality,
        }
    }

    pub(super) fn has_backs(&self) -> bool {
        self.layers.contains(&Layer::Back)
    }

    fn back_photo(&self) -> Option<&Photo> {
        self.back.photo().filter(|_| self.has_backs())
    }

    /// The files, beside the photo, that a bake reads.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let drawings = [
            self.shape.as_ref().map(Shape::files),
            self.cut_lines.as_ref().map(CutLines::files),
            self.figures.as_ref().map(Figures::files),
        ];
        self.masks
            .paths()
            .into_iter()
            .chain(drawings.into_iter().flatten().flatten().cloned())
            .chain(
                self.back_photo()
                    .and_then(Photo::file_path)
                    .map(PathBuf::from),
            )
            .collect()
    }

    /// Changes whenever the files could: with the photo, the masks, any setting or the tool's version.
    pub(crate) fn digest(&self, name: &OsStr, content: &Digest) -> Result<Digest> {
        // The debug form names every field, so a new setting cannot be left out.
        let mut digester =
            self.digester(&format!("{VERSION} {name:?} {} {self:?}", content.as_str()));
        if let Some(back) = self.back_photo() {
            back.write_content(&mut digester)?;
        }
        Ok(digester.finish())
    }

    /// The same for a file of a pack that its name alone decides: a loader, or a shared die.
    pub(crate) fn digest_of_shared_files(&self) -> Digest {
        Digest::of(format!("{VERSION} {:?} {}", self.exports.list, self.compression).as_bytes())
    }

    /// Begun with `settings` and the masks.
    pub(super) fn digester(&self, settings: &str) -> Digester {
        let mut digester = Digester::default();
        digester.add(settings.as_bytes());
        self.masks.add_to(&mut digester);
        digester
    }
}
