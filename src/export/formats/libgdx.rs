//! libGDX sheets: one beside each page, as Bevy's loader reads no more than one page.

use super::{Format, Images, WrittenPuzzle};
use crate::error::Result;
use crate::export::sheets::{Region, SheetPage, sheets};
use crate::geometry::{Position, Rect};
use crate::sink::Sink;

pub(super) const FORMAT: Format = Format {
    files: &["atlas/*.libgdx.atlas"],
    images: Images::Atlas,
    reads_webp: false,
    write,
    ..Format::EMPTY
};

fn write(bake: &WrittenPuzzle, out: &dyn Sink) -> Result<()> {
    for sheet in sheets(&bake.puzzle.name, bake.manifest) {
        for SheetPage { page, regions } in sheet.pages {
            let image = page.file.rsplit('/').next().unwrap_or_default();
            let (width, height) = (page.width, page.height);
            let mut text =
                format!("{image}\nsize: {width}, {height}\nfilter: Linear, Linear\npma: false\n");
            text.extend(
                regions
                    .iter()
                    .map(|region| entry(region, bake.manifest.picture.height)),
            );
            out.put_text(&page.file.replace(".png", ".libgdx.atlas"), text)?;
        }
    }
    Ok(())
}

fn entry(region: &Region, picture_height: u32) -> String {
    let Region {
        name,
        frame,
        rect,
        center,
    } = region;
    let whole = centred_on(*center, *rect);
    let bounds = format!(
        "{}, {}, {}, {}",
        frame.x, frame.y, frame.width, frame.height
    );
    let (left, below) = (rect.x - whole.x, whole.bottom() - rect.bottom());
    let offsets = format!("{left}, {below}, {}, {}", whole.width, whole.height);
    let position = format!("{}, {}", whole.x, picture_height as i32 - whole.bottom());
    format!("{name}\nbounds: {bounds}\noffsets: {offsets}\nposition: {position}\n")
}

/// The format has no pivots, but a sprite turns about the middle of its untrimmed rect. This one
/// holds `rect`, and has its middle within a quarter pixel of `center`.
fn centred_on(center: Position, rect: Rect) -> Rect {
    let (x, y) = (
        (2.0 * center.x).round() as i32,
        (2.0 * center.y).round() as i32,
    );
    rect.union(Rect::between(
        x - rect.right(),
        y - rect.bottom(),
        x - rect.x,
        y - rect.y,
    ))
}
