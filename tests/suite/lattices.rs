//! Cells beyond the square grid. `promises` holds their pixels to the promises.

use crate::pixels::{Region, area};
use crate::sandbox::{Dice, LATTICES, Puzzle, STYLES, Sandbox, grey, list, number, point};
use serde_json::Value;

fn corners(piece: &Value) -> Vec<[f64; 2]> {
    list(&piece["edges"])
        .iter()
        .map(|edge| point(&edge["start"]))
        .collect()
}

/// Each side with a neighbour is that neighbour's side too, backwards and of the matching kind.
pub fn assert_sides_pair_up(puzzle: &Puzzle) {
    for piece in puzzle.pieces() {
        for (edge, code) in list(&piece["edges"]).iter().zip(list(&piece["edge_codes"])) {
            assert_eq!(
                edge["kind"] == "flat",
                number(code) == 0.0 && number(&edge["tab_scale"]) == 0.0
            );
            let Some(neighbor) = edge["neighbor"].as_u64() else {
                continue;
            };
            let across = list(&puzzle.pieces()[neighbor as usize]["edges"])
                .iter()
                .find(|other| other["start"] == edge["end"] && other["end"] == edge["start"]);
            let across =
                across.unwrap_or_else(|| panic!("no partner for {edge}: {}", puzzle.label));
            assert_eq!(
                [&across["neighbor"], &across["theme"], &across["tab_scale"]],
                [&piece["id"], &edge["theme"], &edge["tab_scale"]]
            );
            assert_eq!(across["kind"] == "tab", edge["kind"] == "blank");
        }
    }
}

#[test]
fn cells_fill_the_picture_in_about_the_count_with_no_slivers_and_all_interlock() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    for round in 0..96 {
        let lattice = LATTICES[round % 6];
        let pieces = if round < 8 {
            2000
        } else {
            dice.pick(&[2, 3, 5, 11, 30, 50, 50, 53, 64, 97, 200])
        };
        let aspect: f64 = dice.pick(&[1.0, 1.33, 3.0, 8.0, 0.125, 0.6]);
        let [width, height] = [aspect, 1.0 / aspect]
            .map(|stretch| (22.0 * (f64::from(pieces) * stretch).sqrt().max(1.0)) as u32);
        let options = format!(
            "--pieces {pieces} --lattice {lattice} --irregularity {} --seed {round} --masks {}",
            dice.pick(&[0, 1]),
            dice.pick(&STYLES)
        );
        let puzzle = sandbox.bake(&grey(width, height), &format!("{options} --bevel 0"));
        let count = puzzle.pieces().len() as f64;
        assert!(
            pieces < 50 || (count / f64::from(pieces) - 1.0).abs() <= 0.1,
            "{count}: {}",
            puzzle.label
        );
        assert_eq!(
            [
                puzzle.manifest.get("grid").is_some(),
                puzzle.pieces()[0].get("column").is_some()
            ],
            [lattice == "grid"; 2]
        );
        assert_sides_pair_up(&puzzle);

        let mut areas: Vec<_> = puzzle
            .pieces()
            .iter()
            .map(|piece| area(&corners(piece)))
            .collect();
        areas.sort_by(f64::total_cmp);
        assert!(
            (areas.iter().sum::<f64>() - f64::from(width * height)).abs() < 1.0,
            "{}",
            puzzle.label
        );
        assert!(
            areas[0] > areas[areas.len() / 2] * 0.38,
            "a sliver: {}",
            puzzle.label
        );
        for piece in puzzle.pieces() {
            let edges = list(&piece["edges"]);
            assert!(
                edges.iter().any(|edge| edge["kind"] != "flat"),
                "piece {} is loose: {}",
                piece["id"],
                puzzle.label
            );
            for (index, edge) in edges.iter().enumerate() {
                let ([x, y], [u, v]) = (point(&edge["start"]), point(&edge["end"]));
                let on_border = (x == u && [0.0, width.into()].contains(&x))
                    || (y == v && [0.0, height.into()].contains(&y));
                assert!(
                    edge["neighbor"].is_null() == on_border
                        && edge["end"] == edges[(index + 1) % edges.len()]["start"],
                    "{edge}: {}",
                    puzzle.label
                );
            }
        }
    }
}

#[test]
fn each_lattice_has_its_own_cells_and_irregularity_unsettles_them() {
    let sandbox = Sandbox::new();
    let inner = |options: &str| {
        let puzzle = sandbox.bake(&grey(600, 500), &format!("--pieces 120 {options}"));
        let pieces = puzzle.pieces().iter().filter(|piece| {
            list(&piece["edges"])
                .iter()
                .all(|edge| !edge["neighbor"].is_null())
        });
        pieces.map(corners).collect::<Vec<_>>()
    };
    let spread = |cells: &[Vec<[f64; 2]>]| {
        let mean = cells.iter().map(|cell| area(cell)).sum::<f64>() / cells.len() as f64;
        cells
            .iter()
            .map(|cell| (area(cell) / mean - 1.0).abs())
            .sum::<f64>()
            / cells.len() as f64
    };
    for (lattice, sides) in [("grid", 4), ("hex", 6), ("cairo", 5)] {
        let [even, nudged] =
            ["", "--irregularity 1"].map(|extra| inner(&format!("--lattice {lattice} {extra}")));
        assert!(even.iter().chain(&nudged).all(|cell| cell.len() == sides));
        assert!(spread(&even) < 1e-4 && spread(&nudged) > 0.04, "{lattice}");
    }
    let [even, uneven] = [0, 1].map(|amount| {
        spread(&inner(&format!(
            "--lattice voronoi --irregularity {amount}"
        )))
    });
    assert!(uneven > 1.5 * even, "{even} {uneven}");
}

#[test]
fn uv_holds_the_whole_piece_and_the_bevel_keeps_one_width() {
    let puzzle = Sandbox::new().bake(
        &grey(1200, 900),
        "--pieces 24 --lattice voronoi --irregularity 1 --uv-origin top-left --layers normal,sdf",
    );
    let edges = || {
        puzzle
            .pieces()
            .iter()
            .flat_map(|piece| list(&piece["edges"]))
    };
    assert!(
        edges().any(|edge| (0.1..0.6).contains(&number(&edge["tab_scale"])))
            && edges().any(|edge| edge["kind"] == "flat" && !edge["neighbor"].is_null())
    );
    let (range, cell) = (
        number(&puzzle.manifest["layers"]["sdf"]["range"]),
        number(&puzzle.manifest["cell_size"]),
    );
    let mut leans = Vec::new();
    for ((piece, sprite), (normal, field)) in puzzle
        .pieces()
        .iter()
        .zip(puzzle.sprites())
        .zip(puzzle.layer("normal").into_iter().zip(puzzle.layer("sdf")))
    {
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| number(&piece["uv"][name]));
        for (x, y) in Region::of(&sprite.image, |pixel| pixel[3] > 0)
            .points()
            .map(|(x, y)| (sprite.x + x, sprite.y + y))
        {
            assert!(
                (left..left + width).contains(&(f64::from(x) / 1200.0))
                    && (top..top + height).contains(&(f64::from(y) / 900.0))
            );
            let depth = (f64::from(field.at(x, y)[0]) - 128.0) / 128.0 * range / cell;
            let lean = (f64::from(normal.at(x, y)[0]) - 128.0)
                .hypot(f64::from(normal.at(x, y)[1]) - 128.0);
            assert!(depth < 0.045 || lean < 2.0, "light {depth} cells in");
            leans.extend((0.007..0.008).contains(&depth).then_some(lean));
        }
    }
    // A quarter of the way across the bevel, all but the corners lean alike.
    leans.sort_by(f64::total_cmp);
    let [low, high] = [0.03, 0.93].map(|share| leans[(leans.len() as f64 * share) as usize]);
    assert!(low > 30.0 && high < 1.35 * low, "{low} to {high}");
}

#[test]
fn cairo_gives_two_pieces_for_two_and_no_cells_under_the_limit() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .bake(&grey(40, 24), "--lattice cairo --pieces 2")
            .pieces()
            .len(),
        2
    );
    sandbox
        .run("picture.png --lattice cairo --pieces 3")
        .expect(3, &["the least is 16 px"]);
}
