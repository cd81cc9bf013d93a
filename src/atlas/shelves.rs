//! Packs rects on pages, in shelves.
//!
//! Sprites are all much of a size, so shelves of like heights waste little, and cost far less to
//! plan for 100,000 pieces than free-form packing does.

use crate::geometry::Size;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A page's sides are multiples of this, for block compression.
const BLOCK: u32 = 4;
/// How many rects are looked at for the end of a shelf.
const LOOKED_AT: usize = 256;

pub(super) struct PagePlan {
    pub(super) size: Size,
    pub(super) slots: Vec<Slot>,
}

/// Where one of the rects lies on its page.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) index: usize,
    pub(super) x: i32,
    pub(super) y: i32,
}

/// The rects that have no page yet: tallest first, and then widest.
struct Waiting(BTreeSet<(Reverse<u32>, Reverse<u32>, usize)>);

impl Waiting {
    /// Takes out the tallest rect that fits in `room`.
    fn take(&mut self, room: Size) -> Option<(usize, Size)> {
        let low_enough = self.0.range((Reverse(room.height), Reverse(u32::MAX), 0)..);
        let found = *low_enough
            .take(LOOKED_AT)
            .find(|(_, Reverse(width), _)| *width <= room.width)?;
        self.0.remove(&found);
        let (Reverse(height), Reverse(width), index) = found;
        Some((index, Size::new(width, height)))
    }
}

/// The longest side that fits on pages of at most `limit` pixels.
pub(super) fn longest_side(limit: u32) -> u32 {
    limit / BLOCK * BLOCK
}

/// No side of `sizes` is longer than [`longest_side`]. Pages are trimmed to what they hold.
pub(super) fn pack(sizes: &[Size], limit: u32, padding: u32) -> Vec<PagePlan> {
    let keys = sizes
        .iter()
        .enumerate()
        .map(|(index, size)| (Reverse(size.height), Reverse(size.width), index));
    let mut waiting = Waiting(keys.collect());
    let area: u64 = sizes
        .iter()
        .map(|size| Size::new(size.width + padding, size.height + padding).area())
        .sum();
    let widest = sizes.iter().map(|size| size.width).max().unwrap_or(0);
    let side = longest_side(limit);
    // A lone page is kept near square.
    let shelf_length = ((area * 3 / 2).isqrt().min(side.into()) as u32).max(widest);
    let mut pages = Vec::new();
    while !waiting.0.is_empty() {
        pages.push(fill_page(
            &mut waiting,
            Size::new(shelf_length, side),
            padding,
        ));
    }
    pages
}

fn fill_page(waiting: &mut Waiting, page: Size, padding: u32) -> PagePlan {
    let mut slots = Vec::new();
    let mut used = Size::new(0, 0);
    let (mut x, mut y) = (0, 0);
    loop {
        // A shelf is as high as its first rect.
        let height = if x == 0 {
            page.height.saturating_sub(y)
        } else {
            used.height - y
        };
        match waiting.take(Size::new(page.width.saturating_sub(x), height)) {
            Some((index, size)) => {
                slots.push(Slot {
                    index,
                    x: x as i32,
                    y: y as i32,
                });
                used = Size::new(
                    used.width.max(x + size.width),
                    used.height.max(y + size.height),
                );
                x += size.width + padding;
            }
            None if x > 0 => (x, y) = (0, used.height + padding),
            None => break,
        }
    }
    // In reading order, the pieces follow the decoder down the picture.
    slots.sort_unstable_by_key(|slot| slot.index);
    PagePlan {
        size: Size::new(
            used.width.next_multiple_of(BLOCK),
            used.height.next_multiple_of(BLOCK),
        ),
        slots,
    }
}
