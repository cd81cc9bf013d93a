//! `cut.svg` and `pieces.svg`: the cut as curves.

mod path;
pub(super) mod sheet;
pub(super) mod strokes;

use super::Format;
use crate::cut::Spline;
use crate::error::Result;
use crate::export::Puzzle;
use crate::export::text::xml;
use crate::geometry::{Bounds, Vector, rounded};
use crate::sink::Sink;
use path::path_data;
use rayon::prelude::*;
use sheet::{MARGIN, OffsetPieces, marks, printed_bleed};
use strokes::{Group, RED, Stroke, groups};

/// About a laser's kerf, in millimetres.
const HAIRLINE: f64 = 0.1;

const LINES: &str = "cut.svg";
const PIECES: &str = "pieces.svg";

pub(super) const FORMAT: Format = Format {
    files: &[LINES, PIECES],
    write_early: write,
    ..Format::EMPTY
};

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    let (size, splines) = (puzzle.cut.size.to_vector(), puzzle.cut.splines());
    out.put_text(
        LINES,
        document(
            puzzle,
            size,
            groups(&puzzle.cut, &splines).map(group).into(),
        ),
    )?;

    let (size, paths) = match OffsetPieces::of(puzzle) {
        Some(pieces) => {
            let path = |id: usize| piece_path(id, pieces.strokes(puzzle, id).into_iter());
            (
                pieces.size,
                (0..pieces.rings.len()).into_par_iter().map(path).collect(),
            )
        }
        None => (size, exact_pieces(puzzle, &splines)),
    };
    out.put_text(PIECES, document(puzzle, size, paths))
}

fn piece_path(id: usize, rings: impl Iterator<Item = Stroke>) -> String {
    let data: String = rings.map(|ring| path_data(&ring)).collect();
    format!("<path id=\"piece-{id:04}\" d=\"{data}\"/>\n")
}

fn group(Group { id, color, strokes }: Group) -> String {
    let paths: String = strokes
        .par_iter()
        .map(|stroke| format!("<path d=\"{}\"/>\n", path_data(stroke)))
        .collect();
    if paths.is_empty() {
        paths
    } else {
        format!("<g id=\"{id}\" stroke=\"{}\">\n{paths}</g>\n", hex(color))
    }
}

fn exact_pieces(puzzle: &Puzzle, splines: &[Spline]) -> Vec<String> {
    let stroke = |ring| Stroke::along(ring, splines);
    let cells = puzzle.cut.graph.cells.par_iter().enumerate();
    cells
        .map(|(id, cell)| piece_path(id, cell.rings().map(stroke)))
        .collect()
}

/// Filled and not stroked, so that no cutter cuts them. `size` is in millimetres.
fn marks_group(size: Vector, bleed: f64, mm_per_pixel: f64) -> String {
    let bar = |bar: Bounds| {
        let [x, y, width, height] = [bar.min.x, bar.min.y, bar.width(), bar.height()]
            .map(|at| rounded(at / mm_per_pixel, 3));
        format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n")
    };
    format!(
        "<g id=\"marks\" fill=\"#000000\" stroke=\"none\">\n{}</g>\n",
        String::from_iter(marks(size, bleed).map(bar))
    )
}

/// `size` is in pixels, as the paths are. Beside a print, it has that one's page and marks.
fn document(puzzle: &Puzzle, size: Vector, mut body: Vec<String>) -> String {
    let mm_per_pixel = puzzle.settings.exports.mm_per_pixel(puzzle.cut.size);
    let mut margin = 0.0;
    if let Some(bleed) = printed_bleed(puzzle) {
        margin = rounded((bleed + MARGIN) / mm_per_pixel, 4);
        body.insert(0, marks_group(size * mm_per_pixel, bleed, mm_per_pixel));
    }
    let (corner, size) = (0.0 - margin, size + Vector::splat(2.0 * margin));
    let [width, height, stroke] = [
        size.x * mm_per_pixel,
        size.y * mm_per_pixel,
        HAIRLINE / mm_per_pixel,
    ]
    .map(|length| rounded(length, 4));
    let start = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"{corner} {corner} {} {}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{stroke}\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n",
        rounded(size.x, 4),
        rounded(size.y, 4),
        hex(RED),
        xml(&puzzle.name),
    );
    let parts: Vec<_> = [start]
        .into_iter()
        .chain(body)
        .chain(["</svg>\n".into()])
        .collect();
    parts.concat()
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
