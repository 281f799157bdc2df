//! The board as bitsets: the cells of each line, and the diagonals through each cell.

mod colours;
mod line_set;

pub use colours::{ByColour, CellSet, Colour};
pub use line_set::LineSet;

use crate::base::sorting::Arrange;
use crate::geometry::{Board, Cell};

/// A cell, and what a queen there does.
pub struct Square<const W: usize> {
    pub cell: Cell,
    pub itself: CellSet<W>,
    pub diagonals: CellSet<W>,
}

/// The cells of each file, or of each rank.
pub struct LineCells<const W: usize>([CellSet<W>; 32]);

impl<const W: usize> LineCells<W> {
    #[inline(always)]
    pub fn on(&self, line: u32) -> CellSet<W> {
        // The remainder changes nothing, and spares a bounds check.
        self.0[line as usize % 32]
    }

    #[inline(always)]
    pub fn on_any(&self, lines: LineSet) -> CellSet<W> {
        let mut cells = CellSet::EMPTY;
        for line in lines.iter() {
            cells = cells | self.on(line);
        }
        cells
    }
}

pub struct Layout<const W: usize> {
    /// The cells of a colour are numbered from the edge inwards, so the first has about the shortest diagonals.
    pub squares: ByColour<Vec<Square<W>>>,
    pub files: LineCells<W>,
    pub ranks: LineCells<W>,
}

impl<const W: usize> Layout<W> {
    pub fn of(board: &Board) -> Self {
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.arrange_by_key(|cell| {
            let file = cell.file.min(board.files() - 1 - cell.file);
            let rank = cell.rank.min(board.ranks() - 1 - cell.rank);
            (file.min(rank), file.max(rank))
        });
        let falling_through = |cell: Cell| (cell.file + cell.rank) as usize;
        let rising_through = |cell: Cell| (cell.file - cell.rank + 31) as usize;
        let mut squares: ByColour<Vec<Square<W>>> = ByColour::default();
        let [mut files, mut ranks] = [[CellSet::EMPTY; 32]; 2];
        let [mut falling, mut rising] = [[CellSet::EMPTY; 63]; 2];
        for cell in cells {
            let colour = Colour::of(cell);
            let mut itself = CellSet::EMPTY;
            itself[colour].insert(squares[colour].len());
            squares[colour].push(Square { cell, itself, diagonals: itself });
            for line in [
                &mut files[cell.file as usize],
                &mut ranks[cell.rank as usize],
                &mut falling[falling_through(cell)],
                &mut rising[rising_through(cell)],
            ] {
                *line = *line | itself;
            }
        }
        for colour in Colour::BOTH {
            for square in &mut squares[colour] {
                square.diagonals =
                    falling[falling_through(square.cell)] | rising[rising_through(square.cell)];
            }
        }
        Self { squares, files: LineCells(files), ranks: LineCells(ranks) }
    }

    /// The set of one cell.
    pub fn at(&self, cell: Cell) -> CellSet<W> {
        self.files.on(cell.file as u32) & self.ranks.on(cell.rank as u32)
    }

    /// The dark ones first.
    pub fn squares(&self, cells: CellSet<W>) -> impl Iterator<Item = &Square<W>> {
        let of_colour = move |colour| cells[colour].iter().map(move |number| &self.squares[colour][number]);
        Colour::BOTH.into_iter().flat_map(of_colour)
    }
}
