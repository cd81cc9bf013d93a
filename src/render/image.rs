//! A rendered image that knows where it lies in the solved picture.

use crate::geometry::Rect;

/// 8-bit pixels: grey, RGB, or RGBA with straight alpha.
pub(crate) struct Image {
    /// The part that is shown. It lies within `area`, so trimming moves no pixels.
    rect: Rect,
    area: Rect,
    channels: usize,
    samples: Vec<u8>,
}

impl Image {
    /// All zero.
    pub(crate) fn new(area: Rect, channels: usize) -> Self {
        Self { rect: area, area, channels, samples: vec![0; area.size().area() as usize * channels] }
    }

    pub(crate) fn rect(&self) -> Rect {
        self.rect
    }

    pub(crate) fn channels(&self) -> usize {
        self.channels
    }

    pub(crate) fn trimmed(self, rect: Rect) -> Self {
        Self { rect: rect.intersect(self.area), ..self }
    }

    fn range(&self, x: i32, y: i32, width: usize) -> std::ops::Range<usize> {
        let start = (y - self.area.y) as usize * self.area.width as usize + (x - self.area.x) as usize;
        start * self.channels..(start + width) * self.channels
    }

    /// `width` pixels from (`x`, `y`) of the picture.
    #[inline]
    pub(crate) fn span_mut(&mut self, x: i32, y: i32, width: usize) -> &mut [u8] {
        let range = self.range(x, y, width);
        &mut self.samples[range]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (self.rect.y..self.rect.bottom()).map(|y| &self.samples[self.range(self.rect.x, y, self.rect.width as usize)])
    }
}
