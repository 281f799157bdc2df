//! Files and ranks that hold no piece.
//!
//! The search for coverings by queens decides which lines stay empty before it places a piece, so
//! "file c is empty" is a placement too. Such placements appear in branches, never in solutions.

use std::fmt;

use crate::board::{Board, Cell, file_name};
use crate::search::Placement;

/// A file or a rank with no piece on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vacancy {
    File(i32),
    Rank(i32),
}

impl Vacancy {
    /// They are numbered after the cells of the box.
    pub fn placement(self, board: &Board) -> Placement {
        let line = match self {
            Self::File(file) => file,
            Self::Rank(rank) => board.files() + rank,
        };
        Placement::at(board.box_len() + line as usize)
    }

    /// `None` if the placement is a piece.
    pub fn of(placement: Placement, board: &Board) -> Option<Self> {
        let line = placement.index().checked_sub(board.box_len())? as i32;
        Some(if line < board.files() { Self::File(line) } else { Self::Rank(line - board.files()) })
    }

    /// The inverse of printing.
    pub fn named(name: &str, board: &Board) -> Option<Self> {
        let mut all = (0..board.files()).map(Self::File).chain((0..board.ranks()).map(Self::Rank));
        all.find(|vacancy| vacancy.to_string() == name)
    }

    pub fn includes(self, cell: Cell) -> bool {
        self == Self::File(cell.file) || self == Self::Rank(cell.rank)
    }
}

impl fmt::Display for Vacancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::File(file) => write!(f, "empty-file-{}", file_name(file)),
            Self::Rank(rank) => write!(f, "empty-rank-{}", rank + 1),
        }
    }
}
