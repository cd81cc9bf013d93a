//! `cut.svg` and `pieces.svg`: the cut as curves.

use super::Source;
use super::text::{rounded, xml};
use crate::cut::{Graph, Side, Spline};
use crate::error::Result;
use crate::geometry::Point;
use rayon::prelude::*;
use std::collections::HashMap;
use std::fmt::Write;

pub(super) fn write(source: &Source) -> Result<()> {
    let cut = source.painter.cut;
    let (graph, splines) = (&cut.graph, cut.splines());
    // The border is cut last, so that the sheet stays in place until every piece is.
    let strokes = |id: &str, inner: bool| {
        let path = |steps: Vec<Side>| format!("<path d=\"{}\"/>\n", path_data(&splines, &steps));
        format!("<g id=\"{id}\">\n{}</g>\n", chains(graph, inner).into_par_iter().map(path).collect::<String>())
    };
    source.put_text("cut.svg", document(source, &(strokes("inner", true) + &strokes("border", false))))?;

    let piece = |id: usize| {
        let ring = |sides: &[Side]| path_data(&splines, sides) + "Z";
        format!("<path id=\"piece-{id:04}\" d=\"{}\"/>\n", graph.cells[id].rings().map(ring).collect::<String>())
    };
    source.put_text("pieces.svg", document(source, &(0..cut.pieces()).into_par_iter().map(piece).collect::<String>()))
}

fn document(source: &Source, body: &str) -> String {
    /// In millimetres: about a laser's kerf.
    const HAIRLINE: f64 = 0.1;
    let size = source.painter.cut.size.to_vector();
    let (per_pixel, unit, stroke) = match source.painter.options.exports.print_width {
        Some(width) => (width / size.x, "mm", HAIRLINE * size.x / width),
        None => (1.0, "", 1.0),
    };
    let [width, height, stroke] = [size.x * per_pixel, size.y * per_pixel, stroke].map(|length| rounded(length, 4));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" \
         viewBox=\"0 0 {} {}\" fill=\"none\" stroke=\"#000\" stroke-width=\"{stroke}\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n{body}</svg>\n",
        size.x,
        size.y,
        xml(&source.name),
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
            let _ = write!(data, "{command}{} {}", rounded(point.x, 2), rounded(point.y, 2));
        }
    }
    data
}

/// The inner edges, or the others, joined end to end as straight as they go, so that a cutter seldom lifts.
fn chains(graph: &Graph, inner: bool) -> Vec<Vec<Side>> {
    let key = |point: Point| (point.x.to_bits(), point.y.to_bits());
    let ends = |step: Side| graph.ends(step);
    let heading = |step: Side| (ends(step).1 - ends(step).0).try_normalize().unwrap_or_default();
    let mut waiting: Vec<bool> = graph.edges.iter().map(|edge| edge.left.is_some() == inner).collect();
    let mut leaving: HashMap<_, Vec<Side>> = HashMap::new();
    for step in (0..waiting.len())
        .filter(|&edge| waiting[edge])
        .flat_map(|edge| [false, true].map(|reversed| Side { edge, reversed }))
    {
        leaving.entry(key(ends(step).0)).or_default().push(step);
    }
    let mut follow = |first: usize| {
        let mut chain = std::mem::take(&mut waiting[first]).then(|| vec![Side { edge: first, reversed: true }])?;
        for _ in 0..2 {
            while let Some(next) = chain.last().and_then(|&last| {
                let straightness = |step: &Side| heading(*step).dot(heading(last));
                let free = leaving[&key(ends(last).1)].iter().copied().filter(|step| waiting[step.edge]);
                free.max_by(|a, b| straightness(a).total_cmp(&straightness(b)))
            }) {
                waiting[next.edge] = false;
                chain.push(next);
            }
            chain = chain.into_iter().rev().map(|step| Side { reversed: !step.reversed, ..step }).collect();
        }
        Some(chain)
    };
    (0..graph.edges.len()).filter_map(&mut follow).collect()
}
