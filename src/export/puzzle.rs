//! What every format reads from.

use super::{Export, Settings};
use crate::codec::{Compression, png};
use crate::cut::Cut;
use crate::error::Result;
use crate::photo::{Photo, PictureFile, View};
use crate::raster::Image;
use crate::render::Renderer;
use crate::sink::{Kind, Sink};
use std::sync::OnceLock;

pub(crate) struct Puzzle<'a> {
    pub(crate) picture: View<'a>,
    pub(crate) cut: &'a Cut,
    pub(crate) renderer: &'a Renderer<'a>,
    pub(crate) settings: &'a Settings,
    /// The photo's name, which may hold any character.
    pub(crate) name: String,
    /// The photo, if the picture is the whole of it at its own size.
    pub(crate) original: Option<&'a Photo>,
    /// Made by the first format that asks for it.
    pub(crate) picture_file: OnceLock<Result<PictureFile>>,
}

impl Puzzle<'_> {
    pub(super) fn put_png(&self, out: &dyn Sink, name: &str, image: &Image) -> Result<()> {
        let pixels = image.view();
        out.put(
            name,
            Kind::Image(&pixels),
            png(&pixels, self.settings.encoding.compression),
        )
    }

    pub(super) fn picture_file(&self) -> Result<&PictureFile> {
        self.picture_file
            .get_or_init(|| self.encode_picture())
            .as_ref()
            .map_err(Clone::clone)
    }

    /// A photo that needs no change is not encoded again. A JPEG is a fifth of a PNG's size, and loses nothing more.
    ///
    /// This must not use the thread pool: waiting there, the thread could take up a format that waits for it.
    fn encode_picture(&self) -> Result<PictureFile> {
        if let Some(photo) = self.original
            && let Some(file) = photo.bare()?
        {
            return Ok(file);
        }
        // A check compares puzzle.glb by its bytes, which a setting that keeps the pixels must not change.
        let is_embedded = self.settings.exports.list.contains(&Export::Gltf);
        let compression = if is_embedded {
            Compression::Balanced
        } else {
            self.settings.encoding.compression
        };
        Ok(PictureFile::png(png(&self.picture.rows()?, compression)))
    }
}
