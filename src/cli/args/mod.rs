//! The commands, their arguments and their help.

mod bake;
mod cut;
mod levels;
mod masks;
mod options;
mod values;

pub use bake::BakeArgs;
pub use cut::mask_set;
pub use masks::MasksArgs;

use clap::parser::ValueSource;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;

const EXAMPLES: &str = "\
Examples:
  jigsaw-bake photo.jpg --grid 5                    25 pieces in photo-pieces/
  jigsaw-bake photo.jpg --pieces 100 --preview      and a page to see and play them in
  jigsaw-bake photo.jpg --shape heart               a puzzle in the shape of a heart
  jigsaw-bake photos/ --pack --pieces 24,96         a whole game's puzzles in pack/";

/// The options that `-h` shows.
const FIRST_OPTIONS: [&str; 7] = [
    "photos", "grid", "pieces", "out", "preview", "pack", "export",
];

const EXIT_CODES: &str = "Exit codes: 0 done, 1 --check found a difference, 2 wrong usage, 3 bad input, 4 could not write.";

/// Turns a photo into jigsaw puzzle pieces for games: a sprite for each piece, and a manifest.
#[derive(Parser)]
#[command(name = "jigsaw-bake", version, max_term_width = 110, after_long_help = EXIT_CODES)]
#[command(
    after_help = "--help has many more, for the cut, the look, pipelines, games and real puzzles."
)]
#[command(help_template = format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{EXAMPLES}\n\n{{all-args}}{{after-help}}"))]
#[command(override_usage = "jigsaw-bake [OPTIONS] <PHOTO>...\n       jigsaw-bake <COMMAND>")]
#[command(subcommand_negates_reqs = true, disable_help_subcommand = true)]
#[command(
    arg_required_else_help = true,
    args_override_self = true,
    allow_negative_numbers = true
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub bake: BakeArgs,
    /// Threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Running")]
    pub jobs: Option<u16>,
    /// Print nothing but problems
    #[arg(short, long, global = true, help_heading = "Running")]
    pub quiet: bool,
}

impl Cli {
    /// Prints and exits on wrong usage, and for `--help` and `--version`.
    pub fn read(arguments: Vec<OsString>) -> Self {
        let mut command = Self::command().mut_args(|arg| {
            let is_first = FIRST_OPTIONS.contains(&arg.get_id().as_str());
            arg.hide_short_help(!is_first).hide_long_help(false)
        });
        let matches = command
            .try_get_matches_from_mut(arguments)
            .unwrap_or_else(|error| error.exit());
        // A bake's option before a subcommand would be ignored.
        let is_given = |arg: &&Arg| {
            matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(subcommand) = matches.subcommand_name()
            && let Some(stray) = Self::command()
                .get_arguments()
                .filter(|arg| !arg.is_global_set())
                .find(is_given)
        {
            let name = stray
                .get_long()
                .map_or("a photo".into(), |long| format!("--{long}"));
            let message = format!(
                "{name} cannot come before `{subcommand}`. For a photo of that name, write ./{subcommand}"
            );
            command
                .error(clap::error::ErrorKind::ArgumentConflict, message)
                .exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Paint a mask set, or check one that you painted
    Masks(MasksArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}
