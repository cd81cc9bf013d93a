//! Resampling with a Lanczos filter, whose 8-bit arithmetic is the same on every CPU.

use super::Rows;
use crate::geometry::Size;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::{U8x3, U8x4};
use fast_image_resize::{PixelTrait, Resizer};

impl Rows<'_> {
    /// The samples of these RGB or RGBA rows at another size. `samples` are the rows in one piece, if they lie so.
    pub(crate) fn resized(&self, samples: Option<&[u8]>, size: Size) -> Vec<u8> {
        let resize = if self.channels == 3 {
            resize_as::<U8x3>
        } else {
            resize_as::<U8x4>
        };
        match samples {
            Some(samples) => resize(samples, self.size(), size),
            None => resize(&self.rows.concat(), self.size(), size),
        }
    }
}

fn resize_as<P: PixelTrait>(samples: &[u8], from: Size, to: Size) -> Vec<u8> {
    const WHOLE: &str = "both buffers hold a whole image";
    let mut resized = vec![0; to.area() as usize * P::size()];
    let source = TypedImageRef::<P>::from_buffer(from.width, from.height, samples).expect(WHOLE);
    let mut target = TypedImage::<P>::from_buffer(to.width, to.height, &mut resized).expect(WHOLE);
    Resizer::new()
        .resize_typed(&source, &mut target, None)
        .expect(WHOLE);
    resized
}
