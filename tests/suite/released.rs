//! What users stored with a release opens, whole, in this build. Never change `fixtures/released`.

use crate::sandbox::{Puzzle, Sandbox, number, open, project};
use jigsaw_bake::Manifest;

/// The command that made `bake`, from `small.png` and `masks`.
const BAKE: &str = "small.png --grid 3x2 --masks masks --layers shadow --outline 1 --export outlines,atlas,godot,svg";

/// The same for `pack`, from `small.png` and `sea/island.png` in `photos`.
const PACK: &str = "--pack --pieces 4,6 --max-size 160 --masks masks --export godot";

/// Holds `bake` and `masks` as version 0.1.0 wrote them, and `0.2.0/bake` and `0.2.0/pack`, each with its record.
/// `0.2.0/heart` is `small.png --enlarge 2 --shape heart --pieces 12 --export svg --no-pieces`.
fn stored() -> Sandbox {
    let (sandbox, releases) = (Sandbox::new(), project("fixtures/released"));
    for entry in walkdir::WalkDir::new(&releases).into_iter().flatten() {
        let name = entry.path().strip_prefix(&releases).unwrap();
        let name = name.strip_prefix("0.1.0").unwrap_or(name);
        if entry.file_type().is_file() {
            sandbox.write(name.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
        }
    }
    for name in ["small.png", "photos/small.png", "photos/sea/island.png"] {
        let fixture = format!("fixtures/{}", name.rsplit('/').next().unwrap());
        sandbox.write(name, std::fs::read(project(&fixture)).unwrap());
    }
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
        ("small.png --grid 3", "0.2.0/bake"),
        (&format!("photos {PACK}"), "0.2.0/pack"),
        ("photos --pack --pieces 12", "0.2.0/pack"),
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
fn a_released_pack_is_upgraded_whole_or_left_as_it_is() {
    let sandbox = stored();
    let before = sandbox.files("0.2.0/pack");
    sandbox
        .run(&format!("photos/small.png {PACK} -o 0.2.0/pack"))
        .expect(
            4,
            &["sea/island", "version 0.2.0", "all of the pack's photos"],
        );
    assert!(sandbox.files("0.2.0/pack") == before);

    let old =
        ["4", "6"].map(|level| sandbox.json(&format!("0.2.0/pack/puzzles/small/{level}.json")));
    sandbox.succeed(&format!("photos {PACK} --seed name -o 0.2.0/pack"));
    let index = sandbox.json("0.2.0/pack/index.json");
    assert!(index["format"] == 2 && index["puzzles"][0]["name"] == "sea/island");
    let small = &index["puzzles"][1];
    for (at, old) in old.iter().enumerate() {
        let die = sandbox.json(&format!(
            "0.2.0/pack/{}",
            small["levels"][at]["file"].as_str().unwrap()
        ));
        assert!(
            old["edge_codes"].is_string()
                && [&old["width"], &old["height"]] == [&small["width"], &small["height"]]
        );
        for field in ["columns", "rows", "edge_codes"] {
            assert_eq!(die[field], old[field]);
        }
    }
    assert!(
        !sandbox
            .path("0.2.0/pack/puzzles/sea/island/.jigsaw-bake")
            .exists()
    );
}

#[test]
fn the_cut_lines_of_a_released_shape_give_its_pieces_again() {
    let sandbox = stored();
    let old = sandbox.puzzle("0.2.0/heart");
    sandbox.succeed("small.png --enlarge 2 --cut-lines 0.2.0/heart/cut.svg -o today");
    let today = sandbox.puzzle("today");
    assert_eq!(
        (today.size(), today.pieces().len()),
        (old.size(), old.pieces().len())
    );
    for piece in old.pieces() {
        // Its pivot is not compared: a drawn piece has no cell, and turns about its centre of mass.
        let is_same = |other: &serde_json::Value| {
            ["x", "y", "width", "height"]
                .iter()
                .all(|key| (number(&piece["rect"][key]) - number(&other["rect"][key])).abs() <= 1.0)
        };
        assert!(today.pieces().iter().any(is_same), "piece {}", piece["id"]);
    }
}

/// Players' saved games depend on these. No line of the file is ever to change.
#[test]
fn shaped_cuts_are_pinned() {
    let sandbox = Sandbox::new();
    let pinned = std::fs::read_to_string(project("tests/pinned-shapes.txt")).unwrap();
    let lines: Vec<_> = pinned
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    assert!(lines.len() > 20);
    let found = lines.iter().map(|line| {
        let (command, _) = line.split_once(" => ").unwrap();
        let (picture, options) = command.split_once(' ').unwrap();
        let picture = open(project(&format!("fixtures/{picture}")));
        let puzzle = sandbox.bake(
            &picture,
            &format!("{options} --export outlines --no-pieces"),
        );
        let hash = twox_hash::XxHash3_128::oneshot(cut(&puzzle).as_bytes());
        format!("{command} => {} pieces {hash:032x}", puzzle.pieces().len())
    });
    let moved: Vec<_> = found.filter(|line| !lines.contains(&&line[..])).collect();
    assert!(
        moved.is_empty(),
        "these cuts have moved:\n{}",
        moved.join("\n")
    );
}
