//! The upright sRGB picture, whose rows may be decoded only when they are first read.

use super::bleed::bleed;
use super::feed::{BAND_ROWS, Band, Feed};
use super::opacity::{Opacity, make_solid};
use crate::error::Result;
use crate::geometry::{Rect, Size, check_size};
use crate::raster::Rows;
use fearless_simd::{prelude::*, u8x16};
use std::ops::Range;
use std::sync::OnceLock;

/// A decoded photo: upright, and in 8-bit sRGB.
///
/// A transparent pixel within two of a visible one has that one's colour. Any other is zero.
pub struct Picture {
    size: Size,
    channels: usize,
    opacity: Opacity,
    /// Each band holds 2 to this power rows. One that could not be decoded is empty.
    band_shift: u32,
    bands: Vec<OnceLock<Band>>,
    /// Where the bands that are still missing come from.
    feed: Option<Feed>,
}

impl Picture {
    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The picture scaled to cover `size`, and trimmed evenly to it.
    pub fn covering(&self, size: Size) -> Result<Self> {
        check_size(size)?;
        self.view()
            .crop(self.size.part_shaped_like(size))
            .resized(size)
    }

    /// `samples` are RGB or RGBA, as their count says.
    pub(crate) fn new(size: Size, mut samples: Vec<u8>) -> Self {
        let channels = samples.len() / size.area() as usize;
        let opacity = if channels == 3 {
            Opacity::Opaque
        } else {
            Opacity::of(samples.as_chunks().0)
        };
        if opacity != Opacity::Opaque {
            bleed(samples.as_chunks_mut().0, size.width as usize);
        }
        Self {
            size,
            channels,
            opacity,
            band_shift: 31,
            bands: vec![Band::new(samples).into()],
            feed: None,
        }
    }

    /// An RGB picture with no rows yet.
    pub(super) fn fed(size: Size, feed: Feed) -> Self {
        Self {
            size,
            channels: 3,
            opacity: Opacity::Opaque,
            band_shift: BAND_ROWS.ilog2(),
            bands: vec![OnceLock::new(); feed.count()],
            feed: Some(feed),
        }
    }

    /// An opaque picture. Each band but the last has `rows` rows, which is a power of two.
    pub(super) fn of_bands(size: Size, channels: usize, rows: u32, bands: Vec<Vec<u8>>) -> Self {
        Self {
            size,
            channels,
            opacity: Opacity::Opaque,
            band_shift: rows.ilog2(),
            bands: bands
                .into_iter()
                .map(|band| Band::new(band).into())
                .collect(),
            feed: None,
        }
    }

    /// Decodes what has not been read, to know that all of the photo is sound. This comes after all reading.
    pub(crate) fn check(&self) -> Result<()> {
        self.feed.as_ref().map_or(Ok(()), Feed::finish)
    }

    /// Decodes so many pixels from the top before they are read, unless another thread is at it.
    pub(crate) fn read_ahead(&self, pixels: u64) {
        if let Some(feed) = &self.feed {
            feed.read_ahead((pixels / u64::from(self.size.width * BAND_ROWS)) as usize);
        }
    }

    pub(super) fn feed(&self) -> Option<&Feed> {
        self.feed.as_ref()
    }

    /// The same picture with these bands alone. This one does not come to keep them by it.
    pub(super) fn part(&self, indices: Range<usize>) -> Result<Self> {
        let mut bands = vec![OnceLock::new(); indices.end];
        for index in indices {
            bands[index] = match self.bands[index].get() {
                Some(band) => band.clone().into(),
                None => self.fetch(index)?.into(),
            };
        }
        Ok(Self {
            bands,
            feed: None,
            ..*self
        })
    }

    fn fetch(&self, index: usize) -> Result<Band> {
        self.feed()
            .expect("a part holds every row that is read from it")
            .band(index)
    }

    pub(crate) fn view(&self) -> View<'_> {
        View {
            picture: self,
            rect: self.size.rect(),
        }
    }
}

/// A rect of a picture, with its own origin.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) picture: &'a Picture,
    pub(super) rect: Rect,
}

impl<'a> View<'a> {
    pub(crate) fn size(self) -> Size {
        self.rect.size()
    }

    /// 3 or 4.
    pub(crate) fn channels(self) -> usize {
        self.picture.channels
    }

    pub(crate) fn is_opaque(self) -> bool {
        self.picture.opacity == Opacity::Opaque
    }

    pub(crate) fn crop(self, rect: Rect) -> Self {
        Self {
            rect: Rect {
                x: self.rect.x + rect.x,
                y: self.rect.y + rect.y,
                ..rect
            }
            .intersect(self.rect),
            ..self
        }
    }

    /// Fails if the decoding has so far.
    pub(crate) fn check_so_far(self) -> Result<()> {
        self.picture.feed().map_or(Ok(()), Feed::check_so_far)
    }

    /// The samples of one row; none if the decoding failed before it.
    #[inline]
    pub(crate) fn row(self, y: u32) -> &'a [u8] {
        let Picture {
            size,
            channels,
            band_shift,
            ref bands,
            ..
        } = *self.picture;
        let y = y + self.rect.y as u32;
        let start =
            (y & ((1 << band_shift) - 1)) as usize * size.width as usize + self.rect.x as usize;
        let index = (y >> band_shift) as usize;
        let band = bands[index].get_or_init(|| self.picture.fetch(index).unwrap_or_default());
        band.get(start * channels..(start + self.rect.width as usize) * channels)
            .unwrap_or_default()
    }

    /// All rows, once they are decoded.
    pub(crate) fn rows(self) -> Result<Rows<'a>> {
        let rows = (0..self.rect.height).map(|y| self.row(y)).collect();
        self.check_so_far()?;
        Ok(Rows {
            rows,
            channels: self.channels(),
        })
    }

    /// Copies pixels from (`x`, `y`) rightward as RGBA, repeating the picture's edge outside it.
    /// What looks opaque comes out opaque.
    #[inline(always)]
    pub(crate) fn copy_row<S: Simd>(self, simd: S, x: i32, y: i32, out: &mut [[u8; 4]]) {
        let row = self.row(y.clamp(0, self.rect.height as i32 - 1) as u32);
        if row.is_empty() {
            return;
        }
        let (width, channels) = (self.rect.width as i32, self.channels());
        let (before, rest) = out.split_at_mut((-x).clamp(0, out.len() as i32) as usize);
        let first = x.clamp(0, width);
        let (within, after) = rest.split_at_mut(rest.len().min((width - first) as usize));
        let source = &row[first as usize * channels..][..within.len() * channels];
        if channels == 4 {
            within.as_flattened_mut().copy_from_slice(source);
        } else {
            add_alpha(simd, source, within);
        }
        let pixel = |samples: &[u8]| {
            [
                samples[0],
                samples[1],
                samples[2],
                if channels == 4 { samples[3] } else { 255 },
            ]
        };
        before.fill(pixel(row));
        after.fill(pixel(&row[row.len() - channels..]));
        if self.picture.opacity == Opacity::NearlyOpaque {
            make_solid(out);
        }
    }
}

#[inline(always)]
fn add_alpha<S: Simd>(simd: S, source: &[u8], out: &mut [[u8; 4]]) {
    let spread = u8x16::load_array(simd, [0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0]);
    let opaque = u8x16::load_array(
        simd,
        [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255],
    );
    // Four pixels are 12 bytes, and a load takes 16.
    let fours = source.len().saturating_sub(4) / 12;
    let (most, rest) = out.split_at_mut(4 * fours);
    for (index, out) in most
        .as_flattened_mut()
        .as_chunks_mut::<16>()
        .0
        .iter_mut()
        .enumerate()
    {
        (u8x16::from_slice(simd, &source[12 * index..][..16]).swizzle_dyn_within_blocks(spread)
            | opaque)
            .store_array(out);
    }
    for (out, &[red, green, blue]) in rest.iter_mut().zip(source[12 * fours..].as_chunks().0) {
        *out = [red, green, blue, 255];
    }
}
