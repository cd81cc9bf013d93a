//! The promise that the per-pixel recipe of `docs/masks.md` gives the baked sprite.

use crate::pixels::bilinear;
use crate::promises::edge_codes;
use crate::sandbox::{Puzzle, STYLES, Sandbox, grey, number, open, project};

/// The per-pixel recipe of `docs/masks.md`: coverage, and light in levels.
fn recipe(
    atlases: &[image::RgbaImage; 3],
    codes: &[u8],
    [mut u, mut v]: [f64; 2],
    light: f64,
) -> (f64, f64) {
    let tile = atlases[0].width();
    let (mut coverage, mut shade, mut angle) = (1.0, 0.0, light.to_radians());
    for &code in codes {
        let (atlas, theme) = (&atlases[usize::from(code / 100)], u32::from(code % 100));
        let (left, top) = (
            theme % (atlas.width() / tile) * tile,
            theme / (atlas.width() / tile) * tile,
        );
        let within = |at: i32| at.clamp(0, tile as i32 - 1) as u32;
        let channel = |index: usize| {
            bilinear(u * f64::from(tile), v * f64::from(tile), |x, y| {
                atlas[(left + within(x), top + within(y))][index].into()
            })
        };
        coverage *= channel(0) / 255.0;
        shade += (channel(1) - 128.0) * (angle - 135f64.to_radians()).cos()
            + (channel(2) - 128.0) * (angle - 45f64.to_radians()).cos();
        (u, v, angle) = (v, 1.0 - u, angle + 90f64.to_radians());
    }
    (coverage, shade)
}

/// The largest difference from the recipe, off the rim, on a grey picture.
pub fn worst_against_recipe(puzzle: &Puzzle, masks: &std::path::Path) -> f64 {
    let atlases = ["flat", "tab", "blank"].map(|name| open(masks.join(format!("{name}.png"))));
    let (width, height) = puzzle.size();
    let [bevel, light, cell] =
        ["bevel", "light", "cell_size"].map(|name| number(&puzzle.manifest[name]));
    // The rim is a pixel and the overlap, or the texels that filtering mixes, whichever is wider.
    let rim = (cell * 5.0 / 3.0 / f64::from(atlases[0].width())).max(2.0) * 1.5;
    let (mut worst, mut strongest) = (0.0f64, 0.0f64);
    for (piece, codes) in puzzle.pieces().iter().zip(edge_codes(puzzle)) {
        let [left, bottom, across, down] =
            ["x", "y", "width", "height"].map(|name| number(&piece["uv"][name]));
        let at = |x: f64, y: f64| {
            recipe(
                &atlases,
                &codes,
                [
                    (x / f64::from(width) - left) / across,
                    1.0 - (1.0 - y / f64::from(height) - bottom) / down,
                ],
                light,
            )
        };
        for (x, y, pixel) in puzzle.image(piece).pixels() {
            let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
            let (coverage, shade) = at(x, y);
            let (alpha_off, level_off) = (
                (f64::from(pixel[3]) - 255.0 * coverage).abs(),
                (f64::from(pixel[0]) - (128.0 + bevel * shade).clamp(0.0, 255.0)).abs(),
            );
            let off = alpha_off.max(level_off * coverage);
            let around =
                (0..16).map(|step| (f64::from(step) * std::f64::consts::TAU / 16.0).sin_cos());
            if off > worst
                && around.into_iter().all(|(sine, cosine)| {
                    (at(x + rim * cosine, y + rim * sine).0 - coverage).abs() < 0.01
                })
            {
                worst = off;
            }
            strongest = strongest.max(shade.abs() * coverage);
        }
    }
    assert!(strongest > 30.0, "the masks have a bevel to compare");
    worst
}

#[test]
fn one_picture_by_both_routes() {
    let sandbox = Sandbox::new();
    for (index, (cell, look)) in [
        (240, ""),
        (100, "--light 20"),
        (171, "--bevel 0.5"),
        (400, "--light 270"),
        (64, ""),
        (520, ""),
    ]
    .into_iter()
    .enumerate()
    {
        let style = STYLES[index % 4];
        let puzzle = sandbox.bake(
            &grey(3 * cell, 2 * cell),
            &format!("--grid 3x2 --no-trim --seed {index} --masks {style} {look}"),
        );
        let worst = worst_against_recipe(&puzzle, &project(&format!("masks/{style}")));
        assert!(worst <= 3.0, "{worst} levels off: {}", puzzle.label);
    }
}
