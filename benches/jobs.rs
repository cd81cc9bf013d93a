//! Times other formats, a shrunk atlas and a pack beside libvips: `cargo bench --bench jobs -- PHOTO...`

mod measure;

use measure::{
    arguments, derive, geometric_mean, jigsaw_bake, libvips, medians, name_of, run, size_of,
};
use std::path::{Path, PathBuf};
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
const PACKED: usize = 30;

const CUTS: &str =
    "--cut classic: --cut 'hex: --lattice hex' --cut 'heart: --shape heart --figures animals'";
const PACK: &str = "--pack --pieces 24,54,150,400,1000";

fn main() {
    let (photos, rounds) = arguments();
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let table = Table { rounds };
    println!("| Job | libvips | jigsaw-bake | Speed | Bytes | One thread |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let speeds = table.formats(&photos[0], scratch.path());
    photos.iter().for_each(|photo| table.shrunk_atlas(photo));
    table.pack(&photos, scratch.path());
    println!(
        "\nOver the formats, the geometric mean is {:.2}×.",
        geometric_mean(&speeds)
    );
    compare_packed_pictures(&photos, scratch.path());
}

struct Table {
    rounds: usize,
}

impl Table {
    /// Prints a row, and returns the speed against the peer.
    fn row(&self, job: &str, peer: impl Fn(&Path) -> Command, photo: &Path, options: &str) -> f64 {
        let runs = medians(self.rounds, 2, |case, out| match case {
            0 => run(&mut peer(out), out),
            _ => run(&mut jigsaw_bake(photo, options, out), out),
        });
        let (peer, ours) = (runs[0], runs[1]);
        let (speed, bytes) = (peer.seconds / ours.seconds, ours.megabytes / peer.megabytes);
        print!("| {job} | {:.3} s | {:.3} s ", peer.seconds, ours.seconds);
        println!(
            "| {speed:.1}× | {bytes:.2}× | {:.0}% |",
            ours.on_one_thread()
        );
        speed
    }

    /// Those that this libvips cannot write are left out.
    fn formats(&self, photo: &Path, folder: &Path) -> Vec<f64> {
        let mut speeds = Vec::new();
        for (label, operation, settings) in FORMATS {
            let file = folder.join(label);
            if derive(operation, photo, &file, settings) {
                let (job, size) = (format!("96 pieces from {label}"), size_of(&file));
                speeds.push(self.row(
                    &job,
                    |out| libvips(&file, size, 96, out),
                    &file,
                    "--pieces 96",
                ));
            }
        }
        speeds
    }

    fn shrunk_atlas(&self, photo: &Path) {
        let job = format!("A shrunk atlas of {}", name_of(photo));
        let peer = |out: &Path| thumbnail(photo, &out.join("t.png[compression=1]"));
        self.row(
            &job,
            peer,
            photo,
            "--pieces 96 --max-size 2048 --export atlas --no-pieces",
        );
    }

    fn pack(&self, photos: &[PathBuf], folder: &Path) {
        let album = folder.join("album");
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
        let label = format!("A pack of {PACKED} photos at five levels");
        self.row(&label, thumbnails, &album, PACK);
        let cuts = folder.join("cuts.txt");
        std::fs::write(&cuts, CUTS).expect("the cuts are written");
        self.row(
            "The same in three cuts",
            thumbnails,
            &album,
            &format!("{PACK} @{}", cuts.display()),
        );
    }
}

fn thumbnail(photo: &Path, to: &Path) -> Command {
    let mut command = Command::new("vips");
    command.arg("thumbnail").arg(photo).arg(to).arg("2048");
    command
}

/// Each tool's lossy picture is held against its own lossless one.
fn compare_packed_pictures(photos: &[PathBuf], folder: &Path) {
    let (mut sizes, mut gains) = (Vec::new(), Vec::new());
    for (index, photo) in photos.iter().enumerate() {
        let out = folder.join(format!("pictures-{index}"));
        let [pack, exact] = ["pack", "exact"].map(|name| out.join(name));
        run(&mut jigsaw_bake(photo, PACK, &pack), &out);
        run(
            &mut jigsaw_bake(
                photo,
                "--max-size 2048 --export runtime --no-pieces",
                &exact,
            ),
            &out,
        );
        run(&mut thumbnail(photo, &out.join("t.webp[Q=85,strip]")), &out);
        run(&mut thumbnail(photo, &out.join("t.png")), &out);

        let puzzle = pack
            .join("puzzles")
            .join(photo.file_stem().unwrap_or_default());
        let (ours, peers) = (puzzle.join("picture.webp"), out.join("t.webp"));
        let bytes = |file: &Path| file.metadata().expect("it was written").len() as f64;
        sizes.push(bytes(&ours) / bytes(&peers));
        gains.push(
            psnr(&ours, &exact.join("runtime/picture.png")) - psnr(&peers, &out.join("t.png")),
        );
    }
    let gain = gains.iter().sum::<f64>() / gains.len() as f64;
    println!(
        "A pack's pictures have {:.2}× the bytes of libvips's, at {gain:+.2} dB.",
        geometric_mean(&sizes)
    );
}

/// In decibels.
fn psnr(lossy: &Path, exact: &Path) -> f64 {
    let [lossy, exact] =
        [lossy, exact].map(|file| image::open(file).expect("a picture").into_rgb8().into_raw());
    let squares = lossy
        .iter()
        .zip(&exact)
        .map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2));
    10.0 * (255.0 * 255.0 * exact.len() as f64 / squares.sum::<f64>()).log10()
}
