//! A JPEG file as its segments, with whatever lies between them passed over.

use memchr::memchr_iter;

const START: [u8; 2] = [0xff, 0xd8];
pub(super) const RESTART: [u8; 2] = [0xff, 0xd0];
const RESTART_INTERVAL: u8 = 0xdd;
const END: u8 = 0xd9;
pub(super) const SCAN: u8 = 0xda;
/// Coefficients in a block.
const COEFFICIENTS: u32 = 64;

/// A marker and its data. A scan's includes its coded picture.
#[derive(Clone, Copy)]
pub(super) struct Segment<'a> {
    pub(super) marker: u8,
    pub(super) bytes: &'a [u8],
}

pub(super) struct Jpeg<'a> {
    /// From after the start marker to before the end marker.
    pub(super) segments: Vec<Segment<'a>>,
    /// Some cameras and editors leave it out. Without it, only decoding tells whether the last scan is complete.
    pub(super) has_end_marker: bool,
}

impl Jpeg<'_> {
    pub(super) fn has_restarts(&self) -> bool {
        self.segments
            .iter()
            .any(|segment| segment.marker == RESTART_INTERVAL)
    }
}

/// None if a segment is cut short, or there is no end marker and a scan is missing.
pub(super) fn split(file: &[u8]) -> Option<Jpeg<'_>> {
    let mut rest = file.strip_prefix(&START)?;
    let mut segments = Vec::new();
    while let Some(start) = next_marker(rest) {
        rest = &rest[start..];
        let marker = rest[1];
        if marker == END {
            return Some(Jpeg {
                segments,
                has_end_marker: true,
            });
        }
        let mut length = 2 + usize::from(u16::from_be_bytes(*rest[2..].first_chunk()?));
        if marker == SCAN {
            let coded = rest.get(length..)?;
            // A file may end halfway through a marker.
            let to_the_end = coded.strip_suffix(&[0xff]).unwrap_or(coded).len();
            length += next_marker(coded).unwrap_or(to_the_end);
        }
        let bytes;
        (bytes, rest) = rest.split_at_checked(length)?;
        segments.push(Segment { marker, bytes });
    }
    has_every_scan(&segments)?.then_some(Jpeg {
        segments,
        has_end_marker: false,
    })
}

/// Restarts belong to a scan's data, and `ff 00` and `ff ff` are no markers.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    memchr_iter(0xff, bytes)
        .find(|&at| matches!(bytes.get(at + 1), Some(0xc0..=0xcf | 0xd9..=0xfe)))
}

/// Whether each coefficient of each component has had its last bit.
fn has_every_scan(segments: &[Segment]) -> Option<bool> {
    // Arithmetic coding reads on past its data as if it were zeros, so a cut in it cannot be told.
    let frame = segments
        .iter()
        .find(|segment| matches!(segment.marker, 0xc0..=0xc2))?;
    let components = u32::from(*frame.bytes.get(9)?);
    let mut finished = 0;
    for scan in segments.iter().filter(|segment| segment.marker == SCAN) {
        let scanned = *scan.bytes.get(4)?;
        let &[first, last, bits] = scan
            .bytes
            .get(5 + 2 * usize::from(scanned)..)?
            .first_chunk()?;
        if bits & 0xf == 0 {
            finished += u32::from(scanned) * (u32::from(last.saturating_sub(first)) + 1);
        }
    }
    Some(finished >= components * COEFFICIENTS)
}

/// A file of these segments, and nothing else.
pub(super) fn join<'a>(segments: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut parts = vec![START.as_slice()];
    parts.extend(segments);
    parts.push(&[0xff, END]);
    parts.concat()
}
