//! Paints a mask set from seeded curves.

mod curve;
mod tile;

use super::check::clearance;
use super::sheet::TileLayout;
use super::{BASELINE, FILE_NAMES, MAX_THEMES, TILE_SIZES};
use crate::chance::{Chance, Purpose};
use crate::choice::choice;
use crate::codec::streamed_png;
use crate::error::{Result, check_range};
use crate::geometry::{SidePoint, Size, resample};
use crate::raster::{Image, Rows};
use crate::sink::{InMemory, Kind, Sink};
use rayon::prelude::*;
use std::collections::BTreeMap;

choice! {
    /// A family of edge shapes. Each has a built-in mask set of the same name.
    #[derive(Default)]
    #[non_exhaustive]
    Style {
        /// Die-cut cardboard: round heads and smooth shoulders
        #[default]
        Classic = "classic",
        /// Big, soft tabs for children
        Round = "round",
        /// Straight lines and sharp corners
        Dovetail = "dovetail",
        /// Wavy and strongly varied
        Organic = "organic",
    }
}

/// What [`paint_masks`] paints. The defaults give the built-in set of each style.
#[derive(Clone, Debug)]
pub struct StyleOptions {
    /// The family of shapes.
    pub style: Style,
    /// Picks the themes.
    pub seed: u32,
    /// How many themes, 1 to 56.
    pub themes: u32,
    /// A tile's width in pixels, 150 to 4096.
    pub tile_size: u32,
    /// The size of the tabs against the style's own, 0.6 to 1.15.
    pub tab_size: f64,
    /// How much the themes differ, from 0 (not at all) to 1.
    pub variation: f64,
    /// The bevel's width in cells, 0.01 to 0.08.
    pub bevel_width: f64,
}

impl Default for StyleOptions {
    fn default() -> Self {
        Self {
            style: Style::Classic,
            seed: 0,
            themes: 40,
            tile_size: 400,
            tab_size: 1.0,
            variation: 1.0,
            bevel_width: 0.03,
        }
    }
}

/// Half of the 0.08 cell that a blank keeps from other sides, and a little for tracing.
const CLEARANCE: f64 = 0.042;
/// How far a tab may reach, in cells: a third is the tile's edge.
const MAX_REACH: f64 = 0.31;

/// Paints `flat.png`, `tab.png` and `blank.png`, and returns them by name.
pub fn paint_masks(options: &StyleOptions) -> Result<BTreeMap<String, Vec<u8>>> {
    let files = InMemory::default();
    paint_into(options, &files)?;
    Ok(files.into_files())
}

pub(crate) fn paint_into(options: &StyleOptions, out: &dyn Sink) -> Result<()> {
    check_range("themes", options.themes, 1..=MAX_THEMES)?;
    check_range("tile_size", options.tile_size, 150..=*TILE_SIZES.end())?;
    check_range("tab_size", options.tab_size, 0.6..=1.15)?;
    check_range("variation", options.variation, 0.0..=1.0)?;
    check_range("bevel_width", options.bevel_width, 0.01..=0.08)?;

    let layout = TileLayout {
        size: options.tile_size as usize,
    };
    let paint = |line: &Vec<SidePoint>| tile::paint(line, layout, options.bevel_width);
    let (flat, _) = paint(&BASELINE.into());
    let (tabs, blanks): (Vec<_>, Vec<_>) = draw_themes(options).par_iter().map(paint).unzip();
    [vec![flat], tabs, blanks]
        .into_par_iter()
        .zip(FILE_NAMES)
        .try_for_each(|(tiles, name)| write(out, name, tiles, layout.size))
}

/// Draws several lines for each theme, and keeps the one least like the themes so far.
fn draw_themes(options: &StyleOptions) -> Vec<Vec<SidePoint>> {
    const CANDIDATES: usize = 16;
    let mut chance = Chance::new(options.seed, Purpose::Themes);
    let mut sketches: Vec<Vec<SidePoint>> = Vec::new();
    let mut themes = Vec::new();
    for _ in 0..options.themes {
        let mut best = (-1.0, Vec::new(), Vec::new());
        for _ in 0..CANDIDATES {
            let line = draw_fitting(options, &mut chance);
            let sketch = resample(&line, 0.02);
            let novelty = sketches
                .iter()
                .map(|other| difference(&sketch, other))
                .fold(f64::MAX, f64::min);
            if novelty > best.0 {
                best = (novelty, line, sketch);
            }
        }
        themes.push(best.1);
        sketches.push(best.2);
    }
    themes
}

/// Draws until a line fits its tile and clears the other sides, a little smaller at each try.
fn draw_fitting(options: &StyleOptions, chance: &mut Chance) -> Vec<SidePoint> {
    let (mut size, mut variation) = (options.tab_size, options.variation);
    loop {
        let line = curve::draw(options.style, size, &mut || chance.signed() * variation);
        if clearance(&line) >= CLEARANCE && line.iter().all(|point| point.y.abs() <= MAX_REACH) {
            return line;
        }
        (size, variation) = (size * 0.995, variation * 0.99);
    }
}

/// The summed squared distance from one sketch's points to the other's nearest.
fn difference(sketch: &[SidePoint], other: &[SidePoint]) -> f64 {
    sketch
        .iter()
        .map(|&point| {
            other
                .iter()
                .map(|&near| (near - point).square_length())
                .fold(f64::MAX, f64::min)
        })
        .sum()
}

/// Lays the tiles out as near to a square as their count divides.
fn write(out: &dyn Sink, name: &str, tiles: Vec<Image>, size: usize) -> Result<()> {
    let down = (1..=tiles.len().isqrt())
        .rfind(|rows| tiles.len().is_multiple_of(*rows))
        .unwrap_or(1);
    let bands: Vec<_> = tiles.chunks(tiles.len() / down).map(side_by_side).collect();
    drop(tiles);
    let rows = bands.iter().flat_map(|band| to_height(band, size));
    let atlas = Rows {
        rows: rows.collect(),
        channels: 3,
    };
    out.put(name, Kind::Image(&atlas), streamed_png(&atlas))
}

fn side_by_side(tiles: &[Image]) -> Image {
    let width = tiles[0].rect().width;
    let height = tiles
        .iter()
        .map(|tile| tile.rect().height)
        .fold(0, u32::max);
    let mut band = Image::new(Size::new(width * tiles.len() as u32, height).rect(), 3);
    for (tile, x) in tiles.iter().zip((0..).step_by(width as usize)) {
        for (row, y) in to_height(tile, height as usize).zip(0..) {
            band.span_mut(x, y, width as usize).copy_from_slice(row);
        }
    }
    band
}

/// The rows of `image`, with its last repeated.
fn to_height(image: &Image, height: usize) -> impl Iterator<Item = &[u8]> {
    let last = image.rows().last().unwrap_or_default();
    image.rows().chain(std::iter::repeat(last)).take(height)
}
