//! Polyomino packings and chains.

use std::fmt;

use crate::board::Setting;
use crate::error::{Error, Result};
use crate::family::Family;

/// The SET of a phrase. Prints as the word that parses back to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet(String);

impl PieceSet {
    /// The name of every family and piece.
    pub fn names() -> Vec<String> {
        Vec::new()
    }

    pub fn parse(word: &str) -> Result<Self> {
        Ok(Self(word.into()))
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A puzzle file, read and checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The `board` key as written, which the phrase parser turns into a [`Setting`].
    pub board: String,
    /// The line of the file on which that text starts.
    pub board_line: usize,
    /// How drawings with other marks than `#` and `.` were read.
    pub readings: Vec<String>,
}

impl Puzzle {
    pub fn parse(_name: &str, _text: &str) -> Result<Self> {
        Err(Error::invalid("puzzle files are not built yet"))
    }

    pub fn family(&self, _setting: &Setting) -> Result<Box<dyn Family>> {
        Err(Error::invalid("puzzle files are not built yet"))
    }
}

pub fn family(_set: &PieceSet, _setting: &Setting) -> Result<Box<dyn Family>> {
    Err(Error::invalid("packings are not built yet"))
}
