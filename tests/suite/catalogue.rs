//! Many photos and levels in one command, and build systems.

use crate::sandbox::{Dice, Sandbox, list};

fn with_photos() -> Sandbox {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    for name in ["photos/a.png", "photos/deep/b.PNG"] {
        sandbox.save(name, &dice.noise(160, 128));
    }
    for name in [
        "photos/notes.txt",
        "photos/a.png.meta",
        "photos/._a.png",
        "photos/.cache/c.png",
    ] {
        sandbox.write(name, "BMore or less");
    }
    sandbox
}

fn folders(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.succeed(&format!("{arguments} --json")).json();
    list(&report["bakes"])
        .iter()
        .map(|bake| bake["folder"].as_str().unwrap().replace('\\', "/"))
        .collect()
}

fn statuses(sandbox: &Sandbox, arguments: &str) -> String {
    let report = sandbox.succeed(&format!("{arguments} --json")).json();
    list(&report["bakes"])
        .iter()
        .map(|bake| bake["status"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_photo_and_level_gets_its_folder() {
    let sandbox = with_photos();
    assert_eq!(
        folders(&sandbox, "photos --grid 2,4x3 -o 1"),
        ["1/a/2", "1/a/4x3", "1/b/2", "1/b/4x3"]
    );
    assert_eq!(
        folders(&sandbox, "photos --pieces 6 -o 2"),
        ["2/a/6", "2/b/6"]
    );
    assert_eq!(
        folders(&sandbox, "photos --pieces 6,12 -o 3/{level}-{name}"),
        ["3/6-a", "3/12-a", "3/6-b", "3/12-b"]
    );
    assert_eq!(folders(&sandbox, "photos -o 4/{name}"), ["4/a", "4/b"]);
    assert_eq!(
        folders(&sandbox, "photos/a.png --grid 2,3"),
        ["a-pieces/2", "a-pieces/3"]
    );
    sandbox.succeed("photos/deep/b.PNG --grid 4x3 -o alone");
    assert!(sandbox.files("alone") == sandbox.files("1/b/4x3"));
    sandbox.write("odd/{level}.png", sandbox.read("photos/a.png"));
    sandbox.write("odd/...png", sandbox.read("photos/a.png"));
    assert_eq!(
        folders(&sandbox, "odd/{level}.png odd/...png -o 5/{name}"),
        ["5/{level}", "5/...png"]
    );
}

#[test]
fn colliding_names_are_refused_before_anything_is_written() {
    let sandbox = with_photos();
    sandbox
        .run("photos --grid 2,2 -o out")
        .expect(2, &["out", "once"]);
    sandbox.write("photos/deep/A.jpg", sandbox.read("photos/a.png"));
    sandbox
        .run("photos -o out")
        .expect(2, &["a.png", "A.jpg", "Rename"]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn our_own_output_is_never_taken_as_input() {
    let sandbox = with_photos();
    for _ in 0..2 {
        assert_eq!(folders(&sandbox, "photos --grid 2 -o photos/out").len(), 2);
    }
    std::fs::remove_dir_all(sandbox.path("photos/out/a/2/.jigsaw-bake")).unwrap();
    assert_eq!(folders(&sandbox, "photos --grid 2 -o photos/out").len(), 2);
    sandbox
        .run("photos/out/b/2/pieces")
        .expect(3, &["no photos"]);
}

#[test]
fn one_bad_photo_or_level_does_not_stop_the_rest() {
    let sandbox = with_photos();
    sandbox.write("photos/0.jpg", "broken");
    let ran = sandbox
        .run("photos --grid 2,3,50 -o out")
        .expect(3, &["0.jpg", "50x50", "4 baked, 5 failed"]);
    assert_eq!(ran.stderr.matches("0.jpg").count(), 1);
    assert_eq!(
        [sandbox.files("out/b/3").len(), sandbox.files("out/0").len()],
        [10, 0]
    );
}

#[test]
fn a_bake_is_skipped_until_anything_that_decides_it_changes() {
    let sandbox = with_photos();
    sandbox.succeed("masks --themes 2 -o masks");
    let bake = |extra: &str| {
        statuses(
            &sandbox,
            &format!("photos --grid 2 -o out --masks masks {extra}"),
        )
    };
    assert_eq!(
        [bake(""), bake(""), bake("-j 1"), bake("--force")],
        [
            "baked baked",
            "skipped skipped",
            "skipped skipped",
            "baked baked"
        ]
    );
    sandbox.save("photos/a.png", &Dice::new(9).noise(160, 128));
    assert_eq!(bake(""), "baked skipped");
    std::fs::remove_file(sandbox.path("out/b/2/pieces/0002.png")).unwrap();
    assert_eq!(bake(""), "skipped baked");
    let mut piece = sandbox.read("out/a/2/pieces/0000.png");
    piece[100] ^= 1;
    sandbox.write("out/a/2/pieces/0000.png", piece);
    assert_eq!(bake(""), "baked skipped");
    sandbox.succeed("masks --themes 2 --seed 1 -o masks");
    assert_eq!(bake(""), "baked baked");
    for option in [
        "--seed 1",
        "--light 90",
        "--no-trim",
        "--compression fast",
        "--max-size 100",
        "--fit crop",
        "--uv-origin top-left",
    ] {
        assert_eq!([bake(option), bake("")], ["baked baked"; 2], "{option}");
    }
}

#[test]
fn an_edit_that_keeps_a_files_size_and_time_is_still_noticed() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png -o out");
    let (name, whole) = ("out/pieces/0000.png", sandbox.files("out"));
    let (time, mut bytes) = (
        sandbox.path(name).metadata().unwrap().modified().unwrap(),
        sandbox.read(name),
    );
    bytes[60] ^= 1;
    sandbox.write(name, bytes);
    std::fs::File::options()
        .write(true)
        .open(sandbox.path(name))
        .unwrap()
        .set_modified(time)
        .unwrap();
    assert_eq!(statuses(&sandbox, "photo.png -o out"), "baked");
    assert!(sandbox.files("out") == whole);
    std::fs::write(sandbox.path("out/.jigsaw-bake/stamp"), "of another disk").unwrap();
    assert_eq!(statuses(&sandbox, "photo.png -o out"), "skipped");
}

#[test]
fn photos_of_one_name_are_kept_apart_by_their_paths() {
    let sandbox = Sandbox::with_photo();
    for name in ["all/2024/IMG_1.png", "all/2025/IMG_1.png"] {
        sandbox.write(name, sandbox.read("photo.png"));
    }
    sandbox
        .run("all -o out")
        .expect(2, &["2024", "2025", "{path}"]);
    for photos in [
        "all",
        "all/2024 all/2025",
        "all/2024/IMG_1.png all/2025/IMG_1.png",
        "all/*/IMG_?.png",
    ] {
        assert_eq!(
            folders(&sandbox, &format!("{photos} -o out/{{path}}")),
            ["out/2024/IMG_1", "out/2025/IMG_1"]
        );
    }
    sandbox
        .run("all -o out/{path} --seed 1 --check --diff-dir diffs")
        .expect(1, &[]);
    assert!(
        sandbox
            .path("diffs/2025/IMG_1/24/pieces/0000.diff.png")
            .exists()
    );
    sandbox
        .run("all/*.jpg")
        .expect(3, &["*.jpg", "no such file"]);
}

fn leftovers(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let (before, baked) = (
        sandbox.files(""),
        sandbox.succeed(&format!("{arguments} --json")),
    );
    let found: Vec<_> = list(&baked.json()["leftovers"])
        .iter()
        .map(|path| path.as_str().unwrap().to_string())
        .collect();
    let phrases: Vec<_> = found.iter().map(String::as_str).collect();
    baked.expect(0, &phrases);
    sandbox
        .run(&format!("{arguments} --check"))
        .expect(i32::from(!found.is_empty()), &phrases);
    assert!(
        before.keys().all(|name| sandbox.path(name).exists()),
        "a bake deleted something"
    );
    found.iter().map(|path| path.replace('\\', "/")).collect()
}

#[test]
fn the_bakes_of_a_deleted_photo_or_a_dropped_level_are_named_and_fail_a_check() {
    let sandbox = with_photos();
    assert_eq!(leftovers(&sandbox, "photos --grid 2,3 -o ./out"), [""; 0]);
    assert_eq!(
        leftovers(&sandbox, "photos --grid 2 -o ./out"),
        ["out/a/3", "out/b/3"]
    );
    for out in ["", "-o [x]/{level}-{name}", "-o deep/{path}"] {
        assert_eq!(
            leftovers(&sandbox, &format!("photos --grid 2,3 {out}")),
            [""; 0]
        );
    }
    std::fs::remove_dir_all(sandbox.path("photos/deep")).unwrap();
    std::fs::remove_dir_all(sandbox.path("out/b/3/.jigsaw-bake")).unwrap();
    assert_eq!(
        leftovers(&sandbox, "photos --grid 2,3 -o out"),
        ["out/b/2", "out/b/3"]
    );
    assert_eq!(
        leftovers(&sandbox, "photos --grid 2,3 -o [x]/{level}-{name}"),
        ["[x]/2-b", "[x]/3-b"]
    );
    assert_eq!(
        leftovers(&sandbox, "photos --grid 2,3 -o deep/{path}"),
        ["deep/deep/b/2", "deep/deep/b/3"]
    );
    assert_eq!(
        leftovers(&sandbox, "photos --grid 2"),
        ["a-pieces/2", "a-pieces/3", "b-pieces/2", "b-pieces/3"]
    );
}

#[test]
fn other_commands_bakes_in_the_same_folder_are_no_leftovers() {
    let sandbox = Sandbox::with_photo();
    for name in ["cats/a.png", "cats/b.png", "cats/c.png", "dogs/d.png"] {
        sandbox.write(name, sandbox.read("photo.png"));
    }
    for photos in ["cats", "dogs", "cats", "cats/a.png cats/b.png"] {
        assert_eq!(
            leftovers(&sandbox, &format!("{photos} --grid 2 -o out")),
            [""; 0],
            "{photos}"
        );
    }
    assert_eq!(
        leftovers(&sandbox, "cats/a.png --grid 3 -o out/{name}/{level}"),
        [""; 0]
    );
    std::fs::remove_file(sandbox.path("cats/c.png")).unwrap();
    assert_eq!(
        leftovers(&sandbox, "cats/*.png --grid 2,3 -o out"),
        ["out/c/2"]
    );
}

#[test]
#[cfg(unix)]
fn an_unreadable_subfolder_does_not_stop_the_rest() {
    let sandbox = with_photos();
    sandbox
        .run_without_privileges("photos -o out")
        .expect(0, &[]);
    sandbox.shell("chmod 0 photos/deep").expect(0, &[]);
    let report = sandbox
        .run_without_privileges("photos -o out --force --json")
        .expect(3, &["photos/deep", "cannot read"])
        .json();
    assert_eq!(
        [&report["bakes"][0]["status"], &report["bakes"][1]["status"]],
        ["baked", "failed"]
    );
    assert!(
        list(&report["leftovers"]).is_empty(),
        "what cannot be seen has not been deleted"
    );
    sandbox.shell("chmod 755 photos/deep").expect(0, &[]);
}
