//! `preview.png` and `preview.html`.

mod poster;

pub(super) use poster::write_picture;

use super::Source;
use super::describe::Outline;
use super::manifest::Manifest;
use super::text::json;
use crate::error::Result;
use serde::Serialize;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each after those that it imports.
const SCRIPTS: [&str; 8] = [
    include_str!("page/bake.js"),
    include_str!("page/game.js"),
    include_str!("page/camera.js"),
    include_str!("page/board.js"),
    include_str!("page/inspect.js"),
    include_str!("page/play.js"),
    include_str!("page/input.js"),
    include_str!("page/main.js"),
];

/// A page opened from a disk may load images, but no data or modules, so those are written into it.
pub(super) fn write_page(source: &Source, manifest: &Manifest, outlines: &[Outline]) -> Result<()> {
    #[derive(Serialize)]
    struct Data<'a> {
        name: &'a str,
        manifest: &'a Manifest,
        outlines: &'a [Outline],
    }
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
    // In JSON a `<` can only be in a string, and without one nothing ends the element early.
    let data = json(&Data { name: &source.name, manifest, outlines }).replace('<', "\\u003c");
    let page = PAGE
        .replace(r#"<link rel="stylesheet" href="page.css">"#, &format!("<style>\n{STYLE}</style>"))
        .replace(r#"<script type="module" src="main.js">"#, &format!("<script type=\"module\">\n{script}\n"))
        .replace(r#"id="bake">{}"#, &format!(r#"id="bake">{data}"#));
    source.put_text("preview.html", page)
}
