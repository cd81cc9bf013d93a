//! Converts decoded samples to 8-bit sRGB.

mod light;
mod lookup;
mod steps;
mod transform;

use super::fault::{Fault, zeroed};
use super::header::{Model, Samples};
use light::Depth;
use moxcms::{ColorProfile, DataColorSpace};
use rayon::prelude::*;
use transform::Transform;

/// Stands in where a CMYK file names no profile: the CMYK-to-Lab table of Graeme W. Gill's
/// "Chemical proof" profile (public domain), which libvips also assumes.
const DEFAULT_CMYK: &[u8] = include_bytes!("cmyk.icc");
/// Pixels that one thread converts at a time.
const CHUNK: usize = 1 << 15;

pub(super) struct Converter {
    model: Model,
    /// With its transform; none where the samples are sRGB already.
    profile: Option<(ColorProfile, Transform)>,
}

impl From<moxcms::CmsError> for Fault {
    fn from(cause: moxcms::CmsError) -> Self {
        Self::Form(format!("a colour profile that cannot be applied ({cause})"))
    }
}

impl Converter {
    /// It never uses the thread pool, as it is called under a lock.
    pub(super) fn new(model: Model, profile: Option<ColorProfile>) -> Result<Self, Fault> {
        let space = match model {
            Model::Grey | Model::GreyAlpha => DataColorSpace::Gray,
            Model::Rgb | Model::Rgba => DataColorSpace::Rgb,
            Model::Cmyk => DataColorSpace::Cmyk,
        };
        let mut profile = profile.filter(|profile| profile.color_space == space);
        if model == Model::Cmyk && profile.is_none() {
            profile = Some(ColorProfile::new_from_slice(DEFAULT_CMYK)?);
        }
        let mut converter = Self::without_profile(model);
        if let Some(profile) = profile {
            let transform = Transform::new(&profile, model, Depth::Eight)?;
            converter.profile = Some((profile, transform));
            if converter.is_srgb()? {
                converter.profile = None;
            }
        }
        Ok(converter)
    }

    fn without_profile(model: Model) -> Self {
        Self {
            model,
            profile: None,
        }
    }

    /// Whether the profile is one of sRGB's many spellings, which would only add rounding noise.
    fn is_srgb(&self) -> Result<bool, Fault> {
        if self.model == Model::Cmyk {
            return Ok(false);
        }
        let levels = || (0..=255).step_by(17);
        let colours = levels()
            .flat_map(|a| levels().flat_map(move |b| levels().map(move |c| [a, b, c, 255u8])));
        let probe: Vec<u8> = colours
            .flat_map(|colour| colour.into_iter().take(self.model.channels()))
            .collect();
        let plain = Self::without_profile(self.model).convert_band(probe.clone())?;
        let mut pairs = self.convert_band(probe)?.into_iter().zip(plain);
        Ok(pairs.all(|(converted, plain)| converted.abs_diff(plain) <= 1))
    }

    pub(super) fn channels_in(&self) -> usize {
        self.model.channels()
    }

    fn channels_out(&self) -> usize {
        self.model.channels_as_srgb()
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.profile.is_none() && matches!(self.model, Model::Rgb | Model::Rgba)
    }

    fn convert_into(&self, samples: &[u8], out: &mut [u8]) -> Result<(), Fault> {
        match (&self.profile, self.model) {
            (Some((_, transform)), _) => transform.apply(self.model, samples, out)?,
            (None, Model::Grey) => out
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(samples)
                .for_each(|(out, &grey)| *out = [grey; 3]),
            (None, Model::GreyAlpha) => {
                let pixels = out.as_chunks_mut().0.iter_mut().zip(samples.as_chunks().0);
                pixels.for_each(|(out, &[grey, alpha])| *out = [grey, grey, grey, alpha]);
            }
            (None, _) => out.copy_from_slice(samples),
        }
        Ok(())
    }

    /// Converts on this thread alone.
    pub(super) fn convert_band(&self, samples: Vec<u8>) -> Result<Vec<u8>, Fault> {
        if self.changes_nothing() {
            return Ok(samples);
        }
        let mut out = vec![0; samples.len() / self.channels_in() * self.channels_out()];
        self.convert_into(&samples, &mut out)?;
        Ok(out)
    }

    /// Converts a whole picture in parallel, to RGB or RGBA.
    pub(super) fn convert(&self, samples: Samples) -> Result<Vec<u8>, Fault> {
        match samples {
            Samples::Eight(samples) if self.changes_nothing() => Ok(samples),
            Samples::Eight(mut samples) if self.channels_in() == self.channels_out() => {
                let chunks = samples.par_chunks_mut(CHUNK * self.channels_in());
                chunks.try_for_each(|chunk| self.convert_into(&Vec::from(&*chunk), chunk))?;
                Ok(samples)
            }
            Samples::Eight(samples) => {
                self.in_chunks(&samples, |chunk, out| self.convert_into(chunk, out))
            }
            Samples::Sixteen(samples) => self.convert_wide(&samples),
        }
    }

    /// The profile is applied before narrowing: a linear one would band the shadows otherwise.
    fn convert_wide(&self, samples: &[u16]) -> Result<Vec<u8>, Fault> {
        let level = |sample: &u16| ((u32::from(*sample) + 128) / 257) as u8;
        let narrow = |samples: &[u16]| samples.iter().map(level).collect::<Vec<_>>();
        let Some((profile, _)) = &self.profile else {
            return self.in_chunks(samples, |chunk, out| self.convert_into(&narrow(chunk), out));
        };
        let transform = Transform::new(profile, self.model, Depth::Sixteen)?;
        self.in_chunks(samples, |chunk, out| {
            let mut converted = vec![0; out.len()];
            transform.apply_wide(self.model, chunk, &mut converted)?;
            out.copy_from_slice(&narrow(&converted));
            Ok(())
        })
    }

    fn in_chunks<T: Sync>(
        &self,
        samples: &[T],
        convert: impl Fn(&[T], &mut [u8]) -> Result<(), Fault> + Sync,
    ) -> Result<Vec<u8>, Fault> {
        let mut out = zeroed(samples.len() / self.channels_in() * self.channels_out())?;
        let chunks = samples.par_chunks(CHUNK * self.channels_in());
        let pairs = chunks.zip(out.par_chunks_mut(CHUNK * self.channels_out()));
        pairs.try_for_each(|(chunk, out)| convert(chunk, out))?;
        Ok(out)
    }
}
