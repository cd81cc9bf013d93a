//! TGA.

use super::{Fault, Header, Model, Reader, Samples, read_all};
use crate::geometry::Size;
use zenbitmaps::{Limits, PixelLayout, Unstoppable};

const HEADER: usize = 18;

/// TGA has no signature, so its header's colour map, image type and depth must be plausible.
pub(super) fn is_plausible(start: &[u8]) -> bool {
    start.len() >= HEADER
        && matches!(start[1], 0 | 1)
        && matches!(start[2], 1..=3 | 9..=11)
        && matches!(start[7], 0 | 15 | 16 | 24 | 32)
        && matches!(start[16], 8 | 15 | 16 | 24 | 32)
}

pub(super) fn open(mut source: Reader<'_>) -> Result<Header<'_>, Fault> {
    let mut header = [0; HEADER];
    source.read_exact(&mut header)?;
    let side = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]));
    Ok(Header::plain(
        Size::new(side(12), side(14)),
        Model::Rgba,
        move || decode(&read_all(source)?),
    ))
}

fn decode(file: &[u8]) -> Result<Samples, Fault> {
    // The caller has held the header to our own limits.
    let limits = Limits {
        max_pixels: Some(u64::MAX),
        max_memory_bytes: Some(u64::MAX),
        ..Limits::default()
    };
    let image =
        zenbitmaps::decode_tga_with_limits(file, &limits, Unstoppable).map_err(Fault::damaged)?;
    let samples = image.pixels();
    Ok(Samples::Eight(match image.layout {
        PixelLayout::Gray8 => samples
            .iter()
            .flat_map(|&grey| [grey, grey, grey, 255])
            .collect(),
        PixelLayout::Rgb8 => samples
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[red, green, blue]| [red, green, blue, 255])
            .collect(),
        PixelLayout::Rgba8 => samples.to_vec(),
        other => return Err(Fault::Form(format!("a rare kind of TGA ({other:?})"))),
    }))
}
