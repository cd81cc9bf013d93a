//! A mask set resolved into themes: each one's cut line and bevels, checked once.

use super::bevel::Bevel;
use super::built_in::StoredBevel;
use super::check::{crossing_themes, follows};
use super::line::{BASELINE, CutLine, blank_of};
use super::sheet::{TileLayout, TileSheet};
use super::smooth::smooth;
use super::trace::{Untraceable, trace};
use super::{FILE_NAMES, MAX_THEMES, TILE_SIZES};
use crate::error::{Error, Result};
use crate::geometry::Size;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) struct Themes {
    /// The mask set's.
    pub(crate) name: String,
    pub(crate) layout: TileLayout,
    /// Tiles across and down each atlas.
    pub(crate) atlas: Size,
    pub(crate) lines: Vec<CutLine>,
    flat: Bevel,
    tiles: Tiles,
    /// Tab and blank of each theme, read when a piece first needs them.
    bevels: Vec<[OnceLock<Bevel>; 2]>,
}

/// What the bevels are read from.
pub(super) enum Tiles {
    /// Of the tabs, and of the blanks.
    Sheets([TileSheet; 2]),
    Stored(Vec<[StoredBevel<'static>; 2]>),
}

const TAB: usize = 0;
const BLANK: usize = 1;

impl Themes {
    pub(super) fn new(
        name: String,
        atlas: Size,
        lines: Vec<CutLine>,
        flat: Bevel,
        tiles: Tiles,
    ) -> Self {
        Self {
            name,
            layout: flat.layout,
            atlas,
            bevels: lines.iter().map(|_| Default::default()).collect(),
            lines,
            flat,
            tiles,
        }
    }

    /// `files` are in the order of [`FILE_NAMES`]; `folder` only names them in messages.
    pub(super) fn read(name: &str, folder: &Path, files: &[Vec<u8>; 3]) -> Result<Self> {
        let paths = FILE_NAMES.map(|name| folder.join(name));
        let (layout, atlas) = measure(&paths, files)?;
        let count = atlas.area() as usize;
        let decode = |index: usize| TileSheet::decode(&paths[index], &files[index]);
        let (tabs, blanks) = rayon::join(|| decode(1), || decode(2));
        let (flat, tabs, blanks) = (decode(0)?, tabs?, blanks?);
        let [flat_path, tab_path, blank_path] = &paths;

        let flat = flat.tile(layout, 0);
        if !follows(flat, &crate::geometry::resample(&BASELINE, 0.01)) {
            let remedy = format!(
                "Paint R black above row {:.0} and white below it.",
                layout.margin()
            );
            return Err(Error::input(
                flat_path,
                "its edge does not run along the baseline",
                remedy,
            ));
        }
        let place = |theme: usize| {
            let columns = atlas.width as usize;
            format!(
                "theme {theme} (row {}, column {})",
                theme / columns + 1,
                theme % columns + 1
            )
        };
        let line = |theme: usize| {
            let found = trace(tabs.tile(layout, theme))
                .map_err(|why| untraceable(tab_path, &place(theme), layout, &why))?;
            let line = CutLine::new(
                smooth(&found, layout.cell())
                    .into_iter()
                    .map(|point| layout.to_side(point))
                    .collect(),
            );
            if line.points.iter().any(|point| point.y > 1.0 / 3.0) {
                let cause = format!(
                    "{} dips so deep that its neighbour would leave its tile",
                    place(theme)
                );
                return Err(Error::input(
                    tab_path,
                    cause,
                    "Repaint it within a fifth of the tile below the baseline.",
                ));
            }
            if !follows(blanks.tile(layout, theme), &blank_of(&line.points)) {
                let cause = format!(
                    "{} is not the partner of the same theme in tab.png",
                    place(theme)
                );
                let remedy = "Repaint it: turn the tab 180° about the middle of the baseline (do not mirror it), and invert R.";
                return Err(Error::input(blank_path, cause, remedy));
            }
            Ok(line)
        };
        // Collected in two steps so that the first faulty theme is the one reported.
        let lines = (0..count)
            .into_par_iter()
            .map(line)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        if let Some((first, second)) = crossing_themes(&lines) {
            let cause = format!(
                "{} would cross {} on the next side of a piece",
                place(first),
                place(second)
            );
            return Err(Error::input(
                tab_path,
                cause,
                "Repaint the tab smaller or nearer the middle, clear of the cell's diagonals.",
            ));
        }
        let (flat, tiles) = (Bevel::read(flat, &BASELINE), Tiles::Sheets([tabs, blanks]));
        Ok(Self::new(name.into(), atlas, lines, flat, tiles))
    }

    pub(crate) fn flat_bevel(&self) -> &Bevel {
        &self.flat
    }

    pub(crate) fn tab_bevel(&self, theme: usize) -> &Bevel {
        self.bevel(theme, TAB)
    }

    pub(crate) fn blank_bevel(&self, theme: usize) -> &Bevel {
        self.bevel(theme, BLANK)
    }

    fn bevel(&self, theme: usize, side: usize) -> &Bevel {
        self.bevels[theme][side].get_or_init(|| match &self.tiles {
            Tiles::Stored(bevels) => bevels[theme][side].bevel(self.layout),
            Tiles::Sheets(sheets) => {
                let (tile, tab) = (
                    sheets[side].tile(self.layout, theme),
                    &self.lines[theme].points,
                );
                match side {
                    TAB => Bevel::read(tile, tab),
                    _ => Bevel::read(tile, &blank_of(tab)),
                }
            }
        })
    }
}

/// The tile and the atlas grid, from the three headers alone.
fn measure(paths: &[PathBuf; 3], files: &[Vec<u8>; 3]) -> Result<(TileLayout, Size)> {
    let [flat, tabs, blanks] =
        [0, 1, 2].map(|index| TileSheet::measure(&paths[index], &files[index]));
    let (flat, tabs, blanks) = (flat?, tabs?, blanks?);
    let tile = flat.width;
    if flat.height != tile || !TILE_SIZES.contains(&tile) {
        let remedy = format!(
            "Make it one square tile, {} to {} px wide.",
            TILE_SIZES.start(),
            TILE_SIZES.end()
        );
        return Err(Error::input(&paths[0], format!("it is {flat} px"), remedy));
    }
    if tabs.width % tile != 0 || tabs.height % tile != 0 {
        let cause =
            format!("{tabs} px does not divide into tiles of {tile} px, the size of flat.png");
        return Err(Error::input(
            &paths[1],
            cause,
            format!("Make each side a multiple of {tile} px, with no gaps between tiles."),
        ));
    }
    if blanks != tabs {
        let cause = format!("it is {blanks} px and tab.png is {tabs} px");
        return Err(Error::input(
            &paths[2],
            cause,
            "Give it one blank for each tab, in the same place.",
        ));
    }
    let atlas = Size::new(tabs.width / tile, tabs.height / tile);
    if atlas.area() > MAX_THEMES.into() {
        let cause = format!(
            "it holds {} themes, and an edge code has room for {MAX_THEMES}",
            atlas.area()
        );
        return Err(Error::input(
            &paths[1],
            cause,
            "Remove some tiles from it and from blank.png.",
        ));
    }
    Ok((
        TileLayout {
            size: tile as usize,
        },
        atlas,
    ))
}

fn untraceable(path: &Path, theme: &str, layout: TileLayout, why: &Untraceable) -> Error {
    let missed = |side: &str, x: f64| {
        let remedy = format!(
            "Repaint R so that its edge passes through ({x:.0}, {:.0}) in that tile, white below and black above.",
            layout.margin()
        );
        Error::input(
            path,
            format!("the edge of {theme} misses the cell's {side} corner"),
            remedy,
        )
    };
    match why {
        Untraceable::MissesLeftCorner => missed("left", layout.margin()),
        Untraceable::MissesRightCorner => missed("right", layout.margin() + layout.cell()),
        Untraceable::LeavesTile => Error::input(
            path,
            format!("the edge of {theme} runs out of its tile"),
            "Repaint it with black in R all round the tab.",
        ),
    }
}
