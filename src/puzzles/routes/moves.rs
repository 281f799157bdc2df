//! The graph of a piece's moves on an empty board.

use crate::base::error::{Error, Result};
use crate::base::inlined::InlineArray;
use crate::base::sorting::Arrange;
use crate::geometry::{Board, Cell, Line};
use crate::puzzles::chess::Piece;

/// The most cells in the board's box, and the most moves counted from both their ends.
const MAX_CELLS: usize = 250_000;
const MAX_MOVES: usize = 4_000_000;

/// A move is a pair of cells, whichever way it is made. Cells are known by their indices in the board's box.
pub struct Moves {
    /// Each move's cells, the lesser first. They are in order.
    pairs: Vec<[u32; 2]>,
    lines: Vec<Line>,
    /// For each cell, the cells a move away, in order, each with the number of that move.
    around: Vec<Vec<(u32, u32)>>,
}

impl Moves {
    /// The piece's moves must be reversible.
    pub fn of(piece: &Piece, board: &Board) -> Result<Self> {
        let reach: usize = piece.moves().iter().map(|way| way.longest(board)).sum();
        if board.box_len() > MAX_CELLS || board.len() * reach > MAX_MOVES {
            return Err(Error::TooLarge(format!(
                "a route's board may have at most {MAX_CELLS} cells, and {MAX_MOVES} moves from them in all"
            )));
        }
        let mut moves =
            Self { pairs: Vec::new(), lines: Vec::new(), around: vec![Vec::new(); board.box_len()] };
        for from in board.cells() {
            for (to, line) in onward(piece, board, from) {
                let number = moves.pairs.len() as u32;
                let pair = [from, to].map(|cell| board.index(cell) as u32);
                moves.around[pair[0] as usize].push((pair[1], number));
                moves.around[pair[1] as usize].push((pair[0], number));
                moves.pairs.push(pair);
                moves.lines.push(line);
            }
        }
        Ok(moves)
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    #[inline]
    pub fn pair(&self, number: usize) -> [usize; 2] {
        self.pairs[number].map_inline(|cell| cell as usize)
    }

    pub fn line(&self, number: usize) -> Line {
        self.lines[number]
    }

    /// The number of the move between two cells, if there is one.
    #[inline]
    pub fn between(&self, one: usize, other: usize) -> Option<usize> {
        let around = &self.around[one];
        let at = around.binary_search_by_key(&(other as u32), |&(cell, _)| cell).ok()?;
        Some(around[at].1 as usize)
    }

    /// The cells that are a move away.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.around[cell].iter().map(|&(other, _)| other as usize)
    }

    /// The numbers of the moves that a cell has.
    pub fn at(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.around[cell].iter().map(|&(_, number)| number as usize)
    }
}

/// The later cells that are a move away, in order. Of two moves round a glued board to the same cell, the shorter is drawn.
fn onward(piece: &Piece, board: &Board, from: Cell) -> Vec<(Cell, Line)> {
    let mut steps = Vec::new();
    for way in piece.moves() {
        for (to, times) in way.ray(board, from).zip(1..).filter(|&(to, _)| to > from) {
            let step = way.step * times;
            steps.push((to, step.files.abs() + step.ranks.abs(), from + step != to, step));
        }
    }
    steps.arrange();
    steps.dedup_by_key(|&mut (to, ..)| to);
    steps.into_iter().map(|(to, .., step)| (to, Line { from, step })).collect()
}
