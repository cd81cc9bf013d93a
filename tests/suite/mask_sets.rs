//! The built-in mask sets, and the painter's settings.

use crate::promises::worst_leak;
use crate::sandbox::{Dice, STYLES, Sandbox, grey, open, project};
use image::{RgbaImage, imageops};

pub const FILES: [&str; 3] = ["flat.png", "tab.png", "blank.png"];

#[test]
fn the_built_in_sets_are_the_painter_s_output() {
    let sandbox = Sandbox::new();
    for style in STYLES {
        sandbox.succeed(&format!("masks --style {style} --seed 0 -o {style}"));
        for file in FILES {
            assert!(
                open(sandbox.path(&format!("{style}/{file}")))
                    == open(project(&format!("masks/{style}/{file}"))),
                "{style}/{file}"
            );
        }
    }
}

fn tiles(atlas: &RgbaImage, size: u32) -> Vec<RgbaImage> {
    let corners = (0..atlas.height() / size)
        .flat_map(|row| (0..atlas.width() / size).map(move |column| (column * size, row * size)));
    corners
        .map(|(x, y)| imageops::crop_imm(atlas, x, y, size, size).to_image())
        .collect()
}

#[test]
fn built_in_themes_differ_visibly_and_classic_ones_have_classic_proportions() {
    for style in STYLES {
        let tabs = tiles(&open(project(&format!("masks/{style}/tab.png"))), 400);
        assert!(tabs.len() >= 36);
        let coverage: Vec<Vec<u8>> = tabs
            .iter()
            .map(|tile| {
                tile.pixels()
                    .take(400 * 120)
                    .map(|pixel| pixel[0])
                    .collect()
            })
            .collect();
        for (index, a) in coverage.iter().enumerate() {
            for b in &coverage[..index] {
                // A tenth of a tab's area, which is about 0.05 of a cell's.
                let apart = a
                    .iter()
                    .zip(b)
                    .map(|(a, b)| f64::from(a.abs_diff(*b)))
                    .sum::<f64>()
                    / 255.0
                    / (240.0 * 240.0);
                assert!(
                    apart > 0.005,
                    "{style} theme {index} is within {apart} of another"
                );
            }
        }
        for tile in tabs.iter().filter(|_| style == "classic") {
            let width = |y: u32| {
                (0..400)
                    .map(|x| f64::from(tile[(x, y)][0]) / 255.0)
                    .sum::<f64>()
                    / 240.0
            };
            let top = (0..80).find(|&y| width(y) > 0.01).unwrap();
            let widest = (top..top + 40)
                .max_by(|&a, &b| width(a).total_cmp(&width(b)))
                .unwrap();
            let (head, neck, reach) = (
                width(widest),
                (widest..90).map(width).fold(1.0, f64::min),
                f64::from(80 - top) / 240.0,
            );
            let centre = (0..400)
                .map(|x| f64::from(tile[(x, widest)][0]) / 255.0 * (f64::from(x) - 79.5))
                .sum::<f64>()
                / head
                / (240.0 * 240.0);
            let good = (0.13..=0.2).contains(&neck)
                && (0.23..=0.33).contains(&head)
                && (0.215..=0.28).contains(&reach)
                && (0.445..=0.555).contains(&centre);
            assert!(
                good,
                "neck {neck}, head {head}, reach {reach}, centre {centre}"
            );
        }
    }
}

#[test]
fn every_accepted_setting_paints_a_sound_set() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    for round in 0..24 {
        let (themes, tile) = (dice.pick(&[1, 2, 5, 6]), dice.pick(&[150, 151, 256, 333]));
        let (size, variation, bevel) = (
            dice.pick(&[0.6, 1.15, 1.15]),
            dice.pick(&[0.0, 1.0, 1.0]),
            dice.pick(&[0.01, 0.08]),
        );
        let settings = format!(
            "--themes {themes} --tile-size {tile} --tab-size {size} --variation {variation} --bevel-width {bevel}"
        );
        sandbox.succeed(&format!(
            "masks --style {} --seed {round} {settings} -o set",
            STYLES[round % 4]
        ));
        println!("{} {round} {settings}", STYLES[round % 4]);
        sandbox
            .run("masks --check set")
            .expect(0, &[&format!("{themes} theme")]);
        let puzzle = sandbox.bake(&grey(300, 300), "--grid 3 --masks set");
        assert!(worst_leak(&puzzle, 1.0, [0.3, 0.8]) <= 0.02, "{settings}");
    }
    for setting in [
        "--themes 57",
        "--themes 0",
        "--tile-size 20",
        "--tab-size 2",
        "--variation -1",
        "--bevel-width 0.5",
    ] {
        sandbox
            .run(&format!("masks {setting} -o never"))
            .expect(2, &[setting.split(' ').next().unwrap(), "Use a value from"]);
    }
    assert!(!sandbox.path("never").exists());
}

#[test]
fn the_smallest_tabs_on_the_smallest_tiles_are_still_sound() {
    let sandbox = Sandbox::new();
    for (style, tile) in STYLES
        .into_iter()
        .flat_map(|style| [(style, 150), (style, 163)])
    {
        sandbox.succeed(&format!(
            "-q masks --style {style} --tile-size {tile} --tab-size 0.6 --themes 56 --seed 2 -o set"
        ));
        sandbox.run("masks --check set").expect(0, &["56 themes"]);
    }
    sandbox
        .run("--seed 2 masks")
        .expect(2, &["--seed cannot come before `masks`"]);
}
