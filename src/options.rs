//! The settings of one bake.

use crate::cut::{Level, check_count};
use crate::error::{Result, check_range};
use crate::export::{Compression, UvOrigin};
use crate::framing::Fit;
use crate::masks::MaskSet;
use crate::output::Digest;
use crate::render::Look;
use std::path::PathBuf;

/// Everything but the photo that decides a bake's files. The defaults are the command line's.
#[derive(Clone, Debug)]
pub struct Options {
    /// The grid, or the number of pieces.
    pub level: Level,
    /// Picks the tabs.
    pub seed: u32,
    /// The shapes and their lighting.
    pub masks: MaskSet,
    /// Shrinks the picture first, so that its longer side is at most this many pixels.
    pub max_size: Option<u32>,
    /// What to do where the grid's cells would not be square.
    pub fit: Fit,
    /// The bevel and the overlap.
    pub look: Look,
    /// Whether to trim each sprite to its piece. If not, all have one size and cover their UV rects.
    pub trim: bool,
    /// The corner that UV rects count from.
    pub uv_origin: UvOrigin,
    /// Speed against file size.
    pub compression: Compression,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::Pieces(24),
            seed: 0,
            masks: MaskSet::default(),
            max_size: None,
            fit: Fit::default(),
            look: Look::default(),
            trim: true,
            uv_origin: UvOrigin::default(),
            compression: Compression::default(),
        }
    }
}

impl Options {
    /// Refuses settings that are wrong whatever the photo.
    pub(crate) fn check(&self) -> Result<()> {
        if let Level::Pieces(pieces) = self.level {
            check_count(&format!("--pieces {pieces}"), pieces.into())?;
        }
        check_range("--max-size", self.max_size.unwrap_or(16), 16..=1_000_000)?;
        check_range("--bevel", self.look.bevel, 0.0..=4.0)?;
        check_range("--light", self.look.light, -720.0..=720.0)?;
        check_range("--overlap", self.look.overlap, -64.0..=64.0)
    }

    /// The files, beside the photo, that a bake reads.
    pub fn input_files(&self) -> Vec<PathBuf> {
        self.masks.paths()
    }

    /// Changes whenever the files could: with the photo, the masks, any setting or the tool's version.
    pub(crate) fn digest(&self, photo: &Digest) -> Result<Digest> {
        // The debug form names every field, so a new setting cannot be left out.
        let settings = format!("{} {} {self:?}", env!("CARGO_PKG_VERSION"), photo.as_str());
        Digest::of_stream(|out| {
            self.masks.contents().into_iter().chain([settings.as_bytes()]).for_each(|bytes| out.add(bytes));
            Ok(())
        })
    }
}
