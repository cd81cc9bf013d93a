//! A picture and a cut together, for a game that draws pieces as it runs.

use super::drawer::{PieceDrawer, Settings};
use super::{Layer, Look, Part, Shadow};
use crate::cut::{Cut, CutPiece};
use crate::error::{Error, Result};
use crate::photo::Picture;
use crate::raster::Image;

/// Draws the pieces of a cut from a picture. It can be shared between threads.
pub struct Renderer<'a> {
    cut: &'a Cut,
    whole: &'a Picture,
    /// The part of that within the cut's rim.
    pub(crate) picture: Picture,
    pub(crate) drawer: PieceDrawer,
}

impl<'a> Renderer<'a> {
    /// The picture has the cut's size. [`Picture::covering`] brings it there.
    pub fn new(picture: &'a Picture, cut: &'a Cut, look: Look) -> Result<Self> {
        let shadow = Shadow::default();
        Self::with(
            picture,
            cut,
            Settings {
                look,
                shadow,
                trim: true,
            },
        )
    }

    pub(crate) fn with(whole: &'a Picture, cut: &'a Cut, settings: Settings) -> Result<Self> {
        if whole.size() != cut.size {
            let cause = format!("the cut is for {} px", cut.size);
            let remedy = "Scale it with Picture::covering, or make a cut of its size.";
            return Err(Error::unsuited(whole.size(), cause, remedy));
        }
        settings.look.check()?;
        settings.look.check_overlap(cut.unit, cut.size)?;
        let picture = if cut.has_rim() {
            whole.cut_to(&cut.rim_rings())?
        } else {
            whole.clone()
        };
        let drawer = PieceDrawer::new(&picture, cut.clone().into(), settings);
        Ok(Self {
            cut,
            whole,
            picture,
            drawer,
        })
    }

    /// A piece as a bake draws it. Its rect is its place in the solved picture.
    ///
    /// A piece of another cut is drawn too, but slowly, as the picture is first made to cover that cut. Its back is cardboard.
    pub fn sprite(&self, piece: CutPiece) -> Image {
        self.draw(piece, Part::Sprite)
    }

    /// One of a piece's further images.
    pub fn layer(&self, piece: CutPiece, layer: Layer) -> Image {
        self.draw(piece, Part::Layer(layer))
    }

    fn draw(&self, piece: CutPiece, part: Part) -> Image {
        if std::ptr::eq(piece.cut, self.cut) {
            return self
                .drawer
                .draw(&self.picture, piece.id(), &[part])
                .remove(0);
        }
        const SOUND: &str = "the picture is decoded, and the cut and the look have been checked";
        let (mut settings, most) = (self.drawer.settings, Look::most_overlap(piece.cut.unit));
        settings.look.overlap = settings.look.overlap.clamp(-most, most);
        let picture = self.whole.covering(piece.cut.size).expect(SOUND);
        let other = Renderer::with(&picture, piece.cut, settings).expect(SOUND);
        other.draw(piece, part)
    }
}

impl std::fmt::Debug for Renderer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Renderer({:?}, {:?})",
            self.cut, self.drawer.settings.look
        )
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
