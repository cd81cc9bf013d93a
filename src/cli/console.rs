//! Everything that the user sees: the progress bar, a line for each bake, and errors.

use crate::flags::with_flags;
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use jigsaw_bake::{
    Changes, Difference, Error, Outcome, Pack, PackReport, Progress, Report, Result, Summary,
};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashSet};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// A line on standard error. File names cannot move the cursor or forge a second line.
pub fn say(line: &str) {
    let shown: String = line
        .chars()
        .map(|letter| {
            if letter.is_control() {
                letter.escape_default().to_string()
            } else {
                letter.into()
            }
        })
        .collect();
    let _ = writeln!(std::io::stderr(), "{shown}");
}

pub fn complain(error: &Error) {
    say(&format!("error: {}", with_flags(error)));
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
pub fn print(bytes: &[u8]) -> Result<()> {
    match std::io::stdout().write_all(bytes) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::unwritable("standard output".as_ref(), &cause))
        }
        _ => Ok(()),
    }
}

pub fn note(text: &str) {
    say(&format!("note: {text}"));
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn mention_set_aside(changes: &Changes) {
    match &changes.set_aside[..] {
        [] => {}
        [path] => note(&format!(
            "a file had been edited, or has no record, and is kept as {}",
            path.display()
        )),
        [first, ..] => note(&format!(
            "{} files had been edited, or have no record, and are kept as {}",
            changes.set_aside.len(),
            first.with_file_name("edited-*").display()
        )),
    }
}

/// Says what a user would want to know of a new puzzle before shipping it.
fn remark_on(photo: &Path, summary: &Summary) {
    let Summary {
        featureless,
        pieces,
        ..
    } = *summary;
    if summary.specks > 0 {
        note(&format!(
            "{}: left out {} far from the silhouette.",
            photo.display(),
            count(summary.specks, "stray speck")
        ));
    }
    if pieces > 1 && 2 * featureless > pieces {
        note(&format!(
            "{}: {featureless} of {pieces} pieces are nearly featureless, which makes a hard puzzle.",
            photo.display()
        ));
    }
}

fn list_differences(folder: &Path, differences: &BTreeMap<String, Difference>) {
    for (name, difference) in differences {
        say(&format!("{}: {difference}", folder.join(name).display()));
    }
    say(&format!(
        "{}: {} from the bake. To accept, run without --check.",
        folder.display(),
        count(differences.len(), "difference")
    ));
}

pub struct Console {
    /// Draws only on a terminal.
    bar: ProgressBar,
    bakes: usize,
    quiet: bool,
    started: Instant,
    /// A bad photo fails each of its levels with the same words, which are shown once.
    shown_errors: Mutex<HashSet<String>>,
}

impl Console {
    pub fn new(bakes: usize, quiet: bool) -> Self {
        let template = format!(
            "{{bar:40}} {{pos}}/{{len}} {}, {{eta}} left",
            if bakes == 1 { "pieces" } else { "bakes" }
        );
        let bar = if quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(bakes as u64)
        };
        let bar = bar.with_style(
            ProgressStyle::with_template(&template)
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        Self {
            bar,
            bakes,
            quiet,
            started: Instant::now(),
            shown_errors: Mutex::default(),
        }
    }

    pub fn show(&self, progress: Progress) {
        match progress {
            Progress::Piece { of } if self.bakes == 1 => {
                self.bar.set_length(of as u64);
                self.bar.inc(1);
            }
            Progress::Finished(report) => {
                if self.bakes == 1 {
                    self.bar.finish_and_clear()
                } else {
                    self.bar.inc(1)
                }
                self.bar.suspend(|| self.describe(report));
            }
            _ => {}
        }
    }

    fn describe(&self, report: &Report) {
        let folder = report.folder.display();
        let puzzle = |summary: &Summary| {
            let cells = match summary.grid {
                _ if summary.cut_lines => "cut lines".into(),
                Some(grid) => format!("{grid} grid"),
                None => format!("{} lattice", summary.lattice),
            };
            let mut shaped = match (summary.backing, summary.silhouette && !summary.cut_lines) {
                (true, _) => ", the silhouette joined on a backing".into(),
                (_, true) => ", cut to the silhouette".into(),
                _ => String::new(),
            };
            if let Some(print) = summary.print {
                shaped += &format!(", {} dpi", print.dpi);
                shaped.extend(print.neck.map(|neck| format!(", narrowest neck {neck} mm")));
            }
            match &report.levels[..] {
                [] | [_] => format!(
                    "{} ({cells}{shaped}, {} px)",
                    count(summary.pieces, "piece"),
                    summary.picture
                ),
                levels => {
                    let counts: Vec<_> = levels
                        .iter()
                        .map(|level| level.pieces.to_string())
                        .collect();
                    format!(
                        "{} pieces ({} px{shaped})",
                        counts.join(", "),
                        summary.picture
                    )
                }
            }
        };
        let result = match &report.outcome {
            Outcome::Failed { error } => {
                if self.shown_errors.lock().insert(error.to_string()) {
                    complain(error);
                }
                return;
            }
            Outcome::Checked { differences, .. } if !differences.is_empty() => {
                return list_differences(&report.folder, differences);
            }
            Outcome::Checked { summary, .. } => format!("{} match {folder}", puzzle(summary)),
            Outcome::Skipped { summary, .. } => {
                format!("{} up to date in {folder}, skipped", puzzle(summary))
            }
            Outcome::Baked { summary, files } => {
                mention_set_aside(files);
                let time = if self.bakes == 1 {
                    format!(", {:.2} s", self.started.elapsed().as_secs_f64())
                } else {
                    String::new()
                };
                format!(
                    "{} in {folder}, {}{time}",
                    puzzle(summary),
                    DecimalBytes(files.bytes)
                )
            }
            _ => return,
        };
        if !self.quiet {
            say(&format!("{}: {result}", report.photo.display()));
            if let Outcome::Baked { summary, .. } = &report.outcome {
                let levels = if report.levels.is_empty() {
                    std::slice::from_ref(summary)
                } else {
                    &report.levels
                };
                levels
                    .iter()
                    .for_each(|level| remark_on(&report.photo, level));
            }
        }
    }

    pub fn finish_pack(&self, pack: &Pack, report: &PackReport) {
        self.finish(&report.puzzles, &[]);
        mention_set_aside(&report.files);
        for name in report.removed.iter().filter(|_| !self.quiet) {
            note(&format!(
                "the puzzle {name} was removed from the pack, as its photo or its folder is gone."
            ));
        }
        if !report.differences.is_empty() {
            return list_differences(&pack.folder, &report.differences);
        }
        let bytes = |report: &Report| match &report.outcome {
            Outcome::Baked { files, .. } | Outcome::Skipped { files, .. } => files.bytes,
            _ => 0,
        };
        let bytes = report.files.bytes + report.puzzles.iter().map(bytes).sum::<u64>();
        if !self.quiet && bytes > 0 {
            let removed = match report.files.removed {
                0 => String::new(),
                files => format!(
                    ", and {} that it no longer needs removed",
                    count(files, "file")
                ),
            };
            let kept = match report.kept.len() {
                0 => String::new(),
                puzzles => format!(", with {} from earlier runs", count(puzzles, "puzzle")),
            };
            say(&format!(
                "{}: a pack of {}{kept}{removed}",
                pack.folder.display(),
                DecimalBytes(bytes)
            ));
        }
    }

    pub fn finish(&self, reports: &[Report], leftovers: &[PathBuf]) {
        self.bar.finish_and_clear();
        for folder in leftovers {
            say(&format!(
                "{}: left over from a photo or level that is no longer in this catalogue. Delete it, or move it away.",
                folder.display()
            ));
        }
        if self.quiet || self.bakes == 1 {
            return;
        }
        let word = |report: &Report| match &report.outcome {
            Outcome::Baked { .. } => "baked",
            Outcome::Skipped { .. } => "up to date",
            Outcome::Checked { differences, .. } if differences.is_empty() => "matching",
            Outcome::Checked { .. } => "different",
            _ => "failed",
        };
        let tally = |wanted: &str| {
            let number = reports
                .iter()
                .filter(|report| word(report) == wanted)
                .count();
            (number > 0).then(|| format!("{number} {wanted}"))
        };
        let tallies: Vec<_> = ["baked", "up to date", "matching", "different", "failed"]
            .into_iter()
            .filter_map(tally)
            .collect();
        say(&format!(
            "{}, in {:.2} s",
            tallies.join(", "),
            self.started.elapsed().as_secs_f64()
        ));
    }
}
