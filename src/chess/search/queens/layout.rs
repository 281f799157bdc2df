//! The cells of each colour as bitsets, and the lines through them.

use crate::board::{Bits, Board, Cell};

/// The index of a colour: 0 for dark and 1 for light.
pub type Colour = usize;

#[inline(always)]
pub fn colour(cell: Cell) -> Colour {
    ((cell.file ^ cell.rank) & 1) as Colour
}

/// Some cells, colour by colour. Those of a colour are numbered from the edge inwards, so the
/// first has about the shortest diagonals.
#[derive(Clone, Copy)]
pub struct Halves<const W: usize>(pub [Bits<W>; 2]);

impl<const W: usize> Halves<W> {
    pub const EMPTY: Self = Self([Bits::EMPTY; 2]);

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    pub fn len(self) -> u32 {
        self.0[0].len() + self.0[1].len()
    }

    /// The cells on some lines of one direction.
    #[inline(always)]
    pub fn union(lines: &[Self; 32], chosen: u32) -> Self {
        let mut cells = Self::EMPTY;
        for line in super::bits(chosen) {
            cells = cells.or(lines[line % 32]);
        }
        cells
    }
}

/// A cell, and what a queen there does.
pub struct Square<const W: usize> {
    pub cell: Cell,
    pub itself: Halves<W>,
    pub diagonals: Halves<W>,
}

pub struct Layout<const W: usize> {
    /// By colour and number.
    pub squares: [Vec<Square<W>>; 2],
    pub files: [Halves<W>; 32],
    pub ranks: [Halves<W>; 32],
}

impl<const W: usize> Layout<W> {
    pub fn of(board: &Board) -> Self {
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.sort_by_key(|cell| {
            let file = cell.file.min(board.files() - 1 - cell.file);
            let rank = cell.rank.min(board.ranks() - 1 - cell.rank);
            (file.min(rank), file.max(rank))
        });
        let mut layout =
            Self { squares: [vec![], vec![]], files: [Halves::EMPTY; 32], ranks: [Halves::EMPTY; 32] };
        let mut diagonals = [Halves::EMPTY; 128];
        let through = |cell: Cell| [cell.file + cell.rank, cell.file - cell.rank + 96].map(|at| at as usize);
        for cell in cells {
            let (squares, mut itself) = (&mut layout.squares[colour(cell)], Halves::EMPTY);
            itself.0[colour(cell)].insert(squares.len());
            squares.push(Square { cell, itself, diagonals: itself });
            for line in [&mut layout.files[cell.file as usize], &mut layout.ranks[cell.rank as usize]] {
                *line = line.or(itself);
            }
            through(cell).into_iter().for_each(|at| diagonals[at] = diagonals[at].or(itself));
        }
        for square in layout.squares.iter_mut().flatten() {
            let [falling, rising] = through(square.cell);
            square.diagonals = diagonals[falling].or(diagonals[rising]);
        }
        layout
    }

    /// The set of one cell.
    pub fn at(&self, cell: Cell) -> Halves<W> {
        self.files[cell.file as usize].and(self.ranks[cell.rank as usize])
    }

    pub fn squares(&self, cells: Halves<W>) -> impl Iterator<Item = &Square<W>> {
        cells
            .0
            .into_iter()
            .zip(&self.squares)
            .flat_map(|(cells, squares)| cells.iter().map(|at| &squares[at]))
    }
}
