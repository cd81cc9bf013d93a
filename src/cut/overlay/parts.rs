//! The connected parts of the cells, and joining them into pieces.

use super::walks::{Walk, walks};
use crate::cut::edge::Edge;
use crate::geometry::ring_holds;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A connected part of one cell, and all that has been joined to it.
pub(super) struct Part {
    cell: usize,
    pub(super) area: f64,
    joined_to: usize,
    /// The length shared with each other part.
    pub(super) borders: BTreeMap<usize, f64>,
}

pub(super) struct Parts(pub(super) Vec<Part>);

impl Parts {
    /// Makes a part of each island of each cell, and has the edges name parts in place of cells.
    pub(super) fn new(edges: &mut Vec<Edge>) -> Self {
        const NO_PART: usize = usize::MAX;
        // A hole is a whole ring of the rim. Anything with a joint is an island, however thin.
        let is_hole = |walk: &Walk| walk.area < 0.0 && walk.sides.len() == 1;
        let (holes, islands): (Vec<_>, Vec<_>) = walks(edges).into_iter().partition(is_hole);
        let mut parts = Vec::new();
        let mut in_cell: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, island) in islands.iter().enumerate() {
            parts.push(Part {
                cell: island.owner,
                area: island.area.abs(),
                joined_to: index,
                borders: BTreeMap::new(),
            });
            in_cell.entry(island.owner).or_default().push(index);
            for side in &island.sides {
                edges[side.edge].set_cell(side.reversed, index);
            }
        }
        for hole in holes {
            let surrounds = |&island: &usize| {
                islands[island].area > -hole.area
                    && ring_holds(&islands[island].points, hole.points[0])
            };
            let around = in_cell
                .get(&hole.owner)
                .into_iter()
                .flatten()
                .copied()
                .filter(surrounds);
            let innermost = around.min_by(|&a, &b| islands[a].area.total_cmp(&islands[b].area));
            if let Some(part) = innermost {
                parts[part].area += hole.area;
            }
            edges[hole.sides[0].edge].right = innermost.unwrap_or(NO_PART);
        }
        edges.retain(|edge| edge.right != NO_PART);
        Self::bordered(parts, edges)
    }

    /// One part for each area, which the edges already name.
    pub(super) fn with_areas(areas: impl Iterator<Item = f64>, edges: &[Edge]) -> Self {
        let part = |(cell, area)| Part {
            cell,
            area,
            joined_to: cell,
            borders: BTreeMap::new(),
        };
        Self::bordered(areas.enumerate().map(part).collect(), edges)
    }

    /// Joins each sliver to what it shares most with. One that touches nothing else is dropped.
    pub(super) fn absorb(&mut self, slivers: &[bool], edges: &mut Vec<Edge>) {
        for sliver in (0..slivers.len()).filter(|&part| slivers[part]) {
            let longest = self.0[sliver]
                .borders
                .iter()
                .max_by(|(_, a), (_, b)| a.total_cmp(b));
            if let Some((&host, _)) = longest {
                self.join(sliver, host);
            }
        }
        edges.retain(|edge| !slivers[self.root(edge.right)]);
    }

    fn bordered(parts: Vec<Part>, edges: &[Edge]) -> Self {
        let mut parts = Self(parts);
        for edge in edges {
            if let Some(left) = edge.left() {
                parts.add_border(left, edge.right, edge.length());
            }
        }
        parts
    }

    fn add_border(&mut self, first: usize, second: usize, length: f64) {
        *self.0[first].borders.entry(second).or_default() += length;
        *self.0[second].borders.entry(first).or_default() += length;
    }

    pub(super) fn join(&mut self, guest: usize, host: usize) {
        for (other, length) in std::mem::take(&mut self.0[guest].borders) {
            self.0[other].borders.remove(&guest);
            if other != host {
                self.add_border(host, other, length);
            }
        }
        self.0[guest].joined_to = host;
        self.0[host].area += self.0[guest].area;
    }

    /// The part that this one has ended up in.
    pub(super) fn root(&self, mut part: usize) -> usize {
        while self.0[part].joined_to != part {
            part = self.0[part].joined_to;
        }
        part
    }

    /// Has the edges name pieces, drops those within a piece, and returns each piece's cell.
    pub(super) fn into_pieces(self, edges: &mut Vec<Edge>) -> Vec<usize> {
        edges.retain(|edge| edge.left().map(|left| self.root(left)) != Some(self.root(edge.right)));
        let named = edges
            .iter()
            .flat_map(|edge| [edge.right].into_iter().chain(edge.left()));
        let mut roots = Vec::from_iter(named.map(|part| self.root(part)).collect::<BTreeSet<_>>());
        roots.sort_by_key(|&part| self.0[part].cell);
        let ids: HashMap<_, _> = roots
            .iter()
            .enumerate()
            .map(|(id, &root)| (root, id))
            .collect();
        for edge in edges.iter_mut() {
            edge.right = ids[&self.root(edge.right)];
            if let Some(left) = edge.left() {
                edge.set_cell(true, ids[&self.root(left)]);
            }
        }
        roots.iter().map(|&root| self.0[root].cell).collect()
    }
}
