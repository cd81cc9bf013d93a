//! The library's options that a bake's arguments stand for.

use super::BakeArgs;
use super::levels::{self, Typed};
use super::values::Seed;
use jigsaw_bake::{
    CutLines, Error, ErrorKind, Export, Exports, Figures, ImageFormat, Layer, Level, Look, MaskSet,
    Options, Pack, Result, Shadow, Shape, Style, Variant,
};
use std::path::Path;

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
