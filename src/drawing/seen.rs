//! The one shape that a person sees in a drawing.

use super::Area;
use super::svg::{Drawing, DrawnPath, TOLERANCE};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geometry::areas::{self, Island};
use crate::geometry::{Bounds, Point, ring_area, simplified, total_area};
use std::path::Path;

/// The gaps in an outline that are tried, as shares of its longer side.
const GAPS: [f64; 5] = [0.002, 0.03, 0.06, 0.1, 0.16];

/// All that it fills, strokes or outlines, but for a backdrop.
pub(super) fn area(mut drawing: Drawing, path: &Path) -> Result<Area> {
    if has_backdrop(&drawing.paths) && drawing.paths.remove(0).fill_color != Some(Color([255; 4])) {
        let note = "its rectangle is taken as a backdrop, and what lies on that as the shape. For the rectangle itself, give it a stroke";
        drawing.notes.push(note.into());
    }
    let (mut parts, mut open) = (Vec::new(), Vec::new());
    for path in drawing.paths.iter().filter(|path| !path.is_hole()) {
        let ink = path
            .stroke_width
            .map_or(Vec::new(), |width| areas::stroked(&path.lines, width));
        if path.is_filled() || path.is_closed() {
            parts.extend(path.area().into_iter().chain(ink));
        } else {
            open.extend(ink);
        }
    }
    let rings = [
        parts.concat(),
        filled_in(areas::union(&open.concat()).concat()),
    ]
    .concat();
    let holes = drawing
        .paths
        .iter()
        .filter(|path| path.is_hole())
        .flat_map(DrawnPath::area);
    let whole = Area::new(areas::without(&rings, &Vec::from_iter(holes).concat()).concat());
    if whole.rings.is_empty() {
        return Err(Error::input(
            path,
            "it has no filled or closed shape",
            "Draw one, and turn any text into paths.",
        ));
    }
    let tolerance = TOLERANCE * whole.size.x.max(whole.size.y) / 2.0;
    let area = Area::new(
        whole
            .rings
            .iter()
            .map(|ring| simplified(ring, tolerance))
            .collect(),
    );
    Ok(Area {
        width_mm: drawing.millimetres.map(|unit| unit * area.size.x),
        notes: drawing.notes,
        ..area
    })
}

/// Whether the lowest path is a bare rectangle, with all others on it and one of them in another colour.
pub(super) fn has_backdrop(paths: &[DrawnPath]) -> bool {
    /// The share of its bounds that a rectangle fills, even with round corners.
    const FULL: f64 = 0.94;
    let Some((lowest, rest)) = paths.split_first() else {
        return false;
    };
    let bounds = Bounds::from_points(lowest.lines.iter().flatten());
    let slack = 0.01 * bounds.width();
    let on_it = Bounds::from_points(rest.iter().flat_map(|path| path.lines.iter().flatten()));
    !lowest.is_stroked()
        && rest
            .iter()
            .any(|path| path.is_stroked() || path.fill_color != lowest.fill_color)
        && bounds.inflate(slack, slack).contains_box(&on_it)
        && total_area(&lowest.area().concat()) > FULL * bounds.area()
}

/// With what open strokes enclose, once the gaps between them are closed. Strokes that enclose little stay as they are.
fn filled_in(ink: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    if ink.is_empty() {
        return ink;
    }
    let size = Bounds::from_points(ink.iter().flatten()).size();
    let tries = GAPS.map(|gap| closed(&ink, gap * size.width.max(size.height), 0.5));
    let most = total_area(&tries[GAPS.len() - 1]);
    if most < 1.5 * total_area(&ink) {
        return ink;
    }
    let enough = tries
        .into_iter()
        .find(|rings| total_area(rings) > 0.8 * most);
    [ink, enough.unwrap_or_default()].concat()
}

/// The outlines of an area whose gaps under `gap` and whose holes are filled. It is grown by half of that, and shrunk by the share `back`.
pub(super) fn closed(rings: &[Vec<Point>], gap: f64, back: f64) -> Vec<Vec<Point>> {
    let outlines = |islands: Vec<Island>| -> Vec<_> {
        let rings = islands
            .into_iter()
            .flat_map(|island| island.into_iter().next());
        rings.filter(|ring| ring_area(ring) > 0.0).collect()
    };
    let rings: Vec<_> = rings
        .iter()
        .map(|ring| simplified(ring, gap / 400.0))
        .collect();
    outlines(areas::grown(
        &outlines(areas::grown(&rings, gap / 2.0)),
        -back * gap,
    ))
}
