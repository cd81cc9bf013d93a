//! Why a photo cannot be decoded, and how that is put to the user.

use crate::error::{Error, Result, catch_panic, guarded};
use std::io;
use std::path::Path;

pub(super) enum Fault {
    Unreadable(io::Error),
    /// With what the file is instead, as a noun phrase, if that is known.
    NotAPicture(Option<String>),
    LfsPointer,
    /// A sound picture of a kind that is not supported, as a noun phrase.
    Form(String),
    /// With the name of its curve.
    Hdr(&'static str),
    /// A format that needs the crate feature of this name.
    NotBuilt(&'static str),
    Damaged(Box<dyn std::error::Error + Send + Sync>),
    OutOfMemory,
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::UnexpectedEof {
            Self::ends_early()
        } else {
            Self::Unreadable(cause)
        }
    }
}

impl Fault {
    pub(super) fn damaged(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Damaged(cause.into())
    }

    pub(super) fn ends_early() -> Self {
        Self::damaged("it ends early")
    }

    pub(super) fn explain(self, path: &Path) -> Error {
        const CONVERT: &str = "Convert it to PNG or to an ordinary 8-bit JPEG.";
        const FORMATS: &str =
            "Give a JPEG, PNG, WebP, AVIF, HEIC, JPEG XL, TIFF, GIF, BMP or TGA file.";
        match self {
            Self::Unreadable(cause) => Error::unreadable(path, &cause),
            Self::NotAPicture(None) => {
                Error::input(path, "not a picture in a known format", FORMATS)
            }
            Self::NotAPicture(Some(kind)) => {
                Error::input(path, format!("not a picture but {kind}"), FORMATS)
            }
            Self::LfsPointer => Error::input(
                path,
                "not a picture but a Git LFS pointer to one",
                "Run git lfs pull.",
            ),
            Self::Form(form) => Error::input(path, format!("cannot read {form}"), CONVERT),
            Self::Hdr(curve) => {
                let remedy = "Export it as an ordinary SDR picture, which is what sprites hold.";
                Error::input(
                    path,
                    format!("cannot read an HDR picture ({curve})"),
                    remedy,
                )
            }
            Self::NotBuilt(feature) => {
                let remedy = format!("{CONVERT} Or build jigsaw-bake with its {feature} feature.");
                Error::input(
                    path,
                    format!("this build cannot read {}", feature.to_uppercase()),
                    remedy,
                )
            }
            Self::Damaged(cause) => {
                let words = cause
                    .to_string()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ");
                let described = format!(
                    "the file is damaged or cut short ({})",
                    words.trim_end_matches('.')
                );
                Error::input(path, described, "Download or export it again.").caused_by(cause)
            }
            Self::OutOfMemory => Error::input(
                path,
                "there is not enough memory to decode it",
                "Shrink it first, or allow more memory.",
            ),
        }
    }
}

/// Runs a format's decoder, and counts a panic in it as a damaged file.
pub(super) fn decoding<T>(
    path: &Path,
    decode: impl FnOnce() -> std::result::Result<T, Fault>,
) -> Result<T> {
    let decoded =
        catch_panic(decode).unwrap_or_else(|_| Err(Fault::damaged("the decoder gave up")));
    decoded.map_err(|fault| fault.explain(path))
}

/// Runs our own work on what was decoded. A panic in that is our fault, and is reported so.
pub(super) fn converting<T>(
    path: &Path,
    convert: impl FnOnce() -> std::result::Result<T, Fault>,
) -> Result<T> {
    guarded(path, || convert().map_err(|fault| fault.explain(path)))
}

/// A buffer for a whole picture. Running out of memory for it is an error, not an abort.
pub(super) fn zeroed<T: bytemuck::Zeroable>(count: usize) -> std::result::Result<Vec<T>, Fault> {
    bytemuck::try_zeroed_vec(count).map_err(|()| Fault::OutOfMemory)
}
