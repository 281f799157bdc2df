//! The order in which a search takes the cells.
//!
//! It runs line by line across the board's short way, which keeps the front between filled and
//! empty cells short, so that a dead end is met soon after the placement that causes it.

use crate::board::{Board, Cell, Topology};

#[derive(Debug)]
pub struct Order {
    cells: Vec<Cell>,
    /// Each cell's place in `cells`, by index in the box.
    places: Vec<usize>,
    board: Board,
}

impl Order {
    pub fn of(board: &Board) -> Self {
        let (mut in_file, mut in_rank) = (vec![0; board.files() as usize], vec![0; board.ranks() as usize]);
        for cell in board.cells() {
            in_file[cell.file as usize] += 1;
            in_rank[cell.rank as usize] += 1;
        }
        // The sum, over the cells, of the length of their line.
        let front = |lines: &[usize]| lines.iter().map(|length| length * length).sum::<usize>();
        // Filling a cylinder file by file leaves two fronts.
        let fronts = if board.topology() == Topology::Cylinder { 2 } else { 1 };
        let mut cells: Vec<Cell> = board.cells().collect();
        if front(&in_rank) < fronts * front(&in_file) {
            cells.sort_by_key(|cell| (cell.rank, cell.file));
        }
        let mut places = vec![0; board.box_len()];
        cells.iter().enumerate().for_each(|(place, &cell)| places[board.index(cell)] = place);
        Self { cells, places, board: board.clone() }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn place(&self, cell: Cell) -> usize {
        self.places[self.board.index(cell)]
    }

    /// The places of some cells, in increasing order.
    pub fn places(&self, cells: &[Cell]) -> Vec<usize> {
        let mut places: Vec<usize> = cells.iter().map(|&cell| self.place(cell)).collect();
        places.sort_unstable();
        places
    }
}
