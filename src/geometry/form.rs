//! Some cells and the chain on them: a piece in the hand, or laid on a board.

use super::{Board, Cell, Link, Step, Turn};

/// Cells and links, each in order, so that equal forms compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub cells: Vec<Cell>,
    pub links: Vec<Link>,
}

impl Form {
    /// The form with the bottom left corner of its box at `a1`.
    pub fn new(cells: Vec<Cell>, links: Vec<Link>) -> Self {
        let least = |of: fn(&Cell) -> i32| cells.iter().map(of).min().unwrap_or(0);
        let home = Cell::A1 - Cell::new(least(|cell| cell.file), least(|cell| cell.rank));
        Self { cells, links }.moved(|cell| cell + home)
    }

    pub fn moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let mut cells: Vec<Cell> = self.cells.iter().map(|&cell| to(cell)).collect();
        let mut links: Vec<Link> =
            self.links.iter().map(|&link| Link { cell: to(link.cell), ..link }).collect();
        cells.sort_unstable();
        links.sort_unstable();
        Self { cells, links }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let Self { cells, mut links } = self.moved(|cell| Cell::A1 + turn.apply(cell - Cell::A1));
        links.iter_mut().for_each(|link| link.side = turn.side(link.side));
        Self::new(cells, links)
    }

    /// The files and ranks of its box.
    pub fn size(&self) -> Step {
        let past = |of: fn(&Cell) -> i32| self.cells.iter().map(of).max().map_or(0, |last| last + 1);
        Step::new(past(|cell| cell.file), past(|cell| cell.rank))
    }

    /// The cell that it is held by: the nearest to its middle.
    fn handle(&self) -> Cell {
        let Step { files, ranks } = self.size();
        let off_centre =
            |cell: &Cell| (2 * cell.file + 1 - files).pow(2) + (2 * cell.rank + 1 - ranks).pow(2);
        self.cells.iter().copied().min_by_key(off_centre).unwrap_or(Cell::A1)
    }

    /// The form held over a cell. It goes round glued edges, and may lie partly off the board.
    pub fn held_over(&self, at: Cell, board: &Board) -> Self {
        let step = at - self.handle();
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
