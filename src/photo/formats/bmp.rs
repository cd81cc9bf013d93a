//! BMP.

use super::{Fault, Header, Model, Reader, Samples, zeroed};
use crate::geometry::Size;
use crate::photo::profile;
use zune_bmp::BmpDecoder;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;

pub(super) fn open(source: Reader<'_>) -> Result<Header<'_>, Fault> {
    // The caller holds the header to our own limits.
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .set_strict_mode(true);
    let mut decoder = BmpDecoder::new_with_options(source, options);
    decoder.decode_headers().map_err(fault)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let stored = Size::new(width as u32, height as u32);
    let model = match decoder.colorspace() {
        Some(ColorSpace::Luma) => Model::Grey,
        Some(ColorSpace::RGBA) => Model::Rgba,
        _ => Model::Rgb,
    };
    let profile = profile::embedded(decoder.icc_profile().map(Vec::as_slice))?;
    let decode = move || {
        let mut samples = zeroed(width * height * model.channels())?;
        decoder.decode_into(&mut samples).map_err(fault)?;
        Ok(Samples::Eight(samples))
    };
    Ok(Header {
        profile,
        ..Header::plain(stored, model, decode)
    })
}

fn fault(cause: zune_bmp::BmpDecoderErrors) -> Fault {
    Fault::damaged(format!("{cause:?}"))
}
