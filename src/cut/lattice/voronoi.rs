//! Voronoi cells: seeded sites, relaxed until they are even, then unsettled by the irregularity.

use super::{Cells, Kind, Manner};
use crate::chance::Chance;
use crate::geometry::{Point, Size, Vector, centroid, clip_ring, ring_area};
use rayon::prelude::*;
use spade::{DelaunayTriangulation, Point2, Triangulation};

pub(super) const KIND: Kind = Kind {
    cells: Cells::Random {
        cells,
        usual_irregularity: 0.4,
    },
    manner: Manner {
        joint: 0.64,
        collapsed_under: 0.36,
        ..Manner::USUAL
    },
};

/// Rounds of moving each site to its cell's centre. More would only make the cells hexagons.
const RELAXING: usize = 3;
/// How far a site may be moved at irregularity 1, along each axis, in cells.
const UNSETTLING: f64 = 0.5;
/// The least area of a cell against the mean. It keeps every piece over a third of the median.
const LEAST_AREA: f64 = 0.45;

/// The most rounds of shortening the moves round cells that came out too small.
const CALMING: usize = 12;

struct Cell {
    ring: Vec<Point>,
    /// Its site's, in the Delaunay triangulation.
    neighbours: Vec<usize>,
}

/// Exactly `pieces` cells.
pub(super) fn cells(
    size: Size,
    pieces: u32,
    irregularity: f64,
    chance: &mut Chance,
) -> Vec<Vec<Point>> {
    let mean = size.area() as f64 / f64::from(pieces);
    let mut sites = scatter(size, pieces, chance);
    for _ in 0..RELAXING {
        sites = diagram(&sites, size)
            .par_iter()
            .map(|cell| centroid(&cell.ring))
            .collect();
    }
    let mut moves: Vec<_> = sites
        .iter()
        .map(|_| {
            Vector::new(chance.signed(), chance.signed())
                * (irregularity * UNSETTLING * mean.sqrt())
        })
        .collect();
    let mut calmed = 0;
    loop {
        // Short of the border by a share of the way, so that two sites never land on one spot.
        let moved = |(site, by): (&Point, &Vector)| {
            (*site + *by).clamp(*site * 0.2, site.lerp(size.to_vector().to_point(), 0.8))
        };
        let cells = diagram(
            &sites.iter().zip(&moves).map(moved).collect::<Vec<_>>(),
            size,
        );
        let small: Vec<_> = (0..cells.len())
            .filter(|&cell| ring_area(&cells[cell].ring) < LEAST_AREA * mean)
            .collect();
        if small.is_empty() || calmed == CALMING {
            return cells.into_iter().map(|cell| cell.ring).collect();
        }
        for cell in &small {
            for &site in cells[*cell].neighbours.iter().chain([cell]) {
                moves[site] *= 0.6;
            }
        }
        calmed += 1;
    }
}

/// One site somewhere in each of `pieces` boxes of equal area, in reading order.
fn scatter(size: Size, pieces: u32, chance: &mut Chance) -> Vec<Point> {
    let whole = size.to_vector();
    let rows =
        ((f64::from(pieces) * whole.y / whole.x).sqrt().round() as u64).clamp(1, pieces.into());
    let before = |row: u64| (row * u64::from(pieces) / rows) as f64;
    let mut sites = Vec::with_capacity(pieces as usize);
    for row in 0..rows {
        let count = before(row + 1) - before(row);
        for column in 0..count as u32 {
            let x = (f64::from(column) + 0.5 + 0.49 * chance.signed()) / count;
            let y = (before(row) + count * (0.5 + 0.49 * chance.signed())) / f64::from(pieces);
            sites.push(Point::new(x * whole.x, y * whole.y));
        }
    }
    sites
}

/// Each site's cell within the picture.
fn diagram(sites: &[Point], size: Size) -> Vec<Cell> {
    let vertices = sites
        .iter()
        .map(|site| Point2::new(site.x, site.y))
        .collect();
    let delaunay = DelaunayTriangulation::<Point2<f64>>::bulk_load_stable(vertices)
        .expect("sites are finite and lie in the picture");
    let picture = size.rect().ring();
    let cell = |vertex| {
        let vertex = delaunay.vertex(vertex);
        let site = sites[vertex.index()];
        let mut neighbours: Vec<_> = vertex.out_edges().map(|edge| edge.to().index()).collect();
        // In our own order, so that the cut does not depend on the library's.
        neighbours.sort_unstable();
        let halve = |ring: Vec<Point>, &other: &usize| {
            clip_ring(&ring, site.lerp(sites[other], 0.5), site - sites[other])
        };
        Cell {
            ring: neighbours.iter().fold(picture.to_vec(), halve),
            neighbours,
        }
    };
    delaunay
        .fixed_vertices()
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(cell)
        .collect()
}
