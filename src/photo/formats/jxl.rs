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

    // A lossy file with a profile of its own comes out as sRGB, so HDR shows only in that profile.
    if let Some(JxlColorProfile::Icc(icc)) = file.decoder.embedded_color_profile() {
        profile::embedded(Some(icc))?;
    }
    let profile = stated_colours(file.colours()?)?;
    // Under any other curve, such as a linear one, eight bits could band.
    let fits_bytes = file.colours()?.transfer_function() == Some(&JxlTransferFunction::SRGB);
    let decode = move || {
        let levels = file.first_frame(stored, model)?;
        Ok(if fits_bytes {
            Samples::Eight(narrowed(&levels, |level| (level * 255.0 + 0.5) as u8)?)
        } else {
            Samples::Sixteen(narrowed(&levels, |level| (level * 65_535.0 + 0.5) as u16)?)
        })
    };
    Ok(Header::plain(stored, model, profile, decode))
}

fn narrowed<T: bytemuck::Zeroable + Send>(
    levels: &[f32],
    narrow: impl Fn(f32) -> T + Sync,
) -> Result<Vec<T>, Fault> {
    let mut samples = zeroed(levels.len())?;
    samples
        .par_iter_mut()
        .zip(levels)
        .for_each(|(sample, &level)| *sample = narrow(level));
    Ok(samples)
}

fn stated_colours(colours: &JxlColorProfile) -> Result<Option<ColorProfile>, Fault> {
    let icc = colours.try_as_icc();
    let icc = icc.as_deref().map(Vec::as_slice);
    match colours.transfer_function() {
        Some(JxlTransferFunction::HLG) => Err(Fault::Hdr("HLG")),
        Some(JxlTransferFunction::PQ) => {
            icc.and_then(tone_mapped).map(Some).ok_or(Fault::Hdr("PQ"))
        }
        _ => profile::embedded(icc),
    }
}

/// For PQ in the usual gamuts, the decoder writes a table that maps the tones. The code points would outrank it.
fn tone_mapped(icc: &[u8]) -> Option<ColorProfile> {
    let mut profile = ColorProfile::new_from_slice(icc).ok()?;
    profile.cicp = None;
    profile.lut_a_to_b_perceptual.is_some().then_some(profile)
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
