//! The upright sRGB picture, which pieces may read while its lower rows are still being decoded.

use super::bleed::bleed;
use super::opacity::{Opacity, make_solid};
use crate::error::Result;
use crate::geometry::{Rect, Size, check_size};
use crate::raster::{Image, Rows};
use fearless_simd::{prelude::*, u8x16};
use std::sync::OnceLock;

/// A decoded photo: upright, and in 8-bit sRGB.
///
/// A transparent pixel within two of a visible one has that one's colour. Any other is zero.
pub struct Picture {
    size: Size,
    channels: usize,
    opacity: Opacity,
    /// Each band holds 2 to this power rows. A band that could not be decoded is none.
    band_shift: u32,
    bands: Vec<OnceLock<Option<Image>>>,
    outcome: OnceLock<Result<()>>,
}

impl Picture {
    /// Rows in each band of a picture that is [`Picture::arriving`].
    pub(super) const BAND_ROWS: u32 = 64;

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
            bands: vec![Some(Image::from_samples(size, samples)).into()],
            outcome: Ok(()).into(),
        }
    }

    /// An RGB picture with no rows yet. Readers wait for [`Picture::supply`] or [`Picture::conclude`].
    pub(super) fn arriving(size: Size) -> Self {
        let bands = (0..size.height.div_ceil(Self::BAND_ROWS))
            .map(|_| OnceLock::new())
            .collect();
        Self {
            size,
            channels: 3,
            opacity: Opacity::Opaque,
            band_shift: Self::BAND_ROWS.ilog2(),
            bands,
            outcome: OnceLock::new(),
        }
    }

    pub(super) fn supply(&self, band: usize, samples: Vec<u8>) {
        let rows = samples.len() / (self.channels * self.size.width as usize);
        self.bands[band].get_or_init(|| {
            Some(Image::from_samples(
                Size::new(self.size.width, rows as u32),
                samples,
            ))
        });
    }

    /// Ends the decoding, and releases readers that wait for rows that will not come.
    pub(super) fn conclude(&self, outcome: Result<()>) {
        self.outcome.get_or_init(|| outcome);
        for band in &self.bands {
            band.get_or_init(|| None);
        }
    }

    /// Waits until all of the photo is known to be sound.
    pub(crate) fn check(&self) -> Result<()> {
        self.outcome.wait().clone()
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
    picture: &'a Picture,
    rect: Rect,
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

    /// Fails as soon as the decoding has, without waiting for it.
    pub(crate) fn check_so_far(self) -> Result<()> {
        self.picture.outcome.get().cloned().unwrap_or(Ok(()))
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
        match bands[(y >> band_shift) as usize].wait() {
            Some(band) => {
                &band.samples()[start * channels..][..self.rect.width as usize * channels]
            }
            None => &[],
        }
    }

    /// Waits for all rows.
    pub(crate) fn rows(self) -> Result<Rows<'a>> {
        self.picture.check()?;
        Ok(Rows {
            rows: (0..self.rect.height).map(|y| self.row(y)).collect(),
            channels: self.channels(),
        })
    }

    /// All of it at another size.
    pub(crate) fn resized(self, size: Size) -> Result<Picture> {
        let rows = self.rows()?;
        let in_one_piece = match &self.picture.bands[..] {
            [whole] if self.size() == self.picture.size => {
                whole.wait().as_ref().map(Image::samples)
            }
            _ => None,
        };
        Ok(Picture::new(size, rows.resized(in_one_piece, size)))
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
