//! A pack's dies, cuts and info.

use crate::sandbox::{Dice, Sandbox, grey, list, number, open, point, project};
use image::RgbaImage;
use serde_json::{Value, json};

fn with_photos(sizes: &[(&str, u32, u32)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for &(name, width, height) in sizes {
        sandbox.save(&format!("photos/{name}.png"), &grey(width, height));
    }
    sandbox
}

fn entry(sandbox: &Sandbox, puzzle: &str) -> Value {
    sandbox.json(&format!("pack/puzzles/{puzzle}/puzzle.json"))
}

/// The table and the page of a level's die.
fn die(sandbox: &Sandbox, level: &Value) -> (Value, RgbaImage) {
    let path = |name: &Value| format!("pack/{}", name.as_str().unwrap());
    let table = sandbox.json(&path(&level["file"]));
    let page = open(sandbox.path(&path(&table["page"])));
    (table, page)
}

/// A face's or a halo's level at a point of the die.
fn level_at(page: &RgbaImage, quad: &Value, step: f64, [x, y]: [f64; 2]) -> u8 {
    let [left, top, width, height, u, v] = [0, 1, 2, 3, 4, 5].map(|at| number(&quad[at]));
    if x < left || y < top || x >= left + width || y >= top + height {
        return 0;
    }
    page[(
        (u + (x - left) / step) as u32,
        (v + (y - top) / step) as u32,
    )][0]
}

#[test]
fn a_die_holds_the_pieces_of_a_bake_and_their_halos_add_up() {
    let sandbox = with_photos(&[("a", 800, 600)]);
    for options in [
        "--grid 5x3",
        "--pieces 30 --lattice voronoi",
        "--pieces 40 --figures animals",
    ] {
        sandbox.succeed(&format!(
            "photos/a.png {options} --seed name --overlap 0 -o out"
        ));
        sandbox.succeed(&format!("photos --pack {options} --seed name"));
        let puzzle = sandbox.puzzle("out");
        let (table, page) = die(&sandbox, &entry(&sandbox, "a")["levels"][0]);
        let scale = [
            800.0 / number(&table["width"]),
            600.0 / number(&table["height"]),
        ];
        let pieces = list(&table["pieces"]);
        for (piece, baked) in pieces.iter().zip(puzzle.pieces()) {
            let [x, y] = point(&baked["center"]);
            let off = [x, y]
                .into_iter()
                .enumerate()
                .map(|(axis, at)| (number(&piece["center"][axis]) * scale[axis] - at).abs());
            assert!(
                off.sum::<f64>() < 0.01 && piece["figure"] == baked["figure"],
                "{options}"
            );
        }

        let (sprites, mut dice) = (puzzle.sprites(), Dice::new(4));
        let margin = (0.3 * number(&table["cell_size"])) as u32;
        for _ in 0..3000 {
            let at = ["width", "height"].map(|side| {
                f64::from(dice.roll(margin, number(&table[side]) as u32 - margin)) + 0.5
            });
            let [x, y] = [0, 1].map(|axis| (at[axis] * scale[axis]) as i32);
            let mut halos = 0;
            for (piece, sprite) in pieces.iter().zip(&sprites) {
                let (level, alpha) = (level_at(&page, &piece["face"], 1.0, at), sprite.at(x, y)[3]);
                assert!(
                    (level < 160 || alpha > 127) && (level > 96 || alpha < 128),
                    "{level} and {alpha} at {x}, {y}: {options}"
                );
                halos += u32::from(level_at(&page, &piece["halo"], 3.0, at));
            }
            assert!(halos.abs_diff(255) <= 10, "{halos} at {x}, {y}: {options}");
        }
    }
}

const CUTS: &str =
    "--pack --pieces 6,24 --cut classic: --cut hex:--lattice=hex --cut heart:--shape=heart";

#[test]
fn photos_of_like_proportions_share_dies_and_a_portrait_turns_them() {
    let sandbox = with_photos(&[
        ("a", 400, 300),
        ("b", 520, 400),
        ("tall", 300, 400),
        ("wide", 640, 360),
    ]);
    sandbox.succeed(&format!("photos {CUTS}"));
    let [a, b, tall, wide] =
        ["a", "b", "tall", "wide"].map(|name| entry(&sandbox, name)["levels"].clone());
    for (at, cut) in ["classic", "classic", "hex", "hex", "heart", "heart"]
        .into_iter()
        .enumerate()
    {
        let is_heart = cut == "heart";
        assert!(a[at]["cut"] == cut && a[at]["name"] == ["6", "24"][at % 2]);
        assert!(a[at]["file"] == b[at]["file"] && a[at]["file"] == tall[at]["file"]);
        assert_eq!(a[at]["file"] == wide[at]["file"], is_heart);
        assert_eq!(
            (tall[at]["turned"] == true, a[at]["rect"].is_array()),
            (!is_heart, is_heart)
        );
    }
    assert_eq!(
        (&a[4]["rect"], &tall[4]["rect"]),
        (&json!([35, 0, 330, 300]), &json!([0, 63, 300, 273]))
    );
    assert_eq!(
        (
            sandbox.files("pack/dies").len(),
            sandbox.files("pack/puzzles").len()
        ),
        (2 * 10, 4 * 3)
    );

    // No die depends on the other photos or on their size, and one that none needs goes.
    let before = sandbox.files("pack/dies");
    std::fs::remove_file(sandbox.path("photos/wide.png")).unwrap();
    sandbox.succeed(&format!("photos {CUTS} --max-size 200"));
    let after = sandbox.files("pack/dies");
    assert!(after.len() == 2 * 6 && after.iter().all(|(name, bytes)| before[name] == *bytes));
}

#[test]
fn columns_and_figures_are_never_turned() {
    let sandbox = with_photos(&[("tall", 300, 400)]);
    for options in ["--grid 3x2", "--figures animals"] {
        sandbox.succeed(&format!("photos --pack {options}"));
        let level = &entry(&sandbox, "tall")["levels"][0];
        let (table, _) = die(&sandbox, level);
        assert!(level["turned"].is_null() && number(&table["width"]) < number(&table["height"]));
    }
}

/// Players' saved games depend on these.
#[test]
fn shared_dies_are_pinned() {
    let sandbox = with_photos(&[("a", 400, 300), ("b", 900, 200)]);
    sandbox.succeed(&format!("photos {CUTS}"));
    let hashes = ["a", "b"].map(|puzzle| {
        let tables: Vec<_> = list(&entry(&sandbox, puzzle)["levels"])
            .iter()
            .map(|level| die(&sandbox, level).0)
            .collect();
        let pieces = tables.iter().flat_map(|table| list(&table["pieces"]));
        let cut: String = pieces
            .map(|piece| format!("{}{}", piece["center"], piece["shape"]))
            .collect();
        format!("{:032x}", twox_hash::XxHash3_128::oneshot(cut.as_bytes()))
    });
    assert_eq!(
        hashes,
        [
            "51b31416f65e6abc5fe807992cf1fa16",
            "caacc10d2174d38ab0563242406902f6"
        ]
    );
}

#[test]
fn a_thousand_pieces_take_about_three_megabytes_of_texture() {
    let sandbox = with_photos(&[("a", 900, 675)]);
    sandbox.succeed(&format!("photos {}", CUTS.replace("6,24", "1000")));
    for level in list(&entry(&sandbox, "a")["levels"]) {
        let (_, page) = die(&sandbox, level);
        assert!(page.width() * page.height() < 3_200_000, "{level}");
    }
}

#[test]
fn spare_dies_and_two_cuts_of_one_name_stay_with_their_own_commands() {
    let sandbox = with_photos(&[("one/a", 400, 300), ("two/b", 400, 300)]);
    let commands = [
        "photos/one --pack --dies 16:9,4:3",
        "photos/two --pack --masks round",
    ];
    commands
        .iter()
        .for_each(|command| drop(sandbox.succeed(command)));
    let (all, index) = (sandbox.files("pack"), sandbox.json("pack/index.json"));
    let ratio =
        |die: &Value| (100.0 * number(&die["width"]) / number(&die["height"])).round() as u32;
    let mut ratios: Vec<_> = list(&index["dies"]).iter().map(ratio).collect();
    ratios.sort_unstable();
    assert_eq!(ratios, [133, 133, 178]);
    for command in commands {
        sandbox.succeed(&format!("{command} --check"));
    }
    std::fs::remove_dir_all(sandbox.path("pack/.jigsaw-bake")).unwrap();
    assert_eq!(sandbox.succeed(&format!("{} -q", commands[0])).stderr, "");
    assert!(sandbox.files("pack") == all);
}

#[test]
fn a_cut_starts_from_the_ordinary_options_and_a_wrong_one_is_explained() {
    let sandbox = with_photos(&[("a", 400, 300)]);
    sandbox.succeed("photos/a.png --grid 3x2 --export svg -o drawn");
    sandbox.write(
        "cuts.txt",
        "--cut 'my-hex : --lattice hex'\r\n--cut \"drawn: --cut-lines 'drawn/cut.svg'\"\r\n",
    );
    sandbox
        .succeed("photos --pack --pieces 12,24 --masks round --seed 4 @cuts.txt --depfile pack.d");
    let levels = entry(&sandbox, "a")["levels"].clone();
    let names = list(&levels)
        .iter()
        .map(|level| format!("{} {}", level["cut"], level["name"]).replace('"', ""));
    assert!(
        names.eq(["my-hex 12", "my-hex 24", "drawn 6"])
            && sandbox.text("pack.d").contains("cut.svg")
    );
    let (_, named) = die(&sandbox, &levels[0]);
    sandbox.succeed("photos --pack --pieces 12 --masks round --seed 4 --lattice hex");
    assert!(named == die(&sandbox, &entry(&sandbox, "a")["levels"][0]).1);

    for (options, words) in [
        ("--pack --cut hex", "no colon"),
        ("--pack --cut a:--bevel=0", "A cut takes --seed, --masks"),
        ("--pack --cut a:--lattice=hexx", "voronoi"),
        ("--pack --cut ../a:", "letters a to z"),
        ("--pack --cut a: --cut A:", "comes twice"),
        ("--pack --seed name --dies 4:3", "none is shared"),
        ("--cut a:", "--pack"),
    ] {
        sandbox
            .run(&format!("photos {options} -o wrong"))
            .expect(2, &[words]);
    }
    assert!(!sandbox.path("wrong").exists());
}

#[test]
fn a_level_that_a_photo_is_too_small_for_is_left_out() {
    let sandbox = with_photos(&[("large", 800, 600), ("small", 200, 150)]);
    let command = "photos --pack --pieces 400,24 --json";
    let report = sandbox
        .run(command)
        .expect(
            0,
            &["small.png: left out the level 400", "the least is 16 px"],
        )
        .json();
    assert_eq!(report["bakes"][1]["left_out"][0]["level"], "400");
    assert_eq!(
        ["large", "small"].map(|name| list(&entry(&sandbox, name)["levels"]).len()),
        [2, 1]
    );
    assert_eq!(
        sandbox.succeed(command).json()["bakes"][1]["status"],
        "skipped"
    );
}

#[test]
fn a_level_is_not_lost_to_spare_dies_or_to_an_overlap() {
    let sandbox = with_photos(&[("a", 800, 600)]);
    let levels = |options: &str| {
        sandbox.succeed(&format!("photos --pack {options}"));
        list(&entry(&sandbox, "a")["levels"]).len()
    };
    assert_eq!(levels("--pieces 200,6 --overlap 30"), 2);
    assert_eq!(
        levels("--pieces 100,6 --figures animals --figure-count 5 --dies 4:3"),
        1
    );
    sandbox
        .run("photos --pack --figures animals --figure-count 2 --dies 9:1")
        .expect(2, &["--dies", "that proportion"]);
}

#[test]
fn no_cut_reads_the_packs_own_files() {
    let sandbox = with_photos(&[]);
    sandbox.save("photos/island.png", &open(project("fixtures/island.png")));
    let command = "photos --pack --pieces 4 --format png --cut a:";
    sandbox.succeed(command);
    let shape = "--cut b:--shape=pack/puzzles/island/picture.png";
    sandbox
        .run(&format!("{command} {shape}"))
        .expect(3, &["picture.png"]);
}

#[test]
fn one_picture_serves_a_silhouette_on_any_backing_and_a_backed_shape_has_its_own() {
    let sandbox = with_photos(&[("plain", 400, 300)]);
    let island = open(project("fixtures/island.png"));
    sandbox.save("photos/island.png", &island);
    sandbox.succeed(
        "photos --pack --pieces 4,12 --format png --cut a: --cut b:--shape=photos/island.png",
    );
    let puzzle = entry(&sandbox, "island");
    let stored = open(sandbox.path("pack/puzzles/island/picture.png"));
    assert!(
        stored
            .pixels()
            .map(|pixel| pixel[3])
            .eq(island.pixels().map(|pixel| pixel[3]))
    );
    for (at, pieces) in [4, 12].into_iter().enumerate() {
        let level = &puzzle["levels"][at];
        let (width, height) = sandbox.bake(&island, &format!("--pieces {pieces}")).size();
        let rect = level
            .get("rect")
            .map_or([&puzzle["width"], &puzzle["height"]], |rect| {
                [&rect[2], &rect[3]]
            });
        assert!(level["picture"].is_null() && *rect[0] == width && *rect[1] == height);
    }
    let backed = &entry(&sandbox, "plain")["levels"][2];
    let redrawn = open(sandbox.path(&format!("pack/{}", backed["picture"].as_str().unwrap())));
    assert!(
        backed["rect"][2] == redrawn.width() && redrawn.pixels().any(|pixel| pixel.0 == [255; 4])
    );
}

#[test]
fn info_is_copied_however_it_was_saved_and_its_focus_is_its_photos() {
    let sandbox = with_photos(&[("otter.v2", 900, 300), ("other", 900, 300)]);
    let text = "{\r\n  \"title\": \"Loutre \\\"d'été\\\" </script>\",\r\n  \"tags\": [\"sea\"], \"focus\": [1, 0.5]\r\n}\r\n";
    let command = "photos --pack --shape circle --cut a: --cut b: --depfile pack.d";
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
        sandbox.write("photos/otter.v2.json", bytes);
        sandbox.succeed(command);
        let puzzles = &sandbox.json("pack/index.json")["puzzles"];
        assert_eq!(
            puzzles[1]["info"],
            serde_json::from_str::<Value>(text).unwrap()
        );
        assert_eq!(
            [0, 1].map(|at| number(&puzzles[at]["levels"][0]["rect"][0])),
            [300.0, 600.0]
        );
        assert!(puzzles[0]["info"].is_null() && sandbox.text("pack.d").contains("otter.v2.json"));
    }
    let before = sandbox.files("pack");
    for (bytes, words) in [
        (&b"{\"title\": 1,}"[..], "trailing comma"),
        (b"[]", "not a JSON object"),
        (b"", "not a JSON object"),
        (b"{\"title\": \"\xe9\"}", "UTF-8"),
        (b"{\"focus\": [50, 30]}", "two fractions"),
        (&[b' '; 100_001], "100 kB"),
    ] {
        sandbox.write("photos/otter.v2.json", bytes);
        sandbox.run(command).expect(3, &["otter.v2.json", words]);
        assert!(sandbox.files("pack") == before);
    }
    sandbox.write("photos/otter.v2.json", "{\"title\": \"Otter\"}");
    sandbox.succeed(command);
    assert_eq!(
        entry(&sandbox, "otter.v2")["info"],
        json!({ "title": "Otter" })
    );
}
