//! The atlas alone. The manifest says where each image lies on it.

use super::{Format, Images};

pub(super) const FORMAT: Format = Format {
    images: Images::Atlas,
    // Where a pack needs an atlas, it has one.
    pack: Some(super::PackSupport {
        loader: "runtime/webgl.js",
        write: |_| Ok(()),
        sidecar: None,
    }),
    ..Format::EMPTY
};
