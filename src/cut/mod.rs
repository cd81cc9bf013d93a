//! The cut: where the cells lie and which tab each edge has. All of a bake's chance is spent here.
//!
//! A lattice that fills the picture is dealt its tabs as it lies. Round a rim or figures, it first settles.

mod code;
mod deal;
mod edge;
mod figures;
mod fit;
mod graph;
mod lattice;
mod limits;
mod overlay;
mod pattern;
mod piece;
mod placement;
mod settle;
mod shaped;
mod silhouette;
mod spline;
mod verdict;

pub use code::SideKind;
pub use deal::Tabs;
pub(crate) use edge::Bend;
pub(crate) use graph::{Graph, Side};
pub use lattice::{Grid, Lattice, Level};
pub(crate) use limits::MIN_CELL;
pub use pattern::Pattern;
pub(crate) use pattern::unit;
pub use piece::{CutPiece, Outline};
pub(crate) use shaped::Design;
pub(crate) use silhouette::{SPECKS, STRAY};
pub(crate) use spline::Spline;

use crate::drawing::CutLines;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Size, check_size, total_area};
use crate::masks::{CutLine, MaskSet, Themes};
use lattice::Tiling;
use limits::LINE_TOLERANCE;
use placement::Placement;
use rayon::prelude::*;
use std::sync::Arc;

/// A puzzle's pieces as shapes, at one size and with no picture.
#[derive(Clone)]
pub struct Cut {
    pub(crate) size: Size,
    pub(crate) pattern: Pattern,
    pub(crate) grid: Option<Grid>,
    pub(crate) graph: Graph,
    /// Pixels in one cell of a tile whose tab is at full size.
    pub(crate) unit: f64,
    pub(crate) themes: Arc<Themes>,
    /// The names of the figure pieces, which come last.
    figures: Vec<String>,
    /// What a drawing calls each piece. It is empty for any other cut.
    names: Vec<Option<String>>,
    /// How many stray specks of a silhouette it leaves out.
    pub(crate) specks: usize,
    /// If a silhouette's parts were joined on a backing: the cut's rect round the picture, which may be larger.
    pub(crate) backing: Option<Rect>,
    /// Whether it comes from a user's cut lines, and has no lattice.
    pub(crate) is_drawn: bool,
    /// How many figures were wanted and did not fit.
    pub(crate) figures_left_out: usize,
    /// If its junctions have left the lattice and settled: each piece's cell of the grid.
    origins: Option<Vec<usize>>,
    /// The longest side that has a tab, in cells of its tile.
    longest_side: f64,
    /// Each theme's line, with as many points as this size needs.
    pub(crate) lines: Vec<CutLine>,
}

/// An edge as it is cut, with its tab.
pub(crate) struct EdgeLine {
    /// Both neighbours get the same points in the same order, so their sums agree to the bit.
    pub(crate) points: Vec<Point>,
    /// Whether they run against the clockwise outline of the piece that asked.
    pub(crate) backwards: bool,
}

impl Cut {
    /// Cuts a whole rectangle. A bake of a picture of this size has the same pieces.
    pub fn new(size: Size, pattern: &Pattern, masks: &MaskSet) -> Result<Self> {
        pattern.check()?;
        check_size(size)?;
        pattern.check_cells(size, size)?;
        let design = Design {
            pattern: *pattern,
            masks,
            figures: None,
            figure_count: None,
            least_neck: 0.0,
        };
        let cut = design.cut_rectangle(size)?;
        cut.check_unit().map(|()| cut)
    }

    /// The size of the solved picture.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The columns and rows, if the lattice is the grid.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The pieces by id, which counts from 0 in reading order.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = CutPiece<'_>> {
        (0..self.graph.cells.len()).map(|id| self.piece(id))
    }

    /// For a pattern that has been checked at the size that it will be drawn at.
    fn of_tiling(tiling: &Tiling, size: Size, pattern: Pattern, masks: &MaskSet) -> Result<Self> {
        // A regular lattice may have a few more or fewer cells than were asked for.
        let unit = unit(size, pattern.grid(size), tiling.cells.len() as u32);
        let mut cut = Self::without_tabs(Graph::new(tiling), size, unit, pattern, masks)?;
        cut.deal();
        if !cut.is_plain() {
            fit::fit_tabs(&mut cut.graph, &cut.themes.lines, unit);
        }
        Ok(cut.with_lines())
    }

    /// The picture has the drawing's proportions.
    pub(crate) fn of_lines(size: Size, lines: &CutLines, design: Design) -> Result<Self> {
        let (graph, names) = overlay::of_regions(lines.regions(), size);
        if graph.cells.len() > limits::MAX_PIECES as usize {
            let cause = format!(
                "the cut lines enclose {} pieces, over the limit of 100,000",
                graph.cells.len()
            );
            return Err(Error::unsuited(
                size,
                cause,
                "Draw fewer, or give `pick` the colour or layer of the cut.",
            ));
        }
        let regions = lines.regions();
        let area = size.area() as f64
            * regions
                .faces
                .iter()
                .map(|face| total_area(&face.rings))
                .sum::<f64>()
            / (regions.size.x * regions.size.y);
        let unit = (area / graph.cells.len() as f64).sqrt();
        let mut cut = Self::without_tabs(graph, size, unit, design.pattern, design.masks)?;
        (cut.grid, cut.is_drawn, cut.names) = (None, true, names);
        Ok(cut.with_lines())
    }

    fn without_tabs(
        graph: Graph,
        size: Size,
        unit: f64,
        pattern: Pattern,
        masks: &MaskSet,
    ) -> Result<Self> {
        Ok(Self {
            size,
            pattern,
            grid: pattern.grid(size),
            graph,
            unit,
            themes: masks.themes()?.clone(),
            origins: None,
            figures_left_out: 0,
            figures: Vec::new(),
            names: Vec::new(),
            specks: 0,
            backing: None,
            is_drawn: false,
            longest_side: 1.0,
            lines: Vec::new(),
        })
    }

    fn deal(&mut self) {
        let (themes, seed) = (self.themes.lines.len(), self.pattern.seed);
        match self.pattern.tabs {
            Tabs::Random => deal::at_random(&mut self.graph, themes, seed),
            Tabs::Ribbon => {
                let places: Vec<_> = self
                    .pieces()
                    .filter_map(|piece| piece.place_in_grid())
                    .collect();
                deal::as_ribbon(&mut self.graph, &places, themes, seed);
            }
            Tabs::None => {}
        }
    }

    fn with_lines(self) -> Self {
        let (mut longest_side, mut curvature) = (1.0f64, 0.0f64);
        for edge in &self.graph.edges {
            let Some(tab) = edge.tab() else { continue };
            // A tab that has moved stretches one shoulder as much as a longer side would.
            let length =
                edge.from.distance_to(edge.to) / (self.unit * tab.scale) + 2.0 * tab.shift.abs();
            (longest_side, curvature) = (
                longest_side.max(length),
                curvature.max(tab.bend.curvature()),
            );
        }
        let simplified =
            |line: &CutLine| line.simplified(LINE_TOLERANCE / self.unit, longest_side, curvature);
        let lines = self.themes.lines.par_iter().map(simplified).collect();
        Self {
            longest_side,
            lines,
            ..self
        }
    }

    /// In pixels: the widest neck that any tab can be given.
    fn widest_tab_neck(&self) -> f64 {
        let necks = self.themes.lines.iter().map(CutLine::neck);
        match self.pattern.tabs {
            Tabs::None => f64::MAX,
            _ => necks.fold(0.0, f64::max) * settle::LARGEST_TAB * self.unit,
        }
    }

    /// The same pieces on a picture of another size.
    pub(crate) fn scaled_to(mut self, size: Size) -> Self {
        if size == self.size {
            return self;
        }
        let (from, to) = (self.size.to_vector(), size.to_vector());
        self.graph
            .move_points(|point| Point::new(point.x * to.x / from.x, point.y * to.y / from.y));
        let unit = match self.grid.filter(|_| self.origins.is_none()) {
            Some(grid) => unit(size, Some(grid), grid.count()),
            None => self.unit * (to.x / from.x).min(to.y / from.y),
        };
        Self { size, unit, ..self }.with_lines()
    }

    pub(crate) fn piece(&self, id: usize) -> CutPiece<'_> {
        CutPiece { cut: self, id }
    }

    pub(crate) fn count(&self) -> usize {
        self.graph.cells.len()
    }

    /// Whether any of its outline is not the picture's border.
    pub(crate) fn has_rim(&self) -> bool {
        self.graph.edges.iter().any(edge::Edge::is_rim)
    }

    /// The puzzle's outline and its holes.
    pub(crate) fn rim_rings(&self) -> Vec<Vec<Point>> {
        overlay::outer_rings(&self.graph)
    }

    /// How many pieces are no figures. They have the first ids.
    fn ordinary_count(&self) -> usize {
        self.count() - self.figures.len()
    }

    /// Refuses cells that turned out finer than the pattern could tell.
    pub(crate) fn check_unit(&self) -> Result<()> {
        self.check_cell_size(self.unit, self.size)
    }

    /// The same, where it is drawn at another `size`.
    pub(crate) fn check_cell_size(&self, unit: f64, size: Size) -> Result<()> {
        if unit >= MIN_CELL {
            return Ok(());
        }
        let cause = format!(
            "its {} pieces have cells of {:.1} px, and the least is {MIN_CELL} px",
            self.count(),
            (unit * 10.0).floor() / 10.0
        );
        // A tenth less, as a shaped cut's count is only near what is asked.
        let most = (0.9 * self.count() as f64 * (unit / MIN_CELL).powi(2)) as u32;
        let remedy = match most {
            _ if self.is_drawn => "Draw larger pieces, or use a larger picture.".into(),
            0 => "Use a larger picture.".into(),
            _ => format!("Use about {most} pieces or a larger picture."),
        };
        Err(Error::unsuited(size, cause, remedy))
    }

    /// Whether the cells are exactly the grid's, so that a shader can draw them from their codes.
    pub(crate) fn is_plain(&self) -> bool {
        self.grid.is_some()
            && self.pattern.irregularity() == 0.0
            && self.origins.is_none()
            && self.pattern.tabs != Tabs::None
    }

    pub(crate) fn line(&self, side: Side) -> EdgeLine {
        let edge = &self.graph.edges[side.edge];
        let Some(tab) = edge.tab() else {
            return EdgeLine {
                points: edge.points().into(),
                backwards: side.reversed,
            };
        };
        let (from, to) = edge.ends(tab.reversed);
        let placed = Placement::new(
            &self.lines[usize::from(tab.theme)],
            from,
            to,
            self.unit,
            tab,
        );
        EdgeLine {
            points: placed.line(),
            backwards: tab.reversed != side.reversed,
        }
    }
}

impl std::fmt::Debug for Cut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cut({} pieces on {} px)", self.count(), self.size)
    }
}

#[cfg(test)]
impl Cut {
    /// Two squares of 64 px, side by side, joined along a curve that bulges into the second.
    pub(crate) fn with_curved_joint() -> Self {
        let pattern = Pattern {
            level: Level::Pieces(2),
            irregularity: Some(1e-9),
            ..Pattern::default()
        };
        let size = Size::new(128, 64);
        let mut graph = Graph::new(&Level::Pieces(2).grid(size).tiling(size));
        let bulge = |step: u32| {
            Point::new(
                64.0 + f64::from(step * (16 - step)) / 4.0,
                f64::from(4 * step),
            )
        };
        graph.edges[1].course = edge::Course::Path((0..=16).map(bulge).collect());
        Self::without_tabs(graph, size, 64.0, pattern, &MaskSet::default())
            .unwrap()
            .with_lines()
    }
}
