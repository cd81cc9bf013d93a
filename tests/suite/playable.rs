//! Any silhouette gives a cut that can be played.

use crate::lattices::assert_sides_pair_up;
use crate::pixels::{Region, area, draw, inside, is_simple};
use crate::sandbox::{Dice, LATTICES, Puzzle, STYLES, Sandbox, Sprite, list, ring};
use crate::silhouettes::first_loss;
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

fn touch(a: &Sprite, b: &Sprite) -> bool {
    a.pixels().any(|(x, y, pixel)| {
        pixel[3] > 0 && (0..25).any(|near| b.at(x + near % 5 - 2, y + near / 5 - 2)[3] > 0)
    })
}

/// The rules for settled cuts in `docs/promises.md`, for a bake with outlines.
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
            LATTICES[round % 6],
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

#[test]
fn a_grainy_edge_makes_no_specks_and_every_outline_and_mesh_is_sound() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(3));
    for round in 0..16 {
        let mut picture = dice.noise(500, 400);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let depth = 190.0 - (f64::from(x) * 0.8 - 200.0).hypot(f64::from(y) - 200.0);
            pixel[3] = (depth * 5.0 + (f64::from(pixel[0]) - 128.0) * depth.clamp(0.0, 0.7)) as u8;
        }
        let (lattice, style) = (LATTICES[round % 6], STYLES[round / 4]);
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
            assert!(is_simple(&outline), "piece {id}: {}", puzzle.label);
            assert!(glb.is_closed(id), "mesh {id}: {}", puzzle.label);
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
