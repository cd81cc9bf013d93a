//! A cut before it has a scale: the cells, and a tab that fits on each edge.

use super::graph::Graph;
use super::lattice::{Grid, Level, Pattern};
use super::{MAX_PIECES, deal, fit, silhouette};
use crate::geometry::{Point, Size, ring_area};
use crate::masks::Themes;
use crate::photo::View;

pub(crate) struct Layout {
    pub(super) size: Size,
    pub(super) grid: Option<Grid>,
    pub(super) is_plain: bool,
    pub(super) graph: Graph,
    pub(super) unit: f64,
    /// For a silhouette, each piece's lattice cell; otherwise empty.
    pub(super) origins: Vec<usize>,
}

/// Why a silhouette makes no puzzle.
pub(crate) enum Unusable {
    Invisible,
    TooManyIslands(usize),
}

impl Layout {
    /// Cuts the whole rectangle.
    pub(crate) fn whole(size: Size, pattern: Pattern, themes: &Themes) -> Self {
        Self::of_cells(Graph::new(&pattern.tiling(size)), Vec::new(), size, pattern).with_tabs(pattern, themes)
    }

    /// Cuts the visible part of `picture`.
    pub(crate) fn silhouette(picture: View, pattern: Pattern, themes: &Themes) -> Result<Self, Unusable> {
        let (size, rings) = (picture.size(), silhouette::trace(picture, pattern.level));
        let islands = rings.iter().filter(|ring| ring_area(ring) > 0.0).count();
        match islands {
            0 => return Err(Unusable::Invisible),
            _ if islands > MAX_PIECES as usize => return Err(Unusable::TooManyIslands(islands)),
            _ => {}
        }
        let cut_out = |pattern: Pattern| {
            let (graph, origins) = silhouette::cut_out(pattern.tiling(size), size, &rings);
            Self::of_cells(graph, origins, size, pattern)
        };
        let layout = match pattern.level {
            Level::Grid(_) => cut_out(pattern),
            Level::Pieces(pieces) => {
                nearest_count(pieces, size, &rings, |cells| cut_out(Pattern { level: Level::Pieces(cells), ..pattern }))
            }
        };
        Ok(layout.with_tabs(pattern, themes))
    }

    fn of_cells(graph: Graph, origins: Vec<usize>, size: Size, pattern: Pattern) -> Self {
        let grid = pattern.grid(size);
        let is_plain = grid.is_some() && pattern.irregularity == 0.0 && origins.is_empty();
        // A regular lattice may have a few more or fewer cells than were asked for.
        let cells =
            if grid.is_none() && origins.is_empty() { Level::Pieces(graph.cells.len() as u32) } else { pattern.level };
        Self { size, grid, is_plain, graph, unit: Pattern { level: cells, ..pattern }.unit(size), origins }
    }

    fn with_tabs(mut self, pattern: Pattern, themes: &Themes) -> Self {
        deal::deal(&mut self.graph, themes.lines.len(), pattern.seed);
        if !self.is_plain {
            fit::fit_tabs(&mut self.graph, &themes.lines, self.unit);
        }
        self
    }
}

/// Lays finer or coarser lattices over the whole picture until about `pieces` fall on the silhouette.
fn nearest_count(pieces: u32, size: Size, rings: &[Vec<Point>], cut_out: impl Fn(u32) -> Layout) -> Layout {
    const TRIES: usize = 5;
    let visible: f64 = rings.iter().map(|ring| ring_area(ring)).sum();
    let finest = f64::from(MAX_PIECES);
    let miss = |layout: &Layout| layout.graph.cells.len().abs_diff(pieces as usize);
    let mut cells = f64::from(pieces) * size.area() as f64 / visible.max(1.0);
    let mut lay = || {
        let layout = cut_out(cells.clamp(1.0, finest).round() as u32);
        // Islands count as pieces however coarse the lattice is, so the correction is held in.
        cells *= (f64::from(pieces) / layout.graph.cells.len() as f64).clamp(0.85, 1.3);
        layout
    };
    let mut best = lay();
    for _ in 1..TRIES {
        if miss(&best) * 25 <= pieces as usize {
            break;
        }
        best = std::cmp::min_by_key(best, lay(), miss);
    }
    best
}
