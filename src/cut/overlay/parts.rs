//! Joins the slivers of a drawn cut to their neighbours.

use crate::cut::edge::Edge;
use std::collections::{BTreeMap, BTreeSet};

/// Joins each sliver to what it shares most with, and numbers the pieces afresh. One that touches nothing else is dropped.
///
/// Returns the number that each piece had.
pub(super) fn absorb(slivers: &[bool], edges: &mut Vec<Edge>) -> Vec<usize> {
    // For each region, the length that it shares with each other.
    let mut borders = vec![BTreeMap::<usize, f64>::new(); slivers.len()];
    let add = |borders: &mut [BTreeMap<usize, f64>], first: usize, second: usize, length: f64| {
        *borders[first].entry(second).or_default() += length;
        *borders[second].entry(first).or_default() += length;
    };
    for edge in edges.iter() {
        edge.left()
            .into_iter()
            .for_each(|left| add(&mut borders, left, edge.right, edge.length()));
    }
    let mut joined_to: Vec<_> = (0..slivers.len()).collect();
    for sliver in (0..slivers.len()).filter(|&region| slivers[region]) {
        let shared = std::mem::take(&mut borders[sliver]);
        let Some((&host, _)) = shared.iter().max_by(|(_, a), (_, b)| a.total_cmp(b)) else {
            continue;
        };
        joined_to[sliver] = host;
        for (other, length) in shared {
            borders[other].remove(&sliver);
            if other != host {
                add(&mut borders, host, other, length);
            }
        }
    }
    let root = |mut region: usize| {
        while joined_to[region] != region {
            region = joined_to[region];
        }
        region
    };
    edges.retain(|edge| {
        !slivers[root(edge.right)] && edge.left().map(root) != Some(root(edge.right))
    });
    let named = edges
        .iter()
        .flat_map(|edge| edge.left().into_iter().chain([edge.right]));
    let pieces = Vec::from_iter(named.map(root).collect::<BTreeSet<_>>());
    let id = |region: usize| pieces.partition_point(|&piece| piece < root(region));
    for edge in edges {
        edge.right = id(edge.right);
        edge.left()
            .into_iter()
            .for_each(|left| edge.set_cell(true, id(left)));
    }
    pieces
}
