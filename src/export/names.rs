//! What a bake's files are called.

use super::formats::{Export, PREVIEW};
use crate::codec::ImageFormat;
use crate::manifest::MANIFEST;
use crate::render::{Layer, Part};
use glob::Pattern;
use std::sync::LazyLock;

pub(super) fn piece_file(part: Part, id: usize, format: ImageFormat) -> String {
    match part {
        Part::Sprite => format!("pieces/{id:04}.{format}"),
        Part::Layer(layer) => format!("{layer}/{id:04}.{format}"),
    }
}

pub(super) fn page_file(part: Part, page: usize, format: ImageFormat) -> String {
    match part {
        Part::Sprite => format!("atlas/{page:04}.{format}"),
        Part::Layer(layer) => format!("atlas/{layer}/{page:04}.{format}"),
    }
}

/// Whether some bake has a file of this name, other than a piece's image or a page.
pub(crate) fn is_export_file(name: &str) -> bool {
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
        let formats = Export::ALL
            .iter()
            .map(|export| export.format())
            .chain([&PREVIEW]);
        formats
            .flat_map(|format| format.files)
            .flat_map(|text| Pattern::new(text))
            .collect()
    });
    name == MANIFEST || PATTERNS.iter().any(|pattern| pattern.matches(name))
}

/// Whether some bake has a piece's image or an atlas page of this name. The manifest lists those that one has.
pub(crate) fn is_numbered_image(name: &str) -> bool {
    let Some((folder, file)) = name.rsplit_once('/') else {
        return false;
    };
    let Some((number, ending)) = file.split_once('.') else {
        return false;
    };
    let layer = folder.strip_prefix("atlas/").unwrap_or(folder);
    (matches!(folder, "pieces" | "atlas") || Layer::NAMES.contains(&layer))
        && number.len() >= 4
        && number.bytes().all(|digit| digit.is_ascii_digit())
        && ImageFormat::NAMES.contains(&ending)
}
