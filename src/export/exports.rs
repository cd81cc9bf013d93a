//! What a bake writes beside its manifest.

use crate::choice::choice;
use crate::error::{Error, Result, check_range};
use std::collections::BTreeSet;

choice! {
    /// A further form of the puzzle.
    #[non_exhaustive]
    Export {
        /// Each piece's outline in the manifest, for picking and physics
        Outlines = "outlines",
        /// The sprites packed on pages
        Atlas = "atlas",
        /// PixiJS sprite sheets over the atlas
        Pixi = "pixi",
        /// A Phaser multi-atlas over the atlas
        Phaser = "phaser",
        /// libGDX and Bevy sheets over the atlas
        Libgdx = "libgdx",
        /// A Godot 4 scene
        Godot = "godot",
        /// A Unity importer, and the mesh effect for the run-time shader
        Unity = "unity",
        /// One mesh for each piece, in puzzle.glb
        Gltf = "gltf",
        /// The cut as curves, for laser cutters and print
        Svg = "svg",
        /// The picture, the masks and a shader that cuts at run time
        Runtime = "runtime",
    }
}

/// Which files a bake has, and their settings.
#[derive(Clone, Debug)]
pub struct Exports {
    /// The forms to write.
    pub list: BTreeSet<Export>,
    /// Whether each piece's images are files of their own.
    pub pieces: bool,
    /// Whether to write `preview.png` and `preview.html`.
    pub preview: bool,
    /// The most pixels on a side of an atlas page, from 64 to 16,384.
    pub atlas_size: u32,
    /// Pixels between the frames of a page, up to 64.
    pub atlas_padding: u32,
    /// How thick the glTF pieces are, in pixels at scale 1; 0 for surfaces.
    pub thickness: f64,
    /// The puzzle's width in the SVG files, in millimetres. Without it their unit is the pixel.
    pub print_width: Option<f64>,
}

impl Default for Exports {
    fn default() -> Self {
        Self {
            list: BTreeSet::new(),
            pieces: true,
            preview: false,
            atlas_size: 2048,
            atlas_padding: 2,
            thickness: 0.0,
            print_width: None,
        }
    }
}

impl Exports {
    pub(crate) fn has(&self, export: Export) -> bool {
        self.list.contains(&export)
    }

    /// Whether the atlas was asked for, or something was that has no other way to show the pieces.
    pub(crate) fn has_atlas(&self) -> bool {
        let is_scene = self.has(Export::Godot) || self.has(Export::Unity);
        let needs_sprites = self.preview || (is_scene && !self.has(Export::Runtime));
        self.asks_for_atlas() || (needs_sprites && !self.pieces)
    }

    pub(super) fn asks_for_atlas(&self) -> bool {
        [Export::Atlas, Export::Pixi, Export::Phaser, Export::Libgdx].into_iter().any(|export| self.has(export))
    }

    pub(crate) fn has_sprites(&self) -> bool {
        self.pieces || self.has_atlas()
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("exports.atlas_size", self.atlas_size, 64..=16_384)?;
        check_range("exports.atlas_padding", self.atlas_padding, 0..=64)?;
        check_range("exports.thickness", self.thickness, 0.0..=10_000.0)?;
        check_range("exports.print_width", self.print_width.unwrap_or(1.0), 1.0..=100_000.0)
    }
}

/// Why the shader cannot draw a cut.
pub(crate) fn not_plain(subject: impl std::fmt::Display, kind: crate::ErrorKind, cause: &str, undo: &str) -> Error {
    let remedy = format!("{undo}, or use `exports.list = gltf` or atlas, which suit every cut.");
    Error::new(kind, subject, format!("the run-time shader draws only the plain grid, and {cause}"), remedy)
}
