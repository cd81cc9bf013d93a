//! Copies the coded picture out of a JPEG or a PNG, and nothing else: no metadata, thumbnail or trailer.

use super::segments::{self, SCAN, Segment};

const JFIF: u8 = 0xe0;
const ADOBE: u8 = 0xee;
/// Says only that the colours are YCbCr and the pixels square.
const PLAIN_JFIF: &[u8] = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00";

/// A picture that engines can load as it is.
pub(crate) struct PictureFile {
    pub(crate) bytes: Vec<u8>,
    pub(crate) extension: &'static str,
    pub(crate) media_type: &'static str,
}

impl PictureFile {
    pub(crate) fn png(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            extension: "png",
            media_type: "image/png",
        }
    }

    pub(crate) fn jpeg(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            extension: "jpg",
            media_type: "image/jpeg",
        }
    }

    /// `file` holds an opaque picture.
    pub(super) fn bare(file: &[u8]) -> Option<Self> {
        jpeg(file)
            .map(Self::jpeg)
            .or_else(|| png(file).map(Self::png))
    }
}

fn png(file: &[u8]) -> Option<Vec<u8>> {
    const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
    let (mut rest, mut bare) = (file.strip_prefix(SIGNATURE)?, SIGNATURE.to_vec());
    loop {
        let chunk;
        (chunk, rest) = rest.split_at_checked(
            (u32::from_be_bytes(*rest.first_chunk()?) as usize).checked_add(12)?,
        )?;
        match &chunk[4..8] {
            // Engines do not all read 16 bits.
            b"IHDR" if chunk.get(16) == Some(&16) => return None,
            b"IHDR" | b"PLTE" | b"IDAT" => bare.extend(chunk),
            b"IEND" => break bare.extend(chunk),
            _ => {}
        }
    }
    Some(bare)
}

/// None unless `file` is a baseline or progressive Huffman JPEG, the kinds that every engine reads.
fn jpeg(file: &[u8]) -> Option<Vec<u8>> {
    let mut kept = Vec::new();
    for Segment { marker, bytes } in segments::split(file)?.segments {
        match marker {
            // Frames, Huffman tables, quantisation tables and the restart interval.
            0xc0..=0xc2 | 0xc4 | 0xdb | 0xdd | SCAN => kept.push(bytes),
            JFIF if bytes.get(4..9) == Some(b"JFIF\0") => kept.push(PLAIN_JFIF),
            // Twelve bytes that say whether the colours are RGB.
            ADOBE if bytes.len() == 16 && bytes[4..].starts_with(b"Adobe") => kept.push(bytes),
            0xe0..=0xef | 0xfe => {}
            _ => return None,
        }
    }
    Some(segments::join(kept))
}
