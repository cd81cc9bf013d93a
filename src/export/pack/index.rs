//! `index.json`: all that a game's menu needs.

use super::FORMAT;
use crate::color::Color;
use crate::export::text::json;
use crate::manifest::Stroke;
use crate::render::Look;
use serde::{Deserialize, Serialize};

/// One puzzle. Its files are named from the pack's folder.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(super) picture: String,
    pub(super) thumbnail: String,
    pub(super) width: u32,
    pub(super) height: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) info: Option<Info>,
    /// Those of each cut in turn.
    pub(super) levels: Vec<LevelEntry>,
}

/// Whatever the user has to say of a photo.
pub(crate) type Info = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LevelEntry {
    pub(super) name: String,
    /// Empty in a pack of format 1.
    #[serde(default)]
    pub(super) cut: String,
    /// Its die's.
    pub(super) file: String,
    pub(super) pieces: usize,
    pub(super) featureless: usize,
    /// The part of the picture that the die covers, unless that is all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rect: Option<[i64; 4]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) turned: bool,
    /// In place of that part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) picture: Option<String>,
}

/// What a loader chooses a die for a player's photo by. The die's file starts with the same fields.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DieEntry {
    /// Its level's.
    pub(super) name: String,
    pub(super) cut: String,
    pub(crate) file: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) turns: bool,
}

/// How all of a pack's pieces are drawn.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackLook {
    #[serde(flatten)]
    look: LookEntry,
    /// The card that the picture is printed on.
    background: String,
}

impl PackLook {
    pub(crate) fn new(look: &Look, background: Color) -> Self {
        Self {
            look: LookEntry::of(look),
            background: background.to_string(),
        }
    }
}

/// The fields of the same names in a manifest.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::export) struct LookEntry {
    bevel: f64,
    groove: f64,
    light: f64,
    overlap: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stroke: Option<Stroke>,
}

impl LookEntry {
    pub(in crate::export) fn of(look: &Look) -> Self {
        Self {
            bevel: look.bevel,
            groove: look.groove(),
            light: look.light,
            overlap: look.overlap,
            stroke: Stroke::of(look),
        }
    }
}

/// Each die and puzzle has a line of its own, so that a new photo makes a small diff.
pub(crate) fn text(look: &PackLook, dies: &[&DieEntry], puzzles: &[&Entry]) -> String {
    let (look, dies, puzzles) = (json(look), lines(dies), lines(puzzles));
    format!(
        "{{\n  \"format\": {FORMAT},\n  \"look\": {look},\n  \"dies\": [{dies}\n  ],\n  \"puzzles\": [{puzzles}\n  ]\n}}\n"
    )
}

fn lines(entries: &[impl Serialize]) -> String {
    let lines: Vec<_> = entries
        .iter()
        .map(|entry| format!("\n    {}", json(entry)))
        .collect();
    lines.join(",")
}
