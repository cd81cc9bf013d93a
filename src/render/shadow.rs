//! A soft drop shadow: the piece's shape, blurred, tinted and moved.

use super::blur::{self, blurred};
use crate::color::Color;
use crate::error::{Result, check_range};
use crate::geometry::{Rect, Size};
use crate::raster::Image;
use fearless_simd::{Level as SimdLevel, dispatch};

/// The settings of the `shadow` layer, in pixels of the picture at scale 1.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    /// Right and down. By default 0.035 of a cell, away from the light.
    pub offset: Option<[f64; 2]>,
    /// The blur radius as in CSS: twice the Gaussian's deviation. By default 0.05 of a cell.
    pub blur: Option<f64>,
    /// The colour where the shadow is full.
    pub color: Color,
}

impl Default for Shadow {
    fn default() -> Self {
        Self {
            offset: None,
            blur: None,
            color: Color([0, 0, 0, 128]),
        }
    }
}

impl Shadow {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("shadow.blur", self.blur.unwrap_or(0.0), 0.0..=500.0)?;
        for offset in self.offset.unwrap_or_default() {
            check_range("shadow.offset", offset, -1000.0..=1000.0)?;
        }
        Ok(())
    }
}

/// Pixels on a side of the cells that a blur is worked out on. A wide one has no detail to lose.
fn cell_size(blur: f64) -> usize {
    /// The blur's radius in cells, at which the steps between them stay under a level.
    const CELLS: f64 = 16.0;
    ((blur / CELLS) as usize).max(1)
}

/// How many pixels a shadow spreads beyond its shape, at most.
pub(super) fn reach(blur: f64) -> usize {
    match cell_size(blur) {
        1 => blur::reach(blur),
        cell => (blur::reach(blur / cell as f64) + 1) * cell,
    }
}

/// The shadow of a sprite. Its rect holds all of the blur. With `trim`, it may leave out what is too faint to show.
pub(super) fn shadow(
    sprite: &Image,
    offset: [i32; 2],
    blur: f64,
    color: Color,
    trim: bool,
) -> Image {
    let whole = sprite.rect().inflate(reach(blur) as i32);
    let moved = |rect: Rect| Rect {
        x: rect.x + offset[0],
        y: rect.y + offset[1],
        ..rect
    };
    let cell = cell_size(blur);
    if cell == 1 {
        let mut image = Image::new(moved(whole), 4);
        tint(&blurred(sprite, blur), color, image.samples_mut());
        return image;
    }
    let coarse = Coarse::new(sprite, cell, blur);
    let rect = if trim {
        coarse.visible(color).intersect(whole)
    } else {
        whole
    };
    let mut image = Image::new(moved(rect), 4);
    let rows = image
        .samples_mut()
        .chunks_exact_mut(4 * rect.width as usize);
    for (row, shades) in rows.zip(coarse.rows(rect)) {
        tint(&shades, color, row);
    }
    image
}

/// A blurred shape, with one shade for each cell of pixels.
struct Coarse {
    shades: Vec<u16>,
    /// In cells.
    size: Size,
    cell: usize,
    /// The first cell's top left pixel.
    origin: [i32; 2],
}

impl Coarse {
    fn new(sprite: &Image, cell: usize, blur: f64) -> Self {
        let Rect {
            x,
            y,
            width,
            height,
        } = sprite.rect();
        let cells = Size::new(width.div_ceil(cell as u32), height.div_ceil(cell as u32));
        let mut sums = vec![0; cells.area() as usize];
        for (y, row) in sprite.rows().enumerate() {
            let sums = &mut sums[y / cell * cells.width as usize..];
            for (sum, pixels) in sums.iter_mut().zip(row.as_chunks::<4>().0.chunks(cell)) {
                *sum += pixels
                    .iter()
                    .map(|pixel| usize::from(pixel[3]))
                    .sum::<usize>();
            }
        }
        let area = cell * cell;
        let means = sums
            .iter()
            .map(|sum| ((sum + area / 2) / area) as u8)
            .collect();
        let blur = blur / cell as f64;
        let margin = blur::reach(blur);
        Self {
            shades: blurred(&Image::from_samples(cells, means), blur),
            size: cells.rect().inflate(margin as i32).size(),
            cell,
            origin: [x, y].map(|start| start - (margin * cell) as i32),
        }
    }

    /// The pixels between the middles of the cells that show, and of their clear neighbours.
    fn visible(&self, color: Color) -> Rect {
        let (width, cell) = (self.size.width as usize, self.cell as i32);
        let pixels = |index: usize| {
            let [x, y] = [
                self.origin[0] + (index % width) as i32 * cell,
                self.origin[1] + (index / width) as i32 * cell,
            ];
            Rect::between(x, y, x + cell, y + cell).inflate(cell)
        };
        let showing = (0..self.shades.len()).filter(|&index| alpha(self.shades[index], color) > 0);
        let middle = self.size.height as usize / 2 * width + width / 2;
        showing.map(pixels).fold(pixels(middle), Rect::union)
    }

    /// The shades of each row of `rect`, blended between the middles of the cells.
    fn rows(&self, rect: Rect) -> impl Iterator<Item = Vec<u16>> {
        // A clear cell stands before and after the others.
        let place = |pixel: i32, axis: usize, count: u32| {
            let at = ((pixel - self.origin[axis]) as f32 + 0.5) / self.cell as f32 + 0.5;
            let at = at.clamp(0.0, count as f32 + 1.0);
            let before = (at as usize).min(count as usize);
            (before, at - before as f32)
        };
        let columns: Vec<_> = (rect.x..rect.right())
            .map(|x| place(x, 0, self.size.width))
            .collect();
        let widened = |row: &[u16]| {
            let row = [&[0], row, &[0]].concat();
            let shade = |&(x, share): &(usize, f32)| mix(row[x].into(), row[x + 1].into(), share);
            columns.iter().map(shade).collect::<Vec<_>>()
        };
        let clear = vec![0.0; columns.len()];
        let mut wide = vec![clear.clone()];
        wide.extend(
            self.shades
                .chunks_exact(self.size.width as usize)
                .map(widened),
        );
        wide.push(clear);
        (rect.y..rect.bottom()).map(move |y| {
            let (y, share) = place(y, 1, self.size.height);
            let pairs = wide[y].iter().zip(&wide[y + 1]);
            pairs
                .map(|(&upper, &lower)| mix(upper, lower, share) as u16)
                .collect()
        })
    }
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

#[inline(always)]
fn alpha(shade: u16, Color([.., strength]): Color) -> u32 {
    (u32::from(shade) * 257 * u32::from(strength) + (1 << 23)) >> 24
}

fn tint(shades: &[u16], color: Color, samples: &mut [u8]) {
    let [red, green, blue, _] = color.0;
    dispatch!(SimdLevel::new(), _simd => for (pixel, &shade) in samples.as_chunks_mut().0.iter_mut().zip(shades) {
        *pixel = (u32::from_le_bytes([red, green, blue, 0]) | alpha(shade, color) << 24).to_le_bytes();
    });
}
