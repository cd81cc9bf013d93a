//! JPEG XL, through `jxl-oxide`, which also turns the picture upright.

use super::{Fault, Header, Model, Reader, Samples, zeroed};
use crate::geometry::Size;
use crate::photo::profile;
use jxl_oxide::{
    EnumColourEncoding, InitializeResult, JxlImage, JxlThreadPool, PixelFormat, RenderingIntent,
};
use std::io::Read;

pub(super) fn open(mut source: Reader) -> Result<Header, Fault> {
    let mut image = read_header(&mut source)?;
    choose_colours(&mut image);
    let model = match image.pixel_format() {
        PixelFormat::Gray => Model::Grey,
        PixelFormat::Graya => Model::GreyAlpha,
        PixelFormat::Rgb => Model::Rgb,
        PixelFormat::Rgba => Model::Rgba,
        PixelFormat::Cmyk | PixelFormat::Cmyka => return Err(Fault::Form("a CMYK JPEG XL".into())),
    };
    let stored = Size::new(image.width(), image.height());
    let decode = move || {
        source.rewind()?;
        let mut image = JxlImage::builder()
            .pool(JxlThreadPool::rayon_global())
            .read(source)
            .map_err(Fault::damaged)?;
        choose_colours(&mut image);
        if image.num_loaded_keyframes() == 0 {
            return Err(Fault::ends_early());
        }
        let mut samples = zeroed(stored.area() as usize * model.channels())?;
        image
            .render_frame(0)
            .map_err(Fault::damaged)?
            .stream()
            .write_to_buffer(&mut samples);
        Ok(Samples::Eight(samples))
    };
    let profile = profile::embedded(Some(&image.rendered_icc()))?;
    Ok(Header {
        profile,
        ..Header::plain(stored, model, decode)
    })
}

fn read_header(source: &mut Reader) -> Result<JxlImage, Fault> {
    let mut partial = JxlImage::builder()
        .pool(JxlThreadPool::none())
        .build_uninit();
    let mut unread = Vec::new();
    loop {
        if source.take(1 << 16).read_to_end(&mut unread)? == 0 {
            return Err(Fault::ends_early());
        }
        unread.drain(..partial.feed_bytes(&unread).map_err(Fault::damaged)?);
        match partial.try_init().map_err(Fault::damaged)? {
            InitializeResult::NeedMoreData(more) => partial = more,
            InitializeResult::Initialized(image) => return Ok(image),
        }
    }
}

/// Lossy files can be rendered in any colour space, with HDR tone-mapped. The rest come in their own, with its profile.
fn choose_colours(image: &mut JxlImage) {
    if image.image_header().metadata.xyb_encoded || image.original_icc().is_none() {
        let encoding = if image.pixel_format().is_grayscale() {
            EnumColourEncoding::gray_srgb
        } else {
            EnumColourEncoding::srgb
        };
        image.request_color_encoding(encoding(RenderingIntent::Relative));
    }
}
