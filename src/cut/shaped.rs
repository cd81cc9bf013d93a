//! Cuts that a rim or figures reshape, and the search for one that can be played. Saved games depend on every number here.
//!
//! The rim is laid over the straight lattice, and tabs come later, on the edges that are left.

use super::figures::{self, Placed};
use super::limits::MAX_PIECES;
use super::overlay::{Clipped, Region, clip, with_holes_filled, with_straight_border};
use super::{Cut, Level, Pattern};
use crate::chance::{Chance, Purpose};
use crate::drawing::Figures;
use crate::error::{Error, Result};
use crate::geometry::{Point, Size, Vector, areas, ring_holds, total_area};
use crate::masks::MaskSet;
use rayon::prelude::*;

/// Lattices that are tried for a count.
const TRIES: usize = 5;
/// A count that is off by at most one piece in this many ends the search.
const NEAR_ENOUGH: usize = 25;
/// If that finds no playable cut, lattices with this many times the cells are tried, and their smallest pieces joined.
const FINER: [f64; 6] = [1.0, 1.08, 1.17, 1.3, 1.5, 1.9];
/// Pieces for each figure, unless a count is given, and the most figures then.
const PIECES_FOR_A_FIGURE: u32 = 25;
const USUAL_FIGURES: u32 = 40;

/// All that decides a cut beside its outline.
#[derive(Clone, Copy)]
pub(crate) struct Design<'a> {
    pub(crate) pattern: Pattern,
    pub(crate) masks: &'a MaskSet,
    pub(crate) figures: Option<&'a Figures>,
    pub(crate) figure_count: Option<u32>,
}

/// One rim, with the figures in it.
struct Board<'a> {
    design: Design<'a>,
    size: Size,
    /// Each ends on its first point.
    rings: Vec<Vec<Point>>,
    figures: Vec<Placed>,
}

/// The part of one lattice that lies on the board.
struct Attempt {
    pattern: Pattern,
    pieces: Clipped,
}

impl Design<'_> {
    /// The whole picture, with its figures.
    pub(crate) fn cut_rectangle(self, size: Size) -> Result<Cut> {
        if self.figures.is_none() {
            return Cut::of_rectangle(size, &self.pattern, self.masks);
        }
        for round in 0..TRIES {
            if let Some(cut) = self.playable_in_round(size, &[as_rim(size.rect().ring())], round)? {
                return Ok(cut.with_straight_border());
            }
        }
        Err(self.no_room(size))
    }

    pub(super) fn no_room(self, size: Size) -> Error {
        match self.figures {
            Some(_) => Error::unsuited(
                size,
                "the figures leave no room for playable pieces",
                "Use more pieces, or a smaller `figure_count`.",
            ),
            None => Error::unsuited(
                size,
                "its shape gives no playable pieces at this count",
                "Try another count or seed, or `silhouette = off`.",
            ),
        }
    }

    /// A cut of what lies within `rim`, if one can be played. Its rings end on their first points.
    pub(super) fn playable(self, size: Size, rim: &[Vec<Point>]) -> Result<Option<Cut>> {
        self.playable_in_round(size, rim, 0)
    }

    /// Each round spreads the figures anew.
    fn playable_in_round(
        self,
        size: Size,
        rim: &[Vec<Point>],
        round: usize,
    ) -> Result<Option<Cut>> {
        let Some(board) = Board::new(self, size, rim, round) else {
            return Ok(None);
        };
        let Level::Pieces(pieces) = self.pattern.level else {
            return board.finish(board.attempt(self.pattern.level, usize::MAX));
        };
        let ordinary = pieces - board.figures.len() as u32;
        let visible: f64 = total_area(&board.rings);
        let cells = f64::from(ordinary) * size.area() as f64 / visible.max(1.0);
        let finer = FINER
            .iter()
            .map(|finer| board.attempt(lattice_of(cells * finer), ordinary as usize));
        for attempt in [board.nearest_count(ordinary, cells)]
            .into_iter()
            .chain(finer)
        {
            let miss = attempt.pieces.graph.cells.len().abs_diff(ordinary as usize);
            if miss <= (pieces as usize / 10).max(1)
                && let Some(cut) = board.finish(attempt)?
            {
                return Ok(Some(cut));
            }
        }
        Ok(None)
    }
}

/// Closed, and off every round number, so that no point lies exactly on a lattice's edge or corner.
pub(super) fn as_rim(mut ring: Vec<Point>) -> Vec<Point> {
    ring.extend(
        ring.first()
            .copied()
            .filter(|first| Some(first) != ring.last()),
    );
    ring.into_iter()
        .map(|point| point + Vector::new(0.000_137_1, 0.000_291_3))
        .collect()
}

fn lattice_of(cells: f64) -> Level {
    Level::Pieces(cells.clamp(1.0, MAX_PIECES.into()).round() as u32)
}

impl<'a> Board<'a> {
    /// None if the figures do not fit.
    fn new(design: Design<'a>, size: Size, rim: &[Vec<Point>], round: usize) -> Option<Self> {
        let mut board = Self {
            design,
            size,
            rings: rim.into(),
            figures: Vec::new(),
        };
        let Some(set) = design.figures else {
            return Some(board);
        };
        let pieces = design.pattern.level.count();
        let count = design
            .figure_count
            .unwrap_or((pieces / PIECES_FOR_A_FIGURE).clamp(1, USUAL_FIGURES));
        let cell_area = match design.pattern.level {
            Level::Grid(_) => size.area() as f64 / f64::from(pieces),
            Level::Pieces(_) => {
                total_area(rim) / (f64::from(pieces) + f64::from(count) * (figures::AREA - 1.0))
            }
        };
        let mut chance = Chance::new(
            design.pattern.seed.wrapping_add(round as u32 * 0x1000_0001),
            Purpose::Figures,
        );
        board.figures = figures::spread(
            set.all(),
            count as usize,
            rim,
            size,
            cell_area.sqrt(),
            &mut chance,
        );
        for figure in &mut board.figures {
            figure.ring = as_rim(std::mem::take(&mut figure.ring));
            board
                .rings
                .push(figure.ring.iter().rev().copied().collect());
        }
        (design.figure_count.unwrap_or(1)..pieces)
            .contains(&(board.figures.len() as u32))
            .then_some(board)
    }

    /// The smallest pieces are joined until there are at most `most`.
    fn attempt(&self, level: Level, most: usize) -> Attempt {
        let pattern = Pattern {
            level,
            ..self.design.pattern
        };
        let cells = pattern.cells(self.size);
        let region = Region::new(
            &self.rings,
            self.size.area() as f64 / cells.cells.len() as f64,
        );
        Attempt {
            pattern,
            pieces: clip(cells, self.size, &region, most),
        }
    }

    /// Lays finer or coarser lattices over the whole picture, starting with one of `cells`, until about `pieces` fall on the board.
    fn nearest_count(&self, pieces: u32, mut cells: f64) -> Attempt {
        let miss = |attempt: &Attempt| attempt.pieces.graph.cells.len().abs_diff(pieces as usize);
        let mut next = || {
            let found = self.attempt(lattice_of(cells), usize::MAX);
            // Islands count as pieces however coarse the lattice is, so the correction is held in.
            cells *= (f64::from(pieces) / found.pieces.graph.cells.len() as f64).clamp(0.85, 1.3);
            found
        };
        let mut best = next();
        for _ in 1..TRIES {
            if miss(&best) * NEAR_ENOUGH <= pieces as usize {
                break;
            }
            best = std::cmp::min_by_key(best, next(), miss);
        }
        best
    }

    /// Adds the figures and the tabs. None if the result cannot be played.
    fn finish(
        &self,
        Attempt {
            pattern,
            pieces: Clipped {
                mut graph,
                mut origins,
            },
        }: Attempt,
    ) -> Result<Option<Cut>> {
        let ordinary = origins.len();
        if ordinary == 0 || graph.cells.len() != ordinary || !graph.has_even_pieces() {
            return Ok(None);
        }
        if !self.figures.is_empty() {
            graph = with_holes_filled(graph, |point| {
                self.figures
                    .iter()
                    .position(|figure| figure.has_on_outline(point))
            });
            let lattice = pattern.cells(self.size);
            let cell_at = |point: Point| {
                (0..lattice.cells.len()).find(|&cell| ring_holds(&lattice.corners(cell), point))
            };
            origins.extend(
                self.figures
                    .iter()
                    .map(|figure| cell_at(figure.bounds.center()).unwrap_or(0)),
            );
            if graph.cells.len() != origins.len() {
                return Ok(None);
            }
        }
        let mut cut = Cut::with_tabs(
            graph,
            Some(origins),
            self.size,
            pattern,
            pattern.level.count(),
            self.design.masks,
        )?;
        cut.figures = self
            .figures
            .iter()
            .map(|figure| figure.name.clone())
            .collect();
        let crosses_itself = |id: usize| {
            let is_curved = cut.graph.cells[id]
                .sides
                .iter()
                .any(|side| cut.graph.edges[side.edge].is_curved());
            is_curved && areas::any_cross(&cut.piece(id).rings(cut.outline_tolerance()))
        };
        let is_playable = cut.graph.holds_together(ordinary)
            && !(0..ordinary).into_par_iter().any(crosses_itself);
        Ok(is_playable.then_some(cut))
    }
}

impl Cut {
    fn with_straight_border(self) -> Self {
        Self {
            graph: with_straight_border(self.graph, self.size),
            ..self
        }
    }
}
