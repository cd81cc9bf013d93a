//! Turns a picture and its cut into named files.

mod describe;
mod encode;
mod manifest;

pub(crate) use encode::png;
pub use encode::{Compression, ImageFormat};
pub(crate) use manifest::MANIFEST;
pub use manifest::{LayerImage, LayerInfo, Manifest, MaskInfo, Piece, PieceEdge, Position, Stroke, UvOrigin, UvRect};

use crate::error::Result;
use crate::render::{Drawn, Image, Painter};
use rayon::prelude::*;

/// Takes the files of a bake, from any thread and in any order. Names are relative, with `/`.
pub(crate) trait Sink: Sync {
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()>;
}

/// Renders every piece and hands all files to `sink`. `on_piece` is called as each is done.
pub(crate) fn export(painter: &Painter, sink: &dyn Sink, on_piece: &(dyn Fn() + Sync)) -> Result<()> {
    let options = painter.options;
    let piece = |id: usize| {
        let Drawn { sprite, layers } = painter.draw(id);
        painter.picture.check_so_far()?;
        let write = |folder: &dyn std::fmt::Display, image: &Image| {
            let file = format!("{folder}/{id:04}.{}", options.format);
            sink.put(&file, encode::encode(image, options, &file)?).map(|()| LayerImage { file, rect: image.rect() })
        };
        let layers = layers.iter().map(|(layer, image)| Ok((*layer, write(layer, image)?))).collect::<Result<_>>()?;
        let piece = describe::piece(painter, id, write(&"pieces", &sprite)?, layers);
        on_piece();
        Ok(piece)
    };
    // Pieces are handed out in reading order, so that they follow the decoder down the picture.
    let mut pieces = (0..painter.cut.pieces()).par_bridge().map(piece).collect::<Result<Vec<_>>>()?;
    pieces.sort_unstable_by_key(|piece| piece.id);
    sink.put(MANIFEST, describe::manifest_json(painter, &pieces))
}
