//! Coverings of a large rectangle by riders, by local search with weights.
//!
//! The steps are those of the general search for coverings: lift the piece that alone covers the least weight, and
//! cover a random bare cell as well as possible. But what a piece would gain is the bare weight on its few lines, so
//! no table of who guards whom is needed. Moves other than rides are left out, which can only leave more bare.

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
    /// The weight of the bare cells on each line.
    owed: Vec<Lines>,
    cells: Vec<Spot>,
    /// Every bare cell, and perhaps some that have since been covered.
    bare: Vec<u32>,
    /// The cells before this one were covered by the first, greedy pass.
    swept: usize,
    men: Vec<Cell>,
    /// The number of pieces in the best covering so far.
    best: usize,
    work: u64,
    dice: Dice,
}

#[derive(Clone, Copy)]
struct Spot {
    /// How many pieces cover it, and the exclusive or of their cells' indices.
    count: u32,
    holders: u32,
    weight: u32,
    /// If a piece stands here, the weight that it alone covers.
    loss: u32,
}

impl Riders {
    /// The general methods do better on a board that is small enough to search.
    pub fn of(rules: &OneKind, seed: u64) -> Option<Self> {
        let (board, moves) = (&rules.board, rules.piece.moves());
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
        let mut owed = Lines::along(moves.iter().filter(is_ride).map(|way| way.step), board)?;
        owed.iter_mut().for_each(|lines| board.cells().for_each(|cell| lines[cell] += 1));
        Some(Self {
            board: board.clone(),
            cells: vec![Spot { count: 0, holders: 0, weight: 1, loss: 0 }; board.len()],
            bare: Vec::new(),
            swept: 0,
            men: Vec::new(),
            best: usize::MAX,
            work: 0,
            dice: Dice::seed_from_u64(seed),
            goal,
            wanted,
            owed,
        })
    }

    /// The cells that a piece here covers, which are also those from which this one is covered.
    fn reach(&mut self, from: Cell) -> Vec<Cell> {
        let board = &self.board;
        let ray = |step: Step| successors(board.step(from, step), move |&cell| board.step(cell, step));
        let rays = self.owed.iter().flat_map(|lines| [lines.step, -lines.step]).flat_map(ray);
        let cells: Vec<Cell> = rays.chain(self.goal.occupying_covers().then_some(from)).collect();
        self.work += CELL_WORK * (self.owed.len() * (cells.len() + 1)) as u64;
        cells
    }

    /// Puts a piece on a cell, or lifts it.
    fn set(&mut self, man: Cell, is_on: bool) {
        let own = self.board.index(man) as u32;
        for cell in self.reach(man) {
            let at = self.board.index(cell);
            let Spot { count, holders, weight, .. } = self.cells[at];
            // How the others cover it.
            let (others, other) = if is_on { (count, holders) } else { (count - 1, holders ^ own) };
            (self.cells[at].count, self.cells[at].holders) = (others + u32::from(is_on), holders ^ own);
            let add = |to: &mut u32, is_more: bool| *to = if is_more { *to + weight } else { *to - weight };
            if others == 0 {
                add(&mut self.cells[own as usize].loss, is_on);
                self.owed.iter_mut().for_each(|lines| add(&mut lines[cell], !is_on));
                self.bare.extend((!is_on).then_some(at as u32));
            } else if others == 1 {
                add(&mut self.cells[other as usize].loss, !is_on);
            }
        }
    }

    /// Covers a bare cell by the piece that gains most, other than one just lifted. Says whether there was one.
    fn cover(&mut self, bare: usize, lifted: Option<Cell>) -> bool {
        let (ways, shuffle) = (self.reach(self.board.cell(bare)), self.dice.random::<u32>() | 1);
        let is_free =
            |&way: &Cell| !self.goal.is_independent() || self.cells[self.board.index(way)].count == 0;
        let merit = |&way: &Cell| {
            let gain: u64 = self.owed.iter().map(|lines| u64::from(lines[way])).sum();
            (Some(way) != lifted, gain, (self.board.index(way) as u32).wrapping_mul(shuffle))
        };
        let Some(man) = ways.into_iter().filter(is_free).max_by_key(merit) else { return false };
        self.set(man, true);
        self.men.push(man);
        true
    }

    /// Lifts the piece with the least loss, other than the newest.
    fn lift(&mut self) -> Option<Cell> {
        let older = 0..self.men.len().saturating_sub(1);
        let cheapest = older.min_by_key(|&at| self.cells[self.board.index(self.men[at])].loss)?;
        self.work += CELL_WORK * self.men.len() as u64;
        let man = self.men.remove(cheapest);
        self.set(man, false);
        Some(man)
    }

    /// One step. Says whether another could follow.
    fn step(&mut self) -> bool {
        if self.swept < self.cells.len() {
            self.swept += 1;
            return self.cells[self.swept - 1].count > 0 || self.cover(self.swept - 1, None);
        }
        let Some(lifted) = self.lift() else { return false };
        if self.men.len() + 1 < self.best && !self.bare.is_empty() {
            let bare = self.bare[self.dice.random_range(0..self.bare.len() as u32) as usize];
            self.cover(bare as usize, Some(lifted));
        }
        self.bare.retain(|&at| self.cells[at as usize].count == 0);
        self.work += CELL_WORK * (self.owed.len() * self.bare.len()) as u64;
        for &at in &self.bare {
            if self.cells[at as usize].weight < MAX_WEIGHT {
                self.cells[at as usize].weight += 1;
                self.owed.iter_mut().for_each(|lines| lines[self.board.cell(at as usize)] += 1);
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
            if !turn.is_last && self.swept == self.cells.len() && self.bare.is_empty() {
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
