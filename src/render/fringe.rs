//! Hands each pixel that shows, and lies outside the rim, to the nearest piece. Stray specks are left out.

use super::shape::PixelRun;
use crate::cut::{Cut, SPECKS, STRAY};
use crate::geometry::{Bounds, Numbered, crossed_rows, crossing_column, resample};
use crate::photo::Picture;
use crate::raster::{CARRY, near_visible};
use memchr::memchr_iter;
use rayon::prelude::*;
use spade::{DelaunayTriangulation, HierarchyHintGenerator, Point2, Triangulation};

/// Between the points of the rim that stand for it, in pixels.
const SPACING: f64 = 3.0;

/// So many stray pixels are specks, however small the shape.
const FEW_PIXELS: f64 = 100.0;
/// No eye sees this alpha or less.
const INVISIBLE: u8 = 3;

/// Points along the rim, each numbered with its piece.
type RimPoints = DelaunayTriangulation<Numbered, (), (), (), HierarchyHintGenerator<f64>>;

/// For each piece, its runs in order of rows.
pub(super) fn fringes(cut: &Cut, picture: &Picture) -> Vec<Vec<PixelRun>> {
    let graph = &cut.graph;
    let height = picture.size().height as usize;
    let mut crossings = vec![Vec::new(); height];
    let mut points = Vec::new();
    for edge in graph.edges.iter().filter(|edge| edge.is_rim()) {
        for [from, to] in edge.segments() {
            let rows = crossed_rows(from, to, height);
            rows.for_each(|y| crossings[y].push(crossing_column(from, to, y as f64) as i32));
        }
        // Between the steps' ends, so that two pieces never put a point on one spot.
        let steps = resample(&edge.points(), SPACING);
        points.extend(
            steps
                .array_windows()
                .map(|[from, to]| Numbered(from.lerp(*to, 0.5), edge.right)),
        );
    }
    let bounds = Bounds::from_points(points.iter().map(|point| point.0));
    let rim = RimPoints::bulk_load(points).expect("the rim is finite and lies in the picture");

    let rows = crossings.into_par_iter().enumerate();
    let mut runs: Vec<_> = rows
        .flat_map_iter(|(y, crossings)| runs_outside(picture, y as i32, crossings, &rim))
        .collect();
    let reach = STRAY * bounds.width().max(bounds.height());
    let is_stray = |run: &PixelRun| {
        let start = Point2::new(f64::from(run.x), f64::from(run.y));
        rim.nearest_neighbor(start)
            .is_some_and(|near| near.position().distance_2(start) > reach * reach)
    };
    let strays = runs.iter().filter(|(_, run)| is_stray(run));
    if cut.specks > 0
        || f64::from(strays.map(|(_, run)| run.end - run.x).sum::<i32>())
            < SPECKS * bounds.area() + FEW_PIXELS
    {
        runs.retain(|(_, run)| !is_stray(run));
    }
    let mut fringes = vec![Vec::new(); graph.cells.len()];
    for (piece, run) in runs {
        fringes[piece].push(run);
    }
    fringes
}

/// The runs of one row, each with its piece. `crossings` are the columns where the rim crosses the row.
fn runs_outside(
    picture: &Picture,
    y: i32,
    mut crossings: Vec<i32>,
    rim: &RimPoints,
) -> Vec<(usize, PixelRun)> {
    crossings.extend([i32::MIN, i32::MAX]);
    crossings.sort_unstable();
    let row = |y: u32| picture.row(y).as_chunks::<4>().0;
    let rows = (y as u32).saturating_sub(CARRY as u32)
        ..(y as u32 + CARRY as u32 + 1).min(picture.size().height);
    let shows_near = near_visible(&Vec::from_iter(rows.map(row)), INVISIBLE);
    let outside = crossings.chunks_exact(2).flat_map(|gap| {
        let [from, to] = [gap[0], gap[1]].map(|x| x.clamp(0, shows_near.len() as i32) as usize);
        memchr_iter(1, &shows_near[from..to]).map(move |x| (from + x) as i32)
    });
    let (row, mut runs) = (row(y as u32), Vec::<(usize, PixelRun)>::new());
    for x in outside.filter(|&x| row[x as usize] != [0; 4]) {
        let nearest = rim.nearest_neighbor(Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
        let piece = nearest.map_or(0, |point| point.data().1);
        match runs.last_mut() {
            Some((last, run)) if *last == piece && run.end == x => run.end += 1,
            _ => runs.push((piece, PixelRun { y, x, end: x + 1 })),
        }
    }
    runs
}
