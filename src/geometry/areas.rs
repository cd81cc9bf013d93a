//! Unions, offsets and slices of areas. They are worked in whole numbers, so lines may touch and run along each other.
//!
//! An area is a list of rings: clockwise round islands, and the other way round holes.

use super::{Point, lines_cross, ring_steps};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::OverlayOptions;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::float::slice::FloatSlice;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, OutlineStyle, StrokeStyle};

/// An outline, and then its holes. No ring repeats its first point.
pub(crate) type Island = Vec<Vec<Point>>;

/// Radians between the points of a rounded corner.
const ARC_STEP: f64 = 0.08;

fn plain(rings: &[Vec<Point>]) -> Vec<Vec<[f64; 2]>> {
    rings
        .iter()
        .map(|ring| ring.iter().map(|point| point.to_array()).collect())
        .collect()
}

fn islands(shapes: Vec<Vec<Vec<[f64; 2]>>>) -> Vec<Island> {
    let ring = |ring: Vec<[f64; 2]>| ring.into_iter().map(Point::from).collect();
    shapes
        .into_iter()
        .map(|shape| shape.into_iter().map(ring).collect())
        .collect()
}

/// All that the rings wind round.
pub(crate) fn union(rings: &[Vec<Point>]) -> Vec<Island> {
    islands(plain(rings).simplify_shape(FillRule::NonZero))
}

/// All that lies within an odd number of the rings.
pub(crate) fn even_odd(rings: &[Vec<Point>]) -> Vec<Island> {
    islands(plain(rings).simplify_shape(FillRule::EvenOdd))
}

pub(crate) fn without(area: &[Vec<Point>], removed: &[Vec<Point>]) -> Vec<Island> {
    islands(plain(area).overlay(&plain(removed), OverlayRule::Difference, FillRule::NonZero))
}

/// With round corners. A negative distance shrinks it.
pub(crate) fn grown(area: &[Vec<Point>], distance: f64) -> Vec<Island> {
    islands(plain(area).outline(&OutlineStyle::new(distance).line_join(LineJoin::Round(ARC_STEP))))
}

/// The same with sharp corners, but for those under 30°.
pub(crate) fn grown_with_corners(area: &[Vec<Point>], distance: f64) -> Vec<Island> {
    let join = LineJoin::Miter(std::f64::consts::FRAC_PI_6);
    islands(plain(area).outline(&OutlineStyle::new(distance).line_join(join)))
}

/// What a round pen covers along the lines.
pub(crate) fn stroked(lines: &[Vec<Point>], width: f64) -> Vec<Island> {
    let cap = || LineCap::Round(ARC_STEP);
    let style = StrokeStyle::new(width)
        .line_join(LineJoin::Round(ARC_STEP))
        .start_cap(cap())
        .end_cap(cap());
    islands(plain(lines).stroke(style, false))
}

/// The parts that `lines` cut an area into. Neighbours have the same points along what they share.
pub(crate) fn sliced(area: &[Vec<Point>], lines: &[Vec<Point>]) -> Vec<Island> {
    let mut options = OverlayOptions::default();
    options.preserve_input_collinear = true;
    options.preserve_output_collinear = true;
    options.clean_result = false;
    islands(plain(area).slice_custom_by(
        &plain(lines),
        FillRule::NonZero,
        options,
        Default::default(),
    ))
}

/// Whether any ring crosses itself or another.
pub(crate) fn any_cross(rings: &[Vec<Point>]) -> bool {
    let sides = rings.iter().flat_map(|ring| ring_steps(ring));
    let mut sides: Vec<_> = sides
        .map(|ends| (euclid::Box2D::from_points(ends), ends))
        .collect();
    sides.sort_unstable_by(|(a, _), (b, _)| a.min.x.total_cmp(&b.min.x));
    sides.iter().enumerate().any(|(index, (bounds, ends))| {
        let mut beside = sides[index + 1..]
            .iter()
            .take_while(|(other, _)| other.min.x <= bounds.max.x);
        beside.any(|(other, other_ends)| {
            other.min.y <= bounds.max.y
                && other.max.y >= bounds.min.y
                && lines_cross(ends, other_ends)
        })
    })
}
