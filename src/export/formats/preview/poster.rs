//! `preview.png`: the puzzle solved and exploded, side by side.

use super::explode;
use crate::cut::{Cut, MIN_CELL};
use crate::error::Result;
use crate::export::Puzzle;
use crate::export::images::put_png;
use crate::geometry::{Bounds, Point, Rect, Size, Vector};
use crate::photo::Picture;
use crate::raster::Image;
use crate::render::{Layer, Look, Part, PieceDrawer, Settings, Shadow};
use crate::sink::Sink;
use rayon::prelude::*;
use std::sync::Arc;

pub(super) const FILE: &str = "preview.png";
/// The largest puzzle in a panel, in pixels. Two panels fill a pull request's column at twice its density.
const PANEL: Size = Size {
    width: 740,
    height: 740,
};
const MARGIN: u32 = 30;
/// How far apart the exploded pieces lie: enough to draw the longest tab out of its blank.
const SPREAD: f64 = 1.36;
/// In cells: shadows start about so far down, at the foot of the wall.
const WALL: f64 = 0.04;
const TABLE: [u8; 3] = [0xe9, 0xe6, 0xdf];
/// Pieces that are drawn before they are laid on the table, which bounds the memory.
const BATCH: usize = 1024;

pub(super) fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    let whole = puzzle.cut.size;
    let room = PANEL.to_vector().component_div(whole.to_vector());
    let size = whole.scaled(room.x.min(room.y).min(2.0));
    let solved = puzzle.picture.pixels.clone().resized(size)?;
    let shifts = explode::shifts(&puzzle.cut, SPREAD);
    let bounds = exploded_bounds(&puzzle.cut, &shifts);
    let fitting = size.to_vector().component_div(bounds.size().to_vector());
    let exploded = solved
        .clone()
        .resized(whole.scaled(fitting.x.min(fitting.y)))?;
    let panel = Size::new(size.width + 2 * MARGIN, size.height + 2 * MARGIN);
    let mut table = Image::new(Size::new(2 * panel.width, panel.height).rect(), 3);
    table.fill(table.rect(), TABLE);
    let middle = |index: f64| {
        Point::new(
            f64::from(panel.width) * (index + 0.5),
            f64::from(panel.height) / 2.0,
        )
    };
    let in_place = vec![Vector::zero(); shifts.len()];
    let from_middle = bounds.center().to_vector() - whole.to_vector() / 2.0;
    let shifts: Vec<_> = shifts
        .into_iter()
        .map(|shift| shift - from_middle)
        .collect();
    lay_out(puzzle, &solved, middle(0.0), &in_place, &mut table);
    lay_out(puzzle, &exploded, middle(1.0), &shifts, &mut table);
    put_png(out, FILE, puzzle.settings.encoding.compression, &table)
}

fn exploded_bounds(cut: &Cut, shifts: &[Vector]) -> Bounds {
    let moved = |id: usize| {
        Bounds::from_points(&cut.piece(id).rings(cut.outline_tolerance())[0]).translate(shifts[id])
    };
    let whole = Bounds::from_points(cut.size.rect().corners());
    (0..cut.count())
        .into_par_iter()
        .map(moved)
        .reduce(|| whole, |a, b| a.union(&b))
}

/// Cuts `picture` afresh with the bake's cut, so that the rims are crisp at this size too. `shifts` are at the bake's size.
fn lay_out(
    puzzle: &Puzzle,
    picture: &Picture,
    middle: Point,
    shifts: &[Vector],
    table: &mut Image,
) {
    let (baked, size) = (puzzle.drawer.settings.look, picture.size());
    let cut = Arc::new(Cut::clone(&puzzle.cut).scaled_to(size));
    let scale = f64::from(size.width) / f64::from(puzzle.cut.size.width);
    // Pieces may be smaller here than any that are baked, and would be all rim.
    let smallness = (cut.unit / MIN_CELL).min(1.0);
    let look = Look {
        overlap: if baked.overlap > 0.0 {
            smallness
        } else {
            baked.overlap * scale
        },
        groove: Some(baked.groove() * smallness),
        outline: baked.outline * scale,
        ..baked
    };
    let fall = baked.towards_light() * -(0.035 * cut.unit).clamp(1.0, 5.0)
        + Vector::new(0.0, WALL * cut.unit);
    let shadow = Shadow {
        offset: Some(fall.to_array()),
        blur: Some((0.07 * cut.unit).clamp(1.0, 10.0)),
        ..Shadow::default()
    };
    let settings = Settings {
        look,
        shadow,
        trim: true,
    };
    let drawer = PieceDrawer::new(picture, cut.clone(), settings);
    let half = size.to_vector() / 2.0;
    // One rounding for the whole, so that solved pieces stay together.
    let origin = (middle - half).round().to_vector();
    let ids: Vec<_> = (0..cut.count()).collect();
    for part in [
        Part::Layer(Layer::Shadow),
        Part::Layer(Layer::Wall),
        Part::Sprite,
    ] {
        for batch in ids.chunks(BATCH) {
            let images: Vec<_> = batch
                .par_iter()
                .flat_map_iter(|&id| drawer.draw(picture, id, &[part]))
                .collect();
            for (&id, image) in batch.iter().zip(images) {
                let shift = origin + (shifts[id] * scale).round();
                let Rect { x, y, .. } = image.rect();
                table.blend(&image, x + shift.x as i32, y + shift.y as i32);
            }
        }
    }
}
