//! One arrangement of n queens, or of any pieces that ride the files and the ranks, on a board of any size.
//!
//! The pieces stand one to a file and one to a rank, so only the slanting lines can hold two. Most are placed at
//! random where those are free, and the last few clashes are mended by exchanging ranks (Sosič and Gu). It needs no
//! model, and takes time in proportion to n.

use rand::{RngExt, SeedableRng};

use super::lines::Lines;
use crate::base::error::Result;
use crate::geometry::{Cell, Step};
use crate::methods::{Candidate, Dice, Finder, Finds};
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::one_kind::OneKind;

/// How many ranks a piece tries when it is placed, and how many exchanges when it clashes.
const TRIES: usize = 64;

/// How often the pieces are gone over before they are dealt afresh, and the deals before it gives up.
const PASSES: usize = 30;
const DEALS: u32 = 50;

pub struct Swaps {
    rules: OneKind,
    pieces: usize,
    /// The rank of the piece on each file.
    ranks: Vec<i32>,
    /// How many pieces each slanting line holds.
    slants: Vec<Lines>,
    deals: u32,
    work: u64,
    dice: Dice,
}

impl Swaps {
    /// A leap is taken for a ride along its whole line. That asks for more than it need, so it is safe.
    pub fn of(rules: &OneKind, seed: u64) -> Option<Self> {
        let (side, moves) = (rules.board.files().min(rules.board.ranks()), rules.piece.moves());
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
        let (ranks, dice) = ((0..side).collect(), Dice::seed_from_u64(seed));
        Some(Self { rules: rules.clone(), pieces, ranks, slants, deals: 0, work: 0, dice })
    }

    fn cell(&self, file: usize) -> Cell {
        Cell::new(file as i32, self.ranks[file])
    }

    /// How many pieces the slanting lines through a file's piece hold.
    fn company(&mut self, file: usize) -> usize {
        self.work += 10 * self.slants.len() as u64 + 5;
        self.slants.iter().map(|slant| slant[self.cell(file)] as usize).sum()
    }

    /// Puts a file's piece on the board or takes it off, and says how many clashes that makes or ends.
    fn set(&mut self, file: usize, is_on: bool) -> usize {
        let (before, cell) = (self.company(file), self.cell(file));
        for slant in &mut self.slants {
            slant[cell] = if is_on { slant[cell] + 1 } else { slant[cell] - 1 };
        }
        if is_on { before } else { before - self.slants.len() }
    }

    /// Exchanges two pieces' ranks, and says how many clashes that ends and how many it makes.
    fn exchange(&mut self, one: usize, other: usize) -> (usize, usize) {
        let ended = self.set(one, false) + self.set(other, false);
        self.ranks.swap(one, other);
        (ended, self.set(one, true) + self.set(other, true))
    }

    fn file_from(&mut self, first: usize) -> usize {
        self.dice.random_range(first as u32..self.ranks.len() as u32) as usize
    }

    /// Deals the pieces and mends what it can. Says whether no clash is left.
    fn deal(&mut self) -> bool {
        self.slants.iter_mut().for_each(|slant| slant.values.fill(0));
        let (side, mut clashes) = (self.ranks.len(), 0);
        for file in 0..side {
            for _ in 0..TRIES {
                let other = self.file_from(file);
                self.ranks.swap(file, other);
                if self.company(file) == 0 {
                    break;
                }
            }
            clashes += self.set(file, true);
        }
        for file in (0..side).cycle().take(PASSES * side) {
            for _ in 0..TRIES {
                if clashes == 0 || self.company(file) == self.slants.len() {
                    break;
                }
                let other = self.file_from(0);
                if other != file {
                    match self.exchange(file, other) {
                        (ended, made) if made <= ended => clashes -= ended - made,
                        _ => _ = self.exchange(file, other),
                    }
                }
            }
        }
        clashes == 0
    }
}

impl Finder for Swaps {
    fn advance(&mut self, _work: u64) -> Result<Finds> {
        self.deals += 1;
        let found = self.deal().then(|| {
            let placements = (0..self.pieces).map(|file| self.rules.placement(self.cell(file))).collect();
            Candidate { placements, cost: self.pieces as u32 }
        });
        let is_last = found.is_some() || self.deals == DEALS;
        Ok(Finds { work: std::mem::take(&mut self.work), found, is_last })
    }
}
