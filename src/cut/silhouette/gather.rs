//! Gathers the overlay's edges into pieces: one for each part of a cell, with crumbs joined to a neighbour.

use crate::cut::graph::{Cell, Edge, Graph, Side};
use crate::geometry::{Point, Vector, centroid, inward, ring_area, ring_holds};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

/// A part smaller than this share of a whole cell is a crumb.
const CRUMB: f64 = 0.45;
/// The largest piece, in cells, that is made to avoid a spur.
const LARGEST: f64 = 2.3;

/// A closed walk round an owner: a lattice cell at first, and later a piece.
struct Ring {
    owner: usize,
    sides: Vec<Side>,
    points: Vec<Point>,
    area: f64,
}

/// A connected part of one lattice cell, and all that has been joined to it.
struct Part {
    cell: usize,
    area: f64,
    joined_to: usize,
    /// The length shared with each other part.
    borders: BTreeMap<usize, f64>,
}

/// The pieces in the lattice's order, and the lattice cell of each.
pub(super) fn gather(mut edges: Vec<Edge>, cell_area: f64, in_shape: &dyn Fn(Point) -> bool) -> (Graph, Vec<usize>) {
    let mut parts = split_into_parts(&mut edges);
    join_crumbs(&mut parts, CRUMB * cell_area);
    for edge in edges.iter().filter(|edge| edge.left.is_some() && leaves_a_spur(edge, cell_area.sqrt(), in_shape)) {
        let [a, b] = [edge.right, edge.left.unwrap_or(edge.right)].map(|part| root(&parts, part));
        if a != b && parts[a].area + parts[b].area <= LARGEST * cell_area {
            join(&mut parts, a.max(b), a.min(b));
        }
    }
    let mut roots: Vec<_> = (0..parts.len()).filter(|&part| parts[part].joined_to == part).collect();
    roots.sort_by_key(|&part| parts[part].cell);
    let ids: HashMap<_, _> = roots.iter().enumerate().map(|(id, &root)| (root, id)).collect();
    let piece_of = |part: usize| ids[&root(&parts, part)];
    edges.retain_mut(|edge| {
        (edge.right, edge.left) = (piece_of(edge.right), edge.left.map(piece_of));
        edge.left != Some(edge.right)
    });
    (assemble(&edges, roots.len()), roots.iter().map(|&root| parts[root].cell).collect())
}

fn rings(edges: &[Edge]) -> Vec<Ring> {
    let views = |(index, edge): (usize, &Edge)| {
        let forward = (edge.right, Side { edge: index, reversed: false });
        [Some(forward), edge.left.map(|left| (left, Side { edge: index, reversed: true }))]
    };
    let sides: Vec<_> = edges.iter().enumerate().flat_map(views).flatten().collect();
    let key = |owner: usize, point: Point| (owner, point.x.to_bits(), point.y.to_bits());
    let mut leaving: HashMap<_, Vec<Side>> = HashMap::new();
    sides.iter().for_each(|&(owner, side)| {
        leaving.entry(key(owner, edges[side.edge].ends(side.reversed).0)).or_default().push(side)
    });

    let mut rings = Vec::new();
    for (owner, side) in sides {
        let start = edges[side.edge].ends(side.reversed).0;
        let (mut at, mut ring) = (start, Ring { owner, sides: Vec::new(), points: Vec::new(), area: 0.0 });
        while let Some(side) = leaving.get_mut(&key(owner, at)).and_then(Vec::pop) {
            let edge = &edges[side.edge];
            ring.sides.push(side);
            ring.points.extend(edge.segments().map(|ends| ends[usize::from(side.reversed)]));
            at = edge.ends(side.reversed).1;
            if at == start {
                break;
            }
        }
        rings.extend((!ring.sides.is_empty()).then(|| Ring { area: ring_area(&ring.points), ..ring }));
    }
    rings
}

/// Makes a part of each island of each cell, and has the edges name parts in place of cells.
fn split_into_parts(edges: &mut Vec<Edge>) -> Vec<Part> {
    const NO_PART: usize = usize::MAX;
    // A hole is a whole ring of the rim. Anything with a lattice edge is an island, however thin.
    let (holes, islands): (Vec<_>, Vec<_>) =
        rings(edges).into_iter().partition(|ring| ring.area < 0.0 && ring.sides.len() == 1);
    let part = |(index, ring): (usize, &Ring)| Part {
        cell: ring.owner,
        area: ring.area.abs(),
        joined_to: index,
        borders: BTreeMap::new(),
    };
    let mut parts: Vec<_> = islands.iter().enumerate().map(part).collect();
    let mut in_cell: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, island) in islands.iter().enumerate() {
        in_cell.entry(island.owner).or_default().push(index);
        for side in &island.sides {
            if side.reversed { edges[side.edge].left = Some(index) } else { edges[side.edge].right = index }
        }
    }
    for hole in holes {
        let around = in_cell.get(&hole.owner).into_iter().flatten().filter(|&&island| {
            islands[island].area > -hole.area && ring_holds(&islands[island].points, hole.points[0])
        });
        let innermost = around.copied().min_by(|&a, &b| islands[a].area.total_cmp(&islands[b].area));
        innermost.into_iter().for_each(|part| parts[part].area += hole.area);
        edges[hole.sides[0].edge].right = innermost.unwrap_or(NO_PART);
    }
    edges.retain(|edge| edge.right != NO_PART);
    for edge in edges.iter() {
        for (part, other) in edge.left.into_iter().flat_map(|left| [(left, edge.right), (edge.right, left)]) {
            *parts[part].borders.entry(other).or_default() += edge.from.distance_to(edge.to);
        }
    }
    parts
}

/// Joins crumbs, smallest first, to the neighbour that they share most with for its size.
fn join_crumbs(parts: &mut [Part], least_area: f64) {
    // Positive floats sort as their bits do.
    let entry = |part: usize, area: f64| Reverse((area.max(0.0).to_bits(), part));
    let mut queue: BinaryHeap<_> = parts.iter().enumerate().map(|(index, part)| entry(index, part.area)).collect();
    while let Some(next @ Reverse((_, crumb))) = queue.pop() {
        let pull = |(&other, length): (&usize, &f64)| (length / (parts[other].area + least_area), other);
        let host = parts[crumb].borders.iter().map(pull).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, host)) =
            host.filter(|_| next == entry(crumb, parts[crumb].area) && parts[crumb].area < least_area)
        else {
            continue;
        };
        join(parts, crumb, host);
        queue.push(entry(host, parts[host].area));
    }
}

fn join(parts: &mut [Part], crumb: usize, host: usize) {
    for (other, length) in std::mem::take(&mut parts[crumb].borders) {
        parts[other].borders.remove(&crumb);
        for (part, across) in [(host, other), (other, host)].into_iter().filter(|_| other != host) {
            *parts[part].borders.entry(across).or_default() += length;
        }
    }
    parts[crumb].joined_to = host;
    parts[host].area += parts[crumb].area;
}

fn root(parts: &[Part], mut part: usize) -> usize {
    while parts[part].joined_to != part {
        part = parts[part].joined_to;
    }
    part
}

/// Whether the rim runs so close beside an edge, away from its ends, that cutting there would leave a whisker or a hair-thin neck.
fn leaves_a_spur(edge: &Edge, cell: f64, in_shape: &dyn Fn(Point) -> bool) -> bool {
    /// In cells: two bevels' width.
    const THIN: f64 = 0.07;
    const LONG: f64 = 0.3;
    let (run, length) = (edge.to - edge.from, edge.from.distance_to(edge.to));
    let aside = inward(run) * (THIN * cell);
    let (first, last) = (LONG * cell / length, 1.0 - LONG * cell / length);
    let steps = ((last - first).abs() * length / (THIN * cell)).ceil().max(1.0) as u32;
    let mut points =
        (0..=steps).map(|step| edge.from + run * (first + (last - first) * f64::from(step) / f64::from(steps)));
    first < 1.0 && points.any(|point| !in_shape(point + aside) || !in_shape(point - aside))
}

/// Numbers the edges as the pieces meet them, and makes one side of each unbroken stretch of rim.
fn assemble(edges: &[Edge], pieces: usize) -> Graph {
    let mut rings = rings(edges);
    rings.sort_by(|a, b| a.owner.cmp(&b.owner).then(b.area.total_cmp(&a.area)));
    let mut graph = Graph { cells: Vec::with_capacity(pieces), edges: Vec::new() };
    let mut renumbered = HashMap::new();
    for rings in rings.chunk_by_mut(|a, b| a.owner == b.owner) {
        let moment: Vector = rings.iter().map(|ring| centroid(&ring.points).to_vector() * ring.area).sum();
        let area: f64 = rings.iter().map(|ring| ring.area).sum();
        let center = if area > 0.0 { (moment / area).to_point() } else { rings[0].points[0] };
        let mut cell = Cell { center, sides: Vec::new(), holes: Vec::new() };
        for ring in rings {
            cell.holes.extend((!cell.sides.is_empty()).then_some(cell.sides.len()));
            let is_rim = |side: &Side| edges[side.edge].is_rim();
            let first_straight = ring.sides.iter().position(|side| !is_rim(side));
            ring.sides.rotate_left(first_straight.unwrap_or(0));
            for run in ring.sides.chunk_by(|a, b| is_rim(a) && is_rim(b)) {
                let first = &edges[run[0].edge];
                let number = *renumbered.entry(run[0].edge).or_insert(graph.edges.len());
                if first.is_rim() {
                    let rest = run.iter().flat_map(|side| edges[side.edge].segments()).map(|[_, to]| to);
                    graph.edges.push(Edge::rim([first.from].into_iter().chain(rest).collect(), first.right));
                } else if number == graph.edges.len() {
                    graph.edges.push(first.clone());
                }
                cell.sides.push(Side { edge: number, reversed: run[0].reversed });
            }
        }
        graph.cells.push(cell);
    }
    graph
}
