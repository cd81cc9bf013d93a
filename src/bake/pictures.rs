//! A decoded photo, and the pictures that its bakes make from it.

use super::Plan;
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::photo::{Decoder, Photo, Picture};

/// The last of each picture is kept, as the photo's next bake most likely wants it too.
pub(crate) struct Pictures<'a> {
    pub(super) photo: &'a Picture,
    /// By how many times it was enlarged, and its size.
    pub(super) shrunk: Kept<(u32, Size)>,
    /// By that, the crop, and the scaled size.
    pub(super) scaled: Kept<((u32, Size), Rect, Size)>,
    pub(super) back: Kept<Photo>,
}

/// Decodes the photo once for all `plans`, and runs `work` with it. With spare threads, the work
/// starts while the photo is still being decoded, where its format allows.
pub(crate) fn with_pictures<T: Send>(
    decoder: Decoder,
    plans: &[&Plan],
    has_spare_threads: bool,
    work: impl FnOnce(&mut Pictures) -> T + Send,
) -> Result<T> {
    let work = |photo: &Picture| {
        work(&mut Pictures {
            photo,
            shrunk: Kept(None),
            scaled: Kept(None),
            back: Kept(None),
        })
    };
    let is_resized = plans
        .iter()
        .any(|plan| plan.framing.resizes(decoder.size()) || plan.options.redraws());
    if has_spare_threads && decoder.streams() && !is_resized {
        return decoder.stream(work);
    }
    // The masks are read meanwhile. A fault in them is reported by the bake that uses them.
    let (picture, _) = rayon::join(
        || decoder.decode(),
        || plans.first().map(|plan| plan.options.masks.check()),
    );
    Ok(work(&picture?))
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
