//! Bends the joints, so that lines flow through their junctions and meet a rim or a figure squarely.

use super::cost::ARM;
use crate::chance::Chance;
use crate::cut::edge::{Bend, Edge};
use crate::cut::graph::Graph;
use crate::cut::lattice::Manner;
use crate::geometry::{Point, Vector, inward, point_key};
use std::collections::BTreeMap;

/// The steepest that a joint leaves its straight line, at a track and elsewhere: 17° and 29°.
const STEEPEST_AT_TRACK: f64 = 0.3;
const STEEPEST: f64 = 0.55;
/// No corner is made sharper than this cosine (70°) for the sake of flow.
const SHARPEST: f64 = 0.34;

/// One edge, seen from a junction.
struct Spoke {
    edge: usize,
    /// 0 where the edge starts, and 1 where it ends.
    end: usize,
    /// A unit vector away from the junction.
    heading: Vector,
    /// In cells.
    length: f64,
    /// From 0 if it runs round the centre of the rings, to 1 if it runs to or from it.
    radialness: f64,
}

/// For each edge. `unit` is pixels in a cell, and `centre` is that of any rings.
pub(super) fn bends(
    graph: &Graph,
    unit: f64,
    manner: Manner,
    centre: Option<Point>,
    chance: &mut Chance,
) -> Vec<Bend> {
    let mut junctions: BTreeMap<_, Vec<Spoke>> = BTreeMap::new();
    for (index, edge) in graph.edges.iter().enumerate() {
        for (end, point) in [edge.from, edge.to].into_iter().enumerate() {
            let heading = heading(edge, end, ARM * unit);
            let outward = centre.and_then(|centre| (point - centre).try_normalize());
            let spoke = Spoke {
                edge: index,
                end,
                heading,
                radialness: outward.unwrap_or_default().dot(heading).abs(),
                length: edge.from.distance_to(edge.to) / unit,
            };
            junctions.entry(point_key(point)).or_default().push(spoke);
        }
    }
    let mut bends = vec![Bend::default(); graph.edges.len()];
    for spokes in junctions.into_values() {
        let (joints, tracks): (Vec<_>, Vec<_>) = spokes
            .into_iter()
            .partition(|spoke| graph.edges[spoke.edge].takes_tab());
        let (headings, steepest) = match (&joints[..], &tracks[..]) {
            ([joint], [first, second]) => (
                vec![square_to(first.heading - second.heading, joint.heading)],
                STEEPEST_AT_TRACK,
            ),
            (_, []) => (
                flowing(&joints, manner.flow, manner.sway * chance.signed()),
                STEEPEST,
            ),
            _ => continue,
        };
        for (joint, heading) in joints.iter().zip(headings) {
            let slope =
                joint.heading.cross(heading) / joint.heading.dot(heading).max(f64::MIN_POSITIVE);
            // A long joint would bulge far, and take much from one piece.
            let steepest = steepest / (joint.length * joint.length).max(1.0);
            bends[joint.edge].0[joint.end] = slope.clamp(-steepest, steepest);
        }
    }
    bends
}

/// Towards the point of the edge that lies `arm` from one of its ends.
fn heading(edge: &Edge, end: usize, arm: f64) -> Vector {
    let mut points: Vec<Point> = edge.points().into();
    if end == 1 {
        points.reverse();
    }
    let towards = points
        .iter()
        .find(|point| point.distance_to(points[0]) >= arm);
    (*towards.unwrap_or(&points[points.len() - 1]) - points[0])
        .try_normalize()
        .unwrap_or_default()
}

/// The unit vector across `line` that is nearer to `heading`.
fn square_to(line: Vector, heading: Vector) -> Vector {
    let across = inward(line);
    if across.dot(heading) < 0.0 {
        -across
    } else {
        across
    }
}

/// The joints' headings, once those that are within the cosine `flow` of one line run on as one. All then turn by the slope `sway`.
fn flowing(joints: &[Spoke], flow: f64, sway: f64) -> Vec<Vector> {
    let straight: Vec<_> = joints.iter().map(|joint| joint.heading).collect();
    let (mut headings, mut single) = (straight.clone(), Vec::from_iter(0..joints.len()));
    let turn = |&(a, b): &(usize, usize)| straight[a].dot(straight[b]);
    // A ring runs on as a ring, however small it is.
    let misfit = |&(a, b): &(usize, usize)| {
        turn(&(a, b)) + 2.0 * (joints[a].radialness - joints[b].radialness).abs()
    };
    while let Some((a, b)) = pairs(&single)
        .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
        .filter(|pair| turn(pair) < -flow)
    {
        // The shorter joint bends less, as on a circle through the three junctions.
        let line = (straight[a] * joints[b].length - straight[b] * joints[a].length).normalize();
        (headings[a], headings[b]) = (line, -line);
        single.retain(|&other| other != a && other != b);
        if let (&[stem], 3) = (&single[..], joints.len()) {
            headings[stem] = square_to(line, straight[stem]);
        }
    }
    let all = Vec::from_iter(0..joints.len());
    let sharpest = |headings: &[Vector]| {
        pairs(&all)
            .map(|(a, b)| headings[a].dot(headings[b]))
            .fold(SHARPEST, f64::max)
    };
    let headings = if sharpest(&headings) > sharpest(&straight) {
        straight
    } else {
        headings
    };
    headings
        .into_iter()
        .map(|heading| heading + inward(heading) * sway)
        .collect()
}

fn pairs(items: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    (0..items.len()).flat_map(move |index| {
        items[index + 1..]
            .iter()
            .map(move |&other| (items[index], other))
    })
}
