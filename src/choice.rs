//! Declares an option that takes one of a few words, so that each word is written once for the
//! library, the manifest and the command line.

use crate::error::{Error, Result};

macro_rules! choice {
    // Each word also has an entry in a table, which `entry` looks up.
    (
        $(#[$meta:meta])*
        $name:ident: $table:ty {
            $(#[doc = $meaning:literal] $(#[$variant_meta:ident])? $variant:ident = $word:literal => $entry:expr,)+
        }
    ) => {
        choice! { $(#[$meta])* $name { $(#[doc = $meaning] $(#[$variant_meta])? $variant = $word,)+ } }

        impl $name {
            fn entry(self) -> &'static $table {
                match self {
                    $(Self::$variant => &$entry,)+
                }
            }
        }
    };
    (
        $(#[$meta:meta])*
        $name:ident { $(#[doc = $meaning:literal] $(#[$variant_meta:ident])? $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = $meaning] $(#[$variant_meta])? #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// The word for each of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$($word),+];
            /// What each of [`Self::ALL`] means, in a line.
            pub const MEANINGS: &[&str] = &[$($meaning.trim_ascii()),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(Self::NAMES[*self as usize])
            }
        }

        /// Reads a word in any letter case, with any spaces round it.
        impl std::str::FromStr for $name {
            type Err = crate::error::Error;

            fn from_str(text: &str) -> crate::error::Result<Self> {
                Ok(Self::ALL[crate::choice::position(text, Self::NAMES)?])
            }
        }
    };
}

pub(crate) use choice;

pub(crate) fn position(text: &str, words: &[&str]) -> Result<usize> {
    let found = words
        .iter()
        .position(|word| word.eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| {
        Error::usage(
            text,
            "not a known value",
            format!("Use one of {}.", words.join(", ")),
        )
    })
}
