//! What a bake writes beside its manifest.

use super::formats::{Export, Format, Images, PREVIEW};
use crate::atlas;
use crate::codec::ImageFormat;
use crate::cut::Pattern;
use crate::error::{Error, Result, check_range};
use crate::geometry::Size;
use std::collections::BTreeSet;

/// Which files a bake has, and their settings.
#[derive(Clone, Debug)]
pub struct Exports {
    /// The forms to write.
    pub list: BTreeSet<Export>,
    /// Whether each piece's images are files of their own.
    pub pieces: bool,
    /// Whether to write `preview.png` and `preview.html`.
    pub preview: bool,
    /// The most pixels on a side of an atlas page, from 64 to 16,384. 0 is 2048, or the longest piece's length if that is more.
    pub atlas_size: u32,
    /// Pixels between the frames of a page, up to 64.
    pub atlas_padding: u32,
    /// Whether the sides of each page are powers of two.
    pub atlas_pow2: bool,
    /// How thick the glTF pieces are, in pixels at scale 1; 0 for surfaces.
    pub thickness: f64,
    /// The real puzzle's width in millimetres. Without it, the picture is printed at 300 dpi.
    pub print_width: Option<f64>,
    /// How far the PDF's print reaches past the cut, in millimetres.
    pub bleed: f64,
    /// How much the cutter takes away, in millimetres. `pieces.svg` makes up for it.
    pub kerf: f64,
    /// The narrowest neck that will do, in millimetres. The cut is changed to meet it, or refused.
    pub min_neck: Option<f64>,
}

impl Default for Exports {
    fn default() -> Self {
        Self {
            list: BTreeSet::new(),
            pieces: true,
            preview: false,
            atlas_size: 0,
            atlas_padding: 2,
            atlas_pow2: false,
            thickness: 0.0,
            print_width: None,
            bleed: 3.0,
            kerf: 0.0,
            min_neck: None,
        }
    }
}

impl Exports {
    pub(super) fn formats(&self) -> Vec<&'static Format> {
        let mut formats: Vec<_> = self.list.iter().map(|export| export.format()).collect();
        if self.preview {
            formats.push(&PREVIEW);
        }
        formats
    }

    pub(super) fn asks_for_atlas(&self) -> bool {
        self.formats()
            .iter()
            .any(|format| format.images == Images::Atlas)
    }

    /// Whether the atlas was asked for, or something was that has no other way to show the pieces.
    pub(super) fn has_atlas(&self) -> bool {
        let needs_sprites = |format: &&Format| match format.images {
            Images::None => false,
            Images::Atlas | Images::Sprites => true,
            Images::SpritesOrShader | Images::Batched => !self.list.contains(&Export::Runtime),
        };
        self.asks_for_atlas() || (!self.pieces && self.formats().iter().any(needs_sprites))
    }

    pub(super) fn gains_from_atlas(&self) -> bool {
        self.pieces
            && self
                .formats()
                .iter()
                .any(|format| format.images == Images::Batched)
    }

    /// The ending and the text of each file that goes beside a pack's images.
    pub(super) fn sidecars(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.formats()
            .into_iter()
            .filter_map(|format| format.pack?.sidecar)
    }

    /// What is added to the names of a pack's images.
    pub(super) fn image_ending(&self) -> String {
        let supports = self.formats().into_iter().filter_map(|format| format.pack);
        supports.map(|support| support.image_ending).collect()
    }

    pub(crate) fn check_for_pack(&self) -> Result<()> {
        match self
            .list
            .iter()
            .find(|export| export.format().pack.is_none())
        {
            Some(export) => Err(Error::usage(
                format!("`exports.list = {export}`"),
                "a pack has no place for that",
                "Leave it out. A pack always has the web loader, and takes godot, pixi, phaser and unity.",
            )),
            None => Ok(()),
        }
    }

    pub(crate) fn has_sprites(&self) -> bool {
        self.pieces || self.has_atlas()
    }

    pub(crate) fn mm_per_pixel(&self, picture: Size) -> f64 {
        self.print_width
            .map_or(25.4 / 300.0, |width| width / f64::from(picture.width))
    }

    pub(super) fn atlas(&self) -> atlas::Settings {
        let is_given = self.atlas_size > 0;
        atlas::Settings {
            page_size: if is_given { self.atlas_size } else { 2048 },
            // An atlas that is there only to save draw calls saves none with a piece to a page.
            grows: !is_given && self.has_atlas(),
            padding: self.atlas_padding,
            powers_of_two: self.atlas_pow2,
        }
    }

    /// An export whose engine does not read WebP.
    pub(crate) fn without_webp(&self) -> Option<Export> {
        self.list
            .iter()
            .copied()
            .find(|export| !export.format().reads_webp)
    }

    /// Refuses sprites that an engine could not read.
    pub(crate) fn check_images(&self, format: ImageFormat, quality: Option<u8>) -> Result<()> {
        let remedy = match (format, quality) {
            (ImageFormat::Webp, Some(_)) if self.has_sprites() => {
                "Leave out `format` and `quality`."
            }
            (ImageFormat::Webp, _) => "Leave out `format`.",
            (_, Some(_)) if self.has_sprites() => {
                "Leave out `quality`, which makes the sprites WebP."
            }
            _ => return Ok(()),
        };
        self.without_webp().map_or(Ok(()), |export| {
            Err(Error::usage(
                format!("`exports.list = {export}`"),
                "that engine does not read WebP",
                remedy,
            ))
        })
    }

    /// Refuses what is wrong whatever the photo.
    pub(crate) fn check(&self, pattern: &Pattern) -> Result<()> {
        for export in &self.list {
            (export.format().check)(pattern)?;
        }
        self.atlas().check()?;
        check_range("exports.bleed", self.bleed, 0.0..=50.0)?;
        check_range("exports.kerf", self.kerf, 0.0..=5.0)?;
        check_range(
            "exports.min_neck",
            self.min_neck.unwrap_or(0.0),
            0.0..=1000.0,
        )?;
        check_range("exports.thickness", self.thickness, 0.0..=10_000.0)?;
        check_range(
            "exports.print_width",
            self.print_width.unwrap_or(1.0),
            1.0..=100_000.0,
        )
    }
}
