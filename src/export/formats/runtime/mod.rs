//! The `runtime` folder: the picture, the masks, and the shader that cuts one with the other.

use super::Format;
use crate::cut::{Lattice, Outline, Pattern};
use crate::error::{Error, ErrorKind, Result};
use crate::export::Puzzle;
use crate::export::text::listed;
use crate::geometry::rounded;
use crate::manifest::{Manifest, Runtime};
use crate::masks::Themes;
use crate::photo::LOOKS_OPAQUE;
use crate::render::{COARSE_RANGE, FINE_RANGE, NARROWEST_BEVEL, ShaderMask, shader_mask};
use crate::sink::Sink;
use rayon::prelude::*;

pub(super) const FORMAT: Format = Format {
    files: &[
        "runtime/picture.png",
        "runtime/picture.jpg",
        "runtime/picture.webp",
        MASKS[0].0,
        MASKS[1].0,
        MASKS[2].0,
        MASKS[3].0,
        WRAPPERS[0].0,
        WRAPPERS[1].0,
        WRAPPERS[2].0,
        WRAPPERS[3].0,
        WRAPPERS[4].0,
    ],
    check,
    write_early: write,
    describe,
    ..Format::EMPTY
};

pub(super) const GODOT_SHADER: &str = "runtime/piece.gdshader";
pub(super) const UNITY_SHADER: &str = "runtime/piece.shader";

const PICTURE: &str = "runtime/picture";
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
    (themes.layout.size as u32)
        .min(LARGEST_TILE)
        .min(LARGEST_TEXTURE / themes.atlas.width.max(themes.atlas.height))
}

fn check(pattern: &Pattern) -> Result<()> {
    let (cause, undo) = if pattern.lattice != Lattice::Grid {
        (
            format!("the lattice is {}", pattern.lattice),
            "Leave out `lattice`",
        )
    } else if pattern.irregularity() > 0.0 {
        ("this one is irregular".into(), "Leave out `irregularity`")
    } else {
        return Ok(());
    };
    Err(not_plain(ErrorKind::Usage, &cause, undo))
}

fn not_plain(kind: ErrorKind, cause: &str, undo: &str) -> Error {
    let cause = format!("the run-time shader draws only the plain grid, and {cause}");
    let remedy = format!("{undo}, or use `exports.list = gltf` or atlas, which suit every cut.");
    Error::new(kind, "`exports.list = runtime`", cause, remedy)
}

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    if !puzzle.cut.is_plain() {
        return Err(not_plain(
            ErrorKind::Input,
            "this is a silhouette",
            "Add `silhouette = off`",
        ));
    }
    let themes = &puzzle.cut.themes;
    let write_mask = |&(name, mask): &(&str, ShaderMask)| {
        puzzle.put_png(out, name, &shader_mask(themes, mask, tile_size(themes)))
    };
    let (picture, masks) = rayon::join(
        || puzzle.put_picture(out, PICTURE),
        || MASKS.par_iter().try_for_each(write_mask),
    );
    picture?;
    masks?;
    write_shaders(themes, out)
}

fn write_shaders(themes: &Themes, out: &dyn Sink) -> Result<()> {
    let spans = listed(
        themes
            .lines
            .iter()
            .map(|line| format!("vec2({:?}, {:?})", line.span.start, line.span.end)),
    );
    let constants = [
        ("THEMES", themes.lines.len().to_string()),
        ("SPAN_LIST", spans),
        (
            "ATLAS_TILES",
            format!("vec2({}.0, {}.0)", themes.atlas.width, themes.atlas.height),
        ),
        ("TILE_SIZE", format!("{}.0", tile_size(themes))),
        (
            "WIDEN_BELOW",
            format!(
                "{:?}",
                rounded(NARROWEST_BEVEL / themes.flat_bevel().width, 3)
            ),
        ),
        ("LOOKS_OPAQUE", format!("({LOOKS_OPAQUE}.0 - 0.5) / 255.0")),
        ("COARSE_RANGE", format!("{COARSE_RANGE:?}")),
        ("FINE_RANGE", format!("{FINE_RANGE:?}")),
    ];
    let constants: String = constants
        .iter()
        .map(|(name, value)| format!("#define {name} {value}\n"))
        .collect();
    for (name, wrapper) in WRAPPERS {
        let text = wrapper
            .replace("#include \"constants\"\n", &constants)
            .replace("#include \"core.glsl\"\n", CORE);
        out.put_text(name, text)?;
    }
    Ok(())
}

fn describe(puzzle: &Puzzle, _: &[Outline], manifest: &mut Manifest) -> Result<()> {
    let [flat, tab, blank, distance] = MASKS.map(|(name, _)| name.to_string());
    let tile_size = tile_size(&puzzle.cut.themes);
    manifest.runtime = Some(Runtime {
        picture: puzzle.picture_name(PICTURE)?,
        flat,
        tab,
        blank,
        distance,
        tile_size,
    });
    Ok(())
}
