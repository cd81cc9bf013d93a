//! Rects in fractions of an image.

use crate::choice::choice;
use crate::geometry::{Point, Size, rounded};
use serde::{Deserialize, Serialize};

choice! {
    /// The corner of the picture that UV coordinates count from.
    #[derive(Default)]
    UvOrigin {
        /// As in Unity and OpenGL
        #[default]
        BottomLeft = "bottom-left",
        /// As in Godot, glTF and on the web
        TopLeft = "top-left",
    }
}

/// A rect in fractions of an image, counted from the manifest's `uv_origin`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UvRect {
    /// The left edge.
    pub x: f64,
    /// The edge nearer to the origin.
    pub y: f64,
    /// The share of the image's width.
    pub width: f64,
    /// The share of the image's height.
    pub height: f64,
}

impl UvRect {
    pub(crate) fn new([min, max]: [Point; 2], image: Size, origin: UvOrigin) -> Self {
        let size = image.to_vector();
        let y = match origin {
            UvOrigin::TopLeft => min.y,
            UvOrigin::BottomLeft => size.y - max.y,
        };
        // Eight decimals are within a thousandth of a pixel on the widest picture.
        let [x, y, width, height] = [
            min.x / size.x,
            y / size.y,
            (max.x - min.x) / size.x,
            (max.y - min.y) / size.y,
        ]
        .map(|share| rounded(share, 8));
        Self {
            x,
            y,
            width,
            height,
        }
    }
}
