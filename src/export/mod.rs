//! Turns a picture and its cut into named files.

mod describe;
mod engines;
mod exports;
mod gltf;
mod images;
mod manifest;
mod names;
mod pack;
mod preview;
mod runtime;
mod source;
mod svg;
mod text;

pub(crate) use exports::not_plain;
pub use exports::{Export, Exports};
pub(crate) use manifest::MANIFEST;
pub use manifest::{
    Atlas, Frame, LayerImage, LayerInfo, Manifest, MaskInfo, Page, Piece, PieceEdge, Position, Runtime, Stroke,
    UvOrigin, UvRect,
};
pub(crate) use names::{is_export_file, is_numbered_image};
pub(crate) use source::Source;

use crate::error::Result;
use images::Images;
use rayon::prelude::*;

/// Hands all of a bake's files to the source's sink. `on_piece` is called as each piece is done.
pub(crate) fn export(source: &Source, on_piece: &(dyn Fn() + Sync)) -> Result<Manifest> {
    let exports = &source.painter.options.exports;
    // These need nothing of the sprites, and have long steps on one thread, so they run beside them.
    let from_the_cut = || {
        let pictures = || (exports.has(Export::Gltf) || exports.has(Export::Runtime)).then(|| source.picture_file());
        let (picture, others) = rayon::join(pictures, || {
            exports.preview.then(|| preview::write_picture(source)).transpose()?;
            exports.has(Export::Svg).then(|| svg::write(source)).transpose()?;
            exports.has(Export::Runtime).then(|| runtime::write_masks(source)).transpose()
        });
        let (Some(picture), _) = (picture.transpose()?, others?) else { return Ok(None) };
        exports.has(Export::Gltf).then(|| gltf::write(source, &picture)).transpose()?;
        exports.has(Export::Runtime).then(|| runtime::write(source, picture)).transpose()
    };
    let (runtime, images) = rayon::join(from_the_cut, || Images { source, on_piece }.write());
    let ((placed, atlas), runtime) = (images?, runtime?);
    let mut manifest = describe::manifest(&source.painter, placed, atlas, runtime);

    let shapes = [Export::Outlines, Export::Godot, Export::Unity].into_iter().any(|export| exports.has(export));
    let outlines = if shapes || exports.preview { describe::outlines(source.painter.cut) } else { Vec::new() };
    exports.list.par_iter().try_for_each(|&export| engines::write(export, source, &manifest, &outlines))?;
    exports.preview.then(|| preview::write_page(source, &manifest, &outlines)).transpose()?;
    if exports.has(Export::Outlines) {
        describe::add_outlines(&mut manifest, source.painter.cut, outlines);
    }
    source.sink.put_json(MANIFEST, describe::json(&mut manifest))?;
    Ok(manifest)
}
