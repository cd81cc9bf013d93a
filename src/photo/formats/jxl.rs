//! JPEG XL. The decoder also turns the picture upright. An animation gives its first frame.

use super::{Fault, Header, Model, Reader, Samples, zeroed};
use crate::geometry::{MAX_PIXELS, Size};
use crate::photo::profile;
use jxl::api::{
    AlphaMode, Event, ExtraChannel, JxlColorProfile, JxlColorType, JxlDataFormat, JxlDecoder,
    JxlDecoderOptions, JxlOutputBuffer, JxlParallelRunner, JxlParallelRunnerFun, JxlPixelFormat,
    JxlTransferFunction, ProfileLevel,
};
use moxcms::ColorProfile;
use rayon::prelude::*;
use std::io::BufReader;

/// A frame may reach past the picture and have spare channels, so the decoder's limit is looser than ours.
const MAX_SAMPLES: u64 = 8 * MAX_PIXELS;

pub(super) fn open(source: Reader) -> Result<Header, Fault> {
    let mut options = JxlDecoderOptions::default();
    options.alpha_mode = AlphaMode::Unpremultiplied;
    options.max_profile_level = ProfileLevel::Main10;
    options.sample_limit = usize::try_from(MAX_SAMPLES).ok();
    let mut file = File {
        decoder: JxlDecoder::new(options),
        source: BufReader::new(source),
    };
    file.advance(None)?;

    let info = file.decoder.basic_info().ok_or_else(Fault::ends_early)?;
    let stored = Size::new(info.size.0 as u32, info.size.1 as u32);
    let extra = info.extra_channels.len();
    let has_alpha = info
        .extra_channels
        .iter()
        .any(|channel| channel.ec_type == ExtraChannel::Alpha);
    let (model, color_type) = match (file.colours()?.channels(), has_alpha) {
        (1, false) => (Model::Grey, JxlColorType::Grayscale),
        (1, true) => (Model::GreyAlpha, JxlColorType::GrayscaleAlpha),
        (3, false) => (Model::Rgb, JxlColorType::Rgb),
        (3, true) => (Model::Rgba, JxlColorType::Rgba),
        _ => return Err(Fault::Form("a CMYK JPEG XL".into())),
    };
    // The decoder's own rounding to whole numbers breaks ties one way or the other by CPU.
    let format = JxlPixelFormat {
        color_type,
        color_data_format: Some(JxlDataFormat::f32()),
        extra_channel_format: vec![None; extra],
    };
    file.decoder
        .set_pixel_format(format)
        .map_err(Fault::damaged)?;

    let profile = stated_colours(file.colours()?)?;
    // Under any other curve, such as a linear one, eight bits could band.
    let fits_bytes = file.colours()?.transfer_function() == Some(&JxlTransferFunction::SRGB);
    let decode = move || {
        let levels = file.first_frame(stored, model)?;
        let scaled = |level: f32, full: f32| level * full + 0.5;
        Ok(if fits_bytes {
            Samples::Eight(
                levels
                    .par_iter()
                    .map(|&level| scaled(level, 255.0) as u8)
                    .collect(),
            )
        } else {
            Samples::Sixteen(
                levels
                    .par_iter()
                    .map(|&level| scaled(level, 65_535.0) as u16)
                    .collect(),
            )
        })
    };
    Ok(Header {
        profile,
        ..Header::plain(stored, model, decode)
    })
}

fn stated_colours(colours: &JxlColorProfile) -> Result<Option<ColorProfile>, Fault> {
    let Some(icc) = colours.try_as_icc() else {
        return Ok(None);
    };
    // For PQ, the decoder writes a table that maps the tones, which the code points would outrank. Its table for HLG is dull.
    if colours.transfer_function() == Some(&JxlTransferFunction::PQ)
        && let Ok(mut mapped) = ColorProfile::new_from_slice(&icc)
        && mapped.lut_a_to_b_perceptual.is_some()
    {
        mapped.cicp = None;
        return Ok(Some(mapped));
    }
    profile::embedded(Some(&icc))
}

struct File {
    decoder: JxlDecoder,
    source: BufReader<Reader>,
}

impl File {
    /// Those of the decoded samples.
    fn colours(&self) -> Result<&JxlColorProfile, Fault> {
        self.decoder
            .output_color_profile()
            .ok_or_else(Fault::ends_early)
    }

    /// Reads the next part: the file's header, a frame's header, or its pixels.
    fn advance(&mut self, pixels: Option<&mut [JxlOutputBuffer]>) -> Result<(), Fault> {
        match self
            .decoder
            .process(&mut self.source, pixels, Some(&mut Pool))
        {
            Ok(Event::NeedMoreInput { .. } | Event::Complete) => Err(Fault::ends_early()),
            Ok(_) => Ok(()),
            Err(cause) => Err(Fault::damaged(cause)),
        }
    }

    fn first_frame(mut self, size: Size, model: Model) -> Result<Vec<f32>, Fault> {
        self.advance(None)?;
        let mut levels: Vec<f32> = zeroed(size.area() as usize * model.channels())?;
        let (bytes, height) = (bytemuck::cast_slice_mut(&mut levels), size.height as usize);
        let stride = bytes.len() / height;
        self.advance(Some(&mut [JxlOutputBuffer::new(bytes, height, stride)]))?;
        Ok(levels)
    }
}

struct Pool;

impl JxlParallelRunner for Pool {
    fn run(&mut self, count: usize, task: &JxlParallelRunnerFun) -> jxl::error::Result<()> {
        (0..count).into_par_iter().try_for_each(task)
    }

    fn num_threads(&self) -> usize {
        rayon::current_num_threads()
    }
}
