//! The promises of `docs/promises.md`, over seeded cases. Two more have files of their own.

use crate::pixels::{Region, bilinear, draw, inside};
use crate::sandbox::{Dice, LATTICES, Puzzle, STYLES, Sandbox, Sprite, grey, list, number, point};
use std::collections::HashSet;

/// A picture size and the options that cut it.
pub struct Case {
    pub width: u32,
    pub height: u32,
    pub options: String,
}

/// `count` grids with square and oblong cells, on sizes that they do not divide, and as many cuts
/// on the other lattices from 1:8 to 8:1. Cells are at least `least` pixels.
fn cases(seed: u64, count: usize, least: u32) -> Vec<Case> {
    let mut dice = Dice::new(seed);
    let case = |index: usize| {
        let (columns, rows, cell) = (
            dice.roll(1, 7),
            dice.roll(2, 6),
            dice.roll(least, least + 60),
        );
        let [width, height] =
            [columns, rows].map(|cells| cells * cell * dice.pick(&[1, 1, 1, 3]) + dice.roll(0, 20));
        Case {
            width,
            height,
            options: format!(
                "--grid {columns}x{rows} --seed {} --masks {}",
                dice.roll(0, 1 << 30),
                STYLES[index % 4]
            ),
        }
    };
    let mut cases: Vec<_> = (0..count).map(case).collect();
    for index in 0..count {
        // Small cells come by the thousand, and large ones by the handful.
        let pieces = dice.pick(&[
            2,
            3,
            7,
            20,
            50,
            if least > 30 { 60 } else { 300 },
            if least > 16 { 12 } else { 2000 },
        ]);
        let (cell, aspect) = (
            f64::from(least + dice.roll(2, 12)),
            dice.pick(&[1.0, 1.5, 0.4, 8.0, 0.125]),
        );
        let [width, height] = [aspect, 1.0 / aspect].map(|stretch| {
            (cell * (f64::from(pieces) * stretch).sqrt().max(1.0)) as u32 + dice.roll(8, 20)
        });
        let lattice = format!(
            "--lattice {} --irregularity {}",
            LATTICES[index % 6],
            dice.pick(&[0.01, 0.4, 1.0, 1.0])
        );
        cases.push(Case {
            width,
            height,
            options: format!(
                "--pieces {pieces} {lattice} --seed {} --masks {}",
                dice.roll(0, 999),
                STYLES[index / 6 % 4]
            ),
        });
    }
    cases
}

#[test]
fn lossless_in_any_order_on_any_background() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    for case in cases(1, 16, 16) {
        let picture = dice.noise(case.width, case.height);
        let puzzle = sandbox.bake(
            &picture,
            &format!(
                "{} --bevel 0 {}",
                case.options,
                dice.pick(&["", "", "--no-trim", "--overlap 2"])
            ),
        );
        let solved = draw(
            dice.noise(case.width, case.height),
            &dice.shuffled(puzzle.sprites()),
        );
        assert!(solved == picture, "{}", puzzle.label);
    }
}

/// The most background that any screen pixel shows, away from the border.
pub fn worst_leak(puzzle: &Puzzle, scale: f64, shift: [f64; 2]) -> f64 {
    let (width, height) = puzzle.size();
    let columns = (f64::from(width) * scale) as usize + 1;
    let mut through = vec![1.0; columns * ((f64::from(height) * scale) as usize + 1)];
    let at = |index: usize, axis: usize| (index as f64 + shift[axis]) / scale;
    for sprite in puzzle.sprites() {
        let span = |start: i32, length: u32, limit: usize| {
            (f64::from(start) * scale - 1.0) as usize
                ..((f64::from(start + length as i32) * scale) as usize + 1).min(limit)
        };
        for row in span(sprite.y, sprite.image.height(), through.len() / columns) {
            for column in span(sprite.x, sprite.image.width(), columns) {
                through[row * columns + column] *= 1.0
                    - bilinear(at(column, 0), at(row, 1), |x, y| {
                        f64::from(sprite.at(x, y)[3]) / 255.0
                    });
            }
        }
    }
    let inner = |index: usize| {
        (2.0..=f64::from(width - 2)).contains(&at(index % columns, 0))
            && (2.0..=f64::from(height - 2)).contains(&at(index / columns, 1))
    };
    through
        .iter()
        .enumerate()
        .filter(|(index, _)| inner(*index))
        .map(|(_, &leak)| leak)
        .fold(0.0, f64::max)
}

#[test]
fn seamless_when_shifted_and_scaled() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(2));
    for case in cases(2, 16, 16) {
        let puzzle = sandbox.bake(&grey(case.width, case.height), &case.options);
        for scale in [0.5, 1.0, f64::from(dice.roll(50, 200)) / 100.0] {
            let leak = worst_leak(
                &puzzle,
                scale,
                [0, 1].map(|_| f64::from(dice.roll(0, 100)) / 100.0),
            );
            assert!(leak <= 0.02, "{leak} at {scale}: {}", puzzle.label);
        }
    }
    let without_overlap = sandbox.bake(&grey(200, 200), "--grid 3 --overlap 0");
    assert!(
        worst_leak(&without_overlap, 1.0, [0.0, 0.0]) > 0.2,
        "the measure sees a seam where there is one"
    );
}

#[test]
fn without_overlap_neighbours_are_exact_complements() {
    let sandbox = Sandbox::new();
    for case in cases(3, 12, 24) {
        let puzzle = sandbox.bake(
            &grey(case.width, case.height),
            &format!("{} --overlap 0", case.options),
        );
        let mut sums = vec![(0i32, 0); (case.width * case.height) as usize];
        for (x, y, pixel) in puzzle
            .sprites()
            .iter()
            .flat_map(Sprite::pixels)
            .filter(|(_, _, pixel)| pixel[3] > 0)
        {
            let (sum, sharers) = &mut sums[(y * case.width as i32 + x) as usize];
            (*sum, *sharers) = (*sum + i32::from(pixel[3]), *sharers + 1);
        }
        // Only where pieces meet at a corner can rounding add up.
        let off: Vec<_> = sums
            .iter()
            .enumerate()
            .filter(|(_, (sum, _))| *sum != 255)
            .collect();
        let worst = off.iter().max_by_key(|(_, (sum, _))| (sum - 255).abs());
        assert!(
            off.len() <= 4 * puzzle.pieces().len()
                && worst.is_none_or(|(_, (sum, _))| (sum - 255).abs() <= 2),
            "{} off, worst {worst:?}: {}",
            off.len(),
            puzzle.label
        );
    }
}

#[test]
fn sound_sprites_are_one_shape_without_holes() {
    let sandbox = Sandbox::new();
    for case in cases(4, 16, 70) {
        let puzzle = sandbox.bake(&grey(case.width, case.height), &case.options);
        for sprite in puzzle.sprites() {
            assert_eq!(
                Region::of(&sprite.image, |pixel| pixel[3] > 0)
                    .parts()
                    .len(),
                1,
                "{}",
                puzzle.label
            );
            assert_eq!(
                Region::of(&sprite.image, |pixel| pixel[3] < 128)
                    .parts()
                    .len(),
                1,
                "a hole: {}",
                puzzle.label
            );
        }
    }
}

#[test]
fn sound_pieces_are_nowhere_thinner_than_the_clearance() {
    let sandbox = Sandbox::new();
    for case in cases(5, 16, 100) {
        let puzzle = sandbox.bake(
            &grey(case.width, case.height),
            &format!("{} --overlap 0", case.options),
        );
        for (id, sprite) in puzzle.sprites().iter().enumerate() {
            // A shrunken tab's own neck may be thinner, so tabs are left out, and what is left must hang together.
            let corners: Vec<_> = list(&puzzle.pieces()[id]["edges"])
                .iter()
                .map(|edge| point(&edge["start"]))
                .collect();
            let mut core = Region::of(&sprite.image, |pixel| pixel[3] >= 128)
                .eroded(0.04 * number(&puzzle.manifest["cell_size"]) - 0.5);
            core.keep(|x, y| {
                inside(
                    &corners,
                    [f64::from(sprite.x + x) + 0.5, f64::from(sprite.y + y) + 0.5],
                )
            });

            assert_eq!(
                core.parts()
                    .iter()
                    .filter(|&&size| size as f64
                        > 0.002 * number(&puzzle.manifest["cell_size"]).powi(2))
                    .count(),
                1,
                "piece {id}: {}",
                puzzle.label
            );
        }
    }
}

#[test]
fn crisp_from_16_to_4000_pixels_a_cell() {
    let sandbox = Sandbox::new();
    for (index, cell) in [16, 23, 40, 100, 333, 700, 1500, 1500, 4000]
        .into_iter()
        .enumerate()
    {
        let options = format!(
            "--grid 2x1 --bevel 0 --seed {cell} --masks {}",
            STYLES[index % 4]
        );
        let puzzle = sandbox.bake(&grey(2 * cell, cell), &options);
        let sprite = puzzle.image(&puzzle.pieces()[0]);
        let alpha = |x: i32, y: i32| f64::from(sprite.at(x, y)[3]) / 255.0;
        // The rim's length is the total of the alpha's gradient. A ramp one pixel wide holds a sixth of a × (1 - a) for each pixel of it.
        let (mut length, mut softness) = (0.0, 0.0);
        for (x, y, _) in sprite
            .pixels()
            .filter(|&(x, y, _)| x > cell as i32 / 2 && (1..cell as i32 - 1).contains(&y))
        {
            length +=
                (alpha(x + 1, y) - alpha(x - 1, y)).hypot(alpha(x, y + 1) - alpha(x, y - 1)) / 2.0;
            softness += alpha(x, y) * (1.0 - alpha(x, y));
        }
        let width = 6.0 * softness / length;
        assert!(
            (0.7..1.3).contains(&width),
            "the rim is {width} px wide: {}",
            puzzle.label
        );

        // Along a shoulder, each row's total alpha is where the rim lies. It must not wobble about its own course.
        let rim: Vec<f64> = (0..cell as i32 / 5)
            .map(|y| (0..2 * cell as i32).map(|x| alpha(x, y)).sum())
            .collect();
        let step = (cell as usize / 240).max(1);
        let wobble = rim
            .windows(2 * step + 1)
            .map(|near| (near[step] - (near[0] + near[2 * step]) / 2.0).abs())
            .fold(0.0, f64::max);
        assert!(
            wobble < 0.25,
            "the rim wobbles by {wobble} px: {}",
            puzzle.label
        );
    }
}

pub fn edge_codes(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    puzzle
        .pieces()
        .iter()
        .map(|piece| {
            list(&piece["edge_codes"])
                .iter()
                .map(|code| number(code) as u8)
                .collect()
        })
        .collect()
}

#[test]
fn no_false_fits() {
    let sandbox = Sandbox::new();
    let grids = [
        (2, 2),
        (2, 3),
        (5, 5),
        (25, 20),
        (20, 25),
        (22, 22),
        (2, 250),
        (250, 2),
        (40, 25),
        (2, 3000),
        (200, 200),
    ];
    let deals = grids
        .into_iter()
        .flat_map(|grid| ["random", "ribbon"].map(|tabs| (grid, tabs)));
    for (index, ((columns, rows), tabs)) in deals.enumerate() {
        let seed = index / 2;
        let options = format!(
            "--grid {columns}x{rows} --bevel 0 --tabs {tabs} --seed {seed} --masks {}",
            STYLES[seed % 4]
        );
        let puzzle = sandbox.bake(&grey(16 * columns, 16 * rows), &options);
        assert!(list(&puzzle.manifest["masks"]["spans"]).len() >= 36);
        let (mut pieces, mut corners) = (HashSet::new(), HashSet::new());
        for codes in edge_codes(&puzzle) {
            let kinds: Vec<_> = codes.iter().map(|code| code / 100).collect();
            let is_classic = kinds == [1, 2, 1, 2] || kinds == [2, 1, 2, 1];
            assert!(
                tabs == "random" || kinds.contains(&0) || is_classic,
                "{}",
                puzzle.label
            );
            let turned = |by: usize| [&codes[by..], &codes[..by]].concat();
            assert!(
                pieces.insert((0..4).map(turned).min()),
                "{codes:?} twice: {}",
                puzzle.label
            );
            for corner in (0..4)
                .map(turned)
                .filter(|codes| columns * rows <= 500 && codes[0] != 0 && codes[1] != 0)
            {
                assert!(
                    corners.insert((corner[0], corner[1])),
                    "{corner:?} twice: {}",
                    puzzle.label
                );
            }
        }
    }
}

#[test]
fn the_bevel_shows_on_both_sides_of_a_seam_in_either_order() {
    let sprites = Sandbox::new()
        .bake(&grey(200, 100), "--grid 2x1 --groove 0")
        .sprites();
    for order in [[0, 1], [1, 0]] {
        let solved = draw(grey(200, 100), order.map(|id| &sprites[id]));
        for y in (6..20).chain(80..94) {
            let across = || (85..115).map(|x| solved[(x, y)][0]);
            assert!(
                across().min() < Some(128 - 15) && across().max() > Some(128 + 15),
                "row {y}: {:?}",
                across().collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn sprites_have_a_margin_and_carry_colour_into_it() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(6));
    for case in cases(6, 6, 20) {
        let picture = dice.noise(case.width, case.height);
        let puzzle = sandbox.bake(
            &picture,
            &format!(
                "{} --bevel 0 --overlap {}",
                case.options,
                dice.pick(&[0.0, 1.0, 2.5])
            ),
        );
        for sprite in puzzle.sprites() {
            let shown: Vec<_> = Region::of(&sprite.image, |pixel| pixel[3] > 0)
                .points()
                .collect();
            let (xs, ys) = (
                || shown.iter().map(|point| point.0),
                || shown.iter().map(|point| point.1),
            );
            let (width, height) = (sprite.image.width() as i32, sprite.image.height() as i32);
            assert_eq!(
                [xs().min(), ys().min(), xs().max(), ys().max()],
                [2, 2, width - 3, height - 3].map(Some),
                "{}",
                puzzle.label
            );
            for (x, y, pixel) in sprite.pixels() {
                let near = (-4..=4)
                    .flat_map(|v| (-4..=4).map(move |u| (u, v)))
                    .filter(|&(u, v)| sprite.at(x + u, y + v)[3] > 0);
                let [red, green, blue, _] = picture[(
                    x.clamp(0, case.width as i32 - 1) as u32,
                    y.clamp(0, case.height as i32 - 1) as u32,
                )]
                    .0;
                match near.map(|(u, v)| u * u + v * v).min() {
                    Some(0..=4) => assert_eq!(
                        pixel[..3],
                        [red, green, blue],
                        "({x}, {y}): {}",
                        puzzle.label
                    ),
                    Some(5..=13) => {}
                    _ => assert_eq!(pixel, [0; 4], "({x}, {y}): {}", puzzle.label),
                }
            }
        }
    }
}

#[test]
fn a_negative_overlap_leaves_a_gap_of_that_width() {
    let puzzle = Sandbox::new().bake(&grey(400, 200), "--grid 2x1 --overlap -3");
    let covered: f64 = puzzle
        .sprites()
        .iter()
        .flat_map(Sprite::pixels)
        .filter(|pixel| pixel.1 == 0)
        .map(|pixel| f64::from(pixel.2[3]) / 255.0)
        .sum();
    assert!((covered - 394.0).abs() < 0.2, "{covered}");
}
