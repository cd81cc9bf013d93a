//! A cut and a renderer with a bake's options, for a game that cuts as it runs.

use super::Options;
use crate::cut::Cut;
use crate::error::Result;
use crate::geometry::{Size, check_size};
use crate::photo::Picture;
use crate::render::Renderer;

impl Cut {
    /// Any cut that a bake of an opaque picture of this size can have: with a shape, figures or cut lines too.
    ///
    /// A drawing takes the largest part of `size` that has its proportions, and a backing adds to that. [`Cut::size`] has the result.
    pub fn from_options(size: Size, options: &Options) -> Result<Self> {
        options.check_without_exports()?;
        check_size(size)?;
        let (size, pattern) = (options.part_for_drawing(size), options.pattern());
        if options.cut_lines.is_none() {
            pattern.check_cells(size, size)?;
        }
        let cut = options.cut_without_picture(size, pattern)?;
        cut.check_unit().map(|()| cut)
    }
}

impl<'a> Renderer<'a> {
    /// As [`Renderer::new`], with the `look`, `shadow`, `back` and `trim` of `options`.
    pub fn from_options(picture: &'a Picture, cut: &'a Cut, options: &Options) -> Result<Self> {
        options.shadow.check()?;
        let renderer = Self::with(picture, cut, options.drawing_settings())?;
        let photo = options
            .back
            .photo()
            .map(|photo| photo.decode()?.covering(cut.size));
        renderer.drawer.set_back(
            &renderer.picture,
            &options.back,
            photo.transpose()?.as_ref(),
        );
        Ok(renderer)
    }
}
