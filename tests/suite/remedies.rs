//! What an error says to do works.

use crate::sandbox::{Sandbox, open, project};

fn with_small_photos() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["small.png", "island.png"] {
        sandbox.save(name, &open(project(&format!("fixtures/{name}"))));
    }
    sandbox
}

#[test]
fn a_number_that_an_error_suggests_works() {
    let sandbox = with_small_photos();
    // The command, the option that is to change, its wrong value, and the words before the suggestion.
    for (command, option, wrong, lead) in [
        ("small.png", "--pieces", "5000", "at most --pieces "),
        (
            "small.png --fit crop",
            "--pieces",
            "500",
            "at most --pieces ",
        ),
        ("small.png --fit crop", "--grid", "200", "at most --grid "),
        ("small.png --shape heart", "--pieces", "60", "Use about "),
        ("island.png", "--pieces", "200", "Use about "),
        ("island.png", "--overlap", "30", "within "),
        ("small.png --shape heart", "--overlap", "30", "within "),
        (
            "small.png --grid 2",
            "--atlas-size",
            "64",
            "Use --atlas-size ",
        ),
    ] {
        let refused = sandbox
            .run(&format!("{command} {option} {wrong}"))
            .expect(3, &[lead]);
        let (_, rest) = refused.stderr.split_once(lead).unwrap();
        let suggested = rest.split(' ').next().unwrap();
        sandbox.succeed(&format!("{command} {option} {suggested}"));
    }
}

#[test]
fn an_error_names_the_option_that_is_at_fault() {
    let sandbox = with_small_photos();
    for (options, code, words) in [
        ("--max-size 60", 3, "--max-size 60 limits"),
        ("--pack --max-size 60", 3, "--max-size 60 limits"),
        ("--scale 0.05", 3, "--scale 0.05 shrinks"),
        ("--pack --print-width 200", 2, "--print-width"),
        ("--pack --back navy", 2, "--back"),
        (
            "--export unity --format webp --quality 80",
            2,
            "--format and --quality",
        ),
        ("--figures cats", 3, "Give animals"),
        ("--cut-lines .", 3, "Give a file"),
    ] {
        sandbox
            .run(&format!("small.png {options}"))
            .expect(code, &[words]);
    }
    sandbox.succeed("masks --check classic");
}
