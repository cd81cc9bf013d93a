//! A colour that the user names.

use crate::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// 8-bit sRGB with straight alpha: red, green, blue, alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

/// Reads any CSS colour, such as `navy`, `#fc0`, `00000080` or `rgb(0 0 0 / 50%)`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let remedy = "Give a CSS colour, such as navy, ffcc00 or '#00000080'.";
        csscolorparser::parse(text)
            .map(|color| Self(color.to_rgba8()))
            .map_err(|_| Error::usage(text, "not a colour", remedy))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.0))
    }
}
