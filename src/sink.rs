//! Named files, on their way from whatever makes them to wherever they go.

use crate::error::Result;
use crate::raster::Rows;

/// What a file holds, which decides when two spellings of it are the same.
#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    /// An image that decodes to exactly these pixels. A lossless optimiser leaves it the same.
    Image(&'a Rows<'a>),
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
