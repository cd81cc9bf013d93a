//! The commands of `docs/guides` work as they are written, and make the files that the guides name.

use crate::sandbox::{BINARY, Ran, Sandbox, project};
use std::process::Command;

/// Runs each block of shell commands in turn, beside a copy of the photo.
fn follow(guide: &str, results: &[&str]) {
    let text = std::fs::read_to_string(project(&format!("docs/guides/{guide}.md"))).unwrap();
    let sandbox = Sandbox::new();
    let photo = "fixtures/photo.jpg";
    sandbox.write(photo, std::fs::read(project(photo)).unwrap());
    for block in text.split("```sh\n").skip(1) {
        let (commands, _) = block.split_once("```").unwrap();
        let output = Command::new("sh")
            .args(["-ec", &commands.replace("jigsaw-bake ", "\"$0\" "), BINARY])
            .current_dir(sandbox.path(""))
            .output();
        Ran::from(output.unwrap()).expect(i32::from(commands.contains("# exits 1")), &[]);
    }
    for result in results {
        assert!(
            text.contains(result) && sandbox.path(result).exists(),
            "{result}"
        );
    }
}

#[test]
fn the_guide_to_sprites_ends_with_a_picture_of_a_change() {
    follow(
        "sprites",
        &[
            "assets/balloons/25/preview.html",
            "diffs/balloons/25/pieces/0006.diff.png",
        ],
    );
}

#[test]
fn the_guide_to_a_game_fills_the_example() {
    follow(
        "game",
        &["examples/godot/puzzles", "examples/pixi/public/puzzles"],
    );
}

#[test]
fn the_guide_to_a_real_puzzle_gives_the_print_and_the_cut() {
    follow(
        "real",
        &[
            "real/preview.png",
            "real/puzzle.pdf",
            "real/cut.svg",
            "tight/puzzle.pdf",
            "tight/pieces.svg",
        ],
    );
}
