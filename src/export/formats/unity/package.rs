//! The Unity package, whose sources lie in `package/`.
//!
//! Unity passes over a folder whose name ends in `~`, so many bakes in one project do not define the same classes.

use crate::digest::Digest;
use crate::error::Result;
use crate::export::pack::loader;
use crate::sink::Sink;

macro_rules! sources {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("package/", $name)))),+] };
}

const FOLDERS: [&str; 3] = ["Editor", "Resources", "Runtime"];
const SOURCES: [(&str, &str); 11] = sources!(
    "package.json",
    "Runtime/JigsawBake.asmdef",
    "Runtime/JigsawCanvas.cs",
    "Runtime/JigsawCard.cs",
    "Runtime/JigsawPile.cs",
    "Runtime/JigsawMeshEffect.cs",
    "Runtime/JigsawPack.cs",
    "Runtime/JigsawPiece.cs",
    "Editor/JigsawBake.Editor.asmdef",
    "Editor/JigsawImporter.cs",
    "Editor/JigsawTextures.cs"
);

pub(super) fn write(out: &dyn Sink) -> Result<()> {
    for folder in FOLDERS {
        write_meta(out, folder, "folderAsset: yes\n")?;
    }
    for (name, text) in SOURCES {
        loader::write(&[(&format!("unity~/{name}"), text)], out)?;
        write_meta(out, name, "")?;
    }
    loader::write(&[loader::UNITY_SHADER], out)?;
    write_meta(
        out,
        loader::UNITY_SHADER.0.trim_start_matches("unity~/"),
        "",
    )
}

/// Scenes refer to a script by this GUID, so it is frozen: a file must never be renamed.
fn write_meta(out: &dyn Sink, name: &str, rest: &str) -> Result<()> {
    let guid = Digest::of(format!("com.jigsaw-bake.importer/{name}").as_bytes());
    out.put_text(
        &format!("unity~/{name}.meta"),
        format!("fileFormatVersion: 2\nguid: {}\n{rest}", guid.as_str()),
    )
}
