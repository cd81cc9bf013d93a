//! Renders each piece's sprite and layers, as files of their own and onto atlas pages.

use super::manifest::{Atlas, Frame, LayerImage, Page};
use super::pack::{PagePlan, longest_side, pack};
use super::{Source, describe};
use crate::codec::Encoding;
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::raster::Image;
use crate::render::{Layer, Painter};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// One of a piece's images: a layer, or none for the sprite.
pub(super) type Kind = Option<Layer>;
/// Where one piece's images went.
pub(super) type Placed = BTreeMap<Kind, LayerImage>;

pub(super) struct Images<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) on_piece: &'a (dyn Fn() + Sync),
}

impl Images<'_> {
    fn painter(&self) -> &Painter<'_> {
        &self.source.painter
    }

    /// Where each piece's images went, by id.
    pub(super) fn write(&self) -> Result<(Vec<Placed>, Option<Atlas>)> {
        let Painter { cut, options, .. } = *self.painter();
        let kinds: Vec<Kind> = [None].into_iter().chain(options.layers.iter().copied().map(Some)).collect();
        let mut placed = vec![Placed::new(); cut.pieces()];
        if !options.exports.has_atlas() {
            // Pieces are handed out in reading order, so that they follow the decoder down the picture.
            let each = placed.iter_mut().enumerate().par_bridge();
            each.try_for_each(|(id, placed)| self.piece(id, &kinds, |_, _| None).map(|images| *placed = images))?;
            return Ok((placed, None));
        }
        // Layers that are larger than the sprite cannot share its layout.
        let (apart, alike): (Vec<Kind>, _) = kinds.iter().partition(|kind| kind.is_some_and(Layer::outgrows_sprite));
        let mut plans = Vec::new();
        for kinds in [&alike[..]].into_iter().chain(apart.chunks(1)) {
            plans.extend(self.plan(kinds[0])?.into_iter().enumerate().map(|(index, plan)| (kinds, index, plan)));
        }
        let mut atlas = Atlas { padding: options.exports.atlas_padding, pages: Vec::new(), layers: BTreeMap::new() };
        for (kinds, index, plan) in &plans {
            for &kind in *kinds {
                let page =
                    Page { file: self.page_file(kind, *index), width: plan.size.width, height: plan.size.height };
                kind.map_or(&mut atlas.pages, |layer| atlas.layers.entry(layer).or_default()).push(page);
            }
        }
        let pages = plans.iter().par_bridge().map(|(kinds, index, plan)| self.page(kinds, *index, plan));
        for (id, images) in pages.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            placed[id].extend(images);
        }
        Ok((placed, Some(atlas)))
    }

    /// `frame` is given each image with its index in `kinds`.
    fn piece(&self, id: usize, kinds: &[Kind], frame: impl Fn(usize, &Image) -> Option<Frame>) -> Result<Placed> {
        let Painter { options, picture, .. } = *self.painter();
        let images = self.painter().draw(id, kinds);
        picture.check_so_far()?;
        let place = |(index, (&kind, image)): (usize, (&Kind, Image))| {
            let folder = kind.map_or("pieces".into(), |layer| layer.to_string());
            let file = options.exports.pieces.then(|| format!("{folder}/{id:04}.{}", options.format));
            file.as_ref().map(|file| self.put(file, &image)).transpose()?;
            Ok((kind, LayerImage { file, rect: image.rect(), frame: frame(index, &image) }))
        };
        let placed = kinds.iter().zip(images).enumerate().map(place).collect();
        if kinds[0].is_none() {
            (self.on_piece)();
        }
        placed
    }

    fn put(&self, file: &str, image: &Image) -> Result<()> {
        let (options, pixels) = (self.painter().options, image.view());
        let encoding = Encoding { format: options.format, compression: options.compression };
        self.source.sink.put(file, crate::sink::Kind::Image(&pixels), encoding.encode(&pixels, file)?)
    }

    fn plan(&self, kind: Kind) -> Result<Vec<PagePlan>> {
        let (pieces, exports) = (self.painter().cut.pieces(), &self.painter().options.exports);
        let sizes: Vec<Size> = (0..pieces).into_par_iter().map(|id| self.painter().room(id, kind)).collect();
        let longest = sizes.iter().map(|size| size.width.max(size.height)).max().unwrap_or(0);
        if longest <= longest_side(exports.atlas_size) {
            return Ok(pack(&sizes, exports.atlas_size, exports.atlas_padding));
        }
        let what = kind.map_or("sprite".into(), |layer| layer.to_string());
        let cause = format!("a piece's {what} is {longest} px long, and an atlas page is {}", exports.atlas_size);
        let larger = match longest.next_power_of_two() {
            size @ ..=16_384 => format!("`exports.atlas_size = {size}`, "),
            _ => String::new(),
        };
        let mut remedy = format!("Use {larger}more pieces or `max_size`.");
        if !exports.asks_for_atlas() {
            remedy += " Or leave out `exports.pieces = false`, which is why there is an atlas.";
        }
        if self.painter().cut.is_silhouette() {
            remedy += " A stray speck in the alpha, however faint, stretches the nearest sprite until it is erased.";
        }
        Err(Error::input(self.source.path, cause, remedy))
    }

    fn page_file(&self, kind: Kind, index: usize) -> String {
        let folder = kind.map_or("atlas".into(), |layer| format!("atlas/{layer}"));
        format!("{folder}/{index:04}.{}", self.painter().options.format)
    }

    /// Writes one page of each of `kinds`.
    fn page(&self, kinds: &[Kind], index: usize, plan: &PagePlan) -> Result<Vec<(usize, Placed)>> {
        let pages: Vec<_> = kinds.iter().map(|&kind| Mutex::new(Painter::blank(kind, plan.size))).collect();
        let fill = |&(id, slot): &(usize, Rect)| {
            let frame = |which: usize, image: &Image| {
                pages[which].lock().unwrap_or_else(PoisonError::into_inner).paste(image, slot.x, slot.y);
                let rect = Rect { x: slot.x, y: slot.y, ..image.rect() };
                let uv = describe::uv_rect(rect.corners(), plan.size, self.painter().options.uv_origin);
                Some(Frame { page: index, rect, uv })
            };
            Ok((id, self.piece(id, kinds, frame)?))
        };
        let placed = plan.slots.par_iter().map(fill).collect::<Result<_>>()?;
        pages.into_par_iter().zip(kinds).try_for_each(|(page, &kind)| {
            self.put(&self.page_file(kind, index), &page.into_inner().unwrap_or_else(PoisonError::into_inner))
        })?;
        Ok(placed)
    }
}
