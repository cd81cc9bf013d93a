//! Packs rects on pages, in shelves.
//!
//! Sprites are all much of a size, so shelves of like heights waste little, and cost far less to
//! plan for 100,000 pieces than free-form packing does.

use super::Settings;
use crate::geometry::Size;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// GPUs compress squares of this many pixels together. Pages are made of whole ones, and no two frames share one.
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
#[derive(Clone)]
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

/// The longest side that a page may have.
pub(super) fn longest_side(settings: Settings) -> u32 {
    if settings.powers_of_two {
        1 << settings.page_size.ilog2()
    } else {
        settings.page_size / BLOCK * BLOCK
    }
}

/// The shortest side of a page that holds this length.
pub(super) fn page_side(length: u32, settings: Settings) -> u32 {
    if settings.powers_of_two {
        length.next_power_of_two().max(BLOCK)
    } else {
        length.next_multiple_of(BLOCK)
    }
}

/// No side of `sizes` is longer than [`longest_side`]. Pages are trimmed to what they hold.
pub(super) fn pack(sizes: &[Size], settings: Settings) -> Vec<PagePlan> {
    let padding = settings.padding;
    let page_side = |length: u32| page_side(length, settings);
    let keys = sizes
        .iter()
        .enumerate()
        .map(|(index, size)| (Reverse(size.height), Reverse(size.width), index));
    let waiting = Waiting(keys.collect());
    let area: u64 = sizes
        .iter()
        .map(|size| Size::new(size.width + padding, size.height + padding).area())
        .sum();
    let widest = sizes.iter().map(|size| size.width).max().unwrap_or(0);
    let side = longest_side(settings);
    // A lone page is kept near square.
    let shelf_length = page_side(((area * 3 / 2).isqrt().min(side.into()) as u32).max(widest));
    let fill = |height: u32| {
        let (mut waiting, mut pages) = (waiting.clone(), Vec::new());
        while !waiting.0.is_empty() {
            let (slots, used) = fill_page(&mut waiting, Size::new(shelf_length, height), padding);
            pages.push(PagePlan {
                size: Size::new(page_side(used.width), page_side(used.height)),
                slots,
            });
        }
        pages
    };
    let pages = fill(side);
    // One core compresses a page, so two of like size are done sooner than a full one and a sliver.
    if let [first, second] = &pages[..]
        && !settings.powers_of_two
    {
        let tallest = sizes.iter().map(|size| size.height).max().unwrap_or(0);
        let even = fill(((first.size.height + second.size.height + tallest) / 2).min(side));
        if even.len() == 2 {
            return even;
        }
    }
    pages
}

/// The slots, and how far they reach.
fn fill_page(waiting: &mut Waiting, page: Size, padding: u32) -> (Vec<Slot>, Size) {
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
                x += (size.width + padding).next_multiple_of(BLOCK);
            }
            None if x > 0 => (x, y) = (0, (used.height + padding).next_multiple_of(BLOCK)),
            None => break,
        }
    }
    // In reading order, the pieces follow the decoder down the picture.
    slots.sort_unstable_by_key(|slot| slot.index);
    (slots, used)
}
