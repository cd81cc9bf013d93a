//! Draws one piece, and its layers, from the picture and the cut.

mod back;
mod bins;
mod block;
mod blur;
mod coverage;
mod drawer;
mod fringe;
mod groove;
mod lanes;
mod look;
mod maps;
mod opacity;
mod relief;
mod renderer;
mod scan;
mod shader_mask;
mod shadow;
mod shape;
mod sprite;
mod tile;
mod tile_shape;

pub use back::Back;
pub(crate) use drawer::{PieceDrawer, Settings};
pub(crate) use groove::GROOVE_CONSTANTS;
pub use look::Look;
pub(crate) use relief::NARROWEST_BEVEL;
pub use renderer::Renderer;
pub(crate) use shader_mask::{COARSE_RANGE, FINE_RANGE, ShaderMask, shader_mask};
pub use shadow::Shadow;

use crate::choice::choice;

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

/// One of a piece's images.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Sprite,
    Layer(Layer),
}

impl Part {
    /// Whether a shader reads its levels as numbers, so that they must be exact.
    pub(crate) fn is_data(self) -> bool {
        matches!(self, Self::Layer(Layer::Normal | Layer::Sdf | Layer::Mask))
    }

    pub(crate) fn layer(self) -> Option<Layer> {
        match self {
            Self::Sprite => None,
            Self::Layer(layer) => Some(layer),
        }
    }

    pub(crate) fn outgrows_sprite(self) -> bool {
        matches!(self, Self::Layer(Layer::Shadow | Layer::Sdf))
    }
}

impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Sprite => f.write_str("sprite"),
            Self::Layer(layer) => layer.fmt(f),
        }
    }
}
