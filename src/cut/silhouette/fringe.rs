//! Hands each pixel that has any colour, and lies outside the rim, to the nearest piece.

use crate::cut::graph::Graph;
use crate::geometry::{Numbered, crossing_column, resample};
use crate::photo::View;
use rayon::prelude::*;
use spade::{DelaunayTriangulation, HierarchyHintGenerator, Point2, Triangulation};

/// Pixels side by side in one row.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) y: i32,
    pub(crate) x: i32,
    pub(crate) end: i32,
}

/// For each piece, its runs in order of rows.
pub(crate) fn fringes(graph: &Graph, picture: View) -> Vec<Vec<Run>> {
    let size = picture.size();
    let mut crossings = vec![Vec::new(); size.height as usize];
    let mut posts = Vec::new();
    for edge in graph.edges.iter().filter(|edge| edge.is_rim()) {
        for [from, to] in edge.segments() {
            let [first, last] =
                [from.y.min(to.y), from.y.max(to.y)].map(|y| ((y - 0.5).ceil() as usize).min(size.height as usize));
            (first..last).for_each(|y| crossings[y].push(crossing_column(from, to, y as f64) as i32));
        }
        // Between the points, so that two pieces never put a post on one spot.
        posts.extend(
            resample(&edge.course, 3.0).windows(2).map(|ends| Numbered(ends[0].lerp(ends[1], 0.5), edge.right)),
        );
    }
    let posts = DelaunayTriangulation::<Numbered, (), (), (), HierarchyHintGenerator<f64>>::bulk_load(posts)
        .expect("the rim is finite and lies in the picture");

    let row_runs = |(y, mut crossings): (usize, Vec<i32>)| {
        crossings.extend([i32::MIN, i32::MAX]);
        crossings.sort_unstable();
        let row = picture.row(y as u32).as_chunks::<4>().0;
        let outside = crossings.chunks_exact(2).flat_map(|gap| gap[0].max(0)..gap[1].min(size.width as i32));
        let mut runs: Vec<(usize, Run)> = Vec::new();
        for x in outside.filter(|&x| row[x as usize] != [0; 4]) {
            let piece =
                posts.nearest_neighbor(Point2::new(f64::from(x) + 0.5, y as f64 + 0.5)).map_or(0, |post| post.data().1);
            match runs.last_mut() {
                Some((last, run)) if *last == piece && run.end == x => run.end += 1,
                _ => runs.push((piece, Run { y: y as i32, x, end: x + 1 })),
            }
        }
        runs
    };
    let mut fringes = vec![Vec::new(); graph.cells.len()];
    let runs: Vec<_> = crossings.into_par_iter().enumerate().flat_map_iter(row_runs).collect();
    runs.into_iter().for_each(|(piece, run)| fringes[piece].push(run));
    fringes
}
