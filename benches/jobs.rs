//! Times other formats, a shrunk atlas and a pack beside libvips: `cargo bench --bench jobs -- PHOTO...`

mod measure;

use measure::{Run, arguments, derive, jigsaw_bake, libvips, medians, run, size_of};
use std::path::Path;
use std::process::Command;

const FORMATS: [(&str, &str, &str); 7] = [
    ("progressive JPEG", "jpegsave", "--Q 90 --interlace"),
    ("PNG", "pngsave", ""),
    (
        "TIFF",
        "tiffsave",
        "--compression lzw --predictor horizontal",
    ),
    ("WebP", "webpsave", "--Q 85"),
    ("HEIC", "heifsave", "--Q 50 --compression hevc"),
    ("JPEG XL", "jxlsave", "--effort 3"),
    ("AVIF", "heifsave", "--Q 50 --compression av1 --effort 0"),
];
const PACKED: usize = 20;

fn main() {
    let (photos, rounds) = arguments();
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let compare = |job: &str, peer: &dyn Fn(&Path) -> Command, photo: &Path, options: &str| {
        let runs = medians(rounds, 2, |case, out| match case {
            0 => run(&mut peer(out), out),
            _ => run(&mut jigsaw_bake(photo, options, out), out),
        });
        print_row(job, runs[0], runs[1]);
    };
    println!("| Job | libvips | jigsaw-bake | Speed | Bytes |\n| --- | --- | --- | --- | --- |");
    for (label, operation, settings) in FORMATS {
        let file = scratch.path().join(label);
        if derive(operation, &photos[0], &file, settings) {
            let size = size_of(&file);
            compare(
                &format!("96 pieces from {label}"),
                &|out| libvips(&file, size, 96, out),
                &file,
                "--pieces 96",
            );
        }
    }
    for photo in &photos {
        let thumbnail = |out: &Path| {
            let mut command = Command::new("vips");
            command
                .arg("thumbnail")
                .arg(photo)
                .arg(out.join("t.png[compression=1]"))
                .arg("2048");
            command
        };
        let job = format!(
            "A shrunk atlas of {}",
            photo.file_name().unwrap_or_default().display()
        );
        compare(
            &job,
            &thumbnail,
            photo,
            "--pieces 96 --max-size 2048 --export atlas --no-pieces",
        );
    }

    let album = scratch.path().join("album");
    std::fs::create_dir(&album).expect("a fresh folder");
    for (index, photo) in photos.iter().cycle().take(PACKED).enumerate() {
        std::fs::copy(photo, album.join(format!("{index}.jpg"))).expect("the photo is copied");
    }
    let thumbnails = |out: &Path| {
        let mut command = Command::new("sh");
        let script = r#"ls | xargs -P 2 -I @ vips thumbnail @ "$0/@.webp[Q=85,strip]" 2048"#;
        command.current_dir(&album).args(["-c", script]).arg(out);
        command
    };
    compare(
        &format!("A pack of {PACKED} photos at five levels"),
        &thumbnails,
        &album,
        "--pack --pieces 24,54,150,400,1000",
    );
}

fn print_row(job: &str, peer: Run, ours: Run) {
    let (speed, bytes) = (peer.seconds / ours.seconds, ours.megabytes / peer.megabytes);
    println!(
        "| {job} | {:.3} s | {:.3} s | {speed:.1}× | {bytes:.2}× |",
        peer.seconds, ours.seconds
    );
}
