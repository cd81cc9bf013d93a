//! Files in game engines' own formats, written from the finished manifest.

mod godot;
mod sheets;
mod unity;

use super::describe::Outline;
use super::manifest::Manifest;
use super::{Export, Source};
use crate::error::Result;

pub(super) fn write(export: Export, source: &Source, manifest: &Manifest, outlines: &[Outline]) -> Result<()> {
    match export {
        Export::Pixi => sheets::pixi(source, manifest),
        Export::Phaser => sheets::phaser(source, manifest),
        Export::Libgdx => sheets::libgdx(source, manifest),
        Export::Godot => godot::write(source, manifest, outlines),
        Export::Unity => unity::write(source, manifest, outlines),
        Export::Outlines | Export::Atlas | Export::Gltf | Export::Svg | Export::Runtime => Ok(()),
    }
}
