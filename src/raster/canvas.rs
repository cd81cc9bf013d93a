//! The memory of large images, handed on from one to the next.
//!
//! The allocator gives large buffers back to the system, and a fresh one costs more in page faults than painting it does.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut, RangeInclusive};

/// In bytes. Smaller ones the allocator reuses by itself, and larger ones are too much to hold on to.
const KEPT_SIZES: RangeInclusive<usize> = 1 << 20..=32 << 20;
/// For each thread: a sprite and a layer, or a page and a sprite.
const KEPT: usize = 2;

thread_local! {
    static SPARE: RefCell<Vec<Vec<u8>>> = RefCell::default();
}

/// None on a thread that is ending, which may drop its images after its spares.
fn with_spares<T>(work: impl FnOnce(&mut Vec<Vec<u8>>) -> T) -> Option<T> {
    SPARE.try_with(|spares| work(&mut spares.borrow_mut())).ok()
}

pub(super) struct Canvas(Vec<u8>);

impl Canvas {
    pub(super) fn zeroed(length: usize) -> Self {
        if !KEPT_SIZES.contains(&length) {
            return Self(vec![0; length]);
        }
        let mut canvas = Self::with_room(length);
        canvas.0.resize(length, 0);
        canvas
    }

    pub(super) fn joined(rows: &[&[u8]]) -> Self {
        let mut canvas = Self::with_room(rows.iter().map(|row| row.len()).sum());
        rows.iter().for_each(|row| canvas.0.extend_from_slice(row));
        canvas
    }

    fn with_room(length: usize) -> Self {
        if !KEPT_SIZES.contains(&length) {
            return Self(Vec::with_capacity(length));
        }
        let spare = with_spares(|spare| {
            let large_enough = spare.iter().position(|bytes| bytes.capacity() >= length)?;
            Some(spare.remove(large_enough))
        });
        let spare = spare.flatten();
        // The room for a larger piece costs nothing until it is used.
        let mut bytes = spare.unwrap_or_else(|| Vec::with_capacity(2 * length));
        bytes.clear();
        Self(bytes)
    }

    pub(super) fn into_vec(mut self) -> Vec<u8> {
        std::mem::take(&mut self.0)
    }
}

impl From<Vec<u8>> for Canvas {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        if KEPT_SIZES.contains(&self.0.len()) {
            with_spares(|spare| {
                spare.push(std::mem::take(&mut self.0));
                spare.sort_by_key(Vec::capacity);
                spare.drain(..spare.len().saturating_sub(KEPT));
            });
        }
    }
}

impl Deref for Canvas {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Canvas {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
