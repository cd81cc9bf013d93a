//! The manifest's account of an atlas.

use super::UvRect;
use crate::geometry::Rect;
use crate::render::Layer;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The pages that the images are packed on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Atlas {
    /// The least pixels between two frames.
    pub padding: u32,
    /// The sprites' pages.
    pub pages: Vec<Page>,
    /// Each layer's pages.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub layers: BTreeMap<Layer, Vec<Page>>,
}

/// One image of an atlas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Page {
    /// Relative to the manifest.
    pub file: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// An image's place in an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The index of its page.
    pub page: usize,
    /// In pixels from the page's top left.
    #[serde(flatten)]
    pub rect: Rect,
    /// The same in fractions of the page.
    pub uv: UvRect,
}
