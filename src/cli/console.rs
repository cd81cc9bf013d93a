//! Everything that the user sees: the progress bar, a line for each bake, and errors.

use crate::flags::with_flags;
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use jigsaw_bake::{
    Changes, Difference, Error, LeftOut, Outcome, Pack, PackReport, Progress, Report, Result,
    Summary,
};
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashSet};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// A line on standard error. File names cannot move the cursor or forge a second line.
pub fn say(line: &str) {
    let mut shown = String::new();
    for letter in line.chars() {
        match letter.is_control() {
            true => shown.extend(letter.escape_default()),
            false => shown.push(letter),
        }
    }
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
///
/// Of a pack's `levels`, each remark is made only on the worst.
fn remark_on(photo: &Path, first: &Summary, levels: &[Summary]) {
    let worst = |fault: fn(&Summary) -> usize| {
        levels
            .iter()
            .max_by_key(|level| fault(level))
            .unwrap_or(first)
    };
    let (photo, summary) = (photo.display(), worst(|level| level.specks));
    if summary.specks > 0 {
        let specks = count(summary.specks, "stray speck");
        note(&format!(
            "{photo}: left out {specks} far from the silhouette."
        ));
    }
    let summary = worst(|level| level.figures_left_out);
    if summary.figures_left_out > 0 {
        let figures = count(summary.figures_left_out, "figure");
        note(&format!(
            "{photo}: left out {figures} that did not fit. More pieces make room for more."
        ));
    }
    let Summary {
        featureless,
        pieces,
        ..
    } = *worst(|level| 100 * level.featureless / level.pieces);
    if pieces > 1 && 2 * featureless > pieces {
        note(&format!(
            "{photo}: {featureless} of {pieces} pieces are nearly featureless, which makes a hard puzzle."
        ));
    }
}

/// `levels` are those of a pack's puzzle, of which `summary` is the first.
fn describe_puzzle(summary: &Summary, levels: &[Summary]) -> String {
    let mut shaped = match (summary.backing, summary.silhouette && !summary.cut_lines) {
        (true, _) => ", cut to its outline on a backing".into(),
        (_, true) => ", cut to its outline".into(),
        _ => String::new(),
    };
    if let Some(print) = summary.print {
        shaped += &format!(", {} dpi", print.dpi);
        shaped.extend(print.neck.map(|neck| format!(", narrowest neck {neck} mm")));
    }
    let size = summary.picture;
    if levels.len() > 1 {
        let counts = levels.iter().map(|level| level.pieces);
        let [least, most] = [counts.clone().min(), counts.max()].map(Option::unwrap_or_default);
        return format!(
            "{} levels of {least} to {most} pieces ({size} px{shaped})",
            levels.len()
        );
    }
    let cells = match summary.grid {
        _ if summary.cut_lines => "cut lines".into(),
        Some(grid) => format!("{grid} grid"),
        None => format!("{} lattice", summary.lattice),
    };
    let pieces = count(summary.pieces, "piece");
    format!("{pieces} ({cells}{shaped}, {size} px)")
}

fn list_differences(folder: &Path, differences: &BTreeMap<String, Difference>) {
    for (name, difference) in differences {
        say(&format!("{}: {difference}", folder.join(name).display()));
    }
    say(&format!(
        "{}: {} from the bake. To accept, run without --check, and so without any --tolerance or --diff-dir.",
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
        let puzzle = |summary| describe_puzzle(summary, &report.levels);
        let result = match &report.outcome {
            Outcome::Failed { error } if self.shown_errors.lock().insert(error.to_string()) => {
                return complain(error);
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
                let (puzzle, bytes) = (puzzle(summary), DecimalBytes(files.bytes));
                match self.bakes {
                    1 => format!("{puzzle} in {folder}, {bytes}, {}", self.time()),
                    _ => format!("{puzzle} in {folder}, {bytes}"),
                }
            }
            _ => return,
        };
        if self.quiet {
            return;
        }
        say(&format!("{}: {result}", report.photo.display()));
        if let Outcome::Baked { summary, .. } = &report.outcome {
            remark_on(&report.photo, summary, &report.levels);
            for LeftOut {
                cut, level, reason, ..
            } in &report.left_out
            {
                note(&format!(
                    "{}: left out the level {level} of the cut {cut}: {reason}.",
                    report.photo.display()
                ));
            }
        }
    }

    fn time(&self) -> String {
        format!("{:.2} s", self.started.elapsed().as_secs_f64())
    }

    pub fn finish_pack(&self, pack: &Pack, report: &PackReport) {
        self.finish(&report.puzzles, &[]);
        mention_set_aside(&report.files);
        for name in report.removed.iter().filter(|_| !self.quiet) {
            note(&format!(
                "the puzzle {name} was removed from the pack, as its photo is gone or has another name."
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
        let mut tallies = Vec::new();
        for wanted in ["baked", "up to date", "matching", "different", "failed"] {
            match reports.iter().filter(|one| word(one) == wanted).count() {
                0 => {}
                number => tallies.push(format!("{number} {wanted}")),
            }
        }
        say(&format!("{}, in {}", tallies.join(", "), self.time()));
    }
}
