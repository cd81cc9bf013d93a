//! Walks a piece in strips of blocks, and sorts them into outside, inside and near the outline.
//!
//! Only blocks near the outline cost more than a copy, and each of those measures itself against
//! the few segments that can be nearest to it.

use super::band::{BLOCK, BLOCK_RADIUS, Band, Nearest, Segment};
use crate::cut::Shape;
use crate::geometry::Rect;
use fearless_simd::{Level, Simd, dispatch};

/// How far from the outline a layer differs from its plain inside and outside, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) inside: f32,
    pub(super) outside: f32,
}

/// Paints one layer of a piece.
pub(super) trait Brush {
    /// Paints `run` as if it lay deep inside the piece.
    fn fill(&mut self, run: Rect);
    /// Corrects a block, already filled, for the outline near it.
    fn refine<S: Simd>(&mut self, simd: S, band: &Band);
}

/// The smallest rect of whole blocks that holds `rect`.
pub(super) fn whole_blocks(rect: Rect) -> Rect {
    let down = |value: i32| value & !(BLOCK as i32 - 1);
    let up = |value: i32| down(value + BLOCK as i32 - 1);
    Rect::between(down(rect.x), down(rect.y), up(rect.right()), up(rect.bottom()))
}

/// Calls `brush` for every block of `area`, which is of whole blocks, that is not far outside.
pub(super) fn scan(shape: &Shape, area: Rect, reach: Reach, brush: &mut impl Brush) {
    dispatch!(Level::new(), simd => scan_with(simd, shape, area, reach, brush));
}

/// What one block of a strip knows of the outline.
#[derive(Clone, Default)]
struct Bin {
    inside_bits: u64,
    /// Rows in which a crossing left of this block flips it and all to its right.
    flips: u64,
    /// Segments within reach, in order, each with its distance from the block's centre.
    near: Vec<(u32, f32)>,
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, shape: &Shape, area: Rect, reach: Reach, brush: &mut impl Brush) {
    let segments = segments(shape);
    let columns = area.width as usize / BLOCK;
    // Two more take the crossings at and past the right edge.
    let mut bins = vec![Bin::default(); columns + 2];
    let mut candidates = Vec::new();
    let mut sides = Vec::new();
    let left_of = |column: usize| area.x + (column * BLOCK) as i32;
    for y in (area.y..area.bottom()).step_by(BLOCK) {
        sort_into_bins(&segments, area.x, y, reach, &mut bins);
        let touched = |bin: &Bin| bin.inside_bits != 0 || !bin.near.is_empty();
        let mut column = 0;
        for run in bins[..columns].chunk_by(|a, b| touched(a) == touched(b)) {
            if touched(&run[0]) {
                brush.fill(Rect::between(left_of(column), y, left_of(column + run.len()), y + BLOCK as i32));
            }
            column += run.len();
        }
        for (column, bin) in bins[..columns].iter().enumerate().filter(|(_, bin)| !bin.near.is_empty()) {
            let x = left_of(column);
            let mut found = 0;
            for side in bin.near.chunk_by(|a, b| segments[a.0 as usize].side == segments[b.0 as usize].side) {
                let farthest = side.iter().fold(f32::MAX, |least, near| if near.1 < least { near.1 } else { least })
                    + 2.0 * BLOCK_RADIUS;
                candidates.clear();
                for near in side.iter().filter(|near| near.1 <= farthest) {
                    let segment = &segments[near.0 as usize];
                    candidates.push((
                        [(segment.from.x - f64::from(x)) as f32, (segment.from.y - f64::from(y)) as f32],
                        segment,
                    ));
                }
                if found == sides.len() {
                    sides.push(Nearest::EMPTY);
                }
                sides[found].side = candidates[0].1.side;
                sides[found].search(simd, &candidates);
                found += 1;
            }
            brush.refine(simd, &Band { shape, x, y, inside_bits: bin.inside_bits, sides: &sides[..found] });
        }
    }
}

fn segments(shape: &Shape) -> Vec<Segment> {
    let mut segments = Vec::with_capacity(shape.sides.iter().map(|side| side.line.len()).sum());
    for (index, side) in shape.sides.iter().enumerate() {
        segments.extend(side.line.windows(2).zip(side.along.windows(2)).map(|(ends, along)| {
            let run = ends[1] - ends[0];
            Segment {
                from: ends[0],
                to: ends[1],
                run: run.to_f32().to_array(),
                inverse_squared_length: (1.0 / run.square_length().max(1e-12)) as f32,
                along: [along[0], along[1] - along[0]],
                side: index,
            }
        }));
    }
    segments
}

/// Fills `bins` for the strip whose top left pixel is (`left`, `top`).
#[inline(always)]
fn sort_into_bins(segments: &[Segment], left: i32, top: i32, reach: Reach, bins: &mut [Bin]) {
    const HALF: f64 = BLOCK as f64 / 2.0;
    for bin in bins.iter_mut() {
        (bin.inside_bits, bin.flips) = (0, 0);
        bin.near.clear();
    }
    let columns = bins.len() - 2;
    let (left, middle) = (f64::from(left), f64::from(top) + HALF);
    let farthest = reach.inside.max(reach.outside);
    let margin = f64::from(farthest) + HALF;
    for (index, segment) in segments.iter().enumerate() {
        let Segment { from, to, run, .. } = *segment;
        let (upper, lower) = if from.y < to.y { (from.y, to.y) } else { (to.y, from.y) };
        if lower < middle - margin || upper > middle + margin {
            continue;
        }
        // Each pixel's centre is inside if the outline crosses its row an odd number of times to its left.
        let row_below = |y: f64| (y - 0.5 - f64::from(top)).ceil().clamp(0.0, BLOCK as f64) as usize;
        for row in row_below(upper)..row_below(lower) {
            let crossing = from.x + (f64::from(top) + row as f64 + 0.5 - from.y) * ((to.x - from.x) / (to.y - from.y));
            let first = (((crossing - 0.5).ceil() - left) as usize).min(columns * BLOCK);
            bins[first / BLOCK].inside_bits ^= u64::from(0xffu8 << (first % BLOCK)) << (row * BLOCK);
            bins[first / BLOCK + 1].flips ^= 0xff << (row * BLOCK);
        }
        let (leftmost, rightmost) = if from.x < to.x { (from.x, to.x) } else { (to.x, from.x) };
        let column_after = |x: f64| (((x - left + HALF) / BLOCK as f64) as usize).min(columns);
        let (first, last) = (column_after(leftmost - margin), column_after(rightmost + margin));
        let (mut x, y) = ((left + HALF + (first * BLOCK) as f64 - from.x) as f32, (middle - from.y) as f32);
        for bin in &mut bins[first..last] {
            let share = ((x * run[0] + y * run[1]) * segment.inverse_squared_length).clamp(0.0, 1.0);
            let (offset_x, offset_y) = (x - share * run[0], y - share * run[1]);
            let distance = (offset_x * offset_x + offset_y * offset_y).sqrt();
            if distance <= farthest + BLOCK_RADIUS {
                bin.near.push((index as u32, distance));
            }
            x += BLOCK as f32;
        }
    }
    let mut flips = 0;
    for bin in bins {
        flips ^= bin.flips;
        bin.inside_bits ^= flips;
        let within = |reach: f32| bin.near.iter().any(|near| near.1 <= reach + BLOCK_RADIUS);
        if (bin.inside_bits == 0 && !within(reach.outside)) || (bin.inside_bits == u64::MAX && !within(reach.inside)) {
            bin.near.clear();
        }
    }
}
