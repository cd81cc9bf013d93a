//! The main command: photos to folders.

use crate::args::BakeArgs;
use crate::console::{self, Console};
use crate::{depfile, exit_code};
use jigsaw_bake::{Catalogue, Error, ErrorKind, Mode, Outcome, Photo, Report, Result};
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

/// Returns the exit code.
pub fn run(arguments: &BakeArgs, quiet: bool, argument_files: Vec<PathBuf>) -> Result<u8> {
    let attempt = || {
        let variants = arguments.variants()?;
        let mut catalogue = Catalogue::default();
        arguments.photos.iter().try_for_each(|path| add(&mut catalogue, path))?;
        let jobs = catalogue.jobs(&variants, arguments.out.as_deref(), arguments.diff_dir.as_deref())?;
        let mode = match arguments {
            BakeArgs { check: true, tolerance, .. } => Mode::Check { tolerance: tolerance.unwrap_or(0) },
            BakeArgs { force: true, .. } => Mode::Force,
            _ => Mode::Update,
        };
        let inputs = [catalogue.input_files(), variants[0].options.input_files(), argument_files].concat();
        let rule = arguments.depfile.as_deref().map(|path| depfile::Rule::new(path, &jobs, inputs)).transpose()?;

        let console = Console::new(jobs.len() * variants.len(), quiet);
        let reports = jigsaw_bake::run(&jobs, mode, &|news| console.show(news))?;
        console.finish(&reports);
        if reports.iter().all(|report| report_code(report) == 0) {
            rule.map(depfile::Rule::write).transpose()?;
        }
        Ok(reports)
    };
    let outcome: Result<Vec<Report>> = attempt();
    let code = outcome.as_ref().map_or_else(exit_code, |reports| reports.iter().map(report_code).max().unwrap_or(0));
    if arguments.json {
        let (bakes, error) = (outcome.as_deref().unwrap_or_default(), outcome.as_ref().err().map(Error::to_string));
        let report = serde_json::json!({ "format": 1, "exit_code": code, "error": error, "bakes": bakes });
        console::print(format!("{report:#}\n").as_bytes())?;
    }
    outcome.map(|_| code)
}

fn add(catalogue: &mut Catalogue, path: &Path) -> Result<()> {
    if path.is_dir() {
        return catalogue.add_folder(path);
    }
    let photo = if path == "-" {
        if std::io::stdin().is_terminal() {
            return Err(Error::new(
                ErrorKind::Usage,
                "-",
                "standard input is a terminal",
                "Pipe a photo in, or give its path.",
            ));
        }
        let (name, mut bytes) = (Path::new("stdin"), Vec::new());
        std::io::stdin().read_to_end(&mut bytes).map_err(|cause| Error::unreadable(name, &cause))?;
        Photo::from_bytes(name, bytes)
    } else if path.exists() && !path.is_file() {
        // A pipe can be read only once.
        Photo::from_bytes(path, std::fs::read(path).map_err(|cause| Error::unreadable(path, &cause))?)
    } else {
        Photo::file(path)
    };
    catalogue.add_photo(photo);
    Ok(())
}

fn report_code(report: &Report) -> u8 {
    match &report.outcome {
        Outcome::Failed { error } => exit_code(error),
        Outcome::Checked { differences, .. } => u8::from(!differences.is_empty()),
        Outcome::Baked { .. } | Outcome::Skipped { .. } => 0,
    }
}
