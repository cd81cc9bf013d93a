//! Compresses a PNG's rows, with whichever library suits the setting and the picture.

use super::filter::{Filter, filter, stride};
use super::{Compression, IN_MEMORY};
use crate::geometry::Size;
use crate::raster::Rows;
use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;

/// Buffers larger than this many bytes are given back after use.
const KEPT_BYTES: usize = 32 << 20;
/// Bytes that are filtered and then compressed while they are still in the cache.
const STRIP_BYTES: usize = 24 << 10;

/// Buffers that a thread keeps between sprites, as fresh ones cost more in page faults than filtering does.
#[derive(Default)]
struct Scratch {
    filtered: Vec<u8>,
    deflated: Vec<u8>,
    /// fdeflate's output, which grows as it is written.
    coded: Vec<u8>,
    compressors: [Option<Compressor>; 2],
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Hands the zlib stream of `image` to `wrap`.
pub(super) fn deflate<T>(
    image: &Rows,
    compression: Compression,
    wrap: impl FnOnce(&[u8]) -> T,
) -> T {
    SCRATCH.with_borrow_mut(|scratch| {
        let deflated = match compression {
            Compression::Balanced if !is_grainy(image) => scratch.libdeflate(image, false),
            Compression::Balanced | Compression::Fast => scratch.fdeflate(image),
            Compression::Small => scratch.libdeflate(image, true),
        };
        let wrapped = wrap(deflated);
        if scratch.filtered.len().max(scratch.coded.len()) > KEPT_BYTES {
            *scratch = Scratch::default();
        }
        wrapped
    })
}

/// Whether a search for repeats would gain next to nothing. In grain there are few to find, and the search more than doubles the time.
///
/// It is told by how many of some sample pixels differ from the pixel above in the same way as another does.
fn is_grainy(image: &Rows) -> bool {
    /// Across and down.
    const SAMPLES: usize = 32;
    /// Under this share of repeats, the search saved less than a twentieth of the bytes on seven photos.
    const FEW: f64 = 0.5;
    /// In levels. fdeflate's fixed codes suit small steps, and cost a tenth to a quarter more where the mean is larger.
    const STEEP: usize = 14;
    let Size { width, height } = image.size();
    let places = |length: u32| {
        (0..SAMPLES).map(move |index| (2 * index + 1) * length as usize / (2 * SAMPLES))
    };
    let mut steps = Vec::with_capacity(SAMPLES * SAMPLES);
    for y in places(height) {
        for x in places(width) {
            let [pixel, above] = [y, y.saturating_sub(1)]
                .map(|y| &image.rows[y][x * image.channels..][..image.channels]);
            if pixel.get(3) != Some(&0) {
                let differences = pixel
                    .iter()
                    .zip(above)
                    .map(|(level, above)| level.wrapping_sub(*above));
                steps.push(
                    differences.fold(0, |step, difference| step << 8 | u32::from(difference)),
                );
            }
        }
    }
    let count = steps.len();
    let levels = steps.iter().flat_map(|step: &u32| step.to_le_bytes());
    let total: usize = levels
        .map(|level| usize::from((level as i8).unsigned_abs()))
        .sum();
    if total >= STEEP * count * image.channels.min(3) {
        return false;
    }
    steps.sort_unstable();
    steps.dedup();
    ((count - steps.len()) as f64) < FEW * count as f64
}

impl Scratch {
    /// Fixed codes and no search.
    fn fdeflate(&mut self, image: &Rows) -> &[u8] {
        self.coded.clear();
        let height = image.rows.len();
        let strip = (STRIP_BYTES / stride(image)).max(1);
        let mut compressor = fdeflate::Compressor::new(&mut self.coded).expect(IN_MEMORY);
        for top in (0..height).step_by(strip) {
            let rows = top..height.min(top + strip);
            let filtered = at_least(&mut self.filtered, rows.len() * stride(image));
            filter(image, rows, Filter::Paeth, filtered);
            // fdeflate takes eight bytes at a time, and takes a slow path when the last of them is zero, as filtered alpha mostly is.
            // Writing the filter byte and the first red, green and blue apart makes every later group end on a blue byte.
            for row in filtered.chunks_exact(stride(image)) {
                let (start, rest) = row.split_at(row.len().min(4));
                compressor
                    .write_data(start)
                    .and_then(|()| compressor.write_data(rest))
                    .expect(IN_MEMORY);
            }
        }
        compressor.finish().expect(IN_MEMORY)
    }

    fn libdeflate(&mut self, image: &Rows, thorough: bool) -> &[u8] {
        let rows = 0..image.rows.len();
        // A quick search finds more repeats in plain differences from the row above than in Paeth's, and sooner.
        let (level, kind) = if thorough {
            (7, Filter::Paeth)
        } else {
            (1, Filter::Up)
        };
        let filtered = at_least(&mut self.filtered, rows.len() * stride(image));
        filter(image, rows, kind, filtered);
        let compressor = self.compressors[usize::from(thorough)]
            .get_or_insert_with(|| Compressor::new(CompressionLvl::new(level).unwrap_or_default()));
        let room = at_least(
            &mut self.deflated,
            compressor.zlib_compress_bound(filtered.len()),
        );
        let length = compressor.zlib_compress(filtered, room).expect(IN_MEMORY);
        &room[..length]
    }
}

fn at_least(buffer: &mut Vec<u8>, length: usize) -> &mut [u8] {
    if buffer.len() < length {
        *buffer = vec![0; (2 * length).min(KEPT_BYTES).max(length)];
    }
    &mut buffer[..length]
}
