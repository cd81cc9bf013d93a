//! The loaders of a pack, and the shader that they share.

use crate::error::Result;
use crate::export::loaders::{self, Source, WEB};
use crate::render::{HALO_STEP, NARROWEST_BEVEL, PROFILE_TEXELS};
use crate::sink::Sink;

pub(super) const FOR_THE_WEB: [Source; 6] = [
    ("runtime/pages.js", include_str!("pages.js")),
    ("runtime/sprites.js", include_str!("sprites.js")),
    ("runtime/webgl.js", include_str!("webgl.js")),
    ("runtime/pack.js", include_str!("pack.js")),
    ("runtime/shaders.js", include_str!("shaders.js")),
    WEB,
];
pub(in crate::export) const PIXI: Source = ("runtime/pixi.js", include_str!("pixi.js"));
pub(in crate::export) const PHASER: Source = ("runtime/phaser.js", include_str!("phaser.js"));
pub(in crate::export) const GODOT_SHADER: Source =
    ("runtime/card.gdshader", include_str!("card.gdshader"));
pub(in crate::export) const UNITY_SHADER: Source = (
    "unity~/Resources/JigsawCard.shader",
    include_str!("card.shader"),
);

const INCLUDED: [Source; 5] = [
    ("card.vert", include_str!("card.vert")),
    ("card.frag", include_str!("card.frag")),
    ("uniforms.glsl", include_str!("uniforms.glsl")),
    ("place.glsl", include_str!("place.glsl")),
    ("card.glsl", include_str!("card.glsl")),
];

pub(in crate::export) fn write(sources: &[Source], out: &dyn Sink) -> Result<()> {
    let constants = [
        ("HALO_STEP", HALO_STEP.into()),
        ("PROFILE_TEXELS", PROFILE_TEXELS.into()),
        ("NARROWEST_BEVEL", NARROWEST_BEVEL),
    ];
    loaders::write(sources, &INCLUDED, &constants, out)
}
