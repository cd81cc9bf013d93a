//! Applies a profile with arithmetic that rounds the same on every CPU.
//!
//! On ARM, moxcms fuses multiplication with addition. So it converts only where it works in whole numbers or by plain
//! lookup, and otherwise just reads the profile. It is built without its SIMD paths, which round differently too.

use super::light::{Depth, Primaries};
use super::lookup::Lookup;
use crate::photo::header::Model;
use fearless_simd::{Level as SimdLevel, dispatch};
use moxcms::{
    CmsError, ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, Transform16BitExecutor,
    TransformOptions,
};
use std::sync::Arc;

pub(super) enum Transform {
    /// Grey, or RGB with one curve for all channels, which is nearly every photo.
    Eight(Arc<Transform8BitExecutor>),
    WideGrey(Arc<Transform16BitExecutor>),
    Primaries(Primaries),
    RgbLookup(Lookup<3>),
    CmykLookup(Lookup<4>),
}

impl Transform {
    pub(super) fn new(
        profile: &ColorProfile,
        model: Model,
        depth: Depth,
    ) -> Result<Self, CmsError> {
        let table = profile
            .lut_a_to_b_colorimetric
            .as_ref()
            .or(profile.lut_a_to_b_perceptual.as_ref());
        let (from, to) = match (model, table) {
            (Model::Grey, _) => (Layout::Gray, Layout::Rgb),
            (Model::GreyAlpha, _) => (Layout::GrayAlpha, Layout::Rgba),
            (Model::Cmyk, Some(table)) => {
                return Lookup::new(profile, table, depth).map(Self::CmykLookup);
            }
            (_, Some(table)) => return Lookup::new(profile, table, depth).map(Self::RgbLookup),
            _ if !profile.is_matrix_shaper() || profile.pcs != DataColorSpace::Xyz => {
                return Err(CmsError::UnsupportedProfileConnection);
            }
            _ if depth == Depth::Sixteen
                || profile.red_trc != profile.green_trc
                || profile.red_trc != profile.blue_trc =>
            {
                return Primaries::new(profile, depth).map(Self::Primaries);
            }
            (Model::Rgb, _) => (Layout::Rgb, Layout::Rgb),
            _ => (Layout::Rgba, Layout::Rgba),
        };
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        match depth {
            Depth::Eight => profile
                .create_transform_8bit(from, &srgb, to, options)
                .map(Self::Eight),
            Depth::Sixteen => profile
                .create_transform_16bit(from, &srgb, to, options)
                .map(Self::WideGrey),
        }
    }

    /// For a transform of 8 bits.
    pub(super) fn apply(
        &self,
        model: Model,
        samples: &[u8],
        out: &mut [u8],
    ) -> Result<(), CmsError> {
        if let Self::Eight(transform) = self {
            return transform.transform(samples, out);
        }
        let samples: Vec<u16> = samples.iter().map(|&sample| sample.into()).collect();
        let mut converted = vec![0; out.len()];
        self.apply_wide(model, &samples, &mut converted)?;
        out.iter_mut()
            .zip(converted)
            .for_each(|(out, level)| *out = level as u8);
        Ok(())
    }

    /// The levels have the transform's depth.
    pub(super) fn apply_wide(
        &self,
        model: Model,
        samples: &[u16],
        out: &mut [u16],
    ) -> Result<(), CmsError> {
        match self {
            Self::Eight(_) => return Err(CmsError::InvalidLayout),
            Self::WideGrey(transform) => transform.transform(samples, out)?,
            Self::Primaries(primaries) => {
                each_pixel(model, samples, out, |pixel| primaries.convert(pixel))
            }
            Self::RgbLookup(lookup) => look_up(lookup, model, samples, out),
            Self::CmykLookup(lookup) => look_up(lookup, model, samples, out),
        }
        Ok(())
    }
}

fn look_up<const N: usize>(lookup: &Lookup<N>, model: Model, samples: &[u16], out: &mut [u16]) {
    dispatch!(SimdLevel::new(), simd => each_pixel(model, samples, out, #[inline(always)] |pixel| lookup.convert(simd, pixel)));
}

/// Alpha stays as it is.
#[inline(always)]
fn each_pixel(
    model: Model,
    samples: &[u16],
    out: &mut [u16],
    convert: impl Fn(&[u16]) -> [u16; 3],
) {
    let outs = out.chunks_exact_mut(model.channels_as_srgb());
    for (pixel, out) in samples.chunks_exact(model.channels()).zip(outs) {
        out[..3].copy_from_slice(&convert(pixel));
        if model == Model::Rgba {
            out[3] = pixel[3];
        }
    }
}
