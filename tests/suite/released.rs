//! What users stored with a release opens, whole, in this build. Never change `fixtures/released`.

use crate::sandbox::{Puzzle, Sandbox, open, project};
use jigsaw_bake::Manifest;

/// The command that made `bake`, from `small.png` and `masks`.
const BAKE: &str = "small.png --grid 3x2 --masks masks --layers shadow --outline 1 --export outlines,atlas,godot,svg";

/// Holds `bake` and `masks` as version 0.1.0 wrote them, each with its record.
fn stored() -> Sandbox {
    let (sandbox, release) = (Sandbox::new(), project("fixtures/released/0.1.0"));
    for entry in walkdir::WalkDir::new(&release)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let name = entry.path().strip_prefix(&release).unwrap();
        sandbox.write(name.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    sandbox.write(
        "small.png",
        std::fs::read(project("fixtures/small.png")).unwrap(),
    );
    sandbox
}

/// Everything of a cut that a saved game depends on.
fn cut(puzzle: &Puzzle) -> String {
    let facts = ["center", "edge_codes", "edges", "outline", "holes"];
    puzzle
        .pieces()
        .iter()
        .flat_map(|piece| facts.map(|fact| piece[fact].to_string()))
        .collect()
}

#[test]
fn a_released_manifest_is_read_with_nothing_lost() {
    let sandbox = stored();
    let manifest: Manifest = serde_json::from_slice(&sandbox.read("bake/manifest.json")).unwrap();
    let (read, stored) = (
        serde_json::to_value(&manifest).unwrap(),
        sandbox.json("bake/manifest.json"),
    );
    assert_eq!(manifest.pieces.len(), 6);
    for (field, value) in stored.as_object().unwrap() {
        assert_eq!(read[field], *value, "{field}");
    }
}

#[test]
fn a_released_mask_set_gives_the_same_cut() {
    let sandbox = stored();
    sandbox.succeed(&format!("{BAKE} -o today"));
    assert_eq!(cut(&sandbox.puzzle("today")), cut(&sandbox.puzzle("bake")));
}

#[test]
fn released_folders_are_written_over_with_nothing_left_or_set_aside() {
    for (command, folder) in [
        (BAKE, "bake"),
        ("small.png --grid 2", "bake"),
        ("masks --themes 1", "masks"),
    ] {
        let sandbox = stored();
        sandbox.succeed(&format!("{command} -o fresh"));
        assert_eq!(
            sandbox.succeed(&format!("{command} -o {folder} -q")).stderr,
            ""
        );
        assert!(sandbox.files(folder) == sandbox.files("fresh"), "{command}");
    }
}

#[test]
fn clean_silhouettes_keep_their_released_cuts() {
    let sandbox = Sandbox::new();
    let pinned = std::fs::read_to_string(project("fixtures/released/silhouette-cuts.txt")).unwrap();
    let lines: Vec<_> = pinned
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    assert!(lines.len() > 5);
    for line in lines {
        let (command, expected) = line.split_once(" => ").unwrap();
        let (picture, options) = command.split_once(' ').unwrap();
        let picture = open(project(&format!("fixtures/released/{picture}")));
        let puzzle = sandbox.bake(
            &picture,
            &format!("{options} --export outlines --no-pieces"),
        );
        let hash = twox_hash::XxHash3_128::oneshot(cut(&puzzle).as_bytes());
        assert_eq!(
            format!("{} pieces {hash:032x}", puzzle.pieces().len()),
            expected,
            "{command}"
        );
    }
}
