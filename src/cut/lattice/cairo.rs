//! The pentagons of the Cairo tiling, laid so that the border leaves whole cells and exact halves.

use super::repeat::best_repeat;
use super::{Cells, Kind, Manner};
use crate::geometry::{Point, Rect, Size, clip_ring_to_rect};

pub(super) const KIND: Kind = Kind {
    cells: Cells::Regular(pentagons),
    manner: Manner {
        joint: 0.72,
        ..Manner::USUAL
    },
};

/// A chequerboard of squares, each with a bar in its middle that lies across or upright in turn.
/// Each pentagon straddles the side between two squares. The border runs through the squares' centres.
fn pentagons(size: Size, pieces: u32) -> Vec<Vec<Point>> {
    /// Half a bar, in squares. The classic tiling has 0.21; at this length all five sides are equal, so all tabs are.
    const BAR: f64 = 0.274;
    // The smallest repeat has four cells, so fewer are strips across the longer side.
    if pieces < 3 {
        let strip = |at: u32| {
            let [start, end] =
                [at, at + 1].map(|at| (size.width.max(size.height) * at / pieces) as i32);
            let whole = size.rect();
            if size.width >= size.height {
                Rect::between(start, 0, end, whole.bottom())
            } else {
                Rect::between(0, start, whole.right(), end)
            }
        };
        return (0..pieces).map(|at| strip(at).ring()).collect();
    }
    let (across, down) = best_repeat(
        size,
        pieces,
        |across, down| 2 * across * down + across + down,
        |across, down| across / down,
    );
    let place = |(x, y): (f64, f64)| {
        Point::new(
            x * f64::from(size.width) / f64::from(across),
            y * f64::from(size.height) / f64::from(down),
        )
    };
    let cell = |half_x: u32, half_y: u32| {
        let (x, y) = (f64::from(half_x) / 2.0, f64::from(half_y) / 2.0);
        // From the middle of the straddled side towards the square whose bar is this pentagon's base.
        let first_lies_across = (half_x / 2 + half_y / 2).is_multiple_of(2);
        let (u, v) = match (half_x % 2 == 1, first_lies_across) {
            (true, true) => (1.0, 0.0),
            (true, false) => (-1.0, 0.0),
            (false, true) => (0.0, -1.0),
            (false, false) => (0.0, 1.0),
        };
        let corners = [
            (BAR - 0.5, 0.0),
            (0.0, -0.5),
            (0.5, -BAR),
            (0.5, BAR),
            (0.0, 0.5),
        ];
        clip_ring_to_rect(
            &corners.map(|(ahead, aside)| {
                place((x + ahead * u - aside * v, y + ahead * v + aside * u))
            }),
            size.rect(),
        )
    };
    let mut cells = Vec::new();
    for half_y in 0..=2 * down {
        let straddled = (0..=2 * across).filter(|half_x| (half_x + half_y) % 2 == 1);
        cells.extend(straddled.map(|half_x| cell(half_x, half_y)));
    }
    cells
}
