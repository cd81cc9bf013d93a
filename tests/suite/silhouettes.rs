//! Puzzles in the shape of a picture with a transparent background.

use crate::lattices::assert_sides_pair_up;
use crate::pixels::{Region, area, draw, inside, is_simple};
use crate::sandbox::{Dice, LATTICES, Sandbox, Sprite, list, open, project, ring};
use image::{Rgba, RgbaImage};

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

#[test]
fn no_visible_pixel_is_lost_and_no_piece_is_empty_or_a_crumb() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    for round in 0..32 {
        let softness = [0.01, 1.0, 1.0, 14.0][round / 4 % 4];
        let picture = blobs(&mut dice, softness);
        let pieces = dice.pick(&[2, 9, 25, 50]);
        let puzzle = sandbox.bake(
            &picture,
            &format!(
                "--pieces {pieces} --lattice {} --seed {round} --bevel 0 --silhouette on",
                LATTICES[round % 4]
            ),
        );
        let sprites = puzzle.sprites();
        let clear = RgbaImage::new(picture.width(), picture.height());
        assert_eq!(
            first_loss(&draw(clear, dice.shuffled(&sprites)), &picture),
            None,
            "{}",
            puzzle.label
        );
        assert!(
            pieces < 50 || sprites.len().abs_diff(pieces) * 10 <= pieces,
            "{} pieces: {}",
            sprites.len(),
            puzzle.label
        );
        assert_sides_pair_up(&puzzle);

        let areas: Vec<usize> = sprites
            .iter()
            .map(|sprite| {
                sprite
                    .pixels()
                    .filter(|(_, _, pixel)| pixel[3] > 63)
                    .count()
            })
            .collect();
        let mut sorted = areas.clone();
        sorted.sort_unstable();
        for ((piece, sprite), area) in puzzle.pieces().iter().zip(&sprites).zip(areas) {
            let neighbors: Vec<_> = list(&piece["edges"])
                .iter()
                .filter_map(|edge| edge["neighbor"].as_u64())
                .collect();
            let place = format!("piece {}: {}", piece["id"], puzzle.label);
            assert!(
                area > 0 && (neighbors.is_empty() || area * 4 > sorted[(sorted.len() - 1) / 2]),
                "a crumb, {place}"
            );
            assert!(
                neighbors.is_empty()
                    || list(&piece["edges"])
                        .iter()
                        .any(|edge| edge["kind"] != "flat"),
                "loose, {place}"
            );
            assert!(
                neighbors
                    .iter()
                    .all(|&other| touch(sprite, &sprites[other as usize])),
                "a neighbour out of reach, {place}"
            );
            assert_eq!(
                Region::of(&sprite.image, |pixel| pixel[3] > 0)
                    .parts()
                    .iter()
                    .filter(|&&size| size > 30)
                    .count()
                    .max(1),
                1,
                "in parts, {place}"
            );
        }
    }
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
fn an_islet_stands_alone_a_piece_may_have_a_hole_and_the_rim_is_bevelled() {
    let mut picture = open(project("fixtures/island.png"));
    picture
        .pixels_mut()
        .for_each(|pixel| *pixel = Rgba([128, 128, 128, pixel[3]]));
    picture[(3, 3)][3] = 200;
    let puzzle = Sandbox::new().bake(&picture, "--grid 1 --layers back,mask --groove 0");
    let sprites = puzzle.sprites();
    assert_eq!(sprites.len(), 2);
    let (island, islet) = if sprites[0].at(255, 35)[3] == 0 {
        (0, 1)
    } else {
        (1, 0)
    };
    assert_eq!(
        [island, islet].map(|id| list(&puzzle.pieces()[id]["edges"]).len()),
        [2, 1]
    );
    assert_eq!(
        sprites[island].at(3, 3)[3],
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
fn every_scale_keeps_all_of_its_own_pixels_and_noise_does_no_harm() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(2));
    let mut confetti = dice.noise(200, 160);
    confetti
        .pixels_mut()
        .for_each(|pixel| pixel[3] = if pixel[0] < 90 { 0 } else { 255 });
    for (picture, options) in [
        (blobs(&mut dice, 1.0), "--pieces 6 --scale 0.6"),
        (confetti, "--grid 3"),
    ] {
        let whole = draw(
            RgbaImage::new(500, 400),
            &sandbox
                .bake(&picture, &format!("{options} --bevel 0 --silhouette off"))
                .sprites(),
        );
        let shaped = draw(
            RgbaImage::new(500, 400),
            &sandbox
                .bake(&picture, &format!("{options} --bevel 0 --silhouette on"))
                .sprites(),
        );
        assert!(whole == shaped, "{options}");
    }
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
        let (lattice, style) = (LATTICES[round % 4], crate::sandbox::STYLES[round / 4]);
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
