//! The rules of a tour or a path, and the numbering of its placements.

use super::moves::Moves;
use crate::base::inlined::InlineArray;
use crate::geometry::{Board, Cell, Group, Motion};
use crate::model::Placement;
use crate::puzzles::chess::Piece;
use crate::puzzles::words::{Amount, Range};

pub struct Rules {
    /// Whether it is a tour.
    pub is_closed: bool,
    pub piece: Piece,
    pub board: Board,
    pub moves: Moves,
    /// K: how many cells the route visits.
    pub cells: Amount,
    /// The cells after `from` and those after `to`, each in order; `None` for any cell.
    pub ends: [Option<Vec<Cell>>; 2],
    /// The moves after `with`, each with its lesser cell first, in order. The piece may not have them all.
    pub pins: Vec<[Cell; 2]>,
    pub is_uncrossed: bool,
    pub is_induced: bool,
}

/// The two ends of a path, by the words that place them.
#[derive(Clone, Copy)]
pub enum End {
    From,
    To,
}

/// What a placement stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The move with this number.
    Move(usize),
    /// A path has one more cell than it has moves. Every path holds this, so that it has a placement for each cell.
    FirstCell,
    /// A path ends here. It is derived, and so is left out of solutions.
    End(Cell),
}

impl Rules {
    pub fn placement(&self, part: Part) -> Placement {
        match part {
            Part::Move(number) => Placement::at(number),
            Part::FirstCell => Placement::at(self.moves.len()),
            Part::End(cell) => Placement::derived(self.board.index(cell) as u32),
        }
    }

    pub fn part(&self, placement: Placement) -> Part {
        match placement.as_derived() {
            Some(index) => Part::End(self.board.cell(index as usize)),
            None if placement.index() < self.moves.len() => Part::Move(placement.index()),
            None => Part::FirstCell,
        }
    }

    /// The solution that has these moves.
    pub fn solution(&self, moves: impl IntoIterator<Item = usize>) -> Vec<Placement> {
        let mut solution: Vec<Placement> = moves.into_iter().map(Placement::at).collect();
        solution.sort_unstable();
        if !self.is_closed {
            solution.push(self.placement(Part::FirstCell));
        }
        solution
    }

    /// The number of the move between two cells of the board, if the piece has one.
    pub fn move_between(&self, [one, other]: [Cell; 2]) -> Option<usize> {
        self.moves.between(self.board.index(one), self.board.index(other))
    }

    pub fn cells_of(&self, number: usize) -> [Cell; 2] {
        self.moves.pair(number).map_inline(|index| self.board.cell(index))
    }

    /// The numbers of cells that any route on this board could have.
    pub fn possible_lengths(&self) -> Range {
        let cells = self.board.len() as u32;
        Range { least: if self.is_closed { 3 } else { cells.clamp(1, 2) }, most: cells }
    }

    /// Those that K allows, whether or not they are the best. The range may be empty.
    pub fn lengths(&self) -> Range {
        self.cells.range().within(self.possible_lengths())
    }

    pub fn visits_all(&self) -> bool {
        self.lengths().least as usize == self.board.len()
    }

    /// Whether a cell is among those after `from`, or those after `to`.
    pub fn may_end(&self, end: End, cell: Cell) -> bool {
        self.ends[end as usize].as_ref().is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }

    /// Whether a path may have these two ends, either way round.
    pub fn allows_ends(&self, [one, other]: [Cell; 2]) -> bool {
        (self.may_end(End::From, one) && self.may_end(End::To, other))
            || (self.may_end(End::From, other) && self.may_end(End::To, one))
    }

    /// Whether two different moves meet anywhere but at a cell that is an end of both.
    pub fn cross(&self, one: usize, other: usize) -> bool {
        let [a, b] = self.cells_of(one);
        let [c, d] = self.cells_of(other);
        // The side of a line that a cell is on, or 0 if it is on the line.
        let side = |from: Cell, to: Cell, cell: Cell| {
            let along = to - from;
            let out = cell - from;
            (i64::from(along.files) * i64::from(out.ranks) - i64::from(along.ranks) * i64::from(out.files))
                .signum()
        };
        if side(a, b, c) == 0 && side(a, b, d) == 0 {
            // The order of cells runs along any line, so the two overlap unless one ends before the other starts.
            return a < d && c < b;
        }
        let share_a_cell = [a, b].contains(&c) || [a, b].contains(&d);
        !share_a_cell && side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0
    }

    /// The motions that keep the piece and the moves after `with`, and that keep or exchange the cells for the two ends.
    pub fn group(&self) -> Group {
        Group::of(&self.board).keeping(|motion| {
            let takes = |from: End, to: End| match (&self.ends[from as usize], &self.ends[to as usize]) {
                (Some(own), Some(other)) => {
                    own.len() == other.len() && own.iter().all(|&cell| self.may_end(to, motion.apply(cell)))
                }
                (own, other) => own.is_none() && other.is_none(),
            };
            let keeps_pin = |pin: &[Cell; 2]| {
                let [one, other] = pin.map(|cell| motion.apply(cell));
                self.pins.binary_search(&[one.min(other), one.max(other)]).is_ok()
            };
            self.piece.turned(motion.turn).moves_like(&self.piece)
                && ((takes(End::From, End::From) && takes(End::To, End::To))
                    || (takes(End::From, End::To) && takes(End::To, End::From)))
                && self.pins.iter().all(keeps_pin)
        })
    }

    pub fn image(&self, placement: Placement, motion: &Motion) -> Placement {
        self.placement(match self.part(placement) {
            Part::Move(number) => {
                let cells = self.cells_of(number).map(|cell| motion.apply(cell));
                Part::Move(self.move_between(cells).expect("the group keeps the moves"))
            }
            Part::FirstCell => Part::FirstCell,
            Part::End(cell) => Part::End(motion.apply(cell)),
        })
    }
}
