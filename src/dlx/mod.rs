//! Knuth's DLX files as problems.

use crate::error::{Error, Result};
use crate::family::Family;

/// The problem in a file's text, and any warnings about it.
pub fn family(_name: &str, _text: &str) -> Result<(Box<dyn Family>, Vec<String>)> {
    Err(Error::invalid("DLX files are not built yet"))
}

/// Writes a matrix as a file that Knuth's programs accept, under a comment that gives its title.
pub fn write(
    _matrix: &crate::exact_cover::Matrix,
    _title: &str,
    _out: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    Err(std::io::Error::other("DLX files are not built yet"))
}
