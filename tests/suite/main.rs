//! Tests that run the real binary and read the files that it writes.
//!
//! Those marked `#[ignore]` need programs beside Rust. `.ci/run` installs them and runs these too.

mod pixels;
mod sandbox;

mod accidents;
mod architecture;
mod atlas;
mod build_tools;
mod catalogue;
mod check;
mod colours;
mod command_line;
mod designed;
mod dies;
mod drawings;
mod engines;
mod exports;
mod folder;
mod forms;
mod godot;
mod golden;
#[cfg(unix)]
mod guides;
mod hard_use;
mod lattices;
mod layers;
mod library;
mod look;
mod lossy;
mod manifest;
mod mask_sets;
mod meshes;
mod own_masks;
mod pack;
mod pack_updates;
mod platforms;
mod playable;
mod printing;
mod promises;
mod real_drawings;
mod recipe;
mod records;
mod released;
mod remedies;
mod repository;
mod reproducible;
mod silhouettes;
mod streaming;
