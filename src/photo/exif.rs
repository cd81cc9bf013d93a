//! The two things that EXIF decides: which way is up, and Adobe RGB where there is no profile.

use super::turn::Orientation;
use exif::{In, Tag, Value};
use moxcms::ColorProfile;

pub(super) struct Hints {
    pub(super) orientation: Orientation,
    pub(super) profile: Option<ColorProfile>,
}

/// Reads what it can. Editors often leave EXIF partly broken, and the picture is none the worse.
pub(super) fn hints(block: Option<&[u8]>) -> Hints {
    let block = block.unwrap_or_default();
    let block = block.strip_prefix(b"Exif\0\0").unwrap_or(block);
    let read = exif::Reader::new()
        .continue_on_error(true)
        .read_raw(block.to_vec());
    let fields = read
        .or_else(|partial| partial.distill_partial_result(|_| {}))
        .ok();
    let value = |tag: Tag| Some(&fields.as_ref()?.get_field(tag, In::PRIMARY)?.value);
    let number = |tag: Tag| value(tag)?.get_uint(0);
    // The camera file standard marks Adobe RGB as "uncalibrated" with the interoperability index R03.
    let option_file = matches!(value(Tag::InteroperabilityIndex), Some(Value::Ascii(words)) if words.iter().any(|word| word == b"R03"));
    let adobe_rgb =
        number(Tag::ColorSpace) == Some(2) || (option_file && number(Tag::ColorSpace) != Some(1));
    Hints {
        orientation: Orientation::from_exif(number(Tag::Orientation)),
        profile: adobe_rgb.then(ColorProfile::new_adobe_rgb),
    }
}
