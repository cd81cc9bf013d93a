//! Puts the library's errors in the words of the command line.

use crate::args::Cli;
use clap::{Command, CommandFactory};
use jigsaw_bake::Error;

pub fn with_flags(error: &Error) -> Error {
    let command = Cli::command();
    error
        .clone()
        .with_setting_names(|setting| flag(&command, setting))
}

/// From `max_size` to `--max-size`, and from `silhouette = off` to `--silhouette off`.
fn flag(command: &Command, setting: &str) -> Option<String> {
    let (field, value) = setting.split_once(" = ").unwrap_or((setting, ""));
    let name = match field {
        "exports.pieces" => return Some("--no-pieces".into()),
        "exports.list" => "export".into(),
        "Level::Grid" => "grid".into(),
        "Level::Pieces" => "pieces".into(),
        "diff_folder" => "diff-dir".into(),
        _ => field
            .trim_start_matches("look.")
            .trim_start_matches("exports.")
            .replace(['.', '_'], "-"),
    };
    let mut arguments = command
        .get_subcommands()
        .chain([command])
        .flat_map(Command::get_arguments);
    let is_known = arguments.any(|argument| argument.get_long() == Some(&name));
    is_known.then(|| format!("--{name} {value}").trim_end().into())
}
