//! Tells the parts of a picture that give a player nothing to go by.

use super::Picture;
use crate::geometry::Point;

/// Samples along each side of the square.
const SAMPLES: usize = 8;
/// The mean step between neighbouring samples, in levels, that a smooth gradient and a camera's noise stay under.
const FAINT: u32 = 3;

impl Picture {
    /// Whether the square of `side` pixels round `centre` is nearly featureless.
    pub(crate) fn is_featureless(&self, centre: Point, side: f64) -> bool {
        let size = self.size();
        let place = |middle: f64, index: usize, length: u32| {
            ((middle + side * ((index as f64 + 0.5) / SAMPLES as f64 - 0.5)) as u32).min(length - 1)
        };
        let mut samples = [[[0; 3]; SAMPLES]; SAMPLES];
        for (down, samples) in samples.iter_mut().enumerate() {
            let row = self.row(place(centre.y, down, size.height));
            for (across, sample) in samples.iter_mut().enumerate() {
                let start = place(centre.x, across, size.width) as usize * self.channels();
                *sample = row
                    .get(start..)
                    .and_then(<[u8]>::first_chunk)
                    .copied()
                    .unwrap_or_default();
            }
        }
        let step = |a: [u8; 3], b: [u8; 3]| {
            (0..3)
                .map(|at| u32::from(a[at].abs_diff(b[at])))
                .max()
                .unwrap_or(0)
        };
        let across = samples
            .iter()
            .flat_map(|row| row.windows(2))
            .map(|pair| step(pair[0], pair[1]));
        let all = samples.as_flattened();
        let down = all
            .iter()
            .zip(&all[SAMPLES..])
            .map(|(&above, &below)| step(above, below));
        let steps: u32 = across.chain(down).sum();
        steps < FAINT * (2 * SAMPLES * (SAMPLES - 1)) as u32
    }
}
