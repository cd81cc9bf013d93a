//! The output folder belongs to the user.

use crate::sandbox::{Sandbox, project};
use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

type Files = BTreeMap<String, Vec<u8>>;

/// Dates every file long ago, and returns a way to list those that have been touched since.
fn watch(sandbox: &Sandbox) -> impl Fn() -> Vec<String> {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let path = |name: &str| sandbox.path(&format!("out/{name}"));
    for name in sandbox.files("out").keys() {
        std::fs::File::options()
            .write(true)
            .open(path(name))
            .unwrap()
            .set_modified(long_ago)
            .unwrap();
    }
    move || {
        sandbox
            .files("out")
            .into_keys()
            .filter(|name| path(name).metadata().unwrap().modified().unwrap() != long_ago)
            .collect()
    }
}

#[test]
fn a_smaller_bake_removes_only_our_own_stale_files() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 3 -o out");
    let theirs = [
        "notes.txt",
        "pieces/0008.png.meta",
        "pieces/0000.png.import",
        "pieces/0099.png",
        "pieces/0007.png",
    ];
    theirs
        .iter()
        .for_each(|name| sandbox.write(&format!("out/{name}"), "mine"));
    assert_eq!(
        sandbox.succeed("photo.png --grid 2 -o out --json").json()["bakes"][0]["files"]["removed"],
        4
    );
    sandbox.succeed("photo.png --grid 2 -o fresh");
    let mut expected = sandbox.files("fresh");
    expected.extend(theirs.map(|name| (name.to_string(), b"mine".to_vec())));
    assert!(sandbox.files("out") == expected);
}

#[test]
fn a_file_that_we_did_not_write_is_never_overwritten() {
    for name in [
        "manifest.json",
        "pieces/0002.png",
        "pieces",
        "pieces/0001.png/inner",
    ] {
        let sandbox = Sandbox::with_photo();
        sandbox.write(&format!("out/{name}"), "mine");
        sandbox
            .run("photo.png --grid 2 -o out --force")
            .expect(4, &[name.trim_end_matches("/inner"), "Move it away"]);
        assert_eq!(
            sandbox.files("out"),
            Files::from([(name.into(), b"mine".into())])
        );
    }
}

#[test]
fn an_edited_piece_is_restored_and_the_edit_is_kept() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 2 -o out");
    let before = sandbox.files("out");
    sandbox.write("out/pieces/0001.png", "retouched");
    let report = sandbox
        .run("photo.png --grid 2 -o out --json")
        .expect(0, &["had been edited"])
        .json();
    assert_eq!(
        sandbox.read(
            report["bakes"][0]["files"]["set_aside"][0]
                .as_str()
                .unwrap()
        ),
        b"retouched"
    );
    assert!(sandbox.files("out") == before);
}

#[test]
fn the_source_photo_is_never_replaced() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 2 -o out");
    let before = sandbox.files("out");
    sandbox
        .run("out/pieces/0003.png --grid 1 -o ./out/../out")
        .expect(3, &["0003.png", "Copy it out"]);
    assert!(sandbox.files("out") == before);
}

#[test]
fn unchanged_files_are_not_touched() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 3 -o out");
    let touched = watch(&sandbox);
    sandbox.succeed("photo.png --grid 3 -o out --force");
    std::fs::remove_dir_all(sandbox.path("out/.jigsaw-bake")).unwrap();
    sandbox.succeed("photo.png --grid 3 -o out");
    assert_eq!(touched(), [""; 0]);
    let mut picture = crate::sandbox::open(sandbox.path("photo.png"));
    picture[(96, 64)].0[0] ^= 0x80;
    sandbox.save("photo.png", &picture);
    sandbox.succeed("photo.png --grid 3 -o out");
    assert_eq!(touched(), ["pieces/0004.png"]);
}

#[test]
#[cfg(unix)]
fn links_are_not_written_through() {
    for (link, target) in [
        ("pieces", ""),
        ("pieces/0001.png", "/file"),
        ("manifest.json", "/new"),
        (".jigsaw-bake", ""),
    ] {
        let sandbox = Sandbox::with_photo();
        sandbox.succeed("photo.png --grid 2 -o out");
        sandbox.write("elsewhere/file", "mine");
        sandbox
            .shell(&format!(
                "rm -r out/{link} && ln -s $PWD/elsewhere{target} out/{link}"
            ))
            .expect(0, &[]);
        sandbox
            .run("photo.png --grid 3 -o out")
            .expect(4, &[link, "link"]);
        assert_eq!(
            sandbox.files("elsewhere"),
            Files::from([("file".into(), b"mine".into())])
        );
    }
}

#[test]
fn a_photo_that_fails_late_leaves_the_previous_bake_whole() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png -o out");
    let (before, photo) = (
        sandbox.files("out"),
        std::fs::read(project("fixtures/photo.jpg")).unwrap(),
    );
    sandbox.write("cut.jpg", &photo[..photo.len() * 19 / 20]);
    for options in ["-j 1", "-j 4", "--grid 9x2 --fit crop"] {
        sandbox
            .run(&format!("cut.jpg -o out {options}"))
            .expect(3, &["cut short"]);
        assert!(sandbox.files("out") == before);
    }
}

#[test]
fn no_command_removes_the_files_of_another_kind() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 2 -o gold");
    sandbox.succeed("masks --themes 1 -o masks");
    sandbox
        .run("photo.png --grid 3 -o gold --check --diff-dir diffs")
        .expect(1, &[]);
    sandbox.succeed("photo.png --grid 3 -o bake");
    sandbox.succeed("photo.png --grid 3 -o copied");
    std::fs::remove_dir_all(sandbox.path("copied/.jigsaw-bake")).unwrap();
    let before = sandbox.files("");
    let commands = [
        ("photo.png -o", "bake"),
        ("masks --themes 1 -o", "mask"),
        ("photo.png -o gold --check --diff-dir", "differences"),
    ];
    for (command, kind) in commands {
        for (folder, held) in [
            ("bake", "bake"),
            ("copied", "bake"),
            ("masks", "mask"),
            ("diffs", "differences"),
        ] {
            if kind != held {
                sandbox
                    .run(&format!("{command} {folder}"))
                    .expect(4, &[folder, held, "another folder"]);
                assert!(sandbox.files("") == before, "{command} {folder}");
            }
        }
    }
}

#[test]
fn an_edited_file_that_was_left_behind_does_not_stop_a_larger_bake() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 3 -o out");
    sandbox.write("out/pieces/0007.png", "retouched");
    sandbox.succeed("photo.png --grid 2 -o out");
    sandbox.succeed("photo.png --grid 2 -o out --check");
    sandbox
        .run("photo.png --grid 2 -o out")
        .expect(0, &["skipped"]);
    let report = sandbox.succeed("photo.png --grid 3 -o out --json").json();
    assert_eq!(
        sandbox.read(
            report["bakes"][0]["files"]["set_aside"][0]
                .as_str()
                .unwrap()
        ),
        b"retouched"
    );
}
