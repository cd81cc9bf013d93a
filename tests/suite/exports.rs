//! Outlines, SVG, the run-time files and the preview, and what all exports have in common.

use crate::golden::assert_golden;
use crate::pixels::{area, distance_to_ring, inside, is_simple};
use crate::recipe::worst_against_recipe;
use crate::sandbox::{
    AWKWARD_NAME, Dice, LATTICES, STYLES, Sandbox, grey, list, number, open, project, ring,
};
use std::collections::HashMap;

const EVERY_EXPORT: &str =
    "--export outlines,atlas,pixi,phaser,libgdx,godot,unity,gltf,svg,runtime --preview";

#[test]
fn outlines_are_simple_clockwise_shared_and_on_the_cut() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(8));
    for (lattice, style) in LATTICES
        .into_iter()
        .flat_map(|lattice| STYLES.map(|style| (lattice, style)))
    {
        let (width, height, pieces) = (dice.roll(200, 500), dice.roll(200, 500), dice.roll(2, 30));
        let options = format!(
            "--lattice {lattice} --masks {style} --pieces {pieces} --overlap 0 --bevel 0 --export outlines"
        );
        let puzzle = sandbox.bake(&grey(width, height), &options);
        let tolerance = number(&puzzle.manifest["outline_tolerance"]);
        let (mut total, mut uses) = (0.0, HashMap::new());
        for (piece, sprite) in puzzle.pieces().iter().zip(puzzle.sprites()) {
            let outline = ring(&piece["outline"]);
            assert!(
                is_simple(&outline) && area(&outline) > 0.0,
                "{}",
                puzzle.label
            );
            total += area(&outline);
            for (x, y, pixel) in sprite.pixels() {
                let center = [f64::from(x) + 0.5, f64::from(y) + 0.5];
                // At a corner alpha is the covered area, which is not a distance.
                let agrees = inside(&outline, center) == (pixel[3] > 127)
                    || distance_to_ring(&outline, center) <= tolerance
                    || outline
                        .iter()
                        .any(|point| (point[0] - center[0]).hypot(point[1] - center[1]) < 1.5);
                assert!(agrees, "{}: ({x}, {y})", puzzle.label);
            }
            let inner = outline.iter().filter(|[x, y]| {
                ![0.0, width.into()].contains(x) && ![0.0, height.into()].contains(y)
            });
            inner.for_each(|point| *uses.entry(point.map(f64::to_bits)).or_insert(0) += 1);
        }
        assert!(
            (total - f64::from(width * height)).abs() < 1e-3
                && uses.values().all(|&uses| uses >= 2),
            "{}",
            puzzle.label
        );
    }
}

#[test]
fn a_silhouettes_outlines_have_its_holes() {
    let mut picture = grey(200, 200);
    picture.enumerate_pixels_mut().for_each(|(x, y, pixel)| {
        pixel[3] = 255
            * u8::from((30.0..90.0).contains(&(f64::from(x) - 99.5).hypot(f64::from(y) - 99.5)));
    });
    let puzzle = Sandbox::new().bake(&picture, "--grid 1 --export outlines");
    let (outline, hole) = (
        ring(&puzzle.pieces()[0]["outline"]),
        ring(&puzzle.pieces()[0]["holes"][0]),
    );
    let radius = |ring: &[[f64; 2]]| {
        (area(ring).abs() / std::f64::consts::PI)
            .sqrt()
            .copysign(area(ring))
    };
    assert!(
        is_simple(&outline)
            && is_simple(&hole)
            && (radius(&outline) - 90.0).abs() < 1.0
            && (radius(&hole) + 30.0).abs() < 1.0
    );
}

/// Each subpath of an SVG's paths, flattened, with its path's id.
pub fn flatten(svg: &roxmltree::Document) -> Vec<(String, Vec<[f64; 2]>)> {
    let mut lines: Vec<(String, Vec<[f64; 2]>)> = Vec::new();
    for path in svg.descendants().filter(|node| node.has_tag_name("path")) {
        let data = path.attribute("d").unwrap();
        for (command, numbers) in data
            .matches(char::is_alphabetic)
            .zip(data.split(char::is_alphabetic).skip(1))
        {
            let numbers: Vec<f64> = numbers
                .split_whitespace()
                .map(|number| number.parse().unwrap())
                .collect();
            let pen = lines
                .last()
                .map_or([0.0; 2], |(_, line)| line[line.len() - 1]);
            let from_pen =
                |step: [f64; 2]| [0, 1].map(|i| (100.0 * (pen[i] + step[i])).round() / 100.0);
            match (command, numbers.as_chunks::<2>().0) {
                ("M", &[start]) => {
                    lines.push((path.attribute("id").unwrap_or_default().into(), vec![start]))
                }
                ("l", &[end]) => lines.last_mut().unwrap().1.push(from_pen(end)),
                ("c", &[b, c, d]) => {
                    let line = &mut lines.last_mut().unwrap().1;
                    let [a, b, c, d] = [[0.0; 2], b, c, d].map(from_pen);
                    line.extend((1..=12).map(|step| f64::from(step) / 12.0).map(|t| {
                        let s = 1.0 - t;
                        [0, 1].map(|i| {
                            s * s * s * a[i]
                                + 3.0 * s * t * (s * b[i] + t * c[i])
                                + t * t * t * d[i]
                        })
                    }));
                }
                ("Z", []) => assert_eq!(
                    lines.last().unwrap().1.first(),
                    lines.last().unwrap().1.last()
                ),
                _ => panic!("{command} {numbers:?}"),
            }
        }
    }
    lines
}

#[test]
fn svg_has_each_line_once_and_each_piece_closed() {
    let sandbox = Sandbox::new();
    let length = |lines: &[(String, Vec<[f64; 2]>)]| {
        lines
            .iter()
            .flat_map(|(_, line)| line.windows(2))
            .map(|ends| (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1]))
            .sum::<f64>()
    };
    for (lattice, style) in LATTICES.into_iter().zip(STYLES.into_iter().cycle()) {
        let level = if lattice == "grid" {
            "--grid 2x4"
        } else {
            "--pieces 12"
        };
        let puzzle = sandbox.bake(
            &grey(600, 400),
            &format!(
                "{level} --lattice {lattice} --masks {style} --export outlines --print-width 300"
            ),
        );
        let texts = ["cut", "pieces"].map(|name| sandbox.text(&format!("out/{name}.svg")));
        let [cut, pieces] = texts
            .each_ref()
            .map(|text| roxmltree::Document::parse(text).unwrap());
        let sized =
            ["width", "height", "viewBox"].map(|name| cut.root_element().attribute(name).unwrap());
        assert_eq!(sized, ["300mm", "200mm", "0 0 600 400"]);
        let (cut, pieces) = (flatten(&cut), flatten(&pieces));
        assert!(
            (2.0 * length(&cut) - 2000.0 - length(&pieces)).abs() < 0.01,
            "{lattice}"
        );
        assert!(
            lattice != "grid" || cut.len() == 1 + 3 + 1,
            "whole rows and columns, and the border"
        );
        assert_eq!(pieces.len(), puzzle.pieces().len());
        for (id, (piece, (name, line))) in puzzle.pieces().iter().zip(&pieces).enumerate() {
            // An outline's points are on the cut itself.
            let worst = ring(&piece["outline"])
                .iter()
                .map(|&point| distance_to_ring(line, point))
                .fold(0.0, f64::max);
            assert!(
                *name == format!("piece-{id:04}") && worst < 0.15,
                "{lattice} {name}: {worst}"
            );
        }
    }
}

#[test]
fn the_runtime_export_refuses_a_rim_that_its_shader_cannot_draw() {
    let sandbox = Sandbox::new();
    sandbox.bake(
        &grey(300, 200),
        "--grid 3x2 --export runtime --overlap 10 --outline 10",
    );
    let before = sandbox.files("out");
    for (option, width) in [("--overlap", 11), ("--overlap", -11), ("--outline", 11)] {
        sandbox
            .run(&format!(
                "picture.png --grid 3x2 --export runtime {option} {width} -o out"
            ))
            .expect(3, &["picture.png", option, "up to 10.0 px"]);
    }
    assert!(sandbox.files("out") == before);
}

#[test]
fn the_runtime_masks_give_the_sprites_by_the_plain_recipe_and_are_a_mask_set() {
    let sandbox = Sandbox::new();
    let puzzle = sandbox.bake(&grey(720, 480), "--grid 3x2 --export runtime --overlap 0");
    let worst = worst_against_recipe(&puzzle, &sandbox.path("out/runtime"));
    // The bevel is under three texels wide in these tiles.
    assert!(worst <= 7.0, "{worst}");
    sandbox
        .run("masks --check out/runtime")
        .expect(0, &["40 themes"]);
    // Eight texels above the baseline, the flat tile still has its rim's light.
    let flat = open(sandbox.path("out/runtime/flat.png"));
    assert!(
        flat[(77, 23)][0] == 0 && flat[(77, 23)][1] >= flat[(77, 31)][1] && flat[(77, 31)][1] > 180
    );
    assert!(open(sandbox.path("out/runtime/picture.png")) == grey(720, 480));
}

#[test]
fn a_photo_that_needs_no_change_is_passed_on_without_its_metadata() {
    let (sandbox, jpeg) = (
        Sandbox::new(),
        std::fs::read(project("fixtures/photo.jpg")).unwrap(),
    );
    let hidden = |marker: u8| [&[0xff, marker, 0, 8], b"SECRET".as_slice()].concat();
    let (start, rest) = jpeg.split_at(2);
    sandbox.write(
        "photo.jpg",
        [
            start,
            &hidden(0xe1),
            &hidden(0xe0),
            &hidden(0xee),
            &hidden(0xfe),
            rest,
            b"SECRET",
        ]
        .concat(),
    );
    sandbox.succeed("photo.jpg --export runtime,gltf --no-pieces -o out");
    assert!(
        sandbox
            .files("out")
            .values()
            .all(|file| !file.windows(6).any(|bytes| bytes == b"SECRET"))
    );
    assert!(open(sandbox.path("out/runtime/picture.jpg")) == open(project("fixtures/photo.jpg")));
    sandbox.succeed("photo.jpg --export runtime --no-pieces --max-size 300 -o out");
    assert_eq!(
        sandbox.puzzle("out").manifest["runtime"]["picture"],
        "runtime/picture.png"
    );
    assert_eq!(
        open(sandbox.path("out/runtime/picture.png")).dimensions(),
        (300, 300)
    );

    let (picture, mut file) = (
        image::DynamicImage::from(Dice::new(2).noise(90, 70)).into_rgb8(),
        Vec::new(),
    );
    let mut encoder = png::Encoder::new(&mut file, 90, 70);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .add_text_chunk("Location".into(), "SECRET".into())
        .unwrap();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&picture)
        .unwrap();
    sandbox.write("photo.png", &file);
    sandbox.succeed("photo.png --grid 2 --export runtime -o out");
    let passed = sandbox.read("out/runtime/picture.png");
    assert_eq!(passed.len(), file.len() - 12 - "Location SECRET".len());
    assert!(image::load_from_memory(&passed).unwrap().into_rgb8() == picture);
}

#[test]
fn what_an_export_cannot_do_is_refused_with_the_remedy() {
    let sandbox = Sandbox::with_photo();
    sandbox.save("island.png", &open(project("fixtures/island.png")));
    for (arguments, code, phrases) in [
        (
            "photo.png --export runtime --lattice hex",
            2,
            ["plain grid", "--lattice"],
        ),
        (
            "photo.png --export runtime --irregularity 0.5",
            2,
            ["plain grid", "--irregularity"],
        ),
        (
            "island.png --export runtime --grid 2",
            3,
            ["island.png", "--silhouette off"],
        ),
        (
            "photo.png --export unity --format webp",
            2,
            ["unity", "Leave out --format"],
        ),
        (
            "photo.png --no-pieces --layers normal",
            2,
            ["--no-pieces", "--export atlas"],
        ),
        ("photo.png --thickness -1", 2, ["--thickness", "from 0"]),
    ] {
        sandbox
            .run(&format!("{arguments} -o out"))
            .expect(code, &phrases);
        assert!(!sandbox.path("out").exists(), "{arguments}");
    }
}

#[test]
fn exports_are_reproducible_checked_and_cleared_away() {
    let sandbox = Sandbox::with_photo();
    let bake = format!(
        "photo.png --grid 4x3 {EVERY_EXPORT} --thickness 3 --atlas-size 128 --layers normal,shadow"
    );
    sandbox.succeed(&format!("{bake} -j 1 -o one"));
    sandbox.succeed(&format!("{bake} -j 5 -o out"));
    assert!(sandbox.files("one") == sandbox.files("out"));
    for name in ["out/manifest.json", "out/puzzle.tscn"] {
        sandbox.write(name, sandbox.text(name).replace('\n', "\r\n"));
    }
    sandbox.succeed(&format!("{bake} -o out --check --compression fast"));
    assert_eq!(
        sandbox
            .succeed(&format!("{bake} -o out --force --json"))
            .json()["bakes"][0]["files"]["written"],
        0
    );
    sandbox
        .run(&format!("{bake} -o out --check --print-width 90"))
        .expect(1, &["cut.svg: changed, first at line 1"]);
    sandbox
        .run(&format!("{bake} -o out --check --thickness 4"))
        .expect(1, &["puzzle.glb: changed", "1 difference"]);
    sandbox
        .run("photo.png --grid 4x3 -o out --check")
        .expect(1, &["cut.svg: stale"]);
    sandbox.succeed("photo.png --grid 4x3 -o out");
    assert_eq!(sandbox.files("out").len(), 13);
}

#[test]
#[cfg(unix)]
fn a_photos_name_stays_text_in_every_format() {
    let (sandbox, name) = (Sandbox::new(), format!("{AWKWARD_NAME}.png"));
    sandbox.save(&name, &grey(64, 64));
    assert!(
        sandbox
            .command(&format!("--grid 2 {EVERY_EXPORT} -q -o out"))
            .arg(name)
            .status()
            .unwrap()
            .success()
    );
    let (one_line, svg) = (AWKWARD_NAME.replace('\n', " "), sandbox.text("out/cut.svg"));
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(
        svg.descendants()
            .find(|node| node.has_tag_name("title"))
            .unwrap()
            .text(),
        Some(one_line.as_str())
    );
    let frame = format!("{}/2x2/0003", one_line.replace(':', "_"));
    assert!(
        sandbox.json("out/pixi.json")["frames"]
            .get(&frame)
            .is_some()
    );
    assert!(
        list(&sandbox.json("out/phaser.json")["textures"][0]["frames"])
            .iter()
            .any(|found| found["filename"] == frame)
    );
    assert!(
        sandbox
            .text("out/puzzle.tscn")
            .contains("\nmetadata/title = \"a\\\"b'<c>&: \\\\d [node]#é猫\"\n")
    );
    assert_eq!(
        crate::meshes::Glb::read(&sandbox.read("out/puzzle.glb")).json["scenes"][0]["name"],
        AWKWARD_NAME
    );
    assert!(!sandbox.text("out/preview.html").contains("<c>"));
}

#[test]
fn the_preview_adds_two_files_and_changes_no_other() {
    let (sandbox, small) = (Sandbox::new(), open(project("fixtures/small.png")));
    sandbox.bake(&small, "--grid 3x2");
    let plain = sandbox.files("out");
    sandbox.bake(&small, "--grid 3x2 --preview");
    let mut files = sandbox.files("out");
    assert!(
        files.remove("preview.png").is_some()
            && files.remove("preview.html").is_some()
            && files == plain
    );
    assert_golden("preview", &open(sandbox.path("out/preview.png")));
}

#[test]
fn noise_is_compressed_about_as_well_by_default_as_with_the_most_effort() {
    let sandbox = Sandbox::with_photo();
    let [balanced, small] = ["balanced", "small"].map(|compression| {
        sandbox.succeed(&format!(
            "photo.png --grid 1 --compression {compression} -o {compression}"
        ));
        sandbox
            .read(&format!("{compression}/pieces/0000.png"))
            .len() as f64
    });
    assert!(balanced < 1.05 * small, "{balanced} against {small}");
}
