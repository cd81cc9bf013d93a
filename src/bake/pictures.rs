//! A decoded photo, and the pictures that its bakes make from it.

use super::Plan;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::photo::{Decoder, Photo, Picture, Reading};

/// The last of each picture is kept, as the photo's next bake most likely wants it too.
pub(crate) struct Pictures<'a> {
    pub(super) photo: &'a Picture,
    /// By how many times it was enlarged, and its size.
    pub(super) shrunk: Kept<(u32, Size)>,
    /// By that, the crop, and the scaled size.
    pub(super) scaled: Kept<((u32, Size), Rect, Size)>,
    pub(super) back: Kept<Photo>,
}

/// So many pixels are decoded in about the time that reading the masks takes.
const HEAD_START: u64 = 2_000_000;

/// Decodes the photo once for all `plans`, and runs `work` with it. Where the format allows, rows are decoded as the work comes to them.
pub(crate) fn with_pictures<T: Send>(
    decoder: Decoder,
    plans: &[&Plan],
    work: impl FnOnce(&mut Pictures) -> T + Send,
) -> Result<T> {
    let reading = reading(plans, decoder.size());
    // A fault in the masks is reported by the bake that uses them.
    let (photo, _) = rayon::join(
        || {
            decoder
                .stream(reading)
                .inspect(|photo| photo.read_ahead(HEAD_START))
        },
        || plans[0].options.masks.check(),
    );
    let photo = &photo?;
    let mut pictures = Pictures {
        photo,
        shrunk: Kept(None),
        scaled: Kept(None),
        back: Kept(None),
    };
    let read_all = || {
        if reading == Reading::Often {
            photo.read_ahead(photo.size().area());
        }
    };
    Ok(rayon::join(|| work(&mut pictures), read_all).0)
}

/// The photo is read once if all bakes share one shrunk copy, or the only bake just cuts it into pieces.
fn reading(plans: &[&Plan], photo: Size) -> Reading {
    let shrunk = plans[0].framing.shrunk;
    let shares_copy = |plan: &&Plan| plan.options.enlarge == 1 && plan.framing.shrunk == shrunk;
    match plans {
        _ if shrunk != photo && plans.iter().all(shares_copy) => Reading::Once,
        [plan] if plan.options.exports.is_pieces_alone() => Reading::Once,
        _ => Reading::Often,
    }
}

/// A picture, and what it was made for.
pub(super) struct Kept<K>(Option<(K, Picture)>);

impl<K: PartialEq> Kept<K> {
    pub(super) fn get_or_make(
        &mut self,
        key: K,
        make: impl FnOnce() -> Result<Picture>,
    ) -> Result<&Picture> {
        // One that is of no more use is dropped before the next is made.
        let picture = match self.0.take().filter(|(last, _)| *last == key) {
            Some((_, picture)) => picture,
            None => make()?,
        };
        Ok(&self.0.insert((key, picture)).1)
    }
}
