//! Draws one piece, and its layers, from the picture and the cut.

mod back;
mod band;
mod bins;
mod coverage;
mod lanes;
mod maps;
mod painter;
mod relief;
mod scan;
mod shader_mask;
mod shadow;
mod sprite;
mod tile;

pub use back::Back;
pub(crate) use painter::Painter;
pub(crate) use shader_mask::{COARSE_RANGE, FINE_RANGE, ShaderMask, shader_mask};
pub use shadow::Shadow;

use crate::choice::choice;
use crate::color::Color;
use crate::geometry::Vector;

choice! {
    /// A further image for each piece.
    #[non_exhaustive]
    Layer {
        /// The bevel as a tangent-space normal map, y up
        Normal = "normal",
        /// A soft drop shadow
        Shadow = "shadow",
        /// The signed distance to the cut, for outlines and glows
        Sdf = "sdf",
        /// The shape alone, white on black
        Mask = "mask",
        /// The reverse side
        Back = "back",
    }
}

impl Layer {
    pub(crate) fn outgrows_sprite(self) -> bool {
        matches!(self, Self::Shadow | Self::Sdf)
    }
}

/// How a piece's rim is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The strength of the bevel's light, from 0 (none) to 4.
    pub bevel: f64,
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
        Self { bevel: 0.8, light: 135.0, overlap: 1.0, outline: 0.0, outline_color: Color([0, 0, 0, 255]) }
    }
}

impl Look {
    /// A unit vector in the picture.
    pub(crate) fn towards_light(&self) -> Vector {
        let (sine, cosine) = libm::sincos(self.light.to_radians());
        Vector::new(cosine, -sine)
    }
}
