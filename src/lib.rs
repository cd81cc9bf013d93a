//! Turns a photo into jigsaw puzzle assets for games: a sprite for each piece, and a manifest.
//!
//! ```
//! use jigsaw_bake::{Grid, Level, Options, Photo, Size};
//!
//! let photo = Photo::from_rgba("grey", Size { width: 96, height: 64 }, vec![200; 96 * 64 * 4])?;
//! let options = Options { level: Level::Grid(Grid::new(3, 2)?), ..Options::default() };
//! let baked = jigsaw_bake::bake(&photo, &options)?;
//! assert_eq!(baked.manifest.pieces.len(), 6);
//! assert!(baked.files["pieces/0005.png"].starts_with(b"\x89PNG"));
//! # Ok::<(), jigsaw_bake::Error>(())
//! ```
//!
//! [`bake`] works in memory and [`bake_to`] updates a folder. [`run`] does many bakes at once, or
//! checks folders against them. All use the current `rayon` pool, and none prints or exits.

// Keeps the manual's examples compiling.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

// The stages, in the order that data flows through them. Each knows only those above it, and the options.
mod raster;

mod codec;

mod photo;

mod masks;

mod cut;

mod render;

mod export;

mod output;

// One bake, and many.
mod bake;
mod batch;
mod options;

// What every stage uses.
mod chance;
mod choice;
mod color;
mod error;
mod geometry;
mod sink;

pub use bake::{Baked, Fit, bake};
pub use batch::{Catalogue, Job, Mode, Outcome, Progress, Report, Summary, Target, Variant, bake_to, run, write_masks};
pub use codec::{Compression, ImageFormat};
pub use color::Color;
pub use cut::{Grid, Lattice, Level, SideKind, Silhouette};
pub use error::{Error, ErrorKind, Result};
pub use export::{
    Atlas, Export, Exports, Frame, LayerImage, LayerInfo, Manifest, MaskInfo, Page, Piece, PieceEdge, Position,
    Runtime, Stroke, UvOrigin, UvRect,
};
pub use geometry::{Rect, Size};
pub use masks::{MaskSet, Style, StyleOptions, paint_masks};
pub use options::Options;
pub use output::{Changes, Difference};
pub use photo::Photo;
pub use render::{Back, Layer, Look, Shadow};
