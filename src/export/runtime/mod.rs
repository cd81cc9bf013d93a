//! The `runtime` folder: the picture, the masks, and the shader that cuts one with the other.

use super::Source;
use super::manifest::Runtime;
use super::text::listed;
use crate::error::Result;
use crate::masks::Themes;
use crate::photo::PictureFile;
use crate::render::{COARSE_RANGE, FINE_RANGE, ShaderMask, shader_mask};
use crate::sink::Kind;
use rayon::prelude::*;

pub(super) const GODOT_SHADER: &str = "runtime/piece.gdshader";
pub(super) const UNITY_SHADER: &str = "runtime/piece.shader";

const CORE: &str = include_str!("core.glsl");
const WRAPPERS: [(&str, &str); 5] = [
    ("runtime/piece.vert", include_str!("piece.vert")),
    ("runtime/piece.frag", include_str!("piece.frag")),
    ("runtime/webgl.js", include_str!("webgl.js")),
    (GODOT_SHADER, include_str!("piece.gdshader")),
    (UNITY_SHADER, include_str!("piece.shader")),
];
const MASKS: [(&str, ShaderMask); 4] = [
    ("runtime/flat.png", ShaderMask::Flat),
    ("runtime/tab.png", ShaderMask::Tabs),
    ("runtime/blank.png", ShaderMask::Blanks),
    ("runtime/distance.png", ShaderMask::Distances),
];

/// The distances keep the rim crisp, so larger tiles than this would only fill a phone's memory.
fn tile_size(themes: &Themes) -> u32 {
    const LARGEST_TILE: u32 = 500;
    const LARGEST_TEXTURE: u32 = 16_384;
    (themes.layout.size as u32).min(LARGEST_TILE).min(LARGEST_TEXTURE / themes.atlas.width.max(themes.atlas.height))
}

pub(super) fn write_masks(source: &Source) -> Result<()> {
    let themes = source.painter.cut.themes;
    MASKS.par_iter().try_for_each(|&(name, mask)| source.put_png(name, &shader_mask(themes, mask, tile_size(themes))))
}

/// Writes the picture and the shaders.
pub(super) fn write(source: &Source, picture: PictureFile) -> Result<Runtime> {
    let themes = source.painter.cut.themes;
    let spans = listed(themes.lines.iter().map(|line| format!("vec2({:?}, {:?})", line.span.start, line.span.end)));
    let constants = [
        ("THEMES", themes.lines.len().to_string()),
        ("SPAN_LIST", spans),
        ("ATLAS_TILES", format!("vec2({}.0, {}.0)", themes.atlas.width, themes.atlas.height)),
        ("TILE_SIZE", format!("{}.0", tile_size(themes))),
        ("COARSE_RANGE", format!("{COARSE_RANGE:?}")),
        ("FINE_RANGE", format!("{FINE_RANGE:?}")),
    ];
    let constants: String = constants.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
    for (name, wrapper) in WRAPPERS {
        source.put_text(
            name,
            wrapper.replace("#include \"constants\"\n", &constants).replace("#include \"core.glsl\"\n", CORE),
        )?;
    }
    let file = format!("runtime/picture.{}", picture.extension);
    source.sink.put(&file, Kind::Image(&source.painter.picture.rows()?), picture.bytes)?;
    let [flat, tab, blank, distance] = MASKS.map(|(name, _)| name.to_string());
    Ok(Runtime { picture: file, flat, tab, blank, distance, tile_size: tile_size(themes) })
}
