//! One module for each format, and the table that chooses among them.

mod atlas;
mod gltf;
mod godot;
mod libgdx;
mod outlines;
mod pdf;
mod phaser;
mod pixi;
mod preview;
mod runtime;
mod svg;
mod unity;

pub(super) use preview::FORMAT as PREVIEW;

use super::Puzzle;
use crate::choice::choice;
use crate::cut::{Outline, Pattern};
use crate::digest::Digest;
use crate::error::Result;
use crate::manifest::Manifest;
use crate::sink::Sink;

choice! {
    /// A further form of the puzzle.
    #[non_exhaustive]
    Export: Format {
        /// Each piece's outline in the manifest, for picking and physics
        Outlines = "outlines" => outlines::FORMAT,
        /// The sprites packed on pages
        Atlas = "atlas" => atlas::FORMAT,
        /// PixiJS sprite sheets over the atlas, or a pack's adapter
        Pixi = "pixi" => pixi::FORMAT,
        /// A Phaser multi-atlas over the atlas, or a pack's adapter
        Phaser = "phaser" => phaser::FORMAT,
        /// libGDX and Bevy sheets over the atlas
        Libgdx = "libgdx" => libgdx::FORMAT,
        /// A Godot 4 scene, or a pack's add-on
        Godot = "godot" => godot::FORMAT,
        /// A Unity package that imports the bake, or loads a pack
        Unity = "unity" => unity::FORMAT,
        /// One mesh for each piece, in puzzle.glb
        Gltf = "gltf" => gltf::FORMAT,
        /// The cut as curves, for laser cutters and print
        Svg = "svg" => svg::FORMAT,
        /// The print with its bleed, and the cut on a second page
        Pdf = "pdf" => pdf::FORMAT,
        /// The picture, the masks and a shader that cuts at run time
        Runtime = "runtime" => runtime::FORMAT,
    }
}

impl Export {
    pub(super) fn format(self) -> &'static Format {
        self.entry()
    }
}

/// What a format needs, and its steps in the order that they run. It fills in what differs from [`Format::EMPTY`].
pub(super) struct Format {
    /// The names of its files. `*` stands for anything.
    pub(super) files: &'static [&'static str],
    pub(super) images: Images,
    pub(super) reads_webp: bool,
    pub(super) needs_outlines: bool,
    /// Refuses a pattern that it cannot show, before any photo is read.
    pub(super) check: fn(&Pattern) -> Result<()>,
    /// Writes what needs nothing of the sprites, while they are drawn.
    pub(super) write_early: fn(&Puzzle, &dyn Sink) -> Result<()>,
    /// Adds its own fields to the manifest.
    pub(super) describe: fn(&Puzzle, &[Outline], &mut Manifest) -> Result<()>,
    pub(super) write: fn(&WrittenPuzzle, &dyn Sink) -> Result<()>,
    /// None if a pack has no place for it.
    pub(super) pack: Option<PackSupport>,
}

/// What a format adds to a pack.
#[derive(Clone, Copy)]
pub(super) struct PackSupport {
    /// One file of its loader, by which a pack is known to have that.
    pub(super) loader: &'static str,
    /// Writes its loader.
    pub(super) write: fn(&dyn Sink) -> Result<()>,
    /// The ending and the text of a file that goes beside each image.
    pub(super) sidecar: Option<(&'static str, &'static str)>,
    /// Is added to the name of each image.
    pub(super) image_ending: &'static str,
}

impl PackSupport {
    const PLAIN: Self = Self {
        loader: "",
        write: |_| Ok(()),
        sidecar: None,
        image_ending: "",
    };
}

impl Format {
    const EMPTY: Self = Self {
        files: &[],
        images: Images::None,
        reads_webp: true,
        needs_outlines: false,
        check: |_| Ok(()),
        write_early: |_, _| Ok(()),
        describe: |_, _, _| Ok(()),
        write: |_, _| Ok(()),
        pack: None,
    };
}

/// What a format shows the pieces with.
#[derive(PartialEq)]
pub(super) enum Images {
    None,
    /// Single files or an atlas, whichever there is.
    Sprites,
    /// The same, or the run-time shader.
    SpritesOrShader,
    /// The same, with an atlas beside many single files, since each texture costs a draw call.
    Batched,
    Atlas,
}

/// A puzzle whose images have been written.
pub(super) struct WrittenPuzzle<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) manifest: &'a Manifest,
    /// By id, if any format needs them.
    pub(super) outlines: &'a [Outline],
    /// Of its sprites, layers and pages, if there is a preview.
    pub(super) images: &'a Digest,
}
