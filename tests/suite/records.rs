//! A folder's record may be damaged or forged, and nothing of the user's is lost by it.

use crate::hard_use::rounds;
use crate::sandbox::{Dice, RECORD, Sandbox};

#[test]
fn a_recorded_path_cannot_lead_out_of_the_folder() {
    let sandbox = Sandbox::with_photo();
    sandbox.succeed("photo.png --grid 2 -o out");
    sandbox.write("victim.png", sandbox.read("out/pieces/0000.png"));
    let mut record = sandbox.text(RECORD);
    let claim = record
        .lines()
        .find(|line| line.contains("pieces/0000.png"))
        .unwrap()
        .to_string();
    for name in [
        "../victim.png",
        "pieces/../../victim.png",
        sandbox.path("victim.png").to_str().unwrap(),
        "link/victim.png",
    ] {
        record +=
            &(claim.replace("\"pieces/0000.png\"", &serde_json::to_string(name).unwrap()) + "\n");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", sandbox.path("out/link")).unwrap();
    sandbox.write(RECORD, record);
    sandbox.succeed("photo.png --grid 1 -o out");
    assert!(sandbox.path("victim.png").exists());
}

#[test]
fn a_garbled_record_loses_nothing() {
    let (sandbox, mut dice) = (Sandbox::with_photo(), Dice::new(3));
    sandbox.succeed("photo.png --grid 2 -o out");
    sandbox.write("out/notes.txt", "mine");
    let (before, record) = (sandbox.files("out"), sandbox.read(RECORD));
    for round in 0..20 {
        let mut garbled = record.clone();
        garbled[dice.roll(12, record.len() as u32 - 1) as usize] = dice.pick(b"\"0/.{]\0\xff");
        sandbox.write(RECORD, &garbled[..record.len() - round % 2 * round]);
        sandbox.succeed("photo.png --grid 2 -o out");
        assert!(sandbox.files("out") == before);
    }
    sandbox.write(RECORD, r#"{"format": 4}"#);
    sandbox
        .run("photo.png --grid 2 -o out")
        .expect(4, &["newer", "Upgrade"]);
}

#[test]
fn a_damaged_record_loses_no_file_of_the_users() {
    let (sandbox, mut dice) = (crate::hard_use::sandbox(), Dice::new(4));
    sandbox.write("out/pieces/0009.png", "mine");
    sandbox.write("out/notes.txt", "mine");
    sandbox.succeed("photo.png --masks set --grid 3 -o out");
    let (record, files) = (sandbox.read(RECORD), sandbox.files("out"));
    let splices = [
        "",
        "\"",
        "9",
        "../",
        "/",
        "\\u0000",
        "null",
        "[]",
        "{}",
        "notes.txt",
        "\u{fffd}",
        "1e999",
    ];
    for _ in 0..rounds(100) {
        files
            .iter()
            .for_each(|(name, bytes)| sandbox.write(&format!("out/{name}"), bytes));
        let mut damaged = record.clone();
        let at = dice.roll(0, record.len() as u32 - 1) as usize;
        damaged.splice(
            at..record.len().min(at + dice.pick(&[0, 1, 1, 15, 999])),
            dice.pick(&splices).bytes(),
        );
        sandbox.write(RECORD, &damaged);
        let ran = sandbox.run(&format!(
            "photo.png --masks set --grid {} -o out",
            dice.roll(2, 3)
        ));
        assert!(
            ran.code == Some(0) || ran.stderr.contains("newer"),
            "{}: {ran:?}",
            String::from_utf8_lossy(&damaged)
        );
        assert!(
            ["out/pieces/0009.png", "out/notes.txt"]
                .iter()
                .all(|name| sandbox.read(name) == b"mine")
        );
    }
}
