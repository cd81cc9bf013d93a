//! One photo through the stages, from decoding to named files.

mod framing;

pub use framing::Fit;

use crate::cut::{Cut, Layout, MIN_CELL, Unusable};
use crate::error::{Error, ErrorKind, Result};
use crate::export::{Export, Manifest, Source, export, not_plain};
use crate::geometry::{Rect, Size};
use crate::options::Options;
use crate::photo::{Decoder, Photo, Picture, View, resize};
use crate::render::Painter;
use crate::sink::{Kind, Sink};
use framing::Framing;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// A bake held in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Baked {
    /// The manifest, parsed.
    pub manifest: Manifest,
    /// Every file, `manifest.json` too, by its path in an output folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Sink for Mutex<BTreeMap<String, Vec<u8>>> {
    fn put(&self, name: &str, _: Kind, bytes: Vec<u8>) -> Result<()> {
        self.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), bytes);
        Ok(())
    }
}

/// Bakes a photo in memory.
pub fn bake(photo: &Photo, options: &Options) -> Result<Baked> {
    options.check()?;
    let decoder = photo.open()?;
    let plan = Plan::new(photo, &decoder, options)?;
    let files = Mutex::default();
    let manifest = with_picture(decoder, &[&plan], true, |oven| oven.bake(&plan, &files, &|_| {}))??;
    Ok(Baked { manifest, files: files.into_inner().unwrap_or_else(PoisonError::into_inner) })
}

/// A bake that the photo's header has shown to be possible.
pub(crate) struct Plan<'a> {
    options: &'a Options,
    framing: Framing,
    photo: &'a Photo,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(photo: &'a Photo, decoder: &Decoder, options: &'a Options) -> Result<Self> {
        Ok(Self { options, framing: Framing::new(decoder.size(), options, photo.path())?, photo })
    }

    fn resizes(&self, photo: Size) -> bool {
        self.framing.shrunk != photo || self.framing.size != self.framing.crop.size()
    }

    fn lay_out(&self, picture: View) -> Result<Layout> {
        let (pattern, themes) = (self.framing.pattern, self.options.masks.themes()?);
        if !self.options.silhouette.applies_to(picture) {
            return Ok(Layout::whole(picture.size(), pattern, themes));
        }
        if self.options.fit == Fit::Crop {
            let remedy = "Leave out `fit = crop`, or add `silhouette = off`.";
            return Err(Error::input(self.photo.path(), "it is a silhouette, which cropping would cut into", remedy));
        }
        Layout::silhouette(picture, pattern, themes).map_err(|why| match why {
            Unusable::Invisible => Error::input(
                self.photo.path(),
                "the picture is wholly transparent",
                "Export it again with its alpha channel off, or with something visible.",
            ),
            Unusable::TooManyIslands(islands) => Error::input(
                self.photo.path(),
                format!("its silhouette has {islands} islands, over the limit of 100,000 pieces"),
                "Clean up its alpha, or use `silhouette = off`.",
            ),
        })
    }
}

/// Decodes the photo once for all `plans`, and runs `work` with it. With `spare_threads`, the work
/// starts while the photo is still being decoded, where its format allows.
pub(crate) fn with_picture<T: Send>(
    decoder: Decoder,
    plans: &[&Plan],
    spare_threads: bool,
    work: impl FnOnce(&mut Oven) -> T + Send,
) -> Result<T> {
    let work = |picture: &Picture| work(&mut Oven { photo: picture, shrunk: None, scaled: None, back: None });
    if spare_threads && decoder.streams() && !plans.iter().any(|plan| plan.resizes(decoder.size())) {
        return decoder.stream(work);
    }
    // A fault in the masks is reported by the bake that uses them.
    let (picture, _) = rayon::join(|| decoder.decode(), || plans.first().map(|plan| plan.options.masks.check()));
    Ok(work(&picture?))
}

/// A decoded photo, ready for any number of bakes.
pub(crate) struct Oven<'a> {
    photo: &'a Picture,
    // The last of each picture that was made from it or beside it, which the next bake most likely wants too.
    shrunk: Option<(Size, Picture)>,
    scaled: Option<((Size, Rect, Size), Picture)>,
    back: Option<(Photo, Picture)>,
}

impl Oven<'_> {
    /// `on_piece` is called as each piece is done, with the number of pieces.
    pub(crate) fn bake(&mut self, plan: &Plan, sink: &dyn Sink, on_piece: &(dyn Fn(usize) + Sync)) -> Result<Manifest> {
        let Plan { options, framing: Framing { shrunk, crop, size, .. }, .. } = *plan;
        let path = plan.photo.path();
        let mut whole = self.photo.view();
        if shrunk != whole.size() {
            whole = kept(&mut self.shrunk, shrunk, || resize(whole, shrunk))?.view();
        }
        let mut picture = whole.crop(crop);
        let layout = plan.lay_out(picture)?;
        if size != crop.size() {
            picture = kept(&mut self.scaled, (shrunk, crop, size), || resize(picture, size))?.view();
        }
        let back = options
            .back_photo()
            .map(|photo| kept(&mut self.back, photo.clone(), || photo.open()?.decode()))
            .transpose()?;

        let cut = Cut::new(layout, picture, options.masks.themes()?);
        // A silhouette's lattice is finer than the header could tell.
        if cut.is_silhouette() && cut.unit < MIN_CELL {
            let cause =
                format!("its silhouette is so small that cells are {:.1} px, and the least is {MIN_CELL} px", cut.unit);
            return Err(Error::input(path, cause, "Use fewer pieces or a larger picture."));
        }
        if cut.is_silhouette() && options.exports.has(Export::Runtime) {
            return Err(not_plain(path.display(), ErrorKind::Input, "this is a silhouette", "Add `silhouette = off`"));
        }
        let source = Source {
            painter: Painter::new(picture, &cut, options, back)?,
            path,
            name: plan.photo.name().to_string_lossy().into(),
            original: [shrunk, crop.size(), size]
                .iter()
                .all(|&size| size == self.photo.view().size())
                .then_some(plan.photo),
            sink,
        };
        let manifest = export(&source, &|| on_piece(cut.pieces()))?;
        self.photo.check().map(|()| manifest)
    }
}

fn kept<K: PartialEq>(
    slot: &mut Option<(K, Picture)>,
    key: K,
    make: impl FnOnce() -> Result<Picture>,
) -> Result<&Picture> {
    let picture = slot.take().filter(|(last, _)| *last == key).map_or_else(make, |(_, picture)| Ok(picture))?;
    Ok(&slot.insert((key, picture)).1)
}
