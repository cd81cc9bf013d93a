//! A profile that is a lookup table, as all of CMYK are. The order of its arithmetic decides pixels.

use super::light::{Depth, ToSrgb};
use super::steps::{Steps, blend};
use moxcms::{CmsError, ColorProfile, LutWarehouse};

/// The whole of a node's weight.
const WHOLE: u32 = (1 << 15) - 1;

/// The sRGB of evenly spaced colours, with `N` channels each. The last channel varies fastest.
pub(super) struct Lookup<const N: usize> {
    nodes: Vec<[u16; 3]>,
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
            to_srgb.levels(steps.xyz(std::array::from_fn(share)))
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

    #[inline]
    pub(super) fn convert(&self, pixel: &[u16]) -> [u16; 3] {
        let axis = |channel: usize| {
            let (before, weight) = self.places[usize::from(pixel[channel])];
            let ends = [before, (before + 1).min(Self::SIDE - 1)];
            (ends.map(|node| node * Self::stride(channel)), weight)
        };
        let share =
            |level: u16, weight: u32| ((u32::from(level) * weight + (1 << 14)) >> 15) as u16;
        let mix = |a, b, weight| share(a, WHOLE - weight) + share(b, weight);
        blend::<N, _, _>(&self.nodes, std::array::from_fn(axis), mix)
    }
}
