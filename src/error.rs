//! The one error type: what it is about, the cause and the remedy, sorted by who must act.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The result of a library call.
pub type Result<T> = std::result::Result<T, Error>;

/// What has to change before a failed call can work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options, whatever the photo.
    Usage,
    /// A photo or a mask set.
    Input,
    /// The output folder or its disk.
    Output,
}

/// A failure, with a message that names the file or setting, the cause and the remedy.
///
/// The message names a setting by its field, between backticks: `` `max_size` `` or `` `silhouette = off` ``.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    subject: Subject,
    cause: String,
    remedy: String,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

#[derive(Clone, Debug)]
enum Subject {
    Path(PathBuf),
    Other(String),
}

impl Error {
    /// Makes an error about `subject`, such as a setting. `cause` is a clause, `remedy` a sentence.
    pub fn new(
        kind: ErrorKind,
        subject: impl Display,
        cause: impl Display,
        remedy: impl Display,
    ) -> Self {
        Self(Box::new(Details {
            kind,
            subject: Subject::Other(subject.to_string()),
            cause: cause.to_string().trim().trim_end_matches('.').into(),
            remedy: remedy.to_string(),
            source: None,
        }))
    }

    /// The clause that says what is wrong.
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Whether settings do not suit a picture, as in [`Error::unsuited`], and no file is at fault.
    pub(crate) fn is_unsuited(&self) -> bool {
        self.kind() == ErrorKind::Input && self.path().is_none()
    }

    /// What has to change.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file or folder that it is about, if it is about one.
    pub fn path(&self) -> Option<&Path> {
        match &self.0.subject {
            Subject::Path(path) => Some(path),
            Subject::Other(_) => None,
        }
    }

    /// The same error in the words of your own interface. `rename` is given what stands between each pair of backticks.
    pub fn with_setting_names(mut self, rename: impl Fn(&str) -> Option<String>) -> Self {
        let Details {
            subject,
            cause,
            remedy,
            ..
        } = &mut *self.0;
        if let Subject::Other(text) = subject {
            *text = rename_settings(text, &rename);
        }
        *cause = rename_settings(cause, &rename);
        *remedy = rename_settings(remedy, &rename);
        self
    }

    /// Makes `path` the subject.
    pub(crate) fn about(mut self, path: &Path) -> Self {
        self.0.subject = Subject::Path(path.into());
        self
    }

    /// Names the photo in an error from a stage that knew only its size.
    pub(crate) fn or_about(self, photo: &Path) -> Self {
        if self.is_unsuited() {
            self.about(photo)
        } else {
            self
        }
    }

    pub(crate) fn with_further_remedy(mut self, sentence: &str) -> Self {
        self.0.remedy += &format!(" {sentence}");
        self
    }

    pub(crate) fn caused_by(
        mut self,
        source: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        self.0.source = Some(source.into().into());
        self
    }

    pub(crate) fn usage(subject: impl Display, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Usage, subject, cause, remedy)
    }

    /// Settings that do not suit a picture of this size. Whoever knows its file adds that with [`Error::or_about`].
    pub(crate) fn unsuited(
        picture: impl Display,
        cause: impl Display,
        remedy: impl Display,
    ) -> Self {
        Self::new(
            ErrorKind::Input,
            format!("a picture of {picture} px"),
            cause,
            remedy,
        )
    }

    pub(crate) fn input(path: &Path, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Input, "", cause, remedy).about(path)
    }

    pub(crate) fn output(path: &Path, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Output, "", cause, remedy).about(path)
    }

    /// An input file could not be read.
    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        let error = match cause.kind() {
            io::ErrorKind::NotFound if path.is_symlink() => Self::input(
                path,
                "it is a link that leads nowhere",
                "Mend it or remove it.",
            ),
            io::ErrorKind::NotFound => {
                Self::input(path, "no such file", "Check the path and its spelling.")
            }
            io::ErrorKind::IsADirectory => Self::input(path, "it is a folder", "Give a file."),
            _ => Self::input(
                path,
                format!("cannot read it: {cause}"),
                "Check that you may read it.",
            ),
        };
        error.caused_by(copy(cause))
    }

    /// An output file or folder could not be written.
    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => "Free some space and run the command again.",
            _ => "Choose a place that you may write to.",
        };
        Self::output(path, format!("cannot write it: {cause}"), remedy).caused_by(copy(cause))
    }
}

/// `io::Error` cannot be cloned.
fn copy(error: &io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(code) => io::Error::from_raw_os_error(code),
        None => io::Error::new(error.kind(), error.to_string()),
    }
}

fn rename_settings(mut rest: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('`') {
        text += before;
        match after
            .split_once('`')
            .and_then(|(setting, after)| Some((rename(setting)?, after)))
        {
            Some((name, after)) => {
                text += &name;
                rest = after;
            }
            None => {
                text.push('`');
                rest = after;
            }
        }
    }
    text + rest
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details {
            subject,
            cause,
            remedy,
            ..
        } = &*self.0;
        match subject {
            Subject::Path(path) => write!(f, "{}: {cause}. {remedy}", path.display()),
            Subject::Other(subject) => write!(f, "{subject}: {cause}. {remedy}"),
        }
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.to_string() == other.to_string()
    }
}

impl Eq for Error {}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

/// Refuses a setting outside `range`. NaN is outside every range.
pub(crate) fn check_range<T: PartialOrd + Display>(
    setting: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let remedy = format!("Use a value from {} to {}.", range.start(), range.end());
    Err(Error::usage(
        format!("`{setting}`"),
        format!("{value} is out of range"),
        remedy,
    ))
}

/// Runs our own work on a photo, and names that in any error. A panic in it costs one bake, and is reported as our fault.
pub(crate) fn guarded<T>(photo: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome = catch_panic(work).unwrap_or_else(|message| {
        let cause = format!("baking it ran into a fault in jigsaw-bake ({message})");
        let remedy = "Try another seed or piece count, and please report it with this photo.";
        Err(Error::input(photo, cause, remedy))
    });
    outcome.map_err(|error| error.or_about(photo))
}

/// Runs `work`, and gives the message of a panic in it as the error.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|panic| {
        match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(panic) => panic
                .downcast_ref::<&str>()
                .copied()
                .unwrap_or("no message")
                .into(),
        }
    })
}
