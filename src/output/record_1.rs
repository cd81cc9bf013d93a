//! Reads record format 1, which version 0.1.0 wrote. The names here are that version's, and never change.

use super::claim::Claim;
use super::index::Writer;
use crate::digest::Digest;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    files: BTreeMap<String, Vec<Digest>>,
}

/// The highest format that `text` states, and each claim in it with its writer and its name.
pub(super) fn read(text: &str) -> (u32, Vec<(Writer, String, Claim)>) {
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
    let mut claims = Vec::new();
    for (name, digests) in records.into_iter().flat_map(|stored| stored.files) {
        claims.extend(
            digests
                .into_iter()
                .map(|bytes| (writer(&name), name.clone(), claim(&name, bytes))),
        );
    }
    // This file only ever held format 1, so any other number is from the future.
    (if format > 1 { u32::MAX } else { format }, claims)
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
