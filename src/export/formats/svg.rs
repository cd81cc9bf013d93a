//! `cut.svg` and `pieces.svg`: the cut as curves.

use super::Format;
use crate::cut::{Graph, Side, Spline};
use crate::error::Result;
use crate::export::Puzzle;
use crate::export::text::xml;
use crate::geometry::{Point, rounded};
use crate::sink::Sink;
use rayon::prelude::*;
use std::collections::HashMap;
use std::fmt::Write;

const LINES: &str = "cut.svg";
const PIECES: &str = "pieces.svg";

pub(super) const FORMAT: Format = Format {
    files: &[LINES, PIECES],
    write_early: write,
    ..Format::EMPTY
};

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    let (graph, splines) = (&puzzle.cut.graph, puzzle.cut.splines());
    let group = |id: &str, inner: bool| {
        let path = |stroke: Vec<Side>| format!("<path d=\"{}\"/>\n", path_data(&splines, &stroke));
        let paths: String = Strokes::new(graph, inner)
            .all()
            .into_par_iter()
            .map(path)
            .collect();
        format!("<g id=\"{id}\">\n{paths}</g>\n")
    };
    // The border is cut last, so that the sheet stays in place until every piece is.
    out.put_text(
        LINES,
        document(puzzle, &(group("inner", true) + &group("border", false))),
    )?;

    let piece = |id: usize| {
        let data: String = graph.cells[id]
            .rings()
            .map(|sides| path_data(&splines, sides) + "Z")
            .collect();
        format!("<path id=\"piece-{id:04}\" d=\"{data}\"/>\n")
    };
    let paths: String = (0..puzzle.cut.count()).into_par_iter().map(piece).collect();
    out.put_text(PIECES, document(puzzle, &paths))
}

fn document(puzzle: &Puzzle, body: &str) -> String {
    /// In millimetres: about a laser's kerf.
    const HAIRLINE: f64 = 0.1;
    let size = puzzle.cut.size.to_vector();
    let (per_pixel, unit, stroke) = match puzzle.settings.exports.print_width {
        Some(width) => (width / size.x, "mm", HAIRLINE * size.x / width),
        None => (1.0, "", 1.0),
    };
    let [width, height, stroke] =
        [size.x * per_pixel, size.y * per_pixel, stroke].map(|length| rounded(length, 4));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" \
         viewBox=\"0 0 {} {}\" fill=\"none\" stroke=\"#000\" stroke-width=\"{stroke}\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n{body}</svg>\n",
        size.x,
        size.y,
        xml(&puzzle.name),
    )
}

fn path_data(splines: &[Spline], steps: &[Side]) -> String {
    let mut data = String::new();
    for (number, &Side { edge, reversed }) in steps.iter().enumerate() {
        let Spline { points, curved } = &splines[edge];
        for at in usize::from(number > 0)..points.len() {
            let point = points[if reversed { points.len() - 1 - at } else { at }];
            let command = match at {
                0 => 'M',
                _ if !curved => 'L',
                _ if at % 3 == 1 => 'C',
                _ => ' ',
            };
            let _ = write!(
                data,
                "{command}{} {}",
                rounded(point.x, 2),
                rounded(point.y, 2)
            );
        }
    }
    data
}

/// Joins edges end to end, as straight as they go, so that a cutter seldom lifts.
struct Strokes<'a> {
    graph: &'a Graph,
    /// For each edge, whether it still needs a stroke.
    waiting: Vec<bool>,
    leaving: HashMap<(u64, u64), Vec<Side>>,
}

fn key(point: Point) -> (u64, u64) {
    (point.x.to_bits(), point.y.to_bits())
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
            for step in [
                Side {
                    edge,
                    reversed: false,
                },
                Side {
                    edge,
                    reversed: true,
                },
            ] {
                leaving
                    .entry(key(graph.ends(step).0))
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
                let from_one_end = self.extend_and_turn(vec![Side {
                    edge,
                    reversed: true,
                }]);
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
        stroke
            .into_iter()
            .rev()
            .map(|step| Side {
                reversed: !step.reversed,
                ..step
            })
            .collect()
    }

    fn straightest_after(&self, last: Side) -> Option<Side> {
        let heading = |step: Side| {
            let (from, to) = self.graph.ends(step);
            (to - from).try_normalize().unwrap_or_default()
        };
        let straightness = |step: &Side| heading(*step).dot(heading(last));
        let steps = self.leaving[&key(self.graph.ends(last).1)].iter().copied();
        steps
            .filter(|step| self.waiting[step.edge])
            .max_by(|a, b| straightness(a).total_cmp(&straightness(b)))
    }
}
