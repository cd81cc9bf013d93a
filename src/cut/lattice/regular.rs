//! The hexagon and Cairo lattices, laid so that the border leaves whole cells and exact halves.

use super::best_repeat;
use crate::geometry::{Point, Size, clip_ring_to_rect};

/// Rows of hexagons with a point at the top. Every other row starts and ends with a half.
pub(super) fn hexagons(size: Size, pieces: u32) -> Vec<Vec<Point>> {
    let (columns, rows) = best_repeat(
        size,
        pieces,
        |columns, rows| columns * rows + rows / 2,
        |columns, rows| columns / (rows * 0.75f64.sqrt()),
    );
    let place = |half_column: i64, line: u32, lift: f64| {
        // The lines between rows zigzag by a sixth of a row, except along the border.
        let y = f64::from(line) + if line == 0 || line == rows { 0.0 } else { lift / 6.0 };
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
        clip_ring_to_rect(&corners.map(|(x, line, lift)| place(x, line, lift)), size.rect())
    };
    (0..rows).flat_map(|row| (0..columns + row % 2).map(move |column| cell(row, column))).collect()
}

/// A chequerboard of squares, each with a bar in its middle that lies across or upright in turn.
/// Each pentagon straddles the side between two squares. The border runs through the squares' centres.
pub(super) fn pentagons(size: Size, pieces: u32) -> Vec<Vec<Point>> {
    /// Half a bar, in squares. The classic tiling has 0.21; at this length all five sides are equal, so all tabs are.
    const BAR: f64 = 0.274;
    let (across, down) =
        best_repeat(size, pieces, |across, down| 2 * across * down + across + down, |across, down| across / down);
    let place = |(x, y): (f64, f64)| {
        Point::new(x * f64::from(size.width) / f64::from(across), y * f64::from(size.height) / f64::from(down))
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
        let corners = [(BAR - 0.5, 0.0), (0.0, -0.5), (0.5, -BAR), (0.5, BAR), (0.0, 0.5)];
        clip_ring_to_rect(
            &corners.map(|(ahead, aside)| place((x + ahead * u - aside * v, y + ahead * v + aside * u))),
            size.rect(),
        )
    };
    (0..=2 * down)
        .flat_map(|half_y| {
            (0..=2 * across).filter(move |half_x| (half_x + half_y) % 2 == 1).map(move |half_x| cell(half_x, half_y))
        })
        .collect()
}
