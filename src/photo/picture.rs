//! The upright sRGB picture, whose rows may be decoded only when they are first read.

use super::bleed::bleed;
use super::feed::{BAND_ROWS, Band, Feed};
use super::opacity::{Opacity, make_solid};
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::raster::Rows;
use fearless_simd::{prelude::*, u8x16};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A decoded photo: upright, and in 8-bit sRGB. Cloning is cheap, as clones share their pixels.
///
/// A transparent pixel within two of a visible one has that one's colour. Any other is zero.
#[derive(Clone)]
pub struct Picture {
    pixels: Arc<Pixels>,
    /// The part of them that it shows.
    pub(super) rect: Rect,
    /// Whether it is the whole of a photo, just as that was decoded.
    pub(crate) is_original: bool,
}

struct Pixels {
    width: u32,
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
        self.rect.size()
    }

    /// `samples` are RGB or RGBA, as their count says.
    pub(crate) fn new(size: Size, mut samples: Vec<u8>) -> Self {
        let channels = samples.len() / size.area() as usize;
        let opacity = match channels {
            3 => Opacity::Opaque,
            _ => Opacity::of(samples.as_chunks().0),
        };
        if opacity != Opacity::Opaque {
            bleed(samples.as_chunks_mut().0, size.width as usize);
        }
        let pixels = Pixels::opaque(size, channels, 1 << 31, vec![Band::new(samples).into()]);
        Self::showing(size, Pixels { opacity, ..pixels })
    }

    /// An RGB picture with no rows yet.
    pub(super) fn fed(size: Size, feed: Feed) -> Self {
        let mut pixels = Pixels::opaque(size, 3, BAND_ROWS, vec![OnceLock::new(); feed.count()]);
        pixels.feed = Some(feed);
        Self::showing(size, pixels)
    }

    /// An opaque picture. Each band but the last has `rows` rows, which is a power of two.
    pub(super) fn of_bands(size: Size, channels: usize, rows: u32, bands: Vec<Vec<u8>>) -> Self {
        let bands = bands.into_iter().map(|band| Band::new(band).into());
        Self::showing(size, Pixels::opaque(size, channels, rows, bands.collect()))
    }

    fn showing(size: Size, pixels: Pixels) -> Self {
        Self {
            pixels: pixels.into(),
            rect: size.rect(),
            is_original: false,
        }
    }

    /// Decodes what has not been read, to know that all of the photo is sound.
    pub(crate) fn check(&self) -> Result<()> {
        self.feed().map_or(Ok(()), Feed::finish)
    }

    /// Decodes so many pixels from the top before they are read, unless another thread is at it.
    pub(crate) fn read_ahead(&self, pixels: u64) {
        if let Some(feed) = self.feed() {
            feed.read_ahead((pixels / u64::from(self.pixels.width * BAND_ROWS)) as usize);
        }
    }

    pub(super) fn feed(&self) -> Option<&Feed> {
        self.pixels.feed.as_ref()
    }

    /// Whether any other picture has the same pixels, and may still read them.
    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.pixels) > 1
    }

    /// The same picture with these bands alone. They are not stored in `self`, so a sweep can let them go.
    pub(super) fn part(&self, indices: Range<usize>) -> Result<Self> {
        let mut bands = vec![OnceLock::new(); indices.end];
        for index in indices {
            bands[index] = self.fetch(index)?.into();
        }
        let pixels = Arc::new(Pixels {
            bands,
            feed: None,
            ..*self.pixels
        });
        Ok(Self { pixels, ..*self })
    }

    fn fetch(&self, index: usize) -> Result<Band> {
        self.feed()
            .expect("a part holds every row that is read from it")
            .band(index)
    }

    /// 3 or 4.
    pub(crate) fn channels(&self) -> usize {
        self.pixels.channels
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.pixels.opacity == Opacity::Opaque
    }

    pub(crate) fn crop(mut self, part: Rect) -> Self {
        let (x, y) = (self.rect.x + part.x, self.rect.y + part.y);
        self.is_original &= part.size() == self.size();
        self.rect = Rect { x, y, ..part }.intersect(self.rect);
        self
    }

    /// The samples of one row; none if the decoding failed before it. [`Picture::check`] tells of that.
    #[inline]
    pub(crate) fn row(&self, y: u32) -> &[u8] {
        let (pixels, y) = (&*self.pixels, y + self.rect.y as u32);
        let (index, row) = (
            (y >> pixels.band_shift) as usize,
            y & ((1 << pixels.band_shift) - 1),
        );
        let band = pixels.bands[index].get_or_init(|| self.fetch(index).unwrap_or_default());
        let start = row as usize * pixels.width as usize + self.rect.x as usize;
        band.get(start * pixels.channels..(start + self.rect.width as usize) * pixels.channels)
            .unwrap_or_default()
    }

    /// All rows, once the photo is known to be sound.
    pub(crate) fn rows(&self) -> Result<Rows<'_>> {
        self.check()?;
        Ok(Rows {
            rows: (0..self.rect.height).map(|y| self.row(y)).collect(),
            channels: self.channels(),
        })
    }

    /// Copies pixels from (`x`, `y`) rightward as RGBA, repeating the picture's edge outside it.
    /// What looks opaque comes out opaque.
    #[inline(always)]
    pub(crate) fn copy_row<S: Simd>(&self, simd: S, x: i32, y: i32, out: &mut [[u8; 4]]) {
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
        if self.pixels.opacity == Opacity::NearlyOpaque {
            make_solid(out);
        }
    }
}

impl Pixels {
    fn opaque(size: Size, channels: usize, band_rows: u32, bands: Vec<OnceLock<Band>>) -> Self {
        Self {
            width: size.width,
            channels,
            opacity: Opacity::Opaque,
            band_shift: band_rows.ilog2(),
            bands,
            feed: None,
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

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({} px)", self.size())
    }
}
