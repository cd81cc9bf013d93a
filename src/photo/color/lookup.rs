//! A profile that is a lookup table, as all of CMYK are. The order of its arithmetic decides pixels.

use super::light::{Depth, ToSrgb};
use super::steps::{Steps, blend};
use fearless_simd::{prelude::*, u32x4};
use moxcms::{CmsError, ColorProfile, LutWarehouse};

/// The whole of a node's weight.
const WHOLE: u32 = (1 << 15) - 1;

/// The sRGB of evenly spaced colours, with `N` channels each. The last channel varies fastest.
pub(super) struct Lookup<const N: usize> {
    /// With a spare lane, so that each is one vector.
    nodes: Vec<[u32; 4]>,
    /// For each level: the node before it, and the weight of the one after.
    places: Vec<(usize, u32)>,
}

impl<const N: usize> Lookup<N> {
    /// Nodes along each channel. Working out every pixel's own colour would take several times as long.
    const SIDE: usize = if N == 4 { 17 } else { 33 };

    pub(super) fn new(
        profile: &ColorProfile,
        table: &LutWarehouse,
        depth: Depth,
    ) -> Result<Self, CmsError> {
        let steps =
            Steps::<N>::read(table, profile.pcs).ok_or(CmsError::UnsupportedProfileConnection)?;
        let to_srgb = ToSrgb::new(
            ColorProfile::new_srgb().rgb_to_xyz_matrix().inverse(),
            depth,
        )?;
        let (last, full) = (Self::SIDE - 1, usize::from(depth.full()));
        let node = |index: usize| {
            let share =
                |channel: usize| (index / Self::stride(channel) % Self::SIDE) as f32 / last as f32;
            let [red, green, blue] = to_srgb.levels(steps.xyz(std::array::from_fn(share)));
            [red, green, blue, 0].map(u32::from)
        };
        let place = |level: usize| {
            // Eight bits place a colour finely enough among so few nodes.
            let level = (level * 255 + full / 2) / full;
            let before = level * last / 255;
            let past = level as f32 * (last as f32 * (1.0 / 255.0)) - before as f32;
            (before, ((past * WHOLE as f32).round() as u32).min(WHOLE))
        };
        Ok(Self {
            nodes: (0..Self::SIDE.pow(N as u32)).map(node).collect(),
            places: (0..=full).map(place).collect(),
        })
    }

    fn stride(channel: usize) -> usize {
        Self::SIDE.pow((N - 1 - channel) as u32)
    }

    #[inline(always)]
    pub(super) fn convert<S: Simd>(&self, simd: S, pixel: &[u16]) -> [u16; 3] {
        let mut axes = [([0; 2], 0); N];
        for (channel, axis) in axes.iter_mut().enumerate() {
            let (before, weight) = self.places[usize::from(pixel[channel])];
            let (after, stride) = ((before + 1).min(Self::SIDE - 1), Self::stride(channel));
            *axis = ([before * stride, after * stride], weight);
        }
        let levels = blend(
            #[inline(always)]
            |offset| u32x4::load_array(simd, self.nodes[offset]),
            &axes,
            #[inline(always)]
            |a, b, weight| share(a, WHOLE - weight) + share(b, weight),
        );
        [levels[0] as u16, levels[1] as u16, levels[2] as u16]
    }
}

#[inline(always)]
fn share<S: Simd>(levels: u32x4<S>, weight: u32) -> u32x4<S> {
    (levels * weight + (1 << 14)) >> 15
}
