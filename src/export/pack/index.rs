//! `index.json`: all that a game's menu needs.

use crate::export::text::json;
use crate::manifest::Stroke;
use crate::render::Look;
use serde::{Deserialize, Serialize};

/// One puzzle. Its files are named from the pack's folder.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(super) picture: String,
    pub(super) thumbnail: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(crate) levels: Vec<LevelEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LevelEntry {
    pub(super) name: String,
    pub(super) file: String,
    pub(super) pieces: usize,
    pub(super) featureless: usize,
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

/// Each puzzle has a line of its own, so that a new photo makes a small diff.
pub(crate) fn text(look: &Look, puzzles: &[Entry]) -> String {
    let look = LookEntry::of(look);
    let lines: Vec<_> = puzzles
        .iter()
        .map(|puzzle| format!("\n    {}", json(puzzle)))
        .collect();
    format!(
        "{{\n  \"format\": 1,\n  \"look\": {},\n  \"puzzles\": [{}\n  ]\n}}\n",
        json(&look),
        lines.join(",")
    )
}
