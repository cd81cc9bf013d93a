//! Decides a puzzle's outline and cut, and what that does to its picture.

use super::{Fit, Options, Silhouette};
use crate::cut::{Cut, Design, Followed, Pattern};
use crate::error::{Error, Result, check_range};
use crate::export::Export;
use crate::geometry::{Size, Vector};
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
    if options.fit != Fit::Crop {
        return Ok(());
    }
    let remedy = "Leave out `fit = crop`, or add `silhouette = off`.";
    Err(Error::unsuited(
        size,
        "it is a silhouette, which cropping would cut into",
        remedy,
    ))
}

/// The settings' share in shaping.
impl Options {
    pub(super) fn check_outline(&self) -> Result<()> {
        let (lines, shape, figures) = (
            self.cut_lines.is_some(),
            self.shape.is_some(),
            self.figures.is_some(),
        );
        let (runtime, crop) = (
            self.exports.list.contains(&Export::Runtime),
            self.fit == Fit::Crop,
        );
        let clashes = [
            (
                lines && (shape || figures),
                "`cut_lines`",
                "it is the whole cut",
                "Leave out `shape` and `figures`.",
            ),
            (
                crop && (lines || shape),
                "`fit = crop`",
                "the outline decides the crop",
                "Leave it out.",
            ),
            (
                runtime && (lines || shape || figures),
                "`exports.list = runtime`",
                "the run-time shader draws only the plain grid",
                "Use atlas, or `pack`.",
            ),
        ];
        if let Some((_, subject, cause, remedy)) = clashes.into_iter().find(|clash| clash.0) {
            return Err(Error::usage(subject, cause, remedy));
        }
        check_range("figure_count", self.figure_count.unwrap_or(1), 1..=1000)?;
        check_range("enlarge", self.enlarge, 1..=64)
    }

    pub(super) fn design(&self, pattern: Pattern) -> Design<'_> {
        Design {
            pattern,
            masks: &self.masks,
            figures: self.figures.as_ref(),
            figure_count: self.figure_count,
        }
    }

    /// The proportions that a drawing crops the photo to.
    pub(super) fn drawn_proportions(&self) -> Option<Vector> {
        let of_lines = self.cut_lines.as_ref().map(|lines| lines.regions().size);
        of_lines.or_else(|| self.shape.as_ref()?.proportions())
    }

    /// The size that a cut is drawn at, where `framed` is to become `scaled`. A backing can make the cut larger than that.
    pub(super) fn drawn_size(&self, cut: Size, framed: Size, scaled: Size) -> Size {
        if cut == framed {
            return scaled;
        }
        cut.scaled(self.scale * self.shrinkage(cut))
    }
}
