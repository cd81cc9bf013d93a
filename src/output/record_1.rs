//! Reads record format 1, which version 0.1.0 wrote. The names here are that version's, and never change.

use super::claim::Claim;
use super::record::{Record, Writer};
use crate::digest::Digest;
use serde::Deserialize;
use std::collections::BTreeMap;

pub(super) const RECORD: &str = "record.json";

#[derive(Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    files: BTreeMap<String, Vec<Digest>>,
}

/// Adds the claims in `text` to `record`, and returns the highest format that it states.
pub(super) fn read(text: &str, record: &mut Record) -> u32 {
    // It was written as one line, so a merge conflict holds two whole records.
    let records: Vec<Stored> = match serde_json::from_str(text) {
        Ok(whole) => vec![whole],
        Err(_) => text.lines().flat_map(serde_json::from_str).collect(),
    };
    let format = records
        .iter()
        .map(|stored| stored.format)
        .max()
        .unwrap_or(0);
    for (name, digests) in records.into_iter().flat_map(|stored| stored.files) {
        record.writer = Some(writer(&name));
        for bytes in digests {
            record.add(name.clone(), claim(&name, bytes));
        }
    }
    // This file only ever held format 1, so any other number is from the future.
    if format > 1 { u32::MAX } else { format }
}

fn writer(name: &str) -> Writer {
    match name {
        "flat.png" | "tab.png" | "blank.png" => Writer::Masks,
        _ if name.ends_with(".diff.png") => Writer::Diffs,
        _ => Writer::Bake,
    }
}

fn claim(name: &str, bytes: Digest) -> Claim {
    match name.rsplit('.').next() {
        Some("png" | "webp" | "jpg") => Claim::Image {
            bytes,
            pixels: None,
        },
        Some("glb") => Claim::Binary { bytes },
        _ => Claim::Text { bytes },
    }
}
