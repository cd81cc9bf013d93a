//! Writes each piece's sprite and layers, as files of their own and on atlas pages.

use super::Puzzle;
use super::names::{page_file, piece_file};
use crate::atlas::{PackedSprite, Packing};
use crate::codec::{Compression, png};
use crate::error::Result;
use crate::geometry::Size;
use crate::manifest::{Atlas, Frame, LayerImage, Page, PieceImages, UvRect};
use crate::photo::View;
use crate::raster::Image;
use crate::render::Part;
use crate::sink::{Kind, Sink};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Up to so many pieces, a draw call for each costs a game nothing.
const FEW: usize = 32;

pub(super) struct ImageWriter<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) out: &'a dyn Sink,
    pub(super) on_piece: &'a (dyn Fn() + Sync),
}

/// Where the images went.
pub(super) struct Written {
    /// By id.
    pub(super) pieces: Vec<PieceImages>,
    pub(super) atlas: Option<Atlas>,
}

impl ImageWriter<'_> {
    pub(super) fn write(&self) -> Result<Written> {
        let settings = self.puzzle.settings;
        let parts: Vec<_> = [Part::Sprite]
            .into_iter()
            .chain(settings.layers.iter().copied().map(Part::Layer))
            .collect();
        let count = self.puzzle.cut.count();
        let packings = if settings.exports.has_atlas() {
            Some(self.pack(parts.clone())?)
        } else if settings.exports.gains_from_atlas() && count > FEW {
            self.pack(parts.clone()).ok()
        } else {
            None
        };
        if let Some(packings) = packings {
            let mut pieces = vec![PieceImages::new(); count];
            self.write_pages(&packings, &mut pieces)?;
            return Ok(Written {
                pieces,
                atlas: Some(self.describe_pages(&packings)),
            });
        }
        let pieces = self
            .puzzle
            .sweep_pieces(|id, picture| self.write_without_atlas(id, picture, &parts))?;
        Ok(Written {
            pieces,
            atlas: None,
        })
    }

    fn write_without_atlas(&self, id: usize, picture: View, parts: &[Part]) -> Result<PieceImages> {
        let renderer = self.puzzle.renderer;
        if self.puzzle.settings.exports.pieces {
            return self.write_piece(id, parts, &renderer.draw_from(picture, id, parts), None);
        }
        let sprite = LayerImage {
            file: None,
            rect: renderer.sprite_rect(picture, id),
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
        let settings = self.puzzle.settings;
        self.puzzle.picture.check_so_far()?;
        let mut written = PieceImages::new();
        for (&part, image) in parts.iter().zip(images) {
            let file = settings
                .exports
                .pieces
                .then(|| piece_file(part, id, settings.encoding.format));
            if let Some(file) = &file {
                self.puzzle.put_part(self.out, file, part, image)?;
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
    fn pack(&self, parts: Vec<Part>) -> Result<Vec<Packing<'_>>> {
        let exports = &self.puzzle.settings.exports;
        let (apart, alike): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| part.outgrows_sprite());
        let groups = [alike]
            .into_iter()
            .chain(apart.into_iter().map(|part| vec![part]));
        let packings: Result<_> = groups
            .map(|parts| Packing::of_parts(self.puzzle.renderer, parts, exports.atlas()))
            .collect();
        match packings {
            Err(error) if !exports.asks_for_atlas() => Err(error.with_further_remedy(
                "Or leave out `exports.pieces = false`, which is why there is an atlas.",
            )),
            packings => packings,
        }
    }

    fn write_pages(&self, packings: &[Packing], pieces: &mut [PieceImages]) -> Result<()> {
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
        Ok(())
    }

    /// Writes one page of each of the packing's parts, and returns the ids and images of the pieces on it.
    fn write_page(
        &self,
        packing: &Packing,
        page: usize,
        size: Size,
    ) -> Result<Vec<(usize, PieceImages)>> {
        let settings = self.puzzle.settings;
        let (pages, pieces) = packing.fill(
            page,
            |PackedSprite {
                 id, frame: rect, ..
             },
             images| {
                let frame = Frame {
                    page,
                    rect,
                    uv: UvRect::new(rect.corners(), size, settings.manifest.uv_origin),
                };
                Ok((
                    id,
                    self.write_piece(id, packing.parts(), images, Some(frame))?,
                ))
            },
        );
        let pieces = pieces.into_iter().collect::<Result<_>>()?;
        let pages = pages.into_par_iter().zip(packing.parts());
        pages.try_for_each(|(image, &part)| {
            let file = page_file(part, page, settings.encoding.format);
            self.puzzle.put_part(self.out, &file, part, &image)
        })?;
        Ok(pieces)
    }

    fn describe_pages(&self, packings: &[Packing]) -> Atlas {
        let settings = self.puzzle.settings;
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

pub(super) fn put_png(
    out: &dyn Sink,
    name: &str,
    compression: Compression,
    image: &Image,
) -> Result<()> {
    let pixels = image.view();
    out.put(name, Kind::Image(&pixels), png(&pixels, compression))
}
