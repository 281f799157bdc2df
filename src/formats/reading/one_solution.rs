//! What the readers of every notation share: a text holds one solution, in lines.

use crate::base::error::Error;

/// The error for a text that holds more than one solution.
pub(super) fn several(solutions: usize) -> Error {
    Error::invalid(format!("the text holds {solutions} solutions; give one at a time"))
}

/// The lines that are not blank, trimmed.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}
