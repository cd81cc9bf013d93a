//! Points in their three spaces, whole-pixel sizes and rects, lines and rings.
//!
//! Only `+ - * /` and `sqrt` appear here. IEEE 754 fixes their results, so they give the same
//! bits on every machine.

pub(crate) mod areas;
mod buckets;
mod contour;
mod corners;
pub(crate) mod curves;
mod limits;
mod line;
mod neck;
mod rect;
mod ring;

pub(crate) use buckets::Buckets;
pub(crate) use contour::{Crack, Pixel};
pub(crate) use corners::Sharpness;
pub(crate) use limits::{MAX_PIXELS, check_size};
pub(crate) use line::{
    inward, line_length, lines_cross, nearest_on_segment, resample, simplified, simplify,
    squared_distance,
};
pub(crate) use neck::{Neck, narrowest_neck};
pub use rect::{Rect, Size};
pub(crate) use ring::{
    area_holds, centre_of_mass, centroid, chain, clip_ring, clip_ring_to_rect, closed_line,
    crossed_rows, crosses_left_of, crossing_column, ring_area, ring_holds, ring_of, ring_steps,
    smoothed, total_area,
};

use euclid::{Point2D, Vector2D};
use serde::{Deserialize, Serialize};

/// Pixels from the top left of the upright picture, y down.
pub(crate) struct PictureSpace;
/// Cells from the start of a piece's side: x runs along it from 0 to 1, y into the piece.
pub(crate) struct SideSpace;
/// Texels from the top left of one tile of a mask set, y down.
pub(crate) struct TileSpace;

pub(crate) type Point = Point2D<f64, PictureSpace>;
pub(crate) type Vector = Vector2D<f64, PictureSpace>;
pub(crate) type Bounds = euclid::Box2D<f64, PictureSpace>;
pub(crate) type SidePoint = Point2D<f64, SideSpace>;
pub(crate) type TilePoint = Point2D<f64, TileSpace>;
pub(crate) type TileVector = Vector2D<f64, TileSpace>;

/// Equal for points that are the same to the bit, as those that edges share are.
pub(crate) fn point_key(point: Point) -> [u64; 2] {
    point.to_array().map(f64::to_bits)
}

/// A point of a triangulation, with a number that says what it stands for.
pub(crate) struct Numbered(pub(crate) Point, pub(crate) usize);

impl spade::HasPosition for Numbered {
    type Scalar = f64;

    fn position(&self) -> spade::Point2<f64> {
        spade::Point2::new(self.0.x, self.0.y)
    }
}

/// A point in picture pixels, y down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// From the left.
    pub x: f64,
    /// From the top.
    pub y: f64,
}

/// Rounds to `decimals`, so that files are short and free of floating-point dust.
pub(crate) fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10u32.pow(decimals));
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

impl Position {
    /// To a ten-thousandth of a pixel.
    pub(crate) fn new(x: f64, y: f64) -> Self {
        Self {
            x: rounded(x, 4),
            y: rounded(y, 4),
        }
    }

    pub(crate) fn of(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}
