//! Photos that are decoded, resized and let go a band at a time.

use crate::forms::solved;
use crate::sandbox::{LATTICES, Sandbox, open, project};
use image::DynamicImage;
use image::imageops::{FilterType, resize};

/// The fixture photo as RGB, which is decoded in bands, and as RGBA, which is decoded whole.
fn with_both_forms() -> Sandbox {
    let (sandbox, photo) = (Sandbox::new(), open(project("fixtures/photo.jpg")));
    let photo = resize(&photo, 500, 900, FilterType::Triangle);
    for folder in ["whole", "banded"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
    }
    sandbox.save("whole/photo.png", &photo);
    let banded = DynamicImage::from(photo).into_rgb8();
    banded.save(sandbox.path("banded/photo.png")).unwrap();
    sandbox
}

#[test]
fn a_photo_gives_the_same_pieces_in_bands_as_whole() {
    let sandbox = with_both_forms();
    let settings = [
        "--grid 1",
        "--pieces 300 --lattice voronoi --irregularity 1",
        "--grid 4x2 --no-trim --overlap 4 --layers shadow,back",
        "--pieces 20 --aspect 2:1 --focus 0.5,0.7",
        "--pieces 20 --max-size 400",
        "--pieces 20 --scale 0.7 --fit crop",
        "--pieces 6,20",
        "--pieces 20 --scale 1,0.5 --max-size 700",
        "--pieces 20 --scale 0.5,1",
        "--pieces 40 --shape heart --figures animals",
        "--pieces 20 --enlarge 2",
    ];
    for (index, options) in settings.iter().enumerate() {
        let [whole, banded, alone] =
            [("whole", 2), ("banded", 33), ("banded", 1)].map(|(photo, jobs)| {
                let out = format!("{index}-{jobs}");
                let ran = sandbox.succeed(&format!(
                    "{photo}/photo.png {options} -j {jobs} --json -o {out}"
                ));
                let mut files = sandbox.files(&out);
                files.retain(|name, _| !name.contains(".jigsaw-bake"));
                (
                    files,
                    ran.json()["bakes"][0]["featureless"].as_u64().unwrap(),
                )
            });
        assert!(
            whole.0.len() > 1 && whole == banded && whole == alone,
            "{options}"
        );
    }
}

#[test]
fn a_resized_picture_shows_no_sign_of_its_strips() {
    let sandbox = with_both_forms();
    let photo = open(sandbox.path("whole/photo.png"));
    for scale in [0.17, 0.43, 0.99, 1.5] {
        let baked = solved(
            &sandbox,
            &format!("banded/photo.png --grid 1 --scale {scale}"),
        );
        let expected = resize(&photo, baked.width(), baked.height(), FilterType::Lanczos3);
        for (y, (row, expected)) in baked.rows().zip(expected.rows()).enumerate() {
            let levels = row
                .zip(expected)
                .flat_map(|(a, b)| [0, 1, 2].map(|at| u32::from(a[at].abs_diff(b[at]))));
            let mean = f64::from(levels.sum::<u32>()) / f64::from(3 * baked.width());
            assert!(mean < 0.5, "row {y} at {scale} is {mean} levels off");
        }
    }
}

#[test]
fn a_bake_with_no_sprites_gives_the_rects_that_they_would_have() {
    let sandbox = with_both_forms();
    sandbox.write(
        "island.png",
        std::fs::read(project("fixtures/island.png")).unwrap(),
    );
    let lattices =
        LATTICES.map(|lattice| format!("banded/photo.png --pieces 70 --lattice {lattice}"));
    let others = [
        "banded/photo.png --overlap -3",
        "banded/photo.png --overlap 0",
        "banded/photo.png --no-trim",
        "island.png --pieces 8",
    ];
    for bake in lattices.iter().map(String::as_str).chain(others) {
        let [drawn, found] = ["", "--no-pieces"].map(|option| {
            sandbox.succeed(&format!("{bake} --export outlines {option} -o out"));
            let puzzle = sandbox.puzzle("out");
            puzzle
                .pieces()
                .iter()
                .map(|piece| piece["rect"].clone())
                .collect::<Vec<_>>()
        });
        assert!(drawn[0].is_object() && drawn == found, "{bake}");
    }
}
