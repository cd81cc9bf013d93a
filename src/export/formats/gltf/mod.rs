//! `puzzle.glb`: a node and a mesh for each piece, and one copy of the picture.

mod document;
mod mesh;
mod surface;

use super::Format;
use crate::error::{Error, Result};
use crate::export::Puzzle;
use crate::export::text::json;
use crate::sink::{Kind, Sink};
use document::Document;
use mesh::Mesh;
use rayon::prelude::*;

const FILE: &str = "puzzle.glb";
/// Meshes that are built before they are added to the buffers, which bounds the memory.
const BATCH: usize = 1024;

pub(super) const FORMAT: Format = Format {
    files: &[FILE],
    write_early: write,
    ..Format::EMPTY
};

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    let (picture, mut document) = rayon::join(|| puzzle.picture.file(), || meshes(puzzle));
    let picture = picture?;
    document.finish(puzzle, picture.bytes.len(), picture.media_type);
    let text = json(&document);
    let mut binary = document.vertices;
    binary.extend(document.indices);
    binary.extend(&picture.bytes);
    match container(text.into_bytes(), binary) {
        Some(file) => out.put(FILE, Kind::Binary, file),
        None => Err(Error::unsuited(
            puzzle.cut.size,
            "puzzle.glb would pass the format's 4 GB",
            "Use `max_size`.",
        )),
    }
}

fn meshes(puzzle: &Puzzle) -> Document {
    let mut document = Document::default();
    let ids: Vec<_> = (0..puzzle.cut.count()).collect();
    for batch in ids.chunks(BATCH) {
        let meshes: Vec<_> = batch
            .par_iter()
            .map(|&id| Mesh::of_piece(puzzle, id))
            .collect();
        meshes
            .iter()
            .for_each(|mesh| document.add_piece(puzzle, mesh));
    }
    document
}

/// The file is made in the memory of `binary`, which is most of it. None if it is too large for its 32-bit length.
fn container(mut text: Vec<u8>, mut binary: Vec<u8>) -> Option<Vec<u8>> {
    text.resize(text.len().next_multiple_of(4), b' ');
    binary.resize(binary.len().next_multiple_of(4), 0);
    let length = u32::try_from(28 + text.len() + binary.len()).ok()?;
    let before: [&[u8]; 8] = [
        b"glTF",
        &2u32.to_le_bytes(),
        &length.to_le_bytes(),
        &(text.len() as u32).to_le_bytes(),
        b"JSON",
        &text,
        &(binary.len() as u32).to_le_bytes(),
        b"BIN\0",
    ];
    binary.splice(..0, before.concat());
    Some(binary)
}
