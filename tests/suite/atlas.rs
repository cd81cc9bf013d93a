//! Atlas pages, and the libGDX sheets over them. PixiJS and Phaser load theirs in `tests/browser`.

use crate::sandbox::{
    AWKWARD_NAME, Dice, LATTICES, Puzzle, Sandbox, grey, list, number, open, point, project, rect,
};
use image::imageops::crop_imm;
use serde_json::Value;
use std::collections::HashMap;

/// Checks that each frame holds exactly its single image, apart from every other, and gives each page's coverage.
fn check_frames(puzzle: &Puzzle, pages: &Value, images: &[&Value], size: u32) -> Vec<f64> {
    let padding = number(&puzzle.manifest["atlas"]["padding"]);
    let check = |(index, page): (usize, &Value)| {
        let pixels = open(puzzle.folder.join(page["file"].as_str().unwrap()));
        let [wide, high] = [pixels.width(), pixels.height()].map(f64::from);
        assert_eq!([wide, high], [&page["width"], &page["height"]].map(number));
        assert!(
            [pixels.width(), pixels.height()]
                .iter()
                .all(|side| side % 4 == 0 && *side <= size)
        );
        let mut frames: Vec<[f64; 4]> = Vec::new();
        for image in images
            .iter()
            .filter(|image| image["frame"]["page"] == index)
        {
            let [x, y, width, height] = rect(&image["frame"]);
            let shown =
                crop_imm(&pixels, x as u32, y as u32, width as u32, height as u32).to_image();
            assert!(
                shown == puzzle.image(image).image,
                "{}: {}",
                puzzle.label,
                image["file"]
            );
            let uv = [
                x / wide,
                1.0 - (y + height) / high,
                width / wide,
                height / high,
            ];
            assert!(
                rect(&image["frame"]["uv"])
                    .iter()
                    .zip(uv)
                    .all(|(a, b)| (a - b).abs() < 1e-7)
            );
            let gap = |[u, v, w, h]: [f64; 4]| {
                (x - u - w)
                    .max(u - x - width)
                    .max(y - v - h)
                    .max(v - y - height)
            };
            assert!(
                frames.iter().all(|&other| gap(other) >= padding),
                "{}",
                puzzle.label
            );
            frames.push([x, y, width, height]);
        }
        frames.iter().map(|frame| frame[2] * frame[3]).sum::<f64>() / (wide * high)
    };
    assert!(
        images
            .iter()
            .all(|image| (number(&image["frame"]["page"]) as usize) < list(pages).len())
    );
    list(pages).iter().enumerate().map(check).collect()
}

#[test]
fn frames_hold_the_sprites_and_every_layer() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(6));
    let pictures = [dice.noise(400, 300), open(project("fixtures/island.png"))];
    for (case, more) in [
        "",
        "--no-trim",
        "--scale 0.7 --overlap 3",
        "--format webp --overlap -1",
        "",
    ]
    .iter()
    .enumerate()
    {
        let (lattice, padding) = (LATTICES[case % 6], dice.roll(0, 5));
        let options = format!(
            "--pieces 20 --lattice {lattice} --atlas-size 302 --atlas-padding {padding} --layers normal,shadow,sdf,mask,back,wall {more}"
        );
        let puzzle = sandbox.bake(&pictures[case / 4], &options);
        let atlas = &puzzle.manifest["atlas"];
        check_frames(
            &puzzle,
            &atlas["pages"],
            &puzzle.pieces().iter().collect::<Vec<_>>(),
            302,
        );
        for layer in ["normal", "shadow", "sdf", "mask", "back"] {
            let images: Vec<_> = puzzle
                .pieces()
                .iter()
                .map(|piece| &piece["layers"][layer])
                .collect();
            check_frames(&puzzle, &atlas["layers"][layer], &images, 302);
        }
        assert!(
            puzzle
                .pieces()
                .iter()
                .all(|piece| piece["frame"] == piece["layers"]["normal"]["frame"])
        );
    }
}

#[test]
fn full_pages_are_three_quarters_covered() {
    let sandbox = Sandbox::new();
    // The same shares of a page as 300 pieces of 12 and 24 MP on the default one. Frames this small lose a twentieth to the 4 px blocks.
    // Rings are left out, as a few long pieces set the height of their first shelves.
    for (lattice, size) in LATTICES
        .into_iter()
        .filter(|&lattice| lattice != "rings")
        .flat_map(|lattice| [(lattice, 512), (lattice, 360)])
    {
        let puzzle = sandbox.bake(
            &grey(1008, 756),
            &format!("--pieces 300 --lattice {lattice} --atlas-size {size} --bevel 0"),
        );
        let covered = check_frames(
            &puzzle,
            &puzzle.manifest["atlas"]["pages"],
            &puzzle.pieces().iter().collect::<Vec<_>>(),
            size,
        );
        assert!(
            covered.len() > 3
                && covered[..covered.len() - 1]
                    .iter()
                    .all(|&share| share >= 0.75),
            "{lattice}: {covered:?}"
        );
    }
}

#[test]
fn a_piece_larger_than_a_page_is_refused_and_the_last_bake_kept() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 1 --export atlas --no-pieces");
    let before = sandbox.files("photo-pieces");
    assert_eq!(
        before.keys().collect::<Vec<_>>(),
        ["atlas/0000.png", "manifest.json"]
    );
    sandbox
        .run("photo.png --grid 1 --atlas-size 128")
        .expect(3, &["photo.png", "196 px", "--atlas-size 256"]);
    assert!(sandbox.files("photo-pieces") == before);
}

#[test]
fn a_page_grows_for_a_long_piece_unless_its_size_was_given() {
    let sandbox = Sandbox::with_photo();
    let options = "photo.png --grid 1 --enlarge 12 --no-pieces --export atlas";
    sandbox.succeed(&format!("{options} -o grown"));
    let width = open(sandbox.path("photo.png")).width() * 12;
    let page = open(sandbox.path("grown/atlas/0000.png"));
    assert!(width > 2048 && (width..width + 16).contains(&page.width()));
    sandbox.succeed(&format!("{options} --atlas-pow2 -o doubled"));
    assert_eq!(open(sandbox.path("doubled/atlas/0000.png")).width(), 4096);
    sandbox
        .run(&format!("{options} --atlas-size 2048"))
        .expect(3, &["--atlas-size 4096"]);
}

#[test]
#[cfg(unix)]
fn libgdx_sheets_put_each_sprite_in_its_place() {
    let (sandbox, name) = (Sandbox::new(), format!("{AWKWARD_NAME}.png"));
    sandbox.save(&name, &grey(403, 301));
    assert!(
        sandbox
            .command("--grid 4x3 --export libgdx --atlas-size 320 -q -o out")
            .arg(name)
            .status()
            .unwrap()
            .success()
    );
    let (puzzle, mut seen) = (sandbox.puzzle("out"), 0);
    for (index, page) in list(&puzzle.manifest["atlas"]["pages"]).iter().enumerate() {
        let text = sandbox.text(&format!("out/atlas/{index:04}.libgdx.atlas"));
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(
            lines[..3],
            [
                &format!("{index:04}.png"),
                &format!("size: {}, {}", page["width"], page["height"]),
                "filter: Linear, Linear"
            ]
        );
        for region in lines[4..].chunks(4) {
            let (name, id) = region[0].rsplit_once('/').unwrap();
            assert_eq!(name, "a\"b'<c>&_ \\d [node]#é猫/4x3");
            let numbers = |list: &str| {
                list.split(", ")
                    .map(|number| f64::from(number.parse::<i32>().unwrap()))
                    .collect::<Vec<_>>()
            };
            let fields: HashMap<_, _> = region[1..]
                .iter()
                .filter_map(|line| line.split_once(": "))
                .map(|(key, list)| (key, numbers(list)))
                .collect();
            let piece = &puzzle.pieces()[id.parse::<usize>().unwrap()];
            let ([x, y, _, height], [center_x, center_y]) =
                (rect(&piece["rect"]), point(&piece["center"]));
            let (offsets, position) = (&fields["offsets"], &fields["position"]);
            assert_eq!(
                (&fields["bounds"][..], &piece["frame"]["page"]),
                (&rect(&piece["frame"])[..], &index.into())
            );
            assert_eq!(
                [position[0] + offsets[0], position[1] + offsets[1]],
                [x, 301.0 - y - height]
            );
            assert!((position[0] + offsets[2] / 2.0 - center_x).abs() <= 0.25);
            assert!((position[1] + offsets[3] / 2.0 - (301.0 - center_y)).abs() <= 0.25);
            seen += 1;
        }
    }
    assert_eq!(seen, 12);
}

#[test]
fn no_block_of_four_pixels_holds_two_frames_and_pages_can_be_powers_of_two() {
    for (options, is_power) in [
        ("--atlas-size 300 --atlas-padding 0", false),
        ("--atlas-size 300 --atlas-pow2", true),
    ] {
        let puzzle = Sandbox::new().bake(
            &crate::sandbox::grey(500, 333),
            &format!("--pieces 40 {options}"),
        );
        for piece in puzzle.pieces() {
            assert_eq!(
                crate::sandbox::point(&piece["frame"]).map(|at| at % 4.0),
                [0.0; 2]
            );
        }
        let mut sides = list(&puzzle.manifest["atlas"]["pages"])
            .iter()
            .flat_map(|page| [&page["width"], &page["height"]]);
        assert_eq!(
            sides.all(|side| side
                .as_u64()
                .is_some_and(|side| side.is_power_of_two() && side <= 300)),
            is_power
        );
    }
}
