//! `preview.png`: the puzzle solved and exploded, side by side.

use crate::cut::Cut;
use crate::error::Result;
use crate::export::Source;
use crate::geometry::{Point, Rect, Size, Vector};
use crate::options::Options;
use crate::photo::{Picture, resize};
use crate::raster::Image;
use crate::render::{Layer, Look, Painter, Shadow};
use rayon::prelude::*;

/// The largest puzzle in a panel, in pixels. Two panels fill a pull request's column at twice its density.
const PANEL: Size = Size { width: 740, height: 740 };
const MARGIN: u32 = 30;
/// How far apart the exploded pieces lie: enough to draw the longest tab out of its blank.
const SPREAD: f64 = 1.36;
const TABLE: [u8; 3] = [0xe9, 0xe6, 0xdf];
/// Pieces that are drawn before they are laid on the table, which bounds the memory.
const BATCH: usize = 1024;

pub(crate) fn write_picture(source: &Source) -> Result<()> {
    let whole = source.painter.cut.size;
    let room = PANEL.to_vector().component_div(whole.to_vector());
    let size = whole.scaled(room.x.min(room.y).min(2.0));
    let solved = resize(source.painter.picture, size)?;
    let exploded = resize(solved.view(), size.scaled(1.0 / SPREAD))?;
    let panel = Size::new(size.width + 2 * MARGIN, size.height + 2 * MARGIN);
    let mut table = Image::new(Size::new(2 * panel.width, panel.height).rect(), 3);
    table.fill(table.rect(), TABLE);
    let middle = |index: f64| Point::new(f64::from(panel.width) * (index + 0.5), f64::from(panel.height) / 2.0);
    lay_out(source, &solved, middle(0.0), 1.0, &mut table)?;
    lay_out(source, &exploded, middle(1.0), SPREAD, &mut table)?;
    source.put_png("preview.png", &table)
}

/// Cuts `picture` afresh with the bake's cut, so that the rims are crisp at this size too.
fn lay_out(source: &Source, picture: &Picture, middle: Point, spread: f64, table: &mut Image) -> Result<()> {
    let (baked, size) = (source.painter.options, picture.view().size());
    let cut = Cut::new(source.painter.cut.layout(), picture.view(), source.painter.cut.themes);
    let scale = f64::from(size.width) / f64::from(source.painter.cut.size.width);
    // At this size an overlap would hide half of the bevel, and only shadow shows through the seams.
    let overlap = baked.look.overlap.min(0.0) * scale;
    let fall = baked.look.towards_light() * -(0.035 * cut.unit).clamp(1.0, 5.0);
    let options = Options {
        look: Look { overlap, outline: source.painter.look.outline * scale, ..baked.look },
        shadow: Shadow {
            offset: Some(fall.to_array()),
            blur: Some((0.07 * cut.unit).clamp(1.0, 10.0)),
            ..Shadow::default()
        },
        ..Options::default()
    };
    let painter = Painter::new(picture.view(), &cut, &options, None)?;
    let half = size.to_vector() / 2.0;
    // One rounding for the whole, so that solved pieces stay together.
    let origin = (middle - half).round().to_vector();
    let ids: Vec<_> = (0..cut.pieces()).collect();
    for kind in [Some(Layer::Shadow), None] {
        for batch in ids.chunks(BATCH) {
            let images: Vec<_> = batch.par_iter().flat_map_iter(|&id| painter.draw(id, &[kind])).collect();
            for (&id, image) in batch.iter().zip(images) {
                let shift: Vector = origin + ((cut.graph.cells[id].center - half).to_vector() * (spread - 1.0)).round();
                let Rect { x, y, .. } = image.rect();
                table.blend(&image, x + shift.x as i32, y + shift.y as i32);
            }
        }
    }
    Ok(())
}
