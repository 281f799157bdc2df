//! The moves that pieces are made of.

use num_integer::Integer;

use crate::base::arithmetic::Components;
use crate::geometry::{Board, Cell, Lattice, Step, Topology};

/// A step that a piece may repeat in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub step: Step,
    /// The most steps: 1 for a leaper, [`Move::UNLIMITED`] for a rider.
    pub range: u32,
}

impl Move {
    pub const UNLIMITED: u32 = u32::MAX;

    /// The move in all its directions on a lattice, some perhaps more than once.
    pub fn all_ways(lattice: Lattice, step: Step, range: u32) -> impl Iterator<Item = Self> {
        lattice.turns().map(move |turn| Self { step: turn.apply(step), range })
    }

    pub fn reversed(self) -> Self {
        Self { step: -self.step, ..self }
    }

    /// The cells along the move, until a hole, an edge or the start is reached.
    #[inline]
    pub fn ray(self, board: &Board, from: Cell) -> impl Iterator<Item = Cell> + '_ {
        let mut cell = from;
        (0..self.range).map_while(
            #[inline(always)]
            move |_| {
                cell = board.step(cell, self.step).filter(|&to| to != from)?;
                Some(cell)
            },
        )
    }

    /// An upper bound on the length of this move's rays on a board.
    pub fn longest(self, board: &Board) -> usize {
        // Round a glued side, a step comes back after so many times.
        let period = |side: i32, step: i32| (side / side.gcd(&step)) as usize;
        let files = board.files();
        let ranks = board.ranks();
        let step = self.step;
        let most = match board.topology() {
            Topology::Torus => period(files, step.files).lcm(&period(ranks, step.ranks)),
            Topology::Plane | Topology::Cylinder => board.size().length() as usize,
        };
        most.min(self.range as usize)
    }
}

/// Some cells, grouped by the lines that a rider takes in one direction.
pub fn lines(board: &Board, cells: &[Cell], step: Step) -> Vec<Vec<Cell>> {
    let mut joined = Components::new(board.box_len());
    for cell in board.cells() {
        joined.join(board.step(cell, step).into_iter().chain([cell]).map(|cell| board.index(cell)));
    }
    let mut lines = vec![Vec::new(); board.box_len()];
    for &cell in cells {
        lines[joined.least(board.index(cell))].push(cell);
    }
    lines.retain(|line| !line.is_empty());
    lines
}
