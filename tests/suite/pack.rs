//! `--pack`, and the options that came with it.

use crate::sandbox::{Dice, Sandbox, grey, list, open, project};
use serde_json::{Value, json};

pub const PACK: &str = "photos --pack --pieces 6,24 -o out";

pub fn with_photos() -> Sandbox {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    sandbox.save("photos/otter.png", &dice.noise(400, 300));
    sandbox.save("photos/sky/clear.png", &grey(300, 400));
    sandbox.write(
        "photos/island.png",
        std::fs::read(project("fixtures/island.png")).unwrap(),
    );
    sandbox
}

pub fn names(sandbox: &Sandbox) -> Vec<Value> {
    list(&sandbox.json("out/index.json")["puzzles"])
        .iter()
        .map(|puzzle| puzzle["name"].clone())
        .collect()
}

#[test]
fn the_index_and_levels_fit_their_schema_and_name_real_files() {
    let sandbox = with_photos();
    let report = sandbox
        .run(&format!("{PACK} --json"))
        .expect(0, &["24 of 24 pieces are nearly featureless"])
        .json();
    assert_eq!(names(&sandbox), ["island", "otter", "sky/clear"]);

    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = project("docs/pack.schema.json").display().to_string();
    let [of_index, of_level] = ["", "#/$defs/die"].map(|part| {
        compiler
            .compile(&format!("{schema}{part}"), &mut schemas)
            .unwrap()
    });
    let index = sandbox.json("out/index.json");
    schemas.validate(&index, of_index).unwrap();
    assert!(
        schemas
            .validate(
                &json!({ "format": 2, "look": index["look"], "dies": [], "puzzles": [{}] }),
                of_index
            )
            .is_err()
    );
    let path = |name: &Value| format!("out/{}", name.as_str().unwrap());
    for (puzzle, bake) in list(&index["puzzles"]).iter().zip(list(&report["bakes"])) {
        let [picture, thumbnail] =
            ["picture", "thumbnail"].map(|name| open(sandbox.path(&path(&puzzle[name]))));
        assert!(
            puzzle["width"] == picture.width() && thumbnail.width().max(thumbnail.height()) <= 320
        );
        for (listed, summary) in list(&puzzle["levels"]).iter().zip(list(&bake["levels"])) {
            let level = sandbox.json(&path(&listed["file"]));
            schemas.validate(&level, of_level).unwrap();
            let page = open(sandbox.path(&path(&level["page"])));
            assert_eq!(level["page_size"], json!([page.width(), page.height()]));
            assert_eq!(
                path(&listed["file"]).starts_with("out/dies/"),
                puzzle["name"] != "island"
            );
            assert!(
                listed["pieces"] == summary["pieces"]
                    && listed["featureless"] == summary["featureless"]
            );
        }
    }
    assert_eq!(index["puzzles"][1]["levels"][1]["featureless"], 0);
    let shared = sandbox.files("out/runtime");
    assert!(shared.values().map(Vec::len).sum::<usize>() < 100_000);
}

#[test]
fn what_a_pack_has_no_place_for_is_refused() {
    let sandbox = with_photos();
    for options in [
        "--layers shadow",
        "--fit crop",
        "--scale 0.5",
        "--preview",
        "--export svg",
        "--export runtime",
    ] {
        sandbox
            .run(&format!("{PACK} {options}"))
            .expect(2, &[options.split(' ').next().unwrap(), "no place"]);
    }
    assert!(!sandbox.path("out").exists());
    sandbox.succeed(&format!("{PACK} --export unity"));
    let files = sandbox.files("out");
    assert!(
        files.contains_key("puzzles/otter/picture.jpg.bytes")
            && files.keys().all(|name| ![".webp", ".jpg", ".png"]
                .iter()
                .any(|ending| name.ends_with(ending)))
    );
    let index = sandbox.json("out/index.json");
    let die = sandbox.json(&format!(
        "out/{}",
        index["dies"][0]["file"].as_str().unwrap()
    ));
    for file in [&die["page"], &index["puzzles"][0]["thumbnail"]] {
        assert!(files.contains_key(file.as_str().unwrap()));
    }
    std::fs::remove_dir_all(sandbox.path("out/.jigsaw-bake")).unwrap();
    sandbox.succeed("photos/otter.png --pack --pieces 6,24 -o out --export unity");
    assert!(sandbox.files("out") == files);
}

/// Players' saved games depend on these seeds.
#[test]
fn a_name_gives_one_seed_however_its_accents_are_spelled() {
    let sandbox = Sandbox::new();
    let seeds = ["otter", "caf\u{e9}", "cafe\u{301}"].map(|name| {
        sandbox.save(&format!("{name}.png"), &grey(96, 64));
        sandbox.succeed(&format!("{name}.png --seed name -o out"));
        sandbox.puzzle("out").manifest["seed"].as_u64().unwrap()
    });
    assert_eq!(seeds, [3103985989, 3470611119, 3470611119]);
}

#[test]
fn aspect_crops_round_the_focus_and_turns_for_portraits() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(2));
    for (size, options, [x, y, width, height]) in [
        ((400, 150), "--aspect 4:3", [100, 0, 200, 150]),
        (
            (400, 150),
            "--aspect 4:3 --focus 0.3,0.5",
            [20, 0, 200, 150],
        ),
        ((150, 400), "--aspect 4:3 --focus 0,1", [0, 200, 150, 200]),
        ((400, 150), "--fit crop --focus 1,1", [250, 0, 150, 150]),
    ] {
        let picture = dice.noise(size.0, size.1);
        let solved = crate::pixels::draw(
            grey(width, height),
            &sandbox
                .bake(&picture, &format!("--grid 2 --bevel 0 {options}"))
                .sprites(),
        );
        assert!(
            solved == image::imageops::crop_imm(&picture, x, y, width, height).to_image(),
            "{options}"
        );
    }
    assert_eq!(
        sandbox
            .bake(&grey(900, 300), "--aspect 3:2 --max-size 150")
            .size(),
        (150, 100)
    );
    for wrong in [
        "--aspect 4:0",
        "--aspect wide",
        "--focus 50,50",
        "--focus 0.5",
    ] {
        sandbox
            .run(&format!("picture.png {wrong}"))
            .expect(2, &[&wrong[..7]]);
    }
}
