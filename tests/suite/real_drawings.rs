//! Drawings as people really have them: flawed lines, maps, icons, layers, and files that expand.

use crate::lattices::assert_sides_pair_up;
use crate::pixels::{area, draw, inside};
use crate::sandbox::{Puzzle, Sandbox, grey, list, point, project, ring};
use image::RgbaImage;

fn with_drawings() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in project("fixtures/drawings").read_dir().unwrap().flatten() {
        sandbox.write(
            entry.file_name().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    sandbox.save("photo.png", &grey(800, 600));
    sandbox
}

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

#[track_caller]
fn bake(sandbox: &Sandbox, options: &str, notes: &[&str]) -> Puzzle {
    sandbox
        .run(&format!("photo.png {options} --export outlines -o out"))
        .expect(0, notes);
    let mut puzzle = sandbox.puzzle("out");
    puzzle.label = options.into();
    puzzle
}

fn names(puzzle: &Puzzle) -> Vec<&str> {
    puzzle
        .pieces()
        .iter()
        .filter_map(|piece| piece["name"].as_str())
        .collect()
}

fn count_with_neighbors(puzzle: &Puzzle) -> usize {
    let has_neighbor = |piece: &&serde_json::Value| {
        list(&piece["edges"])
            .iter()
            .any(|edge| !edge["neighbor"].is_null())
    };
    puzzle.pieces().iter().filter(has_neighbor).count()
}

#[test]
fn flawed_lines_and_filled_regions_give_the_pieces_that_they_show() {
    let sandbox = with_drawings();
    for (file, pieces, is_rectangle, note) in [
        ("doubled-short-line.svg", 4, true, ""),
        ("doubled-line.svg", 2, true, ""),
        ("crumbs.svg", 4, false, "too small for a piece"),
        ("kerf-gaps.svg", 4, true, ""),
        ("outlined-strokes.svg", 4, true, ""),
        ("one-point-hole.svg", 4, true, ""),
        ("holes-layer.svg", 11, false, ""),
        ("zipped.svgz", 3, true, ""),
        ("islands.svg", 2, true, "islands that lie apart"),
        ("fill-no-z.svg", 2, true, ""),
        (
            "fills-with-frame.svg",
            2,
            true,
            "filled regions are the pieces",
        ),
        (
            "fills-with-inner-borders.svg",
            3,
            false,
            "filled regions are the pieces",
        ),
    ] {
        let puzzle = bake(&sandbox, &format!("--cut-lines {file}"), &[note]);
        assert_eq!(
            [puzzle.pieces().len(), count_with_neighbors(&puzzle)],
            [pieces; 2],
            "{file}"
        );
        assert_eq!(puzzle.manifest["silhouette"], !is_rectangle, "{file}");
        let holes = puzzle
            .pieces()
            .iter()
            .filter_map(|piece| piece["holes"].as_array());
        // Only this drawing has a piece inside another.
        let expected = usize::from(file == "zipped.svgz");
        assert_eq!(holes.flatten().count(), expected, "{file}");
        assert_sides_pair_up(&puzzle);
    }
}

#[test]
fn each_region_of_a_map_is_one_piece_with_its_name() {
    let sandbox = with_drawings();
    assert_eq!(
        names(&bake(&sandbox, "--cut-lines islands.svg", &[])),
        ["west", "east"]
    );
    let far = bake(&sandbox, "--cut-lines far-island.svg", &[]);
    assert_eq!((far.pieces().len(), names(&far)), (3, vec!["isle"]));

    // On a sea, with a city that covers part of its land, a large island, and a border that is drawn twice and unlike.
    let map = r##"<rect width="100" height="100" fill="blue"/><g fill="tan" stroke="#fff">
        <path id="w" d="M10 10H50L50.1 30 49.9 45 50 60H10zM15 68H45V88H15z"><title> West &amp; "isle" </title></path>
        <path d="M50 10H90V60H50z"><title>East</title></path><circle id="city" cx="70" cy="35" r="4"/></g>"##;
    sandbox.write("map.svg", svg(map));
    let puzzle = bake(&sandbox, "--cut-lines map.svg", &[]);
    let mut found = names(&puzzle);
    found.sort_unstable();
    assert_eq!(
        (found, count_with_neighbors(&puzzle)),
        (vec!["East", "West & \"isle\"", "city"], 3)
    );
    let west = puzzle
        .pieces()
        .iter()
        .find(|piece| piece["name"].as_str().unwrap().starts_with('W'));
    assert!(inside(&ring(&west.unwrap()["outline"]), [150.0, 550.0]));
}

#[test]
fn artwork_under_a_cut_is_named_and_a_colour_or_layer_picks_either() {
    let sandbox = with_drawings();
    let art = r#"<g id="Art"><path fill="tan" d="M0 0H30V100H0z"/><path fill="teal" d="M30 0H65V100H30z"/><path fill="teal" d="M65 0H100V100H65z"/></g>"#;
    let cut = r#"<path fill="none" stroke="red" d="M0 0H100V100H0zM50 0V100M0 50H100"/>"#;
    let score = r##"<path fill="none" stroke="#00f" d="M10 10L40 40"/><text>A</text>"##;
    let unseen = r#"<g stroke="red"><path opacity="0" d="M20 0V100"/><path stroke-opacity="0" fill="none" d="M80 0V100"/></g>"#;
    sandbox.write("art.svg", svg(&format!("{art}{cut}{unseen}")));
    sandbox.write("scored.svg", svg(&format!("{art}{cut}{score}")));
    sandbox.write("twice.svg", svg(&format!(r#"<g id="red">{art}</g>{cut}"#)));
    for (options, pieces, note) in [
        (
            "art.svg",
            4,
            "taken as artwork. For those fills, give --pick",
        ),
        ("art.svg --pick ART", 3, ""),
        ("scored.svg --pick red", 4, ""),
        ("twice.svg --pick #f00", 4, ""),
    ] {
        assert_eq!(
            bake(&sandbox, &format!("--cut-lines {options}"), &[note])
                .pieces()
                .len(),
            pieces,
            "{options}"
        );
    }
    for (options, words) in [
        ("scored.svg", "give --pick the colour"),
        (
            "scored.svg --pick green",
            "0000ff, 008080, d2b48c, ff0000, Art",
        ),
        (
            "twice.svg --pick red",
            "its layer of that name, or its lines of that colour",
        ),
    ] {
        sandbox
            .run(&format!("photo.png --cut-lines {options}"))
            .expect(3, &[words]);
    }
}

#[test]
fn a_shape_is_what_a_person_sees() {
    let sandbox = with_drawings();
    sandbox.write("gaps.svg", svg(r##"<path fill="none" stroke="#000" stroke-width="4" d="M10 10H45M55 10H90V90H60M52 90H10V18"/>"##));
    for (file, share, note) in [
        ("invisible-frame.svg", 0.785, ""),
        ("white-on-black.svg", 0.5, "taken as a backdrop"),
        ("white-body.svg", 0.785, ""),
        ("two-strokes.svg", 1.0, ""),
        ("gaps.svg", 0.98, ""),
    ] {
        let puzzle = bake(&sandbox, &format!("--shape {file} --bevel 0"), &[note]);
        let (width, height) = puzzle.size();
        let solved = draw(RgbaImage::new(width, height), &puzzle.sprites());
        let shown = solved
            .pixels()
            .filter(|&pixel| pixel == &grey(1, 1)[(0, 0)])
            .count();
        let shown = shown as f64 / f64::from(width * height);
        assert!((shown - share).abs() < 0.03, "{file}: {shown}");
    }
}

#[test]
fn a_figure_keeps_all_its_parts_and_a_bad_file_does_not_stop_a_folder() {
    let sandbox = with_drawings();
    sandbox.write("set/two-parts.svg", sandbox.read("two-parts.svg"));
    sandbox.write(
        "set/wide-apart.svg",
        svg(r#"<path d="M0 0H60V45H0zM0 55H60V100H0z"/>"#),
    );
    sandbox.write("set/broken.svg", "<svg");
    let puzzle = bake(
        &sandbox,
        "--figures set --pieces 60",
        &["broken.svg: it is left out of the figures"],
    );
    for (name, tallness) in [("two-parts", 85.0 / 60.0), ("wide-apart", 100.0 / 60.0)] {
        let figure = puzzle
            .pieces()
            .iter()
            .find(|piece| piece["figure"] == name)
            .unwrap();
        let (outline, [x, y]) = (ring(&figure["outline"]), point(&figure["center"]));
        let span = |axis: usize| {
            let places = || outline.iter().map(|point| point[axis]);
            places().fold(f64::MIN, f64::max) - places().fold(f64::MAX, f64::min)
        };
        assert!(
            (span(1) / span(0) - tallness).abs() < 0.06
                && area(&outline) > 0.0
                && inside(&outline, [x, y]),
            "{name}"
        );
    }
}

#[test]
fn a_real_size_is_kept_unless_another_is_given() {
    let sandbox = with_drawings();
    for (options, width) in [
        ("--cut-lines size-mm.svg", 300),
        ("--cut-lines size-mm.svg --print-width 120", 120),
        ("--grid 2 --print-width 200", 200),
    ] {
        sandbox.succeed(&format!("photo.png {options} --export svg,gltf -o out"));
        assert!(
            sandbox
                .text("out/cut.svg")
                .contains(&format!("width=\"{width}mm\"")),
            "{options}"
        );
        let file = sandbox.read("out/puzzle.glb");
        let scene: serde_json::Value = serde_json::Deserializer::from_slice(&file[20..])
            .into_iter()
            .next()
            .unwrap()
            .unwrap();
        let from_middle = list(&scene["nodes"])
            .iter()
            .find_map(|node| node["translation"][0].as_f64());
        assert!(
            (from_middle.unwrap() + f64::from(width) / 4000.0).abs() < 1e-4,
            "{options}"
        );
    }
}

#[test]
fn a_drawing_that_expands_past_the_limits_is_refused() {
    let sandbox = with_drawings();
    let wave: String = (0..3000).map(|at| format!("L{at} {}", at % 7)).collect();
    let copies = |of: &str| format!(r##"<use href="#{of}"/>"##).repeat(100);
    let grid = |size: f64| {
        String::from_iter(
            (0..3000)
                .map(|at| format!("M{0} 0V{size}M0 {0}H{size}", f64::from(at) * size / 3000.0)),
        )
    };
    for (body, words) in [
        (
            format!(
                r#"<path id="a" d="M0 0{wave}"/><g id="b">{}</g>{}"#,
                copies("a"),
                copies("b")
            ),
            "2,000,000 segments",
        ),
        (
            format!(
                r#"<marker id="m"><path d="M0 0{wave}"/></marker><path style="marker-mid:url(#m)" stroke="red" d="M0 0{wave}{wave}"/>"#
            ),
            "2,000,000 segments",
        ),
        (
            format!(r#"<path stroke="red" fill="none" d="{}"/>"#, grid(100.0)),
            "100,000 pieces",
        ),
        (
            format!(
                r#"<path stroke="red" fill="none" d="M0 0H100V100H0z{}"/>"#,
                grid(0.01)
            ),
            "100,000 pieces",
        ),
    ] {
        sandbox.write("large.svg", svg(&body));
        sandbox
            .run("photo.png --cut-lines large.svg")
            .expect(3, &["large.svg", words]);
    }
    sandbox
        .run("photo.png --shape large.svg")
        .expect(3, &["large.svg", "cross"]);
    sandbox
        .run("photo.png --cut-lines far-line.svg")
        .expect(3, &["1,000 times the page"]);
}
