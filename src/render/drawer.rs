//! Draws any piece of one cut, and its layers.

use super::coverage::sprite_bounds;
use super::fringe::fringes;
use super::scan::whole_blocks;
use super::shadow::{self, shadow};
use super::shape::{PieceShape, PixelRun};
use super::sprite::{sprite, trimmed_rect};
use super::{Back, Layer, Look, Part, Shadow, maps, wall};
use crate::cut::Cut;
use crate::geometry::{Point, Rect, Size, Vector};
use crate::photo::Picture;
use crate::raster::Image;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// How pieces are drawn. Lengths are in pixels of the picture as it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) look: Look,
    pub(crate) shadow: Shadow,
    /// Whether a sprite is trimmed to its piece. If not, all have one size and cover their UV rects.
    pub(crate) trim: bool,
}

/// All that drawing needs beside the picture, which a bake may hand over a few rows at a time.
pub(crate) struct PieceDrawer {
    pub(crate) cut: Arc<Cut>,
    pub(crate) settings: Settings,
    /// For a silhouette, each piece's pixels outside the rim; otherwise empty.
    fringes: Vec<Vec<PixelRun>>,
    /// Each sprite's rect if they are not trimmed; otherwise empty.
    fixed: Vec<Rect>,
    /// The reverse side as seen through the front. Unless one is set, it is cardboard.
    back: OnceLock<Picture>,
}

impl PieceDrawer {
    pub(crate) fn new(picture: &Picture, cut: Arc<Cut>, settings: Settings) -> Self {
        let mut drawer = Self {
            fringes: if cut.has_rim() {
                fringes(&cut, picture)
            } else {
                Vec::new()
            },
            cut,
            settings,
            fixed: Vec::new(),
            back: OnceLock::new(),
        };
        if !settings.trim {
            drawer.fixed = drawer.untrimmed_rects();
        }
        drawer
    }

    /// Sets the reverse side, if it has none yet. `photo` is [`Back::photo`] at the cut's size.
    pub(crate) fn set_back(
        &self,
        front: &Picture,
        back: &Back,
        photo: Option<&Picture>,
    ) -> &Picture {
        if let Some(back) = self.back.get() {
            return back;
        }
        // Made outside the lock, as it uses the thread pool, where another piece may want it too.
        let made = back.through_front(self.cut.size, photo, self.cut.has_rim().then_some(front));
        self.back.get_or_init(|| made)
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

    /// From a face to the foot of its wall.
    pub(crate) fn wall_offset(&self) -> [i32; 2] {
        wall::fall(self.cut.unit)
    }

    pub(crate) fn shadow_blur(&self) -> f64 {
        self.settings.shadow.blur.unwrap_or(0.05 * self.cut.unit)
    }

    fn shape(&self, piece: usize) -> PieceShape<'_> {
        PieceShape::new(
            &self.cut,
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
            Part::Layer(Layer::Wall) => wall::rect(sprite, self.wall_offset()).size(),
            _ => sprite.size(),
        }
    }

    /// An image that shows no piece, to paste one part of many on.
    pub(crate) fn blank(part: Part, size: Size) -> Image {
        match part {
            Part::Layer(Layer::Normal) => maps::facing_viewer(size.rect()),
            Part::Layer(Layer::Sdf | Layer::Mask) => Image::new(size.rect(), 1),
            _ => Image::new(size.rect(), 4),
        }
    }

    /// Where a piece's sprite lies, for when its pixels are not wanted.
    pub(crate) fn sprite_rect(&self, picture: &Picture, piece: usize) -> Rect {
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

    /// The rows of the picture that drawing a piece reads.
    pub(crate) fn rows(&self, piece: usize) -> Range<i32> {
        let area = whole_blocks(sprite_bounds(
            &self.shape(piece),
            self.settings.look.overlap,
        ));
        area.y..area.bottom()
    }

    /// One image for each of `parts`, of which only the first may be the sprite.
    pub(crate) fn draw(&self, picture: &Picture, piece: usize, parts: &[Part]) -> Vec<Image> {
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
            .map(|layer| self.layer(picture, layer, &shape, &front, fixed))
            .collect();
        if has_sprite {
            images.insert(0, front);
        }
        images
    }

    fn layer(
        &self,
        picture: &Picture,
        layer: Layer,
        shape: &PieceShape,
        front: &Image,
        fixed: Option<Rect>,
    ) -> Image {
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
                &PieceShape {
                    fringe: &[],
                    ..shape.clone()
                },
                self.sdf_range(),
            ),
            Layer::Mask if picture.is_opaque() || !self.fringes.is_empty() => front.alpha(),
            Layer::Mask => {
                // The alpha of a see-through picture's sprite is not the shape alone.
                let solid = Picture::new(Size::new(1, 1), vec![255; 3]);
                sprite(&solid, shape, &self.unlit(), fixed).alpha()
            }
            Layer::Wall => wall::wall(front, self.wall_offset(), look.towards_light()),
            Layer::Back => {
                // Drawn from the front, lit from the other hand, and then turned over.
                let back = self.set_back(picture, &Back::default(), None);
                let light = 180.0 - look.light;
                sprite(back, shape, &Look { light, ..look }, fixed).mirrored(self.cut.size.width)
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
