//! `--quality`.

use crate::sandbox::{Sandbox, open, project};

fn with_photo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save(
        "photo.png",
        &image::imageops::thumbnail(&open(project("fixtures/photo.jpg")), 650, 650),
    );
    sandbox
}

#[test]
fn alpha_and_data_stay_exact_and_the_rim_gets_no_fringe() {
    let sandbox = with_photo();
    let options = "photo.png --grid 4 --bevel 0 --export atlas,runtime --layers normal,sdf,mask";
    sandbox.succeed(&format!("{options} -o exact"));
    sandbox.succeed(&format!("{options} -o lossy --quality 85"));
    let (exact, lossy) = (sandbox.puzzle("exact"), sandbox.puzzle("lossy"));
    for name in ["normal", "sdf", "mask"] {
        assert!(
            exact
                .layer(name)
                .iter()
                .zip(lossy.layer(name))
                .all(|(a, b)| a.image == b.image),
            "{name}"
        );
    }
    let pages = ["exact/atlas/0000.png", "lossy/atlas/0000.webp"];
    assert!(sandbox.read(pages[1]).len() * 4 < sandbox.read(pages[0]).len());
    let [exact_page, lossy_page] = pages.map(|page| open(sandbox.path(page)));
    assert!(
        exact_page
            .pixels()
            .zip(lossy_page.pixels())
            .all(|(a, b)| a[3] == b[3])
    );

    // A rim is no worse than the same pixels of the whole picture at that quality.
    let whole = open(sandbox.path("lossy/runtime/picture.webp"));
    let (mut count, mut bias, mut error, mut usual_error) = (0.0, 0.0, 0.0, 0.0);
    for (exact, lossy) in exact.sprites().iter().zip(lossy.sprites()) {
        for (x, y, pixel) in exact
            .pixels()
            .filter(|(_, _, pixel)| (1..255).contains(&pixel[3]))
        {
            assert_eq!(lossy.at(x, y)[3], pixel[3]);
            for at in 0..3 {
                let off = |level: u8| f64::from(level) - f64::from(pixel[at]);
                count += 1.0;
                bias += off(lossy.at(x, y)[at]);
                error += off(lossy.at(x, y)[at]).abs();
                usual_error += off(whole[(x as u32, y as u32)][at]).abs();
            }
        }
    }
    assert!(
        bias.abs() < count && error < usual_error + 2.0 * count,
        "{bias}, {error} and {usual_error} over {count}"
    );
}

#[test]
fn each_reader_gets_a_format_that_it_takes() {
    let sandbox = with_photo();
    for (exports, picture) in [
        ("runtime,gltf", "runtime/picture.webp"),
        ("runtime,gltf,unity", "runtime/picture.jpg"),
    ] {
        sandbox.succeed(&format!(
            "photo.png --quality 80 --no-pieces --export {exports} -o out"
        ));
        assert_eq!(
            sandbox.puzzle("out").manifest["runtime"]["picture"],
            picture
        );
        assert_eq!(open(sandbox.path(&format!("out/{picture}"))).width(), 650);
        assert!(String::from_utf8_lossy(&sandbox.read("out/puzzle.glb")).contains("image/jpeg"));
    }
    for wrong in ["85 --export unity", "85 --format png", "0", "101"] {
        sandbox
            .run(&format!("photo.png --quality {wrong}"))
            .expect(2, &["--quality"]);
    }
}

#[test]
fn a_check_compares_the_decoded_pixels() {
    let sandbox = with_photo();
    sandbox.succeed("photo.png --grid 2 --quality 85 -j 1");
    sandbox.succeed("photo.png --grid 2 --quality 85 --check -j 3");
    sandbox
        .run("photo.png --grid 2 --quality 80 --check")
        .expect(1, &["0000.webp"]);
    sandbox.succeed("photo.png --grid 2 --quality 80 --check --tolerance 255");
}
