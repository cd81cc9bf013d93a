//! What a bake's files are called.

use super::MANIFEST;
use crate::codec::ImageFormat;
use crate::render::Layer;
use glob::Pattern;
use std::sync::LazyLock;

const EXPORTS: &[&str] = &[
    "preview.png",
    "preview.html",
    "pixi.json",
    "pixi-*.json",
    "phaser.json",
    "phaser-*.json",
    "atlas/*.libgdx.atlas",
    "puzzle.tscn",
    "runtime.tscn",
    "puzzle.jigsaw",
    "unity~/package.json",
    "unity~/*/Jigsaw*.cs",
    "unity~/*/Jigsaw*.asmdef",
    "puzzle.glb",
    "cut.svg",
    "pieces.svg",
    "runtime/picture.png",
    "runtime/picture.jpg",
    "runtime/flat.png",
    "runtime/tab.png",
    "runtime/blank.png",
    "runtime/distance.png",
    "runtime/piece.vert",
    "runtime/piece.frag",
    "runtime/piece.gdshader",
    "runtime/piece.shader",
    "runtime/webgl.js",
];

/// Whether some bake has a file of this name, other than a piece's image or a page.
pub(crate) fn is_export_file(name: &str) -> bool {
    static PATTERNS: LazyLock<Vec<Pattern>> =
        LazyLock::new(|| EXPORTS.iter().flat_map(|text| Pattern::new(text)).collect());
    name == MANIFEST || PATTERNS.iter().any(|pattern| pattern.matches(name))
}

/// Whether some bake has a piece's image or an atlas page of this name. The manifest lists those that one has.
pub(crate) fn is_numbered_image(name: &str) -> bool {
    let Some((folder, file)) = name.rsplit_once('/') else { return false };
    let Some((number, ending)) = file.split_once('.') else { return false };
    let layer = folder.strip_prefix("atlas/").unwrap_or(folder);
    (matches!(folder, "pieces" | "atlas") || Layer::NAMES.contains(&layer))
        && number.len() >= 4
        && number.bytes().all(|digit| digit.is_ascii_digit())
        && ImageFormat::NAMES.contains(&ending)
}
