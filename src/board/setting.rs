//! The part of a phrase that every family shares: the board and the words after it.

use std::fmt;

use super::{Board, Cell, Drawing, Side, Topology};
use crate::error::{Error, Result};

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
        drawing: Drawing,
    },
}

/// A cell, or a word for several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellTerm {
    Dark,
    Light,
    Diagonal,
    Border,
    Cell(Cell),
}

/// The cells that a word such as `without` or `target` names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub Vec<CellTerm>);

/// A board and the words that qualify it. An empty set of cells means that its word is absent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub shape: Shape,
    pub topology: Topology,
    pub without: CellSet,
    pub with: CellSet,
    pub on: CellSet,
    pub target: CellSet,
    pub gaps: Option<u32>,
    pub one_sided: bool,
}

impl Setting {
    /// The shape with no words after it.
    pub fn plain(shape: Shape) -> Self {
        let none = CellSet::default;
        Self {
            shape,
            topology: Topology::Plane,
            without: none(),
            with: none(),
            on: none(),
            target: none(),
            gaps: None,
            one_sided: false,
        }
    }

    /// The glued shape, before any holes are cut.
    pub fn outline(&self) -> Result<Board> {
        let board = match &self.shape {
            Shape::Rectangle { files, ranks } => Board::rectangle(*files, *ranks)?,
            Shape::Aztec(order) => Board::aztec(*order)?,
            Shape::Drawn { drawing, .. } => drawing.board.clone(),
        };
        board.glued(self.topology)
    }

    /// The glued shape less its holes.
    pub fn board(&self) -> Result<Board> {
        let outline = self.outline()?;
        match self.without.cells("without", &outline)? {
            Some(holes) => {
                let mut cut = vec![false; outline.box_len()];
                holes.into_iter().for_each(|hole| cut[outline.index(hole)] = true);
                outline.keeping(|cell| !cut[outline.index(cell)])
            }
            None => Ok(outline),
        }
    }
}

impl CellTerm {
    fn includes(self, cell: Cell, board: &Board) -> bool {
        match self {
            Self::Dark => cell.is_dark(),
            Self::Light => !cell.is_dark(),
            Self::Diagonal => cell.file == cell.rank,
            Self::Border => Side::ALL.iter().any(|&side| board.neighbour(cell, side).is_none()),
            Self::Cell(named) => named == cell,
        }
    }
}

impl CellSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The board's cells that the set names, in order, or `None` if its `word` is absent.
    pub fn cells(&self, word: &str, board: &Board) -> Result<Option<Vec<Cell>>> {
        let mut cells = Vec::new();
        for &term in &self.0 {
            match term {
                CellTerm::Cell(cell) if board.contains(cell) => cells.push(cell),
                CellTerm::Cell(cell) => {
                    let place = if board.in_box(cell) { "a hole in" } else { "off" };
                    let (files, ranks) = (board.files(), board.ranks());
                    return Err(Error::invalid(format!(
                        "'{cell}' after '{word}' is {place} the {files}x{ranks} board"
                    )));
                }
                _ => cells.extend(board.cells().filter(|&cell| term.includes(cell, board))),
            }
        }
        cells.sort();
        cells.dedup();
        Ok((!self.is_empty()).then_some(cells))
    }
}

impl fmt::Display for CellTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dark => f.write_str("dark"),
            Self::Light => f.write_str("light"),
            Self::Diagonal => f.write_str("diagonal"),
            Self::Border => f.write_str("border"),
            Self::Cell(cell) => cell.fmt(f),
        }
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(CellTerm::to_string).collect::<Vec<_>>().join(","))
    }
}
