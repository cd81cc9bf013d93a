//! Spells numbers, and users' text, for the formats that we write by hand.

use serde::Serialize;

/// `1, 2.5, 3`
pub(super) fn listed<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("exports hold only numbers, strings and lists")
}

/// On one line, without the characters that XML cannot hold at all.
pub(super) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// As the content of an XML element.
pub(super) fn xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
