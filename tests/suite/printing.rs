//! What a real puzzle is made from: the PDF, the kerf and the gap, and the narrowest neck.

use crate::exports::flatten;
use crate::pixels::{area, sides};
use crate::sandbox::{Sandbox, grey, number, open};
use image::{Rgba, RgbaImage};

#[test]
fn holes_are_cut_before_a_closed_border_of_its_own_colour() {
    let sandbox = Sandbox::new();
    let radius = |x: u32, y: u32| (f64::from(x) - 149.5).hypot(f64::from(y) - 149.5);
    let picture = RgbaImage::from_fn(300, 300, |x, y| {
        Rgba([
            9,
            9,
            9,
            255 * u8::from((40.0..140.0).contains(&radius(x, y))),
        ])
    });
    sandbox.bake(&picture, "--pieces 10 --export svg");
    let text = sandbox.text("out/cut.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let groups: Vec<_> = svg
        .descendants()
        .filter(|node| node.has_tag_name("g"))
        .collect();
    assert!(
        groups
            .iter()
            .flat_map(|group| group.attribute("id"))
            .eq(["inner", "holes", "border"])
    );
    assert!(groups[0].attribute("stroke") < groups[2].attribute("stroke"));
    assert!(groups[1..].iter().all(|group| {
        group
            .first_element_child()
            .unwrap()
            .attribute("d")
            .unwrap()
            .ends_with('Z')
    }));
    let [.., (_, hole), (_, border)] = &flatten(&svg)[..] else {
        panic!("{text}")
    };
    assert!(area(hole).abs() < 6000.0 && area(border) > 60_000.0);
    assert_eq!(svg.root_element().attribute("width"), Some("25.4mm"));
}

#[test]
fn the_kerf_grows_each_piece_and_a_gap_shrinks_it() {
    let sandbox = Sandbox::new();
    let pieces = |options: &str| {
        sandbox.bake(
            &grey(600, 400),
            &format!("--grid 3x2 --print-width 300 --export gltf {options}"),
        );
        let text = sandbox.text("out/pieces.svg");
        let rings: Vec<_> = flatten(&roxmltree::Document::parse(&text).unwrap())
            .into_iter()
            .map(|(_, ring)| ring)
            .collect();
        (rings, sandbox.read("out/puzzle.glb"))
    };
    let [(exact, mesh), (grown, _), (shrunk, shrunk_mesh)] =
        ["", "--kerf 1", "--overlap -1"].map(pieces);
    for (id, exact) in exact.iter().enumerate() {
        let length: f64 = sides(exact)
            .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]))
            .sum();
        // Half a millimetre is a pixel. The gap leaves the border alone.
        assert!(((area(&grown[id]) - area(exact)) / length - 1.0).abs() < 0.1);
        let joints = length - if id % 3 == 1 { 200.0 } else { 400.0 };
        assert!(((area(exact) - area(&shrunk[id])) / joints - 1.0).abs() < 0.1);
        assert!(grown[..id].iter().all(|other| {
            other
                .iter()
                .all(|&point| !crate::pixels::inside(&grown[id], point))
        }));
    }
    assert!(mesh != shrunk_mesh);
}

#[test]
fn the_summary_gives_the_dpi_and_the_neck_and_a_thin_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("photo.png", &grey(600, 400));
    // A dumb-bell whose bar is 10 of 300 wide.
    let bell = "M30 60H110V95H190V60H270V140H190V105H110V140H30Z";
    sandbox.write("lines.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" stroke="red"><rect width="300" height="200"/><path d="{bell}"/></svg>"#));
    let report = sandbox
        .run("photo.png --cut-lines lines.svg --print-width 150 --json")
        .expect(0, &["102 dpi", "neck 5"])
        .json();
    assert!((number(&report["bakes"][0]["print"]["neck"]) - 5.0).abs() < 0.1);
    sandbox
        .run("photo.png --cut-lines lines.svg --print-width 150 --min-neck 6 -o thin")
        .expect(3, &["photo.png", "--min-neck 6"]);
    assert!(!sandbox.path("thin/manifest.json").exists());
}

#[test]
#[ignore = "needs pdftoppm"]
fn the_pdf_has_the_print_with_its_bleed_and_a_cut_that_lines_up() {
    let sandbox = Sandbox::new();
    let picture = RgbaImage::from_fn(400, 300, |x, y| {
        Rgba([0, (x / 2) as u8, (y / 2) as u8, 255])
    });
    for (shape, left, width) in [("", 0, 400), ("--shape circle", 50, 300)] {
        sandbox.bake(
            &picture,
            &format!("--pieces 6 --bleed 4 --print-width {} {shape}", width / 4),
        );
        // Four pixels to a millimetre, so the puzzle starts 64 px in.
        sandbox
            .shell("pdftoppm -r 101.6 -png out/puzzle.pdf page")
            .expect(0, &[]);
        let [print, cut] = ["page-1.png", "page-2.png"].map(|page| open(sandbox.path(page)));
        assert!(print.width().abs_diff(width + 128) <= 1 && print.dimensions() == cut.dimensions());
        let is_near = |a: &Rgba<u8>, b: &Rgba<u8>| (0..3).all(|at| a[at].abs_diff(b[at]) <= 4);
        assert!(is_near(
            &print[(64 + 100, 64 + 200)],
            &picture[(left + 100, 200)]
        ));
        assert!(
            is_near(
                &print[(64 - 14, 64 + 150)],
                &picture[(left.abs_diff(14), 150)]
            ) && print[(64 - 20, 64 + 150)].0 == [255; 4]
        );
        assert!(
            (63..=64).any(|x| cut[(x, 64 + 150)][1] < 230) && cut[(56, 64 + 150)].0 == [255; 4]
        );
        assert!(
            (0..44).all(|x| (0..44).all(|y| print[(x, y)] == cut[(x, y)]))
                && (22..26).any(|x| print[(x, 24)][0] < 200)
        );
    }
}

#[test]
#[ignore = "needs pdftoppm"]
fn with_a_kerf_each_piece_is_printed_under_its_own_path_with_its_bleed() {
    let sandbox = Sandbox::new();
    let picture = RgbaImage::from_fn(400, 300, |x, y| {
        Rgba([0, (x / 2) as u8, (y / 2) as u8, 255])
    });
    let paths = |options: &str| {
        sandbox.bake(&picture, &format!("--grid 3x2 --print-width 100 {options}"));
        let text = sandbox.text("out/pieces.svg");
        let rings = flatten(&roxmltree::Document::parse(&text).unwrap());
        Vec::from_iter(
            rings
                .into_iter()
                .filter(|(_, ring)| ring.len() > 5)
                .map(|(_, ring)| ring),
        )
    };
    let (solved, apart) = (paths(""), paths("--kerf 0.2 --bleed 2"));
    assert!(
        sandbox
            .text("out/pieces.svg")
            .contains(r#"viewBox="-56 -56 "#)
    );
    sandbox.shell("pdftoppm -r 101.6 -png out/puzzle.pdf page && grep -aq '/Separation /CutContour' out/puzzle.pdf && grep -aq /ICCBased out/puzzle.pdf").expect(0, &[]);
    let [print, cut] = ["page-1.png", "page-2.png"].map(|page| open(sandbox.path(page)));
    let corner = |ring: &[[f64; 2]]| {
        [0, 1].map(|axis| {
            ring.iter()
                .map(|point| point[axis])
                .fold(f64::MAX, f64::min)
        })
    };
    for (id, (solved, apart)) in solved.iter().zip(&apart).enumerate() {
        let (from, to) = (corner(solved), corner(apart));
        assert_eq!(to[1] > 150.0, id >= 3);
        for &[x, y] in apart {
            let on_page =
                |[right, down]: [f64; 2]| ((x + right + 56.0) as u32, (y + down + 56.0) as u32);
            assert!(
                [[0.0, 0.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                    .into_iter()
                    .any(|by| cut[on_page(by)][1] < 245)
            );
            for by in [[-5.0, 0.0], [5.0, 0.0], [0.0, -5.0], [0.0, 5.0]] {
                let mirrored = |at: f64, end: f64| end - (end - at.abs()).abs();
                let expected = [
                    mirrored(x + by[0] - to[0] + from[0], 400.0),
                    mirrored(y + by[1] - to[1] + from[1], 300.0),
                ];
                let shown = print[on_page(by)];
                assert!(
                    shown[0] < 8
                        && (0..2).all(|axis| (f64::from(shown[axis + 1]) - expected[axis] / 2.0)
                            .abs()
                            < 4.0),
                    "piece {id}: {shown:?} for {expected:?}"
                );
            }
        }
    }
}
