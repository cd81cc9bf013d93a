//! What a game does with sprites, and plain measurements of shapes. None of it shares code with the renderer.

use crate::sandbox::Sprite;
use image::{Rgba, RgbaImage};

/// Ordinary blending, with straight alpha.
pub fn draw<'a>(mut table: RgbaImage, sprites: impl IntoIterator<Item = &'a Sprite>) -> RgbaImage {
    for (x, y, pixel) in sprites
        .into_iter()
        .flat_map(Sprite::pixels)
        .filter(|(_, _, pixel)| pixel[3] > 0)
    {
        let under = table
            .get_pixel_mut_checked(x as u32, y as u32)
            .expect("nothing shows outside the picture");
        let [top, below] = [pixel[3], under[3]].map(|alpha| f64::from(alpha) / 255.0);
        let alpha = top + below * (1.0 - top);
        let blend = |channel: usize| {
            ((f64::from(pixel[channel]) * top + f64::from(under[channel]) * below * (1.0 - top))
                / alpha)
                .round() as u8
        };
        *under = Rgba([blend(0), blend(1), blend(2), (alpha * 255.0).round() as u8]);
    }
    table
}

/// Four-tap filtering at a point, where pixel centres lie at halves.
pub fn bilinear(x: f64, y: f64, texel: impl Fn(i32, i32) -> f64) -> f64 {
    let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
    let row = |y: i32| {
        texel(left as i32, y) * (left + 1.5 - x) + texel(left as i32 + 1, y) * (x - 0.5 - left)
    };
    row(top as i32) * (top + 1.5 - y) + row(top as i32 + 1) * (y - 0.5 - top)
}

pub fn mean_difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter()
        .zip(b.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum::<f64>()
        / (a.len() as f64 * 0.75)
}

/// A set of pixels.
pub struct Region {
    width: i32,
    set: Vec<bool>,
}

impl Region {
    pub fn of(image: &RgbaImage, test: impl Fn([u8; 4]) -> bool) -> Self {
        Self {
            width: image.width() as i32,
            set: image.pixels().map(|pixel| test(pixel.0)).collect(),
        }
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x)
            && y >= 0
            && self.set.get((y * self.width + x) as usize) == Some(&true)
    }

    pub fn points(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.set.len() as i32)
            .map(|index| (index % self.width, index / self.width))
            .filter(|&(x, y)| self.has(x, y))
    }

    pub fn keep(&mut self, test: impl Fn(i32, i32) -> bool) {
        self.set
            .iter_mut()
            .zip(0..)
            .for_each(|(member, index)| *member &= test(index % self.width, index / self.width));
    }

    /// The pixels on which a disc of `radius` fits.
    pub fn eroded(&self, radius: f64) -> Self {
        let reach = radius as i32;
        let mut set = self.set.clone();
        let rim = self
            .points()
            .flat_map(|(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
            .filter(|&(x, y)| !self.has(x, y));
        for (x, y) in rim {
            let disc = (-reach..=reach)
                .flat_map(|v| (-reach..=reach).map(move |u| (u, v)))
                .filter(|&(u, v)| f64::from(u).hypot(v.into()) <= radius);
            disc.filter(|&(u, v)| self.has(x + u, y + v))
                .for_each(|(u, v)| set[((y + v) * self.width + x + u) as usize] = false);
        }
        Self {
            width: self.width,
            set,
        }
    }

    /// The sizes of the parts whose pixels touch, at corners too.
    pub fn parts(&self) -> Vec<usize> {
        let mut left = Self {
            width: self.width,
            set: self.set.clone(),
        };
        let mut sizes = Vec::new();
        for start in self.points() {
            let (mut stack, mut size) = (vec![start], 0);
            while let Some((x, y)) = stack.pop() {
                if left.has(x, y) {
                    left.set[(y * self.width + x) as usize] = false;
                    size += 1;
                    stack.extend((0..9).map(|near| (x + near % 3 - 1, y + near / 3 - 1)));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        sizes
    }
}

/// The sides of a closed polygon.
pub fn sides(ring: &[[f64; 2]]) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
    (0..ring.len()).map(|at| (ring[at], ring[(at + 1) % ring.len()]))
}

/// Positive if clockwise on screen.
pub fn area(ring: &[[f64; 2]]) -> f64 {
    sides(ring)
        .map(|(a, b)| a[0] * b[1] - b[0] * a[1])
        .sum::<f64>()
        / 2.0
}

pub fn inside(ring: &[[f64; 2]], [x, y]: [f64; 2]) -> bool {
    sides(ring)
        .filter(|(a, b)| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        })
        .count()
        % 2
        == 1
}

pub fn distance_to_ring(ring: &[[f64; 2]], [x, y]: [f64; 2]) -> f64 {
    let to_side = |(a, b): ([f64; 2], [f64; 2])| {
        let (u, v) = (b[0] - a[0], b[1] - a[1]);
        let share =
            (((x - a[0]) * u + (y - a[1]) * v) / (u * u + v * v).max(1e-12)).clamp(0.0, 1.0);
        (x - a[0] - share * u).hypot(y - a[1] - share * v)
    };
    sides(ring).map(to_side).fold(f64::MAX, f64::min)
}

/// Whether no point is repeated and no two sides cross.
pub fn is_simple(ring: &[[f64; 2]]) -> bool {
    let turn = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    sides(ring).enumerate().all(|(at, (a, b))| {
        sides(ring).take(at).all(|(c, d)| {
            a != c && (turn(a, b, c) * turn(a, b, d) >= 0.0 || turn(c, d, a) * turn(c, d, b) >= 0.0)
        })
    })
}
