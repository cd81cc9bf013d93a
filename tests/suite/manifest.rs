//! The manifest says what the contract says, and fits its published schema.

use crate::sandbox::{Sandbox, grey, list, number, project};
use serde_json::{Value, json};

pub fn schema_errors(manifest: &Value) -> Vec<String> {
    let schema =
        serde_json::from_slice(&std::fs::read(project("docs/manifest.schema.json")).unwrap())
            .unwrap();
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler
        .add_resource("file:///manifest.schema.json", schema)
        .unwrap();
    let index = compiler
        .compile("file:///manifest.schema.json", &mut schemas)
        .unwrap();
    schemas
        .validate(manifest, index)
        .err()
        .map(|error| format!("{error:#}"))
        .into_iter()
        .collect()
}

#[test]
fn real_output_fits_the_schema_and_wrong_output_does_not() {
    let sandbox = Sandbox::new();
    for options in [
        "--grid 1",
        "--lattice hex --outline 1 --layers normal,shadow,sdf,mask,back,wall --format webp --scale 0.8",
        "--grid 4x3 --no-trim --uv-origin top-left --overlap -1",
        "--grid 3 --export outlines,atlas,runtime --layers normal,shadow --no-pieces",
    ] {
        let mut manifest = sandbox.bake(&grey(200, 150), options).manifest;
        assert_eq!(schema_errors(&manifest), [""; 0], "{options}");
        manifest["pieces"][0]["edge_codes"][0] = json!(70);
        assert_eq!(schema_errors(&manifest).len(), 1);
    }
}

#[test]
fn the_first_piece_of_the_contract() {
    let puzzle = Sandbox::new().bake(&grey(1000, 1000), "--grid 5");
    let (manifest, piece) = (&puzzle.manifest, &puzzle.pieces()[0]);
    assert_eq!(
        (
            &manifest["format"],
            &manifest["seed"],
            &manifest["uv_origin"]
        ),
        (&json!(1), &json!(0), &json!("bottom-left"))
    );
    assert_eq!(manifest["grid"], json!({"columns": 5, "rows": 5}));
    assert_eq!(
        (&piece["file"], &piece["rect"]["x"], &piece["rect"]["y"]),
        (&json!("pieces/0000.png"), &json!(-2), &json!(-2))
    );
    assert_eq!(piece["center"], json!({"x": 100.0, "y": 100.0}));
    assert_eq!(
        piece["uv"],
        json!({"x": -0.06666667, "y": 0.73333333, "width": 0.33333333, "height": 0.33333333})
    );
    let neighbors: Vec<_> = list(&piece["edges"])
        .iter()
        .map(|edge| edge["neighbor"].clone())
        .collect();
    assert_eq!(neighbors, [json!(null), json!(1), json!(5), json!(null)]);
}

#[test]
fn edges_are_complements_and_tabs_are_where_the_codes_say() {
    let puzzle = Sandbox::new().bake(&grey(703, 498), "--grid 7x5 --seed 3 --uv-origin top-left");
    for (id, piece) in puzzle.pieces().iter().enumerate() {
        let (column, row) = ((id % 7) as f64, (id / 7) as f64);
        assert_eq!(
            [&piece["id"], &piece["column"], &piece["row"]].map(number),
            [id as f64, column, row]
        );
        assert!((number(&piece["uv"]["y"]) - (row - 1.0 / 3.0) / 5.0).abs() < 1e-7);
        let sprite = puzzle.image(piece);
        for (side, (right, down)) in [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]
            .into_iter()
            .enumerate()
        {
            let (edge, code) = (
                &piece["edges"][side],
                number(&piece["edge_codes"][side]) as usize,
            );
            assert_eq!(
                (edge["kind"].as_str(), number(&edge["theme"]) as usize),
                (Some(["flat", "tab", "blank"][code / 100]), code % 100)
            );
            let shows = |out: f64| {
                sprite.at(
                    ((column + 0.5 + right * out) * 703.0 / 7.0) as i32,
                    ((row + 0.5 + down * out) * 498.0 / 5.0) as i32,
                )[3] > 0
            };
            assert_eq!(
                (shows(0.62), shows(0.38)),
                (code / 100 == 1, code / 100 != 2),
                "piece {id}, side {side}"
            );
            match edge["neighbor"].as_u64() {
                None => assert_eq!(code, 0),
                Some(other) => {
                    assert_eq!(other as f64, id as f64 + right + 7.0 * down);
                    let across =
                        number(&puzzle.pieces()[other as usize]["edge_codes"][(side + 2) % 4])
                            as usize;
                    assert_eq!((code.min(across) / 100, code.abs_diff(across)), (1, 100));
                }
            }
        }
    }
}

#[test]
fn untrimmed_sprites_have_one_size_and_cover_their_uv_rects() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.bake(&grey(600, 600), "--grid 2 --no-trim").pieces()[3]["rect"],
        json!({"x": 200, "y": 200, "width": 500, "height": 500})
    );
    let puzzle = sandbox.bake(
        &grey(131, 101),
        "--grid 7x5 --no-trim --overlap 4 --uv-origin top-left",
    );
    for (piece, sprite) in puzzle.pieces().iter().zip(puzzle.sprites()) {
        let (rect, uv) = (&piece["rect"], &piece["uv"]);
        for (start, length, size) in [("x", "width", 131.0), ("y", "height", 101.0)] {
            assert_eq!(rect[length], puzzle.pieces()[0]["rect"][length]);
            assert!(number(&rect[start]) <= number(&uv[start]) * size);
            assert!(
                number(&rect[start]) + number(&rect[length])
                    >= (number(&uv[start]) + number(&uv[length])) * size
            );
        }
        let (width, height) = sprite.image.dimensions();
        assert!(
            sprite
                .image
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel[3] == 0
                    || ((2..width - 2).contains(&x) && (2..height - 2).contains(&y)))
        );
    }
}

#[test]
fn on_oblong_cells_the_tab_keeps_its_shape_and_its_place() {
    let sandbox = Sandbox::new();
    // The pixels of a piece that lie in its neighbour's cell, well past the shoulders: the head of the tab.
    let head = |width: u32| {
        let puzzle = sandbox.bake(&grey(width, 400), "--grid 1x2 --overlap 0");
        let sprites = puzzle.sprites();
        let pixels = sprites[0]
            .pixels()
            .filter(|pixel| pixel.1 > 220)
            .chain(sprites[1].pixels().filter(|pixel| pixel.1 < 180));
        let (area, moment) = pixels.fold((0.0, 0.0), |(area, moment), (x, _, pixel)| {
            (
                area + f64::from(pixel[3]),
                moment + f64::from(pixel[3]) * f64::from(x),
            )
        });
        let code = number(&puzzle.pieces()[0]["edge_codes"][2]) as usize;
        let centre = list(&puzzle.manifest["masks"]["spans"][code % 100])
            .iter()
            .map(number)
            .sum::<f64>()
            / 2.0;
        // The upper piece runs along its bottom side from right to left.
        (
            area / 255.0,
            moment / area - f64::from(width) * if code < 200 { 1.0 - centre } else { centre },
        )
    };
    let (square, oblong) = (head(200), head(600));
    assert!(
        square.0 > 800.0 && (square.0 - oblong.0).abs() < 2.0 && (square.1 - oblong.1).abs() < 0.1,
        "{square:?} {oblong:?}"
    );
}
