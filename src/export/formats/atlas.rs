//! The atlas alone. The manifest says where each image lies on it.

use super::{Format, Images};

pub(super) const FORMAT: Format = Format {
    images: Images::Atlas,
    ..Format::EMPTY
};
