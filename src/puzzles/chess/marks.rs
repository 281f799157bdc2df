//! Sets of cells.

use crate::geometry::{Board, Cell};

/// A set of a board's cells, with a quick test for membership.
pub struct Marks<'a> {
    board: &'a Board,
    marked: Vec<bool>,
}

impl<'a> Marks<'a> {
    pub fn new(board: &'a Board, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut marks = Self { board, marked: vec![false; board.box_len()] };
        for cell in cells {
            marks.add(cell);
        }
        marks
    }

    pub fn add(&mut self, cell: Cell) {
        self.marked[self.board.index(cell)] = true;
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.marked[self.board.index(cell)]
    }
}

/// The cells in order, each once.
pub fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
