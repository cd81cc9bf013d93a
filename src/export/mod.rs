//! Turns a picture and its cut into named files.

mod describe;
mod encode;
mod manifest;

pub use encode::Compression;
pub(crate) use encode::png;
pub(crate) use manifest::MANIFEST;
pub use manifest::{Manifest, MaskInfo, Piece, PieceEdge, Position, UvOrigin, UvRect};

use crate::cut::Cut;
use crate::error::Result;
use crate::geometry::{Rect, Vector};
use crate::options::Options;
use crate::photo::View;
use crate::render;
use rayon::prelude::*;

/// Takes the files of a bake, from any thread and in any order. Names are relative, with `/`.
pub(crate) trait Sink: Sync {
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()>;
}

/// Renders every piece and hands all files to `sink`. `on_piece` is called as each is done.
pub(crate) fn export(
    picture: View,
    cut: &Cut,
    options: &Options,
    sink: &dyn Sink,
    on_piece: &(dyn Fn() + Sync),
) -> Result<()> {
    let fixed = (!options.trim).then(|| untrimmed_rects(cut, options.look.overlap));
    let piece = |id: usize| {
        let sprite = render::sprite(picture, &cut.shape(id), &options.look, fixed.as_ref().map(|rects| rects[id]));
        picture.check_so_far()?;
        let file = format!("pieces/{id:04}.png");
        sink.put(&file, png(&sprite, options.compression))?;
        on_piece();
        Ok(describe::piece(cut, options, id, file, sprite.rect()))
    };
    // Pieces are handed out in reading order, so that they follow the decoder down the picture.
    let mut pieces = (0..cut.pieces()).par_bridge().map(piece).collect::<Result<Vec<_>>>()?;
    pieces.sort_unstable_by_key(|piece| piece.id);
    sink.put(MANIFEST, describe::manifest_json(cut, options, &pieces))
}

/// Each piece's UV rect rounded outward, all grown to one size that holds the overlap and margin.
fn untrimmed_rects(cut: &Cut, overlap: f64) -> Vec<Rect> {
    let measure = |id: usize| {
        // Keeps a corner that is whole but for floating-point dust from gaining a pixel.
        let ([min, max], dust) = (cut.uv_corners(id), Vector::splat(1e-6));
        let (uv, needed) =
            (Rect::around([min + dust, max - dust]), render::sprite_bounds(&cut.shape(id), overlap, cut.size));
        (uv, (uv.x - needed.x).max(uv.y - needed.y).max(needed.right() - uv.right()).max(needed.bottom() - uv.bottom()))
    };
    let (rects, shortfalls): (Vec<_>, Vec<_>) = (0..cut.pieces()).into_par_iter().map(measure).unzip();
    let (width, height) =
        rects.iter().fold((0, 0), |(width, height), rect| (rect.width.max(width), rect.height.max(height)));
    let padding = shortfalls.into_iter().fold(0, i32::max);
    rects.into_iter().map(|rect| Rect { width, height, ..rect }.inflate(padding)).collect()
}
