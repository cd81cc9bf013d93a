//! Writes each piece's sprite and layers, as files of their own and on atlas pages.

use super::Settings;
use super::names::{page_file, piece_file};
use super::summary::count_featureless;
use crate::atlas::Packing;
use crate::codec::{Compression, Encoding, lossy_webp, png};
use crate::error::Result;
use crate::geometry::Size;
use crate::manifest::{Atlas, Frame, LayerImage, Manifest, Page, PieceImages, UvRect};
use crate::photo::Picture;
use crate::raster::Image;
use crate::render::{Part, PieceDrawer};
use crate::sink::{Kind, Sink};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Up to so many pieces, a draw call for each costs a game nothing.
const FEW: usize = 32;

pub(super) struct ImageWriter<'a> {
    pub(super) drawer: &'a PieceDrawer,
    pub(super) settings: &'a Settings,
    pub(super) out: &'a dyn Sink,
    pub(super) on_piece: &'a (dyn Fn() + Sync),
}

impl ImageWriter<'_> {
    /// Returns the manifest, and how many pieces are featureless.
    pub(super) fn write(&self, picture: Picture) -> Result<(Manifest, usize)> {
        let (cut, exports) = (&self.drawer.cut, &self.settings.exports);
        let layers = self.settings.layers.iter().copied().map(Part::Layer);
        let parts: Vec<_> = [Part::Sprite].into_iter().chain(layers).collect();
        let describe =
            |pieces, atlas| Manifest::describe(self.drawer, self.settings.manifest, pieces, atlas);
        let packings = if exports.has_atlas() {
            Some(self.pack(&picture, &parts)?)
        } else if exports.gains_from_atlas() && cut.count() > FEW {
            self.pack(&picture, &parts).ok()
        } else {
            None
        };
        if let Some(packings) = packings {
            let pieces = self.write_pages(&packings)?;
            picture.check()?;
            let atlas = self.describe_pages(&packings);
            return Ok((
                describe(pieces, Some(atlas)),
                count_featureless(cut, &picture),
            ));
        }
        let spans: Vec<_> = (0..cut.count())
            .into_par_iter()
            .map(|id| self.rows(id))
            .collect();
        let written = picture.sweep(&spans, |id, rows| {
            let is_featureless = rows.is_featureless(cut.graph.cells[id].center, cut.unit);
            Ok((
                self.write_without_atlas(id, rows, &parts)?,
                usize::from(is_featureless),
            ))
        })?;
        let (pieces, featureless): (_, Vec<_>) = written.into_iter().unzip();
        Ok((describe(pieces, None), featureless.iter().sum()))
    }

    /// The rows that are read to draw a piece, and to tell whether it is featureless.
    fn rows(&self, id: usize) -> std::ops::Range<i32> {
        let (cut, sprite) = (&self.drawer.cut, self.drawer.rows(id));
        let [top, bottom] =
            [-0.5, 0.5].map(|cells| (cut.graph.cells[id].center.y + cells * cut.unit) as i32);
        sprite.start.min(top)..sprite.end.max(bottom + 1)
    }

    fn write_without_atlas(
        &self,
        id: usize,
        picture: &Picture,
        parts: &[Part],
    ) -> Result<PieceImages> {
        if self.settings.exports.pieces {
            return self.write_piece(id, parts, &self.drawer.draw(picture, id, parts), None);
        }
        let sprite = LayerImage {
            file: None,
            rect: self.drawer.sprite_rect(picture, id),
            frame: None,
        };
        (self.on_piece)();
        Ok([(Part::Sprite, sprite)].into())
    }

    /// Writes the images as files of their own, if those are wanted.
    fn write_piece(
        &self,
        id: usize,
        parts: &[Part],
        images: &[Image],
        frame: Option<Frame>,
    ) -> Result<PieceImages> {
        let settings = self.settings;
        let mut written = PieceImages::new();
        for (&part, image) in parts.iter().zip(images) {
            let file = settings
                .exports
                .pieces
                .then(|| piece_file(part, id, settings.encoding.format));
            if let Some(file) = &file {
                put_part(self.out, settings.encoding, file, part, image)?;
            }
            written.insert(
                part,
                LayerImage {
                    file,
                    rect: image.rect(),
                    frame,
                },
            );
        }
        if parts[0] == Part::Sprite {
            (self.on_piece)();
        }
        Ok(written)
    }

    /// Layers that are larger than the sprite cannot share its layout.
    fn pack<'p>(&'p self, picture: &'p Picture, parts: &[Part]) -> Result<Vec<Packing<'p>>> {
        let exports = &self.settings.exports;
        let (apart, alike): (Vec<_>, Vec<_>) = parts
            .iter()
            .copied()
            .partition(|part| part.outgrows_sprite());
        let groups = [alike]
            .into_iter()
            .chain(apart.into_iter().map(|part| vec![part]));
        let packings: Result<_> = groups
            .map(|parts| Packing::of_parts(self.drawer, picture, parts, exports.atlas()))
            .collect();
        match packings {
            Err(error) if !exports.asks_for_atlas() => Err(error.with_further_remedy(
                "Or leave out `exports.pieces = false`, which is why there is an atlas.",
            )),
            packings => packings,
        }
    }

    /// Returns each piece's images by id.
    fn write_pages(&self, packings: &[Packing]) -> Result<Vec<PieceImages>> {
        let mut pieces = vec![PieceImages::new(); self.drawer.cut.count()];
        let mut pages = Vec::new();
        for packing in packings {
            pages.extend(
                packing
                    .page_sizes()
                    .enumerate()
                    .map(|(page, size)| (packing, page, size)),
            );
        }
        let written = pages
            .into_iter()
            .par_bridge()
            .map(|(packing, page, size)| self.write_page(packing, page, size));
        for (id, images) in written.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            pieces[id].extend(images);
        }
        Ok(pieces)
    }

    /// Writes one page of each of the packing's parts, and returns the ids and images of the pieces on it.
    fn write_page(
        &self,
        packing: &Packing,
        page: usize,
        size: Size,
    ) -> Result<Vec<(usize, PieceImages)>> {
        let settings = self.settings;
        let (pages, pieces) = packing.fill(page, |sprite, images| {
            let (id, rect) = (sprite.id, sprite.frame);
            let uv = UvRect::new(rect.corners(), size, settings.manifest.uv_origin);
            let frame = Some(Frame { page, rect, uv });
            Ok((id, self.write_piece(id, packing.parts(), images, frame)?))
        });
        let pieces = pieces.into_iter().collect::<Result<_>>()?;
        let pages = pages.into_par_iter().zip(packing.parts());
        pages.try_for_each(|(image, &part)| {
            let file = page_file(part, page, settings.encoding.format);
            put_part(self.out, settings.encoding, &file, part, &image)
        })?;
        Ok(pieces)
    }

    fn describe_pages(&self, packings: &[Packing]) -> Atlas {
        let settings = self.settings;
        let mut atlas = Atlas {
            padding: settings.exports.atlas_padding,
            pages: Vec::new(),
            layers: BTreeMap::new(),
        };
        for packing in packings {
            for &part in packing.parts() {
                let page = |(index, Size { width, height })| Page {
                    file: page_file(part, index, settings.encoding.format),
                    width,
                    height,
                };
                let pages = packing.page_sizes().enumerate().map(page).collect();
                match part {
                    Part::Sprite => atlas.pages = pages,
                    Part::Layer(layer) => _ = atlas.layers.insert(layer, pages),
                }
            }
        }
        atlas
    }
}

/// One piece's image, or a page of them.
fn put_part(
    out: &dyn Sink,
    encoding: Encoding,
    name: &str,
    part: Part,
    image: &Image,
) -> Result<()> {
    let pixels = image.view();
    match encoding.webp_quality() {
        Some(quality) if !part.is_data() => {
            out.put(name, Kind::Lossy, lossy_webp(&pixels, quality, name)?)
        }
        _ => out.put(name, Kind::Image(&pixels), encoding.encode(&pixels, name)?),
    }
}

pub(super) fn put_png(
    out: &dyn Sink,
    name: &str,
    compression: Compression,
    image: &Image,
) -> Result<()> {
    let pixels = image.view();
    out.put(name, Kind::Image(&pixels), png(&pixels, compression))
}
