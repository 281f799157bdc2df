//! Arrangements of chess pieces.

use std::fmt;

use crate::board::Setting;
use crate::error::{Error, Result};
use crate::family::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Cover,
    Span,
    Dominate,
    Mixed,
    Unguard,
}

impl Goal {
    pub const ALL: [Self; 5] = [Self::Cover, Self::Span, Self::Dominate, Self::Mixed, Self::Unguard];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Cover => "cover",
            Self::Span => "span",
            Self::Dominate => "dominate",
            Self::Mixed => "mixed",
            Self::Unguard => "unguard",
        }
    }
}

/// Prints as the word that parses back to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece(String);

impl Piece {
    /// The standard name of every named piece.
    pub fn names() -> Vec<&'static str> {
        vec!["queen"]
    }

    pub fn parse(word: &str) -> Result<Self> {
        Ok(Self(word.into()))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub fn family(
    _goal: Goal,
    _pieces: Option<u32>,
    _piece: &Piece,
    _setting: &Setting,
) -> Result<Box<dyn Family>> {
    Err(Error::invalid("chess problems are not built yet"))
}
