//! The arguments of a bake, and the library's options that they stand for.

use super::levels::{self, Typed};
use super::values::{Seed, decimal, fractions, offset, one_of, seed, whole};
use clap::{ArgAction, Args};
use jigsaw_bake::{
    Aspect, Back, Color, Compression, CutLines, Error, ErrorKind, Export, Exports, Figures, Fit,
    ImageFormat, Lattice, Layer, Level, Look, MaskSet, Options, Pack, Result, Shadow, Shape,
    Silhouette, Style, Tabs, UvOrigin, Variant,
};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct BakeArgs {
    /// Photos, or folders of them. `-` is standard input, and @FILE reads arguments from a file
    #[arg(required = true, value_name = "PHOTO")]
    pub photos: Vec<PathBuf>,
    /// Columns and rows, as 5 or 8x6. A list bakes several levels
    #[arg(long, value_name = "N|CxR", value_delimiter = ',', action = ArgAction::Set, conflicts_with = "pieces")]
    grid: Vec<String>,
    /// About this many pieces. A list bakes several levels [default: 24]
    #[arg(long, value_name = "N", value_delimiter = ',', action = ArgAction::Set)]
    pieces: Vec<String>,
    /// The output folder. It may hold {name}, {path}, {level} and {scale} [default: {name}-pieces]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Picks the cut: a number, or `name` for one from each photo's name [default: 0]
    #[arg(long, value_name = "N|name", value_parser = seed)]
    seed: Option<Seed>,
    /// The shape of the tabs: classic, round, dovetail, organic, or a folder of your own masks
    #[arg(long, value_name = "NAME|DIR", default_value = "classic")]
    masks: PathBuf,
    /// Add preview.png, and preview.html to inspect and play the puzzle in
    #[arg(long)]
    preview: bool,
    /// Write all photos and levels as one light folder for a game to ship, with an index and loaders
    #[arg(long)]
    pack: bool,

    /// The pattern of cells. Any but the grid is sized by --pieces
    #[arg(long, default_value_t, help_heading = "Cut", value_parser = one_of!(Lattice))]
    lattice: Lattice,
    /// How uneven the cells are, 0 to 1 [default: 0.4 for voronoi, else 0]
    #[arg(long, value_name = "AMOUNT", help_heading = "Cut", value_parser = decimal)]
    irregularity: Option<f64>,
    /// Which way the tabs point
    #[arg(long, value_name = "DEAL", default_value_t, value_parser = one_of!(Tabs), help_heading = "Cut")]
    tabs: Tabs,
    /// Whether the puzzle takes the shape of a picture with a transparent background
    #[arg(long, value_name = "WHEN", default_value_t, help_heading = "Cut", value_parser = one_of!(Silhouette))]
    silhouette: Silhouette,
    /// Cut the photo to an outline: circle, rounded, heart, an SVG file, or a picture's alpha
    #[arg(long, value_name = "NAME|FILE", help_heading = "Cut")]
    shape: Option<PathBuf>,
    /// Take the whole cut from a drawing, in which each enclosed region is a piece
    #[arg(long, value_name = "FILE.svg", conflicts_with_all = ["grid", "pieces", "lattice", "irregularity", "tabs"], help_heading = "Cut")]
    cut_lines: Option<PathBuf>,
    /// Place figure pieces: animals, or your own from an SVG, a silhouette or a folder of them
    #[arg(long, value_name = "NAME|FILE|DIR", help_heading = "Cut")]
    figures: Option<PathBuf>,
    /// How many figure pieces [default: one in 25 pieces]
    #[arg(long, value_name = "N", requires = "figures", help_heading = "Cut", value_parser = whole::<u32>)]
    figure_count: Option<u32>,

    /// The colour of a silhouette's backing, and behind what is clear with --silhouette off [default: white]
    #[arg(long, value_name = "COLOR", help_heading = "Picture")]
    background: Option<Color>,
    /// Make each pixel a square this many wide, for pixel art
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Picture", value_parser = whole::<u32>)]
    enlarge: u32,
    /// Shrink the picture first, so that its longer side is at most this
    #[arg(long, value_name = "PX", help_heading = "Picture", value_parser = whole::<u32>)]
    max_size: Option<u32>,
    /// Crop the photo to a ratio such as 4:3, turned for portraits
    #[arg(long, value_name = "W:H", help_heading = "Picture")]
    aspect: Option<Aspect>,
    /// What a crop keeps, in fractions from the top left [default: 0.5,0.5]
    #[arg(long, value_name = "X,Y", help_heading = "Picture", value_parser = fractions)]
    focus: Option<[f64; 2]>,
    /// What to do where cells would not be square
    #[arg(long, default_value_t, help_heading = "Picture", value_parser = one_of!(Fit))]
    fit: Fit,
    /// Bake the same cut at these sizes, such as 1,0.5,0.25, each in a folder of its own
    #[arg(long, value_name = "LIST", value_delimiter = ',', action = ArgAction::Set, default_value = "1", help_heading = "Picture")]
    scale: Vec<String>,

    /// The strength of the bevel; 0 turns it off
    #[arg(long, value_name = "AMOUNT", default_value_t = Look::default().bevel, help_heading = "Look", value_parser = decimal)]
    bevel: f64,
    /// The strength of the dark line along every cut, 0 to 1 [default: 0.8, or 0 with --bevel 0]
    #[arg(long, value_name = "AMOUNT", value_parser = decimal, help_heading = "Look")]
    groove: Option<f64>,
    /// Where the light comes from, counter-clockwise from the right
    #[arg(long, value_name = "DEGREES", default_value_t = Look::default().light, help_heading = "Look", value_parser = decimal)]
    light: f64,
    /// How far pieces grow into their neighbours, to hide seams. 2 suits mipmaps; below 0 leaves a gap
    #[arg(long, value_name = "PX", default_value_t = Look::default().overlap, help_heading = "Look", value_parser = decimal)]
    overlap: f64,
    /// Stroke the inside of the rim this wide
    #[arg(long, value_name = "PX", default_value_t = 0.0, help_heading = "Look", value_parser = decimal)]
    outline: f64,
    /// The stroke's colour, as in CSS [default: black]
    #[arg(
        long,
        value_name = "COLOR",
        requires = "outline",
        help_heading = "Look"
    )]
    outline_color: Option<Color>,

    /// Further images for each piece
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Layers", value_parser = one_of!(Layer))]
    layers: Vec<Layer>,
    /// How far right and down the shadow falls [default: 0.035 cell, away from the light]
    #[arg(long, value_name = "X,Y", value_parser = offset, allow_hyphen_values = true, help_heading = "Layers")]
    shadow_offset: Option<[f64; 2]>,
    /// The shadow's blur radius, as in CSS [default: 0.05 cell]
    #[arg(long, value_name = "PX", help_heading = "Layers", value_parser = decimal)]
    shadow_blur: Option<f64>,
    /// The shadow's colour and opacity [default: #00000080]
    #[arg(long, value_name = "COLOR", help_heading = "Layers")]
    shadow_color: Option<Color>,
    /// The reverse side: a colour, two for a gradient (navy,skyblue), or a picture [default: cardboard]
    #[arg(long, value_name = "COLOR|PHOTO", help_heading = "Layers")]
    back: Option<Back>,

    /// Further forms of the puzzle, for engines and cutters
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Exports", value_parser = one_of!(Export))]
    export: Vec<Export>,
    /// Leave out each piece's own image files
    #[arg(long, help_heading = "Exports")]
    no_pieces: bool,
    /// The longest side of an atlas page [default: 2048]
    #[arg(long, value_name = "PX", help_heading = "Exports", value_parser = whole::<u32>)]
    atlas_size: Option<u32>,
    /// The gap between the frames of an atlas page [default: 2]
    #[arg(long, value_name = "PX", help_heading = "Exports", value_parser = whole::<u32>)]
    atlas_padding: Option<u32>,
    /// Make the sides of each atlas page powers of two
    #[arg(long, help_heading = "Exports")]
    atlas_pow2: bool,
    /// Make the glTF pieces solid, and this thick
    #[arg(long, value_name = "PX", help_heading = "Exports", value_parser = decimal)]
    thickness: Option<f64>,
    /// The real puzzle's width, for the SVG and PDF files [default: 300 dpi]
    #[arg(long, value_name = "MM", help_heading = "Exports", value_parser = decimal)]
    print_width: Option<f64>,
    /// How far the PDF's print reaches past the cut [default: 3]
    #[arg(long, value_name = "MM", help_heading = "Exports", value_parser = decimal)]
    bleed: Option<f64>,
    /// How much your cutter takes away. pieces.svg makes up for it, with the pieces laid apart
    #[arg(long, value_name = "MM", help_heading = "Exports", value_parser = decimal)]
    kerf: Option<f64>,
    /// Refuse a cut that has a thinner neck
    #[arg(long, value_name = "MM", requires = "print_width", help_heading = "Exports", value_parser = decimal)]
    min_neck: Option<f64>,

    /// Give all sprites one size, each covering its UV rect
    #[arg(long, help_heading = "Files")]
    no_trim: bool,
    /// The corner that UV rects count from
    #[arg(long, value_name = "CORNER", default_value_t, help_heading = "Files", value_parser = one_of!(UvOrigin))]
    uv_origin: UvOrigin,
    /// The file format of lossless images [default: png]
    #[arg(long, help_heading = "Files", value_parser = one_of!(ImageFormat))]
    format: Option<ImageFormat>,
    /// Write lossy WebP of this quality, 1 to 100. At 85 it is about a sixth the size of PNG
    #[arg(long, value_name = "N", help_heading = "Files", value_parser = whole::<u8>)]
    quality: Option<u8>,
    /// Speed against the size of PNG files
    #[arg(long, value_name = "EFFORT", default_value_t, help_heading = "Files", value_parser = one_of!(Compression))]
    compression: Compression,

    /// Compare the output folder with this bake, write nothing there, and exit 1 if they differ
    #[arg(long, help_heading = "Pipelines")]
    pub check: bool,
    /// With --check, allow each channel to be this many levels off
    #[arg(long, value_name = "N", requires = "check", help_heading = "Pipelines", value_parser = whole::<u8>)]
    pub tolerance: Option<u8>,
    /// With --check, write an expected/difference/actual picture of each changed image here
    #[arg(
        long,
        value_name = "DIR",
        requires = "check",
        help_heading = "Pipelines"
    )]
    pub diff_dir: Option<PathBuf>,
    /// Bake even if the folder is up to date
    #[arg(long, help_heading = "Pipelines")]
    pub force: bool,
    /// Print a report on standard output
    #[arg(long, help_heading = "Pipelines")]
    pub json: bool,
    /// Write the files that were read as a rule for Make or Ninja
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "check",
        help_heading = "Pipelines"
    )]
    pub depfile: Option<PathBuf>,
}

impl BakeArgs {
    pub fn variants(&self) -> Result<Vec<Variant>> {
        if self.quality.is_some() && self.format == Some(ImageFormat::Png) {
            return Err(Error::new(
                ErrorKind::Usage,
                "--quality",
                "PNG has no lossy form",
                "Leave out --format png.",
            ));
        }
        let defaults = if self.pack {
            Pack::new("").options
        } else {
            Options::default()
        };
        // Setting something of a layer's asks for that layer.
        let shadowed = self.shadow_offset.is_some()
            || self.shadow_blur.is_some()
            || self.shadow_color.is_some();
        let implied = [
            shadowed.then_some(Layer::Shadow),
            self.back.is_some().then_some(Layer::Back),
        ];
        let options = Options {
            level: defaults.level,
            scale: defaults.scale,
            lattice: self.lattice,
            irregularity: self.irregularity,
            silhouette: self.silhouette,
            shape: self.shape.as_deref().map(shape).transpose()?,
            cut_lines: self.cut_lines.as_ref().map(CutLines::open).transpose()?,
            figures: self.figures.as_deref().map(figures).transpose()?,
            figure_count: self.figure_count,
            background: self.background.unwrap_or(defaults.background),
            enlarge: self.enlarge,
            layers: self
                .layers
                .iter()
                .copied()
                .chain(implied.into_iter().flatten())
                .collect(),
            shadow: Shadow {
                offset: self.shadow_offset,
                blur: self.shadow_blur,
                color: self.shadow_color.unwrap_or(defaults.shadow.color),
            },
            back: self.back.clone().unwrap_or_default(),
            format: self.format.unwrap_or_default(),
            quality: self
                .quality
                .or(defaults.quality.filter(|_| self.format.is_none())),
            seed: match self.seed {
                Some(Seed::Number(seed)) => seed,
                _ => defaults.seed,
            },
            seed_from_name: self
                .seed
                .map_or(defaults.seed_from_name, |seed| seed == Seed::Name),
            aspect: self.aspect,
            focus: self.focus.unwrap_or(defaults.focus),
            tabs: self.tabs,
            masks: mask_set(&self.masks)?,
            max_size: self.max_size.or(defaults.max_size),
            fit: self.fit,
            look: Look {
                bevel: self.bevel,
                groove: self.groove,
                light: self.light,
                overlap: self.overlap,
                outline: self.outline,
                outline_color: self.outline_color.unwrap_or(defaults.look.outline_color),
            },
            trim: !self.no_trim,
            uv_origin: self.uv_origin,
            compression: self.compression,
            exports: self.exports(),
        };
        let levels = self.levels()?;
        let mut variants = Vec::new();
        for scale in levels::scales(&self.scale)? {
            variants.extend(levels.iter().map(|level| Variant {
                level: level.spelling.clone(),
                scale: scale.spelling.clone(),
                options: Options {
                    level: level.value,
                    scale: scale.value,
                    ..options.clone()
                },
            }));
        }
        Ok(variants)
    }

    pub fn pack(&self, variants: &[Variant]) -> Option<Pack> {
        // A pack refuses any scale but 1, so it is given one that is not.
        let odd = variants.iter().find(|variant| variant.options.scale != 1.0);
        self.pack.then(|| Pack {
            folder: self.out.clone().unwrap_or("pack".into()),
            levels: variants
                .iter()
                .map(|variant| variant.options.level)
                .collect(),
            options: odd.unwrap_or(&variants[0]).options.clone(),
            diff_folder: self.diff_dir.clone(),
        })
    }

    /// How an argument was read that could have meant something else.
    pub fn doubt(&self) -> Option<String> {
        levels::doubt_about_counts(&self.pieces)
    }

    /// Setting something of an export's asks for that export.
    fn exports(&self) -> Exports {
        let defaults = Exports::default();
        let implied = [
            self.atlas_size
                .or(self.atlas_padding)
                .map(|_| Export::Atlas),
            self.atlas_pow2.then_some(Export::Atlas),
            self.thickness.map(|_| Export::Gltf),
            self.print_width.or(self.kerf).map(|_| Export::Svg),
            self.bleed.map(|_| Export::Pdf),
        ];
        Exports {
            list: self
                .export
                .iter()
                .copied()
                .chain(implied.into_iter().flatten())
                .collect(),
            pieces: !self.no_pieces,
            preview: self.preview,
            atlas_size: self.atlas_size.unwrap_or(defaults.atlas_size),
            atlas_padding: self.atlas_padding.unwrap_or(defaults.atlas_padding),
            atlas_pow2: self.atlas_pow2,
            thickness: self.thickness.unwrap_or(defaults.thickness),
            print_width: self.print_width,
            bleed: self.bleed.unwrap_or(defaults.bleed),
            kerf: self.kerf.unwrap_or(defaults.kerf),
            min_neck: self.min_neck,
        }
    }

    fn levels(&self) -> Result<Vec<Typed<Level>>> {
        if !self.grid.is_empty() {
            levels::grids(&self.grid)
        } else if !self.pieces.is_empty() {
            levels::counts(&self.pieces)
        } else {
            Ok(vec![Typed {
                spelling: "24".into(),
                value: Options::default().level,
            }])
        }
    }
}

/// A style's own name means the built-in set, so a folder of that name is `./classic`.
/// In another letter case, it does unless there is such a folder.
fn mask_set(name: &Path) -> Result<MaskSet> {
    let typed = name.to_string_lossy();
    match typed.parse::<Style>() {
        Ok(style) if typed == style.to_string() || !name.is_dir() => Ok(MaskSet::built_in(style)),
        _ => MaskSet::open(name),
    }
}

fn shape(name: &Path) -> Result<Shape> {
    match Shape::built_in(&name.to_string_lossy()) {
        Some(shape) => Ok(shape),
        None if name.exists() || name.extension().is_some() => Shape::open(name),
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
    } else {
        Figures::open(name)
    }
}
