//! The one error type: what it is about, the cause and the remedy, sorted by who must act.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// The result of a library call.
pub type Result<T> = std::result::Result<T, Error>;

/// What has to change before a failed call can work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// The options, whatever the photo.
    Usage,
    /// A photo or a mask set.
    Input,
    /// The output folder or its disk.
    Output,
}

/// A failure, with a message that names the file or option, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// Makes an error about `subject`, a file or an option. `cause` is a clause, `remedy` a sentence.
    pub fn new(kind: ErrorKind, subject: impl Display, cause: impl Display, remedy: impl Display) -> Self {
        let cause = cause.to_string();
        Self { kind, message: format!("{subject}: {}. {remedy}", cause.trim().trim_end_matches('.')) }
    }

    /// What has to change.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn usage(option: impl Display, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Usage, option, cause, remedy)
    }

    pub(crate) fn input(path: &Path, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Input, path.display(), cause, remedy)
    }

    pub(crate) fn output(path: &Path, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Output, path.display(), cause, remedy)
    }

    /// An input file could not be read.
    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::input(path, "no such file", "Check the path and its spelling."),
            _ => Self::input(path, format!("cannot read it: {cause}"), "Check that you may read it."),
        }
    }

    /// An output file or folder could not be written.
    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                "Free some space and run the command again."
            }
            _ => "Choose a place that you may write to.",
        };
        Self::output(path, format!("cannot write it: {cause}"), remedy)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a setting outside `range`. NaN is outside every range.
pub(crate) fn check_range<T: PartialOrd + Display>(
    option: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let remedy = format!("Use a value from {} to {}.", range.start(), range.end());
    Err(Error::usage(option, format!("{value} is out of range"), remedy))
}

/// Runs `work`, and gives the message of a panic in it as the error.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().copied().unwrap_or("no message").into(),
    })
}
