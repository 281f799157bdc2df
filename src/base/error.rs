//! The one error type of the library.

use std::io;

use super::wording::printable;

/// Why a problem could not be read or answered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A phrase, an arrangement or a request makes no sense. The text names the part at fault.
    #[error("{0}")]
    Invalid(String),
    /// A file's content is malformed.
    #[error("{}{}: {cause}", printable(name), line.map(|line| format!(", line {line}")).unwrap_or_default())]
    #[non_exhaustive]
    Malformed {
        /// The file, as the user named it.
        name: String,
        /// The line at fault, counted from 1.
        line: Option<usize>,
        /// What is wrong there.
        cause: String,
    },
    /// The problem is past a stated limit, which the text gives.
    #[error("{0}")]
    TooLarge(String),
    /// A file could not be read.
    #[error("cannot read {}: {cause}", printable(name))]
    #[non_exhaustive]
    Read {
        /// The file, as the user named it.
        name: String,
        /// What the system reported.
        cause: io::Error,
    },
    /// A file could not be written.
    #[error("cannot write {}: {cause}", printable(name))]
    #[non_exhaustive]
    Write {
        /// The file, as the user named it.
        name: String,
        /// What the system reported.
        cause: io::Error,
    },
    /// The work was cancelled or ran out of time.
    #[error("stopped before the end")]
    Stopped,
    /// A fault in chequer itself, or a thread that could not start.
    #[error("internal error: {0}")]
    Internal(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    pub(crate) fn malformed(name: &str, line: Option<usize>, cause: impl Into<String>) -> Self {
        Self::Malformed { name: name.to_owned(), line, cause: cause.into() }
    }
}
