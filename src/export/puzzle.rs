//! What every format reads from.

use super::{Export, Settings};
use crate::codec::{Compression, jpeg, lossy_webp, png};
use crate::cut::Cut;
use crate::error::Result;
use crate::photo::{Photo, PictureFile, View};
use crate::raster::Image;
use crate::render::{Part, Renderer};
use crate::sink::{Kind, Sink};
use rayon::prelude::*;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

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
    /// How many pieces show nearly nothing.
    pub(crate) featureless: OnceLock<usize>,
}

impl Puzzle<'_> {
    pub(crate) fn featureless_pieces(&self) -> usize {
        let ids = 0..self.cut.count();
        *self.featureless.get_or_init(|| {
            ids.filter(|&id| self.is_featureless(id, self.picture))
                .count()
        })
    }

    fn is_featureless(&self, id: usize, picture: View) -> bool {
        picture.is_featureless(self.cut.graph.cells[id].center, self.cut.unit)
    }

    /// The answer of `work` for each id, which it is given with the part of the picture that the piece lies in.
    ///
    /// Featureless pieces are counted on the way, as the rows may be gone afterwards.
    pub(super) fn sweep_pieces<T: Send>(
        &self,
        work: impl Fn(usize, View) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let span = |id: usize| {
            let (sprite, middle) = (self.renderer.rows(id), self.cut.graph.cells[id].center.y);
            let [top, bottom] = [-0.5, 0.5].map(|cells| (middle + cells * self.cut.unit) as i32);
            sprite.start.min(top)..sprite.end.max(bottom + 1)
        };
        let spans: Vec<_> = (0..self.cut.count()).into_par_iter().map(span).collect();
        let featureless = AtomicUsize::new(0);
        let answers = self.picture.sweep(&spans, |id, picture| {
            featureless.fetch_add(self.is_featureless(id, picture).into(), Ordering::Relaxed);
            work(id, picture)
        })?;
        self.featureless.get_or_init(|| featureless.into_inner());
        Ok(answers)
    }

    /// One piece's image, or a page of them.
    pub(super) fn put_part(
        &self,
        out: &dyn Sink,
        name: &str,
        part: Part,
        image: &Image,
    ) -> Result<()> {
        let (pixels, encoding) = (image.view(), self.settings.encoding);
        match self.settings.encoding.webp_quality() {
            Some(quality) if !part.is_data() => {
                out.put(name, Kind::Lossy, lossy_webp(&pixels, quality, name)?)
            }
            _ => out.put(name, Kind::Image(&pixels), encoding.encode(&pixels, name)?),
        }
    }

    /// The picture as a JPEG or a PNG, which every reader takes.
    pub(super) fn picture_file(&self) -> Result<&PictureFile> {
        self.picture_file
            .get_or_init(|| self.encode_picture())
            .as_ref()
            .map_err(Clone::clone)
    }

    /// This must not use the thread pool: waiting there, the thread could take up a format that waits for it.
    fn encode_picture(&self) -> Result<PictureFile> {
        if let Some(file) = self.bare_photo()? {
            return Ok(file);
        }
        if let Some(file) = self.lossy_jpeg()? {
            return Ok(PictureFile::jpeg(file));
        }
        let (pixels, encoding) = (self.picture.rows()?, self.settings.encoding);
        // A check compares puzzle.glb by its bytes, which a setting that keeps the pixels must not change.
        let is_embedded = self.settings.exports.list.contains(&Export::Gltf);
        let compression = if is_embedded {
            Compression::Balanced
        } else {
            encoding.compression
        };
        Ok(PictureFile::png(png(&pixels, compression)))
    }

    /// A photo that needs no change is not encoded again. A JPEG is a fifth of a PNG's size, and loses nothing more.
    fn bare_photo(&self) -> Result<Option<PictureFile>> {
        self.original
            .filter(|_| self.settings.encoding.quality.is_none())
            .map_or(Ok(None), Photo::bare)
    }

    /// The picture as a JPEG, if the photo is one or the bake is lossy.
    pub(super) fn as_jpeg(&self) -> Result<Option<Vec<u8>>> {
        match self.bare_photo()? {
            Some(file) => Ok((file.extension == "jpg").then_some(file.bytes)),
            None => self.lossy_jpeg(),
        }
    }

    fn lossy_jpeg(&self) -> Result<Option<Vec<u8>>> {
        match self.settings.encoding.quality {
            Some(quality) if self.picture.is_opaque() => Ok(jpeg(&self.picture.rows()?, quality)),
            _ => Ok(None),
        }
    }

    /// The name that [`Puzzle::put_picture`] gives the picture.
    pub(super) fn picture_name(&self, stem: &str) -> Result<String> {
        Ok(match self.settings.encoding.webp_quality() {
            Some(_) => format!("{stem}.webp"),
            None => format!("{stem}.{}", self.picture_file()?.extension),
        })
    }

    /// Writes the picture for a game to load.
    pub(super) fn put_picture(&self, out: &dyn Sink, stem: &str) -> Result<()> {
        let (name, pixels) = (self.picture_name(stem)?, self.picture.rows()?);
        let file = match self.settings.encoding.webp_quality() {
            Some(quality) => lossy_webp(&pixels, quality, &name)?,
            None => self.picture_file()?.bytes.clone(),
        };
        let is_lossy = self.settings.encoding.quality.is_some() && !name.ends_with(".png");
        out.put(
            &name,
            if is_lossy {
                Kind::Lossy
            } else {
                Kind::Image(&pixels)
            },
            file,
        )
    }
}
