//! One photo through the stages, from decoding to named files.

mod aspect;
mod framing;
mod options;
mod pictures;
mod summary;

pub use aspect::Aspect;
pub use framing::Fit;
pub use options::{Options, Silhouette};
pub(crate) use pictures::{Pictures, with_pictures};
pub use summary::Summary;

use crate::cut::{Cut, MIN_CELL};
use crate::error::{Error, Result};
use crate::export::{Puzzle, export};
use crate::manifest::Manifest;
use crate::photo::{Decoder, Photo, View};
use crate::render::{Layer, Renderer};
use crate::sink::InMemory;
use framing::Framing;
use std::collections::BTreeMap;
use std::sync::OnceLock;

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
    let plan = Plan::new(photo, &decoder, options)?;
    let files = InMemory::default();
    let (manifest, _) = with_pictures(decoder, &[&plan], true, |pictures| {
        plan.bake(pictures, |puzzle| export(puzzle, &files, &|| {}))
    })??;
    Ok(Baked {
        manifest,
        files: files.into_files(),
    })
}

/// A bake that the photo's header has shown to be possible.
pub(crate) struct Plan<'a> {
    options: &'a Options,
    framing: Framing,
    photo: &'a Photo,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(photo: &'a Photo, decoder: &Decoder, options: &'a Options) -> Result<Self> {
        let framing = Framing::new(decoder.size(), options.pattern_for(photo), options)
            .map_err(|error| error.or_about(photo.path()))?;
        Ok(Self {
            options,
            framing,
            photo,
        })
    }

    /// Makes the puzzle, and gives it to `write`.
    pub(crate) fn bake<T>(
        &self,
        pictures: &mut Pictures,
        write: impl FnOnce(&Puzzle) -> Result<T>,
    ) -> Result<(T, Summary)> {
        self.run_stages(pictures, write)
            .map_err(|error| error.or_about(self.photo.path()))
    }

    fn run_stages<T>(
        &self,
        pictures: &mut Pictures,
        write: impl FnOnce(&Puzzle) -> Result<T>,
    ) -> Result<(T, Summary)> {
        let (
            options,
            Framing {
                shrunk, crop, size, ..
            },
        ) = (self.options, &self.framing);
        let mut picture = pictures.photo.view();
        if *shrunk != picture.size() {
            picture = pictures
                .shrunk
                .get_or_make(*shrunk, || picture.resized(*shrunk))?
                .view();
        }
        picture = picture.crop(*crop);
        // The cut is made before the picture is scaled, so that every scale has the same one.
        let cut = self.cut(picture)?;
        if *size != picture.size() {
            picture = pictures
                .scaled
                .get_or_make((*shrunk, *crop, *size), || picture.resized(*size))?
                .view();
        }

        let mut back = None;
        if options.layers.contains(&Layer::Back) {
            let photo = match options.back.photo() {
                Some(photo) => Some(
                    pictures
                        .back
                        .get_or_make(photo.clone(), || photo.decode())?,
                ),
                None => None,
            };
            back = Some(options.back.through_front(
                *size,
                photo,
                cut.is_silhouette().then_some(picture),
            )?);
        }
        let (drawing, files) = options.resolve();
        let is_whole_photo = [*shrunk, crop.size(), *size] == [pictures.photo.size(); 3];
        let puzzle = Puzzle {
            picture,
            cut: &cut,
            renderer: &Renderer::with(picture, &cut, drawing, back),
            settings: &files,
            name: self.photo.name().to_string_lossy().into(),
            original: is_whole_photo.then_some(self.photo),
            picture_file: OnceLock::new(),
        };
        let written = write(&puzzle)?;
        pictures.photo.check()?;
        Ok((written, Summary::of(&puzzle)))
    }

    /// The cut of `picture`, brought to the size that it is drawn at.
    fn cut(&self, picture: View) -> Result<Cut> {
        let (options, Framing { pattern, size, .. }) = (self.options, &self.framing);
        let is_silhouette = match options.silhouette {
            Silhouette::Auto => picture.has_clear_border_pixel(),
            Silhouette::On => !picture.is_opaque(),
            Silhouette::Off => false,
        };
        if !is_silhouette {
            return Ok(Cut::of_rectangle(picture.size(), pattern, &options.masks)?.scaled_to(*size));
        }
        if options.fit == Fit::Crop {
            let remedy = "Leave out `fit = crop`, or add `silhouette = off`.";
            return Err(Error::unsuited(
                size,
                "it is a silhouette, which cropping would cut into",
                remedy,
            ));
        }
        let cut = Cut::of_silhouette(picture.size(), picture.contours(), pattern, &options.masks)?
            .scaled_to(*size);
        // A silhouette's lattice is finer than the header could tell.
        if cut.unit < MIN_CELL {
            let cause = format!(
                "its silhouette is so small that cells are {:.1} px, and the least is {MIN_CELL} px",
                cut.unit
            );
            return Err(Error::unsuited(
                size,
                cause,
                "Use fewer pieces or a larger picture.",
            ));
        }
        Ok(cut)
    }
}
