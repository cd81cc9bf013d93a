//! Gives each inner edge a theme and a direction, so that pieces fit only where they belong.
//!
//! Saved games depend on these draws. Changing their order or their scoring changes every cut.

use super::code::EdgeCode;
use super::edge::Tab;
use super::graph::Graph;
use crate::chance::{Chance, Purpose};
use crate::choice::choice;
use std::collections::HashMap;

choice! {
    /// Which way the tabs point.
    #[derive(Default)]
    #[non_exhaustive]
    Tabs {
        /// Either way, so that pieces come in all shapes
        #[default]
        Random = "random",
        /// Two opposite tabs and two opposite blanks on every piece of the grid
        Ribbon = "ribbon",
        /// No tabs: plain tiles, as in a mosaic or broken glass
        None = "none",
    }
}

/// A ribbon has half as many corners to choose from, so a deal can run out of them. It is then dealt again, up to this often.
const RIBBON_DEALS: usize = 200;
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

    /// Records the claims.
    fn take(&mut self, claims: &[Claim]) -> Repeats {
        let mut repeats = Repeats::NONE;
        for &claim in claims {
            let count = self.count(claim);
            match claim {
                Claim::Piece(_) => repeats.pieces += *count,
                Claim::Corner(_) => repeats.corners += *count,
            }
            *count += 1;
        }
        repeats
    }

    fn give_back(&mut self, claims: &[Claim]) {
        claims.iter().for_each(|&claim| *self.count(claim) -= 1);
    }
}

/// How many earlier pieces and corners an edge's claims repeat. A repeated piece is worse than any corners.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Repeats {
    pieces: u32,
    corners: u32,
}

impl Repeats {
    const NONE: Self = Self {
        pieces: 0,
        corners: 0,
    };
}

struct Dealer<'a> {
    graph: &'a mut Graph,
    chance: &'a mut Chance,
    used: Used,
    /// Those of the last tab that was played.
    claims: Vec<Claim>,
}

pub(super) fn at_random(graph: &mut Graph, themes: usize, seed: u32) {
    let mut chance = Chance::new(seed, Purpose::Edges);
    let mut dealer = Dealer::new(graph, &mut chance);
    let mut deck: Vec<_> = (0..2 * themes)
        .map(|index| Tab::plain((index / 2) as u8, index % 2 == 1))
        .collect();
    for edge in dealer.edges() {
        dealer.draw(edge, &mut deck);
    }
}

/// As on a chequerboard, pieces have their tabs above and below, and then left and right.
/// `places` are the pieces' columns and rows.
pub(super) fn as_ribbon(graph: &mut Graph, places: &[(u32, u32)], themes: usize, seed: u32) {
    let mut chance = Chance::new(seed, Purpose::Edges);
    let mut decks = [false, true].map(|reversed| {
        (0..themes)
            .map(|theme| Tab::plain(theme as u8, reversed))
            .collect::<Vec<_>>()
    });
    for _ in 0..RIBBON_DEALS {
        let mut dealer = Dealer::new(graph, &mut chance);
        let mut is_clean = true;
        for index in dealer.edges() {
            let edge = &dealer.graph.edges[index];
            let (run, (column, row)) = (edge.to - edge.from, places[edge.right]);
            let reversed = (run.x.abs() > run.y.abs()) == ((column + row) % 2 == 1);
            is_clean &= dealer.draw(index, &mut decks[usize::from(reversed)]) == Repeats::NONE;
        }
        if is_clean || graph.cells.len() > UNIQUE_CORNERS_UP_TO {
            return;
        }
    }
}

impl<'a> Dealer<'a> {
    /// Takes back any tabs that were dealt before.
    fn new(graph: &'a mut Graph, chance: &'a mut Chance) -> Self {
        graph.edges.iter_mut().for_each(|edge| edge.set_tab(None));
        let corners = if graph.cells.len() <= UNIQUE_CORNERS_UP_TO {
            vec![0; 1 << 16]
        } else {
            Vec::new()
        };
        let used = Used {
            pieces: HashMap::with_capacity(graph.cells.len()),
            corners,
        };
        Self {
            graph,
            chance,
            used,
            claims: Vec::new(),
        }
    }

    /// Those that get a tab, in the order of the deal.
    fn edges(&self) -> Vec<usize> {
        (0..self.graph.edges.len())
            .filter(|&edge| self.graph.edges[edge].takes_tab())
            .collect()
    }

    /// Draws without replacement until nothing repeats; failing that, takes the draw that repeats least.
    fn draw(&mut self, edge: usize, deck: &mut [Tab]) -> Repeats {
        let mut best = deck[0];
        let mut fewest = Repeats {
            pieces: u32::MAX,
            corners: 0,
        };
        for drawn in 0..deck.len() {
            deck.swap(drawn, drawn + self.chance.below(deck.len() - drawn));
            let repeats = self.play(edge, deck[drawn]);
            if repeats == Repeats::NONE {
                return repeats;
            }
            self.used.give_back(&self.claims);
            if repeats < fewest {
                (best, fewest) = (deck[drawn], repeats);
            }
        }
        self.play(edge, best)
    }

    fn play(&mut self, edge: usize, tab: Tab) -> Repeats {
        self.graph.edges[edge].set_tab(Some(tab));
        list_claims(
            self.graph,
            edge,
            !self.used.corners.is_empty(),
            &mut self.claims,
        );
        self.used.take(&self.claims)
    }
}

fn list_claims(graph: &Graph, edge: usize, with_corners: bool, claims: &mut Vec<Claim>) {
    claims.clear();
    for cell in [Some(graph.edges[edge].right), graph.edges[edge].left()]
        .into_iter()
        .flatten()
    {
        let sides = &graph.cells[cell].sides;
        let code = |index: usize| graph.code(sides[index % sides.len()]);
        if sides
            .iter()
            .all(|side| side.edge <= edge || !graph.edges[side.edge].takes_tab())
        {
            // The least over all rotations, so that a turned piece has the same key.
            let from = |start: usize| {
                (start..start + sides.len()).fold(1u128, |key, index| {
                    key.wrapping_mul(257)
                        .wrapping_add(code(index).byte().into())
                })
            };
            claims.extend((0..sides.len()).map(from).min().map(Claim::Piece));
        }
        if !with_corners {
            continue;
        }
        for index in 0..sides.len() {
            let touches =
                sides[index].edge == edge || sides[(index + 1) % sides.len()].edge == edge;
            if touches && code(index) != EdgeCode::FLAT && code(index + 1) != EdgeCode::FLAT {
                claims.push(Claim::Corner(
                    usize::from(code(index).byte()) << 8 | usize::from(code(index + 1).byte()),
                ));
            }
        }
    }
}
