//! The arguments of a bake.

use super::cut::{CutArgs, named_cut};
use super::values::{decimal, fractions, offset, one_of, whole};
use clap::{ArgAction, Args};
use jigsaw_bake::{
    Aspect, Back, Color, Compression, Export, Fit, ImageFormat, Layer, Look, UvOrigin,
};
use std::path::PathBuf;

// The headings of `--help` that stand for one job each.
const PIPELINE: &str = "Baking sprites in a pipeline";
const GAME: &str = "Shipping a game";
const REAL: &str = "Cutting a real puzzle";

#[derive(Args)]
pub struct BakeArgs {
    /// Photos, or folders of them. `-` is standard input, and @FILE reads arguments from a file
    #[arg(required = true, value_name = "PHOTO")]
    pub photos: Vec<PathBuf>,
    /// Columns and rows, as 5 or 8x6. A list bakes several levels
    #[arg(long, value_name = "N|CxR", value_delimiter = ',', action = ArgAction::Set, conflicts_with_all = ["pieces", "cut_lines"])]
    pub(super) grid: Vec<String>,
    /// About this many pieces. A list bakes several levels [default: 24]
    #[arg(long, value_name = "N", value_delimiter = ',', action = ArgAction::Set, conflicts_with = "cut_lines")]
    pub(super) pieces: Vec<String>,
    /// The output folder. It may hold {name}, {path}, {level} and {scale} [default: {name}-pieces]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Add preview.png, and preview.html to inspect and play the puzzle in
    #[arg(long)]
    pub(super) preview: bool,
    /// Further forms of the puzzle, for engines and cutters
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of!(Export))]
    pub(super) export: Vec<Export>,
    /// Write all photos and levels as one light folder for a game to ship, with an index and loaders
    ///
    /// A pack's defaults are --quality 85, --max-size 2048 and -o pack.
    #[arg(long)]
    pub pack: bool,

    #[command(flatten)]
    pub(super) cut: CutArgs,

    /// The colour of a silhouette's backing, and of clear areas that are not cut out [default: white]
    #[arg(long, value_name = "COLOR", help_heading = "Picture")]
    pub(super) background: Option<Color>,
    /// Make each pixel a square this many wide, for pixel art
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Picture", value_parser = whole::<u32>)]
    pub(super) enlarge: u32,
    /// Shrink the picture first, so that its longer side is at most this
    #[arg(long, value_name = "PX", help_heading = "Picture", value_parser = whole::<u32>)]
    pub(super) max_size: Option<u32>,
    /// Crop the photo to a ratio such as 4:3, turned for portraits
    #[arg(long, value_name = "W:H", help_heading = "Picture")]
    pub(super) aspect: Option<Aspect>,
    /// What a crop keeps, in fractions from the top left [default: 0.5,0.5]
    #[arg(long, value_name = "X,Y", help_heading = "Picture", value_parser = fractions)]
    pub(super) focus: Option<[f64; 2]>,
    /// What to do where cells would not be square
    #[arg(long, default_value_t, help_heading = "Picture", value_parser = one_of!(Fit))]
    pub(super) fit: Fit,
    /// Bake the same cut at these sizes, such as 1,0.5,0.25, each in a folder of its own
    #[arg(long, value_name = "LIST", value_delimiter = ',', action = ArgAction::Set, default_value = "1", help_heading = "Picture")]
    pub(super) scale: Vec<String>,

    /// The strength of the bevel; 0 turns it off
    #[arg(long, value_name = "AMOUNT", default_value_t = Look::default().bevel, help_heading = "Look", value_parser = decimal)]
    pub(super) bevel: f64,
    /// The strength of the dark line along every cut, 0 to 1 [default: 0.8, or 0 with --bevel 0]
    #[arg(long, value_name = "AMOUNT", value_parser = decimal, help_heading = "Look")]
    pub(super) groove: Option<f64>,
    /// Where the light comes from, counter-clockwise from the right
    #[arg(long, value_name = "DEGREES", default_value_t = Look::default().light, help_heading = "Look", value_parser = decimal)]
    pub(super) light: f64,
    /// How far pieces grow into their neighbours, to hide seams. 2 suits mipmaps; below 0 leaves a gap
    #[arg(long, value_name = "PX", default_value_t = Look::default().overlap, help_heading = "Look", value_parser = decimal)]
    pub(super) overlap: f64,
    /// Stroke the inside of the rim this wide
    #[arg(long, value_name = "PX", default_value_t = 0.0, help_heading = "Look", value_parser = decimal)]
    pub(super) outline: f64,
    /// The stroke's colour, as in CSS [default: black]
    #[arg(
        long,
        value_name = "COLOR",
        requires = "outline",
        help_heading = "Look"
    )]
    pub(super) outline_color: Option<Color>,

    /// Further images for each piece
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Layers", value_parser = one_of!(Layer))]
    pub(super) layers: Vec<Layer>,
    /// How far right and down the shadow falls [default: 0.035 cell, away from the light]
    #[arg(long, conflicts_with = "pack", value_name = "X,Y", value_parser = offset, allow_hyphen_values = true, help_heading = "Layers")]
    pub(super) shadow_offset: Option<[f64; 2]>,
    /// The shadow's blur radius, as in CSS [default: 0.05 cell]
    #[arg(long, conflicts_with = "pack", value_name = "PX", help_heading = "Layers", value_parser = decimal)]
    pub(super) shadow_blur: Option<f64>,
    /// The shadow's colour and opacity [default: #00000080]
    #[arg(
        long,
        conflicts_with = "pack",
        value_name = "COLOR",
        help_heading = "Layers"
    )]
    pub(super) shadow_color: Option<Color>,
    /// The reverse side: a colour, two for a gradient (navy,skyblue), or a picture [default: cardboard]
    #[arg(
        long,
        conflicts_with = "pack",
        value_name = "COLOR|PHOTO",
        help_heading = "Layers"
    )]
    pub(super) back: Option<Back>,

    /// Give all sprites one size, each covering its UV rect
    #[arg(long, help_heading = PIPELINE)]
    pub(super) no_trim: bool,
    /// The corner that UV rects count from
    #[arg(long, value_name = "CORNER", default_value_t, help_heading = PIPELINE, value_parser = one_of!(UvOrigin))]
    pub(super) uv_origin: UvOrigin,
    /// The file format of lossless images [default: png]
    #[arg(long, help_heading = PIPELINE, value_parser = one_of!(ImageFormat))]
    pub(super) format: Option<ImageFormat>,
    /// Write lossy WebP of this quality, 1 to 100. At 85 it is about a seventh the size of PNG
    #[arg(long, value_name = "N", help_heading = PIPELINE, value_parser = whole::<u8>)]
    pub(super) quality: Option<u8>,
    /// Speed against the size of PNG files
    #[arg(long, value_name = "EFFORT", default_value_t, help_heading = PIPELINE, value_parser = one_of!(Compression))]
    pub(super) compression: Compression,
    /// Leave out each piece's own image files
    #[arg(long, help_heading = PIPELINE)]
    pub(super) no_pieces: bool,
    /// The longest side of an atlas page [default: 2048, or the longest piece]
    #[arg(long, conflicts_with = "pack", value_name = "PX", help_heading = PIPELINE, value_parser = whole::<u32>)]
    pub(super) atlas_size: Option<u32>,
    /// The gap between the frames of an atlas page [default: 2]
    #[arg(long, conflicts_with = "pack", value_name = "PX", help_heading = PIPELINE, value_parser = whole::<u32>)]
    pub(super) atlas_padding: Option<u32>,
    /// Make the sides of each atlas page powers of two
    #[arg(long, conflicts_with = "pack", help_heading = PIPELINE)]
    pub(super) atlas_pow2: bool,
    /// Make the glTF pieces solid, and this thick
    #[arg(long, conflicts_with = "pack", value_name = "PX", help_heading = PIPELINE, value_parser = decimal)]
    pub(super) thickness: Option<f64>,

    /// Compare the output folder with this bake, write nothing there, and exit 1 if they differ
    #[arg(long, help_heading = PIPELINE)]
    pub check: bool,
    /// With --check, allow each channel to be this many levels off
    #[arg(long, value_name = "N", requires = "check", help_heading = PIPELINE, value_parser = whole::<u8>)]
    pub tolerance: Option<u8>,
    /// With --check, write an expected/difference/actual picture of each changed image here
    #[arg(
        long,
        value_name = "DIR",
        requires = "check",
        help_heading = PIPELINE
    )]
    pub diff_dir: Option<PathBuf>,
    /// Bake even if the folder is up to date
    #[arg(long, help_heading = PIPELINE)]
    pub force: bool,
    /// Print a report on standard output
    #[arg(long, help_heading = PIPELINE)]
    pub json: bool,
    /// Write the files that were read as a rule for Make or Ninja
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "check",
        help_heading = PIPELINE
    )]
    pub depfile: Option<PathBuf>,

    /// One of a pack's cuts, such as "hex: --lattice hex". Repeat it for more. It takes --seed, --masks and the options under "Cut"
    #[arg(long = "cut", value_name = "NAME: OPTIONS", requires = "pack", value_parser = named_cut, help_heading = GAME)]
    pub(super) cuts: Vec<(String, CutArgs)>,
    /// Give a pack dies of these proportions too, such as 4:3,16:9, for players' own photos
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        requires = "pack",
        help_heading = GAME
    )]
    pub(super) dies: Vec<Aspect>,

    /// The real puzzle's width, for SVG, PDF and glTF. It also writes the SVG files [default: 300 dpi]
    #[arg(long, conflicts_with = "pack", value_name = "MM", help_heading = REAL, value_parser = decimal)]
    pub(super) print_width: Option<f64>,
    /// How far the PDF's print reaches past the cut [default: 3]
    #[arg(long, conflicts_with = "pack", value_name = "MM", help_heading = REAL, value_parser = decimal)]
    pub(super) bleed: Option<f64>,
    /// How much your cutter takes away. pieces.svg makes up for it, with the pieces laid apart
    #[arg(long, conflicts_with = "pack", value_name = "MM", help_heading = REAL, value_parser = decimal)]
    pub(super) kerf: Option<f64>,
    /// Change the cut until no neck is thinner. It needs --print-width
    #[arg(long, value_name = "MM", requires = "print_width", help_heading = REAL, value_parser = decimal)]
    pub(super) min_neck: Option<f64>,
}
