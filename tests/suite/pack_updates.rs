//! Which puzzles a run on a pack touches, keeps and removes.

use crate::pack::{PACK, names, with_photos};
use crate::sandbox::{AWKWARD_NAME, Dice, RECORD, Sandbox, grey, list, number};
use serde_json::{Value, json};

const ALL: [&str; 3] = ["island", "otter", "sky/clear"];
const INTO: &str = "--pack --pieces 6,24 -o out";

fn with_pack() -> Sandbox {
    let sandbox = with_photos();
    sandbox.succeed(PACK);
    sandbox
}

fn remove(sandbox: &Sandbox, name: &str) {
    let path = sandbox.path(name);
    std::fs::remove_file(&path)
        .or_else(|_| std::fs::remove_dir_all(path))
        .unwrap();
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    std::fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn a_photo_comes_fails_and_goes_without_touching_the_rest() {
    let sandbox = with_pack();
    let before = sandbox.files("out");
    let written = || -> Vec<_> {
        let report = sandbox.succeed(&format!("{PACK} --json")).json();
        let parts = list(&report["bakes"]).iter().chain([&report["pack"]]);
        parts
            .map(|part: &Value| number(&part["files"]["written"]))
            .collect()
    };
    assert_eq!(written(), [0.0; 4]);
    sandbox.run(PACK).expect(0, &["3 up to date"]);

    sandbox.save("photos/new.png", &grey(200, 200));
    let check = format!("{PACK} --check");
    sandbox
        .run(&check)
        .expect(1, &["index.json", "picture.webp"]);
    // Its own three files, and then two dies of a new proportion and the index.
    assert_eq!(written(), [0.0, 3.0, 0.0, 0.0, 5.0]);
    sandbox.succeed(&check);

    let with_new = sandbox.files("out");
    sandbox.write("photos/new.png", "damaged");
    sandbox.run(PACK).expect(3, &["new.png"]);
    assert!(sandbox.files("out") == with_new);

    remove(&sandbox, "photos/new.png");
    sandbox.run(&check).expect(1, &["puzzles/new"]);
    sandbox.run(PACK).expect(0, &["the puzzle new was removed"]);
    assert!(sandbox.files("out") == before && !sandbox.path("out/puzzles/new").exists());
}

#[test]
fn a_photo_that_suits_no_level_fails_and_leaves_no_file_or_die() {
    let sandbox = with_pack();
    let before = sandbox.files("out");
    sandbox.save("photos/late/tiny.png", &grey(24, 24));
    sandbox
        .run(PACK)
        .expect(3, &["tiny.png", "the least is 16 px"]);
    assert!(sandbox.files("out") == before && !sandbox.path("out/puzzles/late").exists());
}

#[test]
fn a_run_that_reads_no_photo_changes_nothing() {
    let sandbox = with_pack();
    let before = sandbox.files("out");
    let ran = sandbox
        .run(&format!("photso {INTO} --json"))
        .expect(3, &["photso", "no such file"]);
    assert_eq!(ran.json()["pack"]["kept"], json!(ALL));
    assert!(sandbox.files("out") == before);
    sandbox.run("photso --pack -o fresh").expect(3, &[]);
    assert!(!sandbox.path("fresh").exists());
}

#[test]
#[cfg(unix)]
fn a_subfolder_that_cannot_be_read_keeps_its_puzzles() {
    let sandbox = with_pack();
    let before = sandbox.files("out");
    sandbox.shell("chmod 0 photos/sky").expect(0, &[]);
    sandbox
        .run_without_privileges(PACK)
        .expect(3, &["photos/sky"]);
    sandbox
        .shell("chmod 755 photos/sky && mv photos/sky away && ln -s nowhere photos/sky")
        .expect(0, &[]);
    sandbox
        .run(PACK)
        .expect(3, &["photos/sky", "leads nowhere"]);
    sandbox.shell("ln -sfn ../away photos/sky").expect(0, &[]);
    sandbox.succeed(PACK);
    assert!(sandbox.files("out") == before);
    remove(&sandbox, "photos/sky");
    sandbox.run(PACK).expect(0, &["sky/clear was removed"]);
}

#[test]
fn a_second_command_adds_a_category_and_each_keeps_its_own() {
    let sandbox = with_pack();
    // Another folder of the same name is another folder.
    sandbox.save("2026/photos/paris.png", &grey(300, 200));
    sandbox.save("2026/photos/rome.png", &grey(300, 200));
    let cities = "2026/photos --pack --pieces 12 --lattice hex -o out";
    sandbox
        .run(cities)
        .expect(0, &["3 puzzles from earlier runs"]);
    let all = sandbox.files("out");
    for command in [PACK, cities] {
        sandbox.succeed(&format!("{command} --check"));
        sandbox.succeed(command);
        assert!(sandbox.files("out") == all);
    }
    remove(&sandbox, "2026/photos/rome.png");
    sandbox.succeed(PACK);
    assert_eq!(names(&sandbox).len(), 5);
    let report = sandbox.succeed(&format!("{cities} --json")).json();
    assert_eq!(
        [&report["pack"]["removed"], &report["pack"]["kept"]],
        [&json!(["rome"]), &json!(ALL)]
    );
    assert!(!sandbox.text(RECORD).contains("2026"));
}

#[test]
fn a_photo_or_subfolder_that_is_given_alone_updates_its_own_puzzle() {
    let sandbox = with_pack();
    for (seed, given) in [(5, "photos/sky/clear.png"), (6, "photos/sky")] {
        sandbox.save("photos/sky/clear.png", &Dice::new(seed).noise(300, 400));
        sandbox.succeed(&format!("{given} {INTO}"));
        assert_eq!(names(&sandbox), ALL);
        sandbox.succeed(&format!("{PACK} --check"));
    }
    sandbox.save("photos/sky/new.png", &grey(300, 200));
    sandbox.succeed(&format!("photos/sky {INTO}"));
    sandbox.succeed(&format!("{PACK} --check"));
    remove(&sandbox, "photos/sky/new.png");
    // The other way round, the puzzle gains its subfolder.
    remove(&sandbox, "out");
    sandbox.succeed(&format!("photos/sky {INTO}"));
    sandbox.succeed(PACK);
    assert_eq!(names(&sandbox), ALL);
}

#[test]
fn another_photo_of_the_same_name_is_refused_and_a_moved_one_is_not() {
    let sandbox = with_pack();
    let before = sandbox.files("out");
    for name in ["otter", "Otter"] {
        sandbox.save(&format!("{name}-too/{name}.png"), &grey(300, 200));
        let ran = sandbox.run(&format!("{name}-too {INTO}"));
        ran.expect(3, &["another photo", "delete puzzles/otter"]);
        remove(&sandbox, &format!("{name}-too"));
    }
    rename(&sandbox, "photos", "moved");
    sandbox
        .run(&format!("moved {INTO}"))
        .expect(0, &["3 up to date"]);
    assert!(sandbox.files("out") == before);
    remove(&sandbox, "moved/otter.png");
    sandbox
        .run(&format!("moved {INTO}"))
        .expect(0, &["otter was removed"]);
}

#[test]
fn a_puzzle_never_stays_under_files_that_it_does_not_fit() {
    let sandbox = with_pack();
    let before = sandbox.files("out");
    sandbox.write("photos/otter.png", "damaged");
    for (options, difference) in [
        ("--background red", "another look"),
        ("--bevel 0.3", "another look"),
        ("--format png", "another image format"),
        ("--export unity", "another image format"),
        ("--export godot", "another --export"),
    ] {
        for (given, puzzle) in [("photos", "otter"), ("photos/sky", "island")] {
            let ran = sandbox.run(&format!("{given} {INTO} {options}"));
            ran.expect(4, &[difference, &format!("delete puzzles/{puzzle}")]);
            assert!(sandbox.files("out") == before);
        }
    }
    remove(&sandbox, "out/puzzles/otter");
    sandbox
        .run(&format!("{PACK} --masks round"))
        .expect(3, &["otter was removed"]);
    assert_eq!(names(&sandbox), ["island", "sky/clear"]);
}

#[test]
fn a_second_command_takes_no_loader_away() {
    let sandbox = with_photos();
    sandbox.succeed(&format!("{PACK} --format png --export unity"));
    for _ in ["with its record", "without"] {
        sandbox
            .run(&format!("photos/sky {INTO} --format png"))
            .expect(4, &["another --export"]);
        assert!(sandbox.path("out/unity~/package.json").exists());
        let _ = std::fs::remove_dir_all(sandbox.path("out/.jigsaw-bake"));
    }
}

#[test]
fn a_puzzle_that_was_not_given_keeps_its_edits_and_must_be_whole() {
    let sandbox = with_pack();
    let alone = format!("photos/island.png {INTO}");
    sandbox.write("out/puzzles/otter/thumbnail.webp", "retouched");
    sandbox.succeed(&alone);
    assert_eq!(
        sandbox.read("out/puzzles/otter/thumbnail.webp"),
        b"retouched"
    );
    sandbox.run(PACK).expect(0, &["had been edited"]);
    let die = sandbox.json("out/puzzles/otter/puzzle.json")["levels"][0]["file"].clone();
    for lost in ["puzzles/otter/picture.webp", die.as_str().unwrap()] {
        remove(&sandbox, &format!("out/{lost}"));
        sandbox
            .run(&alone)
            .expect(4, &["otter has lost some of its files"]);
        sandbox.succeed(PACK);
        sandbox.succeed(&format!("{PACK} --check"));
    }
}

#[test]
fn a_name_in_another_letter_case_is_another_puzzle() {
    let sandbox = with_pack();
    rename(&sandbox, "photos/otter.png", "photos/Otter.png");
    rename(&sandbox, "photos/sky", "photos/Sky");
    sandbox
        .run(&format!("{PACK} --check"))
        .expect(1, &["stale"]);
    sandbox.succeed(PACK);
    sandbox.succeed(&PACK.replace("out", "fresh"));
    assert!(sandbox.files("out") == sandbox.files("fresh"));
}

#[test]
fn any_name_can_be_updated_with_its_record_or_without() {
    let sandbox = Sandbox::new();
    for name in [AWKWARD_NAME, "sky", "sky/clear"] {
        sandbox.save(&format!("photos/{name}.png"), &grey(300, 200));
    }
    sandbox.succeed(PACK);
    assert_eq!(
        sandbox.succeed(&format!("{PACK} --max-size 200 -q")).stderr,
        ""
    );
    let before = sandbox.files("out");
    remove(&sandbox, "out/.jigsaw-bake");
    sandbox.succeed(&format!("photos/sky.png {INTO} --max-size 200"));
    assert!(sandbox.files("out") == before && names(&sandbox).len() == 3);
}

#[test]
fn a_pack_keeps_the_users_files_and_mends_a_lost_record() {
    let sandbox = with_photos();
    sandbox.write("out/index.json", "{}");
    sandbox
        .run(PACK)
        .expect(4, &["index.json", "will not overwrite"]);
    remove(&sandbox, "out/index.json");
    sandbox.succeed(PACK);
    sandbox
        .run("photos/otter.png -o out")
        .expect(4, &["holds a pack"]);

    sandbox.write("out/puzzles/otter/notes.txt", "mine");
    remove(&sandbox, "out/.jigsaw-bake");
    let with_depfile = format!("{PACK} --quality 50 --depfile pack.d");
    sandbox.succeed(&with_depfile);
    remove(&sandbox, "photos/otter.png");
    sandbox.succeed(&with_depfile);
    assert!(sandbox.files("out/puzzles/otter").keys().eq(["notes.txt"]));
    let depfile = sandbox.text("pack.d");
    assert!(
        depfile.starts_with("out/index.json:")
            && depfile.contains("clear.png")
            && !depfile.contains("otter")
    );
    for taken in [
        "out/runtime/pack.js",
        "out/dies/d",
        "out/puzzles/d",
        "out/.jigsaw-bake/d",
    ] {
        sandbox
            .run(&format!("{PACK} --depfile {taken}"))
            .expect(4, &["--depfile another"]);
    }
}

#[test]
fn a_pack_among_its_photos_is_never_taken_for_photos() {
    let sandbox = with_photos();
    let bake = || {
        list(
            &sandbox
                .succeed("photos --pack --pieces 6 -o photos/pack --json")
                .json()["bakes"],
        )
        .len()
    };
    assert_eq!([bake(), bake()], [3, 3]);
    remove(&sandbox, "photos/pack/.jigsaw-bake");
    assert_eq!(bake(), 3);
    let own = "photos/pack/puzzles/otter/picture.webp --pack -o photos/pack";
    sandbox.run(own).expect(3, &["Copy it out"]);
}

#[test]
#[ignore = "needs git"]
fn git_merges_two_branches_categories() {
    let sandbox = with_pack();
    sandbox.save("first/apple.png", &grey(300, 200));
    sandbox.save("second/pear.png", &grey(300, 200));
    let git = "git -c user.name=test -c user.email=test@example.com";
    let commit =
        |given: &str| format!("$BAKE {given} {INTO} && git add -A && {git} commit -qm pack");
    let [base, first, second] = ["photos", "first", "second"].map(commit);
    let branches = format!(
        "git init -qb main && {base} && git checkout -qb other && {first} && git checkout -q main && {second}"
    );
    sandbox
        .shell(&format!("{branches} && {git} merge -q other -m merge"))
        .expect(0, &[]);
    sandbox.succeed(PACK);
    assert_eq!(
        names(&sandbox),
        ["apple", "island", "otter", "pear", "sky/clear"]
    );
    remove(&sandbox, "first/apple.png");
    sandbox.save("first/apricot.png", &grey(300, 200));
    sandbox
        .run(&format!("first {INTO}"))
        .expect(0, &["apple was removed"]);
}
