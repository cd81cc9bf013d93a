//! Our exports in the real Godot 4, which `tests/godot/godot` runs.

use crate::pixels::draw;
use crate::sandbox::{Puzzle, Ran, Sandbox, list, number, open, point, project};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A project with `photo.png`, which is 640 by 480.
fn new_project() -> Sandbox {
    let sandbox = Sandbox::new();
    let photo = image::imageops::thumbnail(&open(project("fixtures/photo.jpg")), 640, 480);
    sandbox.save("photo.png", &photo);
    let warnings = "[debug]\ngdscript/warnings/untyped_declaration=2\n";
    sandbox.write("project.godot", format!("config_version=5\n{warnings}"));
    for file in ["show.gd", "solve.gd", "tray.gd", "export_presets.cfg"] {
        sandbox.write(
            file,
            std::fs::read(project(&format!("tests/godot/{file}"))).unwrap(),
        );
    }
    sandbox
}

#[track_caller]
fn godot(sandbox: &Sandbox, arguments: &str) -> String {
    let mut command = sandbox.program(project("tests/godot/godot").to_str().unwrap());
    // As in iOS browsers. Only OpenGL ES has this extension.
    command.env("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear");
    let ran = Ran::from(command.args(arguments.split(' ')).output().unwrap()).expect(0, &[]);
    // The software display has no vertical sync to set.
    let is_problem = |line: &&str| {
        (line.contains("ERROR") || line.contains("WARNING")) && !line.contains("V-Sync")
    };
    assert_eq!(
        ran.stderr
            .lines()
            .chain(ran.stdout.lines())
            .find(is_problem),
        None,
        "{}",
        ran.stderr
    );
    ran.stdout
}

/// The picture of each view, and what Godot says of it.
fn show<const N: usize>(
    sandbox: &Sandbox,
    arguments: &str,
    mut views: [Value; N],
) -> [(RgbaImage, Value); N] {
    for (index, view) in views.iter_mut().enumerate() {
        view["name"] = format!("view-{index}").into();
        view["size"] = json!([640, 480]);
    }
    sandbox.write("views.json", json!(views.as_slice()).to_string());
    godot(sandbox, &format!("{arguments}-s show.gd"));
    std::array::from_fn(|index| {
        (
            open(sandbox.path(&format!("view-{index}.png"))),
            sandbox.json(&format!("view-{index}.json")),
        )
    })
}

fn solved(puzzle: &Puzzle) -> RgbaImage {
    draw(
        RgbaImage::from_pixel(640, 480, Rgba([255; 4])),
        &puzzle.sprites(),
    )
}

/// The difference in levels that `share` of the pixels stay within.
fn apart(a: &RgbaImage, b: &RgbaImage, share: f64) -> u8 {
    let mut levels: Vec<_> = a
        .pixels()
        .zip(b.pixels())
        .flat_map(|(a, b)| (0..3).map(|at| a[at].abs_diff(b[at])).max())
        .collect();
    levels.sort_unstable();
    levels[(share * (levels.len() - 1) as f64) as usize]
}

fn assert_same_pieces(facts: &Value, puzzle: &Puzzle) {
    assert_eq!(list(&facts["pieces"]).len(), puzzle.pieces().len());
    for found in list(&facts["pieces"]) {
        let piece = &puzzle.pieces()[number(&found["id"]) as usize];
        let neighbors = || {
            list(&piece["edges"])
                .iter()
                .map(|edge| edge["neighbor"].as_u64())
        };
        let listed = list(&found["neighbors"]).iter().flat_map(Value::as_u64);
        assert!(
            listed.eq(neighbors().flatten().collect::<BTreeSet<_>>()),
            "{found}"
        );
        assert!(
            found
                .get("border")
                .is_none_or(|border| *border == neighbors().any(|id| id.is_none()))
        );
        let ([x, y], [u, v]) = (point(&found["home"]), point(&piece["center"]));
        assert!((x - u).hypot(y - v) < 0.02, "{found}");
    }
}

#[test]
#[ignore = "needs Godot"]
fn scenes_show_the_sprites_in_few_draw_calls() {
    let sandbox = new_project();
    for options in [
        "--pieces 12 --lattice voronoi -o few --layers normal",
        "--grid 40x25 -o many --atlas-size 512 --layers shadow",
        "--grid 40x25 -o default",
        "--grid 4x2 -o shaded --export runtime --layers shadow",
        "--grid 40x25 -o shaded-many --export runtime --no-pieces",
    ] {
        sandbox.succeed(&format!("photo.png --export godot {options}"));
    }
    godot(&sandbox, "--headless --import");
    let scene = |file: &str| json!({ "scene": format!("res://{file}.tscn") });
    let small = |file: &str| json!({ "scene": format!("res://{file}.tscn"), "zoom": 0.25 });
    let [
        few,
        many,
        default,
        shaded,
        shaded_many,
        sprites_out,
        shader_out,
    ] = show(
        &sandbox,
        "",
        [
            scene("few/puzzle"),
            scene("many/puzzle"),
            scene("default/puzzle"),
            scene("shaded/runtime"),
            scene("shaded-many/runtime"),
            small("shaded/puzzle"),
            small("shaded/runtime"),
        ],
    );
    for ((picture, facts), folder, most) in [
        (&few, "few", 2),
        (&default, "default", 2),
        (&shaded, "shaded", 6),
    ] {
        let puzzle = sandbox.puzzle(folder);
        assert_same_pieces(facts, &puzzle);
        let levels = apart(picture, &solved(&puzzle), 0.99);
        assert!(levels <= most, "{folder}: {levels}");
    }
    // One of the calls draws the table.
    for ((_, facts), most) in [(&many, 30.0), (&default, 2.0), (&shaded_many, 4.0)] {
        assert!(
            number(&facts["draw_calls"]) <= most,
            "{}",
            facts["draw_calls"]
        );
    }
    let shapes: f64 = list(&default.1["pieces"])
        .iter()
        .map(|piece| number(&piece["shapes"]))
        .sum();
    assert!((1000.0..20_000.0).contains(&shapes), "{shapes}");

    for (picture, _) in [&sprites_out, &shader_out] {
        assert!(picture[(80, 120)][0] < 225, "the shadow shows on the table");
    }
    let shrunk = image::imageops::thumbnail(&solved(&sandbox.puzzle("shaded")), 160, 120);
    let levels = apart(
        &image::imageops::crop_imm(&sprites_out.0, 0, 0, 160, 120).to_image(),
        &shrunk,
        0.98,
    );
    assert!(levels <= 12, "zoomed out: {levels}");
}

#[test]
#[ignore = "needs Godot"]
fn the_add_on_loads_a_pack_in_an_exported_game() {
    let sandbox = new_project();
    sandbox.save(
        "red.png",
        &RgbaImage::from_fn(200, 50, |x, _| {
            Rgba([if (60..140).contains(&x) { 200 } else { 0 }, 0, 0, 255])
        }),
    );
    let packs = [
        "--pack --export godot --grid 4x2,40x25 --seed name --format png -o grid",
        "--pack --export godot --pieces 12 --lattice hex --seed name --format webp -o hex",
    ];
    for options in packs.into_iter().chain([
        "--grid 4x2 --seed name -o a",
        "--pieces 12 --lattice hex --seed name -o b",
    ]) {
        sandbox.succeed(&format!("photo.png {options}"));
    }
    godot(&sandbox, "--headless --import");
    godot(&sandbox, "--headless --export-pack Game game.pck");
    for options in packs {
        sandbox.succeed(&format!("photo.png {options} --check"));
    }

    let puzzles = [sandbox.puzzle("a"), sandbox.puzzle("b")];
    // Points that just one sprite has any of.
    let [(points, ids), (hex_points, hex_ids)] = puzzles.each_ref().map(|puzzle| {
        let sprites = puzzle.sprites();
        let owner = |(x, y): (i32, i32)| {
            let is_deep = |sprite: &crate::sandbox::Sprite| {
                (0..9)
                    .all(|near| sprite.at(x + 6 * (near % 3 - 1), y + 6 * (near / 3 - 1))[3] == 255)
            };
            Some(([x, y], sprites.iter().position(is_deep)?))
        };
        (0..900)
            .map(|at| (at % 30 * 21, at / 30 * 16))
            .filter_map(owner)
            .unzip::<_, _, Vec<_>, Vec<_>>()
    });
    let view = |pack: &str, level: &str, mut more: Value| {
        (more["pack"], more["puzzle"], more["level"]) =
            (format!("res://{pack}").into(), "photo".into(), level.into());
        more
    };
    let lifted =
        json!([{ "id": 0, "x": 320, "y": 240, "angle": std::f64::consts::PI, "lifted": true }]);
    let busy = json!([{ "id": 7, "x": 99, "y": 99, "lifted": true, "selected": true }]);
    std::fs::remove_dir_all(sandbox.path("grid")).unwrap();
    let [grid, hex, many, own, own_hex, lifted] = show(
        &sandbox,
        "--main-pack game.pck ",
        [
            view("grid", "4x2", json!({ "points": points })),
            view("hex", "12", json!({ "points": hex_points })),
            view("grid", "40x25", json!({ "shuffled": true, "poses": busy })),
            view("grid", "4x2", json!({ "picture": "res://red.png" })),
            view("hex", "12", json!({ "picture": "res://red.png" })),
            view(
                "grid",
                "4x2",
                json!({ "picture": "res://red.png", "poses": lifted }),
            ),
        ],
    );
    for (((picture, facts), puzzle), ids) in
        [grid, hex].into_iter().zip(&puzzles).zip([ids, hex_ids])
    {
        assert_same_pieces(&facts, puzzle);
        assert!(ids.len() > 500 && facts["picked"] == json!(ids));
        // A die's round corners move a tight curve by part of a pixel.
        let levels = [0.95, 0.98].map(|share| apart(&picture, &solved(puzzle), share));
        assert!(levels[0] <= 6 && levels[1] <= 20, "{levels:?}");
    }
    assert!(
        number(&many.1["draw_calls"]) <= 4.0,
        "{}",
        many.1["draw_calls"]
    );
    for (picture, _) in [&own, &own_hex] {
        let red = picture
            .pixels()
            .filter(|pixel| pixel.0 == [200, 0, 0, 255])
            .count();
        assert!(
            (640 * 480 * 7 / 10..640 * 480 * 97 / 100).contains(&red),
            "the middle covers it, with seams: {red}"
        );
    }
    // Though the piece is upside down, its shadow falls right and down on those below.
    let darker = |left: u32, top: u32| {
        let places = (0..120 * 160).map(|at| (left + at % 120, top + at / 120));
        places
            .filter(|&at| (120..190).contains(&lifted.0[at][0]) && own.0[at][0] == 200)
            .count()
    };
    assert!(
        darker(330, 250) > 1000 + 2 * darker(190, 70),
        "{} and {}",
        darker(330, 250),
        darker(190, 70)
    );
}

#[test]
#[ignore = "needs Godot"]
fn the_example_game_is_turned_joined_saved_zoomed_and_solved() {
    let sandbox = new_project();
    for entry in std::fs::read_dir(project("examples/godot")).unwrap() {
        let entry = entry.unwrap();
        if let Ok(bytes) = std::fs::read(entry.path()) {
            sandbox.write(entry.file_name().to_str().unwrap(), bytes);
        }
    }
    // A portrait, which its file holds on its side.
    let photo = image::imageops::thumbnail(&open(project("fixtures/photo.jpg")), 1024, 768);
    sandbox.write("own.jpg", oriented(&photo, 6));
    sandbox.succeed(
        "own.jpg --pack --pieces 24,1000 --cut classic: --cut heart:--shape=heart --export godot -o puzzles",
    );
    godot(&sandbox, "--headless --import");
    assert_eq!(
        facts(&sandbox, "solve.gd"),
        json!({ "turned": true, "moved": true, "restored": true, "zoom": 96, "small": "Solved!",
            "asked": true, "photo": [true, true], "is_tidy": true, "large": "Solved!" })
    );
}

/// What a script prints of its findings.
fn facts(sandbox: &Sandbox, script: &str) -> Value {
    let printed = godot(sandbox, &format!("-s {script}"));
    let facts = printed.lines().find_map(|line| line.strip_prefix("facts "));
    serde_json::from_str(facts.unwrap()).unwrap()
}

#[test]
#[ignore = "needs Godot"]
fn one_add_on_opens_a_downloaded_pack_whose_pieces_work_in_a_tray_and_under_a_dialog() {
    let sandbox = new_project();
    sandbox.succeed("photo.png --pack --pieces 4 --export godot -o code");
    sandbox.succeed("photo.png --pack --pieces 12 --cut classic: --cut hex:--lattice=hex -o daily");
    let facts = facts(&sandbox, "tray.gd");
    let count =
        number(&sandbox.json("daily/index.json")["puzzles"][0]["levels"][1]["pieces"]) as u32;
    assert_eq!(
        facts,
        json!({ "opened": true, "solved_group": count, "groups": [1, count - 1], "in_tray": true, "clipped": true,
            "after_free": true, "reopened": true, "children": true, "under_dialog": true })
    );
}

/// A JPEG with an EXIF orientation.
fn oriented(picture: &RgbaImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 98);
    image::DynamicImage::from(picture.clone())
        .to_rgb8()
        .write_with_encoder(encoder)
        .unwrap();
    let tiff: &[u8] = match orientation % 2 {
        0 => &[
            b'M',
            b'M',
            0,
            42,
            0,
            0,
            0,
            8,
            0,
            1,
            1,
            0x12,
            0,
            3,
            0,
            0,
            0,
            1,
            0,
            orientation,
            0,
            0,
            0,
            0,
            0,
            0,
        ],
        _ => &[
            b'I',
            b'I',
            42,
            0,
            8,
            0,
            0,
            0,
            1,
            0,
            0x12,
            1,
            3,
            0,
            1,
            0,
            0,
            0,
            orientation,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
        ],
    };
    [&file[..2], b"\xff\xe1\0\x22Exif\0\0", tiff, &file[2..]].concat()
}

#[test]
#[ignore = "needs Godot"]
fn a_players_picture_is_upright_cropped_round_its_focus_and_whole_once_finished() {
    let sandbox = new_project();
    sandbox.succeed("photo.png --pack --pieces 12 --format png --export godot -o pack");
    let stored = RgbaImage::from_fn(1280, 960, |x, y| {
        Rgba([(x / 6) as u8, (y / 4) as u8, 90, 255])
    });
    for orientation in 1..=8 {
        sandbox.write(
            &format!("{orientation}.photo"),
            oriented(&stored, orientation),
        );
    }
    sandbox.save(
        "wide.png",
        &RgbaImage::from_fn(900, 300, |x, _| {
            Rgba([if x < 500 { 0 } else { 200 }, 0, 0, 255])
        }),
    );
    godot(&sandbox, "--headless --import");
    let view = |mut more: Value| {
        (more["pack"], more["level"], more["finish"]) =
            ("res://pack".into(), "12".into(), 1.into());
        more["puzzle"] = if more["photo"].is_null() { "photo" } else { "" }.into();
        more
    };
    let photos: [_; 8] =
        std::array::from_fn(|at| view(json!({ "photo": format!("res://{}.photo", at + 1) })));
    for ((shown, facts), orientation) in show(&sandbox, "", photos).into_iter().zip(1..) {
        let mut upright = image::DynamicImage::from(image::imageops::thumbnail(&stored, 640, 480));
        upright.apply_orientation(image::metadata::Orientation::from_exif(orientation).unwrap());
        assert_eq!(
            facts["size"].as_array().map(|size| number(&size[0]) as u32),
            Some(upright.width())
        );
        let part = |image: &RgbaImage| image::imageops::crop_imm(image, 0, 0, 470, 470).to_image();
        assert!(
            apart(&part(&shown), &part(&upright.to_rgba8()), 0.999) <= 5,
            "{orientation}"
        );
    }
    let [own, focused, part] = show(
        &sandbox,
        "",
        [
            view(json!({})),
            view(json!({ "picture": "res://wide.png", "focus": [0.9, 0.5] })),
            view(json!({ "picture": "res://wide.png", "region": [500, 400] })),
        ],
    );
    assert!(apart(&own.0, &open(sandbox.path("photo.png")), 1.0) <= 2);
    let red = RgbaImage::from_pixel(640, 480, Rgba([200, 0, 0, 255]));
    assert!(apart(&focused.0, &red, 0.99) == 0 && apart(&part.0, &red, 1.0) == 0);
}

#[test]
#[ignore = "needs Godot"]
fn half_floats_and_hdr_show_the_same_puzzle() {
    let sandbox = new_project();
    sandbox.succeed("photo.png --pack --grid 20x15 --export godot -o pack");
    sandbox.succeed("photo.png --grid 21x13 --export godot,runtime --no-pieces -o bake");
    godot(&sandbox, "--headless --import");
    let views = |key: &str| {
        [
            json!({ "pack": "res://pack", "puzzle": "photo", "level": "20x15", key: true }),
            json!({ "scene": "res://bake/runtime.tscn", key: true }),
        ]
    };
    let usual = show(&sandbox, "", views("usual"));
    for (arguments, key, most) in [
        ("--rendering-driver opengl3_es ", "half", 2),
        // Rims are blended in linear light there.
        (
            "--rendering-driver vulkan --rendering-method mobile ",
            "hdr",
            6,
        ),
    ] {
        for ((expected, _), (shown, _)) in usual.iter().zip(show(&sandbox, arguments, views(key))) {
            let levels = apart(expected, &shown, 0.95);
            assert!(levels <= most, "{key}: {levels}");
        }
    }
}
