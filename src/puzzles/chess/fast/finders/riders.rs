//! Covers a large rectangle with riders, by local search with weights.
//!
//! The steps are those of the general search for set covers: remove the piece that alone covers the least weight, and
//! then cover a random uncovered cell as well as possible. Here a piece's gain is just the uncovered weight on its
//! few lines, so no table of guards is needed. Moves other than rides are ignored, which is safe because they could
//! only cover more.

use std::iter::successors;

use rand::{RngExt, SeedableRng};

use super::lines::Lines;
use crate::base::error::Result;
use crate::geometry::{Board, Cell, Step};
use crate::methods::{Candidate, Dice, Finder, Finds};
use crate::model::Placement;
use crate::puzzles::chess::fast::search::MAX_CELLS;
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::one_kind::OneKind;
use crate::puzzles::words::{Amount, Range};

/// The most cells. Each takes 16 bytes.
const MAX_AREA: usize = 1 << 20;

/// A cell's weight stops here, so that a whole line's fits in 32 bits.
const MAX_WEIGHT: u32 = 4_000;

/// The work of visiting a cell, for each direction.
const CELL_WORK: u64 = 4;

pub struct Riders {
    board: Board,
    goal: Goal,
    /// The numbers of pieces that end the search.
    wanted: Range,
    /// The weight of the uncovered cells on each line.
    line_weights: Vec<Lines>,
    cells: Vec<CellState>,
    /// Every uncovered cell, and perhaps some that have since been covered.
    uncovered: Vec<u32>,
    /// The cells before this one were covered by the first, greedy pass.
    greedy_done: usize,
    men: Vec<Cell>,
    /// The number of pieces in the best covering so far.
    best: usize,
    work: u64,
    dice: Dice,
}

#[derive(Clone, Copy)]
struct CellState {
    /// How many pieces cover it, and the exclusive or of their cells' indices.
    count: u32,
    coverers: u32,
    weight: u32,
    /// If a piece stands here, the weight that it alone covers.
    loss: u32,
}

impl Riders {
    /// The general methods do better on a board that is small enough to search.
    pub fn of(rules: &OneKind, seed: u64) -> Option<Self> {
        let board = &rules.board;
        let moves = rules.piece.moves();
        let is_ride = |way: &&Move| {
            way.range == Move::UNLIMITED
                && num_integer::gcd(way.step.files, way.step.ranks) == 1
                && moves.contains(&Move { step: -way.step, ..**way })
        };
        let goal = rules.whole_board_goal()?;
        let suits = match goal {
            Goal::Cover | Goal::Dominate => moves.iter().any(|way| is_ride(&way)),
            Goal::Span => moves.iter().all(|way| is_ride(&way)),
            Goal::Mixed | Goal::Unguard => false,
        };
        let wanted = match rules.pieces {
            Amount::Range(range) => range,
            Amount::Fewest => Range::ONE,
            Amount::Most => return None,
        };
        if !suits || !(MAX_CELLS + 1..=MAX_AREA).contains(&board.len()) {
            return None;
        }
        let mut line_weights = Lines::along(moves.iter().filter(is_ride).map(|way| way.step), board)?;
        for lines in line_weights.iter_mut() {
            for cell in board.cells() {
                lines[cell] += 1;
            }
        }
        Some(Self {
            board: board.clone(),
            cells: vec![CellState { count: 0, coverers: 0, weight: 1, loss: 0 }; board.len()],
            uncovered: Vec::new(),
            greedy_done: 0,
            men: Vec::new(),
            best: usize::MAX,
            work: 0,
            dice: Dice::seed_from_u64(seed),
            goal,
            wanted,
            line_weights,
        })
    }

    /// The cells that a piece here covers, which are also those from which this one is covered.
    fn reach(&mut self, from: Cell) -> Vec<Cell> {
        let board = &self.board;
        let ray = |step: Step| successors(board.step(from, step), move |&cell| board.step(cell, step));
        let rays = self.line_weights.iter().flat_map(|lines| [lines.step, -lines.step]).flat_map(ray);
        let cells: Vec<Cell> = rays.chain(self.goal.occupying_covers().then_some(from)).collect();
        self.work += CELL_WORK * (self.line_weights.len() * (cells.len() + 1)) as u64;
        cells
    }

    /// Adds or removes a piece, and updates the weights and losses.
    fn set(&mut self, man: Cell, is_on: bool) {
        let own = self.board.index(man) as u32;
        for cell in self.reach(man) {
            let at = self.board.index(cell);
            let CellState { count, coverers, weight, .. } = self.cells[at];
            // How the others cover it.
            let (others, other) = if is_on { (count, coverers) } else { (count - 1, coverers ^ own) };
            self.cells[at].count = others + u32::from(is_on);
            self.cells[at].coverers = coverers ^ own;
            let add = |to: &mut u32, is_more: bool| *to = if is_more { *to + weight } else { *to - weight };
            if others == 0 {
                add(&mut self.cells[own as usize].loss, is_on);
                for lines in self.line_weights.iter_mut() {
                    add(&mut lines[cell], !is_on);
                }
                if !is_on {
                    self.uncovered.push(at as u32);
                }
            } else if others == 1 {
                add(&mut self.cells[other as usize].loss, !is_on);
            }
        }
    }

    /// Covers a cell by the piece that gains most, avoiding the one just removed. Returns whether there was one.
    fn cover(&mut self, uncovered: usize, removed: Option<Cell>) -> bool {
        let places = self.reach(self.board.cell(uncovered));
        let shuffle = self.dice.random::<u32>() | 1;
        let is_free =
            |&place: &Cell| !self.goal.is_independent() || self.cells[self.board.index(place)].count == 0;
        let merit = |&place: &Cell| {
            let gain: u64 = self.line_weights.iter().map(|lines| u64::from(lines[place])).sum();
            (Some(place) != removed, gain, (self.board.index(place) as u32).wrapping_mul(shuffle))
        };
        let Some(man) = places.into_iter().filter(is_free).max_by_key(merit) else { return false };
        self.set(man, true);
        self.men.push(man);
        true
    }

    /// Removes the piece with the least loss, other than the newest.
    fn remove_cheapest(&mut self) -> Option<Cell> {
        let older = 0..self.men.len().saturating_sub(1);
        let cheapest = older.min_by_key(|&at| self.cells[self.board.index(self.men[at])].loss)?;
        self.work += CELL_WORK * self.men.len() as u64;
        let man = self.men.remove(cheapest);
        self.set(man, false);
        Some(man)
    }

    /// Takes one step, and returns whether another can follow.
    fn step(&mut self) -> bool {
        if self.greedy_done < self.cells.len() {
            self.greedy_done += 1;
            return self.cells[self.greedy_done - 1].count > 0 || self.cover(self.greedy_done - 1, None);
        }
        let Some(removed) = self.remove_cheapest() else { return false };
        if self.men.len() + 1 < self.best && !self.uncovered.is_empty() {
            let uncovered = self.uncovered[self.dice.random_range(0..self.uncovered.len() as u32) as usize];
            self.cover(uncovered as usize, Some(removed));
        }
        self.uncovered.retain(|&at| self.cells[at as usize].count == 0);
        self.work += CELL_WORK * (self.line_weights.len() * self.uncovered.len()) as u64;
        for &at in &self.uncovered {
            if self.cells[at as usize].weight < MAX_WEIGHT {
                self.cells[at as usize].weight += 1;
                for lines in self.line_weights.iter_mut() {
                    lines[self.board.cell(at as usize)] += 1;
                }
            }
        }
        true
    }

    /// The covering, with spare pieces if more are wanted and may be guarded.
    fn candidate(&self) -> Candidate {
        let mut placements: Vec<Placement> =
            self.men.iter().map(|&man| Placement::at(self.board.index(man))).collect();
        placements.sort_unstable();
        if !self.goal.is_independent() {
            let spare =
                (0..self.cells.len()).map(Placement::at).filter(|it| placements.binary_search(it).is_err());
            let spare: Vec<_> =
                spare.take((self.wanted.least as usize).saturating_sub(placements.len())).collect();
            placements.extend(spare);
            placements.sort_unstable();
        }
        Candidate { cost: placements.len() as u32, placements }
    }
}

impl Finder for Riders {
    fn advance(&mut self, work: u64) -> Result<Finds> {
        let mut turn = Finds::default();
        while self.work < work && !turn.is_last {
            turn.is_last = !self.step();
            if !turn.is_last && self.greedy_done == self.cells.len() && self.uncovered.is_empty() {
                self.best = self.men.len();
                turn.is_last = self.best <= self.wanted.most as usize;
                // The planner knows of one number of pieces, but a range is a rule like any other.
                let found = self.candidate();
                turn.found =
                    (self.wanted.is_exact() || self.wanted.contains(found.placements.len())).then_some(found);
            }
        }
        Ok(Finds { work: std::mem::take(&mut self.work), ..turn })
    }
}
