//! Follows the cut through a tile's R channel, from the cell's left corner to its right one.

use super::sheet::Tile;
use crate::geometry::TilePoint;
use crate::geometry::{Crack, Pixel};

/// Why a tile holds no usable cut.
#[derive(Debug, PartialEq)]
pub(super) enum Untraceable {
    MissesLeftCorner,
    MissesRightCorner,
    LeavesTile,
}

/// The cut as found: one point for each texel, before smoothing.
pub(super) struct Trace {
    pub(super) points: Vec<TilePoint>,
    /// How far a point may lie from the line that the artist meant, in texels.
    pub(super) noise: f64,
}

/// How far a painted line may be from where it belongs, in texels: "a pixel or two" on a small
/// tile, and as much in proportion on a large one.
pub(super) fn slack(tile: Tile) -> f64 {
    (tile.layout.cell() * 0.012).max(3.0)
}

pub(super) fn trace(tile: Tile) -> Result<Trace, Untraceable> {
    let layout = tile.layout;
    let (start, end) = (layout.margin(), layout.margin() + layout.cell());
    let (first_column, last_column) = (start.ceil() as i32, end.floor() as i32 - 1);
    let rows = (start - slack(tile)).floor() as i32..=(start + slack(tile)).ceil() as i32;
    let row = rows
        .filter(|&y| tile.is_inside(first_column, y) && !tile.is_inside(first_column, y - 1))
        .min_by_key(|&y| (y - start as i32).abs())
        .ok_or(Untraceable::MissesLeftCorner)?;

    // Walk the cracks between texels with the piece on the right hand.
    let mut crack = Crack::above((first_column, row));
    let mut points = vec![TilePoint::new(start, start)];
    let mut soft_points = 0;
    let within = |(x, y): Pixel| x.min(y) >= 0 && x.max(y) < layout.size as i32;
    // A line longer than this is noise or a loop round a speck.
    for _ in 0..layout.size * 16 {
        let Crack { inside, outside } = crack;
        if let Some(point) = crossing(tile, crack) {
            soft_points += usize::from(
                [inside, outside]
                    .iter()
                    .any(|&(x, y)| (8..248).contains(&tile.texel(x, y)[0])),
            );
            points.push(point);
        }

        if inside.0 == last_column
            && crack.ahead() == (1, 0)
            && (f64::from(inside.1) - start).abs() <= slack(tile)
        {
            points.push(TilePoint::new(end, start));
            let hard_edged = soft_points * 10 < points.len();
            return Ok(Trace {
                points: meet_corners(points),
                noise: if hard_edged { 0.5 } else { 0.04 },
            });
        }
        crack = crack.next(|(x, y)| tile.is_inside(x, y));
        if !within(crack.inside) || !within(crack.outside) {
            let off_right = crack.inside.0 >= layout.size as i32;
            return Err(if off_right {
                Untraceable::MissesRightCorner
            } else {
                Untraceable::LeavesTile
            });
        }
    }
    Err(Untraceable::MissesRightCorner)
}

/// Where R crosses half between two adjacent texels. `None` where the line runs more along the
/// pair than across it, as the crossing is then badly placed and its neighbours serve.
fn crossing(tile: Tile, crack: Crack) -> Option<TilePoint> {
    let Crack { inside, outside } = crack;
    let out = (outside.0 - inside.0, outside.1 - inside.1);
    let coverage = |steps: i32, aside: i32| {
        f64::from(
            tile.texel(
                inside.0 + out.0 * steps + out.1 * aside,
                inside.1 + out.1 * steps + out.0 * aside,
            )[0],
        ) / 255.0
    };
    let run = [-1, 0, 1, 2].map(|steps| coverage(steps, 0));
    let sideways = (coverage(0, 1) + coverage(1, 1) - coverage(0, -1) - coverage(1, -1)).abs();
    if sideways > 1.2 * (run[0] + run[1] - run[2] - run[3]) {
        return None;
    }
    // Summed coverage places a sharp edge exactly, where interpolation is up to 0.09 texel off.
    let sharp = run[0] > 0.98 && run[3] < 0.02;
    let offset = if sharp {
        run.iter().sum::<f64>() - 1.5
    } else {
        (run[1] - 0.5) / (run[1] - run[2])
    };
    Some(crack.point(offset))
}

/// Eases a line that passes beside the cell's corners, its first and last points, onto them.
fn meet_corners(mut points: Vec<TilePoint>) -> Vec<TilePoint> {
    let last = points.len() - 1;
    let ease = last / 8;
    if ease < 3 {
        return points;
    }
    // The miss is read off the line's own course, so a shoulder that merely slopes stays put.
    let miss = |corner: TilePoint, near: TilePoint, far: TilePoint| {
        let slope = if (far.x - near.x).abs() < 1.0 {
            0.0
        } else {
            (far.y - near.y) / (far.x - near.x)
        };
        near.y + slope * (corner.x - near.x) - corner.y
    };
    let left = miss(points[0], points[1], points[4]);
    let right = miss(points[last], points[last - 1], points[last - 4]);
    for step in 1..ease {
        let share = 1.0 - step as f64 / ease as f64;
        let share = share * share * (3.0 - 2.0 * share);
        points[step].y -= left * share;
        points[last - step].y -= right * share;
    }
    points
}
