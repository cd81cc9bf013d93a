//! A drawing whose pieces are shapes of their own: a map, a tangram, pieces a kerf apart, or the spaces between outlined strokes.

use super::faces::{Faces, enclosed, inside_point};
use super::seen::has_backdrop;
use super::svg::DrawnPath;
use crate::geometry::areas::{self, Island};
use crate::geometry::{
    Bounds, Buckets, Point, Vector, area_holds, closed_line, line_length, nearest_on_segment,
    resample, ring_area, ring_holds, ring_steps, total_area,
};
use rayon::prelude::*;

/// Shapes overlap little if their areas add up to no more than this many times what they cover.
const LITTLE_OVERLAP: f64 = 1.15;
/// Lengths in sides of a usual shape: the widest gap between pieces that is closed, and one that is no gap at all.
const WIDEST_GAP: f64 = 0.12;
const NO_GAP: f64 = 0.0015;
/// Points that are looked at on each shape's outline.
const SAMPLES: usize = 24;
/// An island with this share of its region's main part gets a causeway to it.
const LARGE_ISLAND: f64 = 0.1;

/// One piece, as it is drawn.
struct Region {
    islands: Vec<Island>,
    name: Option<String>,
}

pub(super) struct Map {
    /// From the bottom up.
    regions: Vec<Region>,
    /// The side of a usual one.
    side: f64,
    buckets: Buckets,
}

impl Region {
    fn area(&self) -> f64 {
        self.islands.iter().map(|island| total_area(island)).sum()
    }

    fn rings(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.islands.iter().flatten()
    }

    fn holds(&self, point: Point) -> bool {
        self.islands.iter().any(|island| area_holds(island, point))
    }

    /// Negative inside it.
    fn distance(&self, point: Point) -> f64 {
        let sides = self.rings().flat_map(|ring| ring_steps(ring));
        let nearest =
            sides.map(|[from, to]| nearest_on_segment(point, from, to).distance_to(point));
        nearest.fold(f64::MAX, f64::min) * if self.holds(point) { -1.0 } else { 1.0 }
    }

    fn largest(&self) -> &[Point] {
        let outlines = self.islands.iter().map(|island| &island[0][..]);
        outlines
            .max_by(|a, b| ring_area(a).total_cmp(&ring_area(b)))
            .unwrap_or_default()
    }
}

impl Map {
    /// None if the drawing's pieces are what its lines enclose.
    pub(super) fn of(paths: &[DrawnPath], notes: &mut Vec<String>) -> Option<Self> {
        let paths = &paths[usize::from(paths.len() > 2 && has_backdrop(paths))..];
        let paths: Vec<_> = paths.iter().filter(|path| !path.is_hole()).collect();
        // An open line that is stroked has a fill only by default.
        let (filled, lines): (Vec<&DrawnPath>, Vec<_>) = paths
            .iter()
            .partition(|path| path.is_filled() && (path.is_closed() || !path.is_stroked()));
        let region = |path: &&DrawnPath| Region {
            islands: path.area(),
            name: path.name.clone(),
        };
        let apart = |islands: Vec<Island>| {
            Self::new(
                islands
                    .into_iter()
                    .map(|island| Region {
                        islands: vec![island],
                        name: None,
                    })
                    .collect(),
            )
        };

        if let Some(spaces) = lines
            .is_empty()
            .then(|| spaces_between_outlined_strokes(&filled))
            .flatten()
        {
            return apart(spaces).map(Self::with_gaps_closed);
        }
        if let Some(map) = Self::new(filled.par_iter().map(region).collect())
            && (filled.iter().any(|path| !path.is_stroked()) || map.overlaps_little())
            && (lines.is_empty() || map.is_shown_by(&lines))
        {
            if !lines.is_empty() {
                notes.push("its filled regions are the pieces, and its other lines are not cut. For those lines, give `pick` their colour".into());
            }
            return Some(map.with_gaps_closed());
        }
        let closed = paths
            .iter()
            .all(|path| path.is_closed() || !path.is_stroked());
        let stroked = paths
            .iter()
            .filter(|path| closed && (path.is_stroked() || lines.is_empty()));
        let map = apart(stroked.flat_map(|path| path.area()).collect())?;
        (map.gap().is_some() && map.overlaps_little()).then(|| map.with_gaps_closed())
    }

    /// None for fewer than two.
    fn new(mut regions: Vec<Region>) -> Option<Self> {
        regions.retain(|region| region.area() > 0.0);
        let side = (regions.iter().map(Region::area).sum::<f64>() / regions.len() as f64).sqrt();
        let bounds = Bounds::from_points(regions.iter().flat_map(Region::rings).flatten());
        // The buckets of a long thin drawing must not be too many.
        let pitch = side.max(bounds.width().max(bounds.height()) / 300.0);
        (regions.len() > 1).then(|| {
            let buckets = Buckets::new(
                pitch,
                regions
                    .iter()
                    .map(|region| region.rings().flatten().copied()),
            );
            Self {
                regions,
                side,
                buckets,
            }
        })
    }

    fn overlaps_little(&self) -> bool {
        let rings: Vec<_> = self
            .regions
            .iter()
            .flat_map(Region::rings)
            .cloned()
            .collect();
        total_area(&rings) <= LITTLE_OVERLAP * total_area(&areas::union(&rings).concat())
    }

    /// The distance to each region near a point, but for the one `own`.
    fn distances(&self, point: Point, own: Option<usize>) -> impl Iterator<Item = f64> {
        let reach = Vector::splat(WIDEST_GAP * self.side);
        let near = self
            .buckets
            .near([point - reach, point + reach])
            .into_iter();
        near.filter(move |&other| Some(other) != own)
            .map(move |other| self.regions[other].distance(point))
    }

    /// From points on the outlines of a few hundred regions to the nearest other one, in sides of a usual one and in order.
    fn spacings(&self) -> Vec<f64> {
        let ids: Vec<_> = (0..self.regions.len())
            .step_by(self.regions.len().div_ceil(200))
            .collect();
        let of_region = |&id: &usize| {
            let ring = self.regions[id].largest();
            let line = closed_line(ring);
            let points = resample(&line, line_length(&line) / SAMPLES as f64).into_iter();
            points.map(move |point| {
                self.distances(point, Some(id)).fold(f64::MAX, f64::min) / self.side
            })
        };
        let mut spacings: Vec<_> = ids.par_iter().flat_map_iter(of_region).collect();
        spacings.sort_by(f64::total_cmp);
        spacings
    }

    /// Whether the regions touch, and the lines only frame them or follow their borders. If not, they are artwork under a cut.
    fn is_shown_by(&self, lines: &[&DrawnPath]) -> bool {
        let spacings = self.spacings();
        let touching = spacings
            .iter()
            .filter(|spacing| spacing.abs() < WIDEST_GAP / 4.0)
            .count();
        let lines = || lines.iter().flat_map(|path| &path.lines);
        let step = lines().map(|line| line_length(line)).sum::<f64>() / 500.0;
        let points: Vec<_> = lines().flat_map(|line| resample(line, step)).collect();
        let points: Vec<_> = points.iter().step_by(points.len().div_ceil(1000)).collect();
        let is_deep = |point: &&&Point| {
            self.distances(***point, None)
                .any(|distance| distance < -self.side * WIDEST_GAP / 4.0)
        };
        let covered: f64 = self.regions.iter().map(Region::area).sum();
        5 * touching >= spacings.len()
            && 10 * points.par_iter().filter(is_deep).count() < points.len()
            && 8.0 * covered > Bounds::from_points(lines().flatten()).area()
    }

    /// The one distance that neighbours lie apart by, if they do.
    fn gap(&self) -> Option<f64> {
        let spacings = self.spacings();
        let near = &spacings[..spacings.partition_point(|&spacing| spacing < WIDEST_GAP)];
        let gap = *near.get(near.len() / 2)?;
        let alike = near
            .iter()
            .filter(|&&spacing| (spacing - gap).abs() < 0.3 * gap);
        (gap > NO_GAP && 5 * alike.count() >= spacings.len()).then_some(gap * self.side)
    }

    fn with_gaps_closed(mut self) -> Self {
        if let Some(gap) = self.gap() {
            let grow = |region: &mut Region| {
                region.islands = areas::grown_with_corners(&region.islands.concat(), 0.56 * gap)
            };
            self.regions.par_iter_mut().for_each(grow);
            // A speck can round to nothing.
            self.regions.retain(|region| !region.islands.is_empty());
            let points = self
                .regions
                .iter()
                .map(|region| region.rings().flatten().copied());
            self.buckets = Buckets::new(self.buckets.pitch(), points);
        }
        self
    }

    fn lines(&self) -> Vec<Vec<Point>> {
        closed_lines(self.regions.iter().flat_map(Region::rings))
    }

    /// One piece for each region. `holes` are left out.
    pub(super) fn faces(&self, holes: &[Island], notes: &mut Vec<String>) -> Faces {
        let causeways: Vec<_> = self
            .regions
            .iter()
            .enumerate()
            .flat_map(|(id, region)| causeways(region).into_iter().map(move |way| (id, way)))
            .collect();
        let holes = Region {
            islands: holes.into(),
            name: None,
        };
        let extra = causeways.iter().map(|(_, way)| way).chain(holes.rings());
        let all = enclosed(&[self.lines(), closed_lines(extra)].concat());
        let owner = |face: &Island| {
            let point = inside_point(face);
            let on_land = self
                .buckets
                .at(point)
                .iter()
                .copied()
                .rfind(|&id| self.regions[id].holds(point));
            let at_sea = || Some(causeways.iter().find(|(_, way)| ring_holds(way, point))?.0);
            (!holes.holds(point)).then(|| on_land.or_else(at_sea))
        };
        let owners: Vec<_> = all.par_iter().map(owner).collect();
        // A crack between two regions goes to one of them, and a lake stays empty.
        let is_crack = |face: &Island| total_area(face) < 0.004 * self.side * line_length(&face[0]);
        let kept = all
            .into_iter()
            .zip(owners)
            .filter_map(|(face, owner)| Some((face, owner?)));
        let (all, owners) = kept
            .filter(|(face, owner)| owner.is_some() || is_crack(face))
            .unzip();
        let names: Vec<_> = self
            .regions
            .iter()
            .map(|region| region.name.clone())
            .collect();
        Faces::of_regions(all, owners, &names, notes)
    }
}

fn closed_lines<'a>(rings: impl Iterator<Item = &'a Vec<Point>>) -> Vec<Vec<Point>> {
    rings.map(|ring| closed_line(ring)).collect()
}

/// The holes of what is filled, if that is only a thin web.
fn spaces_between_outlined_strokes(filled: &[&DrawnPath]) -> Option<Vec<Island>> {
    /// The most of its outline's area that a web covers.
    const THIN: f64 = 0.3;
    if filled
        .iter()
        .any(|path| path.is_stroked() || path.fill_color != filled[0].fill_color)
    {
        return None;
    }
    let rings: Vec<_> = filled
        .iter()
        .flat_map(|path| path.area())
        .flatten()
        .collect();
    let web = areas::union(&rings);
    let outlines: Vec<_> = web.iter().map(|island| island[0].clone()).collect();
    let (web, outlines) = (web.concat(), areas::union(&outlines).concat());
    (total_area(&web) < THIN * total_area(&outlines)).then(|| areas::without(&outlines, &web))
}

/// The outlines of strips that lead from each large island to the nearest larger one.
fn causeways(region: &Region) -> Vec<Vec<Point>> {
    /// No more islands than this get one, and no more points of each are looked at.
    const MOST: usize = 12;
    const POINTS: usize = 200;
    let mut islands: Vec<_> = region
        .islands
        .iter()
        .map(|island| (ring_area(&island[0]), &island[0]))
        .collect();
    islands.sort_by(|a, b| b.0.total_cmp(&a.0));
    let main = islands[0].0;
    islands.retain(|(area, _)| *area > LARGE_ISLAND * main);
    islands.truncate(MOST);
    let coast = |at: usize| {
        islands[at]
            .1
            .iter()
            .step_by(islands[at].1.len().div_ceil(POINTS))
            .copied()
    };
    let way = |at: usize| {
        let pairs =
            coast(at).flat_map(|from| (0..at).flat_map(coast).map(move |to| vec![from, to]));
        let line = pairs.min_by(|a, b| line_length(a).total_cmp(&line_length(b)))?;
        let strip = (line_length(&line) < 1.5 * main.sqrt())
            .then(|| areas::stroked(&[line], 0.3 * islands[at].0.sqrt()))?;
        strip.into_iter().flatten().next()
    };
    (1..islands.len()).filter_map(way).collect()
}
