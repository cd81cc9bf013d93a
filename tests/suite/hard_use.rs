//! Options in every pair, and odd values: each works or is refused, and none panics.
//!
//! `FUZZ_ROUNDS` lengthens the seeded searches.

use crate::manifest::schema_errors;
use crate::sandbox::{Dice, Ran, Sandbox, open, project};
use rayon::prelude::*;

pub fn rounds(usual: u32) -> u32 {
    std::env::var("FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

const OPTIONS: [&str; 28] = [
    "--grid 1",
    "--grid 1x7",
    "--lattice hex",
    "--lattice cairo",
    "--lattice voronoi",
    "--lattice rings",
    "--lattice handcut",
    "--tabs none",
    "--print-width 100 --min-neck 3",
    "--irregularity 1",
    "island.png",
    "--fit crop",
    "--max-size 120",
    "--scale 1.7",
    "--bevel 0",
    "--overlap -3",
    "--outline 2",
    "--layers normal,shadow,sdf,mask,wall",
    "--back photo.png",
    "--no-trim",
    "--format webp",
    "--no-pieces",
    "--export pixi,phaser,libgdx --atlas-size 512",
    "--export godot,unity,outlines",
    "--thickness 5",
    "--export svg",
    "--export runtime",
    "--preview",
];

/// Too many to try in every pair.
const RARER_OPTIONS: [&str; 23] = [
    "--pack",
    "--pack --export godot,unity",
    "--pack --cut a: --cut b:--lattice=hex --cut c:--shape=heart",
    "--pack --dies 3:1,1:1",
    "--quality 30",
    "--aspect 1:2 --focus 1,0",
    "--seed name",
    "--tabs ribbon",
    "--groove 1",
    "--atlas-pow2",
    "--shape heart",
    "--shape island.png",
    "--figures animals",
    "--figures island.png --figure-count 1",
    "--cut-lines cut.svg",
    "--shape cut.svg --pick #f0f",
    "--enlarge 3",
    "--background #0f08",
    "--silhouette on",
    "--silhouette off",
    "--export pdf --bleed 9",
    "--kerf 0.4",
    "--print-width 200 --min-neck 1",
];

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_photo();
    sandbox.save("island.png", &open(project("fixtures/island.png")));
    // Few small tiles keep each run short.
    sandbox.succeed("masks --themes 2 --tile-size 150 -o set");
    sandbox.succeed("photo.png --grid 2 --masks set --export svg -o drawn");
    sandbox.write("cut.svg", sandbox.read("drawn/cut.svg"));
    sandbox
}

#[track_caller]
fn assert_works_or_is_refused(ran: &Ran, arguments: &str) {
    let is_refusal = matches!(ran.code, Some(2 | 3))
        && ran.stderr.lines().any(|line| line.starts_with("error: "));
    assert!(
        (ran.code == Some(0) || is_refusal) && !ran.panicked(),
        "{arguments}: {ran:?}"
    );
}

#[test]
fn every_pair_of_options_works_or_is_refused() {
    let worked = |first: usize| {
        let sandbox = sandbox();
        let works = |second: &&&str| {
            let pair = format!("{} {second}", OPTIONS[first]);
            let photo = if pair.contains("island") {
                ""
            } else {
                "photo.png"
            };
            let level = if pair.contains("--grid") {
                ""
            } else {
                "--pieces 6"
            };
            let arguments = format!("{photo} {level} {pair} --masks set -o out");
            let ran = sandbox.run(&arguments);
            assert_works_or_is_refused(&ran, &arguments);
            assert!(
                ran.code != Some(0) || schema_errors(&sandbox.puzzle("out").manifest).is_empty(),
                "{arguments}"
            );
            ran.code == Some(0)
        };
        OPTIONS[first + 1..].iter().filter(works).count()
    };
    // The refused: a grid size or a crop off the grid (16), the shader off the plain grid (8), WebP for
    // libGDX or Unity (2), layers with no files (2), seven rows in 80 px (1), and a neck of 3 mm on those (1).
    assert_eq!(
        (0..OPTIONS.len())
            .into_par_iter()
            .map(worked)
            .sum::<usize>(),
        28 * 27 / 2 - 30
    );
}

/// Every option of a bake that takes a value, from the help, so that a new one is fuzzed as soon as it exists.
fn options_with_values(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.succeed("--help").stdout;
    let named = |line: &str| {
        let (name, _) = line.trim().strip_prefix("--")?.split_once(" <")?;
        // These name files to write.
        (!name.contains(' ') && !["diff-dir", "depfile"].contains(&name)).then(|| name.to_string())
    };
    // Sorted, so that the seeded cases do not depend on how the help is laid out.
    let mut names: Vec<_> = help.lines().filter_map(named).collect();
    names.sort();
    names
}

#[test]
fn odd_values_work_or_are_refused() {
    let values = "0 1 -1 2 3 4 5 9 16 64 100 -64 0.25 0.5 0.99 0.011 1e-300 -0 1e30 nan inf 4294967296 1x1 2x0 x 3,3 , ,, # #12 é 0,1 1:100 name \
                  red,blue rgb(1e99,0,0) hex voronoi gltf,svg,atlas sdf,normal pdf ribbon on heart animals cut.svg island.png set";
    let starts = [
        "photo.png",
        "island.png",
        "photo.png --preview",
        "photo.png --figures animals --print-width 100",
        "photo.png island.png --pack --pieces 4,6",
    ];
    let (sandbox, mut dice, mut worked) = (sandbox(), Dice::new(3), 0);
    let (names, values) = (
        options_with_values(&sandbox),
        Vec::from_iter(values.split_whitespace()),
    );
    assert!(names.len() > 40 && names.contains(&"min-neck".into()));
    for round in 0..rounds(800) {
        let mut arguments = format!("{} -o out-{round}", dice.pick(&starts));
        for _ in 0..dice.pick(&[1, 1, 2]) {
            let name = &names[dice.roll(1, names.len() as u32) as usize - 1];
            arguments += &format!(" --{name}={}", dice.pick(&values));
            if name == "cut" {
                arguments += &format!(
                    ":{}",
                    dice.pick(&["", "--seed=name", "--cut-lines=cut.svg", "--grid=2", "'"])
                );
            }
        }
        if !arguments.contains("--masks") {
            arguments += " --masks set";
        }
        let ran = sandbox.run(&arguments);
        assert_works_or_is_refused(&ran, &arguments);
        worked += u32::from(ran.code == Some(0));
    }
    assert!(worked > rounds(800) / 20, "only {worked} worked");
}

#[test]
fn many_options_together_work_or_are_refused() {
    let (sandbox, mut dice, mut worked) = (sandbox(), Dice::new(5), 0);
    let all = [&OPTIONS[..], &RARER_OPTIONS].concat();
    for round in 0..rounds(300) {
        let rare = dice.pick(&RARER_OPTIONS);
        let mut others = dice.shuffled(all.iter().copied().filter(|option| *option != rare));
        others.truncate(dice.roll(1, 4) as usize);
        let arguments = format!(
            "photo.png {rare} {} --masks set -o out-{round}",
            others.join(" ")
        );
        let ran = sandbox.run(&arguments);
        assert_works_or_is_refused(&ran, &arguments);
        worked += u32::from(ran.code == Some(0));
    }
    assert!(worked > rounds(300) / 3, "only {worked} worked");
}
