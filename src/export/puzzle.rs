//! What every format reads from.

use super::picture::PictureEncoder;
use super::{Exports, Print};
use crate::codec::Encoding;
use crate::cut::Cut;
use crate::geometry::Rect;
use crate::manifest;
use crate::render::{Layer, PieceDrawer};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Which files are written, and how. Lengths are in pixels of the picture as it is drawn.
pub(crate) struct Settings {
    pub(crate) exports: Exports,
    pub(crate) layers: BTreeSet<Layer>,
    pub(crate) encoding: Encoding,
    pub(crate) manifest: manifest::Settings,
    /// Of a solid piece's wall and back.
    pub(crate) board_color: [u8; 4],
}

/// A picture and its cut, ready to be written.
pub(crate) struct Puzzle {
    /// The photo's name, which may hold any character.
    pub(crate) name: String,
    pub(crate) picture: PictureEncoder,
    pub(crate) cut: Arc<Cut>,
    pub(crate) drawer: PieceDrawer,
    pub(crate) settings: Settings,
    pub(crate) print: Option<Print>,
    /// If a PDF was asked for.
    pub(crate) printed: Option<Printed>,
}

/// What goes on paper.
pub(crate) struct Printed {
    pub(crate) picture: PictureEncoder,
    /// Where it lies. It may reach past the puzzle.
    pub(crate) rect: Rect,
}
