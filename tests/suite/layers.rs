//! What each layer, the outline, the scales and the image formats mean.

use crate::pixels::{Region, draw, mean_difference};
use crate::promises::worst_leak;
use crate::sandbox::{Dice, LATTICES, Sandbox, Sprite, grey, list, number, open};
use image::{Rgba, RgbaImage};

#[test]
fn the_normal_map_lit_from_the_default_direction_is_the_baked_bevel() {
    let sandbox = Sandbox::new();
    for lattice in LATTICES {
        let options = format!("--pieces 7 --lattice {lattice} --layers normal --groove 0");
        let sprites = sandbox.bake(&grey(600, 400), &options).sprites();
        // The map does not depend on the baked light.
        let normals = sandbox
            .bake(&grey(600, 400), &format!("{options} --bevel 0 --light 10"))
            .layer("normal");
        let mut steepest = 0.0f64;
        for (sprite, normal) in sprites.iter().zip(&normals) {
            assert_eq!(
                (sprite.x, sprite.y, sprite.image.dimensions()),
                (normal.x, normal.y, normal.image.dimensions())
            );
            for (x, y, pixel) in sprite.pixels().filter(|(_, _, pixel)| pixel[3] > 0) {
                let [right, up, out, _] = normal.at(x, y).map(|level| f64::from(level) - 128.0);
                assert!(
                    (right.hypot(up).hypot(out) - 127.0).abs() < 1.5,
                    "not a unit vector at ({x}, {y})"
                );
                let light = (up - right) * 0.5f64.sqrt();
                // Only in the very tip of a corner does the summed slope pass what a normal can hold.
                assert!(
                    right.hypot(up) > 125.0 || (128.0 + light - f64::from(pixel[0])).abs() <= 1.5,
                    "({x}, {y}) on {lattice}"
                );
                steepest = steepest.max(light);
            }
        }
        assert!(steepest > 60.0 && normals[0].image.pixels().all(|pixel| pixel[3] == 255));
    }
}

/// The total alpha, its centre, and its variance along x.
fn moments(sprite: &Sprite) -> (f64, [f64; 2], f64) {
    let sum = |of: &dyn Fn(f64, f64) -> f64| {
        sprite
            .pixels()
            .map(|(x, y, pixel)| of(x.into(), y.into()) * f64::from(pixel[3]))
            .sum::<f64>()
    };
    let mass = sum(&|_, _| 1.0);
    let centre = [sum(&|x, _| x) / mass, sum(&|_, y| y) / mass];
    (mass, centre, sum(&|x, _| (x - centre[0]).powi(2)) / mass)
}

#[test]
fn the_shadow_is_the_shape_moved_blurred_and_tinted_and_never_clipped() {
    let sandbox = Sandbox::new();
    for blur in [0.0, 6.0, 40.0, 100.0] {
        let puzzle = sandbox.bake(
            &grey(200, 200),
            &format!("--grid 2 --shadow-offset -7,12 --shadow-blur {blur} --shadow-color 102030c0"),
        );
        for (sprite, shadow) in puzzle.sprites().iter().zip(puzzle.layer("shadow")) {
            let (piece, cast) = (moments(sprite), moments(&shadow));
            assert!(
                (cast.0 / piece.0 - 192.0 / 255.0).abs() < 0.004,
                "{piece:?} {cast:?}"
            );
            assert!(
                (cast.1[0] - piece.1[0] + 7.0).abs() < 0.1
                    && (cast.1[1] - piece.1[1] - 12.0).abs() < 0.1
            );
            assert!(
                ((cast.2 - piece.2).max(0.0).sqrt() - blur / 2.0).abs() < 0.3 + 0.03 * blur,
                "{piece:?} {cast:?}"
            );
            let (width, height) = shadow.image.dimensions();
            let on_edge = |x: u32, y: u32| x == 0 || y == 0 || x == width - 1 || y == height - 1;
            assert!(
                shadow
                    .image
                    .enumerate_pixels()
                    .all(|(x, y, pixel)| pixel.0[..3] == [0x10, 0x20, 0x30]
                        && (pixel[3] == 0 || !on_edge(x, y)))
            );
        }
    }
    assert_eq!(
        sandbox
            .bake(&grey(400, 400), "--grid 2 --layers shadow")
            .manifest["layers"]["shadow"]["offset"],
        serde_json::json!([5, 5])
    );
}

#[test]
fn the_distance_field_measures_from_the_cut() {
    let sandbox = Sandbox::new();
    let sprites = sandbox
        .bake(&grey(400, 300), "--pieces 5 --lattice hex --overlap 0")
        .sprites();
    let puzzle = sandbox.bake(&grey(400, 300), "--pieces 5 --lattice hex --layers sdf");
    let range = number(&puzzle.manifest["layers"]["sdf"]["range"]);
    for (sprite, field) in sprites.iter().zip(puzzle.layer("sdf")) {
        let reach = range as i32 + 2;
        for (x, y, pixel) in field.pixels().step_by(11) {
            let inside = sprite.at(x, y)[3] > 127;
            let others = (-reach..=reach)
                .flat_map(|v| (-reach..=reach).map(move |u| (u, v)))
                .filter(|&(u, v)| (sprite.at(x + u, y + v)[3] > 127) != inside);
            let distance = others
                .map(|(u, v)| f64::from(u).hypot(v.into()) - 0.5)
                .fold(range, f64::min)
                * if inside { 1.0 } else { -1.0 };
            assert!(
                ((f64::from(pixel[0]) - 128.0) / 128.0 * range - distance).abs() < 1.0,
                "({x}, {y}): {} for {distance}",
                pixel[0]
            );
        }
        assert!(
            field
                .image
                .rows()
                .next()
                .unwrap()
                .all(|pixel| pixel[0] < 16),
            "the field fades out within its image"
        );
    }
}

#[test]
fn the_mask_is_the_shape_alone() {
    let sandbox = Sandbox::new();
    let sprites = sandbox.bake(&grey(200, 150), "--grid 3x2").sprites();
    for picture in [
        Dice::new(1).noise(200, 150),
        RgbaImage::from_pixel(200, 150, Rgba([9, 9, 9, 90])),
    ] {
        for (sprite, mask) in sprites.iter().zip(
            sandbox
                .bake(&picture, "--grid 3x2 --layers mask")
                .layer("mask"),
        ) {
            assert!(
                sprite
                    .pixels()
                    .all(|(x, y, pixel)| mask.at(x, y) == [pixel[3], pixel[3], pixel[3], 255])
            );
        }
    }
}

#[test]
fn the_back_is_the_mirrored_shape_and_assembles_when_turned_over() {
    let (sandbox, reverse) = (Sandbox::new(), Dice::new(2).noise(301, 200));
    sandbox.save("reverse.png", &reverse);
    for options in [
        "--grid 4x3",
        "--grid 4x3 --no-trim",
        "--pieces 9 --lattice voronoi",
    ] {
        let puzzle = sandbox.bake(
            &grey(301, 200),
            &format!("{options} --bevel 0 --back reverse.png"),
        );
        assert!(draw(RgbaImage::new(301, 200), &puzzle.layer("back")) == reverse);
        for (front, back) in puzzle.sprites().iter().zip(puzzle.layer("back")) {
            assert!(
                front
                    .pixels()
                    .all(|(x, y, pixel)| back.at(300 - x, y)[3] == pixel[3])
            );
        }
    }
    let solved = |options: &str| {
        draw(
            RgbaImage::new(200, 201),
            &sandbox
                .bake(&grey(200, 201), &format!("--grid 2 {options}"))
                .layer("back"),
        )
    };
    let gradient = solved("--bevel 0 --back rgb(0,0,200),#c80000");
    assert_eq!(
        [0, 100, 200].map(|y| gradient[(77, y)].0),
        [[0, 0, 200, 255], [100, 0, 100, 255], [200, 0, 0, 255]]
    );
    // Turned over, it is still lit from the upper left.
    let cardboard = solved("--layers back --groove 0");
    assert!(
        cardboard[(0, 50)][0] > cardboard[(20, 20)][0] + 20
            && cardboard[(199, 50)][0] + 20 < cardboard[(20, 20)][0]
    );
    // A picture of another shape is trimmed evenly, not squeezed.
    sandbox.save(
        "wide.png",
        &RgbaImage::from_fn(600, 201, |x, _| {
            Rgba(if (200..400).contains(&x) {
                [128, 128, 128, 255]
            } else {
                [255; 4]
            })
        }),
    );
    assert!(solved("--bevel 0 --back wide.png") == grey(200, 201));
}

#[test]
fn the_outline_is_as_wide_all_round_and_changes_no_alpha() {
    let sandbox = Sandbox::new();
    let black = RgbaImage::from_pixel(400, 400, Rgba([0, 0, 0, 255]));
    let plain = sandbox.bake(&black, "--grid 2 --bevel 0").sprites();
    for (stroked, plain) in sandbox
        .bake(&black, "--grid 2 --bevel 0 --outline 5 --outline-color red")
        .sprites()
        .iter()
        .zip(plain)
    {
        assert!(
            stroked
                .pixels()
                .all(|(x, y, pixel)| pixel[3] == plain.at(x, y)[3] && pixel[1] == 0)
        );
        let shape = Region::of(&stroked.image, |pixel| pixel[3] > 127);
        let (past_it, within_it) = (shape.eroded(6.4), shape.eroded(4.4));
        for (x, y) in shape.points() {
            let red = stroked.image[(x as u32, y as u32)][0];
            assert!(
                (red == 0 || !past_it.has(x, y)) && (red == 255 || within_it.has(x, y)),
                "({x}, {y}) is {red}"
            );
        }
    }
}

#[test]
fn each_scale_is_the_same_cut_drawn_afresh() {
    let sandbox = Sandbox::new();
    sandbox.save(
        "photo.png",
        &RgbaImage::from_fn(803, 601, |x, y| {
            Rgba([(x / 4) as u8, (y / 3) as u8, 99, 255])
        }),
    );
    for lattice in LATTICES {
        sandbox.succeed(&format!(
            "photo.png --pieces 20 --lattice {lattice} --scale 1,0.5,0.25 --bevel 0 -o out"
        ));
        let whole = sandbox.puzzle("out/1");
        for (name, size) in [("0.5", (402, 301)), ("0.25", (201, 150))] {
            let puzzle = sandbox.puzzle(&format!("out/{name}"));
            assert_eq!(puzzle.size(), size);
            for (small, large) in puzzle.pieces().iter().zip(whole.pieces()) {
                assert_eq!(small["edge_codes"], large["edge_codes"]);
                assert!(
                    list(&small["edges"])
                        .iter()
                        .zip(list(&large["edges"]))
                        .all(|(a, b)| a["tab_scale"] == b["tab_scale"])
                );
                assert!(
                    (number(&small["center"]["x"]) / f64::from(size.0)
                        - number(&large["center"]["x"]) / 803.0)
                        .abs()
                        < 1e-5
                );
            }
            assert!(worst_leak(&puzzle, 0.5, [0.4, 0.7]) <= 0.02);
            let expected = image::imageops::resize(
                &open(sandbox.path("photo.png")),
                size.0,
                size.1,
                image::imageops::Triangle,
            );
            assert!(
                mean_difference(
                    &draw(RgbaImage::new(size.0, size.1), &puzzle.sprites()),
                    &expected
                ) < 0.6
            );
        }
    }
}

#[test]
fn webp_holds_the_same_pixels_and_layers_come_only_when_asked_for() {
    let sandbox = Sandbox::with_photo();
    for format in ["png", "webp"] {
        sandbox.succeed(&format!(
            "photo.png --grid 2 --layers normal,shadow,sdf,mask,back,wall --format {format} -o {format}"
        ));
    }
    let images: Vec<_> = sandbox
        .files("webp")
        .into_keys()
        .filter(|name| name.ends_with(".webp"))
        .collect();
    assert_eq!(images.len(), 28);
    for name in images {
        assert!(
            open(sandbox.path(&format!("webp/{name}")))
                == open(sandbox.path(&format!("png/{}", name.replace("webp", "png")))),
            "{name}"
        );
    }
    sandbox.succeed("photo.png --grid 2 -o webp");
    assert!(sandbox.files("webp").len() == 5 && !sandbox.path("webp/normal").exists());
    assert_eq!(
        sandbox.read("webp/pieces/0001.png"),
        sandbox.read("png/pieces/0001.png")
    );
}

#[test]
fn walls_join_up_under_joined_pieces_and_show_only_at_the_foot() {
    let sandbox = Sandbox::new();
    let picture = crate::sandbox::grey(600, 400);
    let plain = sandbox.bake(&picture, "--pieces 6 --lattice hex").sprites();
    let puzzle = sandbox.bake(
        &picture,
        "--pieces 6 --lattice hex --layers wall,shadow --export godot,pixi",
    );
    assert!(
        plain
            .iter()
            .zip(puzzle.sprites())
            .all(|(a, b)| a.image == b.image)
    );
    let fall = [0, 1].map(|axis| number(&puzzle.manifest["layers"]["wall"]["offset"][axis]) as u32);
    assert!(fall[0] == 3 && (9..=10).contains(&fall[1]), "{fall:?}");

    let walls = crate::pixels::draw(image::RgbaImage::new(620, 420), &puzzle.layer("wall"));
    for x in fall[0]..600 {
        let column = || (0..420).map(|y| walls[(x, y)]);
        assert!(
            column()
                .take(400 + fall[1] as usize)
                .all(|pixel| pixel[3] == 255),
            "{x}"
        );
        assert!(
            column()
                .skip(400 + fall[1] as usize)
                .all(|pixel| pixel[3] == 0),
            "{x}"
        );
        let [liner, core] = [401, 407].map(|y| walls[(x, y)]);
        assert!(
            liner[2] > core[2] + 30 && core[0] > core[2] + 20,
            "{liner:?} and {core:?} at {x}"
        );
    }
    let scene = sandbox.text("out/puzzle.tscn");
    let height = |node: &str| {
        scene
            .split_once(&format!("[node name=\"{node}\""))
            .unwrap()
            .1
            .lines()
            .nth(1)
    };
    assert_eq!(
        ["Puzzle", "Shadow", "Wall"].map(height),
        ["z_index = 2", "z_index = -2", "z_index = -1"].map(Some)
    );
    assert!(sandbox.path("out/pixi-wall.json").exists());
}
