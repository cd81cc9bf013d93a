//! `otter.json` beside `otter.jpg`: whatever a game is to know of that photo.

use crate::error::{Error, Result};
use crate::export::pack::Info;
use crate::photo::Photo;
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// Every game loads the whole index, which holds a copy.
const LARGEST: u64 = 100_000;

/// None if there is no such file. A dead link counts, so that it is reported.
pub(super) fn file_of(photo: &Photo) -> Option<PathBuf> {
    let path = photo.file_path()?;
    let file = path
        .with_file_name(photo.name())
        .with_added_extension("json");
    (file != path && !file.is_dir() && file.symlink_metadata().is_ok()).then_some(file)
}

pub(super) fn read(file: &Path) -> Result<Info> {
    let unreadable = |cause| Error::unreadable(file, &cause);
    let facts = file.metadata().map_err(unreadable)?;
    if !facts.is_file() || facts.len() > LARGEST {
        let cause = "it is named as its photo's info, and is no file of 100 kB or less";
        return Err(Error::input(
            file,
            cause,
            "Shorten it, or give it another name.",
        ));
    }
    let bytes = std::fs::read(file).map_err(unreadable)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(Error::input(
            file,
            "it is not UTF-8 text",
            "Save it as UTF-8.",
        ));
    }
    serde_json::from_str(&text).map_err(|cause| {
        let remedy = r#"Write one such as {"title": "Otter"}, or give the file another name."#;
        Error::input(file, format!("it is not a JSON object: {cause}"), remedy)
    })
}

pub(super) fn focus(file: &Path, info: &Info) -> Result<Option<[f64; 2]>> {
    let Some(given) = info.get("focus") else {
        return Ok(None);
    };
    match <[f64; 2]>::deserialize(given) {
        Ok(focus) if focus.iter().all(|share| (0.0..=1.0).contains(share)) => Ok(Some(focus)),
        _ => Err(Error::input(
            file,
            "its focus is not two fractions from the top left",
            r#"Write it as "focus": [0.5, 0.3]."#,
        )),
    }
}
