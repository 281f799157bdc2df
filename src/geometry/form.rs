//! Some cells and what is printed on them: a piece in the hand, or laid on a board.

use super::{Board, Cell, Lattice, Marking, Step, Turn};
use crate::base::sorting::Arrange;

/// Cells and markings, each in order, so that equal forms compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub cells: Vec<Cell>,
    pub markings: Vec<Marking>,
}

impl Form {
    pub fn of_one_cell(lattice: Lattice) -> Self {
        Self::blank(vec![lattice.origin()])
    }

    /// The cells must be in order.
    pub fn blank(cells: Vec<Cell>) -> Self {
        Self { cells, markings: Vec::new() }
    }

    /// The form with its box at the origin, or one file from it if its triangles would otherwise point the wrong way.
    pub fn at_origin(&self, lattice: Lattice) -> Self {
        let low = self.cells.iter().copied().reduce(|low, cell| low.merged(cell, i32::min));
        let home = lattice.origin() - low.unwrap_or(lattice.origin());
        let nudge = Step::new((!lattice.is_shift(home)).into(), 0);
        self.moved(|cell| cell + home + nudge)
    }

    pub fn moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let mut cells: Vec<Cell> = self.cells.iter().map(|&cell| to(cell)).collect();
        let mut markings: Vec<Marking> =
            self.markings.iter().map(|&marking| Marking { cell: to(marking.cell), ..marking }).collect();
        cells.sort_unstable();
        markings.arrange();
        Self { cells, markings }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let mut turned = self.clone();
        for Marking { cell, side, .. } in &mut turned.markings {
            *side = side.map(|side| turn.side_of(*cell, side));
        }
        turned.moved(|cell| turn.cell(cell)).at_origin(turn.lattice())
    }

    /// The files, ranks and layers from the origin to the far corner of its box.
    pub fn size(&self) -> Step {
        let last = self.cells.iter().fold(Cell::A1, |last, &cell| last.merged(cell, i32::max));
        Step::solid(last.file + 1, last.rank + 1, last.layer.max(1))
    }

    /// The form held over a cell of the board. It goes round glued edges, and may lie partly off the board.
    ///
    /// It is held by the cell nearest its middle, of those that point the same way as that cell.
    pub fn held_over(&self, at: Cell, board: &Board) -> Self {
        let lattice = board.lattice();
        let size = self.size().parts();
        let awkwardness = |&cell: &Cell| {
            let place = (cell - lattice.origin()).parts();
            let off_centre: i32 = (0..3).map(|axis| (2 * place[axis] + 1 - size[axis]).pow(2)).sum();
            (!lattice.is_shift(at + board.offset() - cell), off_centre)
        };
        let step = at - self.cells.iter().copied().min_by_key(awkwardness).unwrap_or(Cell::A1);
        self.moved(|cell| board.wrap(cell + step))
    }
}

/// Lays boxes of these widths and heights in rows of this width, and gives the left and top of each.
pub fn shelved(sizes: impl IntoIterator<Item = (i32, i32)>, room: i32) -> Vec<(i32, i32)> {
    let (mut left, mut top, mut bottom) = (0, 0, 0);
    let place = |(width, height)| {
        if left > 0 && left + width > room {
            (left, top) = (0, bottom);
        }
        (left, bottom) = (left + width, i32::max(bottom, top + height));
        (left - width, top)
    };
    sizes.into_iter().map(place).collect()
}
