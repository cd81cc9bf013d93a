//! Phaser multi-atlases: one for the sprites, with their normal maps, and one for each layer.

use super::{Format, Images, PackSupport, WrittenPuzzle};
use crate::error::Result;
use crate::export::pack::loader;
use crate::export::sheets::{PackerFrame, PackerSize, Region, SheetPage, sheets};
use crate::export::text::json;
use crate::render::{Layer, Part};
use crate::sink::Sink;
use serde::Serialize;

pub(super) const FORMAT: Format = Format {
    files: &["phaser.json", "phaser-*.json", loader::PHASER.0],
    images: Images::Atlas,
    write,
    pack: Some(PackSupport {
        loader: loader::PHASER.0,
        write: |out| loader::write(&[loader::PHASER], out),
        ..PackSupport::PLAIN
    }),
    ..Format::EMPTY
};

#[derive(Serialize)]
struct Document<'a> {
    textures: Vec<Texture<'a>>,
}

#[derive(Serialize)]
struct Texture<'a> {
    image: &'a str,
    #[serde(rename = "normalMap", skip_serializing_if = "Option::is_none")]
    normal_map: Option<&'a str>,
    size: PackerSize,
    frames: Vec<PackerFrame<'a>>,
}

fn write(bake: &WrittenPuzzle, out: &dyn Sink) -> Result<()> {
    for sheet in sheets(&bake.puzzle.name, bake.manifest) {
        let normals = match sheet.part {
            Part::Sprite => bake.manifest.pages(Part::Layer(Layer::Normal)),
            Part::Layer(_) => &[],
        };
        let textures =
            sheet
                .pages
                .iter()
                .enumerate()
                .map(|(index, SheetPage { page, regions })| Texture {
                    image: &page.file,
                    normal_map: normals.get(index).map(|normals| normals.file.as_str()),
                    size: PackerSize {
                        w: page.width,
                        h: page.height,
                    },
                    frames: regions.iter().map(Region::for_packer).collect(),
                });
        let document = Document {
            textures: textures.collect(),
        };
        out.put_json(
            &format!("{}.json", sheet.file_stem("phaser")),
            json(&document) + "\n",
        )?;
    }
    Ok(())
}
