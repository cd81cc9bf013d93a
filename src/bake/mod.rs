//! One photo through the stages, from decoding to named files.

mod aspect;
mod framing;
mod options;
mod pictures;
mod shaping;
mod summary;

pub use aspect::Aspect;
pub use framing::Fit;
pub use options::{Options, Silhouette};
pub(crate) use pictures::{Pictures, with_pictures};
pub use summary::{Print, Summary};

use crate::error::Result;
use crate::export::{Puzzle, export};
use crate::geometry::Size;
use crate::manifest::Manifest;
use crate::photo::{Decoder, Photo, Picture, View};
use crate::render::{Layer, Renderer};
use crate::sink::InMemory;
use framing::Framing;
use shaping::Shaped;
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
    let (manifest, _) = with_pictures(decoder, &[&plan], |pictures| {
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

    /// How many pixels the photo and the pictures made from it have together.
    pub(crate) fn pixels(&self, photo: Size) -> u64 {
        let enlarged = photo.scaled(self.options.enlarge.into());
        let mut steps = vec![photo, enlarged, self.framing.shrunk];
        if self.framing.size != self.framing.crop.size() {
            steps.push(self.framing.size);
        }
        steps.dedup();
        steps.into_iter().map(Size::area).sum()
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
                shrunk,
                crop,
                size,
                pattern,
            },
        ) = (self.options, &self.framing);
        let mut picture = pictures.photo.view();
        let key = (options.enlarge, *shrunk);
        if options.enlarge > 1 || *shrunk != picture.size() {
            picture = pictures
                .shrunk
                .get_or_make(key, || enlarged_and_shrunk(picture, key))?
                .view();
        }
        picture = picture.crop(*crop);
        // The cut is made before the picture is scaled, so that every scale has the same one.
        let shaped = Shaped::new(picture, options.design(*pattern), options)?;
        let size = &options.drawn_size(shaped.cut.size, crop.size(), *size);
        let cut = shaped.cut.scaled_to(*size);
        cut.check_unit()?;
        options.look.check_overlap(cut.unit, *size)?;
        let (resized, trimmed);
        if let Some(own) = &shaped.picture {
            picture = own.view();
            if *size != picture.size() {
                resized = picture.resized(*size)?;
                picture = resized.view();
            }
        } else if *size != picture.size() {
            picture = pictures
                .scaled
                .get_or_make((key, *crop, *size), || picture.resized(*size))?
                .view();
        }
        if shaped.needs_rim {
            trimmed = picture.cut_to(&cut.rim_rings())?;
            picture = trimmed.view();
        }
        let print = Print::of(&cut, &options.exports)?;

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
                cut.has_rim().then_some(picture),
            )?);
        }
        let (drawing, files) = options.resolve();
        let is_whole_photo = [*shrunk, crop.size(), *size] == [pictures.photo.size(); 3]
            && options.enlarge == 1
            && shaped.picture.is_none()
            && !shaped.needs_rim;
        let puzzle = Puzzle {
            picture,
            cut: &cut,
            renderer: &Renderer::with(picture, &cut, drawing, back),
            settings: &files,
            name: self.photo.name().to_string_lossy().into(),
            original: is_whole_photo.then_some(self.photo),
            picture_file: OnceLock::new(),
            featureless: OnceLock::new(),
        };
        let written = write(&puzzle)?;
        let summary = Summary {
            backing: shaped.has_backing,
            print,
            ..Summary::of(&puzzle)
        };
        pictures.photo.check()?;
        Ok((written, summary))
    }
}

fn enlarged_and_shrunk(photo: View, (times, size): (u32, Size)) -> Result<Picture> {
    if times == 1 {
        return photo.resized(size);
    }
    let enlarged = photo.enlarged(times)?;
    if enlarged.size() == size {
        Ok(enlarged)
    } else {
        enlarged.view().resized(size)
    }
}
