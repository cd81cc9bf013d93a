//! The dark line along every cut. `groove.glsl` draws the same one, and `docs/look.md` gives its formula.
//!
//! It depends only on the distance to the cut, so both neighbours draw it alike, whatever the light.

use fearless_simd::{f32x16, prelude::*};

/// Half of the gap that a die leaves, in cells: 0.1 mm in all, on a piece of 2 cm.
const GAP: f32 = 0.0024;
/// In pixels. A narrower line would break up.
const LEAST_GAP: f32 = 0.5;
/// How far beside the gap the card is pressed down, in cells, and at least in pixels.
const SHOULDER: f32 = 0.014;
const LEAST_SHOULDER: f32 = 2.0;
/// A line that is wider than true is drawn fainter: this dark on no cell at all, and fully dark from so many pixels a cell.
const FAINTEST: f32 = 0.38;
const FULL_FROM: f32 = 220.0;
/// How much the shoulder darkens beside the gap.
const SHOULDER_SHADE: f32 = 0.25;
/// Levels that the shoulder reflects of the room, which is what shows a seam on black.
const SHEEN: f32 = 42.0;
/// In pixels: how far past the gap its darkness reaches.
const RAMP: f32 = 0.6;

/// By the names that `groove.glsl` has for them.
pub(crate) const GROOVE_CONSTANTS: [(&str, f32); 10] = [
    ("GROOVE_GAP", GAP),
    ("GROOVE_LEAST_GAP", LEAST_GAP),
    ("GROOVE_SHOULDER", SHOULDER),
    ("GROOVE_LEAST_SHOULDER", LEAST_SHOULDER),
    ("GROOVE_FAINTEST", FAINTEST),
    ("GROOVE_GAIN", 1.0 - FAINTEST),
    ("GROOVE_FULL_FROM", FULL_FROM),
    ("GROOVE_SHADE", SHOULDER_SHADE),
    ("GROOVE_SHEEN", SHEEN),
    ("GROOVE_RAMP", RAMP),
];

pub(super) struct Groove {
    /// In pixels.
    gap: f32,
    shoulder: f32,
    strength: f32,
    darkness: f32,
}

/// What the groove does to one vector of pixels.
pub(super) struct Shading<S: Simd> {
    sheen: f32x16<S>,
    /// The share of the light that is left.
    kept: f32x16<S>,
}

impl Groove {
    /// `cell` is in pixels.
    pub(super) fn new(strength: f32, cell: f32) -> Self {
        Self {
            gap: (GAP * cell).max(LEAST_GAP),
            shoulder: (SHOULDER * cell).max(LEAST_SHOULDER),
            strength,
            darkness: strength * (FAINTEST + (1.0 - FAINTEST) * cell / FULL_FROM).min(1.0),
        }
    }

    /// How far from the cut it changes anything, in pixels.
    pub(super) fn reach(&self) -> f32 {
        if self.strength > 0.0 {
            self.gap + self.shoulder
        } else {
            0.0
        }
    }

    /// `distance` is from the cut, in pixels.
    #[inline(always)]
    pub(super) fn shading<S: Simd>(&self, distance: f32x16<S>) -> Shading<S> {
        let past_gap = distance - self.gap;
        let in_gap = (-past_gap + RAMP).max(0.0).min(1.0);
        let near = (past_gap * (-1.0 / self.shoulder) + 1.0).max(0.0).min(1.0);
        let shoulder = near * near * near * (-SHOULDER_SHADE * self.strength) + 1.0;
        Shading {
            sheen: near * (SHEEN * self.strength),
            kept: (in_gap * -self.darkness + 1.0) * shoulder,
        }
    }
}

impl<S: Simd> Shading<S> {
    /// One channel of the picture, with the bevel's `light` added.
    #[inline(always)]
    pub(super) fn apply(&self, level: f32x16<S>, light: f32x16<S>) -> f32x16<S> {
        // A reflection shows only where the print is dark.
        let dark = level * (-1.0 / 255.0) + 1.0;
        ((level + light).max(0.0) + self.sheen * dark * dark).min(255.0) * self.kept
    }
}
