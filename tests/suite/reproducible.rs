//! The promise of the same bytes on any machine, and the same cut in every release.

use crate::promises::edge_codes;
use crate::sandbox::{Sandbox, grey, project};

#[test]
fn reproducible_at_any_thread_count() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "photo.jpg",
        std::fs::read(project("fixtures/photo.jpg")).unwrap(),
    );
    for (index, options) in
        ["--grid 5", "--pieces 150 --max-size 700 --masks organic --compression small --lattice voronoi --layers normal,shadow,sdf,mask,back,wall"].into_iter().enumerate()
    {
        let bakes = [1, 2, 7, 64].map(|jobs| {
            sandbox.succeed(&format!("photo.jpg {options} -j {jobs} -o {index}-{jobs}"));
            sandbox.files(&format!("{index}-{jobs}"))
        });
        assert!(bakes[0].len() > 25 && bakes.iter().all(|bake| *bake == bakes[0]), "{options}");
    }
}

#[test]
fn a_catalogue_and_a_pack_are_the_same_on_many_threads() {
    let sandbox = Sandbox::new();
    let forms = [
        "plain.heic",
        "tiled.avif",
        "alpha.jxl",
        "cmyk.tif",
        "baseline.jpg",
        "palette.png",
    ];
    for (index, form) in forms.iter().cycle().take(24).enumerate() {
        sandbox.write(&format!("photos/{index}-{form}"), crate::forms::form(form));
    }
    for (kind, options) in ["--grid 2,3 --export atlas", "--grid 2,3 --pack"]
        .iter()
        .enumerate()
    {
        let [one, many, most] = [1, 16, 100].map(|jobs| {
            sandbox.succeed(&format!(
                "photos {options} --enlarge 2 -j {jobs} -o {kind}-{jobs}"
            ));
            sandbox.files(&format!("{kind}-{jobs}"))
        });
        assert!(
            one.len() > 3 * 24 && one == many && one == most,
            "{options}"
        );
    }
}

#[test]
#[ignore = "needs qemu-x86_64"]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn reproducible_on_any_cpu_feature_level() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(project("fixtures"), sandbox.path("fixtures")).unwrap();
    let forms = [
        "adobe-rgb.jpg",
        "progressive.jpg",
        "cmyk.jpg",
        "plain.heic",
        "plain.jxl",
        "alpha.jxl",
        "linear.jxl",
        "odd-sides.avif",
        "alpha.png",
        "prophoto-16-bit.png",
    ];
    let mut bakes = vec![
        "fixtures/photo.jpg --max-size 500 --pieces 9 --lattice voronoi --light 20 --outline 2 --layers normal,shadow,sdf,mask,back,wall".to_string(),
        "masks --themes 2 --style organic".into(),
        "fixtures/small.png fixtures/island.png --pack --pieces 4 --masks 1".into(), "fixtures/small.png --grid 2 --quality 70 --export gltf".into(),
"fixtures/photo.jpg --max-size 300 --shape heart --figures animals --pieces 50 --kerf 0.1 --export pdf".into(), "fixtures/island.png --pieces 8 --format webp".into(),
        "fixtures/small.png --grid 3x1 --masks 1 --export runtime,svg,outlines,godot,pixi --thickness 2 --preview".into(),
    ];
    bakes.extend(forms.map(|form| format!("fixtures/forms/{form} --grid 2 --max-size 70")));
    for (index, bake) in bakes.iter().enumerate() {
        sandbox.succeed(&format!("{bake} -o {index}"));
        for cpu in ["qemu64", "Nehalem", "Haswell"] {
            sandbox
                .shell(&format!(
                    "qemu-x86_64 -cpu {cpu} $BAKE {bake} -o {index}-{cpu}"
                ))
                .expect(0, &[]);
            assert!(
                sandbox.files(&index.to_string()) == sandbox.files(&format!("{index}-{cpu}")),
                "{bake} on {cpu}"
            );
        }
    }
}

/// Players' saved games depend on these. They are never to be regenerated.
#[test]
fn reproducible_cuts_are_pinned() {
    let sandbox = Sandbox::new();
    let pinned = std::fs::read_to_string(project("tests/pinned-cuts.txt")).unwrap();
    for line in pinned.lines().filter(|line| !line.starts_with('#')) {
        let (options, expected) = line.split_once(" => ").unwrap();
        let puzzle = sandbox.bake(&grey(800, 600), &format!("{options} --bevel 0"));
        // Codes and rects together pin which tab each edge has, where it lies and how far it reaches.
        let facts = puzzle
            .pieces()
            .iter()
            .map(|piece| format!("{}{}", piece["edge_codes"], piece["rect"]))
            .collect::<String>();
        let found = format!(
            "{:?} {:032x}",
            edge_codes(&puzzle)[0],
            twox_hash::XxHash3_128::oneshot(facts.as_bytes())
        );
        assert_eq!(found, expected, "{options}");
    }
    assert!(pinned.lines().count() > 5);
}
