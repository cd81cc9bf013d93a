//! Puzzles in the shape of a picture with a transparent background.

use crate::lattices::assert_sides_pair_up;
use crate::pixels::{Region, area, draw, inside, is_simple};
use crate::sandbox::{Dice, LATTICES, Puzzle, STYLES, Sandbox, Sprite, list, open, project, ring};
use image::{Rgba, RgbaImage};
use std::collections::HashSet;

/// Noise in the shape of random discs with discs cut out of them, with an edge `softness` pixels wide.
fn blobs(dice: &mut Dice, softness: f64) -> RgbaImage {
    let (width, height) = (dice.roll(250, 500), dice.roll(250, 400));
    let discs: Vec<_> = (0..14)
        .map(|index| {
            [
                dice.roll(0, width),
                dice.roll(0, height),
                if index < 8 {
                    dice.roll(12, 110)
                } else {
                    dice.roll(4, 35)
                },
            ]
            .map(f64::from)
        })
        .collect();
    let mut picture = dice.noise(width, height);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let depth = |discs: &[[f64; 3]]| {
            discs
                .iter()
                .map(|[u, v, radius]| radius - (f64::from(x) - u).hypot(f64::from(y) - v))
                .fold(f64::MIN, f64::max)
        };
        pixel[3] = ((depth(&discs[..8]).min(-depth(&discs[8..])) / softness + 0.5).clamp(0.0, 1.0)
            * 255.0) as u8;
    }
    picture
}

/// The first pixel where `solved` lacks the picture's colour, or its alpha by more than rounding along a seam.
pub fn first_loss(solved: &RgbaImage, picture: &RgbaImage) -> Option<String> {
    picture.enumerate_pixels().find_map(|(x, y, pixel)| {
        let found = solved[(x, y)];
        let is_kept = match pixel[3] {
            0 => found[3] == 0,
            1..=3 if found[3] == 0 => true,
            255 => found == *pixel,
            240.. if found[3] == 255 => found.0[..3] == pixel.0[..3],
            alpha => found.0[..3] == pixel.0[..3] && found[3].abs_diff(alpha) <= 2,
        };
        (!is_kept).then(|| format!("({x}, {y}): {found:?} for {pixel:?}"))
    })
}

fn touch(a: &Sprite, b: &Sprite) -> bool {
    a.pixels().any(|(x, y, pixel)| {
        pixel[3] > 0 && (0..25).any(|near| b.at(x + near % 5 - 2, y + near / 5 - 2)[3] > 0)
    })
}

/// The rules of `docs/shapes.md`, for a bake with outlines.
pub fn assert_playable(puzzle: &Puzzle, pieces: usize) {
    let count = puzzle.pieces().len();
    assert!(
        count.abs_diff(pieces) <= (pieces / 10).max(1),
        "{count} pieces: {}",
        puzzle.label
    );
    assert_sides_pair_up(puzzle);
    let outlines: Vec<_> = puzzle
        .pieces()
        .iter()
        .map(|piece| ring(&piece["outline"]))
        .collect();
    let mut areas: Vec<_> = outlines.iter().map(|outline| area(outline)).collect();
    areas.sort_by(f64::total_cmp);
    assert!(
        areas[0] * 5.0 > areas[count / 2],
        "a crumb: {}",
        puzzle.label
    );
    for (piece, outline) in puzzle.pieces().iter().zip(&outlines) {
        let interlocks = list(&piece["edges"])
            .iter()
            .any(|edge| edge["kind"] != "flat");
        assert!(
            count == 1 || interlocks || piece["figure"].is_string(),
            "piece {} is loose: {}",
            piece["id"],
            puzzle.label
        );
        assert!(
            is_simple(outline),
            "piece {} crosses itself: {}",
            piece["id"],
            puzzle.label
        );
    }
}

#[test]
fn any_alpha_gives_playable_pieces_that_lose_nothing() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    let mut on_backing = 0;
    let rounds = crate::hard_use::rounds(32) as usize;
    for round in 0..rounds {
        let mut picture = blobs(&mut dice, [0.01, 1.0, 1.0, 14.0][round / 4 % 4]);
        if round % 5 == 4 {
            // Fur, and a hair that touches nothing.
            for (_, y, pixel) in picture.enumerate_pixels_mut() {
                pixel[3] = if y == 7 {
                    70
                } else {
                    pixel[3].saturating_sub(pixel[0] & !pixel[3])
                };
            }
        }
        let pieces = dice.pick(&[1, 2, 9, 25, 50]);
        let options = format!(
            "--pieces {pieces} --lattice {} --masks {} --seed {round}",
            LATTICES[round % 4],
            dice.pick(&STYLES)
        );
        sandbox.save("picture.png", &picture);
        let ran = sandbox.succeed(&format!(
            "picture.png {options} --bevel 0 --silhouette on --export outlines --json -o out"
        ));
        let (report, mut puzzle) = (&ran.json()["bakes"][0], sandbox.puzzle("out"));
        puzzle.label = options;
        assert_playable(&puzzle, pieces);
        let (width, height) = puzzle.size();
        let sprites = puzzle.sprites();
        let solved = draw(RgbaImage::new(width, height), dice.shuffled(&sprites));
        if report["backing"] == true {
            on_backing += 1;
            let shown: HashSet<_> = solved.pixels().collect();
            let lost = picture
                .pixels()
                .filter(|pixel| pixel[3] == 255 && !shown.contains(pixel))
                .count();
            assert!(
                lost == 0 || report["specks"] != 0,
                "{lost} pixels: {}",
                puzzle.label
            );
            assert!(
                ran.stderr.contains("backing")
                    && Region::of(&solved, |pixel| pixel[3] > 0).parts().len() == 1
            );
        } else if report["specks"] == 0 {
            assert_eq!(first_loss(&solved, &picture), None, "{}", puzzle.label);
        }
        for (piece, sprite) in puzzle.pieces().iter().zip(&sprites) {
            let mut neighbors = list(&piece["edges"])
                .iter()
                .filter_map(|edge| edge["neighbor"].as_u64());
            assert!(
                neighbors.all(|other| touch(sprite, &sprites[other as usize])),
                "{}",
                puzzle.label
            );
        }
    }
    assert!(on_backing > 0 && on_backing < rounds, "{on_backing}");
}

fn disc() -> RgbaImage {
    RgbaImage::from_fn(600, 400, |x, y| {
        Rgba([
            200,
            90,
            20,
            255 * u8::from((f64::from(x) - 400.0).hypot(f64::from(y) - 200.0) < 150.0),
        ])
    })
}

#[test]
fn specks_and_invisible_noise_cost_nothing() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(4));
    let clean = sandbox.bake(&disc(), "").manifest["pieces"].clone();
    let mut picture = disc();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if (f64::from(x) - 400.0).hypot(f64::from(y) - 200.0) > 156.0 {
            pixel[3] = if x < 4 && y < 4 {
                255
            } else {
                dice.roll(0, 2) as u8
            };
        }
    }
    picture[(20, 390)][3] = 30;
    sandbox.save("noisy.png", &picture);
    sandbox
        .run("noisy.png -o out")
        .expect(0, &["1 stray speck"]);
    assert_eq!(sandbox.puzzle("out").manifest["pieces"], clean);
}

#[test]
fn a_picture_that_is_nearly_all_opaque_stays_a_plain_grid() {
    let sandbox = Sandbox::new();
    let clear: [fn(u32, u32) -> bool; 3] = [
        |x, y| x + y == 0,
        |x, y| x.min(y) == 0 || x == 119 || y == 79,
        |x, y| x.min(119 - x) + y.min(79 - y) < 7,
    ];
    for is_clear in clear {
        let picture = RgbaImage::from_fn(120, 80, |x, y| {
            Rgba([9, 9, 9, 255 * u8::from(!is_clear(x, y))])
        });
        assert_eq!(
            sandbox
                .bake(&picture, "--pieces 6 --export runtime")
                .manifest["silhouette"],
            false
        );
    }
}

#[test]
fn the_background_fills_the_rectangle_and_pixel_art_is_enlarged_crisply() {
    let sandbox = Sandbox::new();
    for (options, color) in [("", [255; 4]), ("--background navy", [0, 0, 128, 255])] {
        let sprites = sandbox
            .bake(&disc(), &format!("--silhouette off --bevel 0 {options}"))
            .sprites();
        assert_eq!(sprites[0].at(30, 30), color);
    }
    let art = Dice::new(5).noise(12, 8);
    let solved = draw(
        RgbaImage::new(192, 128),
        &sandbox.bake(&art, "--enlarge 16 --bevel 0").sprites(),
    );
    assert!(
        solved
            .enumerate_pixels()
            .all(|(x, y, pixel)| *pixel == art[(x / 16, y / 16)])
    );
    sandbox.run("picture.png").expect(3, &["--enlarge"]);
}

#[test]
fn it_applies_when_transparency_reaches_the_border_and_the_summary_says_so() {
    let sandbox = Sandbox::new();
    sandbox.save("island.png", &open(project("fixtures/island.png")));
    sandbox.save(
        "frame.png",
        &RgbaImage::from_fn(200, 200, |x, y| {
            Rgba([
                9,
                9,
                9,
                if x.min(y) < 40 || x.max(y) > 160 {
                    255
                } else {
                    0
                },
            ])
        }),
    );
    sandbox.save("clear.png", &RgbaImage::new(200, 200));
    for (arguments, shaped) in [
        ("island.png", true),
        ("island.png --silhouette off", false),
        ("frame.png", false),
        ("frame.png --silhouette on", true),
    ] {
        assert_eq!(
            sandbox
                .succeed(&format!("{arguments} --grid 5 -o out"))
                .stderr
                .contains("silhouette"),
            shaped
        );
        let puzzle = sandbox.puzzle("out");
        assert_eq!(
            (
                puzzle.manifest["silhouette"] == true,
                puzzle.pieces().len() < 25
            ),
            (shaped, shaped)
        );
        assert_eq!(crate::manifest::schema_errors(&puzzle.manifest), [""; 0]);
    }
    sandbox
        .run("clear.png")
        .expect(3, &["clear.png", "wholly transparent"]);
}

#[test]
fn a_piece_may_have_a_hole_and_the_rim_is_bevelled() {
    let mut picture = open(project("fixtures/island.png"));
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let is_islet = x > 225 && y < 65;
        *pixel = Rgba([128, 128, 128, if is_islet { 0 } else { pixel[3] }]);
    }
    picture[(8, 100)][3] = 200;
    let puzzle = Sandbox::new().bake(&picture, "--grid 1 --layers back,mask --groove 0");
    let sprites = puzzle.sprites();
    let island = 0;
    assert_eq!(
        (sprites.len(), list(&puzzle.pieces()[island]["edges"]).len()),
        (1, 2)
    );
    assert_eq!(
        sprites[island].at(8, 100)[3],
        200,
        "dust goes to the nearest piece"
    );
    // The left of the shore faces the light and the left of the lake faces away.
    assert!(
        sprites[island].at(15, 100)[0] > 165
            && sprites[island].at(84, 95)[0] < 90
            && sprites[island].at(50, 100)[0] == 128
    );
    let (back, mask) = (
        puzzle.layer("back").remove(island),
        puzzle.layer("mask").remove(island),
    );
    assert!(
        sprites[island]
            .pixels()
            .all(|(x, y, pixel)| back.at(287 - x, y)[3] == pixel[3] && mask.at(x, y)[0] == pixel[3])
    );
}

#[test]
fn every_scale_keeps_all_of_its_own_pixels_and_confetti_gets_a_backing() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(2));
    let [whole, shaped] = ["off --background transparent", "on"].map(|when| {
        let puzzle = sandbox.bake(
            &disc(),
            &format!("--pieces 6 --scale 0.6 --bevel 0 --silhouette {when}"),
        );
        draw(RgbaImage::new(360, 240), &puzzle.sprites())
    });
    assert_eq!(first_loss(&shaped, &whole), None);

    let mut confetti = dice.noise(200, 160);
    confetti
        .pixels_mut()
        .for_each(|pixel| pixel[3] = if pixel[0] < 200 { 0 } else { 255 });
    let puzzle = sandbox.bake(&confetti, "--pieces 9 --export outlines --max-size 200");
    assert_playable(&puzzle, 9);
    assert_eq!(puzzle.size().0, 200);
}

#[test]
fn a_grainy_edge_makes_no_specks_and_every_outline_and_mesh_is_sound() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(3));
    for round in 0..16 {
        let mut picture = dice.noise(500, 400);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let depth = 190.0 - (f64::from(x) * 0.8 - 200.0).hypot(f64::from(y) - 200.0);
            pixel[3] = (depth * 5.0 + (f64::from(pixel[0]) - 128.0) * depth.clamp(0.0, 0.7)) as u8;
        }
        let (lattice, style) = (LATTICES[round % 4], STYLES[round / 4]);
        let puzzle = sandbox.bake(
            &picture,
            &format!("--pieces 12 --lattice {lattice} --masks {style} --seed {round} --export outlines --thickness 4"),
        );
        assert!(
            puzzle.pieces().len() <= 15,
            "{} pieces: {}",
            puzzle.pieces().len(),
            puzzle.label
        );
        let glb = crate::meshes::Glb::read(&sandbox.read("out/puzzle.glb"));
        for (id, piece) in puzzle.pieces().iter().enumerate() {
            let outline = ring(&piece["outline"]);
            assert!(
                is_simple(&outline) && glb.is_closed(id),
                "piece {id}: {}",
                puzzle.label
            );
            for hole in piece["holes"].as_array().into_iter().flatten().map(ring) {
                assert!(
                    area(&hole) < 0.0 && hole.iter().all(|&point| inside(&outline, point)),
                    "{}",
                    puzzle.label
                );
            }
        }
    }
}

#[test]
fn a_glint_does_not_hide_a_faint_shape_and_a_shape_is_not_cropped() {
    let sandbox = Sandbox::new();
    let glass = RgbaImage::from_fn(300, 300, |x, y| {
        let radius = (f64::from(x) - 150.0).hypot(f64::from(y) - 150.0);
        Rgba([
            90,
            90,
            90,
            if radius < 10.0 {
                255
            } else {
                50 * u8::from(radius < 140.0)
            },
        ])
    });
    assert!(
        crate::sandbox::number(&sandbox.bake(&glass, "--pieces 12").manifest["cell_size"]) > 50.0
    );
    sandbox
        .run("picture.png --fit crop")
        .expect(3, &["picture.png", "--silhouette off"]);
}

#[test]
fn a_limb_on_a_stalk_too_thin_for_a_tab_does_not_hang_loose() {
    let is_visible = |x: u32, y: u32| {
        (20..180).contains(&y) && (!(260..340).contains(&x) || (97..103).contains(&y))
    };
    let picture = RgbaImage::from_fn(600, 200, |x, y| {
        Rgba([9, 9, 9, 255 * u8::from(is_visible(x, y))])
    });
    let puzzle = Sandbox::new().bake(&picture, "--pieces 16");
    let mut held = vec![0];
    for next in 0.. {
        let Some(&id) = held.get(next) else { break };
        for edge in list(&puzzle.pieces()[id]["edges"])
            .iter()
            .filter(|edge| crate::sandbox::number(&edge["tab_scale"]) >= 0.3)
        {
            let other = edge["neighbor"].as_u64().unwrap() as usize;
            held.extend((!held.contains(&other)).then_some(other));
        }
    }
    assert_eq!(held.len(), puzzle.pieces().len());
}

/// Players' saved games depend on these. They are never to be regenerated.
#[test]
fn shaped_cuts_are_pinned() {
    let sandbox = Sandbox::new();
    let island = open(project("fixtures/island.png"));
    let found = [
        (&disc(), "--pieces 30"),
        (&disc(), "--shape heart"),
        (&disc(), "--silhouette off --figures animals --pieces 50"),
        (&island, "--pieces 8"),
    ]
    .map(|(picture, options)| {
        let puzzle = sandbox.bake(picture, options);
        let facts: String = puzzle
            .pieces()
            .iter()
            .map(|piece| format!("{}{}", piece["edge_codes"], piece["rect"]))
            .collect();
        twox_hash::XxHash3_128::oneshot(facts.as_bytes()) as u32
    });
    assert_eq!(found, [1962001380, 3185851382, 2271609501, 3241846878]);
}
