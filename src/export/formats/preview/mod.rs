//! `preview.png` and `preview.html`.

mod explode;
mod poster;

use super::{Format, Images, WrittenPuzzle};
use crate::digest::{Digest, Digester};
use crate::error::Result;
use crate::export::text::json;
use crate::geometry::rounded;
use crate::manifest::Manifest;
use crate::sink::Sink;
use serde::Serialize;

const FILE: &str = "preview.html";
/// At the slider's end, pieces lie so many times as far from the middle.
const WIDEST_SPREAD: f64 = 1.75;

pub(in crate::export) const FORMAT: Format = Format {
    files: &[poster::FILE, FILE],
    images: Images::Sprites,
    needs_outlines: true,
    write_early: poster::write,
    write,
    ..Format::EMPTY
};

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each after those that it imports.
const SCRIPTS: [&str; 10] = [
    include_str!("page/bake.js"),
    include_str!("page/game.js"),
    include_str!("page/camera.js"),
    include_str!("page/board.js"),
    include_str!("page/card.js"),
    include_str!("page/saves.js"),
    include_str!("page/inspect.js"),
    include_str!("page/play.js"),
    include_str!("page/input.js"),
    include_str!("page/main.js"),
];

#[derive(Serialize)]
struct Data<'a> {
    name: &'a str,
    /// Digests of the picture and of the whole cut, which a game is saved under.
    photo: Digest,
    cut: Digest,
    /// Of all the images, for their addresses.
    images: &'a Digest,
    /// How far each piece moves when it is exploded.
    shifts: Vec<[f64; 2]>,
    /// Without outlines, so that the page is the same whether or not they were exported.
    manifest: Manifest,
    /// For each piece, its outline and then its holes.
    outlines: Vec<Vec<&'a Vec<[f64; 2]>>>,
}

impl<'a> Data<'a> {
    fn new(bake: &WrittenPuzzle<'a>) -> Result<Self> {
        let mut manifest = bake.manifest.clone();
        manifest.outline_tolerance = None;
        for piece in &mut manifest.pieces {
            piece.outline.clear();
            piece.holes.clear();
        }
        let outlines = bake.outlines.iter().map(|outline| {
            [&outline.points]
                .into_iter()
                .chain(&outline.holes)
                .collect()
        });
        let mut digester = Digester::default();
        for row in bake.puzzle.picture.pixels.rows()?.rows {
            digester.add(row);
        }
        let outlines: Vec<Vec<_>> = outlines.collect();
        let shifts = explode::shifts(&bake.puzzle.cut, WIDEST_SPREAD).into_iter();
        Ok(Self {
            name: &bake.puzzle.name,
            photo: digester.finish(),
            cut: Digest::of(json(&outlines).as_bytes()),
            images: bake.images,
            shifts: shifts
                .map(|shift| shift.to_array().map(|length| rounded(length, 1)))
                .collect(),
            manifest,
            outlines,
        })
    }
}

/// A page opened from a disk may load images, but no data or modules, so those are written into it.
fn write(bake: &WrittenPuzzle, out: &dyn Sink) -> Result<()> {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    let script = lines
        .filter(|line| !line.starts_with("import "))
        .collect::<Vec<_>>()
        .join("\n");
    // In JSON a `<` can only be in a string, and without one nothing ends the element early.
    let data = json(&Data::new(bake)?).replace('<', "\\u003c");
    let page = PAGE
        .replace(
            r#"<link rel="stylesheet" href="page.css">"#,
            &format!("<style>\n{STYLE}</style>"),
        )
        .replace(
            r#"<script type="module" src="main.js">"#,
            &format!("<script type=\"module\">\n{script}\n"),
        )
        .replace(r#"id="bake">{}"#, &format!(r#"id="bake">{data}"#));
    out.put_text(FILE, page)
}
