//! Decides a puzzle's outline and cut, and what that does to its picture.

use super::{Options, Silhouette};
use crate::cut::{Cut, Design, Followed};
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::photo::{Picture, View};

/// A cut at the size of the picture that it was made from.
pub(super) struct Shaped {
    pub(super) cut: Cut,
    /// The picture to cut, if it is not the one that was given.
    pub(super) picture: Option<Picture>,
    /// Whether the picture must still be cut to the rim, once both have their final size.
    pub(super) needs_rim: bool,
    pub(super) has_backing: bool,
}

impl Shaped {
    pub(super) fn new(picture: View, design: Design, options: &Options) -> Result<Self> {
        let size = picture.size();
        let filled = |is_wanted: bool| {
            let is_needed = is_wanted && !picture.is_opaque();
            is_needed
                .then(|| picture.on_background(size.rect(), options.background))
                .transpose()
        };
        let drawn = |cut: Cut, picture| Self {
            needs_rim: cut.has_rim(),
            cut,
            picture,
            has_backing: false,
        };
        if let Some(lines) = &options.cut_lines {
            return Ok(drawn(Cut::of_lines(size, lines, design)?, filled(true)?));
        }
        if let Some(shape) = &options.shape {
            let rings = shape.rings(size);
            let followed = design.cut_shape(size, &rings)?;
            return match followed.backing {
                None => Ok(drawn(followed.cut, filled(true)?)),
                Some(_) => Self::following(followed, picture.cut_to(&rings)?.view(), options),
            };
        }
        let has_clear_areas = picture.has_clear_areas();
        let is_silhouette = match options.silhouette {
            Silhouette::Auto => has_clear_areas && picture.has_clear_border_pixel(),
            Silhouette::On => !picture.is_opaque(),
            Silhouette::Off => false,
        };
        if !is_silhouette {
            return Ok(drawn(
                design.cut_rectangle(size)?,
                filled(has_clear_areas || options.silhouette == Silhouette::Off)?,
            ));
        }
        refuse_cropping(size, options)?;
        Self::following(
            design.cut_silhouette(size, picture.contours())?,
            picture,
            options,
        )
    }

    fn following(
        Followed { cut, backing }: Followed,
        picture: View,
        options: &Options,
    ) -> Result<Self> {
        let picture = backing
            .map(|rect| picture.on_background(rect, options.background))
            .transpose()?;
        Ok(Self {
            cut,
            needs_rim: picture.is_some(),
            has_backing: picture.is_some(),
            picture,
        })
    }
}

fn refuse_cropping(size: Size, options: &Options) -> Result<()> {
    if options.fit != super::Fit::Crop {
        return Ok(());
    }
    let remedy = "Leave out `fit = crop`, or add `silhouette = off`.";
    Err(Error::unsuited(
        size,
        "it is a silhouette, which cropping would cut into",
        remedy,
    ))
}
