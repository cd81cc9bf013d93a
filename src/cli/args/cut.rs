//! The arguments that decide a cut: a bake's own, and those of each `--cut` of a pack.

use super::values::{Seed, decimal, one_of, seed, whole};
use crate::argfile::words;
use clap::{Args, Command, FromArgMatches};
use jigsaw_bake::{
    CutLines, Error, ErrorKind, Figures, Lattice, MaskSet, Options, Result, Shape, Silhouette,
    Style, Tabs,
};
use std::path::{Path, PathBuf};

#[derive(Args, Clone)]
#[command(group(clap::ArgGroup::new("drawing").args(["shape", "cut_lines"]).multiple(true)))]
pub struct CutArgs {
    /// Picks the cut: a number, or `name` for one from each photo's name [default: 0]
    #[arg(long, value_name = "N|name", value_parser = seed)]
    seed: Option<Seed>,
    /// The shape of the tabs: classic, round, dovetail, organic, or a folder of your own masks [default: classic]
    #[arg(long, value_name = "NAME|DIR")]
    masks: Option<PathBuf>,
    /// The pattern of cells. Any but the grid is sized by --pieces [default: grid]
    #[arg(long, help_heading = "Cut", value_parser = one_of!(Lattice))]
    lattice: Option<Lattice>,
    /// How uneven the cells are, 0 to 1 [default: 0.4 for voronoi, 0.6 for handcut, else 0]
    #[arg(long, value_name = "AMOUNT", help_heading = "Cut", value_parser = decimal)]
    irregularity: Option<f64>,
    /// Which way the tabs point [default: random]
    #[arg(long, value_name = "DEAL", value_parser = one_of!(Tabs), help_heading = "Cut")]
    tabs: Option<Tabs>,
    /// Whether the puzzle takes the shape of a picture with a transparent background [default: auto]
    #[arg(long, value_name = "WHEN", help_heading = "Cut", value_parser = one_of!(Silhouette))]
    silhouette: Option<Silhouette>,
    /// Cut the photo to an outline: circle, rounded, heart, an SVG file, or a picture's alpha
    #[arg(long, value_name = "NAME|FILE", help_heading = "Cut")]
    shape: Option<PathBuf>,
    /// Take the whole cut from a drawing, in which each filled or enclosed region is a piece
    #[arg(long, value_name = "FILE.svg", conflicts_with_all = ["lattice", "irregularity", "tabs"], help_heading = "Cut")]
    cut_lines: Option<PathBuf>,
    /// Read only this colour or layer of the --cut-lines or --shape drawing
    #[arg(
        long,
        value_name = "COLOR|LAYER",
        requires = "drawing",
        help_heading = "Cut"
    )]
    pick: Option<String>,
    /// Place figure pieces: animals, or your own from an SVG, a silhouette or a folder of them
    #[arg(long, value_name = "NAME|FILE|DIR", help_heading = "Cut")]
    figures: Option<PathBuf>,
    /// How many figure pieces [default: one in 25 pieces]
    #[arg(long, value_name = "N", requires = "figures", help_heading = "Cut", value_parser = whole::<u32>)]
    figure_count: Option<u32>,
}

impl CutArgs {
    /// `options`, with those that were given in place of its own.
    pub fn apply(&self, options: Options) -> Result<Options> {
        let (seed, seed_from_name) = match self.seed {
            Some(Seed::Number(seed)) => (seed, false),
            Some(Seed::Name) => (0, true),
            None => (options.seed, options.seed_from_name),
        };
        let pick = self.pick.as_deref();
        Ok(Options {
            seed,
            seed_from_name,
            lattice: self.lattice.unwrap_or(options.lattice),
            irregularity: self.irregularity.or(options.irregularity),
            tabs: self.tabs.unwrap_or(options.tabs),
            silhouette: self.silhouette.unwrap_or(options.silhouette),
            shape: self
                .shape
                .as_deref()
                .map(|name| shape(name, pick))
                .transpose()?
                .or(options.shape),
            cut_lines: self
                .cut_lines
                .as_ref()
                .map(|file| CutLines::open_picking(file, pick))
                .transpose()?
                .or(options.cut_lines),
            figures: self
                .figures
                .as_deref()
                .map(figures)
                .transpose()?
                .or(options.figures),
            figure_count: self.figure_count.or(options.figure_count),
            masks: self.masks.as_deref().map_or(Ok(options.masks), mask_set)?,
            ..options
        })
    }
}

/// Reads `NAME: OPTIONS`.
pub fn named_cut(text: &str) -> std::result::Result<(String, CutArgs), String> {
    const EXAMPLE: &str = "Write it in quotes, as in --cut \"hex: --lattice hex\"";
    let (name, options) = text
        .split_once(':')
        .ok_or(format!("it has no colon after its name. {EXAMPLE}"))?;
    let options = words(options).ok_or("it has a quote that is not closed")?;
    let command = Command::new("--cut")
        .no_binary_name(true)
        .disable_help_flag(true)
        .args_override_self(true)
        .allow_negative_numbers(true);
    let command = CutArgs::augment_args(command);
    let known: Vec<_> = command
        .get_arguments()
        .filter_map(|arg| Some(format!("--{}", arg.get_long()?)))
        .collect();
    let matches = command.try_get_matches_from(options);
    match matches.and_then(|matches| CutArgs::from_arg_matches(&matches)) {
        Ok(cut) => Ok((name.trim().into(), cut)),
        Err(error) => {
            let message = error.render().to_string();
            let cause = message
                .trim_start_matches("error: ")
                .split("\n\n")
                .next()
                .unwrap_or_default();
            Err(format!("{cause}. A cut takes {}", known.join(", ")))
        }
    }
}

/// A style's own name means the built-in set, so a folder of that name is `./classic`.
/// In another letter case, it does unless there is such a folder.
pub fn mask_set(name: &Path) -> Result<MaskSet> {
    let typed = name.to_string_lossy();
    match typed.parse::<Style>() {
        Ok(style) if typed == style.to_string() || !name.is_dir() => Ok(MaskSet::built_in(style)),
        _ => MaskSet::open(name),
    }
}

/// Anything else is more likely a mistyped name of something built in.
fn is_meant_as_path(name: &Path) -> bool {
    name.exists() || name.extension().is_some()
}

fn shape(name: &Path, pick: Option<&str>) -> Result<Shape> {
    match Shape::built_in(&name.to_string_lossy()) {
        Some(shape) => Ok(shape),
        None if is_meant_as_path(name) => Shape::open_picking(name, pick),
        None => Err(Error::new(
            ErrorKind::Usage,
            format!("--shape {}", name.display()),
            "neither a shape nor a file",
            "Give circle, rounded, heart or a file.",
        )),
    }
}

/// A folder of that name is `./animals`.
fn figures(name: &Path) -> Result<Figures> {
    if name.as_os_str().eq_ignore_ascii_case("animals") {
        Ok(Figures::animals())
    } else if is_meant_as_path(name) {
        Figures::open(name)
    } else {
        let subject = format!("--figures {}", name.display());
        let (cause, remedy) = (
            "no such figures or file",
            "Give animals, a file or a folder.",
        );
        Err(Error::new(ErrorKind::Input, subject, cause, remedy))
    }
}
