//! The one image type, and its views.

mod canvas;
mod image;
mod rows;

pub(crate) use image::{Image, over};
pub(crate) use rows::Rows;
