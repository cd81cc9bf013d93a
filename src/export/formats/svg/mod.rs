//! `cut.svg` and `pieces.svg`: the cut as curves.

mod path;
pub(super) mod strokes;

use super::Format;
use crate::cut::Spline;
use crate::error::Result;
use crate::export::Puzzle;
use crate::export::text::xml;
use crate::geometry::{Bounds, Point, Vector, areas, rounded};
use crate::sink::Sink;
use path::path_data;
use rayon::prelude::*;
use strokes::{Group, RED, Stroke, groups};

/// About a laser's kerf, and the room between pieces that are laid apart. In millimetres.
const HAIRLINE: f64 = 0.1;
const SPACING: f64 = 2.0;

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

    let kerf = puzzle.settings.exports.kerf / puzzle.settings.exports.mm_per_pixel(puzzle.cut.size);
    let gap = -puzzle.drawer.settings.look.overlap;
    let (size, paths) = if kerf > 0.0 || gap > 0.0 {
        offset_pieces(puzzle, kerf, gap)
    } else {
        (size, exact_pieces(puzzle, &splines))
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

/// Each piece less the gap and grown by half the kerf, and the sheet's size. Grown pieces would overlap, so they are laid apart.
fn offset_pieces(puzzle: &Puzzle, kerf: f64, gap: f64) -> (Vector, Vec<String>) {
    let cut = &puzzle.cut;
    let offset =
        |id: usize| areas::grown(&cut.piece(id).rings_with_gap(0.05, gap), kerf / 2.0).concat();
    let pieces: Vec<_> = (0..cut.count()).into_par_iter().map(offset).collect();
    let mut sheet = cut.size.to_vector();
    let mut shifts = vec![Vector::zero(); pieces.len()];
    if kerf > 0.0 {
        let spacing = Vector::splat(SPACING / puzzle.settings.exports.mm_per_pixel(cut.size));
        (sheet, shifts) = laid_in_rows(
            pieces
                .iter()
                .map(|rings| Bounds::from_points(rings.iter().flatten())),
            1.5 * sheet.x,
            spacing,
        );
    }
    let stroke = |ring: &Vec<Point>, shift: Vector| {
        let closed: Vec<_> = ring
            .iter()
            .chain(ring.first())
            .map(|&point| point + shift)
            .collect();
        Stroke::new([(&cut.spline_along(&closed), false)])
    };
    let path = |id: usize| piece_path(id, pieces[id].iter().map(|ring| stroke(ring, shifts[id])));
    (sheet, (0..pieces.len()).into_par_iter().map(path).collect())
}

/// The sheet's size, and how far each of `all` moves.
fn laid_in_rows(
    all: impl Iterator<Item = Bounds>,
    width: f64,
    spacing: Vector,
) -> (Vector, Vec<Vector>) {
    let (mut sheet, mut next, mut shifts) = (spacing, spacing, Vec::new());
    for Bounds { min, max } in all {
        if next.x > width {
            next = Vector::new(spacing.x, sheet.y);
        }
        shifts.push(next - min.to_vector());
        let end = next + (max - min) + spacing;
        (sheet, next.x) = (sheet.max(end), end.x);
    }
    (sheet.ceil(), shifts)
}

/// `size` is in pixels, as the paths are.
fn document(puzzle: &Puzzle, size: Vector, body: Vec<String>) -> String {
    let mm_per_pixel = puzzle.settings.exports.mm_per_pixel(puzzle.cut.size);
    let [width, height, stroke] = [
        size.x * mm_per_pixel,
        size.y * mm_per_pixel,
        HAIRLINE / mm_per_pixel,
    ]
    .map(|length| rounded(length, 4));
    let start = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"0 0 {} {}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{stroke}\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n",
        size.x,
        size.y,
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
