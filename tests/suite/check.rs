//! `--check`: golden-image tests in users' CI.

use crate::hard_use::rounds;
use crate::sandbox::{Dice, Sandbox, open};
use serde_json::json;

const CHECK: &str = "photo.png --grid 3 -o out --check";

fn baked() -> Sandbox {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 3 -o out");
    sandbox
}

#[test]
fn the_same_pixels_pass_however_they_are_stored() {
    let sandbox = baked();
    std::fs::remove_dir_all(sandbox.path("out/.jigsaw-bake")).unwrap();
    sandbox.save(
        "out/pieces/0001.png",
        &open(sandbox.path("out/pieces/0001.png")),
    );
    sandbox.write(
        "out/manifest.json",
        format!("{:#}", sandbox.json("out/manifest.json")).replace('\n', "\r\n"),
    );
    sandbox.write("out/pieces/0001.png.meta", "theirs");
    let before = sandbox.files("out");
    sandbox
        .run(&format!("{CHECK} --compression small"))
        .expect(0, &["match"]);
    assert!(sandbox.files("out") == before && !sandbox.path("out/.jigsaw-bake").exists());
}

#[test]
fn each_changed_missing_and_stale_file_is_named() {
    let sandbox = baked();
    let mut piece = open(sandbox.path("out/pieces/0004.png"));
    for (x, levels) in [(30, 2), (31, 8), (32, 1)] {
        piece[(x, 20)].0[1] ^= levels;
    }
    sandbox.save("out/pieces/0004.png", &piece);
    sandbox
        .run(&format!("{CHECK} --tolerance 8"))
        .expect(0, &[]);
    sandbox
        .run(&format!("{CHECK} --tolerance 7 -q"))
        .expect(1, &["0004.png: changed, 1 pixel differs by 8"]);

    sandbox.succeed("photo.png --grid 3 -o out --export svg");
    sandbox.save("out/pieces/0004.png", &piece);
    std::fs::remove_file(sandbox.path("out/pieces/0002.png")).unwrap();
    let before = sandbox.files("out");
    let phrases = [
        "0004.png: changed, 3 pixels differ by up to 8",
        "0002.png: missing",
        "cut.svg: stale",
        "4 differences",
    ];
    let report = sandbox
        .run(&format!("{CHECK} --diff-dir diffs --json"))
        .expect(1, &phrases)
        .json();
    assert_eq!(
        report["bakes"][0]["differences"]["pieces/0004.png"],
        json!({"kind": "pixels", "pixels": 3, "levels": 8})
    );
    assert!(sandbox.files("out") == before);

    assert_eq!(
        sandbox.files("diffs").into_keys().collect::<Vec<_>>(),
        ["pieces/0004.diff.png"]
    );
    let (sheet, width) = (
        open(sandbox.path("diffs/pieces/0004.diff.png")),
        piece.width(),
    );
    assert_eq!(sheet[(31, 20)], piece[(31, 20)]);
    assert_eq!(sheet[(2 * width + 31, 20)][1], piece[(31, 20)][1] ^ 8);
    assert_eq!(
        sheet
            .enumerate_pixels()
            .filter(|(x, _, pixel)| x / width == 1 && pixel[0] != pixel[2])
            .count(),
        3
    );
}

#[test]
fn another_cut_or_no_folder_fails() {
    let sandbox = baked();
    sandbox.run(&format!("{CHECK} --seed 5")).expect(
        1,
        &[
            "manifest.json: changed, first at .pieces[0]",
            "px in the folder",
        ],
    );
    sandbox
        .run("photo.png -o nowhere --check")
        .expect(1, &["manifest.json: missing"]);
    sandbox
        .run(&format!("{CHECK} --diff-dir out/diffs"))
        .expect(2, &["being checked"]);
    assert!(!sandbox.path("nowhere").exists() && !sandbox.path("out/diffs").exists());
}

#[test]
fn whatever_a_check_reports_the_same_command_puts_right() {
    let mut dice = Dice::new(5);
    let commands = [
        "--grid 2",
        "--grid 3",
        "--grid 2 --export svg",
        "--grid 2 --format webp",
        "--grid 3 --layers mask",
    ];
    let names = [
        "pieces/0001.png",
        "pieces/0007.png",
        "pieces/0099.png",
        "manifest.json",
        "cut.svg",
        ".jigsaw-bake/record.jsonl",
    ];
    let mut mended = 0;
    for _ in 0..rounds(40) {
        let sandbox = Sandbox::with_photo();
        let mut story = format!("photo.png -o out {}", dice.pick(&commands));
        sandbox.succeed(&story);
        for _ in 0..dice.roll(1, 3) {
            let name = format!("out/{}", dice.pick(&names));
            let is_edit = dice.roll(0, 1) == 0;
            if is_edit {
                sandbox.write(&name, "mine")
            } else {
                drop(std::fs::remove_file(sandbox.path(&name)))
            }
            story += &format!(", {} {name}", if is_edit { "edit" } else { "delete" });
        }
        let command = format!("photo.png -o out {}", dice.pick(&commands));
        let (checked, baked) = (
            sandbox.run(&format!("{command} --check")),
            sandbox.run(&command),
        );
        if checked.code == Some(4) {
            assert_eq!(baked.code, Some(4), "{story}, {command}");
            continue;
        }
        assert_eq!(
            [baked.code, sandbox.run(&format!("{command} --check")).code],
            [Some(0); 2],
            "{story}, {command}: {baked:?}"
        );
        mended += u32::from(checked.code == Some(1));
    }
    assert!(mended > rounds(40) / 2);
}

#[test]
fn a_users_own_file_among_the_pieces_is_no_difference() {
    let sandbox = baked();
    sandbox.write("out/pieces/0099.png", sandbox.read("photo.png"));
    sandbox.succeed(CHECK);
    std::fs::remove_dir_all(sandbox.path("out/.jigsaw-bake")).unwrap();
    sandbox.succeed(CHECK);
}

#[test]
fn a_check_that_passes_leaves_nothing_in_the_diff_folder() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png -o out");
    sandbox
        .run("photo.png -o out --check --diff-dir diffs --bevel 1")
        .expect(1, &[]);
    assert!(sandbox.path("diffs/pieces/0000.diff.png").exists());
    sandbox.succeed("photo.png -o out --check --diff-dir diffs");
    assert!(!sandbox.path("diffs").exists());
}
