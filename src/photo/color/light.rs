//! From a profile's curves to linear light, and from linear light to sRGB.

use moxcms::{CmsError, ColorProfile, Matrix3d};

/// How many bits a sample has, before conversion and after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Eight,
    Sixteen,
}

impl Depth {
    pub(super) fn full(self) -> u16 {
        match self {
            Self::Eight => u8::MAX.into(),
            Self::Sixteen => u16::MAX,
        }
    }
}

pub(super) fn product(matrix: &[[f32; 3]; 3], [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| x * row[0] + y * row[1] + z * row[2])
}

/// Takes linear light in some other primaries to sRGB's levels.
pub(super) struct ToSrgb {
    matrix: [[f32; 3]; 3],
    /// For even steps of light.
    levels: Vec<u16>,
}

impl ToSrgb {
    pub(super) fn new(matrix: Matrix3d, depth: Depth) -> Result<Self, CmsError> {
        /// Steps of light that tell the darkest 8-bit levels apart.
        const STEPS: usize = 4096;
        let srgb = ColorProfile::new_srgb();
        let levels = match depth {
            Depth::Eight => {
                srgb.build_gamma_table::<u16, 65536, STEPS, 8>(&srgb.red_trc, true)?[..STEPS].into()
            }
            Depth::Sixteen => {
                srgb.build_gamma_table::<u16, 65536, 65536, 16>(&srgb.red_trc, true)?[..].into()
            }
        };
        Ok(Self {
            matrix: matrix.to_f32().v,
            levels,
        })
    }

    #[inline]
    pub(super) fn levels(&self, light: [f32; 3]) -> [u16; 3] {
        let last = (self.levels.len() - 1) as f32;
        product(&self.matrix, light)
            .map(|light| self.levels[(0.5 + light.clamp(0.0, 1.0) * last) as usize])
    }
}

/// An RGB profile that is three curves and three primaries.
pub(super) struct Primaries {
    /// The light of each level, for each channel.
    curves: [Vec<f32>; 3],
    to_srgb: ToSrgb,
}

impl Primaries {
    pub(super) fn new(profile: &ColorProfile, depth: Depth) -> Result<Self, CmsError> {
        let curves = match depth {
            Depth::Eight => curves::<256, 8>(profile)?,
            Depth::Sixteen => curves::<65536, 16>(profile)?,
        };
        let to_srgb = ToSrgb::new(profile.transform_matrix(&ColorProfile::new_srgb()), depth)?;
        Ok(Self { curves, to_srgb })
    }

    #[inline]
    pub(super) fn convert(&self, pixel: &[u16]) -> [u16; 3] {
        let light = [0, 1, 2].map(|channel| self.curves[channel][usize::from(pixel[channel])]);
        self.to_srgb.levels(light)
    }
}

fn curves<const LEVELS: usize, const BITS: usize>(
    profile: &ColorProfile,
) -> Result<[Vec<f32>; 3], CmsError> {
    Ok([
        profile
            .build_r_linearize_table::<u16, LEVELS, BITS>(true)?
            .to_vec(),
        profile
            .build_g_linearize_table::<u16, LEVELS, BITS>(true)?
            .to_vec(),
        profile
            .build_b_linearize_table::<u16, LEVELS, BITS>(true)?
            .to_vec(),
    ])
}
