//! What the loaders of a bake and of a pack have in common.

use crate::error::Result;
use crate::render::GROOVE_CONSTANTS;
use crate::sink::Sink;

/// A file's name, and its text.
pub(super) type Source<'a> = (&'a str, &'a str);

pub(super) const WEB: Source = ("runtime/web.js", include_str!("web.js"));
const INCLUDED: [Source; 3] = [
    ("viewport.gdshaderinc", include_str!("viewport.gdshaderinc")),
    ("groove.glsl", include_str!("groove.glsl")),
    ("canvas.shader", include_str!("canvas.shader")),
];

/// Writes each of `sources`, with its `#include` lines filled in from `included`, in that order, and the values of `constants` for their names.
pub(super) fn write(
    sources: &[Source],
    included: &[Source],
    constants: &[(&str, f64)],
    out: &dyn Sink,
) -> Result<()> {
    for (name, source) in sources {
        let mut text = source.to_string();
        for (file, part) in included.iter().chain(&INCLUDED) {
            text = text.replace(&format!("#include \"{file}\"\n"), part);
        }
        for (constant, value) in GROOVE_CONSTANTS {
            text = text.replace(constant, &format!("{value:?}"));
        }
        for (constant, value) in constants {
            text = text.replace(constant, &format!("{value:?}"));
        }
        out.put_text(name, text)?;
    }
    Ok(())
}
