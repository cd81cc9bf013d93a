//! Seeded random draws whose values never change between releases.
//!
//! Saved games depend on the cut, so only the raw ChaCha stream is used: library distributions
//! may change their algorithms.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use twox_hash::XxHash3_128;
use unicode_normalization::UnicodeNormalization;

/// What a stream is for. Each purpose has its own, so new draws for one cannot shift another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Edges = 0,
    Themes = 1,
    Lattice = 2,
    Figures = 3,
    Sway = 4,
    Search = 5,
}

pub(crate) struct Chance(ChaCha8Rng);

impl Chance {
    pub(crate) fn new(seed: u32, purpose: Purpose) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        key[4] = purpose as u8;
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A whole number from 0 to `count - 1`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number from -1 up to 1.
    pub(crate) fn signed(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / f64::from(1u32 << 31) - 1.0
    }
}

/// Frozen, since it decides cuts. Accents are composed first, as file systems spell them in two ways.
pub(crate) fn seed_of_name(name: &str) -> u32 {
    XxHash3_128::oneshot(name.nfc().collect::<String>().as_bytes()) as u32
}
