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
//! checks folders against them. All use as many threads as the current `rayon` pool has, and none prints or exits.
//!
//! A game that cuts its players' own photos needs no files: [`Cut`] is the shapes alone, a [`Renderer`] draws
//! them from a [`Picture`], and a [`Packing`] draws them on atlas pages, all as raw RGBA.

// Keeps the manual's examples compiling.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

// What any stage may use.
mod error;

mod chance;
mod choice;
mod color;

// The stages in order. Each imports only those above it, and a test holds them to that.
mod geometry;

mod raster;

mod digest;

mod sink;

mod codec;

mod photo;

mod drawing;

mod masks;

mod cut;

mod render;

mod manifest;

mod atlas;

mod export;

mod output;

mod bake;

mod batch;

pub use atlas::{PackedPage, PackedSprite, Packing};
pub use bake::{Aspect, Baked, Fit, Options, Silhouette, bake};
pub use batch::{
    Catalogue, Job, LeftOut, Mode, NamedCut, Outcome, Pack, PackReport, Progress, Report, Target,
    Variant, bake_to, run, write_masks,
};
pub use codec::{Compression, ImageFormat};
pub use color::Color;
pub use cut::{Cut, CutPiece, Grid, Lattice, Level, Outline, Pattern, SideKind, Tabs};
pub use drawing::{CutLines, Figures, Shape};
pub use error::{Error, ErrorKind, Result};
pub use export::{Export, Exports, Print, Summary};
pub use geometry::{Position, Rect, Size};
pub use manifest::{
    Atlas, Frame, LayerImage, LayerInfo, Manifest, MaskInfo, Page, Piece, PieceEdge, Runtime,
    Stroke, UvOrigin, UvRect,
};
pub use masks::{MaskSet, Style, StyleOptions, paint_masks};
pub use output::{Changes, Difference};
pub use photo::{Photo, Picture};
pub use raster::Image;
pub use render::{Back, Layer, Look, Renderer, Shadow};
