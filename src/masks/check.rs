//! The rules that a mask set's tiles must keep to fit together.

use super::line::{CutLine, blank_of};
use super::sheet::Tile;
use super::trace::slack;
use crate::geometry::{SidePoint, inward, lines_cross};

/// How closely the checks follow a line, in cells.
const TOLERANCE: f64 = 0.002;

/// Whether the tile's R crosses half near `line`, and has the piece on its right, all the way.
pub(super) fn follows(tile: Tile, line: &[SidePoint]) -> bool {
    let stride = (line.len() / 200).max(1);
    let reach = (slack(tile) + 1.0) as i32;
    let stations: Vec<_> = line
        .iter()
        .step_by(stride)
        .map(|&point| tile.layout.to_tile(point))
        .collect();
    let misses = stations.windows(3).filter(|near| {
        let normal = inward(near[2] - near[0]);
        let inside = |depth: i32| tile.at(near[1] + normal * f64::from(depth))[0] > 127;
        !(-reach..reach).any(|depth| !inside(depth) && inside(depth + 1))
    });
    // A few misses are a speck on the line, or the tip of a sharp corner.
    misses.count() * 25 <= stations.len()
}

/// How far a line keeps from the diagonals of the two cells that it parts, in cells, from a
/// tenth of the way along. Lines that all keep `d` from them keep `2d` from each other there.
pub(super) fn clearance(line: &[SidePoint]) -> f64 {
    let room = |point: &SidePoint| {
        let along = point.x.min(1.0 - point.x);
        let to_diagonal = (along - point.y.abs()) * std::f64::consts::FRAC_1_SQRT_2;
        // Near a corner the diagonals close in, and the room asked for shrinks with them.
        if along < 1e-9 && point.y.abs() < 1e-9 {
            f64::MAX
        } else {
            to_diagonal / (along.max(point.y.abs()) * 10.0).min(1.0)
        }
    };
    line.iter().map(room).fold(f64::MAX, f64::min)
}

/// Two themes whose lines would cross on adjacent sides of a piece.
pub(super) fn crossing_themes(lines: &[CutLine]) -> Option<(usize, usize)> {
    let risky: Vec<_> = lines
        .iter()
        .map(|line| clearance(&line.points) <= 0.0)
        .collect();
    if !risky.contains(&true) {
        return None;
    }
    let both_kinds = |line: &CutLine| {
        let tab = line.simplified(TOLERANCE, 1.0, 0.0).points;
        [blank_of(&tab), tab]
    };
    let sides: Vec<_> = lines.iter().map(both_kinds).collect();
    let as_right_side = |side: &Vec<SidePoint>| {
        side.iter()
            .map(|point| SidePoint::new(1.0 - point.y, point.x))
            .collect::<Vec<_>>()
    };
    let right_sides: Vec<_> = sides
        .iter()
        .map(|kinds| kinds.each_ref().map(as_right_side))
        .collect();
    let mut pairs =
        (0..lines.len()).flat_map(|top| (0..lines.len()).map(move |right| (top, right)));
    pairs.find(|&(top, right)| {
        (risky[top] || risky[right])
            && sides[top]
                .iter()
                .any(|a| right_sides[right].iter().any(|b| lines_cross(a, b)))
    })
}
