//! Packs rects on pages, in shelves.
//!
//! Sprites are all much of a size, so shelves of like heights waste little, and cost far less to
//! plan for 100,000 pieces than free-form packing does.

use crate::geometry::{Rect, Size};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A page's sides are multiples of this, for block compression.
const BLOCK: u32 = 4;
/// How many rects are looked at for the end of a shelf.
const LOOKED_AT: usize = 256;

pub(super) struct PagePlan {
    pub(super) size: Size,
    /// Each rect's index and place.
    pub(super) slots: Vec<(usize, Rect)>,
}

/// The longest side that fits on pages of at most `limit` pixels.
pub(super) fn longest_side(limit: u32) -> u32 {
    limit / BLOCK * BLOCK
}

/// No side of `sizes` is longer than [`longest_side`]. Pages are trimmed to what they hold.
pub(super) fn pack(sizes: &[Size], limit: u32, padding: u32) -> Vec<PagePlan> {
    let mut waiting: BTreeSet<_> =
        sizes.iter().enumerate().map(|(index, size)| (Reverse(size.height), Reverse(size.width), index)).collect();
    let area: u64 = sizes.iter().map(|size| Size::new(size.width + padding, size.height + padding).area()).sum();
    let widest = sizes.iter().map(|size| size.width).max().unwrap_or(0);
    let side = longest_side(limit);
    // A lone page is kept near square.
    let shelf_length = ((area * 3 / 2).isqrt().min(side.into()) as u32).max(widest);
    let mut take = |width: u32, height: u32| {
        let low_enough = waiting.range((Reverse(height), Reverse(u32::MAX), 0)..);
        let found = *low_enough.take(LOOKED_AT).find(|(_, Reverse(wide), _)| *wide <= width)?;
        waiting.remove(&found);
        Some(found.2)
    };
    let mut next_page = || {
        let (mut slots, mut used) = (Vec::new(), Size::new(0, 0));
        let (mut x, mut y, mut shelf_height) = (0, 0, side);
        loop {
            let Some(index) = take(shelf_length.saturating_sub(x), shelf_height) else {
                if x == 0 {
                    break;
                }
                (x, y) = (0, used.height + padding);
                shelf_height = side.saturating_sub(y);
                continue;
            };
            let Size { width, height } = sizes[index];
            slots.push((index, Rect { x: x as i32, y: y as i32, width, height }));
            used = Size::new(used.width.max(x + width), used.height.max(y + height));
            (x, shelf_height) = (x + width + padding, used.height - y);
        }
        // In reading order, the pieces follow the decoder down the picture.
        slots.sort_unstable_by_key(|&(index, _)| index);
        let size = Size::new(used.width.next_multiple_of(BLOCK), used.height.next_multiple_of(BLOCK));
        (!slots.is_empty()).then_some(PagePlan { size, slots })
    };
    std::iter::from_fn(&mut next_page).collect()
}
