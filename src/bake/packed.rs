//! The one picture that all levels and cuts of a pack's puzzle share.

use super::Options;
use super::framing::shrink_and_crop;
use crate::error::Result;
use crate::export::PictureEncoder;
use crate::photo::{Decoder, Photo, Picture};

pub(crate) struct PackPicture {
    pub(super) pixels: Picture,
    /// The photo's focus, in fractions of this.
    pub(super) focus: [f64; 2],
}

impl PackPicture {
    pub(crate) fn new(decoder: Decoder, options: &Options) -> Result<Self> {
        let (shrunk, crop) = shrink_and_crop(decoder.size(), options)?;
        let pixels = decoder
            .stream()?
            .enlarged(options.enlarge)?
            .at_size(shrunk)?;
        let [x, y] = options.focus;
        let within = |focus: f64, whole: u32, start: i32, part: u32| {
            (focus * f64::from(whole) - f64::from(start)) / f64::from(part)
        };
        Ok(Self {
            pixels: pixels.crop(crop),
            focus: [
                within(x, shrunk.width, crop.x, crop.width),
                within(y, shrunk.height, crop.y, crop.height),
            ],
        })
    }

    pub(crate) fn encoder(self, photo: &Photo, options: &Options) -> PictureEncoder {
        PictureEncoder::new(self.pixels, options.encoding(), Some(photo))
    }
}
