//! Bakes that have been through optimisers, copying tools and Git.

use crate::sandbox::{RECORD, Sandbox, list, open, project};

/// Stores every PNG again with other bytes and, where it can, other channels.
fn optimise(sandbox: &Sandbox) {
    for (name, bytes) in sandbox
        .files("out")
        .into_iter()
        .filter(|(name, _)| name.ends_with(".png"))
    {
        let name = format!("out/{name}");
        sandbox.save(&name, &open(sandbox.path(&name)));
        assert!(sandbox.read(&name) != bytes);
    }
}

fn set_aside(sandbox: &Sandbox) -> Vec<Vec<u8>> {
    let kept = std::fs::read_dir(sandbox.path("out/.jigsaw-bake"))
        .unwrap()
        .flatten();
    let kept = kept.filter(|entry| entry.file_name().to_string_lossy().starts_with("edited-"));
    kept.map(|entry| std::fs::read(entry.path()).unwrap())
        .collect()
}

#[test]
fn optimised_images_are_still_ours_and_stay_as_they_are() {
    let sandbox = Sandbox::with_photo();
    let bake =
        |options: &str| sandbox.succeed(&format!("photo.png --layers mask,normal {options}"));
    bake("--grid 3 -o out");
    optimise(&sandbox);
    let optimised = sandbox.files("out");
    bake("--grid 3 -o out").expect(0, &["skipped"]);
    bake("--grid 3 -o out --force");
    assert!(sandbox.files("out") == optimised);
    for grid in [2, 4] {
        bake(&format!("--grid {grid} -o out"));
        bake(&format!("--grid {grid} -o fresh"));
        assert!(sandbox.files("out") == sandbox.files("fresh") && set_aside(&sandbox).is_empty());
        optimise(&sandbox);
    }
}

#[test]
fn a_jpeg_that_was_coded_again_without_loss_is_still_ours() {
    let sandbox = Sandbox::new();
    let form = |name: &str| std::fs::read(project(&format!("fixtures/forms/{name}"))).unwrap();
    sandbox.write("photo.jpg", form("baseline.jpg"));
    sandbox.succeed("masks --themes 1 --tile-size 150 -o masks");
    let bake = |options: &str| {
        sandbox.succeed(&format!(
            "photo.jpg --grid 2 --masks masks -o out {options}"
        ))
    };
    bake("--export runtime");
    // jpegtran made this from the other.
    sandbox.write("out/runtime/picture.jpg", form("progressive.jpg"));
    bake("--export runtime --check");
    bake("--export runtime --force");
    assert!(sandbox.read("out/runtime/picture.jpg") == form("progressive.jpg"));
    bake("");
    assert!(!sandbox.path("out/runtime").exists() && set_aside(&sandbox).is_empty());
}

#[test]
fn a_lost_record_is_made_up_for_from_the_manifest() {
    let lose_folder =
        |sandbox: &Sandbox| std::fs::remove_dir_all(sandbox.path("out/.jigsaw-bake")).unwrap();
    let empty = |sandbox: &Sandbox| sandbox.write(RECORD, "");
    let cut_short = |sandbox: &Sandbox| sandbox.write(RECORD, &sandbox.read(RECORD)[..900]);
    let conflicted_manifest = |sandbox: &Sandbox| {
        empty(sandbox);
        sandbox.write(
            "out/manifest.json",
            format!(
                "<<<<<<< ours\n{}=======\n",
                sandbox.text("out/manifest.json")
            ),
        );
    };
    let accidents: [&dyn Fn(&Sandbox); 4] =
        [&lose_folder, &empty, &cut_short, &conflicted_manifest];
    for accident in accidents {
        let sandbox = Sandbox::with_photo();
        sandbox.succeed(
            "photo.png --grid 3 --preview --export godot,unity,svg,gltf,pixi,phaser,libgdx -o out",
        );
        sandbox.succeed("photo.png --grid 2 --export svg -o fresh");
        for name in [
            "pieces/0099.png",
            "pieces/0008.png.import",
            "puzzle.tscn.meta",
            "cover.png",
        ] {
            sandbox.write(&format!("out/{name}"), "mine");
            sandbox.write(&format!("fresh/{name}"), "mine");
        }
        sandbox.write("out/pieces/0001.png", "retouched");
        accident(&sandbox);
        sandbox
            .run("photo.png --grid 2 --export svg -o out --check")
            .expect(1, &["0008.png: stale", "preview.html: stale"]);
        let ran = sandbox.succeed("photo.png --grid 2 --export svg -o out -q");
        assert_eq!(ran.stderr.lines().count(), 1, "one note for all files");
        assert!(sandbox.files("out") == sandbox.files("fresh"));
        assert!(set_aside(&sandbox).contains(&b"retouched".to_vec()));
        sandbox.succeed("photo.png --grid 2 --export svg -o out --check");
    }
}

#[test]
fn a_record_in_a_merge_conflict_still_proves_both_sides() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 4 -o out");
    let theirs = sandbox.text(RECORD);
    sandbox.succeed("photo.png --grid 3 -o out");
    sandbox.write(
        RECORD,
        format!(
            "<<<<<<< ours\n{}=======\n{theirs}>>>>>>> theirs\n",
            sandbox.text(RECORD)
        ),
    );
    sandbox.succeed("photo.png --grid 2 -o out");
    assert!(sandbox.files("out").len() == 5 && set_aside(&sandbox).is_empty());
}

#[test]
fn output_with_no_record_is_never_taken_for_photos() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("masks --themes 1 --tile-size 150 -o masks");
    sandbox
        .succeed("photo.png --masks masks --preview --export runtime,atlas --layers mask -o out");
    sandbox
        .run("photo.png --seed 1 -o out --check --diff-dir diffs")
        .expect(1, &[]);
    for folder in ["masks", "out", "diffs"] {
        std::fs::remove_dir_all(sandbox.path(&format!("{folder}/.jigsaw-bake"))).unwrap();
    }
    assert_eq!(
        list(&sandbox.succeed(". -o again --json").json()["bakes"]).len(),
        1
    );
    sandbox.run("out/runtime").expect(3, &["no photos"]);
}

const GIT: &str = "git -c user.name=test -c user.email=test@example.com";

#[test]
#[ignore = "needs git"]
fn git_merges_two_branches_records() {
    let sandbox = Sandbox::with_photo();
    let commit = |options: &str| {
        format!("$BAKE photo.png -o out {options} && git add -A && {GIT} commit -qm bake")
    };
    let (base, svg, godot) = (commit(""), commit("--export svg"), commit("--export godot"));
    let branches = format!(
        "git init -qb main && {base} && git checkout -qb svg && {svg} && git checkout -q main && {godot}"
    );
    sandbox
        .shell(&format!("{branches} && {GIT} merge -q svg -m merge"))
        .expect(0, &[]);
    assert!(sandbox.path("out/cut.svg").exists());
    sandbox
        .run("photo.png -o out --export godot --check")
        .expect(1, &["cut.svg: stale"]);
    assert_eq!(
        sandbox.succeed("photo.png -o out --export godot -q").stderr,
        ""
    );
    assert!(!sandbox.path("out/cut.svg").exists());
}

#[test]
#[ignore = "needs git and strace"]
fn git_sees_nothing_of_an_interrupted_bake() {
    let sandbox = Sandbox::with_photo();
    sandbox.shell(
        "strace -f -o /dev/null -e inject=write:signal=KILL:when=9 $BAKE photo.png -j 1 -o out",
    );
    assert!(
        std::fs::read_dir(sandbox.path("out/.jigsaw-bake/staging/new/pieces"))
            .unwrap()
            .count()
            > 3
    );
    assert_eq!(
        sandbox
            .shell("git init -q && git status --porcelain -uall")
            .expect(0, &[])
            .stdout,
        "?? photo.png\n"
    );
}
