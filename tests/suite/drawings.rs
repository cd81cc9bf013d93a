//! Shapes, cut lines and figures.

use crate::lattices::assert_sides_pair_up;
use crate::pixels::{area, draw, inside};
use crate::playable::assert_playable;
use crate::sandbox::{Dice, LATTICES, Puzzle, Sandbox, grey, list, open, point, project, ring};
use crate::silhouettes::first_loss;
use image::RgbaImage;

fn svg(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="30mm" height="20mm" viewBox="0 0 300 200" fill="none" stroke="red">{body}</svg>"#
    )
}

fn sorted_areas(puzzle: &Puzzle) -> Vec<f64> {
    let mut areas: Vec<_> = puzzle
        .pieces()
        .iter()
        .map(|piece| area(&ring(&piece["outline"])))
        .collect();
    areas.sort_by(f64::total_cmp);
    areas
}

#[test]
fn a_shape_crops_the_photo_and_has_curves_for_its_rim() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    sandbox.write(
        "diamond.svg",
        svg(r#"<path d="M100 0L200 100 100 200 0 100Z" fill="black" stroke="none"/>"#),
    );
    let picture = dice.noise(450, 300);
    for (shape, width, share) in [
        ("circle", 300, 0.785),
        ("rounded", 450, 0.994),
        ("heart", 330, 0.68),
        ("diamond.svg", 300, 0.5),
    ] {
        let puzzle = sandbox.bake(
            &picture,
            &format!("--shape {shape} --pieces 20 --bevel 0 --export svg,outlines"),
        );
        assert_playable(&puzzle, 20);
        let solved = draw(RgbaImage::new(width, 300), &puzzle.sprites());
        let covered = solved
            .pixels()
            .map(|pixel| f64::from(pixel[3]) / 255.0)
            .sum::<f64>()
            / f64::from(width * 300);
        assert!(
            puzzle.size() == (width, 300) && (covered - share).abs() < 0.03,
            "{shape}: {covered}"
        );
        assert!(
            solved.enumerate_pixels().all(
                |(x, y, pixel)| pixel[3] < 255 || *pixel == picture[(x + (450 - width) / 2, y)]
            )
        );
        let border = sandbox
            .text("out/cut.svg")
            .split_once("id=\"border\"")
            .unwrap()
            .1
            .to_string();
        assert!(
            shape == "diamond.svg"
                || (border.contains('c') && border.matches(['c', 'l']).count() < 80),
            "{border}"
        );
    }
    sandbox
        .run("picture.png --shape star")
        .expect(2, &["circle, rounded, heart"]);
    sandbox
        .run("picture.png --shape picture.png")
        .expect(3, &["picture.png", "no shape"]);
}

#[test]
fn cut_lines_give_the_same_pieces_however_they_are_drawn() {
    let (sandbox, picture) = (Sandbox::new(), Dice::new(2).noise(300, 260));
    let (frame, wave) = (
        r#"<rect width="300" height="200"/>"#,
        "M0 100C60 60 90 140 150 100S240 60 300 100",
    );
    let clean = svg(&format!(r#"{frame}<path d="{wave}M150 0V200"/>"#));
    let drawings = [
        clean.clone(),
        format!("\u{feff}\r\n<?xml version=\"1.0\"?>\r\n{clean}"),
        svg(&format!(r#"<path d="{wave}M150 0V200"/>"#)),
        svg(&format!(r#"{frame}<path d="{wave}M150 -4V204"/><image href="missing.png" width="9" height="9"/>"#)),
        svg(&format!(r#"{frame}<path d="{wave}M150 .8V99.500M150 100.400V199.300"/>"#)),
        svg(&format!(r#"{frame}<path d="{wave}M150 0V200"/><path d="{wave}M150 0V200" transform="translate(0 .05)"/>"#).replace("V200\" transform", "V199.9\" transform")),
        svg(&format!(r#"<g transform="translate(7 9) scale(.4)">{frame}<path d="{wave}M150 0V200"/></g>"#)),
    ];
    let mut expected = None;
    for drawing in drawings {
        sandbox.write("lines.svg", &drawing);
        let puzzle = sandbox.bake(
            &picture,
            "--cut-lines lines.svg --bevel 0 --export outlines",
        );
        let areas = sorted_areas(&puzzle);
        assert!(
            areas.len() == 4 && puzzle.manifest["silhouette"] == false,
            "{areas:?}: {drawing}"
        );
        assert!(
            areas
                .iter()
                .zip(expected.get_or_insert(areas.clone()))
                .all(|(a, b)| (a - *b).abs() < 60.0),
            "{drawing}"
        );
        assert_sides_pair_up(&puzzle);
        assert!(
            draw(grey(300, 200), &puzzle.sprites())
                == image::imageops::crop_imm(&picture, 0, 30, 300, 200).to_image(),
            "{drawing}"
        );
    }
}

#[test]
fn our_own_svg_files_give_back_their_pieces() {
    let sandbox = Sandbox::new();
    let mut ring_shaped = grey(400, 400);
    for (x, y, pixel) in ring_shaped.enumerate_pixels_mut() {
        pixel[3] = 255
            * u8::from((60.0..200.0).contains(&(f64::from(x) - 199.5).hypot(f64::from(y) - 199.5)));
    }
    for (picture, options) in [
        (grey(400, 400), "--pieces 30 --lattice voronoi"),
        (grey(400, 400), "--pieces 30 --figures animals"),
        (ring_shaped, "--pieces 16"),
    ] {
        let first =
            sorted_areas(&sandbox.bake(&picture, &format!("{options} --export svg,outlines")));
        for file in ["cut.svg", "pieces.svg"] {
            sandbox.write(file, sandbox.read(&format!("out/{file}")));
        }
        for file in ["cut.svg", "pieces.svg"] {
            let again = sorted_areas(&sandbox.bake(
                &grey(400, 400),
                &format!("--cut-lines {file} --export outlines"),
            ));
            assert!(
                again.len() == first.len()
                    && again
                        .iter()
                        .zip(&first)
                        .all(|(a, b)| (a / b - 1.0).abs() < 0.02),
                "{options}, {file}: {again:?}"
            );
        }
    }
}

#[test]
fn a_drawing_that_is_no_cut_is_refused_with_what_and_where() {
    let sandbox = Sandbox::with_photo();
    for (drawing, words) in [
        (svg(r#"<path d="M10 10L90 40"/>"#), "enclose nothing"),
        (svg("<text>Puzzle</text>"), "enclose nothing"),
        (
            svg(r#"<rect width="300" height="200"/><path d="M100 0V200M200 0V180"/>"#),
            "66.7% across and 90% down",
        ),
        ("<svg".into(), "not a readable SVG"),
        (" ".repeat(50_000_001), "50 MB"),
    ] {
        sandbox.write("lines.svg", drawing);
        sandbox
            .run("photo.png --cut-lines lines.svg")
            .expect(3, &["lines.svg", words]);
    }
}

#[test]
fn figures_lie_apart_among_playable_pieces() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(3));
    for (round, lattice) in LATTICES.into_iter().cycle().take(8).enumerate() {
        let (picture, pieces) = (dice.noise(600, 450), [24, 100][round / 4]);
        let puzzle = sandbox.bake(&picture, &format!("--pieces {pieces} --lattice {lattice} --seed {round} --figures animals --bevel 0 --export outlines"));
        assert_playable(&puzzle, pieces);
        assert_eq!(
            first_loss(
                &draw(grey(600, 450), &dice.shuffled(puzzle.sprites())),
                &picture
            ),
            None,
            "{}",
            puzzle.label
        );
        assert_eq!(crate::manifest::schema_errors(&puzzle.manifest), [""; 0]);
        let figures: Vec<_> = puzzle
            .pieces()
            .iter()
            .filter(|piece| piece["figure"].is_string())
            .collect();
        assert_eq!(figures.len(), (pieces / 25).max(1), "{}", puzzle.label);
        for figure in figures {
            let cells =
                area(&ring(&figure["outline"])) / sorted_areas(&puzzle)[puzzle.pieces().len() / 2];
            assert!((1.7..4.0).contains(&cells), "{cells}: {}", puzzle.label);
            let neighbors = list(&figure["edges"])
                .iter()
                .map(|edge| &puzzle.pieces()[edge["neighbor"].as_u64().unwrap() as usize]);
            assert!(neighbors.into_iter().all(|other| other["figure"].is_null()));
        }
    }
    sandbox
        .run("picture.png --figures animals --figure-count 12")
        .expect(3, &["no room", "--figure-count"]);
}

#[test]
fn own_figures_are_named_after_their_files_and_stand_upright() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/tent.svg", svg(r#"<path d="M100 0L200 150H0Z"/>"#));
    sandbox.save(
        "mine/drop.png",
        &image::imageops::crop_imm(&open(project("fixtures/island.png")), 0, 0, 230, 192)
            .to_image(),
    );
    let options = "--pieces 80 --figures mine --figure-count 2 --export outlines --depfile bake.d";
    let puzzle = sandbox.bake(&grey(600, 400), options);
    let named = |name: &str| puzzle.pieces().iter().find(|piece| piece["figure"] == name);
    let tent = named("tent").filter(|_| named("drop").is_some()).unwrap();
    let ([x, y], outline) = (point(&tent["center"]), ring(&tent["outline"]));
    assert!(inside(&outline, [x + 40.0, y + 25.0]) && !inside(&outline, [x + 40.0, y - 25.0]));
    assert!(sandbox.text("bake.d").contains("tent.svg"));

    sandbox.write("mine/tent.svg", svg(r#"<path d="M100 150L200 0H0Z"/>"#));
    assert!(
        sandbox.bake(&grey(600, 400), options).manifest != puzzle.manifest,
        "an edited figure is baked again"
    );
}

#[test]
fn every_kind_of_cut_takes_every_layer_and_export() {
    let sandbox = Sandbox::new();
    sandbox.write("lines.svg", svg(r#"<circle cx="100" cy="100" r="100"/><circle cx="100" cy="100" r="40"/><path d="M0 100H60M140 100H200"/>"#));
    let all = "--export outlines,pixi,phaser,libgdx,godot,unity,svg,pdf --thickness 3 --preview --layers normal,shadow,sdf,mask,back,wall --scale 1.5";
    for cut in [
        "--cut-lines lines.svg",
        "--shape heart --figures animals --pieces 40",
    ] {
        let puzzle = sandbox.bake(&grey(300, 300), &format!("{cut} {all}"));
        let glb = crate::meshes::Glb::read(&sandbox.read("out/puzzle.glb"));
        assert!(
            (0..puzzle.pieces().len()).all(|id| glb.is_closed(id)),
            "{cut}"
        );
        sandbox.succeed(&format!("picture.png {cut} --pack -o pack"));
        sandbox
            .run(&format!("picture.png {cut} --export runtime"))
            .expect(2, &["plain grid"]);
    }
}

#[test]
fn a_speck_among_pieces_that_lie_a_kerf_apart_is_no_piece() {
    let sandbox = Sandbox::new();
    let square = |at: u32| {
        let [x, y] = [at % 6, at / 6].map(|place| 50 * place);
        format!(r#"<rect x="{x}.5" y="{y}.5" width="49" height="49"/>"#)
    };
    let squares: String = (0..24).map(square).collect();
    let body =
        format!(r#"<g fill="blue" stroke="none">{squares}<path d="M0 0L1e-9 0L0 1e-9Z"/></g>"#);
    sandbox.write("map.svg", svg(&body));
    let puzzle = sandbox.bake(&grey(300, 200), "--cut-lines map.svg");
    assert_eq!(puzzle.pieces().len(), 24);
}
