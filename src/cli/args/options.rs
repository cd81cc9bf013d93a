//! The library's options that a bake's arguments stand for.

use super::BakeArgs;
use super::levels::{self, Typed};
use jigsaw_bake::{
    Error, ErrorKind, Export, Exports, ImageFormat, Layer, Level, Look, NamedCut, Options, Pack,
    Result, Shadow, Variant,
};

impl BakeArgs {
    pub fn variants(&self) -> Result<Vec<Variant>> {
        if self.quality.is_some() && self.format == Some(ImageFormat::Png) {
            return Err(Error::new(
                ErrorKind::Usage,
                "--quality",
                "PNG has no lossy form",
                "Leave out --quality for PNG, or --format png for lossy WebP.",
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
            aspect: self.aspect,
            focus: self.focus.unwrap_or(defaults.focus),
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
            ..self.cut.apply(defaults)?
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

    pub fn pack(&self, variants: &[Variant]) -> Result<Pack> {
        // A pack refuses any scale but 1, so it is given one that is not.
        let odd = variants.iter().find(|variant| variant.options.scale != 1.0);
        let options = &odd.unwrap_or(&variants[0]).options;
        let mut cuts = Vec::new();
        for (name, cut) in &self.cuts {
            cuts.push(NamedCut {
                name: name.clone(),
                options: cut.apply(options.clone())?,
            });
        }
        Ok(Pack {
            folder: self.out.clone().unwrap_or("pack".into()),
            levels: variants
                .iter()
                .map(|variant| variant.options.level)
                .collect(),
            cuts,
            dies: self.dies.clone(),
            options: options.clone(),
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
            let value = Options::default().level;
            let spelling = value.to_string();
            Ok(vec![Typed { spelling, value }])
        }
    }
}
