//! Named files, on their way from whatever makes them to wherever they go.

use crate::digest::Digest;
use crate::error::Result;
use crate::raster::Rows;
use parking_lot::Mutex;
use std::collections::BTreeMap;

/// What a file holds, which decides when two spellings of it are the same.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    /// An image that decodes to exactly these pixels. A lossless optimiser leaves it the same.
    Image(&'a Rows<'a>),
    /// An image that only comes near to what was drawn.
    Lossy,
    /// Text whose spacing has no meaning.
    Json,
    /// Text with `\n` line ends. Git's `\r\n` leaves it the same.
    Text,
    Binary,
}

/// Takes files from any thread and in any order. Names are relative, with `/`.
pub(crate) trait Sink: Sync {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()>;

    fn put_text(&self, name: &str, text: String) -> Result<()> {
        self.put(name, Kind::Text, text.into_bytes())
    }

    fn put_json(&self, name: &str, text: String) -> Result<()> {
        self.put(name, Kind::Json, text.into_bytes())
    }
}

/// Keeps the files by name.
#[derive(Default)]
pub(crate) struct InMemory(Mutex<BTreeMap<String, Vec<u8>>>);

impl InMemory {
    pub(crate) fn into_files(self) -> BTreeMap<String, Vec<u8>> {
        self.0.into_inner()
    }
}

impl Sink for InMemory {
    fn put(&self, name: &str, _: Kind, bytes: Vec<u8>) -> Result<()> {
        self.0.lock().insert(name.into(), bytes);
        Ok(())
    }
}

/// Passes files on, and keeps a digest of each image.
pub(crate) struct ImageDigests<'a> {
    pub(crate) out: &'a dyn Sink,
    by_name: Mutex<BTreeMap<String, Digest>>,
}

impl<'a> ImageDigests<'a> {
    pub(crate) fn new(out: &'a dyn Sink) -> Self {
        Self {
            out,
            by_name: Mutex::default(),
        }
    }

    /// It is the same however lossless images are compressed.
    pub(crate) fn of_all(&self) -> Digest {
        Digest::of(format!("{:?}", self.by_name.lock()).as_bytes())
    }
}

impl Sink for ImageDigests<'_> {
    fn put(&self, name: &str, kind: Kind, bytes: Vec<u8>) -> Result<()> {
        let digest = match kind {
            Kind::Image(pixels) => Digest::of_pixels(pixels),
            _ => Digest::of(&bytes),
        };
        self.by_name.lock().insert(name.into(), digest);
        self.out.put(name, kind, bytes)
    }
}
