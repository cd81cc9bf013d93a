//! A tile's G and B, made ready to sample: neutral at 128 and carried out past the cut.

use super::sheet::{Tile, TileLayout};
use crate::geometry::{Rect, SidePoint, TilePoint, TileVector, inward, resample};
use fearless_simd::{Level as SimdLevel, dispatch};
use std::borrow::Cow;

/// Below this R, a texel's G and B may be mixed with whatever the artist left outside the cut.
const SOLID: u8 = 250;
/// G and B this close to neutral count as the end of the bevel.
const FAINT: i32 = 1;
/// The widest bevel that is followed, in cells.
const MAX_WIDTH: f64 = 0.4;

/// The part of one tile that its bevel lies in.
#[derive(PartialEq)]
pub(crate) struct Bevel {
    /// G and B of each texel of `area`, in rows.
    pub(crate) texels: Cow<'static, [[u8; 2]]>,
    pub(crate) area: Rect,
    pub(crate) layout: TileLayout,
    /// How far inside the cut the light reaches, in cells.
    pub(crate) width: f64,
}

/// A place on the cut, about one to a texel.
struct Station {
    point: TilePoint,
    inward: TileVector,
}

impl Bevel {
    /// `cut` runs left to right with the piece below it.
    pub(super) fn read(tile: Tile, cut: &[SidePoint]) -> Self {
        let layout = tile.layout;
        let beyond = |x: f64| [SidePoint::new(x, 0.0)];
        let cut = [&beyond(-0.02), cut, &beyond(1.02)].concat();
        let line = resample(
            &cut.iter()
                .map(|&point| layout.to_tile(point))
                .collect::<Vec<_>>(),
            1.0,
        );
        let stations: Vec<_> = line
            .windows(3)
            .map(|near| Station {
                point: near[1],
                inward: inward(near[2] - near[0]),
            })
            .collect();

        let neutral = neutral_level(tile);
        let width = lit_depth(tile, &stations, neutral);
        let bounds = Rect::around(line.iter().map(|point| point.cast_unit())).inflate(4);
        let whole = Rect::between(0, 0, layout.size as i32, layout.size as i32);
        let area = bounds.inflate(width as i32).intersect(whole);
        let mut texels = vec![[0; 2]; area.size().area() as usize];
        let shift = neutral
            .map(|level| level.wrapping_sub(128) as i8)
            .map(i8::saturating_neg);
        dispatch!(SimdLevel::new(), _simd => for (out, y) in texels.chunks_exact_mut(area.width as usize).zip(area.y as usize..) {
            solid_light(&tile.row(y)[area.x as usize..], shift, out);
        });
        let mut bevel = Self {
            texels: texels.into(),
            area,
            layout,
            width: width / layout.cell(),
        };
        bevel.carry_past_cut(tile, &stations);
        bevel
    }

    /// The levels that a flat side gains, so many cells inside it, from a light straight ahead.
    pub(crate) fn facing_light(&self, depth: f64) -> f64 {
        let [green, blue] = self.sample(self.layout.to_tile(SidePoint::new(0.5, depth)));
        (green + blue - 256.0) * std::f64::consts::FRAC_1_SQRT_2
    }

    fn index(&self, x: i32, y: i32) -> usize {
        let column = (x - self.area.x).clamp(0, self.area.width as i32 - 1);
        let row = (y - self.area.y).clamp(0, self.area.height as i32 - 1);
        row as usize * self.area.width as usize + column as usize
    }

    fn sample(&self, point: TilePoint) -> [f64; 2] {
        let (x, y) = top_left_tap(point);
        let (across, down) = (point.x - 0.5 - f64::from(x), point.y - 0.5 - f64::from(y));
        let tap = |right: i32, below: i32| self.texels[self.index(x + right, y + below)];
        let (a, b, c, d) = (tap(0, 0), tap(1, 0), tap(0, 1), tap(1, 1));
        let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
        let channel = |at: usize| {
            mix(
                mix(a[at].into(), b[at].into(), across),
                mix(c[at].into(), d[at].into(), across),
                down,
            )
        };
        [channel(0), channel(1)]
    }

    /// Fills the texels on and just outside the cut by continuing the bevel's own gradient, so
    /// that filtering at the rim neither darkens it nor shows the texel grid.
    fn carry_past_cut(&mut self, tile: Tile, stations: &[Station]) {
        const GRADIENT_RUN: f64 = 1.5;
        const LONGEST_CARRY: f64 = 3.5;
        let solid = |x: i32, y: i32| tile.texel(x, y)[0] >= SOLID;
        let solid_taps = |point: TilePoint| {
            let (x, y) = top_left_tap(point);
            solid(x, y) && solid(x + 1, y) && solid(x, y + 1) && solid(x + 1, y + 1)
        };
        let deepest = (self.layout.cell() * 0.04).max(8.0);
        let first_solid = |from: TilePoint, inward: TileVector, farthest: f64| {
            (1..)
                .map(|step| f64::from(step) * 0.5)
                .take_while(|&depth| depth <= farthest)
                .find(|&depth| solid_taps(from + inward * depth))
        };

        // For each texel to fill: its squared distance to the nearest station, and that station.
        let mut nearest = vec![(f32::MAX, 0); self.texels.len()];
        let mut to_fill = Vec::new();
        for (number, station) in stations.iter().enumerate() {
            let radius = first_solid(station.point, station.inward, deepest)
                .unwrap_or(0.0)
                .max(2.0) as i32;
            let around = Rect {
                x: station.point.x as i32,
                y: station.point.y as i32,
                width: 1,
                height: 1,
            }
            .inflate(radius)
            .intersect(self.area);
            for y in around.y..around.bottom() {
                let row = tile.row(y as usize);
                for x in (around.x..around.right()).filter(|&x| row[x as usize][0] < SOLID) {
                    let offset = centre(x, y) - station.point;
                    let distance = offset.square_length() as f32;
                    // A sample on the line reads texels up to √2 away, and the line is up to 0.5 from a station.
                    if distance > 2.6 && offset.dot(station.inward) < 0.0 {
                        continue;
                    }
                    let best = &mut nearest[self.index(x, y)];
                    if best.0 == f32::MAX {
                        to_fill.push((x, y));
                    }
                    if distance < best.0 {
                        *best = (distance, number as u32);
                    }
                }
            }
        }
        let carried: Vec<_> = to_fill
            .into_iter()
            .filter_map(|(x, y)| {
                let inward = stations[nearest[self.index(x, y)].1 as usize].inward;
                let depth = first_solid(centre(x, y), inward, 2.0 * deepest)?;
                let (near, far) = (
                    centre(x, y) + inward * depth,
                    centre(x, y) + inward * (depth + GRADIENT_RUN),
                );
                let (near, far) = (
                    self.sample(near),
                    self.sample(if solid_taps(far) { far } else { near }),
                );
                let carry = depth.min(LONGEST_CARRY) / GRADIENT_RUN;
                Some((
                    self.index(x, y),
                    [0, 1].map(|c| (near[c] + (near[c] - far[c]) * carry + 0.5) as u8),
                ))
            })
            .collect();
        for (index, texel) in carried {
            self.texels.to_mut()[index] = texel;
        }
    }
}

/// G and B of the solid texels, shifted; neutral for the rest.
#[inline(always)]
fn solid_light(row: &[[u8; 3]], shift: [i8; 2], out: &mut [[u8; 2]]) {
    for (out, &[red, green, blue]) in out.iter_mut().zip(row) {
        let light = |value: u8, shift: i8| {
            if red >= SOLID {
                value.saturating_add_signed(shift)
            } else {
                128
            }
        };
        *out = [light(green, shift[0]), light(blue, shift[1])];
    }
}

fn centre(x: i32, y: i32) -> TilePoint {
    TilePoint::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// The first of the four texels that bilinear filtering reads at `point`.
fn top_left_tap(point: TilePoint) -> (i32, i32) {
    ((point.x + 0.5) as i32 - 1, (point.y + 0.5) as i32 - 1)
}

/// G and B deep inside the piece: 128 by the format, and often 127 from a paint program. An even
/// offset cancels between opposite sides, so taking it out changes nothing but the band's edge.
fn neutral_level(tile: Tile) -> [u8; 2] {
    [1, 2].map(|channel| {
        let mut levels =
            [0.3, 0.5, 0.7].map(|x| tile.at(tile.layout.to_tile(SidePoint::new(x, 0.9)))[channel]);
        levels.sort_unstable();
        levels[1]
    })
}

/// How many texels inside the cut G and B are back to neutral. The median over the stations
/// ignores specks and the lit far side of a neck; twice that still allows an uneven bevel.
fn lit_depth(tile: Tile, stations: &[Station], neutral: [u8; 2]) -> f64 {
    let farthest = (tile.layout.cell() * MAX_WIDTH) as usize;
    let faint = |value: u8, neutral: u8| (i32::from(value) - i32::from(neutral)).abs() <= FAINT;
    let depth = |station: &Station| {
        let unlit = |depth: usize| {
            let [r, g, b] = tile.at(station.point + station.inward * depth as f64);
            r >= SOLID && faint(g, neutral[0]) && faint(b, neutral[1])
        };
        // A rim that is level, or a bevel that changes sign, has neutral texels before its end.
        let run = (farthest / 16).max(3);
        (1..farthest)
            .find(|&depth| (depth..depth + run).all(unlit))
            .unwrap_or(farthest)
    };
    let mut depths: Vec<_> = stations
        .iter()
        .step_by((stations.len() / 32).max(1))
        .map(depth)
        .collect();
    depths.sort_unstable();
    let limit = 2 * depths[depths.len() / 2];
    depths
        .into_iter()
        .rfind(|&depth| depth <= limit)
        .unwrap_or(limit) as f64
        + 1.0
}
