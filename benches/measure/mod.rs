//! Times whole processes, and sizes what they write.

#![allow(dead_code, reason = "each benchmark uses a part")]

use jigsaw_bake::Size;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

#[derive(Clone, Copy, Default)]
pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub peak_megabytes: f64,
    /// On all threads together.
    pub cpu_seconds: f64,
}

impl Run {
    /// The percentage of its time that a run has only one thread at work, supposing that it otherwise has all.
    pub fn on_one_thread(self) -> f64 {
        let threads = rayon::current_num_threads() as f64;
        100.0 * ((threads - self.cpu_seconds / self.seconds) / (threads - 1.0)).clamp(0.0, 1.0)
    }
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub fn name_of(photo: &Path) -> String {
    photo.file_name().unwrap_or_default().display().to_string()
}

/// The photos named after `--`, and how many rounds `ROUNDS` asks for.
pub fn arguments() -> (Vec<PathBuf>, usize) {
    let mut photos: Vec<PathBuf> = std::env::args_os()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .map(Into::into)
        .collect();
    if photos.is_empty() {
        photos.push("fixtures/photo.jpg".into());
    }
    (
        photos,
        std::env::var("ROUNDS").map_or(9, |rounds| rounds.parse().expect("ROUNDS is a number")),
    )
}

pub fn jigsaw_bake(photo: &Path, options: &str, out: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jigsaw-bake"));
    command
        .arg(photo)
        .args(options.split_whitespace())
        .arg("-q")
        .arg("-o")
        .arg(out);
    command
}

/// libvips cutting plain squares of the same area as the pieces.
pub fn libvips(photo: &Path, size: Size, pieces: u32, out: &Path) -> Command {
    let tile = (f64::from(size.width) * f64::from(size.height) / f64::from(pieces))
        .sqrt()
        .ceil();
    let mut command = Command::new("vips");
    command.arg("dzsave").arg(photo).arg(out.join("t"));
    command.args([
        "--depth",
        "one",
        "--overlap",
        "0",
        "--tile-size",
        &tile.to_string(),
        "--suffix",
        ".png[compression=1]",
    ]);
    command
}

/// Makes an input with libvips: `vips OPERATION FROM TO ARGUMENTS`.
pub fn derive(operation: &str, from: &Path, to: &Path, arguments: &str) -> bool {
    let mut command = Command::new("vips");
    command
        .arg(operation)
        .arg(from)
        .arg(to)
        .args(arguments.split_whitespace());
    command.status().expect("install libvips-tools").success()
}

pub fn size_of(photo: &Path) -> Size {
    let field = |name: &str| {
        let output = Command::new("vipsheader")
            .args(["-f", name])
            .arg(photo)
            .output()
            .expect("install libvips-tools");
        String::from_utf8_lossy(&output.stdout)
            .trim()
            .parse()
            .unwrap_or_else(|_| panic!("libvips cannot read {}", photo.display()))
    };
    Size {
        width: field("width"),
        height: field("height"),
    }
}

pub fn run(command: &mut Command, out: &Path) -> Run {
    let started = Instant::now();
    let ended = command
        .stdout(Stdio::null())
        .spawn()
        .and_then(|child| child.wait4())
        .expect("the program starts");
    let seconds = started.elapsed().as_secs_f64();
    assert!(ended.status.success(), "{command:?} failed");
    let files = walkdir::WalkDir::new(out)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let bytes: u64 = files
        .filter_map(|entry| Some(entry.metadata().ok()?.len()))
        .sum();
    Run {
        seconds,
        megabytes: bytes as f64 / 1e6,
        peak_megabytes: ended.rusage.maxrss as f64 / 1e6,
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
    }
}

/// Runs each case into a fresh folder, taking turns so that drift hits all alike, and gives each one's median.
///
/// Folders are removed only at the end: ext4 is slow to hand out inodes that were freed moments ago.
pub fn medians(rounds: usize, cases: usize, run_case: impl Fn(usize, &Path) -> Run) -> Vec<Run> {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let mut runs = vec![Vec::new(); cases];
    for round in 0..rounds {
        for (case, runs) in runs.iter_mut().enumerate() {
            let out = scratch.path().join(format!("{round}-{case}"));
            std::fs::create_dir(&out).expect("a fresh folder");
            runs.push(run_case(case, &out));
        }
    }
    let median = |mut runs: Vec<Run>| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Run {
            peak_megabytes: runs
                .iter()
                .map(|run| run.peak_megabytes)
                .fold(0.0, f64::max),
            ..runs[runs.len() / 2]
        }
    };
    runs.into_iter().map(median).collect()
}
