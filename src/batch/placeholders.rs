//! `{name}`, `{level}` and `{scale}` in an output folder's path.

use crate::error::{Error, Result};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Fills placeholders in one pass, so that braces in a photo's name stay as they are.
pub(super) fn fill(pattern: &Path, values: &[(&str, &OsStr)]) -> Result<PathBuf> {
    let part = |part: &OsStr| {
        let Some(mut rest) = part.to_str() else { return Ok(part.to_os_string()) };
        let mut filled = OsString::new();
        while let Some((start, end)) = rest.find('}').map(|end| (rest[..end].rfind('{').unwrap_or(end), end + 1)) {
            let word = &rest[start..end];
            filled.push(&rest[..start]);
            match values.iter().find(|(placeholder, _)| *placeholder == word) {
                Some((_, value)) => filled.push(value),
                None if word.len() > 2
                    && word.trim_matches(['{', '}']).chars().all(|letter| letter.is_ascii_alphabetic()) =>
                {
                    let known: Vec<_> = values.iter().map(|(placeholder, _)| *placeholder).collect();
                    return Err(Error::usage(
                        pattern.display(),
                        format!("{word} is not a placeholder"),
                        format!("Use one of {}.", known.join(", ")),
                    ));
                }
                None => filled.push(word),
            }
            rest = &rest[end..];
        }
        filled.push(rest);
        Ok(filled)
    };
    pattern.iter().map(part).collect()
}
