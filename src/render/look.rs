//! The settings of a sprite's rim.

use crate::color::Color;
use crate::error::{Error, Result, check_range};
use crate::geometry::{Size, Vector};

/// How a piece's rim is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The strength of the bevel's light, from 0 (none) to 4.
    pub bevel: f64,
    /// The strength of the dark line along every cut, from 0 to 1. By default 0.8, or 0 where there is no bevel.
    pub groove: Option<f64>,
    /// Where the light comes from, in degrees counter-clockwise from the right.
    pub light: f64,
    /// How many pixels each side with a neighbour grows by. A negative value leaves a gap.
    pub overlap: f64,
    /// The width of a stroke along the inside of the rim, in pixels at scale 1; 0 for none.
    pub outline: f64,
    /// The stroke's colour.
    pub outline_color: Color,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            bevel: 0.8,
            groove: None,
            light: 135.0,
            overlap: 1.0,
            outline: 0.0,
            outline_color: Color([0, 0, 0, 255]),
        }
    }
}

impl Look {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("look.bevel", self.bevel, 0.0..=4.0)?;
        check_range("look.groove", self.groove(), 0.0..=1.0)?;
        check_range("look.light", self.light, -720.0..=720.0)?;
        check_range("look.overlap", self.overlap, -64.0..=64.0)?;
        check_range("look.outline", self.outline, 0.0..=200.0)
    }

    /// More would swallow the tabs of cells of this many pixels.
    pub(super) fn most_overlap(cell: f64) -> f64 {
        cell / 4.0
    }

    pub(crate) fn check_overlap(&self, cell: f64, picture: Size) -> Result<()> {
        if self.overlap.abs() <= Self::most_overlap(cell) {
            return Ok(());
        }
        let cause = format!(
            "an overlap of {} px is too much for cells of {cell:.0} px",
            self.overlap
        );
        let remedy = format!(
            "Keep `look.overlap` within {} px either way.",
            Self::most_overlap(cell).floor()
        );
        Err(Error::unsuited(picture, cause, remedy))
    }

    pub(crate) fn groove(&self) -> f64 {
        self.groove
            .unwrap_or(if self.bevel > 0.0 { 0.8 } else { 0.0 })
    }

    /// A unit vector in the picture.
    pub(crate) fn towards_light(&self) -> Vector {
        let (sine, cosine) = libm::sincos(self.light.to_radians());
        Vector::new(cosine, -sine)
    }
}
