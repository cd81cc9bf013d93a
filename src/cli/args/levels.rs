//! The lists of `--grid`, `--pieces` and `--scale`. Each value keeps its spelling, which names its folder.

use super::values::{CLOSE_UP, LOOSE_COMMA};
use jigsaw_bake::{Error, ErrorKind, Level, Result};

pub struct Typed<T> {
    pub spelling: String,
    pub value: T,
}

fn refuse(option: &str, list: &[String], cause: &str, remedy: &str) -> Error {
    Error::new(
        ErrorKind::Usage,
        format!("{option} {}", list.join(",")),
        cause,
        remedy,
    )
}

fn each<T>(
    option: &str,
    list: &[String],
    read: impl Fn(&str) -> Result<T>,
) -> Result<Vec<Typed<T>>> {
    let mut values = Vec::new();
    for spelling in list.iter().map(|typed| typed.trim()) {
        if spelling.is_empty() {
            return Err(refuse(option, list, LOOSE_COMMA, CLOSE_UP));
        }
        // A folder named .5 would be hidden.
        let zero = if spelling.starts_with('.') { "0" } else { "" };
        values.push(Typed {
            spelling: format!("{zero}{spelling}"),
            value: read(spelling)?,
        });
    }
    Ok(values)
}

pub fn grids(list: &[String]) -> Result<Vec<Typed<Level>>> {
    each("--grid", list, |typed| typed.parse().map(Level::Grid))
}

pub fn counts(list: &[String]) -> Result<Vec<Typed<Level>>> {
    let not_a_count = || {
        let remedy = "Give a whole number from 1 to 100000 with no separators. For columns and rows, use --grid.";
        refuse("--pieces", list, "not a number of pieces", remedy)
    };
    for pair in list.windows(2) {
        let [first, second] = [pair[0].trim(), &pair[1]];
        if is_digits(second, 3) && second.starts_with('0') {
            return Err(not_a_count());
        }
        // Puzzles of 1,500 pieces are common, and a level of under ten beside one of hundreds is not.
        if is_digits(first, 1) && is_digits(second, 3) {
            let cause = format!("{first},{second} could be one number or two levels");
            let remedy = format!(
                "Write {first}{second} for one, or list the levels from the largest down, as in {second},{first}."
            );
            return Err(refuse("--pieces", list, &cause, &remedy));
        }
    }
    each("--pieces", list, |typed| {
        typed.parse().map(Level::Pieces).map_err(|_| not_a_count())
    })
}

/// For a list such as `24,300`, which is most likely two levels but could be one number.
pub fn doubt_about_counts(list: &[String]) -> Option<String> {
    match list {
        [first, second] if is_digits(first, 2) && is_digits(second, 3) => Some(format!(
            "--pieces {first},{second} is two levels. For one puzzle, write {first}{second}."
        )),
        _ => None,
    }
}

fn is_digits(text: &str, count: usize) -> bool {
    text.len() == count && text.bytes().all(|digit| digit.is_ascii_digit())
}

pub fn scales(list: &[String]) -> Result<Vec<Typed<f64>>> {
    if list.len() > 1 && list.iter().any(|typed| typed.trim() == "0") {
        let remedy = "Write each factor with a point, as in 1,0.5,0.25.";
        return Err(refuse(
            "--scale",
            list,
            "a comma parts two scales, and is not a decimal mark",
            remedy,
        ));
    }
    let not_a_scale = |typed: &str| {
        refuse(
            "--scale",
            &[typed.into()],
            "not a number",
            "Give factors such as 1,0.5,0.25.",
        )
    };
    each("--scale", list, |typed| {
        typed.parse().map_err(|_| not_a_scale(typed))
    })
}
