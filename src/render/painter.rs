//! Draws any piece of one cut, with the layers that were asked for.

use super::coverage::{MARGIN, sprite_bounds};
use super::shadow::{self, shadow};
use super::sprite::sprite;
use super::{Layer, Look, maps};
use crate::cut::{Cut, Shape};
use crate::error::Result;
use crate::geometry::{Rect, Size, Vector};
use crate::options::Options;
use crate::photo::{Picture, View};
use crate::raster::Image;
use rayon::prelude::*;

pub(crate) struct Painter<'a> {
    pub(crate) picture: View<'a>,
    pub(crate) cut: &'a Cut<'a>,
    pub(crate) options: &'a Options,
    /// The options' look at this scale.
    pub(crate) look: Look,
    /// Each sprite's rect, if they are not trimmed.
    fixed: Option<Vec<Rect>>,
    back: Option<Picture>,
    /// Stands in for a see-through picture, whose sprites' alpha is not the shape alone.
    solid: Option<Picture>,
}

impl<'a> Painter<'a> {
    /// `back_photo` is the decoded photo of the options' back, if it has one.
    pub(crate) fn new(
        picture: View<'a>,
        cut: &'a Cut<'a>,
        options: &'a Options,
        back_photo: Option<&Picture>,
    ) -> Result<Self> {
        let look = Look { outline: options.look.outline * options.scale, ..options.look };
        let back = options
            .layers
            .contains(&Layer::Back)
            .then(|| options.back.through_front(cut.size, back_photo, cut.is_silhouette().then_some(picture)));
        let solid = (!picture.is_opaque() && !cut.is_silhouette()).then(|| Picture::new(Size::new(1, 1), vec![255; 3]));
        Ok(Self {
            picture,
            cut,
            options,
            fixed: (!options.trim).then(|| untrimmed_rects(cut, look.overlap)),
            look,
            back: back.transpose()?,
            solid,
        })
    }

    /// How far the distance field reaches on each side of the cut, in pixels: room for an outline or a glow.
    pub(crate) fn sdf_range(&self) -> u32 {
        (self.cut.unit * 0.06).round().clamp(4.0, 127.0) as u32
    }

    pub(crate) fn shadow_offset(&self) -> [i32; 2] {
        let away = self.look.towards_light() * (-0.035 * self.cut.unit);
        self.options
            .shadow
            .offset
            .map_or(away, |offset| Vector::from(offset) * self.options.scale)
            .round()
            .to_i32()
            .to_array()
    }

    pub(crate) fn shadow_blur(&self) -> f64 {
        self.options.shadow.blur.map_or(0.05 * self.cut.unit, |blur| blur * self.options.scale)
    }

    /// The most that one of a piece's images can measure: a layer, or none for the sprite.
    pub(crate) fn room(&self, piece: usize, kind: Option<Layer>) -> Size {
        let shape = self.cut.shape(piece);
        let sprite = self.fixed.as_ref().map_or_else(|| sprite_bounds(&shape, self.look.overlap), |rects| rects[piece]);
        match kind {
            Some(Layer::Shadow) => sprite.inflate(shadow::reach(self.shadow_blur()) as i32).size(),
            Some(Layer::Sdf) => maps::distance_rect(&shape, self.sdf_range()).size(),
            _ => sprite.size(),
        }
    }

    /// An image that shows no piece, to paste those of one kind on.
    pub(crate) fn blank(kind: Option<Layer>, size: Size) -> Image {
        match kind {
            Some(Layer::Normal) => maps::level(size.rect()),
            Some(Layer::Sdf | Layer::Mask) => Image::new(size.rect(), 1),
            _ => Image::new(size.rect(), 4),
        }
    }

    /// One image for each of `kinds`, of which only the first may be the sprite.
    pub(crate) fn draw(&self, piece: usize, kinds: &[Option<Layer>]) -> Vec<Image> {
        let shape = self.cut.shape(piece);
        let fixed = self.fixed.as_ref().map(|rects| rects[piece]);
        // Where only the sprite's alpha is wanted, the bevel is spared.
        let is_shown = kinds[0].is_none() && self.options.exports.has_sprites();
        let look = if is_shown { self.look } else { Look { bevel: 0.0, ..self.look } };
        let front = sprite(self.picture, &shape, &look, fixed);
        let layers: Vec<_> =
            kinds.iter().flatten().filter_map(|&layer| self.layer(layer, &shape, &front, fixed)).collect();
        kinds[0].is_none().then_some(front).into_iter().chain(layers).collect()
    }

    fn layer(&self, layer: Layer, shape: &Shape, front: &Image, fixed: Option<Rect>) -> Option<Image> {
        let whole_shape =
            || self.solid.as_ref().map(|solid| sprite(solid.view(), shape, &Look { bevel: 0.0, ..self.look }, fixed));
        Some(match layer {
            Layer::Normal => maps::normal(shape, front.rect(), self.look.overlap.max(0.0) as f32 + 0.5 + MARGIN as f32),
            Layer::Shadow => shadow(front, self.shadow_offset(), self.shadow_blur(), self.options.shadow.color),
            Layer::Sdf => {
                maps::distance_field(&Shape { fringe: &[], sides: shape.sides.clone(), ..*shape }, self.sdf_range())
            }
            Layer::Mask => whole_shape().as_ref().unwrap_or(front).alpha(),
            Layer::Back => {
                // Drawn from the front, lit from the other hand, and then turned over.
                let look = Look { light: 180.0 - self.look.light, ..self.look };
                sprite(self.back.as_ref()?.view(), shape, &look, fixed).mirrored(self.cut.size.width)
            }
        })
    }
}

/// Each piece's UV rect rounded outward, all grown to one size that holds the overlap and margin.
fn untrimmed_rects(cut: &Cut, overlap: f64) -> Vec<Rect> {
    let measure = |id: usize| {
        // Keeps a corner that is whole but for floating-point dust from gaining a pixel.
        let ([min, max], dust) = (cut.uv_corners(id, overlap), Vector::splat(1e-6));
        let (uv, needed) = (Rect::around([min + dust, max - dust]), sprite_bounds(&cut.shape(id), overlap));
        (uv, (uv.x - needed.x).max(uv.y - needed.y).max(needed.right() - uv.right()).max(needed.bottom() - uv.bottom()))
    };
    let (rects, shortfalls): (Vec<_>, Vec<_>) = (0..cut.pieces()).into_par_iter().map(measure).unzip();
    let (width, height) =
        rects.iter().fold((0, 0), |(width, height), rect| (rect.width.max(width), rect.height.max(height)));
    let padding = shortfalls.into_iter().fold(0, i32::max);
    rects.into_iter().map(|rect| Rect { width, height, ..rect }.inflate(padding)).collect()
}
