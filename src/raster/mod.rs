//! The one image type, its views, and what fills, scans and resizes one.

mod alpha;
mod canvas;
mod fill;
mod image;
mod resize;
mod rows;

pub(crate) use alpha::{CARRY, alpha, near_visible};
pub(crate) use fill::coverage;
pub use image::Image;
pub(crate) use image::over;
pub(crate) use resize::Resize;
pub(crate) use rows::Rows;
