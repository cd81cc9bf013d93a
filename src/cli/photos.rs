//! The `PHOTO` arguments: files, folders, wildcards and pipes.

use glob::{MatchOptions, Pattern};
use jigsaw_bake::{Catalogue, Error, ErrorKind, Photo, Result};
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

pub fn catalogue(arguments: &[PathBuf]) -> Result<Catalogue> {
    let mut catalogue = Catalogue::default();
    for path in arguments.iter().flat_map(|argument| expand(argument)) {
        if path.is_dir() {
            catalogue.add_folder(&path)?;
        } else {
            catalogue.add_photo(photo(&path)?);
        }
    }
    Ok(catalogue)
}

/// Windows' shells leave `*` and `?` to the program, and no shell sees an argument file.
/// With no match, the argument stays as it is, and is reported as missing.
fn expand(argument: &Path) -> Vec<PathBuf> {
    let text = argument.to_string_lossy();
    if !text.contains(['*', '?']) || argument.exists() {
        return vec![argument.into()];
    }
    // Brackets are plain letters, as they are on Windows.
    let pattern = Pattern::escape(&text)
        .replace("[*]", "*")
        .replace("[?]", "?");
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let matches: Vec<_> = glob::glob_with(&pattern, options)
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    if matches.is_empty() {
        vec![argument.into()]
    } else {
        matches
    }
}

fn photo(path: &Path) -> Result<Photo> {
    if path == "-" {
        return standard_input();
    }
    if path.exists() && !path.is_file() {
        // A pipe can be read only once.
        let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(path, &cause))?;
        return Ok(Photo::from_bytes(path, bytes));
    }
    Ok(Photo::file(path))
}

fn standard_input() -> Result<Photo> {
    if std::io::stdin().is_terminal() {
        let remedy = "Pipe a photo in, or give its path.";
        return Err(Error::new(
            ErrorKind::Usage,
            "-",
            "standard input is a terminal",
            remedy,
        ));
    }
    let name = Path::new("stdin");
    let mut bytes = Vec::new();
    std::io::stdin()
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::unreadable(name, &cause))?;
    Ok(Photo::from_bytes(name, bytes))
}
