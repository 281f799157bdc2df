//! The one reader of grids, for boards, pieces, labels, links, matrices and solutions.
//!
//! ```text
//! Room 101                       a remark
//! rows = [[1, 1, 0],             the tokens 1 1 0
//!         [0, 1, 1]]             the tokens 0 1 1
//! ```
//!
//! It has three rules, each in a file of its own:
//!
//! 1. [`lines`]: a row is a line of the text, or an innermost list of a program.
//! 2. [`tokens`]: every row of a grid is split in the same way, at one delimiter, at spaces, or into characters.
//! 3. [`remarks`]: a line above or below the rows is a remark if it has a word and nothing in it is drawn like a row.
//!
//! What a token means is left to the caller.

mod lines;
mod remarks;
mod tokens;

pub use lines::{lines, plain, without_name};
pub use remarks::{is_remark, is_size};
pub use tokens::{Separator, Token, bit, is_separator, token_above, word_grid};

use crate::base::error::Error;

/// A row, a remark or a blank line.
#[derive(Clone, Debug)]
pub struct Line {
    /// The number of the line in the file.
    pub number: usize,
    pub text: String,
    /// Whether this is the blank line that stands for the end of a list of rows.
    pub ends_list: bool,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

impl AsRef<str> for Line {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// Why a grid is refused, and the number of the line at fault.
#[derive(Debug)]
pub struct Refusal {
    pub line: usize,
    pub cause: String,
}

impl Refusal {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// The refusal as a fault in the named file.
    pub fn in_file(self, name: &str) -> Error {
        Error::malformed(name, Some(self.line), self.cause)
    }
}
