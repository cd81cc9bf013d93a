//! From a picture's contours to a cut that can be played. Saved games depend on every number here.
//!
//! The silhouette is tried as it is, then without stray specks, and then on ever wider backings.

mod backing;
mod dust;

pub(crate) use dust::{SPECKS, STRAY};

use super::Cut;
use super::limits::DRAWN_TOLERANCE;
use super::shaped::{Design, as_rim};
use crate::drawing::placed;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, Rect, Size, Vector, areas, ring_area, simplified, smoothed};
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
        self.follow(
            size,
            &rings
                .iter()
                .map(|ring| as_rim(simplified(ring, DRAWN_TOLERANCE)))
                .collect::<Vec<_>>(),
            rings,
        )
    }

    fn follow(self, size: Size, rim: &[Vec<Point>], contours: &[Vec<Point>]) -> Result<Cut> {
        // Each island needs two pieces to interlock, and the count may be a tenth over.
        let islands = rim.iter().filter(|ring| ring_area(ring) > 0.0).count();
        if islands <= (self.pattern.level.count() as usize * 11 / 20 + 1)
            && let Some(cut) = self.playable(size, rim)?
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
            if let Some(cut) = self.playable(
                rect.size(),
                &[as_rim(simplified(&outline, DRAWN_TOLERANCE))],
            )? {
                return Ok(Cut {
                    backing: Some(rect),
                    ..cut
                });
            }
        }
        Err(self.no_room(size))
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
    as_rim(simplified(
        &ring,
        if traced.len() < FEW { 0.0 } else { TOLERANCE },
    ))
}

/// Smoothing can make the two sides of a hair cross. They are then parted by a sliver of a pixel.
fn untangled(rim: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    if !areas::any_cross(&rim) {
        return rim;
    }
    let mut rings = areas::grown(&areas::union(&rim).concat(), 0.02).concat();
    rings.retain(|ring| ring_area(ring).abs() > 2.0);
    let simple = |ring: Vec<Point>| as_rim(simplified(&ring, 0.002));
    rings.into_iter().map(simple).collect()
}
