//! The command line: arguments in, one library call, messages and an exit code out.

mod argfile;
mod args;
mod bake;
mod console;
mod depfile;
mod flags;
mod photos;

use args::{Cli, Command, MasksArgs};
use clap::CommandFactory;
use console::say;
use jigsaw_bake::{Error, ErrorKind, Result};
use std::process::ExitCode;

fn main() -> ExitCode {
    std::panic::set_hook(Box::new(mention_own_panic));
    match std::panic::catch_unwind(run) {
        Ok(Ok(code)) => ExitCode::from(code),
        Ok(Err(error)) => {
            console::complain(&error);
            ExitCode::from(exit_code(&error))
        }
        Err(panic) => {
            say("error: this ran into a fault in jigsaw-bake. Please report it with the command.");
            std::panic::resume_unwind(panic)
        }
    }
}

/// The library reports a panic in a decoder as a damaged file. One in our own part of a decoder must not pass for that.
fn mention_own_panic(panic: &std::panic::PanicHookInfo) {
    if let Some(place) = panic
        .location()
        .filter(|place| place.file().starts_with("src"))
    {
        console::note(&format!(
            "a fault in jigsaw-bake lies at {place}. Please report it."
        ));
    }
}

fn run() -> Result<u8> {
    let (arguments, argument_files) = argfile::expand(std::env::args_os())?;
    let cli = Cli::read(arguments);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.unwrap_or(0).into())
        .build_global();
    pool.map_err(|cause| {
        Error::new(
            ErrorKind::Usage,
            "--jobs",
            format!("cannot start the threads: {cause}"),
            "Ask for fewer.",
        )
    })?;
    let mut text = Vec::new();
    match &cli.command {
        None => return bake::run(&cli.bake, cli.quiet, argument_files),
        Some(Command::Masks(arguments)) => masks(arguments, cli.quiet)?,
        Some(Command::Completions { shell }) => {
            clap_complete::generate(*shell, &mut Cli::command(), "jigsaw-bake", &mut text)
        }
        Some(Command::Man) => clap_mangen::Man::new(Cli::command())
            .render(&mut text)
            .expect("writing to memory cannot fail"),
    }
    console::print(&text).map(|()| 0)
}

fn masks(arguments: &MasksArgs, quiet: bool) -> Result<()> {
    let (folder, result);
    if let Some(checked) = &arguments.check {
        let themes = console::count(args::mask_set(checked)?.check()?, "theme");
        (folder, result) = (checked.clone(), format!("a sound mask set with {themes}"));
    } else {
        let options = arguments.options();
        let usual = format!("{}-masks", options.style);
        folder = arguments.out.clone().unwrap_or(usual.into());
        console::mention_set_aside(&jigsaw_bake::write_masks(&options, &folder)?);
        let themes = console::count(options.themes as usize, "theme");
        result = format!("painted {themes} in the {} style", options.style);
    }
    if !quiet {
        say(&format!("{}: {result}", folder.display()));
    }
    Ok(())
}

fn exit_code(error: &Error) -> u8 {
    match error.kind() {
        ErrorKind::Usage => 2,
        ErrorKind::Output => 4,
        _ => 3,
    }
}
