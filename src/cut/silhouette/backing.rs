//! The outline of a sticker: one smooth shape round all parts of a silhouette. Saved games depend on every number here.

use crate::geometry::{
    Bounds, Point, Rect, areas, closed_line, resample, ring_area, simplified, smoothed,
};
use spade::{DelaunayTriangulation, Point2, Triangulation};

/// The margin in cells, and its least and most as shares of the silhouette's longer side.
const MARGIN: f64 = 0.3;
const MARGINS: [f64; 2] = [0.02, 0.07];
/// For each try, how many margins wide the margin is, and the radius of its hollows.
const TRIES: [[f64; 2]; 4] = [[1.0, 1.5], [1.0, 4.0], [1.5, 8.0], [1.5, 20.0]];
/// With more islands than this, only their hull is tried.
const MOST_ISLANDS: usize = 2000;

/// From the closest fit to the widest. Each is one clockwise ring.
pub(in crate::cut) fn backings(
    contours: &[Vec<Point>],
    pieces: u32,
) -> impl Iterator<Item = Vec<Point>> {
    let bounds = Bounds::from_points(contours.iter().flatten());
    let longer = bounds.width().max(bounds.height());
    let margin = (MARGIN * (bounds.area() / 2.0 / f64::from(pieces)).sqrt())
        .clamp(MARGINS[0] * longer, MARGINS[1] * longer);
    let coarse = |ring: &Vec<Point>| {
        let coarse = simplified(ring, margin / 24.0);
        if ring_area(&coarse) > margin * margin / 50.0 {
            coarse
        } else {
            Rect::around(ring.iter().copied()).ring()
        }
    };
    let islands: Vec<_> = contours
        .iter()
        .filter(|ring| ring_area(ring) > 0.0)
        .map(coarse)
        .collect();
    let hull = hull(islands.iter().flatten());
    let tries = if islands.len() > MOST_ISLANDS {
        &[]
    } else {
        &TRIES[..]
    };
    let close = tries.iter().filter_map(move |[wide, hollow]| {
        sticker(
            &areas::union(&islands).concat(),
            wide * margin,
            hollow * margin,
        )
    });
    close.chain(
        [1.0, 2.0, 4.0, 8.0]
            .into_iter()
            .filter_map(move |wide| sticker(std::slice::from_ref(&hull), wide * margin, 0.0)),
    )
}

/// None if it falls into parts.
fn sticker(islands: &[Vec<Point>], margin: f64, hollow: f64) -> Option<Vec<Point>> {
    let only_outline =
        |area: Vec<areas::Island>| <[_; 1]>::try_from(area).ok()?.into_iter().flatten().next();
    let wide = only_outline(areas::grown(islands, margin + hollow))?;
    // Shrinking past the margin and growing back rounds the points too, and refuses a thin waist.
    let tight = only_outline(areas::grown(&[wide], -hollow - margin / 2.0))?;
    let round = only_outline(areas::grown(
        &[simplified(&tight, margin / 500.0)],
        margin / 2.0,
    ))?;
    // The coarse islands leave flats, which this evens out over about half a margin.
    let mut even = resample(&closed_line(&round), margin / 6.0);
    even.pop();
    Some(smoothed(&even, 24, None))
}

fn hull<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let points = points.map(|point| Point2::new(point.x, point.y)).collect();
    let mesh = DelaunayTriangulation::<Point2<f64>>::bulk_load(points).unwrap_or_default();
    let mut hull: Vec<_> = mesh
        .convex_hull()
        .map(|edge| Point::new(edge.from().position().x, edge.from().position().y))
        .collect();
    hull.reverse();
    hull
}
