//! Sprite sheets over the atlas, for PixiJS, Phaser and libGDX.

use crate::error::Result;
use crate::export::Source;
use crate::export::images::Kind;
use crate::export::manifest::{Manifest, Page, Position};
use crate::export::text::{json, printable, rounded};
use crate::geometry::{Rect, Size};
use crate::render::Layer;
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt::Write;

/// One piece's image on a page.
struct Region {
    name: String,
    frame: Rect,
    /// The image and the pivot in the solved picture.
    rect: Rect,
    center: Position,
}

/// The pages of the sprites, or of one layer, each with its regions.
struct Sheet<'a> {
    kind: Kind,
    pages: Vec<(&'a Page, Vec<Region>)>,
}

impl Sheet<'_> {
    /// `pixi`, or `pixi-shadow`.
    fn file_stem(&self, engine: &str) -> String {
        self.kind.map_or(engine.into(), |layer| format!("{engine}-{layer}"))
    }
}

fn sheets<'a>(source: &Source, manifest: &'a Manifest) -> Vec<Sheet<'a>> {
    // PixiJS keeps all frame names in one table. In a libGDX sheet a colon starts a property, and lines are trimmed.
    let name = printable(&source.name).replace(':', "_");
    let level =
        manifest.grid.map_or(format!("{}-{}", manifest.lattice, manifest.pieces.len()), |grid| grid.to_string());
    let sheet = |(kind, pages): (Kind, &'a Vec<Page>)| {
        let mut pages: Vec<_> = pages.iter().map(|page| (page, Vec::new())).collect();
        let folder = kind.map_or(String::new(), |layer| format!("{layer}/"));
        for piece in &manifest.pieces {
            let Some((rect, Some(frame))) = piece.image(kind).map(|image| (image.rect, image.frame)) else { continue };

            let name = format!("{}/{level}/{folder}{:04}", name.trim(), piece.id);
            pages[frame.page].1.push(Region { name, frame: frame.rect, rect, center: manifest.pivot(piece, kind) });
        }
        Sheet { kind, pages }
    };
    let kinds = |atlas: &'a crate::Atlas| {
        [(None, &atlas.pages)].into_iter().chain(atlas.layers.iter().map(|(&layer, pages)| (Some(layer), pages)))
    };
    manifest.atlas.iter().flat_map(kinds).map(sheet).collect()
}

/// A frame of TexturePacker's JSON, and where its anchor lies in the solved picture.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PackerFrame<'a> {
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
struct PackerSize {
    w: u32,
    h: u32,
}

impl Region {
    fn for_packer(&self) -> PackerFrame<'_> {
        let Rect { x, y, width: w, height: h } = self.frame;
        let share = |at: f64, start: i32, length: u32| rounded((at - f64::from(start)) / f64::from(length), 8);
        PackerFrame {
            filename: &self.name,
            frame: PackerRect { x, y, w, h },
            rotated: false,
            trimmed: false,
            sprite_source_size: PackerRect { x: 0, y: 0, w, h },
            source_size: PackerSize { w, h },
            anchor: Position { x: share(self.center.x, self.rect.x, w), y: share(self.center.y, self.rect.y, h) },
            center: self.center,
        }
    }
}

/// One file for each page. The first names the others.
pub(super) fn pixi(source: &Source, manifest: &Manifest) -> Result<()> {
    for sheet in sheets(source, manifest) {
        let file = |index: usize| match index {
            0 => format!("{}.json", sheet.file_stem("pixi")),
            _ => format!("{}-{index}.json", sheet.file_stem("pixi")),
        };
        for (index, (page, regions)) in sheet.pages.iter().enumerate() {
            let frames: BTreeMap<_, _> = regions.iter().map(|region| (&region.name, region.for_packer())).collect();
            let mut meta = json!({ "image": page.file, "size": { "w": page.width, "h": page.height }, "scale": 1 });
            if index == 0 {
                meta["related_multi_packs"] = (1..sheet.pages.len()).map(file).collect();
            }
            source.sink.put_json(&file(index), format!("{{\"meta\":{meta},\"frames\":{}}}\n", json(&frames)))?;
        }
    }
    Ok(())
}

pub(super) fn phaser(source: &Source, manifest: &Manifest) -> Result<()> {
    #[derive(Serialize)]
    struct Texture<'a> {
        image: &'a str,
        #[serde(rename = "normalMap", skip_serializing_if = "Option::is_none")]
        normal_map: Option<&'a str>,
        size: PackerSize,
        frames: Vec<PackerFrame<'a>>,
    }
    for sheet in sheets(source, manifest) {
        let normals =
            manifest.atlas.as_ref().filter(|_| sheet.kind.is_none()).and_then(|atlas| atlas.layers.get(&Layer::Normal));
        let textures = sheet.pages.iter().enumerate().map(|(index, (page, regions))| Texture {
            image: &page.file,
            normal_map: normals.map(|pages| pages[index].file.as_str()),
            size: PackerSize { w: page.width, h: page.height },
            frames: regions.iter().map(Region::for_packer).collect(),
        });
        let text = format!("{{\"textures\":{}}}\n", json(&textures.collect::<Vec<_>>()));
        source.sink.put_json(&format!("{}.json", sheet.file_stem("phaser")), text)?;
    }
    Ok(())
}

/// One file beside each page, as Bevy's loader reads no more than one page.
pub(super) fn libgdx(source: &Source, manifest: &Manifest) -> Result<()> {
    for (page, regions) in sheets(source, manifest).iter().flat_map(|sheet| &sheet.pages) {
        let image = page.file.rsplit('/').next().unwrap_or_default();
        let (width, height) = (page.width, page.height);
        let mut text = format!("{image}\nsize: {width}, {height}\nfilter: Linear, Linear\npma: false\n");
        for Region { name, frame: Rect { x, y, width, height }, rect, center } in regions {
            let whole = centred_on(*center, *rect);
            let Size { width: whole_width, height: whole_height } = whole.size();
            let (left, below) = (rect.x - whole.x, whole.bottom() - rect.bottom());
            let _ = write!(
                text,
                "{name}\nbounds: {x}, {y}, {width}, {height}\noffsets: {left}, {below}, {whole_width}, {whole_height}\n\
                 position: {}, {}\n",
                whole.x,
                manifest.picture.height as i32 - whole.bottom(),
            );
        }
        source.put_text(&page.file.replace(".png", ".libgdx.atlas"), text)?;
    }
    Ok(())
}

/// The format has no pivots, but a sprite turns about the middle of its untrimmed rect. This one
/// holds `rect`, and has its middle within a quarter pixel of `center`.
fn centred_on(center: Position, rect: Rect) -> Rect {
    let (x, y) = ((2.0 * center.x).round() as i32, (2.0 * center.y).round() as i32);
    rect.union(Rect::between(x - rect.right(), y - rect.bottom(), x - rect.x, y - rect.y))
}
