//! Draws one piece, and its layers, from the picture and the cut.

mod back;
mod bins;
mod block;
mod blur;
mod coverage;
mod die;
mod drawer;
mod fringe;
mod groove;
mod lanes;
mod look;
mod maps;
mod opacity;
mod part;
mod relief;
mod renderer;
mod scan;
mod shader_mask;
mod shadow;
mod shape;
mod sprite;
mod tile;
mod tile_shape;
mod wall;

pub use back::Back;
pub(crate) use die::{DiePiece, HALO_STEP, PROFILE_TEXELS, bevel_profile, die_range};
pub(crate) use drawer::{PieceDrawer, Settings};
pub(crate) use groove::GROOVE_CONSTANTS;
pub use look::Look;
pub use part::Layer;
pub(crate) use part::Part;
pub(crate) use relief::NARROWEST_BEVEL;
pub use renderer::Renderer;
pub(crate) use shader_mask::{COARSE_RANGE, FINE_RANGE, ShaderMask, shader_mask};
pub use shadow::Shadow;
