//! Simulated annealing on the board itself, for any army under any rules.
//!
//! The linear model cannot express blocking, so the general finders are weak on armies. Here a step changes one cell
//! or exchanges two, usually near a cell that violates a rule, so it takes no longer on a large board. A step that
//! makes things no worse is kept, and a worse one is kept by chance. Having the right numbers of pieces takes
//! priority over every other rule. After each solution, the optimum's range is narrowed to the numbers that would
//! beat it.

mod lazy_set;
mod ledger;

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use self::lazy_set::LazySet;
use self::ledger::Ledger;
use crate::base::error::Result;
use crate::geometry::{Cell, Step};
use crate::methods::{Candidate, Dice, Finder, Finds};
use crate::model::Size;
use crate::puzzles::chess::goal::Goal;
use crate::puzzles::chess::rules::{Measure, Numbers, Placed, Rules};
use crate::puzzles::words::{Amount, Range};

/// The temperature is the chance of accepting a step that adds one violation. It falls from `HOT` to `COLD` by a
/// tenth at each stage. Then it is reheated, and falls more slowly.
const HOT: f64 = 0.5;
const COLD: f64 = 0.002;

/// The steps at each temperature, before the first reheating.
const FIRST_STAGE_LENGTH: u32 = 100;

const STEP_WORK: u64 = 100;

/// A cell, and the term of its new piece.
type Change = (Cell, Option<usize>);

pub struct Annealer {
    rules: Arc<Rules>,
    size: Size,
    ledger: Ledger,
    /// What the next solution must have.
    wanted: Numbers,
    /// For each term.
    copies: Vec<u32>,
    /// The cells where a piece may be put, and a list that holds every piece that may be moved.
    free: Vec<Cell>,
    men: LazySet,
    /// Includes every cell that violates a rule. A gap counts if the gaps are limited.
    violated: LazySet,
    limits_gaps: bool,
    /// The term on each cell of the box in the latest solution, and the cells that have changed since.
    best: Vec<Option<usize>>,
    changed: LazySet,
    temperature: f64,
    stage_length: u32,
    until_cooling: u32,
    dice: Dice,
}

impl Annealer {
    /// The rules must have no obstacle.
    pub fn new(rules: &Arc<Rules>, seed: u64) -> Self {
        let cells = rules.board.box_len();
        let mut annealer = Self {
            rules: rules.clone(),
            size: rules.size(),
            ledger: Ledger::new(rules),
            wanted: rules.numbers(None),
            copies: vec![0; rules.terms.len()],
            free: rules.board.cells().filter(|&cell| is_free(rules, cell)).collect(),
            men: LazySet::new(cells),
            violated: LazySet::new(cells),
            limits_gaps: rules.gaps == Some(Amount::Fewest) || !rules.numbers(None).gaps.is_unlimited(),
            best: vec![None; cells],
            changed: LazySet::new(cells),
            temperature: HOT / 10.0,
            stage_length: FIRST_STAGE_LENGTH,
            until_cooling: FIRST_STAGE_LENGTH,
            dice: Dice::seed_from_u64(seed),
        };
        for &Placed { cell, term } in &rules.pins {
            annealer.ledger.set(cell, Some(term));
            annealer.copies[term] += 1;
            annealer.best[rules.board.index(cell)] = Some(term);
            annealer.keep();
        }
        annealer.keep();
        annealer
    }

    fn sides(&self) -> [u32; 2] {
        let mut sides = [0; 2];
        for (term, copies) in self.rules.terms.iter().zip(&self.copies) {
            sides[term.side] += copies;
        }
        sides
    }

    /// How far the numbers of pieces are from those that are wanted. Equal sides come second, or neither could grow.
    fn miscount(&self) -> u64 {
        let sides = self.sides();
        let Numbers { copies, k, .. } = &self.wanted;
        let all = copies.iter().zip(&self.copies).chain(k.iter().zip(&sides));
        let off: u64 = all.map(|(range, &number)| u64::from(range.distance(number))).sum();
        2 * off + if self.rules.has_equal_sides() { sides[0].abs_diff(sides[1]).into() } else { 0 }
    }

    /// How far the other rules are from being obeyed.
    fn violations(&self) -> u64 {
        let totals = self.ledger.totals;
        let is_unmixed = self.rules.goal == Some(Goal::Mixed) && totals.guarded.min(totals.unguarded) == 0;
        u64::from(totals.violations)
            + u64::from(self.wanted.gaps.distance(totals.gaps))
            + u64::from(is_unmixed)
    }

    fn keep(&mut self) {
        for index in self.ledger.keep() {
            if self.ledger.is_violated(index, self.limits_gaps) {
                self.violated.add(index);
            }
        }
    }

    /// A random cell that violates a rule, or one from which some piece could guard such a cell.
    fn near_violation(&mut self) -> Option<Cell> {
        let Self { rules, ledger, limits_gaps, dice, .. } = self;
        let cell =
            rules.board.cell(self.violated.pick(dice, |index| ledger.is_violated(index, *limits_gaps))?);
        let piece = &rules.terms.choose(dice)?.piece;
        let ways = if piece.hops().is_empty() || dice.random() { piece.moves() } else { piece.hops() };
        let Some(way) = ways.choose(dice).filter(|_| dice.random_ratio(2, 3)) else { return Some(cell) };
        let steps = dice.random_range(1..=way.longest(&rules.board) as u32) as usize;
        Some(way.reversed().ray(&rules.board, cell).take(steps).last().unwrap_or(cell))
    }

    fn any_man(&mut self) -> Option<Cell> {
        let Self { rules, ledger, dice, .. } = self;
        let index = self.men.pick(dice, |index| ledger.term(rules.board.cell(index)).is_some())?;
        Some(rules.board.cell(index))
    }

    fn any_cell(&mut self) -> Option<Cell> {
        self.free.choose(&mut self.dice).copied()
    }

    /// A new piece or none for a cell, or an exchange with another cell.
    fn propose(&mut self, cell: Cell) -> Option<Vec<Change>> {
        let own = self.ledger.term(cell);
        let other = match self.dice.random_range(0..4u32) {
            0 => {
                let term = self.dice.random_range(0..self.copies.len() as u32) as usize;
                return Some(vec![(cell, Some(term).filter(|&term| Some(term) != own))]);
            }
            1 if own.is_some() => self.any_cell()?,
            1 => self.any_man()?,
            _ => {
                let files = self.dice.random_range(-2..=2);
                let ranks = self.dice.random_range(-2..=2);
                self.rules.board.step(cell, Step::new(files, ranks))?
            }
        };
        let theirs = self.ledger.term(other);
        (own != theirs).then(|| vec![(cell, theirs), (other, own)])
    }

    /// Tries some changes, and keeps them if they add at most `allowance` violations.
    fn attempt(&mut self, changes: &[Change], allowance: u64) {
        let rules = &self.rules;
        let is_legal = |&(cell, term): &Change| {
            is_free(rules, cell) && term.is_none_or(|term| rules.terms[term].suits(cell))
        };
        if !changes.iter().all(is_legal) {
            return;
        }
        let before = (self.miscount(), self.violations() + allowance);
        let copies = self.copies.clone();
        for &(cell, term) in changes {
            if let Some(old) = self.ledger.term(cell) {
                self.copies[old] -= 1;
            }
            if let Some(new) = term {
                self.copies[new] += 1;
            }
        }
        let miscount = self.miscount();
        if miscount <= before.0 {
            for &(cell, term) in changes.iter() {
                self.ledger.set(cell, term);
            }
        }
        if (miscount, self.violations()) <= before {
            for index in changes.iter().map(|&(cell, _)| self.rules.board.index(cell)) {
                self.men.add(index);
                self.changed.add(index);
            }
            self.keep();
        } else {
            self.ledger.undo();
            self.copies = copies;
        }
    }

    fn step(&mut self) -> Option<()> {
        self.cool();
        let mut allowance = 0;
        // A geometric draw: each further violation is allowed with the same chance.
        while self.dice.random_bool(self.temperature) {
            allowance += 1;
        }
        // Far from a violation only harmless steps are kept, or a large board would never be free of violations.
        let (cell, allowance) = match self.near_violation() {
            Some(cell) if self.dice.random_ratio(3, 4) => (cell, allowance),
            near => {
                let cell = if self.dice.random() { self.any_man() } else { self.any_cell() };
                (cell?, if near.is_some() { 0 } else { allowance })
            }
        };
        let changes = self.propose(cell)?;
        self.attempt(&changes, allowance);
        Some(())
    }

    fn cool(&mut self) {
        self.until_cooling -= 1;
        if self.until_cooling == 0 {
            self.temperature *= 0.9;
            if self.temperature < COLD {
                self.temperature = HOT;
                self.stage_length = self.stage_length.saturating_add(self.stage_length / 2);
            }
            self.until_cooling = self.stage_length;
        }
    }

    /// The number that the problem's size counts, and the range that would beat it.
    fn level(&self) -> (u32, Option<Range>) {
        let level = match self.rules.measure() {
            Measure::Pieces => self.sides()[self.rules.counted_side()],
            Measure::Gaps => self.ledger.totals.gaps,
            Measure::Copies(term) => self.copies[term],
        };
        let better = match self.size {
            Size::Fewest { low, .. } if level > low => Some(Range { least: 0, most: level - 1 }),
            Size::Most { high, .. } if level < high => Some(Range { least: level + 1, ..Range::ANY }),
            _ => None,
        };
        (level, better)
    }

    fn candidate(&self, cost: u32) -> Candidate {
        let board = &self.rules.board;
        let men = board.cells().filter_map(|cell| Some(Placed { cell, term: self.best[board.index(cell)]? }));
        let mut placements: Vec<_> = men.map(|man| self.rules.placement(man)).collect();
        placements.sort_unstable();
        Candidate { placements, cost }
    }
}

/// Whether a cell's piece may be changed.
fn is_free(rules: &Rules, cell: Cell) -> bool {
    rules.is_allowed(cell) && rules.pins.binary_search_by_key(&cell, |pin| pin.cell).is_err()
}

impl Finder for Annealer {
    fn advance(&mut self, work: u64) -> Result<Finds> {
        let mut is_last = false;
        let mut best = None;
        while self.ledger.work < work && !is_last {
            self.ledger.work += STEP_WORK;
            if self.violations() > 0 || self.miscount() > 0 {
                self.step();
                continue;
            }
            while let Some(index) = self.changed.pop() {
                self.best[index] = self.ledger.term(self.rules.board.cell(index));
            }
            let (cost, better) = self.level();
            // The temperature that has just worked is kept for a while.
            best = Some(cost);
            self.until_cooling = self.stage_length;
            match better {
                Some(better) => self.wanted = self.rules.numbers_within(better),
                None => is_last = true,
            }
        }
        let found = best.map(|cost| self.candidate(cost));
        Ok(Finds { work: std::mem::take(&mut self.ledger.work), found, is_last })
    }
}
