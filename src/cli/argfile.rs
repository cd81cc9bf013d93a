//! `@FILE`: arguments read from a text file.

use jigsaw_bake::{Error, ErrorKind, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The arguments with each `@FILE` replaced by its contents, and the files that were read.
pub fn expand(arguments: impl Iterator<Item = OsString>) -> Result<(Vec<OsString>, Vec<PathBuf>)> {
    let (mut expanded, mut files) = (Vec::new(), Vec::new());
    for argument in arguments {
        // A photo may really be called "@2x.png", and an option's value "@assets".
        let is_value = expanded
            .last()
            .is_some_and(|last: &OsString| last == "-o" || last == "--out");
        match argument
            .to_str()
            .and_then(|text| text.strip_prefix('@'))
            .filter(|_| !is_value && !Path::new(&argument).exists())
        {
            Some(name) => {
                expanded.extend(read(Path::new(name))?.into_iter().map(OsString::from));
                files.push(name.into());
            }
            None => expanded.push(argument),
        }
    }
    Ok((expanded, files))
}

fn read(path: &Path) -> Result<Vec<String>> {
    let refuse = |cause: String, remedy: &str| {
        Error::new(
            ErrorKind::Usage,
            format!("@{}", path.display()),
            cause,
            remedy,
        )
    };
    let bytes = std::fs::read(path)
        .map_err(|cause| refuse(format!("cannot read it: {cause}"), "Check the path."))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err(refuse("it is not UTF-8 text".into(), "Save it as UTF-8."));
    }
    let mut arguments = Vec::new();
    for (index, line) in text
        .lines()
        .flat_map(|line| line.split('\r'))
        .map(str::trim)
        .enumerate()
    {
        let is_colour = line.len() > 3
            && line
                .chars()
                .all(|letter| letter.is_ascii_hexdigit() || "#,".contains(letter));
        if line.is_empty() || (line.starts_with('#') && !is_colour && !Path::new(line).exists()) {
            continue;
        }
        // A line of options is split as a shell would. Any other is one path or value, spaces and all.
        if (line.starts_with(['-', '"', '\'']) || line.split_whitespace().any(is_option))
            && !Path::new(line).exists()
        {
            arguments.extend(words(line).ok_or_else(|| {
                refuse(
                    format!("line {} has a quote that is not closed", index + 1),
                    "Close it.",
                )
            })?);
        } else {
            arguments.push(line.into());
        }
    }
    Ok(arguments)
}

/// Tells `--grid` and `-o` from the dashes in `Level 1 - Easy` and `Alps -2026`.
fn is_option(word: &str) -> bool {
    match word.as_bytes() {
        [b'-', b'-', letter, ..] => letter.is_ascii_lowercase(),
        [b'-', b'j', threads @ ..] => threads.iter().all(u8::is_ascii_digit),
        [b'-', letters @ ..] => matches!(letters, [b'o' | b'q'] | [b'o', b'=', ..] | b"qo"),
        _ => false,
    }
}

/// Splits at white space outside quotes. Backslashes are kept, as Windows paths are full of them.
pub fn words(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in line.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter == '"'
                || (letter == '\'' && word.as_ref().is_none_or(|word| word.ends_with('='))) =>
            {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            None if letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}
