//! What every exporter reads from, and where it writes to.

use super::Export;
use crate::codec::{Compression, png};
use crate::error::Result;
use crate::photo::{Photo, PictureFile};
use crate::raster::Image;
use crate::render::Painter;
use crate::sink::{Kind, Sink};
use std::path::Path;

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
        self.sink.put_text(name, text.into())
    }

    pub(super) fn put_png(&self, name: &str, image: &Image) -> Result<()> {
        let pixels = image.view();
        self.sink.put(name, Kind::Image(&pixels), png(&pixels, self.painter.options.compression))
    }

    /// A photo that needs no change is not encoded again. A JPEG is a fifth of a PNG's size, and loses nothing more.
    pub(super) fn picture_file(&self) -> Result<PictureFile> {
        // A check compares puzzle.glb by its bytes, which a setting that keeps the pixels must not change.
        let options = self.painter.options;
        let compression = if options.exports.has(Export::Gltf) { Compression::Balanced } else { options.compression };
        match self.original.map(Photo::bare).transpose()?.flatten() {
            Some(file) => Ok(file),
            None => Ok(PictureFile::png(png(&self.painter.picture.rows()?, compression))),
        }
    }
}
