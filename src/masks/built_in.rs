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
    #[serde(borrow)]
    texels: StoredTexels<'a>,
}

#[derive(Serialize, Deserialize)]
enum StoredTexels<'a> {
    /// The default style's, which are sampled where they lie in the binary.
    Plain(&'a [u8]),
    /// A tenth of the size, for the other styles.
    Deflated(&'a [u8]),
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
        stored.flat.bevel(layout),
        Tiles::Stored(stored.bevels),
    )
}

impl StoredBevel<'static> {
    pub(super) fn bevel(&self, layout: TileLayout) -> Bevel {
        let texels = match self.texels {
            StoredTexels::Plain(bytes) => bytes.as_chunks().0.into(),
            StoredTexels::Deflated(bytes) => {
                let mut texels = vec![[0; 2]; self.area.size().area() as usize];
                let inflated =
                    Decompressor::new().deflate_decompress(bytes, texels.as_flattened_mut());
                inflated.expect(SOUND);
                texels.into()
            }
        };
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

    fn store(themes: &Themes, is_plain: bool) -> Vec<u8> {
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
            texels: match is_plain {
                true => StoredTexels::Plain(bevels(themes)[index].texels.as_flattened()),
                false => StoredTexels::Deflated(&deflated[index]),
            },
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
        let read = |style: Style| {
            MaskSet::open(project.join(format!("masks/{style}")))
                .unwrap()
                .themes()
                .unwrap()
                .clone()
        };
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            for &style in Style::ALL {
                let path = project.join(format!("src/masks/built_in/{style}.bin"));
                std::fs::write(path, store(&read(style), style == Style::default())).unwrap();
            }
        }
        for &style in Style::ALL {
            let (stored, read) = (themes(style), read(style));
            assert!(
                (stored.atlas, lines(&stored), bevels(&stored))
                    == (read.atlas, lines(&read), bevels(&read)),
                "{style} has changed. UPDATE_GOLDEN=1 stores it again."
            );
        }
    }
}
