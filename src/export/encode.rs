//! Encodes images as files.

use super::deflate::deflate;
use crate::choice::choice;
use crate::error::Error;
use crate::options::Options;
use crate::photo::View;
use crate::render::Image;
use image_webp::{ColorType, WebPEncoder};

choice! {
    /// How hard to work for small PNG files. The pixels are the same at every setting.
    #[derive(Default)]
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
    /// The file format of the images. Both are lossless.
    #[derive(Default)]
    ImageFormat {
        /// Opens everywhere
        #[default]
        Png = "png",
        /// Smaller and quicker, where the engine reads it
        Webp = "webp",
    }
}

/// A PNG chunk's length must fit 31 bits.
const CHUNK_BYTES: usize = 1 << 30;
const IN_MEMORY: &str = "encoding a whole image into memory cannot fail";

/// The pixels to encode: at least one row, of grey, RGB or RGBA.
pub(crate) struct Rows<'a> {
    pub(super) rows: Vec<&'a [u8]>,
    pub(super) channels: usize,
}

impl<'a> From<&'a Image> for Rows<'a> {
    fn from(image: &'a Image) -> Self {
        Self { rows: image.rows().collect(), channels: image.channels() }
    }
}

impl<'a> Rows<'a> {
    pub(super) fn of_picture(picture: View<'a>) -> crate::Result<Self> {
        picture.check()?;
        Ok(Self { rows: (0..picture.size().height).map(|y| picture.row(y)).collect(), channels: picture.channels() })
    }

    /// The bytes of one filtered row.
    pub(super) fn stride(&self) -> usize {
        self.rows[0].len() + 1
    }

    pub(super) fn rows_in(&self, bytes: usize) -> usize {
        bytes / self.stride()
    }
}

/// `name` is the file's, for messages.
pub(super) fn encode(image: &Image, options: &Options, name: &str) -> crate::Result<Vec<u8>> {
    /// The format allows one more, which the encoder refuses.
    const WEBP_SIDE: u32 = 16_383;
    let size = image.rect().size();
    if options.format == ImageFormat::Png {
        return Ok(png(image, options.compression));
    }
    if size.width.max(size.height) > WEBP_SIDE {
        let cause = format!("it would be {size} px, and WebP holds {WEBP_SIDE} px a side");
        return Err(Error::input(name.as_ref(), cause, "Use --format png, more pieces or --max-size."));
    }
    let color = match image.channels() {
        1 => ColorType::L8,
        3 => ColorType::Rgb8,
        _ => ColorType::Rgba8,
    };
    let mut file = Vec::new();
    WebPEncoder::new(&mut file)
        .encode(&image.rows().collect::<Vec<_>>().concat(), size.width, size.height, color)
        .expect(IN_MEMORY);
    Ok(file)
}

pub(crate) fn png<'a>(image: impl Into<Rows<'a>>, compression: Compression) -> Vec<u8> {
    let image = image.into();
    deflate(&image, compression, |deflated| wrap(&image, deflated).expect(IN_MEMORY))
}

fn wrap(image: &Rows, deflated: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::with_capacity(deflated.len() + 128);
    let mut encoder =
        png::Encoder::new(&mut file, (image.rows[0].len() / image.channels) as u32, image.rows.len() as u32);
    encoder.set_color(match image.channels {
        1 => png::ColorType::Grayscale,
        3 => png::ColorType::Rgb,
        _ => png::ColorType::Rgba,
    });
    let mut writer = encoder.write_header()?;
    deflated.chunks(CHUNK_BYTES).try_for_each(|chunk| writer.write_chunk(png::chunk::IDAT, chunk))?;
    writer.finish()?;
    Ok(file)
}
