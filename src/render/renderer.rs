//! A picture and a cut together, for a game that draws pieces as it runs.

use super::drawer::{PieceDrawer, Settings};
use super::{Look, Part, Shadow};
use crate::cut::{Cut, CutPiece};
use crate::error::{Error, Result};
use crate::photo::Picture;
use crate::raster::Image;

/// Draws the pieces of a cut from a picture. It can be shared between threads.
pub struct Renderer<'a> {
    cut: &'a Cut,
    pub(crate) picture: Picture,
    pub(crate) drawer: PieceDrawer,
}

impl<'a> Renderer<'a> {
    /// The picture has the cut's size. [`Picture::covering`] brings it there.
    pub fn new(picture: &'a Picture, cut: &'a Cut, look: Look) -> Result<Self> {
        if picture.size() != cut.size {
            let cause = format!("the cut is for {} px", cut.size);
            let remedy = "Scale it with Picture::covering, or make a cut of its size.";
            return Err(Error::unsuited(picture.size(), cause, remedy));
        }
        look.check()?;
        look.check_overlap(cut.unit, cut.size)?;
        let settings = Settings {
            look,
            shadow: Shadow::default(),
            trim: true,
        };
        let drawer = PieceDrawer::new(picture, cut.clone().into(), settings);
        Ok(Self {
            cut,
            picture: picture.clone(),
            drawer,
        })
    }

    /// A piece of this renderer's cut, as a bake draws it. Its rect is its place in the solved picture.
    pub fn sprite(&self, piece: CutPiece) -> Image {
        let _ = self.cut;
        self.drawer
            .draw(&self.picture, piece.id(), &[Part::Sprite])
            .remove(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn a_curved_joint_is_shared_exactly_and_bevelled_on_both_sides() {
        let cut = Cut::with_curved_joint();
        let picture = Picture::new(cut.size, vec![128; 128 * 64 * 3]);
        let renderer = Renderer::new(
            &picture,
            &cut,
            Look {
                overlap: 0.0,
                light: 180.0,
                ..Look::default()
            },
        )
        .unwrap();
        let sprites: Vec<_> = cut.pieces().map(|piece| renderer.sprite(piece)).collect();
        let at = |piece: usize, x: i32, y: i32| {
            let Rect {
                x: left, y: top, ..
            } = sprites[piece].rect();
            let row = sprites[piece].rows().nth((y - top) as usize).unwrap();
            row.as_chunks::<4>()
                .0
                .get((x - left) as usize)
                .copied()
                .unwrap_or_default()
        };
        for (x, y) in (0..128).flat_map(|x| (0..64).map(move |y| (x, y))) {
            assert!(
                (u32::from(at(0, x, y)[3]) + u32::from(at(1, x, y)[3])).abs_diff(255) <= 1,
                "{x}, {y}"
            );
        }
        // The curve is at x = 80 here. Its left bank faces away from the light, and its right bank towards it.
        assert!(at(0, 78, 32)[0] < 120 && at(1, 81, 32)[0] > 136);
        assert_eq!(
            cut.pieces()
                .map(|piece| piece.neighbors())
                .collect::<Vec<_>>(),
            [[1], [0]]
        );
    }
}
