//! Joins the parts that would make poor pieces to their neighbours.

use super::parts::Parts;
use super::region::Region;
use crate::cut::edge::Edge;
use crate::geometry::inward;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A part smaller than this share of a whole cell is a crumb.
const CRUMB: f64 = 0.45;
/// The largest piece, in cells, that is made to avoid a spur.
const LARGEST: f64 = 2.3;
/// A spur is thinner than this, in cells: two bevels' width.
const THIN: f64 = 0.07;
/// It is also longer than this, in cells. Any edge runs near the rim where it meets it.
const LONG: f64 = 0.3;

/// Joins crumbs, smallest first, to the neighbour that they share most with for its size.
pub(super) fn join_crumbs(parts: &mut Parts, cell_area: f64) {
    let least_area = CRUMB * cell_area;
    join_smallest(parts, least_area, |area, _| area < least_area);
}

/// Joins the smallest parts to their neighbours until `most` are left.
pub(super) fn join_down_to(parts: &mut Parts, most: usize, cell_area: f64) {
    join_smallest(parts, CRUMB * cell_area, |_, count| count > most);
}

/// `is_joined` is given a part's area, and how many parts there are.
fn join_smallest(parts: &mut Parts, least_area: f64, is_joined: impl Fn(f64, usize) -> bool) {
    // Positive floats sort as their bits do.
    let entry = |parts: &Parts, part: usize| Reverse((parts.0[part].area.max(0.0).to_bits(), part));
    let roots = (0..parts.0.len()).filter(|&part| parts.root(part) == part);
    let mut queue: BinaryHeap<_> = roots.map(|part| entry(parts, part)).collect();
    let mut count = queue.len();
    while let Some(next @ Reverse((_, crumb))) = queue.pop() {
        let has_grown_since = next != entry(parts, crumb);
        if has_grown_since || !is_joined(parts.0[crumb].area, count) {
            continue;
        }
        let pulls = parts.0[crumb]
            .borders
            .iter()
            .map(|(&other, length)| (length / (parts.0[other].area + least_area), other));
        if let Some((_, host)) = pulls.max_by(|(a, _), (b, _)| a.total_cmp(b)) {
            parts.join(crumb, host);
            queue.push(entry(parts, host));
            count -= 1;
        }
    }
}

pub(super) fn join_across_spurs(
    parts: &mut Parts,
    edges: &[Edge],
    region: &Region,
    cell_area: f64,
) {
    for edge in edges {
        let Some(left) = edge.left() else { continue };
        if !leaves_a_spur(edge, cell_area.sqrt(), region) {
            continue;
        }
        let (a, b) = (parts.root(edge.right), parts.root(left));
        if a != b && parts.0[a].area + parts.0[b].area <= LARGEST * cell_area {
            parts.join(a.max(b), a.min(b));
        }
    }
}

/// Whether the rim runs so close beside an edge, away from its ends, that cutting there would leave a whisker or a hair-thin neck.
fn leaves_a_spur(edge: &Edge, cell: f64, region: &Region) -> bool {
    let (run, length) = (edge.to - edge.from, edge.from.distance_to(edge.to));
    let aside = inward(run) * (THIN * cell);
    let (first, last) = (LONG * cell / length, 1.0 - LONG * cell / length);
    let steps = ((last - first).abs() * length / (THIN * cell))
        .ceil()
        .max(1.0) as u32;
    let mut points = (0..=steps).map(|step| {
        edge.from + run * (first + (last - first) * f64::from(step) / f64::from(steps))
    });
    first < 1.0 && points.any(|point| !region.holds(point + aside) || !region.holds(point - aside))
}
