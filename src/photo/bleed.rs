//! Tidies the colour under a picture's transparent pixels.
//!
//! Filtering mixes that colour into the visible edge, and whatever an editor left there (black,
//! or the background that was cut away) must neither fringe the sprites nor ship in them.

use rayon::prelude::*;

/// As far as a sprite's colour carries past its alpha, in pixels.
const RADIUS: usize = 2;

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
            row.iter_mut()
                .for_each(|pixel| *pixel = if pixel[3] == 0 { [0; 4] } else { *pixel });
            fringe.into_iter().for_each(|(x, pixel)| row[x] = pixel);
        });
}

/// The pixels of row `y` that take a colour; `None` if nothing in the row is transparent.
fn fringe(pixels: &[[u8; 4]], width: usize, y: usize) -> Option<Vec<(usize, [u8; 4])>> {
    let row = |y: usize| &pixels[y * width..][..width];
    if row(y).iter().fold(255, |least, pixel| pixel[3].min(least)) > 0 {
        return None;
    }
    let around = |at: usize, count: usize| at.saturating_sub(RADIUS)..(at + RADIUS + 1).min(count);
    let rows = around(y, pixels.len() / width);
    let mut columns = vec![0; width + 2 * RADIUS];
    for near in rows.clone() {
        columns[RADIUS..]
            .iter_mut()
            .zip(row(near))
            .for_each(|(any, pixel)| *any |= pixel[3]);
    }
    let takes_colour =
        |&x: &usize| row(y)[x][3] == 0 && columns[x..=x + 2 * RADIUS] != [0; 2 * RADIUS + 1];
    let nearest = |x: usize| {
        let visible = rows
            .clone()
            .flat_map(|v| around(x, width).map(move |u| (u, v)))
            .filter(|&(u, v)| row(v)[u][3] != 0);
        let (u, v) = visible.min_by_key(|&(u, v)| u.abs_diff(x).pow(2) + v.abs_diff(y).pow(2))?;
        let [red, green, blue, _] = row(v)[u];
        Some((x, [red, green, blue, 0]))
    };
    Some(
        (0..width)
            .filter(takes_colour)
            .filter_map(nearest)
            .collect(),
    )
}
