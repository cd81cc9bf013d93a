//! The stages from a photo to a puzzle that is ready to be written.

use super::Options;
use super::framing::Framing;
use super::shaping::{CutPicture, cut_picture};
use crate::cut::Cut;
use crate::error::{Result, guarded};
use crate::export::{Export, Exports, PictureEncoder, Print, Printed, Puzzle};
use crate::geometry::{Rect, Size};
use crate::photo::{Decoder, Photo, Picture};
use crate::render::PieceDrawer;
use std::iter::repeat_n;
use std::sync::Arc;

/// So many pixels are decoded in about the time that a plain cut takes.
const HEAD_START: u64 = 400_000;

/// A bake that the photo's header has shown to be possible.
pub(crate) struct Plan<'a> {
    photo: &'a Photo,
    options: &'a Options,
    framing: Framing,
}

/// The puzzle of each of a photo's `plans` in turn, of which there is at least one.
///
/// The photo is decoded once. Each plan gets a clone of it but the last, which gets the photo itself and so can consume it.
pub(crate) fn puzzles(
    decoder: Decoder,
    plans: &[Plan],
) -> Result<impl Iterator<Item = Result<Puzzle>>> {
    // A fault in the masks is reported by the bake that uses them.
    let (photo, _) = rayon::join(|| decoder.stream(), || plans[0].options.masks.check());

    let shrinking = |plan: &Plan| (plan.options.enlarge, plan.framing.shrunk);
    let groups: Vec<_> = plans
        .chunk_by(|a, b| shrinking(a) == shrinking(b))
        .collect();
    let photos = repeat_n(photo?, groups.len());
    Ok(groups.into_iter().zip(photos).flat_map(|(group, photo)| {
        let (path, mut recent) = (group[0].photo.path(), Recent::default());
        let shrunk = guarded(path, || group[0].shrink(photo));
        let turns = group.iter().zip(repeat_n(shrunk, group.len()));
        turns.map(move |(plan, shrunk)| guarded(path, || plan.puzzle(shrunk?, &mut recent)))
    }))
}

impl<'a> Plan<'a> {
    pub(crate) fn new(photo: &'a Photo, decoder: &Decoder, options: &'a Options) -> Result<Self> {
        let framing = Framing::new(decoder.size(), options.pattern_for(photo), options);
        let framing = framing.map_err(|error| error.or_about(photo.path()))?;
        Ok(Self {
            photo,
            options,
            framing,
        })
    }

    /// How many pixels the photo and the pictures made from it have together.
    pub(crate) fn pixels(&self, photo: Size) -> u64 {
        let mut steps = vec![
            photo,
            photo.scaled(self.options.enlarge.into()),
            self.framing.shrunk,
        ];
        if self.framing.size != self.framing.crop.size() {
            steps.push(self.framing.size);
        }
        steps.dedup();
        steps.into_iter().map(Size::area).sum()
    }

    fn shrink(&self, photo: Picture) -> Result<Picture> {
        photo
            .enlarged(self.options.enlarge)?
            .at_size(self.framing.shrunk)
    }

    /// The cut is made before the picture is scaled, so that every scale has the same one.
    fn puzzle(&self, shrunk: Picture, recent: &mut Recent) -> Result<Puzzle> {
        let (options, crop) = (self.options, self.framing.crop);
        let is_printed = options.exports.list.contains(&Export::Pdf);
        let whole = is_printed.then(|| shrunk.clone());
        let framed = shrunk.crop(crop);
        // Unless it is scaled, a shape's picture is redrawn whole, so all of it may as well be decoded meanwhile.
        let is_redrawn = options.shape.is_some() && self.framing.size == crop.size();
        let ahead = if is_redrawn { u64::MAX } else { HEAD_START };
        let (made, ()) = rayon::join(
            || cut_picture(&framed, self.framing.pattern, options),
            || framed.read_ahead(ahead),
        );
        let CutPicture {
            cut,
            redrawn,
            needs_rim,
        } = made?;
        let mut settings = options.file_settings();
        // A backing makes the puzzle wider than its shape.
        let drawn_width = options
            .drawn_width()
            .map(|width| width * f64::from(cut.size.width) / f64::from(crop.width));
        settings.exports.print_width = settings.exports.print_width.or(drawn_width);
        let cut = self.scale_cut(cut)?;
        let whole = whole.filter(|_| redrawn.is_none() && cut.size == crop.size());
        let scaled = match redrawn {
            Some(redrawn) => redrawn.at_size(cut.size)?,
            None if framed.size() == cut.size => framed,
            None => recent
                .scaled
                .get_or_make((crop, cut.size), || framed.resized(cut.size))?,
        };
        let printed = is_printed.then(|| self.printed(whole, &scaled, &settings.exports));
        let front = if needs_rim {
            scaled.cut_to(&cut.rim_rings())?
        } else {
            scaled
        };
        let drawer = self.drawer(&front, cut, recent)?;
        Ok(Puzzle {
            name: self.photo.name().to_string_lossy().into(),
            print: Print::of(&drawer.cut, &options.exports)?,
            picture: PictureEncoder::new(front, options.picture_encoding(), Some(self.photo)),
            cut: drawer.cut.clone(),
            drawer,
            printed,
            settings,
        })
    }

    /// The picture before it is cut to its rim, and as much of the `whole` photo round it as the bleed reaches.
    fn printed(&self, whole: Option<Picture>, picture: &Picture, exports: &Exports) -> Printed {
        let crop = self.framing.crop;
        let (pixels, rect) = match whole {
            Some(whole) => {
                let bleed = (exports.bleed + exports.kerf) / exports.mm_per_pixel(picture.size());
                let part = crop
                    .inflate(bleed.min(1e6).ceil() as i32)
                    .intersect(whole.size().rect());
                (
                    whole.crop(part),
                    Rect {
                        x: part.x - crop.x,
                        y: part.y - crop.y,
                        ..part
                    },
                )
            }
            None => (picture.clone(), picture.size().rect()),
        };
        let picture =
            PictureEncoder::new(pixels, self.options.picture_encoding(), Some(self.photo));
        Printed { picture, rect }
    }

    fn scale_cut(&self, cut: Cut) -> Result<Arc<Cut>> {
        // A backing can make the cut larger than the frame.
        let size = if cut.size == self.framing.crop.size() {
            self.framing.size
        } else {
            cut.size
                .scaled(self.options.scale * self.options.shrinkage(cut.size))
        };
        let cut = cut.scaled_to(size);
        let too_fine = |error| self.options.advise_on_size(error, self.framing.crop.size());
        cut.check_unit().map_err(too_fine)?;
        self.options.look.check_overlap(cut.unit, size)?;
        Ok(cut.into())
    }

    fn drawer(&self, front: &Picture, cut: Arc<Cut>, recent: &mut Recent) -> Result<PieceDrawer> {
        let drawer = PieceDrawer::new(front, cut, self.options.drawing_settings());
        if self.options.has_backs() {
            let back = &self.options.back;
            let fit = |photo: &Photo| {
                recent
                    .back
                    .get_or_make(photo.clone(), || photo.decode())?
                    .covering(front.size())
            };
            drawer.set_back(front, back, back.photo().map(fit).transpose()?.as_ref());
        }
        Ok(drawer)
    }
}

/// Pictures that a photo's next level most likely wants too.
#[derive(Default)]
struct Recent {
    /// By the crop, and the size that it was scaled to.
    scaled: LastPicture<(Rect, Size)>,
    back: LastPicture<Photo>,
}

/// With what it was made from.
struct LastPicture<K>(Option<(K, Picture)>);

impl<K> Default for LastPicture<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> LastPicture<K> {
    fn get_or_make(&mut self, key: K, make: impl FnOnce() -> Result<Picture>) -> Result<Picture> {
        // One that is of no more use is dropped before the next is made.
        let picture = match self.0.take().filter(|(last, _)| *last == key) {
            Some((_, picture)) => picture,
            None => make()?,
        };
        Ok(self.0.insert((key, picture)).1.clone())
    }
}
