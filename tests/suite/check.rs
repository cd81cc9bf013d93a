//! `--check`: golden-image tests in users' CI.

use crate::sandbox::{Sandbox, open};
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
    sandbox.save("out/pieces/0001.png", &open(sandbox.path("out/pieces/0001.png")));
    sandbox.write("out/manifest.json", format!("{:#}", sandbox.json("out/manifest.json")).replace('\n', "\r\n"));
    sandbox.write("out/pieces/0001.png.meta", "theirs");
    let before = sandbox.files("out");
    sandbox.run(&format!("{CHECK} --compression small")).expect(0, &["match"]);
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
    sandbox.run(&format!("{CHECK} --tolerance 8")).expect(0, &[]);
    sandbox.run(&format!("{CHECK} --tolerance 7 -q")).expect(1, &["0004.png: changed, 1 pixel differs by 8"]);

    std::fs::rename(sandbox.path("out/pieces/0002.png"), sandbox.path("out/pieces/0009.png")).unwrap();
    let before = sandbox.files("out");
    let phrases =
        ["0004.png: changed, 3 pixels differ by up to 8", "0002.png: missing", "0009.png: stale", "3 differences"];
    let report = sandbox.run(&format!("{CHECK} --diff-dir diffs --json")).expect(1, &phrases).json();
    assert_eq!(
        report["bakes"][0]["differences"]["pieces/0004.png"],
        json!({"kind": "pixels", "pixels": 3, "levels": 8})
    );
    assert!(sandbox.files("out") == before);

    assert_eq!(sandbox.files("diffs").into_keys().collect::<Vec<_>>(), ["pieces/0004.diff.png"]);
    let (sheet, width) = (open(sandbox.path("diffs/pieces/0004.diff.png")), piece.width());
    assert_eq!(sheet[(31, 20)], piece[(31, 20)]);
    assert_eq!(sheet[(2 * width + 31, 20)][1], piece[(31, 20)][1] ^ 8);
    assert_eq!(sheet.enumerate_pixels().filter(|(x, _, pixel)| x / width == 1 && pixel[0] != pixel[2]).count(), 3);
}

#[test]
fn another_cut_or_no_folder_fails() {
    let sandbox = baked();
    sandbox
        .run(&format!("{CHECK} --seed 5"))
        .expect(1, &["manifest.json: changed, first at .pieces[0]", "px in the folder"]);
    sandbox.run("photo.png -o nowhere --check").expect(1, &["manifest.json: missing"]);
    sandbox.run(&format!("{CHECK} --diff-dir out/diffs")).expect(2, &["being checked"]);
    assert!(!sandbox.path("nowhere").exists() && !sandbox.path("out/diffs").exists());
}
