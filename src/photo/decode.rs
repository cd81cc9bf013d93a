//! From a checked header to the upright sRGB picture, with each failure put into words.

use super::Picture;
use super::color::Converter;
use super::formats::{Fault, Header, Model, Pixels, Samples};
use super::turn::{Orientation, turn};
use crate::error::{Result, catch_panic};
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
        let header = guarded(path, read_header)?;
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

    /// Whether [`Decoder::stream`] can hand out rows before the last is decoded. CMYK takes
    /// longer to convert than to cut, so it is better converted on all threads first.
    pub(crate) fn streams(&self) -> bool {
        matches!(self.header.pixels, Pixels::Bands(_))
            && self.header.orientation == Orientation::UPRIGHT
            && self.header.model != Model::Cmyk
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
        let Header {
            stored,
            orientation,
            model,
            profile,
            pixels,
        } = self.header;
        guarded(&self.path, || {
            let count = stored.area() as usize * model.channels();
            let samples = match pixels {
                Pixels::Whole(decode) => decode()?,
                Pixels::Bands(decode) => {
                    let mut samples = Vec::new();
                    samples
                        .try_reserve_exact(count)
                        .map_err(|_| Fault::OutOfMemory)?;
                    decode(Picture::BAND_ROWS, &mut |band| {
                        samples.extend(band);
                        Ok(())
                    })?;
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
            Ok(Picture::new(
                size,
                turn(
                    Converter::new(model, profile)?.convert(samples)?,
                    stored,
                    orientation,
                ),
            ))
        })
    }

    /// Decodes on this thread while `consume` runs on the pool's others. `consume` must call
    /// [`Picture::check`] before it makes anything final.
    pub(crate) fn stream<T: Send>(self, consume: impl FnOnce(&Picture) -> T + Send) -> Result<T> {
        let (size, streams, path) = (self.size(), self.streams(), self.path);
        let (model, profile, decode) = match self.header {
            Header {
                model,
                profile,
                pixels: Pixels::Bands(decode),
                ..
            } if streams => (model, profile, decode),
            header => return Ok(consume(&Self { path, header }.decode()?)),
        };
        let picture = Picture::arriving(size);
        // This must not use the pool: waiting there, the thread could pick up a piece that waits for it.
        let supply = || {
            let converter = Converter::new(model, profile)?;
            let mut supplied = 0;
            decode(Picture::BAND_ROWS, &mut |band| {
                picture.supply(supplied, converter.convert_band(band)?);
                supplied += 1;
                Ok(())
            })
        };
        let ((), consumed) = rayon::join(
            || picture.conclude(guarded(&path, supply)),
            || consume(&picture),
        );
        picture.check().map(|()| consumed)
    }
}

/// Runs a decoder, and counts a panic in it as a damaged file.
fn guarded<T>(path: &Path, decode: impl FnOnce() -> std::result::Result<T, Fault>) -> Result<T> {
    let decoded =
        catch_panic(decode).unwrap_or_else(|_| Err(Fault::damaged("the decoder gave up")));
    decoded.map_err(|fault| fault.explain(path))
}
