//! Reads a PNG's samples as they are stored, for photos, mask sets and our own files alike.

use crate::geometry::Size;
use png::{ColorType, DecodingError, Transformations};
use std::io::{self, BufRead, Seek};

/// A palette comes out as RGB, and samples of under eight bits as eight. An animation gives its first frame.
pub(crate) struct PngReader<R: BufRead + Seek> {
    reader: png::Reader<R>,
    rows_left: u32,
}

impl<R: BufRead + Seek> PngReader<R> {
    /// Samples of 16 bits stay so, with the high byte first.
    pub(crate) fn open(source: R) -> Result<Self, DecodingError> {
        Self::with(source, Transformations::EXPAND)
    }

    pub(crate) fn open_as_8_bit(source: R) -> Result<Self, DecodingError> {
        Self::with(source, Transformations::normalize_to_color8())
    }

    fn with(source: R, transformations: Transformations) -> Result<Self, DecodingError> {
        let mut decoder = png::Decoder::new(source);
        decoder.set_transformations(transformations);
        decoder.set_ignore_text_chunk(true);
        let reader = decoder.read_info()?;
        Ok(Self {
            rows_left: reader.info().height,
            reader,
        })
    }

    pub(crate) fn info(&self) -> &png::Info<'static> {
        self.reader.info()
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.info().width, self.info().height)
    }

    pub(crate) fn color(&self) -> ColorType {
        self.reader.output_color_type().0
    }

    /// Fills `samples` with the next rows. Those of an interlaced file must be read all at once.
    pub(crate) fn read(&mut self, samples: &mut [u8]) -> Result<(), DecodingError> {
        if self.info().interlaced {
            return self.reader.next_frame(samples).map(drop);
        }
        let ends_early = || io::Error::from(io::ErrorKind::UnexpectedEof);
        let stride = self
            .reader
            .output_line_size(self.info().width)
            .ok_or_else(ends_early)?;
        for row in samples.chunks_exact_mut(stride) {
            self.reader.read_row(row)?.ok_or_else(ends_early)?;
            self.rows_left -= 1;
        }
        // The last chunk's checksum comes after the last row.
        if self.rows_left == 0 {
            self.reader.next_row()?;
        }
        Ok(())
    }
}
