//! `{name}`, `{path}`, `{level}` and `{scale}` in an output folder's path.

use crate::error::{Error, Result};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// What each placeholder stands for in one bake.
pub(super) struct Values<'a> {
    pub(super) name: &'a OsStr,
    pub(super) path: &'a OsStr,
    pub(super) level: &'a str,
    pub(super) scale: &'a str,
}

/// Which of a run's photos, levels and scales need folders of their own.
#[derive(Clone, Copy)]
pub(super) struct Several {
    pub(super) photos: bool,
    pub(super) levels: bool,
    pub(super) scales: bool,
}

/// `pattern`, with a subfolder for each placeholder that it lacks to keep the bakes apart.
pub(super) fn complete(pattern: &Path, several: Several) -> PathBuf {
    let has = |placeholder: &str| pattern.to_string_lossy().contains(placeholder);
    let names_photo = has("{name}") || has("{path}");
    // A plain folder gets both, so that its layout stays the same as the catalogue grows.
    let needs_both = !names_photo && !has("{level}") && (several.photos || several.levels);
    let mut completed = pattern.to_path_buf();
    if !names_photo && (several.photos || needs_both) {
        completed.push("{name}");
    }
    if !has("{level}") && (several.levels || needs_both) {
        completed.push("{level}");
    }
    if !has("{scale}") && several.scales {
        completed.push("{scale}");
    }
    completed
}

/// Fills placeholders in one pass, so that braces in a photo's name stay as they are.
pub(super) fn fill(pattern: &Path, values: &Values) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in pattern {
        match part.to_str() {
            Some(text) => {
                path.push(fill_part(text, values).map_err(|word| unknown(pattern, word))?)
            }
            None => path.push(part),
        }
    }
    Ok(path)
}

/// The error is a word in braces that is no placeholder.
fn fill_part<'a>(mut rest: &'a str, values: &Values) -> std::result::Result<OsString, &'a str> {
    let mut filled = OsString::new();
    while let Some(close) = rest.find('}') {
        let open = rest[..close].rfind('{').unwrap_or(close);
        let word = &rest[open..=close];
        filled.push(&rest[..open]);
        match word {
            "{name}" => filled.push(values.name),
            "{path}" => filled.push(values.path),
            "{level}" => filled.push(values.level),
            "{scale}" => filled.push(values.scale),
            _ if word.len() > 2
                && word[1..word.len() - 1]
                    .chars()
                    .all(|letter| letter.is_ascii_alphabetic()) =>
            {
                return Err(word);
            }
            _ => filled.push(word),
        }
        rest = &rest[close + 1..];
    }
    filled.push(rest);
    Ok(filled)
}

fn unknown(pattern: &Path, word: &str) -> Error {
    let remedy = "Use one of {name}, {path}, {level}, {scale}.";
    Error::usage("", format!("{word} is not a placeholder"), remedy).about(pattern)
}
