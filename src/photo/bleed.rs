//! Tidies the colour under a picture's transparent pixels.
//!
//! Filtering mixes that colour into the visible edge, and whatever an editor left there (black,
//! or the background that was cut away) must neither fringe the sprites nor ship in them.

use crate::raster::{CARRY, alpha, near_visible};
use memchr::memchr_iter;
use rayon::prelude::*;

/// Gives each transparent pixel the colour of the nearest visible one within reach, or zero.
pub(super) fn bleed(pixels: &mut [[u8; 4]], width: usize) {
    let fringes: Vec<_> = (0..pixels.len() / width)
        .into_par_iter()
        .map(|y| fringe(pixels, width, y))
        .collect();
    pixels
        .par_chunks_exact_mut(width)
        .zip(fringes)
        .for_each(|(row, fringe)| {
            let Some(fringe) = fringe else { return };
            for pixel in row.iter_mut() {
                *pixel = (u32::from_le_bytes(*pixel) * u32::from(alpha(*pixel) > 0)).to_le_bytes();
            }
            fringe.into_iter().for_each(|(x, pixel)| row[x] = pixel);
        });
}

/// The pixels of row `y` that take a colour; `None` if nothing in the row is transparent.
fn fringe(pixels: &[[u8; 4]], width: usize, y: usize) -> Option<Vec<(usize, [u8; 4])>> {
    let row = |y: usize| &pixels[y * width..][..width];
    let is_clear = |&pixel: &[u8; 4]| u8::from(alpha(pixel) == 0);
    let mut takes_colour: Vec<_> = row(y).iter().map(is_clear).collect();
    if !takes_colour.contains(&1) {
        return None;
    }
    let around = |at: usize, count: usize| at.saturating_sub(CARRY)..(at + CARRY + 1).min(count);
    let rows = around(y, pixels.len() / width);
    let near = near_visible(&Vec::from_iter(rows.clone().map(row)), 0);
    takes_colour
        .iter_mut()
        .zip(near)
        .for_each(|(takes, near)| *takes &= near);
    let nearest = |x: usize| {
        let visible = rows
            .clone()
            .flat_map(|v| around(x, width).map(move |u| (u, v)))
            .filter(|&(u, v)| row(v)[u][3] != 0);
        let (u, v) = visible.min_by_key(|&(u, v)| u.abs_diff(x).pow(2) + v.abs_diff(y).pow(2))?;
        let [red, green, blue, _] = row(v)[u];
        Some((x, [red, green, blue, 0]))
    };
    Some(memchr_iter(1, &takes_colour).filter_map(nearest).collect())
}
