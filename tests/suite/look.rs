//! How seams look, and pictures that are partly see-through.

use crate::pixels::{distance_to_ring, draw, sides};
use crate::sandbox::{Dice, LATTICES, Puzzle, STYLES, Sandbox, grey, list, point, ring};
use crate::silhouettes::first_loss;
use image::{Rgba, RgbaImage};

/// Points a pixel apart along every seam, clear of the picture's border.
fn seam_points(puzzle: &Puzzle) -> Vec<[f64; 2]> {
    let (width, height) = puzzle.size();
    let mut points = Vec::new();
    for piece in puzzle.pieces() {
        for (from, to) in sides(&ring(&piece["outline"])) {
            let steps = (to[0] - from[0]).hypot(to[1] - from[1]).ceil();
            let at = |step: u32| {
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps)
            };
            points.extend((0..steps as u32).map(at));
        }
    }
    points
        .retain(|&[x, y]| x.min(y) > 1.0 && x < f64::from(width - 1) && y < f64::from(height - 1));
    points
}

#[test]
fn every_point_of_every_seam_shows() {
    let sandbox = Sandbox::new();
    for (index, cell) in [32, 40, 60, 130, 400, 1000].into_iter().enumerate() {
        for (level, least) in [(255, 40), (128, 25), (0, 10)] {
            let picture =
                RgbaImage::from_pixel(2 * cell, 2 * cell, Rgba([level, level, level, 255]));
            let options = format!(
                "--pieces 4 --export outlines --lattice {} --masks {} --light {}",
                LATTICES[index % 2 * 3],
                STYLES[index % 4],
                135 + 45 * index
            );
            let puzzle = sandbox.bake(&picture, &options);
            let solved = draw(picture, &puzzle.sprites());
            // On black it is the shoulder beside the gap that shows.
            let reach = 1 + cell as i32 / 200;
            for [x, y] in seam_points(&puzzle) {
                let near = (-reach..=reach).flat_map(|v| (-reach..=reach).map(move |u| (u, v)));
                let contrast = near
                    .filter_map(|(u, v)| {
                        solved.get_pixel_checked((x as i32 + u) as u32, (y as i32 + v) as u32)
                    })
                    .map(|pixel| pixel[0].abs_diff(level))
                    .max();
                assert!(
                    contrast >= Some(least),
                    "{contrast:?} on {level} at ({x}, {y}): {}",
                    puzzle.label
                );
            }
        }
    }
}

#[test]
fn the_solved_picture_is_the_same_in_any_order() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(8));
    for index in 0..16 {
        let cell = dice.pick(&[40, 60, 130, 300]);
        let options = format!(
            "--pieces 12 --lattice {} --masks {} --overlap {} --seed {index}",
            LATTICES[index % 6],
            STYLES[index / 4],
            dice.roll(1, 2)
        );
        let picture = grey(4 * cell + dice.roll(0, cell), 3 * cell);
        let puzzle = sandbox.bake(&picture, &options);
        let sprites = puzzle.sprites();
        let forward = draw(dice.noise(picture.width(), picture.height()), &sprites);
        let backward = draw(picture, sprites.iter().rev());
        let corners: Vec<_> = puzzle
            .pieces()
            .iter()
            .flat_map(|piece| list(&piece["edges"]))
            .map(|edge| point(&edge["start"]))
            .collect();
        for (x, y, pixel) in forward.enumerate_pixels() {
            let apart = pixel[0].abs_diff(backward[(x, y)][0]);
            let middle = [f64::from(x) + 0.5, f64::from(y) + 0.5];
            let at_a_corner = || {
                corners
                    .iter()
                    .any(|&corner| distance_to_ring(&[corner], middle) < 5.0)
            };
            assert!(
                apart <= 8 || at_a_corner(),
                "{apart} levels at ({x}, {y}): {}",
                puzzle.label
            );
        }
    }
}

#[test]
fn the_groove_has_a_strength_of_its_own() {
    let sandbox = Sandbox::new();
    let darkest = |options: &str| {
        let puzzle = sandbox.bake(&grey(400, 200), &format!("--grid 2x1 {options}"));
        let solved = draw(grey(400, 200), &puzzle.sprites());
        (150..250).map(|x| solved[(x, 30)][0]).min().unwrap()
    };
    let levels =
        ["", "--groove 0.3", "--groove 1"].map(|groove| darkest(&format!("--bevel 0 {groove}")));
    assert!(
        levels[0] == 128 && levels[1] < 115 && levels[2] < 40,
        "{levels:?}"
    );
    assert!(darkest("--groove 0") > darkest("") + 20);
    sandbox
        .run("picture.png --groove 1.5")
        .expect(2, &["--groove"]);
}

#[test]
fn a_picture_that_looks_opaque_is_cut_as_if_it_were() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(9));
    let mut picture = dice.noise(200, 150);
    sandbox.bake(&picture, "--grid 4x3");
    let opaque = sandbox.files("out");
    picture
        .pixels_mut()
        .for_each(|pixel| pixel[3] = dice.roll(245, 254) as u8);
    sandbox.bake(&picture, "--grid 4x3");
    assert!(sandbox.files("out") == opaque);
}

#[test]
fn see_through_pieces_have_smooth_rims_that_add_up_to_the_picture() {
    let mut picture = Dice::new(7).noise(300, 200);
    picture
        .enumerate_pixels_mut()
        .for_each(|(x, _, pixel)| pixel[3] = (40 + x * 2 / 3) as u8);
    let sprites = Sandbox::new()
        .bake(&picture, "--grid 4x3 --bevel 0 --overlap 2")
        .sprites();
    let solved = draw(RgbaImage::new(300, 200), &sprites);
    assert_eq!(first_loss(&solved, &picture), None);
    let partial = sprites[5]
        .pixels()
        .filter(|&(x, y, pixel)| pixel[3] > 10 && pixel[3] + 10 < picture[(x as u32, y as u32)][3]);
    assert!(partial.count() > 150);
}
