//! Works down a picture in parallel, with only the rows in hand that the work has come to.

use super::Picture;
use super::feed::BAND_ROWS;
use crate::error::Result;
use crate::geometry::{Size, check_size};
use crate::raster::Resize;
use rayon::prelude::*;
use std::ops::Range;

/// A resized picture is made in strips of at most so many rows. Fewer would work out the filter's weights too often.
const STRIP_ROWS: u32 = 128;
/// A strip is lower where it would take more rows than this of the source, which are copied.
const SOURCE_ROWS: u64 = 512;

impl Picture {
    /// The picture scaled to cover `size`, and trimmed evenly to it.
    pub fn covering(&self, size: Size) -> Result<Self> {
        check_size(size)?;
        self.clone()
            .crop(self.size().part_shaped_like(size))
            .resized(size)
    }

    /// The answer of `work` for each of `spans`, by index. It may read only the rows of its span.
    ///
    /// This consumes the picture. Unless a clone is left to read them, its rows are let go behind the sweep.
    pub(crate) fn sweep<T: Send>(
        self,
        spans: &[Range<i32>],
        work: impl Fn(usize, &Self) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Some(feed) = self.feed() else {
            let turns = (0..spans.len()).par_bridge();
            return in_order(turns.map(|index| Ok((index, work(index, &self)?))));
        };
        let is_last_reader = !self.is_shared();
        let release_before = |band: usize| {
            if is_last_reader {
                feed.release_before(band);
            }
        };
        let mut order: Vec<_> = (0..spans.len()).collect();
        order.sort_by_key(|&index| spans[index].start);
        // Pieces share their rows. Strips do not, so there the next thread decodes its own while this one works.
        let shares_rows = order.first_chunk().is_some_and(|&[first, second]| {
            spans[second].start < spans[first].start.midpoint(spans[first].end)
        });
        let turns = order.into_iter().map(|index| {
            let bands = self.bands(&spans[index]);
            release_before(bands.start);
            (index, bands.clone(), self.part(bands))
        });
        let answers = in_order(turns.par_bridge().map(|(index, bands, part)| {
            // What the next row of pieces will need, so that no thread has to wait. Their tabs make spans overlap by a third.
            if shares_rows {
                feed.read_ahead(bands.end + bands.len() * 2 / 3);
            }
            Ok((index, work(index, &part?)?))
        }))?;
        release_before(feed.count());
        self.check().map(|()| answers)
    }

    /// The bands that hold some rows. Rows beyond the picture's edge stand for those on it.
    fn bands(&self, span: &Range<i32>) -> Range<usize> {
        let band = |y: i32| {
            (self.rect.y + y.clamp(0, self.rect.height as i32 - 1)) as usize / BAND_ROWS as usize
        };
        band(span.start)..band(span.end - 1) + 1
    }

    /// Itself, if it has that size already.
    pub(crate) fn at_size(self, size: Size) -> Result<Self> {
        if self.size() == size {
            Ok(self)
        } else {
            self.resized(size)
        }
    }

    pub(crate) fn resized(self, size: Size) -> Result<Self> {
        let resize = Resize {
            from: self.size(),
            to: size,
            channels: self.channels(),
            is_opaque: self.is_opaque(),
        };
        // A strip may round a level the other way than the whole, and a silhouette's cut comes from its alpha.
        let rows = if self.is_opaque() {
            let most = SOURCE_ROWS * u64::from(size.height) / u64::from(self.size().height);
            STRIP_ROWS.min(1 << most.max(8).ilog2())
        } else {
            size.height
        };
        let strips: Vec<_> = (0..size.height)
            .step_by(rows as usize)
            .map(|top| top..size.height.min(top + rows))
            .collect();
        let spans: Vec<_> = strips
            .iter()
            .map(|strip| resize.source_rows(strip))
            .collect();
        let mut bands = self.sweep(&spans, |index, part| {
            let source: Vec<_> = spans[index].clone().map(|y| part.row(y as u32)).collect();
            Ok(resize.strip(&source, &strips[index]))
        })?;
        Ok(if resize.is_opaque {
            Self::of_bands(size, resize.channels, rows, bands)
        } else {
            Self::new(size, bands.remove(0))
        })
    }
}

fn in_order<T: Send>(answers: impl ParallelIterator<Item = Result<(usize, T)>>) -> Result<Vec<T>> {
    let mut answers = answers.collect::<Result<Vec<_>>>()?;
    answers.sort_unstable_by_key(|&(index, _)| index);
    Ok(answers.into_iter().map(|(_, answer)| answer).collect())
}

#[cfg(test)]
mod tests {
    use super::super::color::Converter;
    use super::super::feed::Feed;
    use super::super::header::Model;
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    /// Sweeps 100 bands, and counts those that needed fresh memory.
    fn fresh_bands(is_read_again: bool) -> usize {
        let (size, fresh) = (Size::new(4, 100 * BAND_ROWS), Arc::new(AtomicUsize::new(0)));
        let (counter, mut level) = (fresh.clone(), 0);
        let reader = Box::new(move |samples: &mut [u8]| {
            counter.fetch_add((samples[0] == 0).into(), Ordering::Relaxed);
            level += 1;
            samples.fill(level);
            Ok(())
        });
        let converter = Converter::new(Model::Rgb, None).ok().unwrap();
        let picture = Picture::fed(size, Feed::new("".into(), size, converter, reader));
        let clone = is_read_again.then(|| picture.clone());
        let spans: Vec<_> = (0..100)
            .rev()
            .map(|band| 64 * band - 10..64 * band + 74)
            .collect();
        let level_in =
            |index: usize, part: &Picture| Ok(part.row(spans[index].start.max(0) as u32 + 20)[0]);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .unwrap();
        let levels = pool.install(|| picture.sweep(&spans, level_in)).unwrap();
        assert!(levels.into_iter().eq((1..=100).rev()));
        assert!(clone.is_none_or(|clone| clone.row(0)[0] == 1));
        fresh.load(Ordering::Relaxed)
    }

    #[test]
    fn a_photo_that_is_read_once_is_never_all_in_memory() {
        assert!(fresh_bands(false) < 10);
        assert_eq!(fresh_bands(true), 100);
    }
}
