//! One small golden image for each behaviour, compared by decoded pixels.
//!
//! `UPDATE_GOLDEN=1 cargo test golden` rewrites those that differ, and still fails that run.

use crate::pixels::draw;
use crate::sandbox::{Sandbox, Sprite, number, open, project};
use image::{Rgba, RgbaImage, imageops};

/// Bakes a small copy of the photo, and lays its sprites, or one layer of them, out apart.
fn exploded(options: &str, layer: Option<&str>) -> RgbaImage {
    let sandbox = Sandbox::new();
    let puzzle = sandbox.bake(&open(project("fixtures/small.png")), options);
    let (width, height) = puzzle.size();
    let mut sheet = RgbaImage::new(2 * width + 40, 2 * height + 40);
    for piece in puzzle.pieces() {
        let Sprite { x, y, image } =
            puzzle.image(layer.map_or(piece, |layer| &piece["layers"][layer]));
        let across = number(&piece["center"]["x"]) as i32;
        let (left, top) = (
            x + if layer == Some("back") {
                width as i32 - across
            } else {
                across
            },
            y + number(&piece["center"]["y"]) as i32,
        );
        // Copied, not blended, so that the colour under the margin is held too.
        for (x, y, pixel) in image
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel.0 != [0; 4])
        {
            sheet.put_pixel(
                (20 + left + x as i32) as u32,
                (20 + top + y as i32) as u32,
                *pixel,
            );
        }
    }
    sheet
}

#[track_caller]
pub fn assert_golden(name: &str, actual: &RgbaImage) {
    let path = project(&format!("tests/golden/{name}.png"));
    let expected =
        image::open(&path).map_or_else(|_| RgbaImage::new(1, 1), |image| image.into_rgba8());
    if expected == *actual {
        return;
    }
    let (width, height) = (
        expected.width().max(actual.width()),
        expected.height().max(actual.height()),
    );
    let differs =
        |x: u32, y: u32| expected.get_pixel_checked(x, y) != actual.get_pixel_checked(x, y);
    let difference = RgbaImage::from_fn(width, height, |x, y| {
        Rgba(if differs(x, y) {
            [255, 0, 0, 255]
        } else {
            [255; 4]
        })
    });
    let mut sheet = RgbaImage::new(3 * width, height);
    for (index, image) in [&expected, &difference, actual].into_iter().enumerate() {
        imageops::replace(&mut sheet, image, index as i64 * i64::from(width), 0);
    }
    let shown = format!("{}/{name}.diff.png", env!("CARGO_TARGET_TMPDIR"));
    sheet.save(&shown).unwrap();
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        actual.save(&path).unwrap();
    }
    panic!("{name} differs from its golden image; {shown} shows expected, difference and actual");
}

macro_rules! goldens {
    ($($name:ident: $options:literal $(in $layer:literal)?;)+) => {$(
        #[test]
        fn $name() {
            assert_golden(stringify!($name), &exploded($options, None$(.or(Some($layer)))?));
        }
    )+};
}

goldens! {
    classic: "--grid 3x2";
    oblong_cells: "--grid 1x3 --seed 4";
    smallest_cells: "--grid 12x8";
    light_and_gap: "--grid 3x2 --light 300 --bevel 1.5 --overlap -2";
    untrimmed_without_bevel: "--grid 3x2 --no-trim --bevel 0";
    round: "--grid 3x2 --masks round";
    dovetail: "--grid 3x2 --masks dovetail";
    organic: "--grid 3x2 --masks organic";
    outline: "--grid 3x2 --outline 2 --outline-color white";
    normal: "--grid 3x2 --layers normal" in "normal";
    shadow: "--grid 3x2 --layers shadow" in "shadow";
    sdf: "--grid 3x2 --layers sdf" in "sdf";
    mask: "--grid 3x2 --layers mask" in "mask";
    back: "--grid 3x2 --back navy,orange" in "back";
    hex: "--pieces 7 --lattice hex";
    cairo: "--pieces 7 --lattice cairo";
    voronoi: "--pieces 7 --lattice voronoi";
    nudged: "--grid 3x2 --irregularity 1";
}

#[test]
fn solved() {
    let puzzle = Sandbox::new().bake(&open(project("fixtures/small.png")), "--grid 3x2 --seed 9");
    assert_golden("solved", &draw(RgbaImage::new(192, 128), &puzzle.sprites()));
}

#[test]
fn silhouette() {
    let puzzle = Sandbox::new().bake(&open(project("fixtures/island.png")), "--pieces 8");
    assert_golden(
        "silhouette",
        &draw(
            RgbaImage::new(puzzle.size().0, puzzle.size().1),
            &puzzle.sprites(),
        ),
    );
}
