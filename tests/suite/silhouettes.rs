//! Which pictures are silhouettes, and what becomes of their pixels.

use crate::pixels::draw;
use crate::playable::assert_playable;
use crate::sandbox::{Dice, Sandbox, list, open, project};
use image::{Rgba, RgbaImage};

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

pub fn disc() -> RgbaImage {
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
                .contains("cut to its outline"),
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
