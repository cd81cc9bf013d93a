//! One photo through the stages, from decoding to named files.

mod aspect;
mod framing;
mod in_game;
mod options;
mod packed;
mod plan;
mod recipe;
mod shaping;

pub use aspect::Aspect;
pub use framing::Fit;
pub use options::{Options, Silhouette};
pub(crate) use packed::PackPicture;
pub(crate) use plan::{Plan, puzzles};
pub(crate) use recipe::Recipe;

use crate::error::{Result, guarded};
use crate::export::export;
use crate::manifest::Manifest;
use crate::photo::Photo;
use crate::sink::InMemory;
use std::collections::BTreeMap;

/// A bake held in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Baked {
    /// The manifest, parsed.
    pub manifest: Manifest,
    /// Every file, `manifest.json` too, by its path in an output folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// Bakes a photo in memory.
pub fn bake(photo: &Photo, options: &Options) -> Result<Baked> {
    options.check()?;
    let decoder = photo.open()?;
    let plans = [Plan::new(photo, &decoder, options)?];
    let puzzle = puzzles(decoder, &plans)?
        .next()
        .expect("each plan has a puzzle")?;
    let files = InMemory::default();
    let (manifest, _) = guarded(photo.path(), || export(puzzle, &files, &|| {}))?;
    Ok(Baked {
        manifest,
        files: files.into_files(),
    })
}
