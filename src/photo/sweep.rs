//! Works down a picture in parallel, with only the rows in hand that the work has come to.

use super::feed::BAND_ROWS;
use super::{Picture, View};
use crate::error::Result;
use crate::geometry::Size;
use crate::raster::Resize;
use rayon::prelude::*;
use std::ops::Range;

/// A resized picture is made in strips of at most so many rows. Fewer would work out the filter's weights too often.
const STRIP_ROWS: u32 = 128;
/// A strip is lower where it would take more rows than this of the source, which are copied.
const SOURCE_ROWS: u64 = 512;

impl View<'_> {
    /// The answer of `work` for each of `spans`, by index. It may read only those rows of the view that it is given.
    pub(crate) fn sweep<T: Send>(
        self,
        spans: &[Range<i32>],
        work: impl Fn(usize, View) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut order: Vec<_> = (0..spans.len()).collect();
        order.sort_by_key(|&index| spans[index].start);
        let turns = order
            .into_iter()
            .map(|index| (index, self.take(&spans[index])));
        let answers = turns.par_bridge().map(|(index, part)| {
            let part = part?;
            self.read_beyond(&spans[index]);
            let picture = part.as_ref().unwrap_or(self.picture);
            Ok((index, work(index, View { picture, ..self })?))
        });
        let mut answers = answers.collect::<Result<Vec<_>>>()?;
        answers.sort_unstable_by_key(|&(index, _)| index);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }

    /// The bands that hold some rows of the view. Rows beyond its edge stand for those on it.
    fn bands(self, span: &Range<i32>) -> Range<usize> {
        let band = |y: i32| {
            (self.rect.y + y.clamp(0, self.rect.height as i32 - 1)) as usize / BAND_ROWS as usize
        };
        band(span.start)..band(span.end - 1) + 1
    }

    /// Lets go of all above a span, and takes hold of its rows. None if the picture has all its rows anyway.
    fn take(self, span: &Range<i32>) -> Result<Option<Picture>> {
        let Some(feed) = self.picture.feed() else {
            return Ok(None);
        };
        let bands = self.bands(span);
        feed.release_before(bands.start);
        self.picture.part(bands).map(Some)
    }

    /// Decodes what the next row of pieces will need, so that no thread has to wait for it. Their tabs make spans overlap by a third.
    fn read_beyond(self, span: &Range<i32>) {
        if let Some(feed) = self.picture.feed() {
            let bands = self.bands(span);
            feed.read_ahead(bands.end + bands.len() * 2 / 3);
        }
    }

    /// All of it at another size.
    pub(crate) fn resized(self, size: Size) -> Result<Picture> {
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
        let mut bands = self.sweep(&spans, |index, view| {
            let source: Vec<_> = spans[index].clone().map(|y| view.row(y as u32)).collect();
            self.check_so_far()?;
            Ok(resize.strip(&source, &strips[index]))
        })?;
        Ok(if self.is_opaque() {
            Picture::of_bands(size, self.channels(), rows, bands)
        } else {
            Picture::new(size, bands.remove(0))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::color::Converter;
    use super::super::feed::{Feed, Reading};
    use super::super::formats::Model;
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    /// Sweeps 100 bands, and counts those that needed fresh memory.
    fn fresh_bands(reading: Reading) -> usize {
        let (size, fresh) = (Size::new(4, 100 * BAND_ROWS), Arc::new(AtomicUsize::new(0)));
        let (counter, mut level) = (fresh.clone(), 0);
        let reader = Box::new(move |samples: &mut [u8]| {
            counter.fetch_add((samples[0] == 0).into(), Ordering::Relaxed);
            level += 1;
            samples.fill(level);
            Ok(())
        });
        let converter = Converter::new(Model::Rgb, None).ok().unwrap();
        let picture = Picture::fed(size, Feed::new("".into(), size, converter, reader, reading));
        let spans: Vec<_> = (0..100)
            .rev()
            .map(|band| 64 * band - 10..64 * band + 74)
            .collect();
        let level_in =
            |index: usize, view: View| Ok(view.row(spans[index].start.max(0) as u32 + 20)[0]);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .unwrap();
        let levels = pool
            .install(|| picture.view().sweep(&spans, level_in))
            .unwrap();
        assert!(levels.into_iter().eq((1..=100).rev()));
        fresh.load(Ordering::Relaxed)
    }

    #[test]
    fn a_photo_that_is_read_once_is_never_all_in_memory() {
        assert!(fresh_bands(Reading::Once) < 10);
        assert_eq!(fresh_bands(Reading::Often), 100);
    }
}
