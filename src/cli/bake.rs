//! The main command: photos to folders.

use crate::args::BakeArgs;
use crate::console::{self, Console};
use crate::depfile::Rule;
use crate::flags::with_flags;
use crate::{exit_code, photos};
use jigsaw_bake::{Mode, Options, Outcome, PackReport, Report, Result};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What `--json` prints.
#[derive(Default, Serialize)]
struct Results {
    format: u32,
    exit_code: u8,
    /// Why nothing started, or the depfile was not written.
    error: Option<String>,
    bakes: Vec<Report>,
    leftovers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pack: Option<PackReport>,
}

/// Returns the exit code.
pub fn run(arguments: &BakeArgs, quiet: bool, argument_files: Vec<PathBuf>) -> Result<u8> {
    let mut results = Results {
        format: 1,
        ..Results::default()
    };
    let outcome = bake(arguments, quiet, argument_files, &mut results);
    if let Err(error) = &outcome {
        results.exit_code = exit_code(error);
        results.error = Some(with_flags(error).to_string());
    }
    if arguments.json {
        for report in &mut results.bakes {
            if let Outcome::Failed { error } = &mut report.outcome {
                *error = with_flags(error);
            }
        }
        let text = serde_json::to_string_pretty(&results)
            .expect("a report holds only numbers, strings and lists");
        console::print((text + "\n").as_bytes())?;
    }
    outcome.map(|()| results.exit_code)
}

fn bake(
    arguments: &BakeArgs,
    quiet: bool,
    argument_files: Vec<PathBuf>,
    results: &mut Results,
) -> Result<()> {
    let variants = arguments.variants()?;
    let catalogue = photos::catalogue(&arguments.photos)?;
    let inputs = |of_options| [catalogue.input_files(), of_options, argument_files].concat();
    if let Some(doubt) = arguments.doubt().filter(|_| !quiet) {
        console::note(&doubt);
    }
    let depfile = arguments.depfile.as_deref();
    let rule;
    if arguments.pack {
        let pack = arguments.pack(&variants)?;
        let inputs = inputs(pack.input_files(&catalogue));
        mention_drawings(
            pack.cuts
                .iter()
                .map(|cut| &cut.options)
                .chain([&pack.options]),
            quiet,
        );
        rule = depfile
            .map(|path| Rule::new(path, pack.may_write(path), vec![pack.index_file()], inputs))
            .transpose()?;
        let console = Console::new(catalogue.photos().len(), quiet);
        let report = pack.run(&catalogue, mode(arguments), &|progress| {
            console.show(progress)
        })?;
        console.finish_pack(&pack, &report);
        results.exit_code = u8::from(!report.differences.is_empty());
        results.bakes = report.puzzles.clone();
        results.pack = Some(report);
    } else {
        let inputs = inputs(variants[0].options.input_files());
        mention_drawings([&variants[0].options], quiet);
        let out = arguments.out.as_deref();
        let jobs = catalogue.jobs(&variants, out, arguments.diff_dir.as_deref())?;
        rule = depfile
            .map(|path| Rule::of_jobs(path, &jobs, inputs))
            .transpose()?;
        let console = Console::new(jobs.iter().map(|job| job.targets.len().max(1)).sum(), quiet);
        results.bakes =
            jigsaw_bake::run(&jobs, mode(arguments), &|progress| console.show(progress))?;
        let leftovers = catalogue.leftovers(&variants, out);
        console.finish(&results.bakes, &leftovers);
        results.exit_code = u8::from(arguments.check && !leftovers.is_empty());
        results.leftovers = leftovers
            .iter()
            .map(|folder| folder.display().to_string())
            .collect();
    }
    results.exit_code = results
        .bakes
        .iter()
        .map(report_code)
        .fold(results.exit_code, u8::max);
    match rule {
        Some(rule) if results.exit_code == 0 => rule.write(),
        _ => Ok(()),
    }
}

fn mention_drawings<'a>(cuts: impl IntoIterator<Item = &'a Options>, quiet: bool) {
    let notes: BTreeSet<_> = cuts.into_iter().flat_map(Options::notes).collect();
    for note in notes.iter().filter(|_| !quiet) {
        console::note(&note.replace("`pick`", "--pick"));
    }
}

fn mode(arguments: &BakeArgs) -> Mode {
    if arguments.check {
        Mode::Check {
            tolerance: arguments.tolerance.unwrap_or(0),
        }
    } else if arguments.force {
        Mode::Force
    } else {
        Mode::Update
    }
}

fn report_code(report: &Report) -> u8 {
    match &report.outcome {
        Outcome::Failed { error } => exit_code(error),
        Outcome::Checked { differences, .. } => u8::from(!differences.is_empty()),
        _ => 0,
    }
}
