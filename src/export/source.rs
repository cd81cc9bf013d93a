//! What every exporter reads from, and where it writes to.

use super::Export;
use super::encode::{Compression, Rows, png};
use crate::error::Result;
use crate::photo::{Photo, PictureFile};
use crate::render::Painter;
use std::path::Path;

/// Takes the files of a bake, from any thread and in any order. Names are relative, with `/`.
pub(crate) trait Sink: Sync {
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()>;
}

pub(crate) struct Source<'a> {
    pub(crate) painter: Painter<'a>,
    /// Names the photo in messages.
    pub(crate) path: &'a Path,
    /// The photo's name, which may hold any character.
    pub(crate) name: String,
    /// The photo, if the picture is the whole of it at its own size.
    pub(crate) original: Option<&'a Photo>,
    pub(crate) sink: &'a dyn Sink,
}

impl Source<'_> {
    pub(super) fn put_text(&self, name: &str, text: impl Into<String>) -> Result<()> {
        self.sink.put(name, text.into().into_bytes())
    }

    /// A photo that needs no change is not encoded again. A JPEG is a fifth of a PNG's size, and loses nothing more.
    pub(super) fn picture_file(&self) -> Result<PictureFile> {
        // A check compares puzzle.glb by its bytes, which a setting that keeps the pixels must not change.
        let options = self.painter.options;
        let compression = if options.exports.has(Export::Gltf) { Compression::Balanced } else { options.compression };
        match self.original.map(Photo::bare).transpose()?.flatten() {
            Some(file) => Ok(file),
            None => Ok(PictureFile::png(png(Rows::of_picture(self.painter.picture)?, compression))),
        }
    }
}
