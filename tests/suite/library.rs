//! The library gives what the command line gives.

use crate::sandbox::{Sandbox, open};
use jigsaw_bake::{ErrorKind, Grid, Job, Level, Mode, Options, Outcome, Photo, Progress, Size, Target};
use std::sync::atomic::{AtomicUsize, Ordering};

#[test]
fn a_bake_in_memory_is_the_command_line_s_from_any_kind_of_photo() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png -o out");
    let pixels =
        Photo::from_rgba("pixels", Size { width: 192, height: 128 }, open(sandbox.path("photo.png")).into_raw())
            .unwrap();
    for photo in [Photo::file(sandbox.path("photo.png")), Photo::from_bytes("bytes", sandbox.read("photo.png")), pixels]
    {
        let baked = jigsaw_bake::bake(&photo, &Options::default()).unwrap();
        assert!(baked.files == sandbox.files("out"));
        assert_eq!(serde_json::to_value(&baked.manifest).unwrap(), sandbox.json("out/manifest.json"));
    }
}

#[test]
fn progress_counts_every_piece_and_errors_say_who_must_act() {
    let sandbox = Sandbox::with_photo();
    let (photo, options) = (
        Photo::file(sandbox.path("photo.png")),
        Options { level: Level::Grid(Grid::new(4, 3).unwrap()), ..Options::default() },
    );
    let job = Job {
        photo: photo.clone(),
        targets: vec![Target { options: options.clone(), folder: sandbox.path("out"), diff_folder: None }],
    };
    let pieces = AtomicUsize::new(0);
    let count =
        |news: Progress| _ = pieces.fetch_add(matches!(news, Progress::Piece { of: 12 }).into(), Ordering::Relaxed);
    jigsaw_bake::run(&[job], Mode::Update, &count).unwrap();
    assert_eq!(pieces.into_inner(), 12);
    assert!(matches!(jigsaw_bake::bake_to(&photo, &options, sandbox.path("out")), Ok(Outcome::Skipped { .. })));

    assert_eq!(Grid::new(0, 3).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(jigsaw_bake::bake(&Photo::from_bytes("x", vec![1, 2]), &options).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(
        jigsaw_bake::bake_to(&photo, &options, sandbox.path("photo.png")).unwrap_err().kind(),
        ErrorKind::Output
    );
}

#[test]
fn a_panic_costs_one_bake_and_the_rest_are_reported() {
    let sandbox = Sandbox::with_photo();
    let target = |side: u32, folder: &str| Target {
        options: Options { level: Level::Grid(Grid::new(side, side).unwrap()), ..Options::default() },
        folder: sandbox.path(folder),
        diff_folder: None,
    };
    let job = |targets| Job { photo: Photo::file(sandbox.path("photo.png")), targets };
    let jobs = [job(vec![target(3, "a"), target(2, "b")]), job(vec![target(2, "c")])];
    let panic_in_one = |progress: Progress| assert!(!matches!(progress, Progress::Piece { of: 9 }), "nine pieces");
    let reports = jigsaw_bake::run(&jobs, Mode::Update, &panic_in_one).unwrap();
    let outcomes: Vec<_> = reports.iter().map(|report| &report.outcome).collect();
    let [Outcome::Failed { error }, Outcome::Baked { .. }, Outcome::Baked { .. }] = outcomes[..] else {
        panic!("{outcomes:?}")
    };
    assert!(error.to_string().contains("photo.png") && error.to_string().contains("nine pieces"), "{error}");
    assert!(!sandbox.path("a").exists());
}

#[test]
fn errors_carry_their_path_and_source_and_name_no_flag() {
    use std::error::Error;
    let missing = jigsaw_bake::bake(&Photo::file("gone.jpg"), &Options::default()).unwrap_err();
    assert_eq!(missing.path(), Some("gone.jpg".as_ref()));
    assert_eq!(
        missing.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );

    let damaged =
        jigsaw_bake::bake(&Photo::from_bytes("a", b"\x89PNG\r\n\x1a\nno chunks here".into()), &Options::default());
    assert!(damaged.unwrap_err().source().is_some());

    let wrong = jigsaw_bake::bake(&Photo::file("a"), &Options { max_size: Some(1), ..Options::default() }).unwrap_err();
    assert!(wrong.path().is_none() && wrong.to_string().starts_with("`max_size`: 1 is out of range"), "{wrong}");
}

#[test]
fn a_grid_cannot_be_read_with_counts_that_it_could_not_be_made_with() {
    assert_eq!(serde_json::from_str::<Grid>(r#"{"columns": 4, "rows": 3}"#).unwrap(), Grid::new(4, 3).unwrap());
    for text in [r#"{"columns": 0, "rows": 3}"#, r#"{"columns": 65536, "rows": 65536}"#] {
        assert!(serde_json::from_str::<Grid>(text).is_err(), "{text}");
    }
}
