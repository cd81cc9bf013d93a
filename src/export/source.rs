//! What every exporter reads from, and where it writes to.

use super::encode::png;
use crate::error::Result;
use crate::photo::Photo;
use crate::render::{Image, Painter};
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

/// The whole picture as a file.
pub(super) struct PictureFile {
    pub(super) bytes: Vec<u8>,
    pub(super) extension: &'static str,
    pub(super) media_type: &'static str,
}

impl Source<'_> {
    pub(super) fn put_text(&self, name: &str, text: impl Into<String>) -> Result<()> {
        self.sink.put(name, text.into().into_bytes())
    }

    /// A JPEG that needs no change stays one, as it is a fifth of a PNG's size and loses nothing more.
    pub(super) fn picture_file(&self) -> Result<PictureFile> {
        if let Some(bytes) = self.original.map(Photo::bare_jpeg).transpose()?.flatten() {
            return Ok(PictureFile { bytes, extension: "jpg", media_type: "image/jpeg" });
        }
        let bytes = png(&Image::of_picture(self.painter.picture)?, self.painter.options.compression);
        Ok(PictureFile { bytes, extension: "png", media_type: "image/png" })
    }
}
