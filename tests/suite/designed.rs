//! Settled cuts meet the table of `docs/promises.md`, and their necks are measured truly.

use crate::pixels::{Region, area, sides};
use crate::playable::assert_playable;
use crate::sandbox::{LATTICES, Puzzle, STYLES, Sandbox, grey, list, number, point, ring};
use image::{Rgba, RgbaImage};
use serde_json::Value;

/// A bake of `photo.png`, and its narrowest neck in pixels.
fn measured(sandbox: &Sandbox, options: &str) -> (Puzzle, f64) {
    let command = format!("photo.png {options} --print-width 100 --export outlines --json -o out");
    let report = sandbox.succeed(&command).json();
    let mut puzzle = sandbox.puzzle("out");
    puzzle.label = options.into();
    let neck = number(&report["bakes"][0]["print"]["neck"]) / 100.0 * f64::from(puzzle.size().0);
    (puzzle, neck)
}

fn with_picture(picture: &RgbaImage) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save("photo.png", picture);
    sandbox
}

fn distance([x, y]: [f64; 2], [u, v]: [f64; 2]) -> f64 {
    (x - u).hypot(y - v)
}

/// The direction, in degrees, from an outline's first point to the one so far along it.
fn bearing(outline: &[[f64; 2]], mut left: f64) -> f64 {
    for (from, to) in sides(outline) {
        let length = distance(from, to);
        if length >= left {
            let [x, y] = [0, 1].map(|axis| {
                from[axis] + (to[axis] - from[axis]) * left / length - outline[0][axis]
            });
            return y.atan2(x).to_degrees();
        }
        left -= length;
    }
    panic!("the outline is too short");
}

/// In degrees, among the corners where it meets other pieces.
fn sharpest_corner(piece: &Value, cell: f64) -> f64 {
    let corner = |edge: &Value| {
        let (mut outline, start) = (ring(&piece["outline"]), point(&edge["start"]));
        let at = outline
            .iter()
            .position(|&point| distance(point, start) < 0.01)?;
        outline.rotate_left(at);
        let ahead = bearing(&outline, 0.1 * cell);
        outline[1..].reverse();
        Some((bearing(&outline, 0.1 * cell) - ahead).rem_euclid(360.0))
    };
    let joints = list(&piece["edges"])
        .iter()
        .filter(|edge| !edge["neighbor"].is_null());
    let ends = joints.flat_map(|edge| [edge.clone(), serde_json::json!({ "start": edge["end"] })]);
    ends.filter_map(|edge| corner(&edge))
        .reduce(f64::min)
        .unwrap()
}

fn assert_designed(puzzle: &Puzzle, neck: f64) {
    let label = &puzzle.label;
    let is_ordinary = |piece: &&Value| piece["figure"].is_null();
    let ordinary: Vec<_> = puzzle.pieces().iter().filter(is_ordinary).collect();
    let mut areas: Vec<_> = ordinary
        .iter()
        .map(|piece| area(&ring(&piece["outline"])))
        .collect();
    areas.sort_by(f64::total_cmp);
    let median = areas[areas.len() / 2];
    assert!(
        areas[0] >= 0.5 * median && areas[areas.len() - 1] <= 1.7 * median,
        "{areas:?}: {label}"
    );

    let cell = median.sqrt();
    assert!(neck >= 0.09 * cell, "a neck of {}: {label}", neck / cell);
    for piece in &ordinary {
        let length = number(&piece["rect"]["width"]).max(number(&piece["rect"]["height"]));
        assert!(
            length < 3.3 * cell,
            "piece {} is a strip: {label}",
            piece["id"]
        );
    }
    for piece in puzzle.pieces() {
        let corner = sharpest_corner(piece, cell);
        assert!(
            corner >= 50.0,
            "piece {} has a corner of {corner}: {label}",
            piece["id"]
        );
    }

    let edges = ordinary.iter().flat_map(|piece| list(&piece["edges"]));
    let joints = edges.filter(|edge| {
        edge["neighbor"]
            .as_u64()
            .is_some_and(|id| (id as usize) < ordinary.len())
    });
    let tabs: Vec<_> = joints.map(|edge| number(&edge["tab_scale"])).collect();
    let weak = tabs.iter().filter(|&&scale| scale < 0.7).count();
    assert!(weak * 50 <= tabs.len(), "{weak} small tabs: {label}");
}

#[test]
fn built_in_shapes_and_figures_meet_the_table() {
    let sandbox = with_picture(&grey(800, 600));
    let shapes = [
        "--shape heart",
        "--shape circle",
        "--shape rounded --figures animals",
        "--figures animals",
        "--shape heart --figures animals",
    ];
    for seed in 0..crate::hard_use::rounds(120) as usize {
        let (shape, lattice, pieces) = (
            shapes[seed % 5],
            LATTICES[seed % 6],
            [24, 31, 60, 150][seed / 30 % 4],
        );
        let options =
            format!("{shape} --lattice {lattice} --pieces {pieces} --seed {seed} --no-pieces");
        let (puzzle, neck) = measured(&sandbox, &options);
        assert_playable(&puzzle, pieces);
        assert_designed(&puzzle, neck);
    }
}

#[test]
fn a_smooth_silhouette_and_a_hand_cut_rectangle_meet_the_table() {
    let bean = RgbaImage::from_fn(800, 600, |x, y| {
        let (x, y) = (f64::from(x) - 400.0, f64::from(y) - 300.0);
        let radius = 230.0 + 45.0 * (3.0 * y.atan2(x)).sin() + 20.0 * (2.0 * y.atan2(x)).cos();
        Rgba([90, 90, 90, (255.0 * (radius - (0.8 * x).hypot(y))) as u8])
    });
    for (picture, lattices) in [(bean, &LATTICES[..]), (grey(800, 600), &["handcut"])] {
        let sandbox = with_picture(&picture);
        for seed in 0..24 {
            let (lattice, pieces) = (lattices[seed % lattices.len()], [24, 50, 90, 200][seed / 6]);
            let options = format!(
                "--lattice {lattice} --pieces {pieces} --seed {seed} --masks {} --no-pieces",
                STYLES[seed % 2]
            );
            let (puzzle, neck) = measured(&sandbox, &options);
            assert_playable(&puzzle, pieces);
            assert_designed(&puzzle, neck);
        }
    }
}

#[test]
fn the_neck_is_the_least_width_whose_erosion_parts_a_piece() {
    let sandbox = with_picture(&grey(1200, 900));
    // The point of the notch comes within 20 px of the border.
    let notch = r#"<svg xmlns="http://www.w3.org/2000/svg" stroke="red" fill="none"><rect width="120" height="90"/><path d="M120 20L2 45L120 70"/></svg>"#;
    sandbox.write("notch.svg", notch);
    for options in [
        "--cut-lines notch.svg",
        "--pieces 12",
        "--pieces 12 --lattice hex",
        "--pieces 12 --lattice handcut --masks dovetail",
        "--pieces 14 --figures animals",
        "--pieces 12 --shape heart",
    ] {
        let (puzzle, neck) = measured(&sandbox, &format!("{options} --overlap 0 --bevel 0"));
        let is_parted = |width: f64| {
            puzzle.sprites().iter().any(|sprite| {
                let parts = Region::of(&sprite.image, |pixel| pixel[3] > 127)
                    .eroded(width / 2.0)
                    .parts();
                // Pixels leave crumbs at a sharp point.
                parts.iter().filter(|&&size| size > 4).count() > 1
            })
        };
        assert!(
            !is_parted(neck - 2.0) && is_parted(neck + 3.0),
            "{neck} px: {options}"
        );
    }
    sandbox
        .run("photo.png --cut-lines notch.svg --print-width 120 --min-neck 3")
        .expect(
            3,
            &[
                "1 mm from the left",
                "45 mm from the top",
                "2 mm wide",
                "--min-neck 3",
            ],
        );
}

#[test]
fn min_neck_settles_any_cut_until_it_is_met_and_leaves_a_stout_one_alone() {
    let sandbox = with_picture(&grey(800, 600));
    let lattices = LATTICES.map(|lattice| format!("--lattice {lattice}"));
    for cut in lattices
        .iter()
        .map(String::as_str)
        .chain(["--figures animals", "--shape heart"])
    {
        let options = format!("{cut} --pieces 60 --no-pieces");
        let (free, neck) = measured(&sandbox, &options);
        let millimetres = |pixels: f64| pixels * 100.0 / f64::from(free.size().0);
        let (same, _) = measured(
            &sandbox,
            &format!("{options} --min-neck {}", millimetres(neck) - 0.02),
        );
        assert!(same.pieces() == free.pieces(), "{cut}");

        let wanted = 0.145 * number(&free.manifest["cell_size"]);
        let (steered, reached) = measured(
            &sandbox,
            &format!("{options} --min-neck {}", millimetres(wanted)),
        );
        assert!(
            neck < wanted && reached >= wanted,
            "{neck}, {reached} for {wanted}: {cut}"
        );
        assert_playable(&steered, 60);
    }
    sandbox
        .run("photo.png --pieces 60 --print-width 100 --min-neck 4")
        .expect(
            3,
            &[
                "from the left",
                "from the top",
                "--min-neck 4",
                "fewer pieces",
            ],
        );
}

#[test]
fn rings_on_a_disc_are_concentric_and_each_has_the_count_within_it_or_twice_that() {
    let sandbox = Sandbox::new();
    for pieces in [24, 60, 100, 333] {
        let puzzle = sandbox.bake(
            &grey(800, 800),
            &format!(
                "--shape circle --lattice rings --pieces {pieces} --export outlines --no-pieces"
            ),
        );
        assert_playable(&puzzle, pieces);
        let corners = |piece: &Value| {
            Vec::from_iter(
                list(&piece["edges"])
                    .iter()
                    .map(|edge| distance(point(&edge["start"]), [400.0; 2])),
            )
        };
        let mut outer: Vec<_> = puzzle
            .pieces()
            .iter()
            .map(|piece| corners(piece).into_iter().fold(0.0, f64::max))
            .collect();
        outer.sort_by(f64::total_cmp);
        let counts: Vec<_> = outer.chunk_by(|a, b| b - a < 0.5).map(<[_]>::len).collect();
        assert!(
            counts.len() >= 3
                && counts[1..]
                    .windows(2)
                    .all(|pair| [pair[0], 2 * pair[0]].contains(&pair[1])),
            "{counts:?}"
        );
    }
}

#[test]
fn tiles_without_tabs_fill_the_picture_on_every_lattice() {
    let sandbox = Sandbox::new();
    for lattice in LATTICES {
        let puzzle = sandbox.bake(
            &grey(600, 400),
            &format!("--lattice {lattice} --tabs none --pieces 54 --export outlines"),
        );
        let edges = puzzle
            .pieces()
            .iter()
            .flat_map(|piece| list(&piece["edges"]));
        assert!(
            edges.clone().all(|edge| edge["kind"] == "flat"),
            "{lattice}"
        );
        crate::lattices::assert_sides_pair_up(&puzzle);
        let covered: f64 = puzzle
            .pieces()
            .iter()
            .map(|piece| area(&ring(&piece["outline"])))
            .sum();
        assert!(
            (covered - 240_000.0).abs() < 1.0 && puzzle.pieces().len().abs_diff(54) <= 5,
            "{lattice}"
        );
    }
    sandbox.save("photo.png", &grey(600, 400));
    sandbox
        .run("photo.png --tabs none --export runtime")
        .expect(2, &["no tabs", "--tabs"]);
}

#[test]
fn figures_that_do_not_fit_are_left_out_unless_their_count_was_given() {
    let sandbox = with_picture(&grey(2000, 80));
    let ran = sandbox
        .run("photo.png --figures animals --pieces 50 --json")
        .expect(0, &["left out 2 figures"]);
    assert_eq!(ran.json()["bakes"][0]["figures_left_out"], 2);
    sandbox
        .run("photo.png --figures animals --figure-count 1 --pieces 50")
        .expect(3, &["more pieces", "leave out --figure-count"]);
}
