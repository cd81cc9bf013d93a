//! Cuts a lattice down to the shape of a picture with a transparent background.
//!
//! The shape's rim is traced from the alpha and laid over the straight lattice, and crumbs are
//! joined to their neighbours. Tabs come later, on the edges that are left. Faint pixels outside
//! the rim are handed to the nearest piece, so that nothing visible is lost at any scale.

mod buckets;
mod dust;
mod fringe;
mod gather;
mod overlay;
mod rim;

pub(crate) use fringe::Run;
pub(super) use fringe::fringes;
pub(super) use rim::trace;

use super::graph::Graph;
use super::lattice::Tiling;
use crate::choice::choice;
use crate::geometry::{Point, Size, crosses_left_of};
use crate::photo::View;
use buckets::Buckets;

choice! {
    /// Whether the puzzle takes the shape of the picture's visible part.
    #[derive(Default)]
    #[non_exhaustive]
    Silhouette {
        /// If transparency reaches the picture's border
        #[default]
        Auto = "auto",
        /// Always, so that transparent holes are cut out too
        On = "on",
        /// Never: the puzzle is the whole rectangle
        Off = "off",
    }
}

impl Silhouette {
    pub(crate) fn applies_to(self, picture: View) -> bool {
        let last = picture.size().height - 1;
        let clear = |pixel: &[u8; 4]| pixel[3] == 0;
        let reaches_border = |y: u32| {
            let row = picture.row(y).as_chunks().0;
            if y == 0 || y == last {
                row.iter().any(clear)
            } else {
                row.first().into_iter().chain(row.last()).any(clear)
            }
        };
        !picture.is_opaque() && (self == Self::On || (self == Self::Auto && (0..=last).any(reaches_border)))
    }
}

/// The pieces of `tiling` that lie within `rings`, and the lattice cell that most of each one lies in.
pub(super) fn cut_out(mut tiling: Tiling, size: Size, rings: &[Vec<Point>]) -> (Graph, Vec<usize>) {
    // With the border moved out of the way, every outer side is a part of the rim.
    let outward = |at: f64, end: u32| at + f64::from(at >= end.into()) - f64::from(at <= 0.0);
    tiling
        .points
        .iter_mut()
        .for_each(|point| *point = Point::new(outward(point.x, size.width), outward(point.y, size.height)));
    let cell_area = size.area() as f64 / tiling.cells.len() as f64;
    let segments: Vec<_> = rings.iter().flat_map(|ring| ring.windows(2)).collect();
    let bands = Buckets::new([f64::INFINITY, cell_area.sqrt() / 8.0], segments.iter().map(|ends| [ends[0], ends[1]]));
    let in_shape = |point: Point| {
        bands.at(point).iter().filter(|&&at| crosses_left_of(segments[at][0], segments[at][1], point)).count() % 2 == 1
    };
    gather::gather(overlay::overlay(&tiling, size, rings, &in_shape), cell_area, &in_shape)
}
