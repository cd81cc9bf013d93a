//! The atlas as named regions, which the sprite sheets of several engines share.

use super::text::printable;
use crate::geometry::{Position, Rect, rounded};
use crate::manifest::{LayerImage, Manifest, Page};
use crate::render::Part;
use serde::Serialize;

/// The pages of the sprites, or of one layer.
pub(super) struct Sheet<'a> {
    pub(super) part: Part,
    pub(super) pages: Vec<SheetPage<'a>>,
}

pub(super) struct SheetPage<'a> {
    pub(super) page: &'a Page,
    pub(super) regions: Vec<Region>,
}

/// One piece's image on a page.
pub(super) struct Region {
    pub(super) name: String,
    pub(super) frame: Rect,
    /// The image and the pivot in the solved picture.
    pub(super) rect: Rect,
    pub(super) center: Position,
}

impl Sheet<'_> {
    /// `pixi`, or `pixi-shadow`.
    pub(super) fn file_stem(&self, engine: &str) -> String {
        match self.part {
            Part::Sprite => engine.into(),
            Part::Layer(layer) => format!("{engine}-{layer}"),
        }
    }
}

/// `photo` is the photo's name.
pub(super) fn sheets<'a>(photo: &str, manifest: &'a Manifest) -> Vec<Sheet<'a>> {
    // PixiJS keeps all frame names in one table. In a libGDX sheet a colon starts a property, and lines are trimmed.
    let photo = printable(photo).replace(':', "_");
    let level = match manifest.grid {
        Some(grid) => grid.to_string(),
        None => format!("{}-{}", manifest.lattice, manifest.pieces.len()),
    };
    manifest
        .parts()
        .map(|part| sheet(manifest, part, &format!("{}/{level}", photo.trim())))
        .collect()
}

fn sheet<'a>(manifest: &'a Manifest, part: Part, prefix: &str) -> Sheet<'a> {
    let mut pages: Vec<_> = manifest
        .pages(part)
        .iter()
        .map(|page| SheetPage {
            page,
            regions: Vec::new(),
        })
        .collect();
    for piece in &manifest.pieces {
        let Some(LayerImage {
            rect,
            frame: Some(frame),
            ..
        }) = piece.image(part)
        else {
            continue;
        };
        let name = match part {
            Part::Sprite => format!("{prefix}/{:04}", piece.id),
            Part::Layer(layer) => format!("{prefix}/{layer}/{:04}", piece.id),
        };
        pages[frame.page].regions.push(Region {
            name,
            frame: frame.rect,
            rect,
            center: manifest.pivot(piece, part),
        });
    }
    Sheet { part, pages }
}

/// A frame of TexturePacker's JSON, and where its anchor lies in the solved picture.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PackerFrame<'a> {
    filename: &'a str,
    frame: PackerRect,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: PackerRect,
    source_size: PackerSize,
    anchor: Position,
    center: Position,
}

#[derive(Serialize)]
struct PackerRect {
    x: i32,
    y: i32,
    w: u32,
    h: u32,
}

#[derive(Serialize)]
pub(super) struct PackerSize {
    pub(super) w: u32,
    pub(super) h: u32,
}

impl Region {
    pub(super) fn for_packer(&self) -> PackerFrame<'_> {
        let Rect {
            x,
            y,
            width: w,
            height: h,
        } = self.frame;
        let share = |at: f64, start: i32, length: u32| {
            rounded((at - f64::from(start)) / f64::from(length), 8)
        };
        PackerFrame {
            filename: &self.name,
            frame: PackerRect { x, y, w, h },
            rotated: false,
            trimmed: false,
            sprite_source_size: PackerRect { x: 0, y: 0, w, h },
            source_size: PackerSize { w, h },
            anchor: Position {
                x: share(self.center.x, self.rect.x, w),
                y: share(self.center.y, self.rect.y, h),
            },
            center: self.center,
        }
    }
}
