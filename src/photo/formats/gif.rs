//! GIF. An animation gives its first frame.

use super::{Fault, Header, Model, Reader, Samples, zeroed};
use crate::geometry::{MAX_PIXELS, Rect, Size};
use crate::photo::profile;
use gif::{ColorOutput, DecodeOptions, Decoder};

pub(super) fn open(source: Reader) -> Result<Header, Fault> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let decoder = options.read_info(source).map_err(Fault::damaged)?;
    let stored = Size::new(decoder.width().into(), decoder.height().into());
    let profile = profile::embedded(decoder.icc_profile())?;
    Ok(Header::plain(stored, Model::Rgba, profile, move || {
        first_frame(decoder, stored)
    }))
}

/// A frame may cover any part of the picture, and leaves the rest clear.
fn first_frame(mut decoder: Decoder<Reader>, size: Size) -> Result<Samples, Fault> {
    let frame = decoder
        .next_frame_info()
        .map_err(Fault::damaged)?
        .ok_or_else(Fault::ends_early)?;
    let place = Rect {
        x: frame.left.into(),
        y: frame.top.into(),
        width: frame.width.into(),
        height: frame.height.into(),
    };
    let shown = place.intersect(size.rect());
    if shown.size().area() == 0 || place.size().area() > MAX_PIXELS {
        return Err(Fault::damaged(
            "its first frame does not lie in the picture",
        ));
    }
    let mut frame = zeroed(decoder.buffer_size())?;
    decoder
        .read_into_buffer(&mut frame)
        .map_err(Fault::damaged)?;
    if place == size.rect() {
        return Ok(Samples::Eight(frame));
    }
    let mut samples = zeroed(4 * size.area() as usize)?;
    let rows = samples
        .chunks_exact_mut(4 * size.width as usize)
        .skip(shown.y as usize);
    let length = 4 * shown.width as usize;
    for (row, framed) in rows.zip(frame.chunks_exact(4 * place.width as usize)) {
        row[4 * shown.x as usize..][..length].copy_from_slice(&framed[..length]);
    }
    Ok(Samples::Eight(samples))
}
