//! Finds one arrangement of n queens, or of any pieces that ride the files and ranks, on a board of any size.
//!
//! This is Sosič and Gu's conflict minimisation. The pieces form a permutation, with one in each file and rank, so
//! only slanting lines can hold two. Most are placed at random where those lines are free, and the last few conflicts
//! are repaired by swapping ranks. It needs no model, and takes time in proportion to n.

use rand::{RngExt, SeedableRng};

use super::lines::Lines;
use crate::base::error::Result;
use crate::geometry::{Cell, Step};
use crate::methods::{Candidate, Dice, Finder, Finds};
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::one_kind::OneKind;

/// How many ranks a piece tries when it is placed, and how many exchanges when it conflicts.
const TRIES: usize = 64;

/// How many passes of repairs are made before starting again, and how many starts before giving up.
const PASSES: usize = 30;
const MAX_ATTEMPTS: u32 = 50;

pub struct Swaps {
    rules: OneKind,
    pieces: usize,
    /// The rank of the piece on each file.
    ranks: Vec<i32>,
    /// How many pieces each slanting line holds.
    slants: Vec<Lines>,
    attempts: u32,
    work: u64,
    dice: Dice,
}

impl Swaps {
    /// A leap is treated as a ride along its whole line. That is stricter than the real rule, so any solution is
    /// valid.
    pub fn of(rules: &OneKind, seed: u64) -> Option<Self> {
        let side = rules.board.files().min(rules.board.ranks());
        let moves = rules.piece.moves();
        // A piece on every line the short way covers the board.
        let pieces = match rules.whole_board_goal()? {
            Goal::Unguard => (side as u32).min(rules.pieces.range().most) as usize,
            Goal::Cover | Goal::Span => side as usize,
            Goal::Dominate | Goal::Mixed => return None,
        };
        let rides =
            |(files, ranks)| moves.contains(&Move { step: Step::new(files, ranks), range: Move::UNLIMITED });
        if !rules.pieces.range().contains(pieces)
            || ![(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(rides)
        {
            return None;
        }
        let slanting = moves.iter().map(|way| way.step).filter(|step| step.files * step.ranks != 0);
        let slants = Lines::along(slanting, &rules.board)?;
        let ranks = (0..side).collect();
        let dice = Dice::seed_from_u64(seed);
        Some(Self { rules: rules.clone(), pieces, ranks, slants, attempts: 0, work: 0, dice })
    }

    fn cell(&self, file: usize) -> Cell {
        Cell::new(file as i32, self.ranks[file])
    }

    /// How many pieces the slanting lines through a file's piece hold.
    fn pieces_on_slants(&mut self, file: usize) -> usize {
        self.work += 10 * self.slants.len() as u64 + 5;
        self.slants.iter().map(|slant| slant[self.cell(file)] as usize).sum()
    }

    /// Puts a file's piece on the board or takes it off, and says how many conflicts that makes or ends.
    fn set(&mut self, file: usize, is_on: bool) -> usize {
        let before = self.pieces_on_slants(file);
        let cell = self.cell(file);
        for slant in &mut self.slants {
            slant[cell] = if is_on { slant[cell] + 1 } else { slant[cell] - 1 };
        }
        if is_on { before } else { before - self.slants.len() }
    }

    /// Exchanges two pieces' ranks, and says how many conflicts that ends and how many it makes.
    fn exchange(&mut self, one: usize, other: usize) -> (usize, usize) {
        let ended = self.set(one, false) + self.set(other, false);
        self.ranks.swap(one, other);
        (ended, self.set(one, true) + self.set(other, true))
    }

    fn file_from(&mut self, first: usize) -> usize {
        self.dice.random_range(first as u32..self.ranks.len() as u32) as usize
    }

    /// Places the pieces afresh and repairs what it can. Returns whether no conflict is left.
    fn attempt(&mut self) -> bool {
        for slant in self.slants.iter_mut() {
            slant.values.fill(0);
        }
        let side = self.ranks.len();
        let mut conflicts = 0;
        for file in 0..side {
            for _ in 0..TRIES {
                let other = self.file_from(file);
                self.ranks.swap(file, other);
                if self.pieces_on_slants(file) == 0 {
                    break;
                }
            }
            conflicts += self.set(file, true);
        }
        for file in (0..side).cycle().take(PASSES * side) {
            for _ in 0..TRIES {
                if conflicts == 0 || self.pieces_on_slants(file) == self.slants.len() {
                    break;
                }
                let other = self.file_from(0);
                if other != file {
                    match self.exchange(file, other) {
                        (ended, made) if made <= ended => conflicts -= ended - made,
                        _ => _ = self.exchange(file, other),
                    }
                }
            }
        }
        conflicts == 0
    }
}

impl Finder for Swaps {
    fn advance(&mut self, _work: u64) -> Result<Finds> {
        self.attempts += 1;
        let found = self.attempt().then(|| {
            let placements = (0..self.pieces).map(|file| self.rules.placement(self.cell(file))).collect();
            Candidate { placements, cost: self.pieces as u32 }
        });
        let is_last = found.is_some() || self.attempts == MAX_ATTEMPTS;
        Ok(Finds { work: std::mem::take(&mut self.work), found, is_last })
    }
}
