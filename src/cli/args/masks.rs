//! The arguments of `jigsaw-bake masks`.

use super::values::{decimal, one_of, whole};
use clap::Args;
use jigsaw_bake::{Style, StyleOptions};
use std::path::PathBuf;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct MasksArgs {
    /// The folder for flat.png, tab.png and blank.png [default: STYLE-masks]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The family of shapes
    #[arg(long, default_value_t, value_parser = one_of!(Style))]
    style: Style,
    /// Picks the themes
    #[arg(long, value_name = "N", default_value_t = StyleOptions::default().seed, value_parser = whole::<u32>)]
    seed: u32,
    /// How many different tabs, 1 to 56
    #[arg(long, value_name = "N", default_value_t = StyleOptions::default().themes, value_parser = whole::<u32>)]
    themes: u32,
    /// A tile's width, 150 to 4096
    #[arg(long, value_name = "PX", default_value_t = StyleOptions::default().tile_size, value_parser = whole::<u32>)]
    tile_size: u32,
    /// The size of the tabs against the style's own, 0.6 to 1.15
    #[arg(long, value_name = "FACTOR", default_value_t = StyleOptions::default().tab_size, value_parser = decimal)]
    tab_size: f64,
    /// How much the themes differ, 0 to 1
    #[arg(long, value_name = "AMOUNT", default_value_t = StyleOptions::default().variation, value_parser = decimal)]
    variation: f64,
    /// The bevel's width as a fraction of the cell, 0.01 to 0.08
    #[arg(long, value_name = "FRACTION", default_value_t = StyleOptions::default().bevel_width, value_parser = decimal)]
    bevel_width: f64,
    /// Check the mask set in this folder, and paint nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "style", "seed", "themes", "tile_size", "tab_size", "variation", "bevel_width"])]
    pub check: Option<PathBuf>,
}

impl MasksArgs {
    pub fn options(&self) -> StyleOptions {
        StyleOptions {
            style: self.style,
            seed: self.seed,
            themes: self.themes,
            tile_size: self.tile_size,
            tab_size: self.tab_size,
            variation: self.variation,
            bevel_width: self.bevel_width,
        }
    }
}
