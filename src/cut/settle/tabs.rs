//! Finds each joint of a settled cut the largest tab that keeps clear of all other lines. Lengths are in cells.
//!
//! The shortest joints choose first. Each tries both directions, places off its middle and other themes before a smaller size.

use super::track::swept_by;
use crate::cut::edge::{Bend, Tab};
use crate::cut::graph::Graph;
use crate::cut::placement::Placement;
use crate::geometry::{Bounds, Point, resample, simplified, squared_distance};
use crate::masks::{CutLine, Themes};

/// A tab's size, and the room that it keeps round it and in its own neck.
#[derive(Clone, Copy)]
struct Demand {
    scale: f64,
    room: f64,
    /// Beside a junction, the room for each unit of distance from it: the sine of the sharpest corner.
    opening: f64,
}

const fn demand(scale: f64, room: f64) -> Demand {
    Demand {
        scale,
        room,
        opening: 0.83,
    }
}

const fn last_resort(scale: f64) -> Demand {
    Demand {
        scale,
        room: 0.056,
        opening: 0.4,
    }
}

/// In the order that they are tried. The plain grid has a room of 0.125.
const GOOD: [Demand; 8] = [
    demand(1.0, 0.128),
    demand(0.9, 0.128),
    demand(0.8, 0.128),
    demand(0.9, 0.11),
    demand(0.8, 0.11),
    demand(0.7, 0.11),
    demand(0.8, 0.097),
    demand(0.7, 0.097),
];
/// Larger tabs have wider necks, for a cut that must have those.
const WIDE: [Demand; 2] = [demand(1.15, 0.128), demand(LARGEST_TAB, 0.128)];
pub(in crate::cut) const LARGEST_TAB: f64 = 1.3;
const SMALL: [Demand; 1] = [demand(0.6, 0.097)];
/// For a piece that would otherwise hang loose, where the outline is ragged or thin.
const LAST_RESORTS: [Demand; 4] = [
    last_resort(0.7),
    last_resort(0.55),
    last_resort(0.42),
    last_resort(0.33),
];
/// The share of its painted length that a shoulder may lose. At a half it would fold.
const SQUEEZE: f64 = 0.42;
/// How far off its usual place a tab is tried, as a share of its joint.
const SHIFTS: [f64; 5] = [0.0, -0.07, 0.07, -0.16, 0.16];
const THEMES_TRIED: usize = 3;
/// A line that has no tab yet will stray about so far from its course.
const SHOULDER: f64 = 0.015;
/// Lines are followed to within this, in steps no longer than that.
const TOLERANCE: f64 = 0.003;
const STEP: f64 = 0.12;
/// Nearer than this to a junction, a ragged rim's direction means nothing.
const NEAR_JUNCTION: f64 = 0.05;

struct Theme {
    coarse: CutLine,
    neck: f64,
}

/// One step of a line beside a joint.
struct Obstacle {
    ends: [Point; 2],
    /// Whether its line starts or ends where the joint does.
    is_adjacent: bool,
    margin: f64,
}

pub(super) struct Fitter<'a> {
    graph: &'a mut Graph,
    unit: f64,
    themes: Vec<Theme>,
    /// The neck of a usual theme, against that of the classic ones. A set of thin tabs keeps its thin tabs.
    stoutness: f64,
    /// The least room that will do, whatever else is tried.
    least_room: f64,
    /// For each edge: what it was dealt, and its line as it now lies.
    dealt: Vec<Option<Tab>>,
    lines: Vec<Vec<Point>>,
}

impl<'a> Fitter<'a> {
    /// Takes back the tabs that were dealt. `bends` are by edge.
    pub(super) fn new(
        graph: &'a mut Graph,
        unit: f64,
        themes: &Themes,
        bends: &[Bend],
        least_room: f64,
    ) -> Self {
        const CLASSIC_NECK: f64 = 0.15;
        let mut dealt = Vec::new();
        let mut lines = Vec::new();
        for (edge, &bend) in graph.edges.iter_mut().zip(bends) {
            dealt.push(edge.tab().map(|tab| Tab { bend, ..tab }));
            edge.set_tab(None);
            let course = match edge.takes_tab() {
                true => bend.line(edge.from, edge.to, TOLERANCE * unit),
                false => simplified(&edge.points(), TOLERANCE * unit),
            };
            lines.push(in_steps(&Vec::from_iter(
                course.into_iter().map(|point| point / unit),
            )));
        }
        even_out(graph, &lines, &mut dealt);
        let mut necks: Vec<_> = themes.lines.iter().map(CutLine::neck).collect();
        let theme = |(line, &neck): (&CutLine, _)| Theme {
            coarse: line.simplified(TOLERANCE, 1.5, 2.0),
            neck,
        };
        let themes = themes.lines.iter().zip(&necks).map(theme).collect();
        necks.sort_by(f64::total_cmp);
        let stoutness = (necks[necks.len() / 2] / CLASSIC_NECK).min(1.0);
        Self {
            graph,
            unit,
            themes,
            stoutness,
            least_room,
            dealt,
            lines,
        }
    }

    /// Returns the edges that may leave a thin neck or a sharp corner. `ordinary` is how many pieces are no figures.
    pub(super) fn fit(mut self, ordinary: usize) -> Vec<usize> {
        let mut joints: Vec<_> = (0..self.lines.len())
            .filter(|&edge| self.graph.edges[edge].takes_tab())
            .collect();
        joints.sort_by(|&a, &b| self.length(a).total_cmp(&self.length(b)));
        let good = if self.least_room > 0.0 {
            [&GOOD[..], &WIDE].concat()
        } else {
            GOOD.into()
        };
        joints.retain(|&joint| !self.fit_one(joint, &good));
        joints.retain(|&joint| {
            !self.fit_before_neighbours(joint, &good) && !self.fit_one(joint, &SMALL)
        });
        let mut doubtful = joints.clone();
        doubtful.retain(|&joint| {
            !self.keeps_clear(&self.lines[joint], &self.obstacles(joint), SMALL[0])
        });
        if self.least_room == 0.0 && !self.graph.holds_together(ordinary) {
            doubtful.extend(
                joints
                    .into_iter()
                    .filter(|&joint| self.fit_one(joint, &LAST_RESORTS)),
            );
        }
        doubtful
    }

    fn length(&self, joint: usize) -> f64 {
        let edge = &self.graph.edges[joint];
        edge.from.distance_to(edge.to) / self.unit
    }

    fn others_beside(&self, joint: usize) -> impl Iterator<Item = usize> {
        let sides = self.graph.sides_beside(&self.graph.edges[joint]);
        sides
            .map(|side| side.edge)
            .filter(move |&other| other != joint)
    }

    /// Lets a joint choose before each of its neighbours in turn, as long as that neighbour still finds a good tab.
    fn fit_before_neighbours(&mut self, joint: usize, demands: &[Demand]) -> bool {
        for other in self.others_beside(joint).collect::<Vec<_>>() {
            let Some(tab) = self.graph.edges[other].tab() else {
                continue;
            };
            let (edge, saved) = (
                &self.graph.edges[other],
                [joint, other].map(|edge| self.lines[edge].clone()),
            );
            let bend = tab.bend.reversed_if(tab.reversed);
            self.lines[other] =
                in_steps(&bend.line(edge.from / self.unit, edge.to / self.unit, TOLERANCE));
            self.graph.edges[other].set_tab(None);
            if self.fit_one(joint, demands) && self.fit_one(other, demands) {
                return true;
            }
            self.graph.edges[joint].set_tab(None);
            self.graph.edges[other].set_tab(Some(tab));
            [self.lines[joint], self.lines[other]] = saved;
        }
        false
    }

    /// Whether it found a tab.
    fn fit_one(&mut self, joint: usize, demands: &[Demand]) -> bool {
        let Some(dealt) = self.dealt[joint] else {
            return false;
        };
        let (edge, obstacles) = (&self.graph.edges[joint], self.obstacles(joint));
        let with_line = |tab: Tab, demand: Demand| {
            let (from, to) = edge.ends(tab.reversed);
            let theme = &self.themes[usize::from(tab.theme)].coarse;
            let placed = Placement::new(theme, from / self.unit, to / self.unit, 1.0, tab);
            let line = in_steps(&placed.line());
            self.keeps_clear(&line, &obstacles, demand)
                .then_some((tab, line))
        };
        let found = demands.iter().find_map(|&demand| {
            self.candidates(dealt, self.length(joint), demand)
                .find_map(|tab| with_line(tab, demand))
        });
        let Some((tab, line)) = found else {
            return false;
        };
        self.lines[joint] = line;
        self.graph.edges[joint].set_tab(Some(tab));
        true
    }

    /// The tabs of one size that a joint is long enough for, starting with the one that it was dealt.
    fn candidates(&self, dealt: Tab, length: f64, demand: Demand) -> impl Iterator<Item = Tab> {
        let (count, scale) = (self.themes.len(), demand.scale);
        let neck = (0.97 * demand.room * self.stoutness).max(self.least_room);
        let themes = (0..count).map(move |next| (usize::from(dealt.theme) + next) % count);
        let themes = themes.filter(move |&theme| self.themes[theme].neck * scale >= neck);
        let with_room = themes.filter_map(move |theme| {
            Some((
                theme,
                self.themes[theme]
                    .coarse
                    .span
                    .shifts(length / scale, SQUEEZE)?,
            ))
        });
        with_room
            .take(THEMES_TRIED)
            .flat_map(move |(theme, [least, most])| {
                let mut shifts =
                    Vec::from(SHIFTS.map(|shift| (shift * length / scale).clamp(least, most)));
                shifts.dedup();
                shifts.into_iter().flat_map(move |shift| {
                    [dealt.reversed, !dealt.reversed].map(|reversed| Tab {
                        theme: theme as u8,
                        reversed,
                        scale,
                        shift,
                        bend: dealt.bend.reversed_if(reversed),
                    })
                })
            })
    }

    fn obstacles(&self, joint: usize) -> Vec<Obstacle> {
        /// No tab and its room reach further from their joint.
        const REACH: f64 = 0.75;
        let edge = &self.graph.edges[joint];
        let (from, to) = (edge.from / self.unit, edge.to / self.unit);
        let mut obstacles = Vec::new();
        for index in self.others_beside(joint) {
            let other = &self.graph.edges[index];
            let is_adjacent = [other.from, other.to]
                .iter()
                .any(|end| [edge.from, edge.to].contains(end));
            let margin = if self.dealt[index].is_some() && other.tab().is_none() {
                SHOULDER
            } else {
                0.0
            };
            let steps = self.lines[index]
                .array_windows()
                .filter(|[start, _]| squared_distance(*start, from, to) < REACH * REACH);
            obstacles.extend(steps.map(|&ends| Obstacle {
                ends,
                is_adjacent,
                margin,
            }));
        }
        obstacles
    }

    fn keeps_clear(&self, line: &[Point], obstacles: &[Obstacle], demand: Demand) -> bool {
        let room = demand.room.max(self.least_room);
        let ends = [line[0], line[line.len() - 1]];
        let is_clear = |point: Point, [from, to]: [Point; 2], obstacle: &Obstacle| {
            let (squared_gap, full) = (squared_distance(point, from, to), room + obstacle.margin);
            if squared_gap >= full * full {
                return true;
            }
            let from_end = point.distance_to(ends[0]).min(point.distance_to(ends[1]));
            obstacle.is_adjacent
                && (from_end < NEAR_JUNCTION || squared_gap.sqrt() >= demand.opening * from_end)
        };
        let steps: Vec<_> = line
            .array_windows()
            .map(|&step| {
                (
                    step,
                    Bounds::from_points(step).inflate(room + SHOULDER, room + SHOULDER),
                )
            })
            .collect();
        obstacles.iter().all(|obstacle| {
            let bounds = Bounds::from_points(obstacle.ends);
            let mut near = steps.iter().filter(|(_, reach)| reach.intersects(&bounds));
            near.all(|&(step, _)| {
                step.iter()
                    .all(|&point| is_clear(point, obstacle.ends, obstacle))
                    && obstacle
                        .ends
                        .iter()
                        .all(|&point| is_clear(point, step, obstacle))
            })
        })
    }
}

/// Turns tabs round, so that a small piece gains by them and a large one loses. Both lists are by edge.
fn even_out(graph: &Graph, lines: &[Vec<Point>], dealt: &mut [Option<Tab>]) {
    const USUAL_AREAS: [f64; 2] = [0.7, 1.33];
    let mut areas = vec![0.0; graph.cells.len()];
    for (edge, line) in graph.edges.iter().zip(lines) {
        let swept: f64 = line
            .array_windows()
            .map(|&[from, to]| swept_by(from, to))
            .sum();
        areas[edge.right] += swept;
        edge.left()
            .into_iter()
            .for_each(|left| areas[left] -= swept);
    }
    let excess = |id: usize| areas[id] - areas[id].clamp(USUAL_AREAS[0], USUAL_AREAS[1]);
    for (edge, tab) in graph.edges.iter().zip(dealt) {
        let (Some(tab), Some(left)) = (tab, edge.left()) else {
            continue;
        };
        if excess(edge.right) != excess(left) {
            tab.reversed = excess(edge.right) > excess(left);
        }
    }
}

/// With no step so long that two lines could cross unnoticed between their points.
fn in_steps(line: &[Point]) -> Vec<Point> {
    let mut points = vec![line[0]];
    for &[from, to] in line.array_windows() {
        match from.distance_to(to) > STEP {
            true => points.extend(&resample(&[from, to], STEP)[1..]),
            false => points.push(to),
        }
    }
    points
}
