//! Draws one piece from the picture and the cut.

mod band;
mod bins;
mod coverage;
mod image;
mod lanes;
mod relief;
mod scan;
mod sprite;

pub(crate) use coverage::sprite_bounds;
pub(crate) use image::Image;
pub(crate) use sprite::sprite;

/// How a piece's rim is drawn.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Look {
    /// The strength of the bevel's light, from 0 (none) to 4.
    pub bevel: f64,
    /// Where the light comes from, in degrees counter-clockwise from the right.
    pub light: f64,
    /// How many pixels each side with a neighbour grows by. A negative value leaves a gap.
    pub overlap: f64,
}

impl Default for Look {
    fn default() -> Self {
        Self { bevel: 0.8, light: 135.0, overlap: 1.0 }
    }
}
