//! Boards and sets of cells, as a phrase names them.

use std::fmt;

use super::{Board, Cell, Side};
use crate::base::error::{Error, Result};

/// The outline of a board, as a phrase gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Rectangle {
        files: u64,
        ranks: u64,
    },
    Aztec(u64),
    /// Drawn in the named file.
    Drawn {
        file: String,
        board: Board,
        /// How the drawing was read.
        notes: Vec<String>,
    },
}

/// A cell, or a word for several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellTerm {
    Dark,
    Light,
    Diagonal,
    Border,
    /// The middle one, two or four cells of the box.
    Centre,
    /// Those of the box.
    Corners,
    /// One of those.
    Corner {
        is_top: bool,
        is_right: bool,
    },
    /// From the bottom left to the top right.
    Box([Cell; 2]),
    Cell(Cell),
}

/// The cells that a word such as `without` or `target` names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub Vec<CellTerm>);

impl Shape {
    pub fn board(&self) -> Result<Board> {
        match self {
            Self::Rectangle { files, ranks } => Board::rectangle(*files, *ranks),
            Self::Aztec(order) => Board::aztec(*order),
            Self::Drawn { board, .. } => Ok(board.clone()),
        }
    }
}

impl Board {
    /// Refuses a cell that follows a word, unless it is on the board.
    pub fn require(&self, cell: Cell, word: &str) -> Result<()> {
        if self.contains(cell) {
            return Ok(());
        }
        let place = if self.in_box(cell) { "a hole in" } else { "off" };
        Err(Error::invalid(format!(
            "'{cell}' after '{word}' is {place} the {}x{} board",
            self.files(),
            self.ranks()
        )))
    }
}

impl CellTerm {
    fn includes(self, cell: Cell, board: &Board) -> bool {
        match self {
            Self::Dark => cell.is_dark(),
            Self::Light => !cell.is_dark(),
            Self::Diagonal => cell.file == cell.rank,
            Self::Border => Side::ALL.iter().any(|&side| board.neighbour(cell, side).is_none()),
            Self::Centre => {
                (2 * cell.file + 1).abs_diff(board.files()) <= 1
                    && (2 * cell.rank + 1).abs_diff(board.ranks()) <= 1
            }
            Self::Corners => {
                [0, board.files() - 1].contains(&cell.file) && [0, board.ranks() - 1].contains(&cell.rank)
            }
            Self::Corner { is_top, is_right } => {
                cell.file == if is_right { board.files() - 1 } else { 0 }
                    && cell.rank == if is_top { board.ranks() - 1 } else { 0 }
            }
            Self::Box([low, high]) => {
                (low.file..=high.file).contains(&cell.file) && (low.rank..=high.rank).contains(&cell.rank)
            }
            Self::Cell(named) => named == cell,
        }
    }
}

impl CellSet {
    /// The board's cells that the set names after a word, in order.
    pub fn cells(&self, word: &str, board: &Board) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for &term in &self.0 {
            if let CellTerm::Box([_, high]) = term
                && !board.in_box(high)
            {
                board.require(high, word)?;
            }
            if let CellTerm::Cell(cell) = term {
                board.require(cell, word)?;
                cells.push(cell);
            } else {
                cells.extend(board.cells().filter(|&cell| term.includes(cell, board)));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }
}

impl fmt::Display for CellTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dark => f.write_str("dark"),
            Self::Light => f.write_str("light"),
            Self::Diagonal => f.write_str("diagonal"),
            Self::Border => f.write_str("border"),
            Self::Centre => f.write_str("centre"),
            Self::Corners => f.write_str("corners"),
            Self::Corner { is_top, is_right } => {
                write!(
                    f,
                    "{}-{}",
                    if *is_top { "top" } else { "bottom" },
                    if *is_right { "right" } else { "left" }
                )
            }
            Self::Box([low, high]) => write!(f, "{low}..{high}"),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(CellTerm::to_string).collect::<Vec<_>>().join(","))
    }
}
