//! The built-in mask sets, stored as themes. Reading them from their PNGs would take a third of a small bake's time.

use super::Style;
use super::bevel::Bevel;
use super::line::CutLine;
use super::sheet::TileLayout;
use super::themes::{Themes, Tiles};
use crate::geometry::{Rect, SidePoint, Size};
use libdeflater::Decompressor;
use serde::{Deserialize, Serialize};

const SOUND: &str = "a test holds each built-in set to its PNGs";

#[derive(Serialize, Deserialize)]
struct StoredThemes<'a> {
    tile_size: usize,
    atlas: Size,
    lines: Vec<Vec<[f64; 2]>>,
    #[serde(borrow)]
    flat: StoredBevel<'a>,
    /// Tab and blank of each theme.
    bevels: Vec<[StoredBevel<'a>; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredBevel<'a> {
    area: Rect,
    width: f64,
    deflated: &'a [u8],
}

fn file(style: Style) -> &'static [u8] {
    match style {
        Style::Classic => include_bytes!("built_in/classic.bin"),
        Style::Round => include_bytes!("built_in/round.bin"),
        Style::Dovetail => include_bytes!("built_in/dovetail.bin"),
        Style::Organic => include_bytes!("built_in/organic.bin"),
    }
}

pub(super) fn themes(style: Style) -> Themes {
    let stored: StoredThemes = postcard::from_bytes(file(style)).expect(SOUND);
    let layout = TileLayout {
        size: stored.tile_size,
    };
    let line =
        |points: Vec<[f64; 2]>| CutLine::new(points.into_iter().map(SidePoint::from).collect());
    Themes::new(
        style.to_string(),
        stored.atlas,
        stored.lines.into_iter().map(line).collect(),
        stored.flat.inflate(layout),
        Tiles::Stored(stored.bevels),
    )
}

impl StoredBevel<'_> {
    pub(super) fn inflate(&self, layout: TileLayout) -> Bevel {
        let mut texels = vec![[0; 2]; self.area.size().area() as usize];
        Decompressor::new()
            .deflate_decompress(self.deflated, texels.as_flattened_mut())
            .expect(SOUND);
        Bevel {
            texels,
            area: self.area,
            layout,
            width: self.width,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::masks::MaskSet;
    use libdeflater::{CompressionLvl, Compressor};
    use std::path::Path;

    fn bevels(themes: &Themes) -> Vec<&Bevel> {
        let pairs = (0..themes.lines.len())
            .map(|theme| [themes.tab_bevel(theme), themes.blank_bevel(theme)]);
        pairs.flatten().chain([themes.flat_bevel()]).collect()
    }

    fn lines(themes: &Themes) -> Vec<Vec<[f64; 2]>> {
        let points = |line: &CutLine| line.points.iter().map(|point| point.to_array()).collect();
        themes.lines.iter().map(points).collect()
    }

    fn store(themes: &Themes) -> Vec<u8> {
        let deflate = |bevel: &Bevel| {
            let texels = bevel.texels.as_flattened();
            let mut deflated = vec![0; texels.len()];
            let length =
                Compressor::new(CompressionLvl::best()).deflate_compress(texels, &mut deflated);
            deflated[..length.unwrap()].to_vec()
        };
        let deflated: Vec<_> = bevels(themes).into_iter().map(deflate).collect();
        let stored = |index: usize| StoredBevel {
            area: bevels(themes)[index].area,
            width: bevels(themes)[index].width,
            deflated: &deflated[index],
        };
        let count = themes.lines.len();
        let all = StoredThemes {
            tile_size: themes.layout.size,
            atlas: themes.atlas,
            lines: lines(themes),
            flat: stored(2 * count),
            bevels: (0..count)
                .map(|theme| [stored(2 * theme), stored(2 * theme + 1)])
                .collect(),
        };
        postcard::to_allocvec(&all).unwrap()
    }

    #[test]
    fn each_built_in_set_is_what_its_pngs_give() {
        let project = Path::new(env!("CARGO_MANIFEST_DIR"));
        let styles = Style::NAMES
            .iter()
            .map(|name| name.parse::<Style>().unwrap());
        let read = |style: Style| {
            MaskSet::open(project.join(format!("masks/{style}")))
                .unwrap()
                .themes()
                .unwrap()
                .clone()
        };
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            for style in styles.clone() {
                let path = project.join(format!("src/masks/built_in/{style}.bin"));
                std::fs::write(path, store(&read(style))).unwrap();
            }
        }
        for style in styles {
            let (stored, read) = (themes(style), read(style));
            assert!(
                (stored.atlas, lines(&stored), bevels(&stored))
                    == (read.atlas, lines(&read), bevels(&read)),
                "{style} has changed. UPDATE_GOLDEN=1 stores it again."
            );
        }
    }
}
