//! Walks the boundary of a set of pixels, for a mask's cut and a picture's silhouette alike.

pub(crate) type Pixel = (i32, i32);

/// The crack between a pixel of the set and an adjacent one that is not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Crack {
    pub(crate) inside: Pixel,
    pub(crate) outside: Pixel,
}

impl Crack {
    /// The crack along the top of a pixel.
    pub(crate) fn above((x, y): Pixel) -> Self {
        Self {
            inside: (x, y),
            outside: (x, y - 1),
        }
    }

    /// One step along the crack, with the set on the right hand.
    pub(crate) fn ahead(self) -> Pixel {
        (
            self.inside.1 - self.outside.1,
            self.outside.0 - self.inside.0,
        )
    }

    /// The following crack. Pixels that touch only at a corner count as apart.
    pub(crate) fn next(self, is_inside: impl Fn(Pixel) -> bool) -> Self {
        let step = |(x, y): Pixel| (x + self.ahead().0, y + self.ahead().1);
        let (inside, outside) = (step(self.inside), step(self.outside));
        if !is_inside(inside) {
            Self {
                inside: self.inside,
                outside: inside,
            }
        } else if is_inside(outside) {
            Self {
                inside: outside,
                outside: self.outside,
            }
        } else {
            Self { inside, outside }
        }
    }

    /// The point `share` of the way from the inside pixel's centre to the outside one's.
    pub(crate) fn point<U>(self, share: f64) -> euclid::Point2D<f64, U> {
        let centre = |(x, y): Pixel| euclid::Point2D::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        centre(self.inside).lerp(centre(self.outside), share)
    }
}
