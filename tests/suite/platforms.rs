//! The released binaries for ARM and Windows write the same bytes as this one. `.ci/run` builds and unpacks them.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::sandbox::{Ran, Sandbox, project};
use std::path::Path;

const ARM: &str = "qemu-aarch64 -L /usr/aarch64-linux-gnu ./jigsaw-bake";

const BAKES: [&str; 16] = [
    "photo.jpg --grid 5",
    "photo.jpg --max-size 500 --pieces 9 --lattice voronoi --light 20 --outline 2 --layers normal,shadow,sdf,mask,back,wall",
    "photo.jpg --max-size 640 --scale 1,0.37,1.3 --pieces 12,40 --lattice hex --no-pieces --export pixi,phaser,libgdx",
    "photo.jpg --max-size 400 --shape heart --figures animals --pieces 50 --kerf 0.1 --print-width 300 --export pdf",
    "photo.jpg --max-size 400 --lattice rings --irregularity 0.3 --pieces 40 --print-width 300 --min-neck 6",
    "photo.jpg --max-size 400 --lattice handcut --tabs none",
    "photo.jpg --max-size 400 --aspect 1:1 --lattice cairo --compression small --masks dovetail --quality 60",
    "island.png --pieces 8 --format webp --enlarge 2 --background pink",
    "small.png --grid 2 --quality 70 --export gltf",
    "small.png --cut-lines cut.svg --compression fast",
    "small.png --grid 3x1 --tabs ribbon --seed name --export runtime,svg,outlines,godot,unity --thickness 2 --preview",
    "masks --themes 2 --style organic",
    "forms --grid 1 --masks set --bevel 0",
    "photos --pack --pieces 4,12 --max-size 600 --export godot",
    "photos --pack --pieces 6 --max-size 300 --cut hex:--lattice=hex --cut heart:--shape=heart --dies 2:1 --export unity",
    "photos/sea/*.png --pack --format png --masks set",
];

/// With the inputs of [`BAKES`], and the binary from the archive for `target`.
fn with_release(target: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let dist = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("dist");
    let archive = dist.join(format!(
        "jigsaw-bake-{}-{target}",
        env!("CARGO_PKG_VERSION")
    ));
    let unpack = "if [ -f \"$0.zip\" ]; then unzip -q \"$0.zip\"; else tar -xf \"$0.tar.gz\"; fi
        cp jigsaw-bake-*/jigsaw-bake* . && cat jigsaw-bake-*/notices/crates.txt";
    let unpacked = sandbox
        .program("sh")
        .args(["-c", unpack])
        .arg(archive)
        .output();
    let notices = Ran::from(unpacked.unwrap()).expect(0, &[]).stdout;
    // The last two are the notices of C libraries.
    for notice in ["======== zune-jpeg", "Eric Biggers", "Google Inc."] {
        assert!(notices.contains(notice), "no notice of {notice}");
    }

    let fixture = |name: &str| std::fs::read(project(&format!("fixtures/{name}"))).unwrap();
    for name in [
        "photo.jpg",
        "small.png",
        "island.png",
        "photos/photo.jpg",
        "photos/sea/island.png",
    ] {
        sandbox.write(name, fixture(name.rsplit('/').next().unwrap()));
    }
    sandbox.write("photos/café 猫.png", fixture("small.png"));
    for entry in project("fixtures/forms").read_dir().unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if !name.starts_with("refused") && !name.contains("expected") {
            sandbox.write(
                &format!("forms/{name}.png"),
                fixture(&format!("forms/{name}")),
            );
        }
    }
    for (name, file) in crate::colours::every_colour_in_each_kind_of_profile() {
        sandbox.write(&format!("forms/{name}"), file);
    }
    sandbox.succeed("masks --themes 2 --tile-size 150 -o set");
    sandbox.succeed("small.png --grid 2 --export svg -o drawn");
    sandbox.write("cut.svg", sandbox.read("drawn/cut.svg"));
    sandbox
}

/// `other` runs the other system's binary.
fn assert_agrees(sandbox: &Sandbox, other: impl Fn(&str) -> Ran) {
    for (index, bake) in BAKES.iter().enumerate() {
        let [here, there] = ["here", "there"].map(|place| format!("{place}-{index}"));
        sandbox.succeed(&format!("{bake} -o {here}"));
        other(&format!("{bake} -o {there}")).expect(0, &[]);
        let (ours, theirs) = (sandbox.files(&here), sandbox.files(&there));
        let differing: Vec<_> = ours
            .keys()
            .filter(|name| ours.get(*name) != theirs.get(*name))
            .collect();
        assert!(ours.len() > 2 && ours == theirs, "{bake}: {differing:?}");
    }
    // What one system baked, the other checks and skips.
    let first_pack = BAKES
        .iter()
        .position(|bake| bake.contains("--pack"))
        .unwrap();
    for index in [1, first_pack] {
        let bake = BAKES[index];
        other(&format!("{bake} -o here-{index} --check")).expect(0, &[]);
        other(&format!("{bake} -o here-{index}")).expect(0, &["up to date"]);
        sandbox
            .run(&format!("{bake} -o there-{index}"))
            .expect(0, &["up to date"]);
        other(&format!(
            "{bake} -o here-{index} --seed 7 --check --diff-dir diffs-{index}"
        ))
        .expect(1, &["difference"]);
    }

    let (pack, here) = (BAKES[first_pack], format!("here-{first_pack}"));
    sandbox
        .shell("rm photos/photo.jpg && mv photos/sea photos/Sea")
        .expect(0, &[]);
    other(&format!("{pack} -o {here}")).expect(0, &["photo was removed", "sea/island was removed"]);
    sandbox
        .shell("mv photos/Sea/island.png photos/Sea/Island.png")
        .expect(0, &[]);
    other(&format!("{pack} -o {here}")).expect(0, &["Sea/island was removed"]);
    sandbox.succeed(&format!("{pack} -o fresh"));
    assert!(sandbox.files(&here) == sandbox.files("fresh"));
    other(&format!(
        "{pack} -o fresh --depfile fresh/runtime/tabs.json"
    ))
    .expect(4, &["--depfile another"]);
    other(&format!("{pack} -o new --depfile new/runtime/tabs.json"))
        .expect(4, &["a bake's own file"]);
}

#[test]
#[ignore = "needs .ci/release and qemu-aarch64"]
fn arm_agrees() {
    let sandbox = with_release("aarch64-unknown-linux-gnu");
    assert_agrees(&sandbox, |arguments| {
        sandbox.shell(&format!("set -f; {ARM} {arguments}"))
    });
}

#[test]
#[ignore = "needs .ci/release"]
fn the_release_for_this_system_agrees() {
    let sandbox = with_release("x86_64-unknown-linux-gnu");
    assert_agrees(&sandbox, |arguments| {
        sandbox.shell(&format!("./jigsaw-bake {arguments}"))
    });
}

#[test]
#[ignore = "needs .ci/release and Wine"]
fn windows_agrees_and_takes_turns() {
    let sandbox = with_release("x86_64-pc-windows-gnu");
    let start = |arguments: &str| {
        let mut wine = sandbox.program(project("tests/wine").to_str().unwrap());
        // Wine now and then tells Unix a wrong exit code for a program with threads. It tells `cmd` the right one.
        wine.args(["cmd", "/c", "jigsaw-bake.exe"])
            .args(arguments.split_whitespace());
        wine
    };
    assert_agrees(&sandbox, |arguments| {
        start(arguments).output().unwrap().into()
    });

    let packs = ["4", "6"].map(|level| format!("photos --pack --masks set --pieces {level} -q"));
    let racers: Vec<_> = (0..4)
        .map(|racer| {
            start(&format!("{} -o raced", packs[racer % 2]))
                .spawn()
                .unwrap()
        })
        .collect();
    assert!(
        racers
            .into_iter()
            .all(|mut racer| racer.wait().unwrap().success())
    );
    let checks = packs.map(|pack| sandbox.run(&format!("{pack} -o raced --check")).code);
    assert!(checks.contains(&Some(0)), "{checks:?}");
}
