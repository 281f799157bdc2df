//! The cells of each colour as bitsets, and the lines through them.

use crate::board::{Bits, Board, Cell};

/// The index of a colour: 0 for dark and 1 for light.
pub type Colour = usize;

/// Some cells of each colour.
pub type Halves<const W: usize> = [Bits<W>; 2];

#[inline(always)]
pub fn colour(cell: Cell) -> Colour {
    usize::from(!cell.is_dark())
}

/// Cells are numbered from the edge inwards, so a set's first has about the shortest diagonals.
pub struct Layout<const W: usize> {
    pub cells: [Vec<Cell>; 2],
    /// The two diagonals through each cell.
    pub diagonals: [Vec<Bits<W>>; 2],
    pub files: [Halves<W>; 32],
    pub ranks: [Halves<W>; 32],
    /// Each cell's number within its colour, by file and rank.
    numbers: Box<[[u16; 32]; 32]>,
}

impl<const W: usize> Layout<W> {
    pub fn of(board: &Board) -> Self {
        let depth = |cell: &Cell| {
            let (file, rank) =
                (cell.file.min(board.files() - 1 - cell.file), cell.rank.min(board.ranks() - 1 - cell.rank));
            (file.min(rank), file.max(rank))
        };
        let cells = [0, 1].map(|wanted| {
            let mut cells: Vec<Cell> = board.cells().filter(|&cell| colour(cell) == wanted).collect();
            cells.sort_by_key(depth);
            cells
        });
        let mut numbers = Box::new([[0; 32]; 32]);
        let (mut files, mut ranks) = ([[Bits::EMPTY; 2]; 32], [[Bits::EMPTY; 2]; 32]);
        let (mut rising, mut falling) = ([Bits::EMPTY; 64], [Bits::EMPTY; 64]);
        for (number, &cell) in cells.iter().flat_map(|cells| cells.iter().enumerate()) {
            numbers[cell.file as usize][cell.rank as usize] = number as u16;
            files[cell.file as usize][colour(cell)].insert(number);
            ranks[cell.rank as usize][colour(cell)].insert(number);
            rising[(cell.file - cell.rank + 32) as usize].insert(number);
            falling[(cell.file + cell.rank) as usize].insert(number);
        }
        let through = |cell: &Cell| {
            rising[(cell.file - cell.rank + 32) as usize] | falling[(cell.file + cell.rank) as usize]
        };
        let diagonals = cells.each_ref().map(|cells| cells.iter().map(through).collect());
        Self { cells, diagonals, files, ranks, numbers }
    }

    #[inline(always)]
    pub fn number(&self, cell: Cell) -> usize {
        self.numbers[cell.file as usize % 32][cell.rank as usize % 32].into()
    }

    pub fn set(&self, cells: impl IntoIterator<Item = Cell>) -> Halves<W> {
        let mut set = [Bits::EMPTY; 2];
        cells.into_iter().for_each(|cell| set[colour(cell)].insert(self.number(cell)));
        set
    }
}

/// The cells on some lines of one direction.
#[inline(always)]
pub fn union<const W: usize>(lines: &[Halves<W>; 32], chosen: u32) -> Halves<W> {
    let mut cells = [Bits::EMPTY; 2];
    for line in super::bits(chosen) {
        cells = [cells[0] | lines[line % 32][0], cells[1] | lines[line % 32][1]];
    }
    cells
}
