//! Gives each inner edge a theme and a direction, so that pieces fit only where they belong.
//!
//! Saved games depend on these draws. Changing their order or their scoring changes every cut.

use super::code::EdgeCode;
use super::graph::{Graph, Tab};
use crate::chance::{Chance, Purpose};
use std::collections::HashMap;

/// Up to this many pieces, no corner (two adjacent codes) repeats. Above it there are too few to go round.
const UNIQUE_CORNERS_UP_TO: usize = 500;

/// What the edges dealt so far have used up.
struct Used {
    pieces: HashMap<u128, u32>,
    /// Indexed by two codes; empty where corners may repeat.
    corners: Vec<u32>,
}

/// A piece's whole code, or one of its corners, that an edge has just completed.
#[derive(Clone, Copy)]
enum Claim {
    Piece(u128),
    Corner(usize),
}

impl Used {
    fn count(&mut self, claim: Claim) -> &mut u32 {
        match claim {
            Claim::Piece(key) => self.pieces.entry(key).or_default(),
            Claim::Corner(key) => &mut self.corners[key],
        }
    }

    /// Records the claims, and returns how many earlier pieces and corners they repeat.
    fn take(&mut self, claims: &[Claim]) -> (u32, u32) {
        let (mut pieces, mut corners) = (0, 0);
        for &claim in claims {
            let count = self.count(claim);
            *(if matches!(claim, Claim::Piece(_)) { &mut pieces } else { &mut corners }) += *count;
            *count += 1;
        }
        (pieces, corners)
    }

    fn give_back(&mut self, claims: &[Claim]) {
        claims.iter().for_each(|&claim| *self.count(claim) -= 1);
    }
}

/// Each edge draws, without replacement, until nothing repeats; failing that, it takes the draw that repeats least.
pub(super) fn deal(graph: &mut Graph, themes: usize, seed: u32) {
    let mut chance = Chance::new(seed, Purpose::Edges);
    let unique_corners = graph.cells.len() <= UNIQUE_CORNERS_UP_TO;
    let mut used =
        Used { pieces: HashMap::with_capacity(graph.cells.len()), corners: vec![0; usize::from(unique_corners) << 16] };
    let mut deck: Vec<_> =
        (0..2 * themes).map(|card| Tab { theme: (card / 2) as u8, reversed: card % 2 == 1, scale: 1.0 }).collect();
    let mut claims = Vec::new();
    for edge in 0..graph.edges.len() {
        if graph.edges[edge].left.is_none() {
            continue;
        }
        let mut play = |tab: Tab, used: &mut Used, keep: bool| {
            graph.edges[edge].tab = Some(tab);
            list_claims(graph, edge, unique_corners, &mut claims);
            let repeats = used.take(&claims);
            if !keep && repeats != (0, 0) {
                used.give_back(&claims);
            }
            repeats
        };
        let mut best = ((u32::MAX, 0), deck[0]);
        for drawn in 0..deck.len() {
            let pick = drawn + chance.below(deck.len() - drawn);
            deck.swap(drawn, pick);
            let repeats = play(deck[drawn], &mut used, false);
            if repeats < best.0 {
                best = (repeats, deck[drawn]);
            }
            if repeats == (0, 0) {
                break;
            }
        }
        if best.0 != (0, 0) {
            play(best.1, &mut used, true);
        }
    }
}

fn list_claims(graph: &Graph, edge: usize, with_corners: bool, claims: &mut Vec<Claim>) {
    claims.clear();
    for cell in [Some(graph.edges[edge].right), graph.edges[edge].left].into_iter().flatten() {
        let sides = &graph.cells[cell].sides;
        let code = |index: usize| graph.code(sides[index % sides.len()]);
        if sides.iter().all(|side| side.edge <= edge || graph.edges[side.edge].left.is_none()) {
            let from = |start: usize| {
                (start..start + sides.len())
                    .fold(1u128, |key, index| key.wrapping_mul(257).wrapping_add(code(index).byte().into()))
            };
            claims.extend((0..sides.len()).map(from).min().map(Claim::Piece));
        }
        for index in (0..sides.len()).filter(|_| with_corners) {
            let touches = sides[index].edge == edge || sides[(index + 1) % sides.len()].edge == edge;
            if touches && code(index) != EdgeCode::FLAT && code(index + 1) != EdgeCode::FLAT {
                claims.push(Claim::Corner(usize::from(code(index).byte()) << 8 | usize::from(code(index + 1).byte())));
            }
        }
    }
}
