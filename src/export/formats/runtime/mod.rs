//! The `runtime` folder: the picture, the masks, and the shader that cuts one with the other.

use super::Format;
use crate::codec::Compression;
use crate::cut::{Lattice, Outline, Pattern, Tabs};
use crate::error::{Error, ErrorKind, Result};
use crate::export::Puzzle;
use crate::export::images::put_png;
use crate::export::level::GridCodes;
use crate::export::loaders::{self, Source, WEB};
use crate::export::text::{json, listed};
use crate::geometry::{Size, rounded};
use crate::manifest::{Manifest, Runtime};
use crate::masks::{CutLine, Themes};
use crate::photo::LOOKS_OPAQUE;
use crate::render::{COARSE_RANGE, FINE_RANGE, NARROWEST_BEVEL, ShaderMask, shader_mask};
use crate::sink::Sink;
use rayon::prelude::*;
use serde::Serialize;

pub(super) const FORMAT: Format = Format {
    files: &[
        "runtime/picture.png",
        "runtime/picture.jpg",
        "runtime/picture.webp",
        "runtime/flat.png",
        "runtime/tab.png",
        "runtime/blank.png",
        "runtime/distance.png",
        "runtime/piece.vert",
        "runtime/piece.frag",
        "runtime/webgl.js",
        "runtime/level.js",
        WEB.0,
        GODOT_SHADER,
        UNITY_SHADER,
        TABS,
        LEVEL,
    ],
    check,
    write_early: write,
    describe,
    ..Format::EMPTY
};

pub(super) const GODOT_SHADER: &str = "runtime/piece.gdshader";
pub(super) const UNITY_SHADER: &str = "runtime/piece.shader";

const PICTURE: &str = "runtime/picture";
const TABS: &str = "runtime/tabs.json";
const LEVEL: &str = "runtime/level.json";

const INCLUDED: [Source; 3] = [
    ("core.glsl", include_str!("core.glsl")),
    ("draw.glsl", include_str!("draw.glsl")),
    ("fall.glsl", include_str!("fall.glsl")),
];
const SOURCES: [Source; 7] = [
    WEB,
    ("runtime/piece.vert", include_str!("piece.vert")),
    ("runtime/piece.frag", include_str!("piece.frag")),
    ("runtime/webgl.js", include_str!("webgl.js")),
    ("runtime/level.js", include_str!("level.js")),
    (GODOT_SHADER, include_str!("piece.gdshader")),
    (UNITY_SHADER, include_str!("piece.shader")),
];
const MASKS: [(&str, ShaderMask); 4] = [
    ("runtime/flat.png", ShaderMask::Flat),
    ("runtime/tab.png", ShaderMask::Tabs),
    ("runtime/blank.png", ShaderMask::Blanks),
    ("runtime/distance.png", ShaderMask::Distances),
];

#[derive(Serialize)]
struct LevelFile {
    format: u32,
    #[serde(flatten)]
    size: Size,
    cell_size: f64,
    #[serde(flatten)]
    codes: GridCodes,
}

/// The largest tiles with which all masks fit a phone's memory. The distances keep the rim crisp at any size.
fn tile_size(themes: &Themes) -> u32 {
    /// At four bytes each, this is under 12 MB.
    const TEXELS: u64 = 2_990_000;
    const LARGEST_TILE: u32 = 250;
    let fitting = (TEXELS / (3 * themes.atlas.area() + 1)).isqrt() as u32;
    // A multiple of 5 has the cell's corners between texels.
    fitting.min(LARGEST_TILE) / 5 * 5
}

fn check(pattern: &Pattern) -> Result<()> {
    let (cause, undo) = if pattern.lattice != Lattice::Grid {
        (
            format!("the lattice is {}", pattern.lattice),
            "Leave out `lattice`",
        )
    } else if pattern.irregularity() > 0.0 {
        ("this one is irregular".into(), "Leave out `irregularity`")
    } else if pattern.tabs == Tabs::None {
        ("this one has no tabs".into(), "Leave out `tabs`")
    } else {
        return Ok(());
    };
    Err(not_plain(ErrorKind::Usage, &cause, undo))
}

fn not_plain(kind: ErrorKind, cause: &str, undo: &str) -> Error {
    let cause = format!("the run-time shader draws only the plain grid, and {cause}");
    let remedy = format!("{undo}, or export atlas or gltf in its place, which suit every cut.");
    Error::new(kind, "`exports.list = runtime`", cause, remedy)
}

/// The masks tell the distance to the cut only near it.
fn check_reach(puzzle: &Puzzle) -> Result<()> {
    let (look, cut) = (&puzzle.drawer.settings.look, &puzzle.cut);
    let reach = cut.unit * f64::from(0.8 * COARSE_RANGE);
    for (name, width) in [("overlap", look.overlap.abs()), ("outline", look.outline)] {
        if width > reach {
            let cause = format!(
                "`look.{name}` is {width:.1} px here, and the run-time shader draws up to {reach:.1} px on cells of {:.0} px",
                cut.unit
            );
            let share = (100.0 * reach / width).floor();
            let remedy =
                format!("Cut it to {share}% or less, or export atlas in place of runtime.");
            return Err(Error::unsuited(cut.size, cause, remedy));
        }
    }
    Ok(())
}

fn write(puzzle: &Puzzle, out: &dyn Sink) -> Result<()> {
    check_reach(puzzle)?;
    let Some(codes) = GridCodes::of(&puzzle.cut) else {
        let (cause, undo) = match puzzle.cut.has_rim() {
            true => ("this is a silhouette", "Add `silhouette = off`"),
            false => (
                "this one has been changed to widen its necks",
                "Leave out `exports.min_neck`",
            ),
        };
        return Err(not_plain(ErrorKind::Input, cause, undo));
    };
    let level = LevelFile {
        format: 1,
        size: puzzle.cut.size,
        cell_size: rounded(puzzle.cut.unit, 4),
        codes,
    };
    out.put_json(LEVEL, json(&level) + "\n")?;
    let (picture, shared) = rayon::join(
        || puzzle.picture.put(out, PICTURE),
        || {
            write_masks_and_shaders(
                &puzzle.cut.themes,
                puzzle.settings.encoding.compression,
                out,
            )
        },
    );
    picture.and(shared)
}

/// Writes all that depends on the mask set alone.
fn write_masks_and_shaders(
    themes: &Themes,
    compression: Compression,
    out: &dyn Sink,
) -> Result<()> {
    MASKS.par_iter().try_for_each(|&(name, mask)| {
        put_png(
            out,
            name,
            compression,
            &shader_mask(themes, mask, tile_size(themes)),
        )
    })?;
    out.put_json(TABS, tabs(themes))?;
    write_shaders(themes, out)
}

/// Each theme's line, from which a loader builds outlines.
fn tabs(themes: &Themes) -> String {
    /// In cells, on sides up to this many cells long.
    const TOLERANCE: f64 = 0.002;
    const LONGEST: f64 = 3.0;
    let tab = |line: &CutLine| {
        let points = line.simplified(TOLERANCE, LONGEST, 0.0).points;
        let points: Vec<_> = points
            .iter()
            .flat_map(|point| [rounded(point.x, 4), rounded(point.y, 4)])
            .collect();
        serde_json::json!({ "start": line.span.start, "end": line.span.end, "points": points })
    };
    json(&serde_json::json!({ "tabs": themes.lines.iter().map(tab).collect::<Vec<_>>() })) + "\n"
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
    let included = [&INCLUDED[..], &[("constants", &constants)]].concat();
    loaders::write(&SOURCES, &included, &[], out)
}

fn describe(puzzle: &Puzzle, _: &[Outline], manifest: &mut Manifest) -> Result<()> {
    let [flat, tab, blank, distance] = MASKS.map(|(name, _)| name.to_string());
    let tile_size = tile_size(&puzzle.cut.themes);
    manifest.runtime = Some(Runtime {
        picture: puzzle.picture.name(PICTURE)?,
        flat,
        tab,
        blank,
        distance,
        tile_size,
    });
    Ok(())
}
