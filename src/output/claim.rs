//! Why a file in an output folder may be ours, and the proof that it is.

use crate::codec;
use crate::digest::Digest;
use crate::photo::Photo;
use crate::raster::Image;
use crate::sink::Kind;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

/// What the record says of one name. A name may have several: during an update, or after a merge.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Claim {
    /// We wrote these bytes. Record format 1 kept no digest of the pixels.
    Image {
        bytes: Digest,
        pixels: Option<Digest>,
    },
    Text {
        bytes: Digest,
    },
    Binary {
        bytes: Digest,
    },
    /// We wrote a file of this name, but its content is not known.
    Unproved,
    /// We wrote it, someone edited it, and it is no longer needed. It stays until the name is needed again.
    Edited,
}

impl Claim {
    pub(super) fn new(kind: Kind, bytes: &[u8]) -> Self {
        let bytes = Digest::of(bytes);
        match kind {
            Kind::Image(pixels) => Self::Image {
                bytes,
                pixels: Some(Digest::of_pixels(pixels)),
            },
            Kind::Json | Kind::Text => Self::Text { bytes },
            Kind::Lossy | Kind::Binary => Self::Binary { bytes },
        }
    }

    /// Whether the file is as it was written, Git's line ends aside.
    pub(super) fn matches_bytes(&self, file: &Stored) -> bool {
        match self {
            Self::Image { bytes, .. } | Self::Binary { bytes } => *bytes == file.digest,
            Self::Text { bytes } => *bytes == file.digest || *bytes == file.text_digest(),
            Self::Unproved | Self::Edited => false,
        }
    }

    /// Whether the file is as it was written, or the same image stored another way.
    pub(super) fn matches(&self, file: &Stored) -> bool {
        match self {
            _ if self.matches_bytes(file) => true,
            Self::Image {
                pixels: Some(pixels),
                ..
            } => file.pixel_digest() == Some(pixels),
            _ => false,
        }
    }

    /// Whether a file that does not match has surely been edited.
    pub(super) fn shows_edits(&self) -> bool {
        !matches!(self, Self::Unproved | Self::Image { pixels: None, .. })
    }
}

/// A file as it stands in a folder.
pub(super) struct Stored {
    pub(super) bytes: Vec<u8>,
    pub(super) digest: Digest,
    pixels: OnceCell<Option<Digest>>,
}

impl Stored {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self {
            digest: Digest::of(&bytes),
            bytes,
            pixels: OnceCell::new(),
        }
    }

    pub(super) fn decode(&self) -> Option<Image> {
        codec::decode(&self.bytes).or_else(|| self.decode_as_photo())
    }

    /// A JPEG that was passed on as it came.
    fn decode_as_photo(&self) -> Option<Image> {
        let picture = Photo::from_bytes("", self.bytes.clone()).decode().ok()?;
        let pixels = picture.rows().ok()?;
        Some(Image::from_samples(pixels.size(), pixels.rows.concat()))
    }

    fn pixel_digest(&self) -> Option<&Digest> {
        self.pixels
            .get_or_init(|| Some(Digest::of_pixels(&self.decode()?.view())))
            .as_ref()
    }

    fn text_digest(&self) -> Digest {
        Digest::of(
            String::from_utf8_lossy(&self.bytes)
                .replace("\r\n", "\n")
                .as_bytes(),
        )
    }
}
