//! Walks a piece in strips of blocks, and sorts them into outside, inside and near the outline.
//!
//! Only blocks near the outline cost more than a copy, and each of those measures itself against
//! the few segments that can be nearest to it.

use super::bins::{Bin, Bins, Reach};
use super::block::{BLOCK, Block, Nearest};
use super::shape::PieceShape;
use crate::geometry::Rect;
use fearless_simd::{Level as SimdLevel, Simd, dispatch};

/// Paints one layer of a piece.
pub(super) trait Brush {
    /// Paints `run` as if it lay deep inside the piece.
    fn fill<S: Simd>(&mut self, simd: S, run: Rect);
    /// Corrects a block, already filled, for the outline near it.
    fn refine<S: Simd>(&mut self, simd: S, block: &Block);
}

/// The smallest rect of whole blocks that holds `rect`.
pub(super) fn whole_blocks(rect: Rect) -> Rect {
    let down = |value: i32| value & !(BLOCK as i32 - 1);
    let up = |value: i32| down(value + BLOCK as i32 - 1);
    Rect::between(
        down(rect.x),
        down(rect.y),
        up(rect.right()),
        up(rect.bottom()),
    )
}

/// Calls `brush` for every block of `area`, which is of whole blocks, that is not far outside.
pub(super) fn scan(shape: &PieceShape, area: Rect, reach: Reach, brush: &mut impl Brush) {
    dispatch!(SimdLevel::new(), simd => scan_with(simd, shape, area, reach, brush));
}

#[inline(always)]
fn scan_with<S: Simd>(
    simd: S,
    shape: &PieceShape,
    area: Rect,
    reach: Reach,
    brush: &mut impl Brush,
) {
    let mut bins = Bins::new(shape, area, reach);
    let mut candidates = Vec::new();
    let mut sides = Vec::new();
    let left_of = |column: usize| area.x + (column * BLOCK) as i32;
    for y in (area.y..area.bottom()).step_by(BLOCK) {
        bins.sort_strip(simd, y);
        let touched = |bin: &Bin| bin.inside_bits != 0 || !bin.near.is_empty();
        let mut column = 0;
        for run in bins.strip().chunk_by(|a, b| touched(a) == touched(b)) {
            if touched(&run[0]) {
                brush.fill(
                    simd,
                    Rect::between(
                        left_of(column),
                        y,
                        left_of(column + run.len()),
                        y + BLOCK as i32,
                    ),
                );
            }
            column += run.len();
        }
        for (column, bin) in bins.strip().iter().enumerate() {
            if bin.near.is_empty() && matches!(bin.inside_bits, 0 | u64::MAX) {
                continue;
            }
            let x = left_of(column);
            let mut found = 0;
            for near in bin.near.chunk_by(|a, b| a.side == b.side) {
                bins.list_candidates(simd, near, [x, y], &mut candidates);
                if found == sides.len() {
                    sides.push(Nearest::EMPTY);
                }
                sides[found].side = near[0].side;
                sides[found].search(simd, &candidates);
                found += 1;
            }
            brush.refine(
                simd,
                &Block {
                    shape,
                    x,
                    y,
                    inside_bits: bin.inside_bits,
                    sides: &sides[..found],
                },
            );
        }
    }
}
