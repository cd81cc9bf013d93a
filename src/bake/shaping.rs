//! Decides a puzzle's outline and cut, and what that does to its picture.

use super::aspect::part_with_ratio;
use super::{Fit, Options, Silhouette};
use crate::cut::{Cut, Design, Pattern};
use crate::digest::Digest;
use crate::drawing::{CutLines, Figures, Shape};
use crate::error::{Error, Result, check_range};
use crate::export::Export;
use crate::geometry::{Size, Vector};
use crate::photo::Picture;

/// A cut at the size of the picture that it was made from.
pub(super) struct CutPicture {
    pub(super) cut: Cut,
    /// The picture on its background, if it needs one.
    pub(super) redrawn: Option<Picture>,
    /// Whether the picture must still be cut to the rim, once both have their final size.
    pub(super) needs_rim: bool,
}

pub(super) fn cut_picture(
    picture: &Picture,
    pattern: Pattern,
    options: &Options,
) -> Result<CutPicture> {
    let size = picture.size();
    let design = options.design(size, pattern);
    let is_silhouette = options.is_silhouette(picture);
    if is_silhouette && options.fit == Fit::Crop {
        let remedy = "Leave out `fit = crop`, or add `silhouette = off`.";
        return Err(Error::unsuited(
            size,
            "it is a silhouette, which cropping would cut into",
            remedy,
        ));
    }
    let cut = if is_silhouette {
        let contours = picture.contours();
        design.steered(|design| design.cut_silhouette(size, contours.clone()))?
    } else {
        options.cut_without_picture(size, pattern)?
    };

    let wants_filling =
        || options.is_drawn() || options.silhouette == Silhouette::Off || picture.has_clear_areas();
    let redrawn = match (cut.backing, &options.shape) {
        (Some(rect), Some(shape)) => Some(
            picture
                .cut_to(&shape.rings(size))?
                .on_background(rect, options.background)?,
        ),
        (Some(rect), None) => Some(picture.on_background(rect, options.background)?),
        _ if is_silhouette || picture.is_opaque() || !wants_filling() => None,
        _ => Some(picture.on_background(size.rect(), options.background)?),
    };
    // A silhouette's own alpha is its rim.
    let needs_rim = cut.has_rim() && (!is_silhouette || cut.backing.is_some());
    Ok(CutPicture {
        cut,
        redrawn,
        needs_rim,
    })
}

/// The settings' share in shaping.
impl Options {
    fn is_drawn(&self) -> bool {
        self.cut_lines.is_some() || self.shape.is_some()
    }

    /// Whether the puzzle takes the shape of this picture.
    pub(super) fn is_silhouette(&self, picture: &Picture) -> bool {
        match self.silhouette {
            _ if self.is_drawn() => false,
            Silhouette::Auto => picture.has_clear_areas() && picture.has_clear_border_pixel(),
            Silhouette::On => !picture.is_opaque(),
            Silhouette::Off => false,
        }
    }

    pub(super) fn check_outline(&self) -> Result<()> {
        let (has_lines, has_shape) = (self.cut_lines.is_some(), self.shape.is_some());
        let is_shaped = has_shape || self.figures.is_some();
        if has_lines && is_shaped {
            let remedy = "Leave out `shape` and `figures`.";
            return Err(Error::usage("`cut_lines`", "it is the whole cut", remedy));
        }
        if self.fit == Fit::Crop && (has_lines || has_shape) {
            let cause = "the outline decides the crop";
            return Err(Error::usage("`fit = crop`", cause, "Leave it out."));
        }
        if self.exports.list.contains(&Export::Runtime) && (has_lines || is_shaped) {
            let cause = "the run-time shader draws only the plain grid";
            let remedy = "Export atlas in its place, or leave it out and use `pack`.";
            return Err(Error::usage("`exports.list = runtime`", cause, remedy));
        }
        check_range("figure_count", self.figure_count.unwrap_or(1), 1..=1000)?;
        check_range("enlarge", self.enlarge, 1..=64)
    }

    /// Any cut but a silhouette's.
    pub(super) fn cut_without_picture(&self, size: Size, pattern: Pattern) -> Result<Cut> {
        let design = self.design(size, pattern);
        match (&self.cut_lines, &self.shape) {
            (Some(lines), _) => Cut::of_lines(size, lines, design),
            (_, Some(shape)) => design.steered(|design| design.cut_shape(size, &shape.rings(size))),
            _ => design.steered(|design| design.cut_rectangle(size)),
        }
    }

    fn design(&self, size: Size, pattern: Pattern) -> Design<'_> {
        let drawn = size.scaled(self.scale);
        let width = self.exports.mm_per_pixel(drawn) * f64::from(drawn.width);
        Design {
            pattern,
            masks: &self.masks,
            figures: self.figures.as_ref(),
            figure_count: self.figure_count,
            least_neck: self.exports.min_neck.unwrap_or(0.0) / width,
        }
    }

    /// The width and height of the drawing, if it has any of its own.
    fn drawn_proportions(&self) -> Option<Vector> {
        let of_lines = self.cut_lines.as_ref().map(|lines| lines.regions().size);
        of_lines.or_else(|| self.shape.as_ref()?.proportions())
    }

    /// In millimetres, if the drawing has a real size.
    pub(super) fn drawn_width(&self) -> Option<f64> {
        let of_lines = self
            .cut_lines
            .as_ref()
            .and_then(|lines| lines.regions().width_mm);
        of_lines.or_else(|| self.shape.as_ref()?.width_mm())
    }

    /// What was left out of the drawings, or could have been read another way. Each is a sentence that names its file.
    pub fn notes(&self) -> Vec<String> {
        let lists = [
            self.shape.as_ref().map(Shape::notes),
            self.cut_lines.as_ref().map(CutLines::notes),
            self.figures.as_ref().map(Figures::notes),
        ];
        lists.into_iter().flatten().flatten().cloned().collect()
    }

    pub(super) fn has_drawn_proportions(&self) -> bool {
        self.drawn_proportions().is_some()
    }

    /// The largest part of a picture that has those proportions.
    pub(super) fn part_for_drawing(&self, picture: Size) -> Size {
        self.drawn_proportions().map_or(picture, |drawing| {
            part_with_ratio(picture, drawing.x / drawing.y)
        })
    }

    /// These settings, with all that decides a cut taken from `other`, but for the level.
    pub(crate) fn with_cut_of(&self, other: &Self) -> Self {
        let other = other.clone();
        Self {
            lattice: other.lattice,
            irregularity: other.irregularity,
            silhouette: other.silhouette,
            shape: other.shape,
            cut_lines: other.cut_lines,
            figures: other.figures,
            figure_count: other.figure_count,
            seed: other.seed,
            seed_from_name: other.seed_from_name,
            tabs: other.tabs,
            masks: other.masks,
            ..self.clone()
        }
    }

    /// Of those settings that decide a shared die. It names a folder, so the tool's version is no part of it.
    pub(super) fn digest_of_cut(&self) -> Digest {
        let Self {
            lattice,
            irregularity,
            shape,
            cut_lines,
            figures,
            figure_count,
            seed,
            tabs,
            ..
        } = self;
        let settings = format!(
            "{lattice} {irregularity:?} {shape:?} {cut_lines:?} {figures:?} {figure_count:?} {seed} {tabs}"
        );
        self.digester(&settings).finish()
    }
}
