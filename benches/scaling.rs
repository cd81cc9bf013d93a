//! Times ever more pixels, pieces, photos and threads: `cargo bench --bench scaling -- PHOTO`

mod measure;

use jigsaw_bake::Size;
use measure::{arguments, derive, jigsaw_bake, libvips, medians, run, size_of};
use std::path::{Path, PathBuf};

fn main() {
    let ((photos, rounds), scratch) = (
        arguments(),
        tempfile::tempdir().expect("a temporary folder"),
    );
    for photo in &photos {
        sizes(photo, scratch.path(), rounds);
        catalogue(photo, rounds);
    }
}

/// The photo repeated and cropped to a size, so that every size has the same detail.
fn at_size(photo: &Path, folder: &Path, Size { width, height }: Size) -> PathBuf {
    let file = folder.join(format!("{width}x{height}.jpg"));
    assert!(derive(
        "embed",
        photo,
        &file.with_extension("jpg[Q=90,strip]"),
        &format!("0 0 {width} {height} --extend mirror")
    ));
    file
}

fn sizes(photo: &Path, folder: &Path, rounds: usize) {
    println!(
        "| Picture | Pieces | Time | Against libvips | Peak memory | Decoded photo |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (width, height, levels) in [
        (512, 512, ["--grid 5"].as_slice()),
        (1155, 866, &["--pieces 400"]),
        (
            3652,
            2738,
            &["--pieces 4", "--pieces 40", "--pieces 400", "--pieces 4000"],
        ),
        (
            11_547,
            8660,
            &[
                "--pieces 400",
                "--pieces 4000",
                "--pieces 40000",
                "--pieces 40000 --lattice voronoi",
            ],
        ),
        (30_000, 1000, &["--pieces 400"]),
    ] {
        let file = at_size(photo, folder, Size { width, height });
        for level in levels {
            let number: u32 = level
                .split(' ')
                .nth(1)
                .and_then(|number| number.parse().ok())
                .expect("a count");
            let pieces = if level.contains("grid") {
                number * number
            } else {
                number
            };
            let runs = medians(
                if width * height > 50_000_000 {
                    rounds.min(3)
                } else {
                    rounds
                },
                2,
                |case, out| match case {
                    0 => run(&mut jigsaw_bake(&file, level, out), out),
                    _ => run(&mut libvips(&file, size_of(&file), pieces, out), out),
                },
            );
            println!(
                "| {width}×{height} | `{level}` | {:.3} s | {:.1}× | {:.0} MB | {:.0} MB |",
                runs[0].seconds,
                runs[1].seconds / runs[0].seconds,
                runs[0].peak_megabytes,
                3e-6 * f64::from(width * height)
            );
        }
    }
}

fn catalogue(photo: &Path, rounds: usize) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let small = at_size(
        photo,
        scratch.path(),
        Size {
            width: 2048,
            height: 1536,
        },
    );
    let copies = |count: usize| {
        let folder = scratch.path().join(count.to_string());
        std::fs::create_dir(&folder).expect("a fresh folder");
        for index in 0..count {
            std::fs::copy(&small, folder.join(format!("{index}.jpg"))).expect("room for a copy");
        }
        folder
    };
    let twenty = copies(20);
    let runs = medians(rounds, 2, |case, out| {
        run(
            &mut jigsaw_bake(&twenty, &format!("--pieces 96 -j {}", case + 1), out),
            out,
        )
    });
    let [one, two] = [runs[0].seconds, runs[1].seconds];
    println!(
        "\n20 photos of 3 MP: {one:.2} s on one thread and {two:.2} s on two, {:.2}× as fast.",
        one / two
    );
    let (many, out) = (copies(200), scratch.path().join("baked"));
    let [first, second] =
        [(); 2].map(|()| run(&mut jigsaw_bake(&many, "--pieces 24,96", &out), &out));
    println!(
        "200 photos at two levels: {:.1} s and {:.0} MB of memory, then {:.2} s unchanged, which is {:.1}%.",
        first.seconds,
        first.peak_megabytes,
        second.seconds,
        100.0 * second.seconds / first.seconds
    );
}
