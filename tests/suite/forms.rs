//! Photos as users bring them.

use crate::pixels::{draw, mean_difference};
use crate::sandbox::{Dice, Ran, Sandbox, grey, open, project};
use image::{Rgba, RgbaImage};

pub fn form(name: &str) -> Vec<u8> {
    std::fs::read(project(&format!("fixtures/forms/{name}"))).unwrap()
}

fn readable_forms() -> Vec<String> {
    let names = std::fs::read_dir(project("fixtures/forms"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let readable = |name: &String| !name.contains("expected") && !name.starts_with("refused");
    let mut names: Vec<_> = names.filter(readable).collect();
    names.sort();
    names
}

pub fn solved(sandbox: &Sandbox, arguments: &str) -> RgbaImage {
    sandbox.succeed(&format!("{arguments} --bevel 0 -o out"));
    let puzzle = sandbox.puzzle("out");
    draw(
        RgbaImage::new(puzzle.size().0, puzzle.size().1),
        &puzzle.sprites(),
    )
}

#[test]
fn every_form_bakes_upright_in_the_right_colours_whatever_its_name() {
    let sandbox = Sandbox::new();
    let names = readable_forms();
    assert!(names.len() > 30);
    for name in names {
        let expected = project(&format!("fixtures/forms/{name}.expected.png"));
        let plain = project(if name == "alpha.png" {
            "fixtures/forms/alpha.png"
        } else {
            "fixtures/forms/card.png"
        });
        sandbox.write("photo.dat", form(&name));
        let error = mean_difference(
            &solved(&sandbox, "photo.dat --grid 2"),
            &open(if expected.exists() { expected } else { plain }),
        );
        assert!(error < 2.0, "{name} is {error} levels off");
    }
}

#[test]
fn no_metadata_reaches_the_output() {
    let sandbox = Sandbox::new();
    let holds = |bytes: &[u8], text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
    sandbox.write("photo.jpg", form("orientation-6.jpg"));
    assert!(holds(&sandbox.read("photo.jpg"), b"SECRET"));
    sandbox.succeed("photo.jpg --grid 2 -o out");
    for (name, bytes) in sandbox.files("out") {
        assert!(
            [
                &b"SECRET"[..],
                b"eXIf",
                b"iCCP",
                b"tEXt",
                b"iTXt",
                b"photo.jpg"
            ]
            .iter()
            .all(|text| !holds(&bytes, text)),
            "{name}"
        );
    }
}

#[test]
fn what_an_editor_left_under_transparency_does_not_ship() {
    let hidden = Rgba([255, 0, 255, 0]);
    let picture = RgbaImage::from_fn(100, 100, |x, y| {
        if (30..70).contains(&x) && (30..70).contains(&y) {
            hidden
        } else {
            Rgba([9, 200, 9, 255])
        }
    });
    let sprite = Sandbox::new()
        .bake(&picture, "--background transparent --grid 1 --bevel 0")
        .sprites()
        .remove(0);
    assert_eq!(
        [sprite.at(30, 50), sprite.at(31, 50), sprite.at(32, 50)],
        [[9, 200, 9, 0], [9, 200, 9, 0], [0; 4]]
    );
}

#[test]
fn forms_that_cannot_be_read_are_named() {
    let sandbox = Sandbox::new();
    let mut twelve_bit = form("baseline.jpg");
    let frame = twelve_bit
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    (twelve_bit[frame + 1], twelve_bit[frame + 4]) = (0xc1, 12);
    let cases = [
        (form("refused-cut-short.jpg"), ["cut short", "again"]),
        (
            form("refused-ycbcr-jpeg.tif"),
            ["YCbCr JPEG-in-TIFF", "Convert it to PNG"],
        ),
        (twelve_bit, ["12-bit JPEG", "Convert it to PNG"]),
        (b"8BPS\0\x01".to_vec(), ["Photoshop", "Convert it to PNG"]),
        (form("refused-pq.heic"), ["HDR picture (PQ)", "SDR"]),
        (form("refused-hlg.heic"), ["HDR picture (HLG)", "SDR"]),
        (form("refused-hlg.jxl"), ["HDR picture (HLG)", "SDR"]),
        (form("refused-grey-pq.jxl"), ["HDR picture (PQ)", "SDR"]),
        (form("refused-pq.avif"), ["HDR picture (PQ)", "SDR"]),
        (
            b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec(),
            ["SVG", "Convert it to PNG"],
        ),
        (
            b"\xef\xbb\xbf<?xml version='1.0'?>\n<!-- drawn -->\n<svg/>".to_vec(),
            ["SVG", "Convert it to PNG"],
        ),
        (
            b"<!DOCTYPE html><title>404</title>".to_vec(),
            ["HTML", "Give a JPEG"],
        ),
        (b"%PDF-1.7\n".to_vec(), ["PDF", "Convert it to PNG"]),
        (
            b"\0\0\0\x14ftypqt  \0\0\0\0qt  ".to_vec(),
            ["QuickTime", "Give a JPEG"],
        ),
        (
            b"version https://git-lfs.github.com/spec/v1\n".to_vec(),
            ["Git LFS", "git lfs pull"],
        ),
    ];
    for (bytes, [cause, remedy]) in cases {
        sandbox.write("photo", bytes);
        sandbox
            .run("photo --grid 2")
            .expect(3, &["photo: ", cause, remedy]);
        assert!(!sandbox.path("photo-pieces").exists());
    }
}

#[test]
fn a_whole_jpeg_is_read_despite_stray_bytes_or_no_end_marker() {
    let sandbox = Sandbox::new();
    for name in ["baseline.jpg", "progressive.jpg"] {
        let whole = form(name);
        sandbox.write("photo.jpg", &whole);
        let expected = solved(&sandbox, "photo.jpg --grid 1");
        let starts = (2..whole.len() - 1)
            .filter(|&at| whole[at] == 0xff && matches!(whole[at + 1], 0xc0..=0xc4 | 0xd9..=0xdb));
        let mut files = vec![
            whole[..whole.len() - 2].to_vec(),
            [&whole[..whole.len() - 2], &[0; 40]].concat(),
        ];
        for at in starts {
            files.extend(
                [&[0, 0][..], b"stray bytes"]
                    .map(|stray| [&whole[..at], stray, &whole[at..]].concat()),
            );
        }
        assert!(files.len() > 10);
        for (index, file) in files.into_iter().enumerate() {
            sandbox.write("photo.jpg", file);
            assert!(
                solved(&sandbox, "photo.jpg --grid 1") == expected,
                "{name}, case {index}"
            );
        }
    }
}

#[test]
fn a_jpeg_cut_short_anywhere_is_refused() {
    let options = jigsaw_bake::Options {
        level: jigsaw_bake::Level::Pieces(1),
        ..Default::default()
    };
    for name in [
        "baseline.jpg",
        "progressive.jpg",
        "arithmetic.jpg",
        "grey.jpg",
    ] {
        let whole = form(name);
        // The last two bytes are the end marker.
        for length in 0..whole.len() - 2 {
            let photo = jigsaw_bake::Photo::from_bytes(name, whole[..length].to_vec());
            assert!(
                jigsaw_bake::bake(&photo, &options).is_err(),
                "{name} cut to {length} of {}",
                whole.len()
            );
        }
    }
}

#[test]
fn damaged_files_are_refused_or_baked_and_never_crash() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(1));
    let names = readable_forms();
    for name in &names {
        let whole = form(name);
        sandbox.write(&format!("cut/{name}.jpg"), &whole[..whole.len() * 2 / 5]);
        for copy in 0..6 {
            let mut bytes = whole.clone();
            (0..3).for_each(|_| {
                bytes[dice.roll(8, (whole.len() as u32 - 1).min(200 << copy)) as usize] ^=
                    1 << dice.roll(0, 7)
            });
            sandbox.write(&format!("garbled/{copy}-{name}.jpg"), bytes);
        }
    }
    let garbled = sandbox
        .run("garbled --grid 1 --max-size 64 -o a --json")
        .expect(3, &[])
        .json();
    assert_eq!(garbled["bakes"].as_array().unwrap().len(), 6 * names.len());
    let cut = sandbox
        .run("cut --grid 1 -o b --json")
        .expect(3, &[])
        .json();
    // An animation may lose its later frames and still hold all of its first.
    for bake in cut["bakes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|bake| bake["status"] != "failed")
    {
        let name = bake["photo"].as_str().unwrap()[4..]
            .strip_suffix(".jpg")
            .unwrap();
        sandbox.write("whole", form(name));
        sandbox.succeed("whole --grid 1 -o c");
        assert!(
            name.starts_with("animated")
                && sandbox.files("c") == sandbox.files(bake["folder"].as_str().unwrap()),
            "{name}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_photo_over_the_limit_is_refused_from_its_header() {
    let sandbox = Sandbox::new();
    let (mut jpeg, mut bmp, mut gif) = (
        form("baseline.jpg"),
        form("plain.bmp"),
        form("animated.gif"),
    );
    let frame = jpeg
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    jpeg[frame + 5..frame + 9].fill(0x80);
    bmp[18..26].copy_from_slice(&[30_000u32.to_le_bytes(); 2].concat());
    gif[6..10].fill(0x80);
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 30_000, 30_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0x78, 1])
        .unwrap();
    for bytes in [jpeg, bmp, gif, png] {
        sandbox.write("huge", bytes);
        // A sparse file, which cannot be read whole under the cap.
        std::fs::File::options()
            .write(true)
            .open(sandbox.path("huge"))
            .unwrap()
            .set_len(3 << 30)
            .unwrap();
        Ran::expect(
            sandbox.shell("ulimit -v 1000000; $BAKE huge -j 2"),
            3,
            &["huge", "limit of 500 MP", "Shrink"],
        );
    }
}

#[test]
fn max_size_filters_and_never_enlarges() {
    let sandbox = Sandbox::new();
    sandbox.save(
        "checks.png",
        &RgbaImage::from_fn(900, 600, |x, y| {
            Rgba(if (x + y) % 2 == 0 {
                [0, 0, 0, 255]
            } else {
                [255; 4]
            })
        }),
    );
    assert!(
        mean_difference(
            &solved(&sandbox, "checks.png --max-size 200"),
            &grey(200, 133)
        ) < 1.0
    );
    assert_eq!(
        solved(&sandbox, "checks.png --max-size 5000").dimensions(),
        (900, 600)
    );
}

#[test]
fn fit_crop_trims_evenly_to_square_cells() {
    let sandbox = Sandbox::with_photo();
    let expected =
        image::imageops::crop_imm(&open(sandbox.path("photo.png")), 33, 1, 126, 126).to_image();
    assert!(solved(&sandbox, "photo.png --grid 3 --fit crop") == expected);
}
