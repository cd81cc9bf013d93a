//! Short stand-ins for contents.

use crate::raster::Rows;
use serde::{Deserialize, Serialize};
use std::io;
use twox_hash::XxHash3_128;

/// Tells contents apart. It guards against accidents, not forgery.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Digest(String);

impl Digest {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::from_hash(XxHash3_128::oneshot(bytes))
    }

    /// The same for every lossless way to store the image.
    pub(crate) fn of_pixels(image: &Rows) -> Self {
        let mut digester = Digester::default();
        digester.add(image.size().to_string().as_bytes());
        let mut spare = Vec::new();
        for y in 0..image.rows.len() {
            digester.add(image.rgba(y, &mut spare).as_flattened());
        }
        digester.finish()
    }

    fn from_hash(hash: u128) -> Self {
        Self(format!("{hash:032x}"))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Makes the digest of all that is added or written to it.
#[derive(Default)]
pub(crate) struct Digester(XxHash3_128);

impl Digester {
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub(crate) fn finish(self) -> Digest {
        Digest::from_hash(self.0.finish_128())
    }
}

impl io::Write for Digester {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
