//! A position that changes one cell at a time, and keeps a running count of its violations of the rules.
//!
//! Changing a cell affects its own piece, and the nearest piece along each line, which it may block or give a hurdle.
//! The guards of those pieces are subtracted before the change, and added again after it.

use std::sync::Arc;

use crate::geometry::Cell;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::rules::Rules;
use crate::puzzles::words::Range;

/// The work of changing a cell's guards, and of passing over a cell.
const GUARD_WORK: u64 = 12;
const LOOK_WORK: u64 = 3;

/// Counts for one cell, or summed over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The number of guards too many or too few, by the goal, `guarded` and `covered`.
    pub violations: u32,
    pub gaps: u32,
    /// The pieces that are guarded, and those on targets that are not.
    pub guarded: u32,
    pub unguarded: u32,
}

#[derive(Clone, Copy, Default)]
struct CellState {
    term: Option<u8>,
    is_target: bool,
    /// For each side. Unless the rules count guards, a piece may count twice.
    guards: [u32; 2],
    totals: Totals,
}

pub struct Ledger {
    rules: Arc<Rules>,
    guard_range: Range,
    counts_guards: bool,
    /// The moves that a piece can be blocked in, backwards. There are none if blocking changes no verdict.
    sights: Vec<Move>,
    states: Vec<CellState>,
    pub totals: Totals,
    /// The totals when the changes were last kept, and each cell that has changed since, as it was.
    kept: Totals,
    journal: Vec<(usize, CellState)>,
    /// Scratch lists, kept to avoid allocating.
    affected: Vec<Cell>,
    reach: Vec<usize>,
    pub work: u64,
}

impl Ledger {
    /// With no piece down.
    pub fn new(rules: &Arc<Rules>) -> Self {
        let ways = rules.terms.iter().flat_map(|term| term.piece.moves().iter().chain(term.piece.hops()));
        let mut sights: Vec<Move> = Vec::new();
        for way in ways.filter(|way| way.range > 1 && !rules.is_linear()) {
            let sight = Move { step: -way.step, range: Move::UNLIMITED };
            if !sights.contains(&sight) {
                sights.push(sight);
            }
        }
        let mut ledger = Self {
            rules: rules.clone(),
            guard_range: rules.guard_range(),
            counts_guards: rules.counts_guards(),
            sights,
            states: vec![CellState::default(); rules.board.box_len()],
            totals: Totals::default(),
            kept: Totals::default(),
            journal: Vec::new(),
            affected: Vec::new(),
            reach: Vec::new(),
            work: 0,
        };
        for cell in rules.target_cells() {
            ledger.change(rules.board.index(cell), |state| state.is_target = true);
        }
        ledger
    }

    pub fn term(&self, cell: Cell) -> Option<usize> {
        self.states[self.rules.board.index(cell)].term.map(usize::from)
    }

    /// Whether the cell with this index breaks a rule, or is a gap where those count.
    pub fn is_violated(&self, index: usize, gaps_count: bool) -> bool {
        let Totals { violations, gaps, .. } = self.states[index].totals;
        violations > 0 || (gaps_count && gaps > 0)
    }

    /// Puts a piece on a cell, or none.
    pub fn set(&mut self, cell: Cell, term: Option<usize>) {
        let mut affected = std::mem::take(&mut self.affected);
        if self.term(cell).is_some() != term.is_some() {
            for sight in &self.sights {
                let mut line = sight.ray(&self.rules.board, cell).inspect(|_| self.work += LOOK_WORK);
                let nearest = line.find(|&other| self.states[self.rules.board.index(other)].term.is_some());
                affected.extend(nearest.filter(|other| !affected.contains(other)));
            }
        }
        affected.push(cell);
        for &affected_cell in affected.iter() {
            self.guard(affected_cell, -1);
        }
        self.change(self.rules.board.index(cell), |state| state.term = term.map(|term| term as u8));
        for affected_cell in affected.drain(..) {
            self.guard(affected_cell, 1);
        }
        self.affected = affected;
    }

    /// Makes the changes final, and gives the indices of the cells that they touched.
    pub fn keep(&mut self) -> Vec<usize> {
        self.kept = self.totals;
        self.journal.drain(..).map(|(index, _)| index).collect()
    }

    /// Takes back all that has not been kept.
    pub fn undo(&mut self) {
        self.totals = self.kept;
        for (index, state) in self.journal.drain(..).rev() {
            self.states[index] = state;
        }
    }

    /// If there is a piece on `from`, adds `more` to the count of guards of every cell that it guards.
    fn guard(&mut self, from: Cell, more: i32) {
        let Some(term) = self.term(from) else { return };
        let mut reach = std::mem::take(&mut self.reach);
        let board = &self.rules.board;
        let term = &self.rules.terms[term];
        let blocks = !self.sights.is_empty();
        let is_occupied = |cell| blocks && self.term(cell).is_some();
        term.piece.guard(board, from, is_occupied, |cell| reach.push(board.index(cell)));
        if self.counts_guards {
            reach.sort_unstable();
            reach.dedup();
        }
        self.work += GUARD_WORK * (2 + reach.len() as u64);
        let side = term.side;
        for index in reach.drain(..) {
            self.change(index, |state| state.guards[side] = state.guards[side].wrapping_add_signed(more));
        }
        self.reach = reach;
    }

    #[inline]
    fn change(&mut self, index: usize, change: impl FnOnce(&mut CellState)) {
        let mut state = self.states[index];
        self.journal.push((index, state));
        change(&mut state);
        let old = state.totals;
        let new = self.judge(state);
        let all = self.totals;
        self.states[index] = CellState { totals: new, ..state };
        self.totals = Totals {
            violations: all.violations + new.violations - old.violations,
            gaps: all.gaps + new.gaps - old.gaps,
            guarded: all.guarded + new.guarded - old.guarded,
            unguarded: all.unguarded + new.unguarded - old.unguarded,
        };
    }

    #[inline]
    fn judge(&self, CellState { term, is_target, guards, totals: _ }: CellState) -> Totals {
        let rules = &*self.rules;
        let all = guards[0] + guards[1];
        // Capped, or a range such as `4000000000..` would overflow the sum.
        let miss = |range: Range, number| range.distance(number).min(u8::MAX.into());
        let miscovered = |times| if is_target { miss(rules.covered, times) } else { 0 };
        match term.map(|term| &rules.terms[usize::from(term)]) {
            None => Totals {
                violations: miscovered(all),
                gaps: (is_target && all == 0).into(),
                ..Totals::default()
            },
            Some(term) if term.piece.is_wall() => Totals::default(),
            Some(term) => {
                let threats = if rules.has_sides() { guards[1 - term.side] } else { all };
                Totals {
                    violations: miscovered(all + 1) + miss(self.guard_range, threats),
                    gaps: (is_target && all == 0 && !rules.occupying_covers()).into(),
                    guarded: (threats > 0).into(),
                    unguarded: (is_target && threats == 0).into(),
                }
            }
        }
    }
}
