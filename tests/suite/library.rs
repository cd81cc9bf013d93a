//! The library gives what the command line gives.

use crate::sandbox::{Sandbox, open};
use jigsaw_bake::{
    ErrorKind, Grid, Job, Level, Mode, Options, Outcome, Photo, Progress, Size, Target,
};
use std::sync::atomic::{AtomicUsize, Ordering};

#[test]
fn a_bake_in_memory_is_the_command_line_s_from_any_kind_of_photo() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png -o out");
    let pixels = Photo::from_rgba(
        "pixels",
        Size {
            width: 192,
            height: 128,
        },
        open(sandbox.path("photo.png")).into_raw(),
    )
    .unwrap();
    for photo in [
        Photo::file(sandbox.path("photo.png")),
        Photo::from_bytes("bytes", sandbox.read("photo.png")),
        pixels,
    ] {
        let baked = jigsaw_bake::bake(&photo, &Options::default()).unwrap();
        assert!(baked.files == sandbox.files("out"));
        assert_eq!(
            serde_json::to_value(&baked.manifest).unwrap(),
            sandbox.json("out/manifest.json")
        );
    }
}

#[test]
fn progress_counts_every_piece_and_errors_say_who_must_act() {
    let sandbox = Sandbox::with_photo();
    let (photo, options) = (
        Photo::file(sandbox.path("photo.png")),
        Options {
            level: Level::Grid(Grid::new(4, 3).unwrap()),
            ..Options::default()
        },
    );
    let job = Job {
        photo: photo.clone(),
        targets: vec![Target {
            options: options.clone(),
            folder: sandbox.path("out"),
            diff_folder: None,
        }],
    };
    let pieces = AtomicUsize::new(0);
    let count = |news: Progress| {
        _ = pieces.fetch_add(
            matches!(news, Progress::Piece { of: 12 }).into(),
            Ordering::Relaxed,
        )
    };
    jigsaw_bake::run(&[job], Mode::Update, &count).unwrap();
    assert_eq!(pieces.into_inner(), 12);
    assert!(matches!(
        jigsaw_bake::bake_to(&photo, &options, sandbox.path("out")),
        Ok(Outcome::Skipped { .. })
    ));

    assert_eq!(Grid::new(0, 3).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(
        jigsaw_bake::bake(&Photo::from_bytes("x", vec![1, 2]), &options)
            .unwrap_err()
            .kind(),
        ErrorKind::Input
    );
    assert_eq!(
        jigsaw_bake::bake_to(&photo, &options, sandbox.path("photo.png"))
            .unwrap_err()
            .kind(),
        ErrorKind::Output
    );
}

#[test]
fn a_panic_costs_one_bake_and_the_rest_are_reported() {
    let sandbox = Sandbox::with_photo();
    let target = |side: u32, folder: &str| Target {
        options: Options {
            level: Level::Grid(Grid::new(side, side).unwrap()),
            ..Options::default()
        },
        folder: sandbox.path(folder),
        diff_folder: None,
    };
    let job = |targets| Job {
        photo: Photo::file(sandbox.path("photo.png")),
        targets,
    };
    let jobs = [
        job(vec![target(3, "a"), target(2, "b")]),
        job(vec![target(2, "c")]),
    ];
    let panic_in_one = |progress: Progress| {
        assert!(
            !matches!(progress, Progress::Piece { of: 9 }),
            "nine pieces"
        )
    };
    let reports = jigsaw_bake::run(&jobs, Mode::Update, &panic_in_one).unwrap();
    let outcomes: Vec<_> = reports.iter().map(|report| &report.outcome).collect();
    let [
        Outcome::Failed { error },
        Outcome::Baked { .. },
        Outcome::Baked { .. },
    ] = outcomes[..]
    else {
        panic!("{outcomes:?}")
    };
    assert!(
        error.to_string().contains("photo.png") && error.to_string().contains("nine pieces"),
        "{error}"
    );
    assert!(!sandbox.path("a").exists());
}

#[test]
fn errors_carry_their_path_and_source_and_name_no_flag() {
    use std::error::Error;
    let missing = jigsaw_bake::bake(&Photo::file("gone.jpg"), &Options::default()).unwrap_err();
    assert_eq!(missing.path(), Some("gone.jpg".as_ref()));
    assert_eq!(
        missing
            .source()
            .unwrap()
            .downcast_ref::<std::io::Error>()
            .unwrap()
            .kind(),
        std::io::ErrorKind::NotFound
    );

    let damaged = jigsaw_bake::bake(
        &Photo::from_bytes("a", b"\x89PNG\r\n\x1a\nno chunks here".into()),
        &Options::default(),
    );
    assert!(damaged.unwrap_err().source().is_some());

    let wrong = jigsaw_bake::bake(
        &Photo::file("a"),
        &Options {
            max_size: Some(1),
            ..Options::default()
        },
    )
    .unwrap_err();
    assert!(
        wrong.path().is_none()
            && wrong
                .to_string()
                .starts_with("`max_size`: 1 is out of range"),
        "{wrong}"
    );
}

#[test]
fn a_grid_cannot_be_read_with_counts_that_it_could_not_be_made_with() {
    assert_eq!(
        serde_json::from_str::<Grid>(r#"{"columns": 4, "rows": 3}"#).unwrap(),
        Grid::new(4, 3).unwrap()
    );
    for text in [
        r#"{"columns": 0, "rows": 3}"#,
        r#"{"columns": 65536, "rows": 65536}"#,
    ] {
        assert!(serde_json::from_str::<Grid>(text).is_err(), "{text}");
    }
}

#[test]
fn a_cut_with_no_photo_and_its_raw_images_are_those_of_a_bake() {
    use jigsaw_bake::{Cut, Export, Lattice, Look, Packing, Renderer};
    let sandbox = Sandbox::with_photo();
    let photo = Photo::file(sandbox.path("photo.png"));
    let picture = photo.decode().unwrap();
    for &lattice in Lattice::ALL {
        let mut options = Options {
            lattice,
            seed: 3,
            ..Options::default()
        };
        options.exports.list = [Export::Atlas, Export::Outlines].into();
        options.exports.atlas_size = 128;
        let baked = jigsaw_bake::bake(&photo, &options).unwrap();
        let pixels = |file: &str| {
            image::load_from_memory(&baked.files[file])
                .unwrap()
                .into_bytes()
        };

        let cut = Cut::new(
            Size {
                width: 192,
                height: 128,
            },
            &options.pattern(),
            &options.masks,
        )
        .unwrap();
        let renderer = Renderer::new(&picture, &cut, Look::default()).unwrap();
        assert_eq!(cut.pieces().len(), baked.manifest.pieces.len());
        for (piece, described) in cut.pieces().zip(&baked.manifest.pieces) {
            let mut neighbors: Vec<_> = described
                .edges
                .iter()
                .filter_map(|edge| edge.neighbor)
                .collect();
            neighbors.sort_unstable();
            assert_eq!(
                (piece.center(), piece.neighbors()),
                (described.center, neighbors)
            );
            assert_eq!(
                (&piece.edge_codes(), &piece.outline().points),
                (&described.edge_codes, &described.outline)
            );
            let sprite = renderer.sprite(piece);
            assert_eq!(sprite.rect(), described.rect);
            assert!(sprite.into_bytes() == pixels(described.file.as_ref().unwrap()));
        }

        let packing = Packing::new(&renderer, 128, 2).unwrap();
        let pages = &baked.manifest.atlas.as_ref().unwrap().pages;
        assert!(pages.len() > 1 && packing.pages().len() == pages.len());
        for (page, described) in packing.pages().zip(pages) {
            for sprite in &page.sprites {
                assert_eq!(
                    sprite.frame,
                    baked.manifest.pieces[sprite.id].frame.unwrap().rect
                );
            }
            assert!(page.image.into_bytes() == pixels(&described.file));
        }
    }
}

#[test]
fn a_games_mistakes_are_errors() {
    use jigsaw_bake::{Cut, Look, MaskSet, Packing, Pattern, Renderer};
    let size = |width, height| Size { width, height };
    let cut = |size| Cut::new(size, &Pattern::default(), &MaskSet::default());
    for wrong in [size(0, 0), size(40, 0), size(40, 40), size(u32::MAX, 600)] {
        assert!(cut(wrong).is_err(), "{wrong}");
    }
    let cut = cut(size(600, 400)).unwrap();
    let picture = Photo::from_rgba("a", size(8, 8), vec![255; 256])
        .unwrap()
        .decode()
        .unwrap();
    assert!(
        Renderer::new(&picture, &cut, Look::default())
            .is_err_and(|error| error.to_string().contains("600x400"))
    );
    assert!(picture.covering(size(0, 4)).is_err());
    let picture = picture.covering(cut.size()).unwrap();
    assert!(
        Renderer::new(
            &picture,
            &cut,
            Look {
                bevel: f64::NAN,
                ..Look::default()
            }
        )
        .is_err()
    );
    assert!(
        Packing::new(
            &Renderer::new(&picture, &cut, Look::default()).unwrap(),
            64,
            2
        )
        .is_err()
    );
}

#[test]
fn a_thread_may_end_with_a_large_sprite_among_its_own_values() {
    use jigsaw_bake::{Cut, Image, Look, MaskSet, Pattern, Renderer};
    thread_local! {
        static KEPT: std::cell::RefCell<Vec<Image>> = const { std::cell::RefCell::new(Vec::new()) };
    }
    let size = Size {
        width: 800,
        height: 600,
    };
    let pattern = Pattern {
        level: Level::Pieces(1),
        ..Pattern::default()
    };
    let cut = Cut::new(size, &pattern, &MaskSet::default()).unwrap();
    let picture = Photo::from_rgba("a", size, vec![255; 800 * 600 * 4])
        .unwrap()
        .decode()
        .unwrap();
    let renderer = Renderer::new(&picture, &cut, Look::default()).unwrap();
    // Used before the library's own values, it is dropped after them.
    let keep =
        || KEPT.with_borrow_mut(|kept| kept.push(renderer.sprite(cut.pieces().next().unwrap())));
    std::thread::scope(|scope| assert!(scope.spawn(keep).join().is_ok()));
}

#[test]
fn a_game_gets_every_cut_and_layer_of_a_bake_from_bytes_alone() {
    use jigsaw_bake::{Cut, CutLines, Figures, Layer, MaskSet, Renderer, Shape};
    let sandbox = Sandbox::new();
    sandbox.save("photo.png", &crate::sandbox::Dice::new(2).noise(400, 400));
    sandbox.succeed("masks --themes 2 --tile-size 150 -o set");
    sandbox.succeed("photo.png --grid 3 --export svg -o drawn");
    sandbox.write(
        "disc.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="9" cx="9" cy="9"/></svg>"#,
    );
    let disc = sandbox.read("disc.svg");
    let usual = Options {
        masks: MaskSet::from_bytes(
            "set",
            ["flat", "tab", "blank"].map(|name| sandbox.read(&format!("set/{name}.png"))),
        ),
        back: "navy,pink".parse().unwrap(),
        shadow: jigsaw_bake::Shadow {
            blur: Some(7.0),
            ..Default::default()
        },
        ..Options::default()
    };
    let shaped = Options {
        shape: Some(Shape::from_bytes("disc.svg", &disc).unwrap()),
        figures: Some(Figures::from_bytes([("disc.svg", &disc[..])]).unwrap()),
        ..usual.clone()
    };
    let drawn = Options {
        cut_lines: Some(CutLines::from_bytes("cut", &sandbox.read("drawn/cut.svg")).unwrap()),
        ..usual
    };
    let picture = Photo::file(sandbox.path("photo.png")).decode().unwrap();
    for (options, flags) in [
        (shaped, "--shape disc.svg --figures disc.svg"),
        (drawn, "--cut-lines drawn/cut.svg"),
    ] {
        sandbox.succeed(&format!("photo.png {flags} --masks set --back navy,pink --shadow-blur 7 --layers normal,sdf,mask,wall -o out"));
        let cut = Cut::from_options(picture.size(), &options).unwrap();
        let (renderer, baked) = (
            Renderer::from_options(&picture, &cut, &options).unwrap(),
            sandbox.puzzle("out"),
        );
        assert_eq!(cut.pieces().len(), baked.pieces().len());
        let stored = |entry: &serde_json::Value| {
            image::open(baked.folder.join(entry["file"].as_str().unwrap()))
                .unwrap()
                .into_bytes()
        };
        for (piece, described) in cut.pieces().zip(baked.pieces()) {
            assert_eq!(piece.figure(), described["figure"].as_str());
            assert!(
                renderer.sprite(piece).into_bytes() == stored(described),
                "{flags}"
            );
            for &layer in Layer::ALL {
                assert!(
                    renderer.layer(piece, layer).into_bytes()
                        == stored(&described["layers"][layer.to_string()]),
                    "{flags} {layer}"
                );
            }
        }
    }
    assert!(Figures::from_bytes([]).is_err());
}

#[test]
fn a_piece_of_another_cut_is_drawn_as_itself() {
    use jigsaw_bake::{Cut, Look, MaskSet, Pattern, Renderer};
    let picture = Photo::file(crate::sandbox::project("fixtures/small.png"))
        .decode()
        .unwrap();
    let cut = |pieces, size| {
        let pattern = Pattern {
            level: Level::Pieces(pieces),
            ..Pattern::default()
        };
        Cut::new(size, &pattern, &MaskSet::default()).unwrap()
    };
    let own = cut(2, picture.size());
    let renderer = Renderer::new(&picture, &own, Look::default()).unwrap();
    for other in [
        cut(12, picture.size()),
        cut(
            6,
            Size {
                width: 90,
                height: 300,
            },
        ),
    ] {
        let covering = picture.covering(other.size()).unwrap();
        let right = Renderer::new(&covering, &other, Look::default()).unwrap();
        assert!(
            other.pieces().all(
                |piece| renderer.sprite(piece).into_bytes() == right.sprite(piece).into_bytes()
            )
        );
    }
    assert!(format!("{renderer:?} {picture:?}").contains("2 pieces on 192x128"));
}
