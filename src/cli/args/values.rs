//! Words, numbers and lists, as people type them.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

pub const LOOSE_COMMA: &str = "the list has a comma with nothing beside it";
pub const CLOSE_UP: &str = "Write it with no spaces, or in quotes.";

/// The parser for one of the library's choices.
macro_rules! one_of {
    ($choice:ty) => {
        super::values::OneOf::<$choice>::new(<$choice>::NAMES, <$choice>::MEANINGS)
    };
}

pub(super) use one_of;

#[derive(Clone)]
pub struct OneOf<T> {
    words: PossibleValuesParser,
    choice: PhantomData<T>,
}

impl<T> OneOf<T> {
    pub fn new(words: &[&'static str], meanings: &[&'static str]) -> Self {
        let values = words
            .iter()
            .zip(meanings)
            .map(|(word, meaning)| PossibleValue::new(word).help(meaning));
        Self {
            words: PossibleValuesParser::new(values),
            choice: PhantomData,
        }
    }
}

impl<T: FromStr + Clone + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        if let Some(choice) = value.to_str().and_then(|text| text.parse().ok()) {
            return Ok(choice);
        }
        // This lists the words and suggests the nearest.
        let unknown = self.words.parse_ref(command, arg, value);
        match (unknown, arg) {
            (Err(error), Some(arg)) if !value.is_empty() || arg.get_value_delimiter().is_none() => {
                Err(error)
            }
            _ => {
                let option = arg.and_then(clap::Arg::get_long).unwrap_or_default();
                Err(command.clone().error(
                    clap::error::ErrorKind::InvalidValue,
                    format!("--{option}: {LOOSE_COMMA}. {CLOSE_UP}"),
                ))
            }
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.words.possible_values()
    }
}

pub fn decimal(text: &str) -> Result<f64, String> {
    text.trim().parse().map_err(|_| match text.contains(',') {
        true => format!(
            "a comma is not a decimal mark here. Write {}",
            text.replacen(',', ".", 1)
        ),
        false => "write a number with no unit, such as 2 or 0.5".into(),
    })
}

pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, String> {
    text.trim()
        .parse()
        .map_err(|cause: ParseIntError| match cause.kind() {
            IntErrorKind::PosOverflow => "it is too large, so use a smaller number".into(),
            _ => "write one whole number, with no comma, sign or unit".into(),
        })
}

/// Reads `4,6`, or `5` for both.
pub fn offset(text: &str) -> Result<[f64; 2], &'static str> {
    let (x, y) = text.split_once(',').unwrap_or((text, text));
    match (x.trim().parse(), y.trim().parse()) {
        (Ok(x), Ok(y)) => Ok([x, y]),
        _ => Err("give pixels right and down, such as 4,6"),
    }
}

pub fn fractions(text: &str) -> Result<[f64; 2], &'static str> {
    let pair = offset(text).ok().filter(|_| text.contains(','));
    pair.ok_or("give two fractions from the top left, such as 0.5,0.3")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Seed {
    Number(u32),
    Name,
}

pub fn seed(text: &str) -> Result<Seed, String> {
    if text.trim().eq_ignore_ascii_case("name") {
        return Ok(Seed::Name);
    }
    whole(text).map(Seed::Number).map_err(|cause| {
        format!("{cause}. A seed is a number from 0 to 4294967295, or the word name")
    })
}
