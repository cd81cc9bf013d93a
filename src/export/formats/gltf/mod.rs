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
    let (picture, mut document) = rayon::join(|| puzzle.picture_file(), || meshes(puzzle));
    let picture = picture?;
    document.finish(puzzle, picture.bytes.len(), picture.media_type);
    let views = [
        document.vertices.as_slice(),
        &document.indices,
        &picture.bytes,
    ];
    match container(json(&document).as_bytes(), views) {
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

/// None if it is too large for its 32-bit length.
fn container(document: &[u8], views: [&[u8]; 3]) -> Option<Vec<u8>> {
    let [text, binary] = [document.len(), views.iter().map(|view| view.len()).sum()]
        .map(|bytes| bytes.next_multiple_of(4));
    let length = u32::try_from(28 + text + binary).ok()?;
    let mut file = Vec::with_capacity(length as usize);
    file.extend(
        [
            *b"glTF",
            2u32.to_le_bytes(),
            length.to_le_bytes(),
            (text as u32).to_le_bytes(),
            *b"JSON",
        ]
        .as_flattened(),
    );
    file.extend(document);
    file.resize(20 + text, b' ');
    file.extend([(binary as u32).to_le_bytes(), *b"BIN\0"].as_flattened());
    views.into_iter().for_each(|view| file.extend(view));
    file.resize(length as usize, 0);
    Some(file)
}
