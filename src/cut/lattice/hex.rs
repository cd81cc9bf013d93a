//! Hexagons, laid so that the border leaves whole cells and exact halves.

use super::repeat::best_repeat;
use super::{Cells, Kind, Manner};
use crate::geometry::{Point, Size, clip_ring_to_rect};

pub(super) const KIND: Kind = Kind {
    cells: Cells::Regular(hexagons),
    manner: Manner {
        joint: 0.62,
        ..Manner::USUAL
    },
};

/// Rows of hexagons with a point at the top. Every other row starts and ends with a half.
fn hexagons(size: Size, pieces: u32) -> Vec<Vec<Point>> {
    let (columns, rows) = best_repeat(
        size,
        pieces,
        |columns, rows| columns * rows + rows / 2,
        |columns, rows| columns / (rows * 0.75f64.sqrt()),
    );
    let place = |half_column: i64, line: u32, lift: f64| {
        // The lines between rows zigzag by a sixth of a row, except along the border.
        let y = f64::from(line)
            + if line == 0 || line == rows {
                0.0
            } else {
                lift / 6.0
            };
        Point::new(
            half_column as f64 / 2.0 * f64::from(size.width) / f64::from(columns),
            y * f64::from(size.height) / f64::from(rows),
        )
    };
    let cell = |row: u32, column: u32| {
        let x = 2 * i64::from(column) - i64::from(row % 2);
        let corners = [
            (x, row, 1.0),
            (x + 1, row, -1.0),
            (x + 2, row, 1.0),
            (x + 2, row + 1, -1.0),
            (x + 1, row + 1, 1.0),
            (x, row + 1, -1.0),
        ];
        clip_ring_to_rect(
            &corners.map(|(x, line, lift)| place(x, line, lift)),
            size.rect(),
        )
    };
    (0..rows)
        .flat_map(|row| (0..columns + row % 2).map(move |column| cell(row, column)))
        .collect()
}
