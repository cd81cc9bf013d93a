//! Draws any piece of one cut, and its layers.

use super::coverage::sprite_bounds;
use super::fringe::{PixelRun, fringes};
use super::scan::whole_blocks;
use super::shadow::{self, shadow};
use super::shape::Shape;
use super::sprite::{sprite, trimmed_rect};
use super::{Layer, Look, Part, Shadow, maps};
use crate::cut::{Cut, CutPiece};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Size, Vector};
use crate::photo::{Picture, View};
use crate::raster::Image;
use rayon::prelude::*;
use std::ops::Range;

/// How pieces are drawn. Lengths are in pixels of the picture as it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) look: Look,
    pub(crate) shadow: Shadow,
    /// Whether a sprite is trimmed to its piece. If not, all have one size and cover their UV rects.
    pub(crate) trim: bool,
}

/// Draws the pieces of a cut from a picture. It can be shared between threads.
pub struct Renderer<'a> {
    picture: View<'a>,
    cut: &'a Cut,
    settings: Settings,
    /// For a silhouette, each piece's pixels outside the rim; otherwise empty.
    fringes: Vec<Vec<PixelRun>>,
    /// Each sprite's rect if they are not trimmed; otherwise empty.
    fixed: Vec<Rect>,
    /// The reverse side as seen through the front.
    back: Option<Picture>,
}

impl<'a> Renderer<'a> {
    /// The picture has the cut's size. [`Picture::covering`] brings it there.
    pub fn new(picture: &'a Picture, cut: &'a Cut, look: Look) -> Result<Self> {
        if picture.size() != cut.size {
            let cause = format!("the cut is for {} px", cut.size);
            return Err(Error::unsuited(
                picture.size(),
                cause,
                "Scale it with Picture::covering, or make a cut of its size.",
            ));
        }
        look.check()?;
        look.check_overlap(cut.unit, cut.size)?;
        Ok(Self::with(
            picture.view(),
            cut,
            Settings {
                look,
                shadow: Shadow::default(),
                trim: true,
            },
            None,
        ))
    }

    /// A piece of this renderer's cut, as a bake draws it. Its rect is its place in the solved picture.
    pub fn sprite(&self, piece: CutPiece) -> Image {
        self.draw(piece.id(), &[Part::Sprite]).remove(0)
    }

    pub(crate) fn with(
        picture: View<'a>,
        cut: &'a Cut,
        settings: Settings,
        back: Option<Picture>,
    ) -> Self {
        let fringes = if cut.has_rim() {
            fringes(cut, picture)
        } else {
            Vec::new()
        };
        let mut renderer = Self {
            picture,
            cut,
            settings,
            fringes,
            fixed: Vec::new(),
            back,
        };
        if !settings.trim {
            renderer.fixed = renderer.untrimmed_rects();
        }
        renderer
    }

    pub(crate) fn cut(&self) -> &'a Cut {
        self.cut
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How far the distance field reaches on each side of the cut, in pixels: room for an outline or a glow.
    pub(crate) fn sdf_range(&self) -> u32 {
        (self.cut.unit * 0.06).round().clamp(4.0, 127.0) as u32
    }

    pub(crate) fn shadow_offset(&self) -> [i32; 2] {
        let offset = match self.settings.shadow.offset {
            Some(offset) => Vector::from(offset),
            None => self.settings.look.towards_light() * (-0.035 * self.cut.unit),
        };
        offset.round().to_i32().to_array()
    }

    pub(crate) fn shadow_blur(&self) -> f64 {
        self.settings.shadow.blur.unwrap_or(0.05 * self.cut.unit)
    }

    fn shape(&self, piece: usize) -> Shape<'_> {
        Shape::new(
            self.cut,
            piece,
            self.fringes.get(piece).map_or(&[], Vec::as_slice),
        )
    }

    /// The corners of the part of the picture that a piece's UV rect addresses.
    pub(crate) fn uv_corners(&self, piece: usize) -> [Point; 2] {
        match self.cut.grid {
            Some(grid) if self.cut.is_plain() => {
                let (center, half) = (
                    self.cut.graph.cells[piece].center,
                    grid.cell(self.cut.size) * (5.0 / 6.0),
                );
                [center - half, center + half]
            }
            _ => self
                .shape(piece)
                .bounds(self.settings.look.overlap)
                .inflate(1)
                .corners(),
        }
    }

    /// The most that one of a piece's images can measure.
    pub(crate) fn room(&self, piece: usize, part: Part) -> Size {
        let shape = self.shape(piece);
        let sprite = self
            .fixed
            .get(piece)
            .copied()
            .unwrap_or_else(|| sprite_bounds(&shape, self.settings.look.overlap));
        match part {
            Part::Layer(Layer::Shadow) => sprite
                .inflate(shadow::reach(self.shadow_blur()) as i32)
                .size(),
            Part::Layer(Layer::Sdf) => maps::distance_rect(&shape, self.sdf_range()).size(),
            _ => sprite.size(),
        }
    }

    /// An image that shows no piece, to paste one part of many on.
    pub(crate) fn blank(part: Part, size: Size) -> Image {
        match part {
            Part::Layer(Layer::Normal) => maps::level(size.rect()),
            Part::Layer(Layer::Sdf | Layer::Mask) => Image::new(size.rect(), 1),
            _ => Image::new(size.rect(), 4),
        }
    }

    /// Where a piece's sprite lies, for when its pixels are not wanted.
    pub(crate) fn sprite_rect(&self, picture: View, piece: usize) -> Rect {
        match self.fixed.get(piece) {
            Some(&fixed) => fixed,
            None => trimmed_rect(picture, &self.shape(piece), &self.unlit()),
        }
    }

    /// Where only a sprite's alpha is wanted, the bevel and the groove are spared.
    fn unlit(&self) -> Look {
        Look {
            bevel: 0.0,
            groove: None,
            ..self.settings.look
        }
    }

    /// One image for each of `parts`, of which only the first may be the sprite.
    pub(crate) fn draw(&self, piece: usize, parts: &[Part]) -> Vec<Image> {
        self.draw_from(self.picture, piece, parts)
    }

    /// The rows of the picture that drawing a piece reads.
    pub(crate) fn rows(&self, piece: usize) -> Range<i32> {
        let area = whole_blocks(sprite_bounds(
            &self.shape(piece),
            self.settings.look.overlap,
        ));
        area.y..area.bottom()
    }

    /// [`Renderer::draw`] from a view of its picture that may hold only the piece's rows.
    pub(crate) fn draw_from(&self, picture: View, piece: usize, parts: &[Part]) -> Vec<Image> {
        let shape = self.shape(piece);
        let fixed = self.fixed.get(piece).copied();
        let has_sprite = parts[0] == Part::Sprite;
        let look = if has_sprite {
            self.settings.look
        } else {
            self.unlit()
        };
        let front = sprite(picture, &shape, &look, fixed);
        let layers = parts.iter().filter_map(|part| part.layer());
        let mut images: Vec<_> = layers
            .map(|layer| self.layer(layer, &shape, &front, fixed))
            .collect();
        if has_sprite {
            images.insert(0, front);
        }
        images
    }

    fn layer(&self, layer: Layer, shape: &Shape, front: &Image, fixed: Option<Rect>) -> Image {
        let look = self.settings.look;
        match layer {
            Layer::Normal => maps::normal(shape, front.rect(), look.overlap),
            Layer::Shadow => shadow(
                front,
                self.shadow_offset(),
                self.shadow_blur(),
                self.settings.shadow.color,
                self.settings.trim,
            ),
            Layer::Sdf => maps::distance_field(
                &Shape {
                    fringe: &[],
                    ..shape.clone()
                },
                self.sdf_range(),
            ),
            Layer::Mask if self.picture.is_opaque() || !self.fringes.is_empty() => front.alpha(),
            Layer::Mask => {
                // The alpha of a see-through picture's sprite is not the shape alone.
                let solid = Picture::new(Size::new(1, 1), vec![255; 3]);
                sprite(solid.view(), shape, &self.unlit(), fixed).alpha()
            }
            Layer::Back => {
                // Drawn from the front, lit from the other hand, and then turned over.
                let back = self
                    .back
                    .as_ref()
                    .expect("whoever asks for backs gives their picture");
                sprite(
                    back.view(),
                    shape,
                    &Look {
                        light: 180.0 - look.light,
                        ..look
                    },
                    fixed,
                )
                .mirrored(self.cut.size.width)
            }
        }
    }

    /// Each piece's UV rect rounded outward, all grown to one size that holds the overlap and margin.
    fn untrimmed_rects(&self) -> Vec<Rect> {
        // Keeps a corner that is whole but for floating-point dust from gaining a pixel.
        let dust = Vector::splat(1e-6);
        let measure = |piece: usize| {
            let [min, max] = self.uv_corners(piece);
            let uv = Rect::around([min + dust, max - dust]);
            let needed = sprite_bounds(&self.shape(piece), self.settings.look.overlap);
            let before = (uv.x - needed.x).max(uv.y - needed.y);
            let after = (needed.right() - uv.right()).max(needed.bottom() - uv.bottom());
            (uv, before.max(after))
        };
        let (rects, shortfalls): (Vec<_>, Vec<_>) =
            (0..self.cut.count()).into_par_iter().map(measure).unzip();
        let width = rects.iter().map(|rect| rect.width).fold(0, u32::max);
        let height = rects.iter().map(|rect| rect.height).fold(0, u32::max);
        let padding = shortfalls.into_iter().fold(0, i32::max);
        rects
            .into_iter()
            .map(|rect| {
                Rect {
                    width,
                    height,
                    ..rect
                }
                .inflate(padding)
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curved_joint_is_shared_exactly_and_bevelled_on_both_sides() {
        let cut = Cut::with_curved_joint();
        let picture = Picture::new(cut.size, vec![128; 128 * 64 * 3]);
        let renderer = Renderer::new(
            &picture,
            &cut,
            Look {
                overlap: 0.0,
                light: 180.0,
                ..Look::default()
            },
        )
        .unwrap();
        let sprites: Vec<_> = cut.pieces().map(|piece| renderer.sprite(piece)).collect();
        let at = |piece: usize, x: i32, y: i32| {
            let Rect {
                x: left, y: top, ..
            } = sprites[piece].rect();
            let row = sprites[piece].rows().nth((y - top) as usize).unwrap();
            row.as_chunks::<4>()
                .0
                .get((x - left) as usize)
                .copied()
                .unwrap_or_default()
        };
        for (x, y) in (0..128).flat_map(|x| (0..64).map(move |y| (x, y))) {
            assert!(
                (u32::from(at(0, x, y)[3]) + u32::from(at(1, x, y)[3])).abs_diff(255) <= 1,
                "{x}, {y}"
            );
        }
        // The curve is at x = 80 here. Its left bank faces away from the light, and its right bank towards it.
        assert!(at(0, 78, 32)[0] < 120 && at(1, 81, 32)[0] > 136);
        assert_eq!(
            cut.pieces()
                .map(|piece| piece.neighbors())
                .collect::<Vec<_>>(),
            [[1], [0]]
        );
    }
}
