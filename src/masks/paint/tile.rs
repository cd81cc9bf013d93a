//! Paints one line as a tab tile and its blank: coverage in R, the bevel's slope in G and B.

use crate::geometry::{
    Rect, SidePoint, Size, TilePoint, TileVector, inward, nearest_on_segment, simplified,
};
use crate::masks::line::blank_of;
use crate::masks::sheet::TileLayout;
use crate::raster::Image;
use std::f64::consts::FRAC_1_SQRT_2;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

/// tiny-skia anti-aliases with four levels an axis, which makes a shoulder wobble once magnified.
/// R is painted at about this width and averaged down.
const SUPERSAMPLED_WIDTH: usize = 6400;
/// The slope at the cut, in levels. Short of 127, so that it can carry on past the cut unclipped.
const RIM_SLOPE: f64 = 120.0;
/// How far G and B are painted outside the cut, in texels, for shaders that filter them.
const CARRY: f64 = 3.0;
/// Rounds of blur on the slope's direction. The crease behind a sharp corner would otherwise show
/// the texel grid when magnified.
const SOFTENING: usize = 3;

/// The upper part of the tab tile and of the blank tile of `line`. Below it, every row is the same as its last.
pub(super) fn paint(line: &[SidePoint], layout: TileLayout, bevel_width: f64) -> (Image, Image) {
    let side = |line: &[SidePoint]| {
        let ends = [SidePoint::new(-1.0, 0.0), SidePoint::new(2.0, 0.0)];
        let line: Vec<_> = [&ends[..1], line, &ends[1..]]
            .concat()
            .into_iter()
            .map(|point| layout.to_tile(point))
            .collect();
        let line = simplified(&line, 1e-4);
        let width = bevel_width * layout.cell();
        let rows = (line.iter().map(|point| point.y).fold(0.0, f64::max) + width) as usize + 3;
        let coverage = coverage(&line, layout.size, rows);
        let texels = light(&line, &coverage, layout.size, width);
        Image::from_samples(
            Size::new(layout.size as u32, rows as u32),
            texels.into_flattened(),
        )
    };
    (side(line), side(&blank_of(line)))
}

fn coverage(line: &[TilePoint], size: usize, rows: usize) -> Vec<u8> {
    let factor = (SUPERSAMPLED_WIDTH / size).max(1);
    let mut path = PathBuilder::new();
    let below = [
        TilePoint::new(line[line.len() - 1].x, rows as f64 + 1.0),
        TilePoint::new(line[0].x, rows as f64 + 1.0),
    ];
    path.move_to(line[0].x as f32, line[0].y as f32);
    line[1..]
        .iter()
        .chain(&below)
        .for_each(|point| path.line_to(point.x as f32, point.y as f32));
    let path = path
        .finish()
        .expect("the path has an area and finite points");
    let mut mask =
        Mask::new((size * factor) as u32, (rows * factor) as u32).expect("a tile is not empty");
    mask.fill_path(
        &path,
        FillRule::Winding,
        true,
        Transform::from_scale(factor as f32, factor as f32),
    );

    let mut sums = vec![0u32; size * rows];
    for (y, row) in mask.data().chunks_exact(size * factor).enumerate() {
        for (sum, samples) in sums[y / factor * size..]
            .iter_mut()
            .zip(row.chunks_exact(factor))
        {
            *sum += samples.iter().map(|&sample| u32::from(sample)).sum::<u32>();
        }
    }
    let samples = (factor * factor) as u32;
    sums.into_iter()
        .map(|sum| ((sum + samples / 2) / samples) as u8)
        .collect()
}

/// The slope of a rounded-over edge, from 1 at the cut to 0 where it meets the face with no
/// crease. `depth` is in bevel widths. Most of the turn is close to the cut, as where a
/// die has pressed cardboard down.
fn profile(depth: f64) -> f64 {
    if depth < 0.0 {
        1.0 - 0.4 * depth
    } else {
        (1.0 - depth) * (1.0 - depth) * (1.0 - depth) * (1.0 + 1.6 * depth)
    }
}

fn light(line: &[TilePoint], coverage: &[u8], size: usize, width: f64) -> Vec<[u8; 3]> {
    let tile = Rect::between(0, 0, size as i32, (coverage.len() / size) as i32);
    let reach = width.max(CARRY) + SOFTENING as f64;
    // For each texel, the distance to the line and the direction across it.
    let mut nearest = vec![(reach, TileVector::zero()); coverage.len()];
    for pair in line.windows(2) {
        let area = Rect::around(pair.iter().map(|point| point.cast_unit()))
            .inflate(reach.ceil() as i32)
            .intersect(tile);
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let index = y as usize * size + x as usize;
                let centre = TilePoint::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let offset = centre - nearest_on_segment(centre, pair[0], pair[1]);
                let distance = offset.length();
                if distance < nearest[index].0 {
                    let sign = if coverage[index] > 127 { -1.0 } else { 1.0 };
                    let outward = if distance < 0.5 {
                        -inward(pair[1] - pair[0])
                    } else {
                        offset * (sign / distance)
                    };
                    nearest[index] = (distance, outward);
                }
            }
        }
    }
    let (distances, mut directions): (Vec<_>, Vec<_>) = nearest.into_iter().unzip();
    for step in [1, size].repeat(SOFTENING) {
        let near = |index: usize, other: usize| {
            directions.get(other).copied().unwrap_or(directions[index])
        };
        directions = (0..directions.len())
            .map(|at| {
                (near(at, at.wrapping_sub(step)) + directions[at] * 2.0 + near(at, at + step)) / 4.0
            })
            .collect();
    }
    let texel = |((&red, distance), outward): ((&u8, f64), TileVector)| {
        let depth = if red > 127 { distance } else { -distance };
        let steepness = if depth < -CARRY {
            0.0
        } else {
            RIM_SLOPE * profile((depth / width).min(1.0))
        };
        let slope = outward * (steepness * FRAC_1_SQRT_2);
        let level = |light: f64| (128.0 + light.clamp(-127.0, 127.0)).round() as u8;
        [red, level(-slope.x - slope.y), level(slope.x - slope.y)]
    };
    coverage
        .iter()
        .zip(distances)
        .zip(directions)
        .map(texel)
        .collect()
}
