//! A drawing whose pieces are what its lines enclose.

use super::faces::{Face, Faces, SLIVER, enclosed, inside_point};
use super::svg::DrawnPath;
use crate::error::{Error, Result};
use crate::geometry::areas::Island;
use crate::geometry::{
    Bounds, Buckets, Point, Vector, area_holds, closed_line, line_length, resample, ring_area,
    ring_of, ring_steps, rounded, squared_distance, total_area,
};
use rayon::prelude::*;
use std::path::Path;

/// The widest gap that is closed, in cells and as a share of the drawing's longer side.
const GAP: f64 = 0.05;
const WIDEST_GAP: f64 = 0.005;
/// A line that runs this many cells without parting two regions was meant to part them, or is no cut at all.
const LOOSE: f64 = 0.6;
/// A region that is thinner than this many cells lies between two copies of one line.
pub(super) const HAIR: f64 = GAP / 4.0;
/// The lines of 100,000 pieces with their tabs are under this many gaps long.
const LONGEST: f64 = 2e7;

pub(super) fn encloses_nothing(path: &Path) -> Error {
    Error::input(
        path,
        "its lines enclose nothing",
        "Draw the pieces as paths that meet, and turn any text into paths.",
    )
}

fn too_many(path: &Path) -> Error {
    let cause = "its lines enclose far more regions than the limit of 100,000 pieces";
    Error::input(
        path,
        cause,
        "Draw fewer, or give `pick` the colour or layer of the cut.",
    )
}

/// Whether its area is over `least` for each unit of its outline.
pub(super) fn is_wide(region: &Island, least: f64) -> bool {
    total_area(region) > least * region.iter().map(|ring| line_length(ring)).sum::<f64>()
}

pub(super) fn faces(
    mut paths: Vec<DrawnPath>,
    page: Bounds,
    path: &Path,
    notes: &mut Vec<String>,
) -> Result<Faces> {
    let is_artwork = |path: &DrawnPath| !path.is_stroked() && !path.is_hole();
    if paths.iter().any(DrawnPath::is_stroked) && paths.iter().any(is_artwork) {
        paths.retain(|path| !is_artwork(path));
        notes.push("its lines are the cut, and what it only fills is taken as artwork. For those fills, give `pick` their colour or layer".into());
    }
    for line in paths
        .iter_mut()
        .filter(|path| !path.is_stroked())
        .flat_map(|path| &mut path.lines)
    {
        line.push(line[0]);
        line.dedup();
    }
    let mut lines: Vec<_> = paths.iter().flat_map(|path| path.lines.clone()).collect();
    let bounds = Bounds::from_points(lines.iter().flatten());
    if lines.is_empty() {
        return Err(encloses_nothing(path));
    }
    let sheet = if bounds.is_empty() { page } else { bounds };
    // On a grid of squares, the lines are twice as long as the area over a square's side.
    let length: f64 = lines.iter().map(|line| line_length(line)).sum();
    let cell = 2.0 * sheet.area() / length;
    let gap = (GAP * cell).min(WIDEST_GAP * sheet.width().max(sheet.height()));
    if length > LONGEST * gap {
        return Err(too_many(path));
    }
    let open: Vec<_> = lines
        .iter()
        .filter(|line| line.first() != line.last())
        .cloned()
        .collect();
    lines.extend(bridges(&open, gap));

    let mut all = enclosed(&lines);
    let mut loose = loose_ends(&open, &all, gap, LOOSE * cell);
    if let Some(border) = missing_border(&loose, [(page, 2), (bounds, 4)], gap) {
        lines.push(closed_line(&ring_of(border)));
        all = enclosed(&lines);
        loose = loose_ends(&open, &all, gap, LOOSE * cell);
    }
    let mut all = without_holes(all, &paths);
    all.iter_mut()
        .for_each(|region| region.retain(|ring| ring_area(ring) != 0.0));
    all.retain(|region| !region.is_empty());
    let wide = || {
        all.iter()
            .filter(|region| is_wide(region, gap / 4.0))
            .map(|region| total_area(region))
    };
    let usual = usual_area(wide().collect()).ok_or_else(|| encloses_nothing(path))?;
    if let Some((end, _)) = loose.iter().find(|(_, run)| *run > LOOSE * usual.sqrt()) {
        let [x, y] =
            [end.x / page.width(), end.y / page.height()].map(|share| rounded(100.0 * share, 1));
        let cause = format!(
            "a line ends {x}% across and {y}% down the page without meeting another, so it parts no pieces"
        );
        return Err(Error::input(
            path,
            cause,
            "Join it up or delete it, or give `pick` the colour or layer of the cut.",
        ));
    }
    let crumbs = wide().filter(|&area| area < SLIVER * usual).count();
    if crumbs > 0 {
        notes.push(format!(
            "regions that are too small for a piece go to their neighbours ({crumbs} in all)"
        ));
    }
    let face = |(piece, rings): (usize, Island)| Face {
        is_sliver: !is_wide(&rings, gap / 4.0) || total_area(&rings) < SLIVER * usual,
        rings,
        piece,
        name: None,
    };
    Ok(Faces {
        all: all.into_iter().enumerate().map(face).collect(),
    })
}

/// The median, with each region counted by its width. Neither many crumbs nor one large surround can then decide it.
fn usual_area(mut areas: Vec<f64>) -> Option<f64> {
    areas.sort_by(f64::total_cmp);
    let mut left = areas.iter().map(|area| area.sqrt()).sum::<f64>() / 2.0;
    areas.into_iter().find(|area| {
        left -= area.sqrt();
        left <= 0.0
    })
}

/// Short lines that join ends which nearly meet, and carry each other end on a little.
fn bridges(open: &[Vec<Point>], gap: f64) -> Vec<Vec<Point>> {
    let ends: Vec<_> = open
        .iter()
        .flat_map(|line| {
            [
                [line[0], line[1]],
                [line[line.len() - 1], line[line.len() - 2]],
            ]
        })
        .collect();
    let buckets = Buckets::new(gap, ends.iter().map(|&[end, _]| [end]));
    let mut bridges = Vec::new();
    for (index, &[end, before]) in ends.iter().enumerate() {
        let mut near = buckets.near([end - Vector::splat(gap), end + Vector::splat(gap)]);
        near.retain(|&other| other != index && ends[other][0].distance_to(end) < gap);
        // Each is joined to the first of them, so that a crowd of ends makes no web.
        bridges.extend(near.first().map(|&other| vec![end, ends[other][0]]));
        // Copies of one line meet each other, and must still be carried on.
        let heading = (end - before).normalize();
        let is_copy =
            |&other: &usize| (ends[other][0] - ends[other][1]).normalize().dot(heading) > 0.95;
        if near.iter().all(is_copy) {
            bridges.push(vec![end, end + heading * gap]);
        }
    }
    bridges.retain(|bridge| bridge[0] != bridge[1]);
    bridges
}

/// Each end from which its line runs over `least` without parting two regions, and how far it does.
fn loose_ends(open: &[Vec<Point>], regions: &[Island], gap: f64, least: f64) -> Vec<(Point, f64)> {
    if open.is_empty() {
        return Vec::new();
    }
    let rings = regions.iter().flatten();
    // A long slanting side would fill all the buckets of its bounds.
    let pitch = 8.0 * gap;
    let mut sides: Vec<[Point; 2]> = Vec::new();
    for side in rings.flat_map(|ring| ring_steps(ring)) {
        sides.extend(resample(&side, pitch).array_windows());
    }
    let buckets = Buckets::new(pitch, sides.iter().copied());
    // A near copy of a cut is that cut.
    let reach = gap / 4.0;
    let is_cut = |&point: &Point| {
        let near = buckets.near([point - Vector::splat(reach), point + Vector::splat(reach)]);
        near.into_iter()
            .any(|side| squared_distance(point, sides[side][0], sides[side][1]) < reach * reach)
    };
    let of_line = |line: &Vec<Point>| {
        let steps = resample(line, gap);
        let free = [
            steps.iter().position(is_cut),
            steps.iter().rev().position(is_cut),
        ];
        let [first, last] = free.map(|count| count.unwrap_or(steps.len()) as f64 * gap);
        [(line[0], first), (line[line.len() - 1], last)]
    };
    open.par_iter()
        .flat_map_iter(of_line)
        .filter(|(_, run)| *run > least / 2.0)
        .collect()
}

/// The first of the rects on whose sides at least so many lines end loose, and most do.
fn missing_border(loose: &[(Point, f64)], rects: [(Bounds, usize); 2], gap: f64) -> Option<Bounds> {
    rects
        .into_iter()
        .filter(|(rect, _)| !rect.is_empty())
        .find(|&(rect, least)| {
            let is_on_side = |(end, _): &&(Point, f64)| {
                rect.inflate(gap, gap).contains(*end) && !rect.inflate(-gap, -gap).contains(*end)
            };
            let count = loose.iter().filter(is_on_side).count();
            count >= least && 2 * count > loose.len()
        })
        .map(|(rect, _)| rect)
}

/// Whether the pieces were drawn one by one. A few closed paths that cross, such as rings and a frame, enclose far more regions than that.
fn has_a_path_for_each_piece(regions: &[Island], paths: &[DrawnPath]) -> bool {
    /// A region with no more points than this is a crack between two paths, and no piece.
    const CRACK_POINTS: usize = 12;
    /// Where paths overlap a little, they enclose some regions besides their own.
    const MOST_REGIONS_FOR_A_PATH: usize = 2;
    let pieces = regions
        .iter()
        .filter(|region| region[0].len() > CRACK_POINTS);
    paths.iter().all(DrawnPath::is_closed)
        && pieces.count() <= MOST_REGIONS_FOR_A_PATH * paths.len()
}

/// Leaves out what is marked as a hole. Where each piece is a closed path, so is all that lies in none.
fn without_holes(mut regions: Vec<Island>, paths: &[DrawnPath]) -> Vec<Island> {
    let is_each_closed = has_a_path_for_each_piece(&regions, paths);
    let paths: Vec<_> = paths
        .iter()
        .filter(|path| path.is_hole() || is_each_closed)
        .collect();
    let bounds = Bounds::from_points(paths.iter().flat_map(|path| path.lines.iter().flatten()));
    let pitch = (bounds.area() / paths.len() as f64)
        .sqrt()
        .max(bounds.width().max(bounds.height()) / 1000.0);
    if paths.is_empty() || pitch == 0.0 {
        return regions;
    }
    let buckets = Buckets::new(
        pitch,
        paths
            .iter()
            .map(|path| path.lines.iter().flatten().copied()),
    );
    regions.retain(|region| {
        let (inside, width) = (
            inside_point(region),
            total_area(region) / line_length(&region[0]),
        );
        let holds = |path: &&DrawnPath| area_holds(&path.lines, inside);
        let around: Vec<_> = buckets
            .at(inside)
            .iter()
            .map(|&index| paths[index])
            .filter(holds)
            .collect();
        // A crack between two pieces that were drawn apart is no hole.
        let is_crack = width < pitch / 200.0;
        !around.iter().any(|path| path.is_hole())
            && (!is_each_closed || is_crack || !around.is_empty())
    });
    regions
}
