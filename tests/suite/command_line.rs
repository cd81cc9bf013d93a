//! Options, messages and exit codes.

use crate::sandbox::{Sandbox, grey, project};
use serde_json::json;

#[test]
fn the_first_command_of_the_readme() {
    let sandbox = Sandbox::new();
    let ran = crate::sandbox::Ran::from(
        sandbox
            .command("--grid 5")
            .arg(project("fixtures/photo.jpg"))
            .output()
            .unwrap(),
    );
    let ran = ran.expect(0, &["25 pieces", "5x5", "photo-pieces"]);
    assert_eq!(
        (ran.stdout.as_str(), ran.stderr.lines().count()),
        ("", 1),
        "one line, and no progress bar in a pipe"
    );
    assert_eq!(sandbox.files("photo-pieces").len(), 26);
    assert_eq!(sandbox.puzzle("photo-pieces").sprites().len(), 25);
}

#[test]
fn pieces_picks_a_near_count_with_near_square_cells_and_says_so() {
    let sandbox = Sandbox::new();
    let cases = [
        (900, 600, "", "6x4"),
        (600, 900, "", "4x6"),
        (600, 600, "", "5x5"),
        (800, 600, "--pieces 96", "12x8"),
        (1600, 200, "--pieces 30", "15x2"),
        (300, 300, "--pieces 2", "2x1"),
        (300, 300, "--pieces 1", "1x1"),
    ];
    for (width, height, options, grid) in cases {
        sandbox.save("photo.png", &grey(width, height));
        sandbox
            .run(&format!("photo.png {options}"))
            .expect(0, &[&format!("({grid} grid")]);
    }
}

#[test]
fn each_refusal_has_its_exit_code_and_remedy_and_writes_nothing() {
    let sandbox = Sandbox::with_photo();
    sandbox.write("notes.jpg", "not a picture");
    sandbox.write("empty.png", "");
    let cases: &[(&str, i32, &[&str])] = &[
        ("", 2, &["Usage", "Examples"]),
        ("photo.png --grid 0", 2, &["--grid", "from 1"]),
        ("photo.png --grid 5by5", 2, &["5by5", "8x6"]),
        ("photo.png --grid -3", 2, &["-3", "8x6"]),
        ("photo.png --grid 400x400", 2, &["160000", "100,000"]),
        ("photo.png --grid 4294967295x4294967295", 2, &["100,000"]),
        ("photo.png --pieces 100001", 2, &["100,000", "fewer"]),
        ("photo.png --pieces 1,000", 2, &["1,000", "no separators"]),
        (
            "photo.png --pieces 1,500",
            2,
            &["one number or two levels", "Write 1500", "500,1"],
        ),
        (
            "photo.png --pieces 24,2,500",
            2,
            &["one number or two levels", "Write 2500"],
        ),
        ("photo.png --pieces 24, 96", 2, &["comma", "no spaces"]),
        (
            "photo.png --export godot, atlas",
            2,
            &["--export", "comma", "no spaces"],
        ),
        (
            "photo.png --bevel 0,5",
            2,
            &["--bevel", "comma", "Write 0.5"],
        ),
        ("photo.png --scale 0,5", 2, &["--scale", "comma", "point"]),
        ("photo.png --max-size 2,048", 2, &["--max-size", "comma"]),
        ("masks --tab-size 0,8", 2, &["--tab-size", "Write 0.8"]),
        ("photo.png --grid 2 --pieces 4", 2, &["cannot be used with"]),
        ("photo.png --bevel NaN", 2, &["--bevel", "0 to 4"]),
        ("photo.png --light inf", 2, &["--light"]),
        ("photo.png --seed -1", 2, &["--seed"]),
        ("photo.png --jobs 0", 2, &["--jobs"]),
        (
            "photo.png --compression tiny",
            2,
            &["fast, balanced, small"],
        ),
        ("photo.png --tolerance 3", 2, &["--check"]),
        ("photo.png -o {nmae}", 2, &["{nmae}", "{name}"]),
        (
            "photo.png --lattice hex --grid 3",
            2,
            &["--lattice hex", "--pieces"],
        ),
        (
            "photo.png --lattice cairo --fit crop",
            2,
            &["--fit crop", "Leave it out"],
        ),
        (
            "photo.png --irregularity 2",
            2,
            &["--irregularity", "0 to 1"],
        ),
        ("photo.png --scale 1,half", 2, &["--scale half", "0.5"]),
        (
            "photo.png --outline 2 --outline-color blurple",
            2,
            &["blurple", "CSS colour"],
        ),
        (
            "photo.png --back navy,blurple",
            2,
            &["neither a colour nor a file"],
        ),
        (
            "photo.png --back gone.jpg",
            3,
            &["gone.jpg", "no such file"],
        ),
        (
            "photo.png --back notes.jpg",
            3,
            &["notes.jpg", "not a picture"],
        ),
        ("photo.png --scale 0.25", 3, &["48x32", "16 px"]),
        ("@nothing.txt", 2, &["nothing.txt"]),
        (
            "missing.jpg",
            3,
            &["missing.jpg", "no such file", "Check the path"],
        ),
        ("notes.jpg", 3, &["notes.jpg", "not a picture", "JPEG"]),
        ("empty.png", 3, &["empty.png", "not a picture"]),
        (
            "photo.png --grid 9",
            3,
            &["photo.png", "14.2 px", "16 px", "--grid 12x8"],
        ),
        (
            "photo.png --overlap 20",
            3,
            &["20 px", "--overlap within 8 px"],
        ),
        ("photo.png --masks clasic", 3, &["clasic", "classic, round"]),
        ("photo.png -o notes.jpg", 4, &["notes.jpg", "cannot write"]),
    ];
    for (arguments, code, phrases) in cases {
        let ran = sandbox.run(arguments).expect(*code, phrases);
        assert_eq!(ran.stdout, "");
        assert!(
            arguments.is_empty() || !ran.stderr.contains('`'),
            "a setting has no flag in {ran:?}"
        );
        assert_eq!(
            std::fs::read_dir(sandbox.path("")).unwrap().count(),
            3,
            "{arguments} left something behind"
        );
    }
}

#[test]
fn words_are_taken_in_any_case_and_lists_with_spaces() {
    let sandbox = Sandbox::with_photo();
    sandbox
        .succeed("photo.png --lattice hex --masks round --export godot,atlas --layers mask,sdf --pieces 6,12 -o plain");
    let mut typed = sandbox.command("photo.png --lattice HEX --masks Round -o typed");
    typed.args([
        "--export",
        "godot, Atlas",
        "--layers",
        " Mask ,SDF",
        "--pieces",
        "6, 12",
        "--seed",
        " 0",
    ]);
    assert!(
        typed.arg("-q").status().unwrap().success()
            && sandbox.files("typed") == sandbox.files("plain")
    );
}

#[test]
fn two_levels_that_look_like_one_number_are_baked_and_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.save("photo.png", &grey(400, 300));
    sandbox
        .run("photo.png --pieces 24,100")
        .expect(0, &["two levels", "write 24100", "2 baked"]);
    assert!(
        !sandbox
            .succeed("photo.png --pieces 12,24,100")
            .stderr
            .contains("two levels")
    );
}

#[test]
fn a_dash_in_a_name_does_not_split_a_line_of_an_argument_file() {
    let sandbox = Sandbox::with_photo();
    for name in ["Level 1 - Easy", "Alps -2026", "a -- b", "Level 2 -hard"] {
        sandbox.write(
            "arguments.txt",
            format!("photo.png -q --grid 2\n-o\n{name}\n"),
        );
        sandbox.succeed("@arguments.txt");
        assert_eq!(sandbox.files(name).len(), 5);
    }
}

#[test]
fn quiet_hides_the_summary_and_not_errors() {
    let sandbox = Sandbox::with_photo();
    assert_eq!(sandbox.succeed("photo.png -q").stderr, "");
    sandbox.run("missing.png -q").expect(3, &["missing.png"]);
}

#[test]
fn compression_changes_the_size_and_no_pixel() {
    let sandbox = Sandbox::new();
    // Grey repeats each difference three times, which only a compressor that looks for repeats can use.
    sandbox.save(
        "photo.jpg",
        &image::open(project("fixtures/photo.jpg"))
            .unwrap()
            .grayscale()
            .into_rgba8(),
    );
    let bakes = ["fast", "balanced", "small"].map(|effort| {
        sandbox.succeed(&format!(
            "photo.jpg --grid 2 --compression {effort} -o {effort}"
        ));
        (
            sandbox.files(effort).values().map(Vec::len).sum::<usize>(),
            sandbox.puzzle(effort).sprites().remove(3).image,
        )
    });
    assert!(bakes[0].0 > bakes[1].0 && bakes[1].0 > bakes[2].0);
    assert!(bakes[0].1 == bakes[1].1 && bakes[1].1 == bakes[2].1);
}

#[test]
fn standard_input_gives_the_same_bake() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png");
    let piped = sandbox
        .command("-")
        .stdin(std::fs::File::open(sandbox.path("photo.png")).unwrap())
        .status();
    assert!(
        piped.unwrap().success() && sandbox.files("stdin-pieces") == sandbox.files("photo-pieces")
    );
}

#[test]
fn argument_files_as_people_save_them() {
    let sandbox = Sandbox::with_photo();
    sandbox.write("my photos/Zoë's.png", sandbox.read("photo.png"));
    sandbox.succeed("photo.png --grid 3x2 --seed 7 -o plain");
    let by_line = "my photos/Zoë's.png\n--grid\n3x2\n--seed=1\n-o\nmy out\n";
    let files: [Vec<u8>; 4] = [
        by_line.into(),
        "\u{feff}# levels\r\n\r\n  my photos/Zoë's.png \r\n--grid 3x2\t-o \"my out\"".into(),
        "\"my photos/Zoë's.png\" --grid 3X2 -o 'my out'\r".into(),
        format!("\u{feff}{by_line}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    for file in files {
        sandbox.write("arguments.txt", file);
        sandbox.succeed("@arguments.txt --seed 7");
        assert!(sandbox.files("my out") == sandbox.files("plain"));
        std::fs::remove_dir_all(sandbox.path("my out")).unwrap();
    }
    sandbox.write("arguments.txt", b"Zo\xeb.png");
    sandbox
        .run("@arguments.txt")
        .expect(2, &["arguments.txt", "UTF-8"]);
    sandbox.write("arguments.txt", "photo.png\n-o \"my out");
    sandbox
        .run("@arguments.txt")
        .expect(2, &["line 2", "quote"]);
}

#[test]
fn the_json_report_covers_success_and_failure() {
    let sandbox = Sandbox::with_photo();
    let report = sandbox
        .run("photo.png gone.png --grid 2 --json")
        .expect(3, &[])
        .json();
    let (good, bad) = (&report["bakes"][0], &report["bakes"][1]);
    assert_eq!(
        [
            &report["exit_code"],
            &good["status"],
            &good["pieces"],
            &good["files"]["written"]
        ],
        [&json!(3), &json!("baked"), &json!(4), &json!(5)]
    );
    assert!(
        bad["status"] == "failed"
            && bad["error"]
                .as_str()
                .unwrap()
                .starts_with("gone.png: no such file")
    );
    assert!(
        sandbox
            .run("photo.png --bevel 9 --json")
            .expect(2, &[])
            .json()["error"]
            .to_string()
            .contains("--bevel")
    );
    let too_fine = sandbox
        .run("photo.png --grid 9 --json")
        .expect(3, &[])
        .json();
    assert!(
        too_fine["bakes"][0]["error"]
            .to_string()
            .contains("--grid 12x8")
    );
}

#[test]
fn help_completions_and_the_manual_name_every_documented_option() {
    let sandbox = Sandbox::new();
    let options = |text: &str| -> std::collections::BTreeSet<String> {
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
        words
            .filter(|word| word.len() > 3 && word.starts_with("--") && !word.starts_with("---"))
            .map(String::from)
            .collect()
    };
    let help =
        options(&(sandbox.succeed("--help").stdout + &sandbox.succeed("masks --help").stdout));
    assert_eq!(
        help,
        options(&std::fs::read_to_string(project("docs/options.md")).unwrap())
    );
    assert!(options(&sandbox.succeed("completions bash").stdout).is_superset(&help));
    let manual = sandbox.succeed("man").stdout;
    assert!(
        manual.contains(".TH jigsaw-bake 1")
            && options(&manual.replace("\\-", "-").replace("\\fB", " ")).contains("--overlap")
    );
}

#[test]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_a_progress_bar() {
    let ran = Sandbox::with_photo()
        .shell("TERM=xterm script -qec \"$BAKE photo.png\" /dev/null </dev/null")
        .expect(0, &[]);
    assert!(
        ran.stdout.contains("/24 pieces") && ran.stdout.contains("6x4 grid"),
        "{ran:?}"
    );
}

#[test]
fn the_short_help_fits_one_screen() {
    let help = Sandbox::new().succeed("-h").stdout;
    assert!(
        help.lines().count() <= 36 && help.contains("--pieces") && help.contains("--help"),
        "{help}"
    );
}
