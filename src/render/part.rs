//! The images that a piece can have.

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
        /// The side of the card, to draw between the shadow and the sprite
        Wall = "wall",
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
        matches!(self, Self::Layer(Layer::Shadow | Layer::Sdf | Layer::Wall))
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
