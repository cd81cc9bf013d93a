//! Photos as users bring them, decoded to an upright sRGB picture.

mod bare;
mod bleed;
mod board;
mod color;
mod contours;
mod decode;
mod detail;
mod exif;
mod fault;
mod feed;
mod formats;
mod header;
mod opacity;
mod picture;
mod profile;
mod segments;
mod sweep;
mod turn;

pub(crate) use bare::PictureFile;
pub(crate) use decode::Decoder;
pub(crate) use opacity::LOOKS_OPAQUE;
pub use picture::Picture;

use crate::digest::{Digest, Digester};
use crate::error::{Error, Result};
use crate::geometry::Size;
use formats::{Format, Reader};
use header::{Header, Model, Samples};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, Cursor};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A picture to cut, not yet read. Its format is told by its content.
#[derive(Clone, PartialEq)]
pub struct Photo {
    path: PathBuf,
    content: Content,
    /// The folder whose search found it.
    searched: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
enum Content {
    File,
    Encoded(Shared),
    Rgba(Size, Shared),
}

/// The caller's own bytes. An `Arc<[u8]>` would be a copy of them.
#[derive(Clone, PartialEq)]
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Photo {
    /// A file, which is read when it is baked.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), Content::File)
    }

    fn new(path: PathBuf, content: Content) -> Self {
        Self {
            path,
            content,
            searched: None,
        }
    }

    /// The contents of a file. `name` stands for it in messages.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        Self::new(name.into(), Content::Encoded(Shared(bytes.into())))
    }

    /// Rows of 8-bit sRGB pixels with straight alpha, from the top. `name` stands for them in messages.
    pub fn from_rgba(name: impl Into<PathBuf>, size: Size, samples: Vec<u8>) -> Result<Self> {
        let path = name.into();
        if !samples.len().is_multiple_of(4) || samples.len() as u64 / 4 != size.area() {
            return Err(Error::input(
                &path,
                format!("{} bytes are not {size} pixels", samples.len()),
                "Give four bytes for each pixel.",
            ));
        }
        Ok(Self::new(path, Content::Rgba(size, Shared(samples.into()))))
    }

    /// Reads it, turns it upright and converts it to sRGB.
    pub fn decode(&self) -> Result<Picture> {
        self.open()?.decode()
    }

    pub(crate) fn found_in(self, folder: &Path) -> Self {
        Self {
            searched: Some(folder.into()),
            ..self
        }
    }

    /// The folder that was searched for it, or else the one that it lies in.
    pub(crate) fn given_folder(&self) -> Option<&Path> {
        self.searched.as_deref().or(self.file_path()?.parent())
    }

    /// The file's path, or the name that was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path, if the photo is a file.
    pub fn file_path(&self) -> Option<&Path> {
        matches!(self.content, Content::File).then_some(&self.path)
    }

    /// The file name without its extension. One such as `...jpg` keeps it, or it would name the folder above.
    pub(crate) fn name(&self) -> &OsStr {
        let is_plain = |stem: &&OsStr| {
            matches!(
                Path::new(stem).components().next(),
                Some(Component::Normal(_))
            )
        };
        self.path
            .file_stem()
            .filter(is_plain)
            .or(self.path.file_name())
            .unwrap_or(OsStr::new("photo"))
    }

    /// Its name, after the subfolders that a search found it in, with `/` between them.
    pub(crate) fn name_in_given_folder(&self) -> String {
        let folder = self
            .searched
            .as_ref()
            .and_then(|searched| self.path.parent()?.strip_prefix(searched).ok());
        let parts = folder.into_iter().flatten().chain([self.name()]);
        parts
            .map(OsStr::to_string_lossy)
            .collect::<Vec<_>>()
            .join("/")
    }

    /// The photo with no metadata, if it is a JPEG or PNG that shows the right picture without any.
    pub(crate) fn bare(&self) -> Result<Option<PictureFile>> {
        if !self.open()?.is_upright_srgb() {
            return Ok(None);
        }
        let mut file = Vec::new();
        self.write_content(&mut file)
            .map(|()| PictureFile::bare(&file))
    }

    /// Whether the file starts like a picture of a format that can be baked.
    pub(crate) fn has_signature(&self) -> bool {
        let format = self.reader().and_then(|mut reader| Format::of(&mut reader));
        matches!(format, Ok(Some(format)) if format.is_distinct())
    }

    /// The file's bytes, or the raw pixels.
    fn reader(&self) -> io::Result<Reader> {
        Ok(match &self.content {
            Content::File => Box::new(BufReader::with_capacity(1 << 16, File::open(&self.path)?)),
            Content::Encoded(bytes) | Content::Rgba(_, bytes) => {
                Box::new(Cursor::new(bytes.clone()))
            }
        })
    }

    /// Writes out everything that decides the picture.
    pub(crate) fn write_content(&self, out: &mut impl io::Write) -> Result<()> {
        let mut write = || {
            if let Content::Rgba(size, _) = self.content {
                write!(out, "{size}")?;
            }
            io::copy(&mut self.reader()?, out)
        };
        write()
            .map(drop)
            .map_err(|cause| Error::unreadable(&self.path, &cause))
    }

    pub(crate) fn digest(&self) -> Result<Digest> {
        let mut digester = Digester::default();
        self.write_content(&mut digester)?;
        Ok(digester.finish())
    }

    /// Reads the header, and holds it to the limits.
    pub(crate) fn open(&self) -> Result<Decoder> {
        Decoder::new(&self.path, || match &self.content {
            Content::Rgba(size, samples) => {
                let samples = samples.clone();
                Ok(Header::plain(*size, Model::Rgba, None, move || {
                    Ok(Samples::Eight(samples.0.to_vec()))
                }))
            }
            _ => formats::read_header(self.reader()?),
        })
    }
}

impl std::fmt::Debug for Photo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Photo").field(&self.path).finish()
    }
}
