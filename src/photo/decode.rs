//! From a checked header to the upright sRGB picture, with each failure put into words.

use super::Picture;
use super::color::Converter;
use super::fault::{Fault, converting, decoding, zeroed};
use super::feed::Feed;
use super::header::{Header, Model, Pixels, Samples};
use super::turn::{Orientation, turn};
use crate::error::Result;
use crate::geometry::{Size, check_size};
use std::path::{Path, PathBuf};

/// A photo that is within the limits and ready to decode.
pub(crate) struct Decoder {
    path: PathBuf,
    header: Header,
}

impl Decoder {
    pub(super) fn new(
        path: &Path,
        read_header: impl FnOnce() -> std::result::Result<Header, Fault>,
    ) -> Result<Self> {
        let header = decoding(path, read_header)?;
        let size = header.stored;
        if size.area() == 0 {
            return Err(Fault::damaged("it states no size").explain(path));
        }
        check_size(size).map_err(|error| error.about(path))?;
        Ok(Self {
            path: path.into(),
            header,
        })
    }

    /// The upright size.
    pub(crate) fn size(&self) -> Size {
        self.header.orientation.upright_size(self.header.stored)
    }

    pub(super) fn is_upright_srgb(&self) -> bool {
        let Header { model, profile, .. } = &self.header;
        let is_srgb = || {
            Converter::new(*model, profile.clone())
                .is_ok_and(|converter| converter.changes_nothing())
        };
        *model == Model::Rgb && self.header.orientation == Orientation::UPRIGHT && is_srgb()
    }

    pub(crate) fn decode(self) -> Result<Picture> {
        let size = self.size();
        let (stored, model) = (self.header.stored, self.header.model);
        let samples = decoding(&self.path, || {
            let count = stored.area() as usize * model.channels();
            let samples = match self.header.pixels {
                Pixels::Whole(decode) => decode()?,
                Pixels::Rows(open) => {
                    let mut samples = zeroed(count)?;
                    open()?(&mut samples)?;
                    Samples::Eight(samples)
                }
            };
            let found = match &samples {
                Samples::Eight(samples) => samples.len(),
                Samples::Sixteen(samples) => samples.len(),
            };
            if found != count {
                return Err(Fault::damaged(
                    "its picture is not the size that its header states",
                ));
            }
            Ok(samples)
        })?;
        converting(&self.path, || {
            let samples = Converter::new(model, self.header.profile)?.convert(samples)?;
            let upright = turn(samples, stored, self.header.orientation);
            Ok(Picture::new(size, upright))
        })
    }

    /// A picture whose rows are decoded as they are read, where the format allows.
    pub(crate) fn stream(self) -> Result<Picture> {
        let Self { path, header } = self;
        let mut picture = match header {
            Header {
                stored,
                orientation: Orientation::UPRIGHT,
                model,
                profile,
                pixels: Pixels::Rows(open),
            } => {
                let converter = converting(&path, || Converter::new(model, profile))?;
                let reader = decoding(&path, open)?;
                Ok(Picture::fed(
                    stored,
                    Feed::new(path, stored, converter, reader),
                ))
            }
            header => Self { path, header }.decode(),
        }?;
        picture.is_original = true;
        Ok(picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_decoders_panic_is_blamed_on_the_file() {
        let message = |header: Header| {
            let decoder = Decoder {
                path: "a".into(),
                header,
            };
            decoder.decode().err().unwrap().to_string()
        };
        let in_decoder = Header::plain(Size::new(1, 1), Model::Rgb, None, || panic!("theirs"));
        assert!(message(in_decoder).contains("damaged"));
        // No header that has been checked has such a size, so our own code trips over it.
        let after_it = Header::plain(Size::new(0, 0), Model::Rgb, None, || {
            Ok(Samples::Eight(Vec::new()))
        });
        assert!(message(after_it).contains("a fault in jigsaw-bake"));
    }
}
