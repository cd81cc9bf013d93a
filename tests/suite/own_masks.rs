//! Mask sets as artists paint and save them.

use crate::mask_sets::FILES;
use crate::pixels::{draw, mean_difference};
use crate::promises::worst_leak;
use crate::recipe::worst_against_recipe;
use crate::sandbox::{Dice, Sandbox, Sprite, grey, list, number, open};
use image::{DynamicImage, Rgba, RgbaImage, imageops};

/// A 2×2 atlas with 210 px tiles in `clean`, and a changed copy in `set`.
fn repainted(change: impl Fn(&str, RgbaImage) -> DynamicImage) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed("masks --themes 4 --tile-size 210 --bevel-width 0.08 -o clean");
    std::fs::create_dir(sandbox.path("set")).unwrap();
    for file in FILES {
        change(file, open(sandbox.path(&format!("clean/{file}"))))
            .save(sandbox.path(&format!("set/{file}")))
            .unwrap();
    }
    sandbox
}

fn each_texel(mut atlas: RgbaImage, change: impl Fn(u32, u32, [u8; 4]) -> [u8; 4]) -> DynamicImage {
    atlas
        .enumerate_pixels_mut()
        .for_each(|(x, y, texel)| texel.0 = change(x, y, texel.0));
    atlas.into()
}

fn only(
    wanted: &'static str,
    change: impl Fn(RgbaImage) -> DynamicImage,
) -> impl Fn(&str, RgbaImage) -> DynamicImage {
    move |file, atlas| {
        if file == wanted {
            change(atlas)
        } else {
            atlas.into()
        }
    }
}

fn moved(atlas: &RgbaImage, right: i32, down: i32) -> DynamicImage {
    let within = |at: u32, by: i32| at / 210 * 210 + (at as i32 % 210 - by).clamp(0, 209) as u32;
    each_texel(atlas.clone(), |x, y, _| {
        atlas[(within(x, right), within(y, down))].0
    })
}

#[test]
fn masks_as_artists_save_them_bake_like_the_clean_ones() {
    let black_outside = |_: &str, atlas| {
        each_texel(atlas, |_, _, [r, g, b, a]| {
            [
                r,
                (u32::from(g) * u32::from(r) / 255) as u8,
                (u32::from(b) * u32::from(r) / 255) as u8,
                a,
            ]
        })
    };
    let specks = |x: u32, y: u32, texel: [u8; 4]| match (x % 210 / 2, y % 210 / 2) {
        (10, 5) | (25, 19) => [255; 4],
        (50, 70) | (30, 28) => [0, 0, 0, 255],
        _ => texel,
    };
    // Each with how far its line may stray, in texels, and its light, in levels on average.
    let cases = [
        (
            "16 bits",
            repainted(|_, atlas| DynamicImage::from(atlas).into_rgb16().into()),
            0.0,
            0.0,
        ),
        ("black outside", repainted(black_outside), 0.0, 0.05),
        (
            "alpha",
            repainted(|_, atlas| each_texel(atlas, |_, _, [r, g, b, _]| [255, g, b, r])),
            0.0,
            0.0,
        ),
        (
            "neutral at 127",
            repainted(|_, atlas| each_texel(atlas, |_, _, [r, g, b, a]| [r, g - 1, b - 1, a])),
            0.0,
            0.0,
        ),
        (
            "specks",
            repainted(|_, atlas| each_texel(atlas, specks)),
            0.0,
            0.05,
        ),
        (
            "hard edges",
            repainted(|_, atlas| {
                each_texel(atlas, |_, _, [r, g, b, a]| {
                    if r > 127 {
                        [255, g, b, a]
                    } else {
                        [0, 0, 0, a]
                    }
                })
            }),
            0.3,
            0.5,
        ),
        (
            "soft edges",
            repainted(|_, atlas| {
                let blurred = imageops::blur(&atlas, 1.2);
                each_texel(atlas, |x, y, [_, g, b, a]| [blurred[(x, y)][0], g, b, a])
            }),
            0.1,
            0.5,
        ),
        (
            "a blank that misses",
            repainted(only("blank.png", |atlas| moved(&atlas, 2, 1))),
            0.0,
            1.5,
        ),
    ];
    for (name, sandbox, stray, levels) in cases {
        let [clean, found] = ["clean", "set"].map(|set| {
            sandbox
                .bake(
                    &grey(756, 756),
                    &format!("--grid 2 --overlap 0 --groove 0 --masks {set}"),
                )
                .sprites()
        });
        for (clean, found) in clean.iter().zip(&found) {
            let moved: f64 = clean
                .pixels()
                .map(|(x, y, pixel)| f64::from(pixel[3].abs_diff(found.at(x, y)[3])) / 255.0)
                .sum();
            // Two sides, each about 1.5 cells long, at three pixels to a texel.
            assert!(
                moved / (3.0 * 378.0) / 3.0 <= stray,
                "{name}: the line strays by {}",
                moved / (9.0 * 378.0)
            );
        }
        let solved = |sprites: &[Sprite]| draw(grey(756, 756), sprites);
        let off = mean_difference(&solved(&clean), &solved(&found));
        assert!(off <= levels, "{name}: the light is {off} off");
    }
}

#[test]
fn a_palette_and_very_large_tiles_work() {
    let sandbox = repainted(|_, atlas| atlas.into());
    for file in FILES {
        let atlas = open(sandbox.path(&format!("set/{file}")));
        let palette: Vec<u8> = (0..=255).flat_map(|red| [red, 128, 128]).collect();
        let mut encoder = png::Encoder::new(
            std::fs::File::create(sandbox.path(&format!("set/{file}"))).unwrap(),
            atlas.width(),
            atlas.height(),
        );
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&atlas.pixels().map(|texel| texel[0]).collect::<Vec<_>>())
            .unwrap();
    }
    let [clean, found] = ["clean --bevel 0", "set --groove 0"].map(|set| {
        sandbox
            .bake(&grey(300, 300), &format!("--grid 2 --masks {set}"))
            .sprites()
            .remove(0)
            .image
    });
    assert!(clean == found);

    sandbox.succeed("masks --themes 2 --tile-size 2000 -o large");
    let puzzle = sandbox.bake(&grey(400, 400), "--grid 2 --no-trim --masks large");
    assert_eq!(puzzle.manifest["masks"]["tile_size"], 2000);
    assert!(worst_against_recipe(&puzzle, &sandbox.path("large")) <= 3.0);
}

#[test]
fn a_set_that_cannot_work_is_refused_with_the_file_the_theme_and_the_remedy() {
    let resized =
        |width, height| move |_: RgbaImage| DynamicImage::from(RgbaImage::new(width, height));
    let swapped = |atlas: RgbaImage| {
        each_texel(atlas.clone(), |x, y, texel| {
            if y < 210 {
                texel
            } else {
                atlas[((x + 210) % 420, y)].0
            }
        })
    };
    let sunk = |atlas: RgbaImage| {
        each_texel(atlas, |x, y, texel| {
            if (350..420).contains(&x) && y < 52 {
                [0, 0, 0, 255]
            } else {
                texel
            }
        })
    };
    let tall = |atlas: RgbaImage| {
        each_texel(atlas, |x, y, texel| {
            if (100..110).contains(&x) && y < 42 {
                [255; 4]
            } else {
                texel
            }
        })
    };
    // A square tab near the corner, and its true partner.
    let crowded = |file: &str, atlas: RgbaImage| {
        let inside = |x: u32, y: u32| y >= 42 || ((50..160).contains(&x) && y >= 10);
        let texel = |inside: bool| [255 * u8::from(inside), 128, 128, 255];
        each_texel(atlas, |x, y, old| match file {
            "tab.png" => texel(inside(x % 210, y % 210)),
            "blank.png" => texel(y % 210 > 83 || !inside(209 - x % 210, 83 - y % 210)),
            _ => old,
        })
    };
    let cases: [(Sandbox, &[&str]); 9] = [
        (
            repainted(only("tab.png", resized(400, 420))),
            &["tab.png", "does not divide", "multiple of 210"],
        ),
        (
            repainted(only("blank.png", resized(210, 420))),
            &["blank.png", "210x420", "one blank for each tab"],
        ),
        (
            repainted(only("flat.png", resized(210, 200))),
            &["flat.png", "square"],
        ),
        (
            repainted(|file, atlas| {
                if file == "flat.png" {
                    atlas.into()
                } else {
                    resized(1680, 1680)(atlas)
                }
            }),
            &["tab.png", "64 themes", "56"],
        ),
        (
            repainted(only("flat.png", |atlas| moved(&atlas, 0, 20))),
            &["flat.png", "baseline", "row 42"],
        ),
        (
            repainted(only("blank.png", swapped)),
            &["blank.png", "theme 2 (row 2, column 1)", "partner", "180°"],
        ),
        (
            repainted(only("tab.png", sunk)),
            &["tab.png", "theme 1", "right corner", "(168, 42)"],
        ),
        (
            repainted(only("tab.png", tall)),
            &["tab.png", "theme 0", "out of its tile"],
        ),
        (
            repainted(crowded),
            &["tab.png", "theme 0", "would cross", "diagonals"],
        ),
    ];
    for (sandbox, phrases) in cases {
        sandbox.run("masks --check set").expect(3, phrases);
        sandbox.save("photo.png", &grey(200, 200));
        sandbox.run("photo.png --masks set").expect(3, phrases);
        assert!(!sandbox.path("photo-pieces").exists());
    }
}

#[test]
fn scribbled_masks_are_refused_or_baked_and_never_crash() {
    let (sandbox, mut dice) = (Sandbox::with_photo(), Dice::new(2));
    sandbox.succeed("masks --themes 1 --tile-size 150 -o clean");
    let mut accepted = 0;
    for _ in 0..crate::hard_use::rounds(60) {
        let mut tab = open(sandbox.path("clean/tab.png"));
        for _ in 0..dice.roll(1, 8) {
            let blot = RgbaImage::from_pixel(
                dice.roll(1, 25),
                dice.roll(1, 12),
                Rgba([dice.pick(&[0, 255, 255, 127]), 0, 255, 255]),
            );
            imageops::replace(
                &mut tab,
                &blot,
                dice.roll(15, 125).into(),
                dice.roll(0, 45).into(),
            );
        }
        let partner = |x: u32, y: u32| {
            Rgba([
                if y < 60 {
                    255 - tab[(149 - x, 59 - y)][0]
                } else {
                    255
                },
                128,
                128,
                255,
            ])
        };
        sandbox.save("set/blank.png", &RgbaImage::from_fn(150, 150, partner));
        sandbox.save("set/tab.png", &tab);
        sandbox.write("set/flat.png", sandbox.read("clean/flat.png"));
        let ran = sandbox.run("photo.png --grid 3x2 --masks set -o out");
        if ran.code == Some(0) {
            accepted += 1;
            assert!(worst_leak(&sandbox.puzzle("out"), 1.0, [0.5, 0.5]) <= 0.02);
        } else {
            ran.expect(3, &["set", "Repaint"]);
        }
    }
    assert!(accepted > 10);
}
#[test]
fn with_few_themes_false_fits_are_as_rare_as_the_set_allows() {
    let sandbox = repainted(|_, atlas| atlas.into());
    let puzzle = sandbox.bake(&grey(200, 160), "--grid 10x8 --masks set");
    let codes = puzzle.pieces().iter().map(|piece| {
        list(&piece["edge_codes"])
            .iter()
            .map(|code| number(code) as u8)
            .collect::<Vec<_>>()
    });
    let distinct: std::collections::HashSet<_> = codes
        .map(|codes| (0..4).map(|by| [&codes[by..], &codes[..by]].concat()).min())
        .collect();
    assert_eq!(distinct.len(), 80);
}
