//! A whole picture as a file.

use crate::codec::{Encoding, jpeg, lossy_webp, png};
use crate::error::Result;
use crate::photo::{Photo, Picture, PictureFile};
use crate::sink::{Kind, Sink};
use std::sync::OnceLock;

pub(crate) struct PictureEncoder {
    pub(super) pixels: Picture,
    encoding: Encoding,
    /// The photo, if its own bytes may stand for the picture. A JPEG is a fifth of a PNG's size, and loses nothing more.
    original: Option<Photo>,
    /// Made by the first format that asks for it.
    file: OnceLock<Result<PictureFile>>,
}

impl PictureEncoder {
    /// `photo` is the one that the picture was made from.
    pub(crate) fn new(pixels: Picture, encoding: Encoding, photo: Option<&Photo>) -> Self {
        Self {
            original: photo
                .filter(|_| pixels.is_original && encoding.quality.is_none())
                .cloned(),
            pixels,
            encoding,
            file: OnceLock::new(),
        }
    }

    /// As a JPEG or a PNG, which every reader takes.
    pub(super) fn file(&self) -> Result<&PictureFile> {
        // This must not use the thread pool: waiting there, the thread could take up a format that waits for it.
        let encode = || match self.without_encoding_a_png()? {
            Some(file) => Ok(file),
            None => Ok(PictureFile::png(png(
                &self.pixels.rows()?,
                self.encoding.compression,
            ))),
        };
        self.file.get_or_init(encode).as_ref().map_err(Clone::clone)
    }

    /// As a JPEG, if the photo is one or the bake is lossy.
    pub(super) fn as_jpeg(&self) -> Result<Option<Vec<u8>>> {
        let file = self.without_encoding_a_png()?;
        Ok(file
            .filter(|file| file.extension == "jpg")
            .map(|file| file.bytes))
    }

    fn without_encoding_a_png(&self) -> Result<Option<PictureFile>> {
        match (&self.original, self.encoding.quality) {
            (Some(photo), _) => photo.bare(),
            (_, Some(quality)) if self.pixels.is_opaque() => {
                Ok(jpeg(&self.pixels.rows()?, quality).map(PictureFile::jpeg))
            }
            _ => Ok(None),
        }
    }

    /// The name that [`PictureEncoder::put`] gives it.
    pub(super) fn name(&self, stem: &str) -> Result<String> {
        Ok(match self.encoding.webp_quality() {
            Some(_) => format!("{stem}.webp"),
            None => format!("{stem}.{}", self.file()?.extension),
        })
    }

    /// Writes it for a game to load, and returns its name.
    pub(super) fn put(&self, out: &dyn Sink, stem: &str) -> Result<String> {
        let (name, pixels) = (self.name(stem)?, self.pixels.rows()?);
        let file = match self.encoding.webp_quality() {
            Some(quality) => lossy_webp(&pixels, quality, &name)?,
            None => self.file()?.bytes.clone(),
        };
        let is_lossy = self.encoding.quality.is_some() && !name.ends_with(".png");
        let kind = if is_lossy {
            Kind::Lossy
        } else {
            Kind::Image(&pixels)
        };
        out.put(&name, kind, file).map(|()| name)
    }
}
