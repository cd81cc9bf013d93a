//! Compresses a PNG's rows, with whichever library suits the setting and the picture.

use super::filter::{Filter, filter, stride};
use super::{Compression, IN_MEMORY};
use crate::raster::Rows;
use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;
use std::ops::Range;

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
        let all = 0..image.rows.len();
        let deflated = match compression {
            Compression::Balanced if !scratch.is_grainy(image) => {
                scratch.libdeflate(image, all, false)
            }
            Compression::Balanced | Compression::Fast => scratch.fdeflate(image, all),
            Compression::Small => scratch.libdeflate(image, all, true),
        };
        let wrapped = wrap(deflated);
        if scratch.filtered.len().max(scratch.coded.len()) > KEPT_BYTES {
            *scratch = Scratch::default();
        }
        wrapped
    })
}

impl Scratch {
    /// Whether searching for repeats would gain under 7% on some sample rows. In grain there are few to
    /// find, and the search takes three times as long as the rest.
    fn is_grainy(&mut self, image: &Rows) -> bool {
        const SAMPLES: usize = 3;
        /// fdeflate's bytes for each that it is given. Below this the picture is taken as smooth, and the dearer trial is spared.
        const SMOOTH: f64 = 0.33;
        let (height, strip) = (image.rows.len(), (STRIP_BYTES / 2 / stride(image)).max(2));
        if height < 8 * SAMPLES * strip {
            return false;
        }
        let samples = || {
            (1..=SAMPLES)
                .map(|index| index * height / (SAMPLES + 1))
                .map(|top| top..top + strip)
        };
        let plain = samples()
            .map(|rows| self.fdeflate(image, rows).len())
            .sum::<usize>() as f64;
        plain > SMOOTH * (SAMPLES * strip * stride(image)) as f64
            && plain
                < 1.07
                    * samples()
                        .map(|rows| self.libdeflate(image, rows, false).len())
                        .sum::<usize>() as f64
    }

    /// Fixed codes and no search.
    fn fdeflate(&mut self, image: &Rows, rows: Range<usize>) -> &[u8] {
        self.coded.clear();
        let strip = (STRIP_BYTES / stride(image)).max(1);
        let mut compressor = fdeflate::Compressor::new(&mut self.coded).expect(IN_MEMORY);
        for top in rows.clone().step_by(strip) {
            let rows = top..rows.end.min(top + strip);
            let filtered = at_least(&mut self.filtered, rows.len() * stride(image));
            filter(image, rows, Filter::Paeth, filtered);
            // It takes eight bytes at a time, and slowly if the last is zero, as alpha's mostly is. So each eight end on blue.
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

    fn libdeflate(&mut self, image: &Rows, rows: Range<usize>, thorough: bool) -> &[u8] {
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
