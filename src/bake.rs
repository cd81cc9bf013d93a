//! One photo through the stages, from decoding to named files.

use crate::cut::Cut;
use crate::error::Result;
use crate::export::{MANIFEST, Manifest, Sink, export};
use crate::framing::Framing;
use crate::geometry::Size;
use crate::options::Options;
use crate::photo::{Decoder, Photo, Picture, resize};
use crate::report::Summary;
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
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), bytes);
        Ok(())
    }
}

/// Bakes a photo in memory.
pub fn bake(photo: &Photo, options: &Options) -> Result<Baked> {
    options.check()?;
    let decoder = photo.open()?;
    let plan = Plan { options, framing: Framing::new(decoder.size(), options, photo.path())? };
    let files = Mutex::default();
    with_picture(decoder, &[&plan], true, |oven| oven.bake(&plan, &files, &|_| {}))??;
    let files: BTreeMap<String, Vec<u8>> = files.into_inner().unwrap_or_else(PoisonError::into_inner);
    let manifest = serde_json::from_slice(&files[MANIFEST]).expect("the manifest was written from the same type");
    Ok(Baked { manifest, files })
}

/// A bake that the photo's header has shown to be possible.
pub(crate) struct Plan<'a> {
    pub(crate) options: &'a Options,
    pub(crate) framing: Framing,
}

/// Decodes the photo once for all `plans`, and runs `work` with it. With `spare_threads`, the work
/// starts while the photo is still being decoded, where its format allows.
pub(crate) fn with_picture<T: Send>(
    decoder: Decoder,
    plans: &[&Plan],
    spare_threads: bool,
    work: impl FnOnce(&mut Oven) -> T + Send,
) -> Result<T> {
    let work = |picture: &Picture| work(&mut Oven { photo: picture, shrunk: None });
    if spare_threads && decoder.streams() && plans.iter().all(|plan| plan.framing.shrunk == decoder.size()) {
        return decoder.stream(work);
    }
    // A fault in the masks is reported by the bake that uses them.
    let (picture, _) = rayon::join(|| decoder.decode(), || plans.first().map(|plan| plan.options.masks.check()));
    Ok(work(&picture?))
}

/// A decoded photo, ready for any number of bakes.
pub(crate) struct Oven<'a> {
    photo: &'a Picture,
    /// The last size that it was shrunk to, which the next bake most likely wants too.
    shrunk: Option<Picture>,
}

impl Oven<'_> {
    /// `on_piece` is called as each piece is done, with the number of pieces.
    pub(crate) fn bake(&mut self, plan: &Plan, sink: &dyn Sink, on_piece: &(dyn Fn(usize) + Sync)) -> Result<Summary> {
        let Plan { options, framing } = plan;
        let photo = self.photo;
        let picture = self.at_size(framing.shrunk)?.view().crop(framing.crop);
        let cut = Cut::new(picture.size(), framing.grid, options.seed, options.masks.themes()?);
        export(picture, &cut, options, sink, &|| on_piece(cut.pieces()))?;
        photo.check()?;
        Ok(Summary { picture: cut.size, grid: cut.grid, pieces: cut.pieces() })
    }

    fn at_size(&mut self, size: Size) -> Result<&Picture> {
        if size == self.photo.view().size() {
            return Ok(self.photo);
        }
        let kept = self.shrunk.take().filter(|picture| picture.view().size() == size);
        Ok(self.shrunk.insert(kept.map_or_else(|| resize(self.photo.view(), size), Ok)?))
    }
}
