//! Cuts that a rim or figures reshape, and the search for a good one. Saved games depend on every number here.

use super::figures::{self, Placed, Sizes};
use super::graph::Graph;
use super::lattice::Laid;
use super::limits::MAX_PIECES;
use super::overlay::with_straight_border;
use super::settle::{Board, Request, Setback};
use super::{Cut, Level, Pattern};
use crate::chance::{Chance, Purpose};
use crate::drawing::Figures;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, Size, Vector, centre_of_mass, total_area};
use crate::masks::MaskSet;
use rayon::prelude::*;
use std::f64::consts::{FRAC_PI_4, PI};

/// After so many lattices, a cut with flaws will do.
const PATIENCE: u32 = 8;
/// The most lattices that are tried.
const TRIES: u32 = 14;
/// How often a lattice with too few pieces is made finer, before the next is tried.
const REFINEMENTS: usize = 4;
/// The count may be off by one piece in this many, which is within the promised tenth.
const COUNT_SLACK: usize = 16;
/// Pieces for each figure, unless a count is given, and the most figures then.
const PIECES_FOR_A_FIGURE: u32 = 25;
const USUAL_FIGURES: u32 = 40;
/// With so many, the first lattice often has a flaw.
const MANY_FIGURES: usize = 20;

/// All that decides a cut beside its outline.
#[derive(Clone, Copy)]
pub(crate) struct Design<'a> {
    pub(crate) pattern: Pattern,
    pub(crate) masks: &'a MaskSet,
    pub(crate) figures: Option<&'a Figures>,
    pub(crate) figure_count: Option<u32>,
    /// The narrowest neck that will do, as a share of the puzzle's width, or 0.
    pub(crate) least_neck: f64,
}

/// One rim, and one go at cutting it.
struct Attempt<'a> {
    design: Design<'a>,
    size: Size,
    rim: &'a [Vec<Point>],
    number: u32,
}

/// Where a lattice is laid.
#[derive(Clone, Copy)]
struct Frame {
    corner: Vector,
    size: Size,
}

impl Design<'_> {
    /// The cut that `cut` makes of this design. Only if its necks are too thin without that, is it steered to meet them.
    ///
    /// Where they cannot be met it is the cut that was not steered, which whoever measures it will refuse.
    pub(crate) fn steered(self, cut: impl Fn(Self) -> Result<Cut>) -> Result<Cut> {
        let free = cut(Self {
            least_neck: 0.0,
            ..self
        })?;
        let least = self.least_neck * f64::from(free.size.width);
        if least == 0.0
            || free.narrowest_neck().is_none_or(|neck| neck.width >= least)
            || least > free.widest_tab_neck()
        {
            return Ok(free);
        }
        Ok(cut(self).unwrap_or(free))
    }

    /// The whole picture, with its figures.
    pub(crate) fn cut_rectangle(self, size: Size) -> Result<Cut> {
        let is_plain = self.figures.is_none()
            && self.least_neck == 0.0
            && !self.pattern.lattice.manner().is_always_settled;
        if is_plain && let Laid::Tiling(tiling) = self.pattern.lay(size) {
            return Cut::of_tiling(&tiling, size, self.pattern, self.masks);
        }
        self.playable(size, &[size.rect().ring()])?
            .ok_or_else(|| self.no_room(size))
    }

    pub(super) fn no_room(self, size: Size) -> Error {
        match self.given_figure_count() {
            Some(1) => Error::unsuited(
                size,
                "the figure leaves no room for playable pieces",
                "Use more pieces, or leave out `figure_count`.",
            ),
            Some(_) => Error::unsuited(
                size,
                "the figures leave no room for playable pieces",
                "Use more pieces, or a smaller `figure_count`.",
            ),
            None => Error::unsuited(
                size,
                "its shape gives no playable pieces at this count",
                "Use more pieces or another seed. `silhouette = off` cuts a picture with transparency as a rectangle.",
            ),
        }
    }

    /// The best cut of what lies within `rim`, if any can be played.
    pub(super) fn playable(self, size: Size, rim: &[Vec<Point>]) -> Result<Option<Cut>> {
        let attempt = |number| {
            Attempt {
                design: self,
                size,
                rim,
                number,
            }
            .cut()
        };
        let (mut best, mut next) = (None::<(usize, Cut)>, 0);
        while next < TRIES {
            // The first lattice nearly always has no flaw, unless there are many figures. Several run side by side, and are judged in their order.
            let batch = if next == 0 && self.figures_wanted() < MANY_FIGURES {
                1
            } else {
                rayon::current_num_threads().min(4) as u32
            };
            let cuts: Vec<_> = (next..TRIES.min(next + batch))
                .into_par_iter()
                .map(attempt)
                .collect();
            for cut in cuts {
                next += 1;
                best = best.into_iter().chain(cut?).min_by_key(|(flaws, _)| *flaws);
                if let Some((_, cut)) = best.take_if(|(flaws, _)| *flaws == 0 || next >= PATIENCE) {
                    return Ok(Some(cut));
                }
            }
        }
        Ok(None)
    }

    /// Pixels in a cell, leaving figures aside.
    pub(super) fn cell(self, size: Size, rim: &[Vec<Point>]) -> f64 {
        let area = match self.pattern.level {
            Level::Grid(_) => size.area() as f64,
            Level::Pieces(_) => total_area(rim),
        };
        (area / f64::from(self.pattern.level.count())).sqrt()
    }

    fn given_figure_count(self) -> Option<u32> {
        self.figure_count.filter(|_| self.figures.is_some())
    }

    fn figures_wanted(self) -> usize {
        let usual = (self.pattern.level.count() / PIECES_FOR_A_FIGURE).clamp(1, USUAL_FIGURES);
        self.figures
            .map_or(0, |_| self.figure_count.unwrap_or(usual) as usize)
    }
}

impl Attempt<'_> {
    /// With its count of flaws. None if it cannot be played.
    fn cut(&self) -> Result<Option<(usize, Cut)>> {
        let design = self.design;
        let figures = self.figures();
        if figures.len() < design.given_figure_count().unwrap_or(0) as usize {
            return Ok(None);
        }
        let board = Board {
            rim: self.rim,
            figures: figures.iter().map(|figure| &figure.ring[..]).collect(),
        };
        let Some((mut graph, pattern, frame, unit)) = self.settle(&board) else {
            return Ok(None);
        };
        if self.is_rectangle() {
            graph = with_straight_border(graph, self.size);
        }
        let mut cut = Cut::without_tabs(graph, self.size, unit, pattern, design.masks)?;
        cut.grid = pattern.grid(frame.size);
        cut.origins = Some(
            cut.graph
                .cells
                .iter()
                .map(|cell| frame.cell_at(pattern, cell.center))
                .collect(),
        );
        cut.figures_left_out = design.figures_wanted() - figures.len();
        cut.figures = figures.into_iter().map(|figure| figure.name).collect();
        let joints = cut.finish_joints(
            self.least_neck() / unit,
            pattern.lattice.is_round().then(|| frame.centre()),
        );
        let cut = cut.with_lines();
        Ok(cut
            .flaws(&joints, design.least_neck * f64::from(self.size.width))
            .map(|flaws| (flaws, cut)))
    }

    fn is_rectangle(&self) -> bool {
        self.rim == [self.size.rect().ring()]
    }

    /// In pixels, with a little to spare for the tolerances of fitting.
    fn least_neck(&self) -> f64 {
        1.05 * self.design.least_neck * f64::from(self.size.width)
    }

    /// Each attempt draws afresh.
    fn seed(&self) -> u32 {
        self.design
            .pattern
            .seed
            .wrapping_add(self.number.wrapping_mul(0x1000_0001))
    }

    fn figures(&self) -> Vec<Placed> {
        let (design, pieces) = (self.design, self.design.pattern.level.count() as usize);
        let Some(set) = design.figures else {
            return Vec::new();
        };
        let mut count = design.figures_wanted().min(pieces - 1);
        // A count that the user did not give halves with each of the last attempts.
        if design.figure_count.is_none() {
            count >>= (self.number + 1).saturating_sub(PATIENCE);
        }
        let mut chance = Chance::new(self.seed(), Purpose::Figures);
        let mut placed = Vec::new();
        // They shrink for a count that the user gave, or where none fits.
        let enough = if design.figure_count.is_some() {
            count
        } else {
            count.min(1)
        };
        for scale in figures::SCALES {
            let mut cell = design.cell(self.size, self.rim);
            if let Level::Pieces(_) = design.pattern.level {
                let extra = figures::AREA * scale * scale - 1.0;
                cell /= (1.0 + count as f64 * extra / pieces as f64).sqrt();
            }
            let sizes = Sizes {
                cell,
                least_neck: self.least_neck(),
                scale,
            };
            placed = figures::spread(set.all(), count, self.rim, sizes, &mut chance);
            if placed.len() >= enough {
                break;
            }
        }
        placed
    }

    /// The graph, the pattern and the frame of the lattice that it grew from, and its unit.
    fn settle(&self, board: &Board) -> Option<(Graph, Pattern, Frame, f64)> {
        let mut pattern = self.design.pattern;
        let mut request = Request {
            lines: Vec::new(),
            unit: self.design.cell(self.size, self.rim),
            count: usize::MAX,
            counts: 1..=usize::MAX,
            manner: pattern.lattice.manner(),
            least_neck: 0.0,
        };
        if let Level::Pieces(pieces) = pattern.level {
            // Whole rings are worth all of the promised tenth.
            let share = if pattern.lattice.is_round() {
                10
            } else {
                COUNT_SLACK
            };
            let (count, slack) = (
                pieces as usize - board.figures.len(),
                (pieces as usize / share).max(1),
            );
            request.unit = (board.area() / count as f64).sqrt();
            // A whole picture in one piece is no puzzle.
            let fewest = if self.is_rectangle() { count.min(2) } else { 1 };
            request.counts = count.saturating_sub(slack).max(fewest)..=count + slack;
            request.count = count;
        }
        request.least_neck = self.least_neck() / request.unit;
        let mut chance = Chance::new(self.seed(), Purpose::Search);
        let frame = self.frame(request.unit, &mut chance);
        let mut cells = frame.area(pattern) / (request.unit * request.unit);
        if self.number > 0 {
            // Another count of rows, columns or rings.
            cells *= 1.02 + 0.05 * chance.signed();
        }
        for _ in 0..REFINEMENTS {
            if let Level::Pieces(_) = pattern.level {
                pattern.level = Level::Pieces(cells.clamp(1.0, MAX_PIECES.into()).round() as u32);
            }
            request.lines = frame.lines(Pattern {
                seed: self.seed(),
                ..pattern
            });
            if self.number > 0 && pattern.lattice.is_round() {
                frame.turn(&mut request.lines, PI * chance.signed());
            }
            let in_rows = |middle: Point| match pattern.grid(frame.size) {
                Some(_) => (frame.cell_at(pattern, middle), 0),
                None => ((middle.y / request.unit) as usize, middle.x as usize),
            };
            match board.settle(&request, in_rows) {
                Ok(graph) => {
                    let ordinary = graph.cells.len() - board.figures.len();
                    let is_near = request.counts.contains(&ordinary);
                    let unit = (board.area() / ordinary as f64).sqrt();
                    return is_near.then_some((graph, pattern, frame, unit));
                }
                Err(Setback::TooFew(count)) => {
                    cells = (cells + 1.0)
                        * (*request.counts.end() as f64 / count.max(1) as f64).min(1.5)
                }
                Err(Setback::Tangled) => return None,
            }
        }
        None
    }

    /// The rim's bounds, or a square round the disc that holds it. Later attempts shift the lattice by part of a cell.
    fn frame(&self, unit: f64, chance: &mut Chance) -> Frame {
        let pattern = self.design.pattern;
        let mut bounds = Bounds::from_points(self.rim.iter().flatten());
        let mut margin =
            || Vector::new(chance.signed() + 1.0, chance.signed() + 1.0) * (unit / 2.0);
        if pattern.lattice.is_round() {
            let centre = centre_of_mass(self.rim);
            let radius = self
                .rim
                .iter()
                .flatten()
                .map(|point| point.distance_to(centre))
                .fold(0.0, f64::max);
            bounds = Bounds::new(centre, centre).inflate(radius, radius);
        } else if let Level::Grid(_) = pattern.level {
            bounds = Bounds::from_points(self.size.rect().corners());
        } else if self.number > 0 && !self.is_rectangle() {
            bounds = Bounds::new(bounds.min - margin(), bounds.max + margin());
        }
        let size = bounds.size().ceil().to_u32();
        let size = Size::new(size.width.max(1), size.height.max(1));
        Frame {
            corner: bounds.center().to_vector() - size.to_vector() / 2.0,
            size,
        }
    }
}

impl Frame {
    fn centre(self) -> Point {
        (self.corner + self.size.to_vector() / 2.0).to_point()
    }

    /// The part of it that the lattice's cells cover.
    fn area(self, pattern: Pattern) -> f64 {
        let share = if pattern.lattice.is_round() {
            FRAC_PI_4
        } else {
            1.0
        };
        share * self.size.area() as f64
    }

    /// The lattice's joints, which reach a pixel past the frame.
    fn lines(self, pattern: Pattern) -> Vec<Vec<Point>> {
        let outward = |at: f64, end: u32| at + f64::from(at >= end.into()) - f64::from(at <= 0.0);
        let mut lines = match pattern.lay(self.size) {
            Laid::Lines(lines) => lines,
            Laid::Tiling(tiling) => {
                let mut graph = Graph::new(&tiling);
                graph.move_points(|point| {
                    Point::new(
                        outward(point.x, self.size.width),
                        outward(point.y, self.size.height),
                    )
                });
                let joints = graph.edges.iter().filter(|edge| edge.takes_tab());
                joints.map(|edge| edge.points().into()).collect()
            }
        };
        lines
            .iter_mut()
            .flatten()
            .for_each(|point| *point += self.corner);
        lines
    }

    /// Turns lines about its centre, in radians.
    fn turn(self, lines: &mut [Vec<Point>], angle: f64) {
        let (centre, (sine, cosine)) = (self.centre(), libm::sincos(angle));
        for point in lines.iter_mut().flatten() {
            let arm = *point - centre;
            *point = centre + arm * cosine + Vector::new(-arm.y, arm.x) * sine;
        }
    }

    /// On the grid, the index of the cell that holds a point.
    fn cell_at(self, pattern: Pattern, point: Point) -> usize {
        let Some(grid) = pattern.grid(self.size) else {
            return 0;
        };
        let place = (point - self.corner)
            .to_vector()
            .component_div(grid.cell(self.size));
        ((place.y as u32).min(grid.rows() - 1) * grid.columns()
            + (place.x as u32).min(grid.columns() - 1)) as usize
    }
}
