//! From a picture's contours to a cut that can be played. Saved games depend on every number here.
//!
//! The silhouette is tried as it is, then without stray specks, and then on ever wider backings.

mod backing;
mod dust;

pub(crate) use dust::{SPECKS, STRAY};

use super::Cut;
use super::limits::{DRAWN_TOLERANCE, NECK_STEP, THINNEST_NECK};
use super::shaped::Design;
use crate::drawing::placed;
use crate::error::{Error, Result};
use crate::geometry::{
    Bounds, Point, Rect, Size, Vector, areas, narrowest_neck, ring_area, simplified, smoothed,
    total_area,
};
use rayon::prelude::*;

impl Design<'_> {
    /// Cuts what lies within traced `contours`, which run clockwise round islands and the other way round holes.
    pub(crate) fn cut_silhouette(self, size: Size, contours: Vec<Vec<Point>>) -> Result<Cut> {
        if contours.is_empty() {
            let remedy = "Export it again with its alpha channel off, or with something visible.";
            return Err(Error::unsuited(
                size,
                "the picture is wholly transparent",
                remedy,
            ));
        }
        let (contours, specks) = dust::without_specks(contours);
        let rim: Vec<_> = dust::without_dust(contours.clone(), size, self.pattern.level)
            .into_par_iter()
            .map(rim_of)
            .collect();
        let cut = self.follow(size, &untangled(rim), &contours)?;
        Ok(Cut { specks, ..cut })
    }

    /// Cuts what lies within drawn rings.
    pub(crate) fn cut_shape(self, size: Size, rings: &[Vec<Point>]) -> Result<Cut> {
        let rim = rings.iter().map(|ring| simplified(ring, DRAWN_TOLERANCE));
        self.follow(size, &rim.collect::<Vec<_>>(), rings)
    }

    fn follow(self, size: Size, rim: &[Vec<Point>], contours: &[Vec<Point>]) -> Result<Cut> {
        // Each island needs two pieces to interlock, and the count may be a tenth over.
        let islands = rim.iter().filter(|ring| ring_area(ring) > 0.0).count();
        if islands <= (self.pattern.level.count() as usize * 11 / 20 + 1)
            && let Some(rim) = self.without_hairs(size, rim)
            && let Some(cut) = self.playable(size, &rim)?
        {
            return Ok(cut);
        }
        for outline in backing::backings(contours, self.pattern.level.count()) {
            let Bounds { min, max } = Bounds::from_points(&outline);
            let rect = Rect::around([min, max]).union(size.rect());
            let outline = placed(&[outline], |point| {
                point - Vector::new(rect.x.into(), rect.y.into())
            })
            .concat();
            if let Some(cut) =
                self.playable(rect.size(), &[simplified(&outline, DRAWN_TOLERANCE)])?
            {
                return Ok(Cut {
                    backing: Some(rect),
                    ..cut
                });
            }
        }
        Err(self.no_room(size))
    }

    /// The rim with no neck that is too thin to cut. None if that would change its shape, and not just shave off some fur.
    fn without_hairs(self, size: Size, rim: &[Vec<Point>]) -> Option<Vec<Vec<Point>>> {
        /// Nothing that is shaved off may lie further than this from what is left, in cells.
        const LONGEST_HAIR: f64 = 0.25;
        let cell = self.cell(size, rim);
        let least = (THINNEST_NECK * cell).max(self.least_neck * f64::from(size.width));
        let is_stout = |rim: &[Vec<Point>]| {
            narrowest_neck(rim, NECK_STEP * cell).is_none_or(|neck| neck.width >= least)
        };
        if is_stout(rim) {
            return Some(rim.into());
        }
        // Small holes near the edge would leave thin walls, and are filled.
        let mut shaved: Vec<_> = rim
            .iter()
            .filter(|ring| ring_area(ring).abs() > 9.0 * least * least)
            .cloned()
            .collect();
        for radius in [0.6, 0.9, 1.3].map(|share| share * least) {
            let core = areas::grown(&shaved, -radius).concat();
            shaved = areas::grown(&core, radius)
                .concat()
                .iter()
                .map(|ring| simplified(ring, least / 50.0))
                .collect();
            shaved.retain(|ring| ring_area(ring).abs() > 9.0 * least * least);
            if is_stout(&shaved) {
                let coarse: Vec<_> = shaved
                    .iter()
                    .map(|ring| simplified(ring, least / 2.0))
                    .collect();
                let lost =
                    areas::without(rim, &areas::grown(&coarse, LONGEST_HAIR * cell).concat());
                return (!shaved.is_empty() && total_area(&lost.concat()) < least * least)
                    .then_some(shaved);
            }
        }
        None
    }
}

fn rim_of(traced: Vec<Point>) -> Vec<Point> {
    const ROUNDS: usize = 3;
    /// In pixels. Held so near the trace, the two sides of a thin line or gap seldom cross.
    const REACH: f64 = 0.3;
    const TOLERANCE: f64 = 0.15;
    /// A ring with fewer points has none to spare.
    const FEW: usize = 16;
    let mut ring = smoothed(&traced, ROUNDS, Some(REACH));
    ring.push(ring[0]);
    let mut ring = simplified(&ring, if traced.len() < FEW { 0.0 } else { TOLERANCE });
    ring.pop();
    ring
}

/// Smoothing can make the two sides of a hair cross. They are then parted by a sliver of a pixel.
fn untangled(rim: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    if !areas::any_cross(&rim) {
        return rim;
    }
    let mut rings = areas::grown(&areas::union(&rim).concat(), 0.02).concat();
    rings.retain(|ring| ring_area(ring).abs() > 2.0);
    let simple = |ring: Vec<Point>| simplified(&ring, 0.002);
    rings.into_iter().map(simple).collect()
}
