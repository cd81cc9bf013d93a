//! A drawing of a whole cut, as the regions that its lines enclose.

use super::svg::{self, Drawing, DrawnPath};
use super::{Loaded, placed};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::geometry::areas::{self, Island};
use crate::geometry::{
    Bounds, Buckets, Point, Vector, inward, line_length, resample, ring_holds, ring_of, ring_steps,
    rounded, squared_distance, total_area,
};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The widest gap that is closed, in cells and as a share of the drawing's longer side.
const GAP: f64 = 0.05;
const WIDEST_GAP: f64 = 0.005;
/// A line that runs this many cells without parting two regions was meant to part them, or is no cut at all.
const LOOSE: f64 = 0.6;
/// A region under this share of the usual area is a sliver.
const SLIVER: f64 = 0.03;

/// A whole cut, from a user's drawing.
#[derive(Clone, Debug)]
pub struct CutLines(Arc<Loaded<Regions>>);

/// Their bounds start at the origin.
pub(crate) struct Regions {
    /// Neighbours have the same points along what they share.
    pub(crate) all: Vec<Island>,
    /// Whether each is a sliver, to be joined to a neighbour.
    pub(crate) slivers: Vec<bool>,
    pub(crate) size: Vector,
}

impl CutLines {
    /// Reads an SVG file. Each region that its lines enclose is a piece.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(path, &svg::read(path)?, vec![path.into()])
    }

    /// The same from a file's contents. `name` stands for it in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        Self::read(name.as_ref(), bytes, Vec::new())
    }

    fn read(name: &Path, bytes: &[u8], files: Vec<PathBuf>) -> Result<Self> {
        let (content, digest) = (
            Regions::of(svg::parse(bytes, name)?, name)?,
            Digest::of(bytes),
        );
        Ok(Self(Arc::new(Loaded {
            content,
            files,
            digest,
        })))
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    pub(crate) fn regions(&self) -> &Regions {
        &self.0.content
    }
}

impl Regions {
    fn of(Drawing { mut paths, page }: Drawing, path: &Path) -> Result<Self> {
        // Beside stroked lines, what is only filled is artwork or lettering.
        if paths.iter().any(|path| path.stroke_width.is_some()) {
            paths.retain(|path| path.stroke_width.is_some());
        }
        let mut lines: Vec<_> = paths.iter().flat_map(|path| path.lines.clone()).collect();
        let bounds = Bounds::from_points(lines.iter().flatten());
        let encloses_nothing = || {
            Error::input(
                path,
                "its lines enclose nothing",
                "Draw the pieces as paths that meet, and turn any text into paths.",
            )
        };
        if lines.is_empty() {
            return Err(encloses_nothing());
        }
        let sheet = if bounds.is_empty() { page } else { bounds };
        // On a grid of squares, the lines are twice as long as the area over a square's side.
        let cell = 2.0 * sheet.area() / lines.iter().map(|line| line_length(line)).sum::<f64>();
        let gap = (GAP * cell).min(WIDEST_GAP * sheet.width().max(sheet.height()));
        let open: Vec<_> = lines
            .iter()
            .filter(|line| line.first() != line.last())
            .cloned()
            .collect();
        lines.extend(bridges(&open, gap));

        let mut all = enclosed(&lines);
        let mut loose = loose_ends(&open, &all, gap, LOOSE * cell);
        if let Some(border) = missing_border(&loose, [(page, 2), (bounds, 4)], gap) {
            lines.push([ring_of(border), vec![border.min]].concat());
            all = enclosed(&lines);
            loose = loose_ends(&open, &all, gap, LOOSE * cell);
        }
        let mut all = without_holes(all, &paths);
        let is_wide = |region: &&Island| {
            total_area(region)
                > gap / 4.0 * region.iter().map(|ring| line_length(ring)).sum::<f64>()
        };
        let mut sizes: Vec<_> = all
            .iter()
            .filter(is_wide)
            .map(|region| total_area(region))
            .collect();
        sizes.sort_by(f64::total_cmp);
        let usual = *sizes.get(sizes.len() / 2).ok_or_else(encloses_nothing)?;
        if let Some((end, _)) = loose.iter().find(|(_, run)| *run > LOOSE * usual.sqrt()) {
            let [x, y] = [end.x / page.width(), end.y / page.height()]
                .map(|share| rounded(100.0 * share, 1));
            let cause = format!(
                "a line ends {x}% across and {y}% down the page without meeting another, so it parts no pieces"
            );
            return Err(Error::input(
                path,
                cause,
                "Join it up, or delete it if it is not to be cut.",
            ));
        }

        // In reading order, by rows as high as a usual piece.
        let bounds = Bounds::from_points(all.iter().filter(is_wide).flat_map(|region| &region[0]));
        all.sort_by_cached_key(|region| {
            let middle = (Bounds::from_points(&region[0]).center() - bounds.min) / usual.sqrt();
            (middle.y as i64, (middle.x * 1000.0) as i64)
        });
        let slivers = all
            .iter()
            .map(|region| !is_wide(&region) || total_area(region) < SLIVER * usual)
            .collect();
        let all = all
            .iter()
            .map(|region| placed(region, |point| point - bounds.min.to_vector()))
            .collect();
        Ok(Self {
            all,
            slivers,
            size: bounds.max - bounds.min,
        })
    }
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
    let buckets = Buckets::new([gap; 2], ends.iter().map(|&[end, _]| [end]));
    let mut bridges = Vec::new();
    for (index, &[end, before]) in ends.iter().enumerate() {
        let mut near = buckets.near([end - Vector::splat(gap), end + Vector::splat(gap)]);
        near.retain(|&other| other != index && ends[other][0].distance_to(end) < gap);
        // Each is joined to the first of them, so that a crowd of ends makes no web.
        match near.first() {
            Some(&other) => bridges.push(vec![end, ends[other][0]]),
            None => bridges.push(vec![end, end + (end - before).normalize() * gap]),
        }
    }
    bridges.retain(|bridge| bridge[0] != bridge[1]);
    bridges
}

fn enclosed(lines: &[Vec<Point>]) -> Vec<Island> {
    let bounds = Bounds::from_points(lines.iter().flatten());
    let margin = 0.1 * bounds.width().max(bounds.height());
    let around = bounds.inflate(margin, margin);
    let mut regions = areas::sliced(&[ring_of(around)], lines);
    regions.retain(|region| {
        region[0]
            .iter()
            .all(|point| point.x > around.min.x + margin / 2.0)
    });
    regions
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
    let buckets = Buckets::new([pitch; 2], sides.iter().copied());
    let is_cut = |&point: &Point| {
        let near = buckets.near([
            point - Vector::splat(gap / 50.0),
            point + Vector::splat(gap / 50.0),
        ]);
        near.into_iter().any(|side| {
            squared_distance(point, sides[side][0], sides[side][1]) < (gap / 50.0).powi(2)
        })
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
        .filter(|path| path.is_hole || is_each_closed)
        .collect();
    let bounds = Bounds::from_points(paths.iter().flat_map(|path| path.lines.iter().flatten()));
    let pitch = (bounds.area() / paths.len() as f64)
        .sqrt()
        .max(bounds.width().max(bounds.height()) / 1000.0);
    if paths.is_empty() || pitch == 0.0 {
        return regions;
    }
    let buckets = Buckets::new(
        [pitch; 2],
        paths
            .iter()
            .map(|path| path.lines.iter().flatten().copied()),
    );
    regions.retain(|region| {
        let longest = region[0]
            .windows(2)
            .max_by(|a, b| line_length(a).total_cmp(&line_length(b)))
            .unwrap_or(&region[0]);
        let width = total_area(region) / line_length(&region[0]);
        let inside =
            longest[0].lerp(longest[1], 0.5) + inward(longest[1] - longest[0]) * (0.05 * width);
        let holds = |path: &&DrawnPath| {
            path.lines
                .iter()
                .filter(|ring| ring_holds(ring, inside))
                .count()
                % 2
                == 1
        };
        let around: Vec<_> = buckets
            .at(inside)
            .iter()
            .map(|&index| paths[index])
            .filter(holds)
            .collect();
        // A crack between two pieces that were drawn apart is no hole.
        let is_crack = width < pitch / 200.0;
        !around.iter().any(|path| path.is_hole)
            && (!is_each_closed || is_crack || !around.is_empty())
    });
    regions
}
