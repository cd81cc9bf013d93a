//! The largest picture that is cut.

use super::Size;
use crate::error::{Error, Result};

pub(crate) const MAX_PIXELS: u64 = 500_000_000;
/// In pixels. The renderer's 32-bit floats hold every pixel centre exactly well past this.
const MAX_SIDE: u32 = 1_000_000;

pub(crate) fn check_size(size: Size) -> Result<()> {
    let limit = if size.area() == 0 {
        return Err(Error::unsuited(
            size,
            "it has no pixels",
            "Give it a width and a height.",
        ));
    } else if size.area() > MAX_PIXELS {
        "500 MP"
    } else if size.width.max(size.height) > MAX_SIDE {
        "1,000,000 px a side"
    } else {
        return Ok(());
    };
    let cause = format!(
        "{size} px ({:.0} MP) is over the limit of {limit}",
        size.area() as f64 / 1e6
    );
    Err(Error::unsuited(
        size,
        cause,
        "Shrink it in an image editor first.",
    ))
}
