//! The cut as the strokes that a cutter makes, in their order.

use crate::cut::{Cut, Graph, Side, Spline};
use crate::geometry::{Point, point_key, ring_area};
use std::collections::HashMap;

/// Many drivers cut red lines. The border has a colour that comes after red both in LightBurn and by its number.
pub(super) const RED: [u8; 3] = [255, 0, 0];
const MAGENTA: [u8; 3] = [255, 0, 255];

pub(in crate::export) struct Group {
    pub(super) id: &'static str,
    pub(super) color: [u8; 3],
    pub(in crate::export) strokes: Vec<Stroke>,
}

pub(in crate::export) struct Stroke {
    pub(in crate::export) start: Point,
    pub(in crate::export) steps: Vec<Step>,
}

pub(in crate::export) struct Step {
    /// None for a straight one.
    pub(in crate::export) handles: Option<[Point; 2]>,
    pub(in crate::export) to: Point,
}

/// The joints, then the holes, and the border last, so that the sheet stays in place until all else is cut.
pub(in crate::export) fn groups(cut: &Cut, splines: &[Spline]) -> [Group; 3] {
    let stroke = |sides: Vec<Side>| Stroke::along(&sides, splines);
    let inner = Strokes::new(&cut.graph, true)
        .all()
        .into_iter()
        .map(stroke)
        .collect();
    let outer = Strokes::new(&cut.graph, false)
        .all()
        .into_iter()
        .map(|sides| stroke(forwards(sides)));
    let (holes, border) = outer.partition(|stroke| {
        ring_area(&stroke.steps.iter().map(|step| step.to).collect::<Vec<_>>()) < 0.0
    });
    [
        Group {
            id: "inner",
            color: RED,
            strokes: inner,
        },
        Group {
            id: "holes",
            color: RED,
            strokes: holes,
        },
        Group {
            id: "border",
            color: MAGENTA,
            strokes: border,
        },
    ]
}

/// A ring of the outline, the way round that its edges run.
fn forwards(sides: Vec<Side>) -> Vec<Side> {
    if sides[0].reversed {
        turned(sides)
    } else {
        sides
    }
}

fn turned(sides: Vec<Side>) -> Vec<Side> {
    sides.into_iter().rev().map(Side::opposite).collect()
}

impl Stroke {
    /// Along sides that lie end to end. `splines` are the cut's, by edge.
    pub(super) fn along(sides: &[Side], splines: &[Spline]) -> Self {
        Self::new(
            sides
                .iter()
                .map(|side| (&splines[side.edge], side.reversed)),
        )
    }

    /// Along splines that lie end to end. One that is flagged is walked backwards.
    pub(super) fn new<'a>(splines: impl IntoIterator<Item = (&'a Spline, bool)>) -> Self {
        let (mut start, mut steps) = (None, Vec::new());
        for (spline, backwards) in splines {
            let mut points = spline.points.clone();
            if backwards {
                points.reverse();
            }
            start.get_or_insert(points[0]);
            let each = points[1..].chunks(if spline.curved { 3 } else { 1 });
            steps.extend(each.map(|step| Step {
                handles: step.first_chunk().copied(),
                to: step[step.len() - 1],
            }));
        }
        Self {
            start: start.unwrap_or_default(),
            steps,
        }
    }

    pub(in crate::export) fn is_closed(&self) -> bool {
        self.steps.last().is_some_and(|step| step.to == self.start)
    }
}

/// Joins edges end to end, as straight as they go, so that a cutter seldom lifts.
struct Strokes<'a> {
    graph: &'a Graph,
    /// For each edge, whether it still needs a stroke.
    waiting: Vec<bool>,
    leaving: HashMap<[u64; 2], Vec<Side>>,
}

impl<'a> Strokes<'a> {
    /// Of the joints if `inner`, and otherwise of the other edges.
    fn new(graph: &'a Graph, inner: bool) -> Self {
        let waiting: Vec<_> = graph
            .edges
            .iter()
            .map(|edge| edge.left().is_some() == inner)
            .collect();
        let mut leaving: HashMap<_, Vec<Side>> = HashMap::new();
        for edge in (0..waiting.len()).filter(|&edge| waiting[edge]) {
            for step in [Side::along(edge), Side::along(edge).opposite()] {
                leaving
                    .entry(point_key(graph.ends(step).0))
                    .or_default()
                    .push(step);
            }
        }
        Self {
            graph,
            waiting,
            leaving,
        }
    }

    fn all(mut self) -> Vec<Vec<Side>> {
        let mut strokes = Vec::new();
        for edge in 0..self.waiting.len() {
            if std::mem::take(&mut self.waiting[edge]) {
                let from_one_end = self.extend_and_turn(vec![Side::along(edge).opposite()]);
                strokes.push(self.extend_and_turn(from_one_end));
            }
        }
        strokes
    }

    /// Carries a stroke on as far as it goes, and returns it from its new end.
    fn extend_and_turn(&mut self, mut stroke: Vec<Side>) -> Vec<Side> {
        while let Some(next) = self.straightest_after(stroke[stroke.len() - 1]) {
            self.waiting[next.edge] = false;
            stroke.push(next);
        }
        turned(stroke)
    }

    fn straightest_after(&self, last: Side) -> Option<Side> {
        let heading = |step: Side| {
            let (from, to) = self.graph.ends(step);
            (to - from).try_normalize().unwrap_or_default()
        };
        let straightness = |step: &Side| heading(*step).dot(heading(last));
        let steps = self.leaving[&point_key(self.graph.ends(last).1)]
            .iter()
            .copied();
        steps
            .filter(|step| self.waiting[step.edge])
            .max_by(|a, b| straightness(a).total_cmp(&straightness(b)))
    }
}
