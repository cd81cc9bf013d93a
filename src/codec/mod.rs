//! Images as PNG, WebP and JPEG files.

mod deflate;
mod filter;
mod jpeg;
mod png;
mod png_reader;
mod webp;

pub(crate) use jpeg::encode as jpeg;
pub(crate) use png::{data as png_data, encode as png, encode_streamed as streamed_png};
pub(crate) use png_reader::PngReader;
pub(crate) use webp::encode_lossy as lossy_webp;

use crate::choice::choice;
use crate::error::Result;
use crate::raster::{Image, Rows};

choice! {
    /// How hard to work for small PNG files. The pixels are the same at every setting.
    #[derive(Default)]
    #[non_exhaustive]
    Compression {
        /// For drafts: up to 40% larger
        Fast = "fast",
        /// For shipping
        #[default]
        Balanced = "balanced",
        /// A little smaller, and several times slower
        Small = "small",
    }
}

choice! {
    /// The file format of the images.
    #[derive(Default)]
    #[non_exhaustive]
    ImageFormat {
        /// Opens everywhere
        #[default]
        Png = "png",
        /// Smaller and quicker, where the engine reads it
        Webp = "webp",
    }
}

const IN_MEMORY: &str = "encoding a whole image into memory cannot fail";

/// How images are stored.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    pub(crate) format: ImageFormat,
    pub(crate) compression: Compression,
    /// Of the images that need not be exact, if they are to be lossy.
    pub(crate) quality: Option<u8>,
}

impl Encoding {
    /// The quality of pictures, if they are lossy and every engine that was asked for reads WebP.
    pub(crate) fn webp_quality(self) -> Option<u8> {
        self.quality.filter(|_| self.format == ImageFormat::Webp)
    }

    /// Lossless. `name` is the file's, for messages.
    pub(crate) fn encode(self, image: &Rows, name: &str) -> Result<Vec<u8>> {
        match self.format {
            ImageFormat::Png => Ok(png::encode(image, self.compression)),
            ImageFormat::Webp => webp::encode(image, name),
        }
    }
}

/// The samples of a PNG or WebP file as they are stored, with no colour management. None if it is neither, or damaged.
pub(crate) fn decode(file: &[u8]) -> Option<Image> {
    png::decode(file).or_else(|| webp::decode(file))
}
