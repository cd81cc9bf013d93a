//! PixiJS sprite sheets: one file for each page, of which the first names the others.

use super::{Format, Images, PackSupport, WrittenPuzzle};
use crate::error::Result;
use crate::export::pack::loader;
use crate::export::sheets::{PackerFrame, Sheet, SheetPage, sheets};
use crate::export::text::json;
use crate::sink::Sink;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub(super) const FORMAT: Format = Format {
    files: &["pixi.json", "pixi-*.json", loader::PIXI.0],
    images: Images::Atlas,
    write,
    pack: Some(PackSupport {
        loader: loader::PIXI.0,
        write: |out| loader::write(&[loader::PIXI], out),
        ..PackSupport::PLAIN
    }),
    ..Format::EMPTY
};

#[derive(Serialize)]
struct Document<'a> {
    meta: Value,
    frames: BTreeMap<&'a str, PackerFrame<'a>>,
}

fn write(bake: &WrittenPuzzle, out: &dyn Sink) -> Result<()> {
    for sheet in sheets(&bake.puzzle.name, bake.manifest) {
        for (index, SheetPage { page, regions }) in sheet.pages.iter().enumerate() {
            let mut meta = json!({ "image": page.file, "size": { "w": page.width, "h": page.height }, "scale": 1 });
            if index == 0 {
                meta["related_multi_packs"] = (1..sheet.pages.len())
                    .map(|other| file(&sheet, other))
                    .collect();
            }
            let frames = regions
                .iter()
                .map(|region| (region.name.as_str(), region.for_packer()))
                .collect();
            out.put_json(
                &file(&sheet, index),
                json(&Document { meta, frames }) + "\n",
            )?;
        }
    }
    Ok(())
}

fn file(sheet: &Sheet, page: usize) -> String {
    match page {
        0 => format!("{}.json", sheet.file_stem("pixi")),
        _ => format!("{}-{page}.json", sheet.file_stem("pixi")),
    }
}
