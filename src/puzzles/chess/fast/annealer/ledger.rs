//! A position that is changed a cell at a time, and always knows how far it is from obeying the rules.
//!
//! A change to a cell matters to its own piece, and to the nearest piece along each line, which it may block or give
//! a hurdle. Their guards are taken off before the change, and put back after it.

use std::sync::Arc;

use crate::geometry::Cell;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::rules::Rules;
use crate::puzzles::words::Range;

/// The work of changing a cell's guards, and of passing over a cell.
const GUARD_WORK: u64 = 12;
const LOOK_WORK: u64 = 3;

/// What some cells come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// By how many guards they miss `guarded` and `covered`, or are guarded against the goal.
    pub faults: u32,
    pub gaps: u32,
    /// The pieces that are guarded, and those on targets that are not.
    pub guarded: u32,
    pub unguarded: u32,
}

#[derive(Clone, Copy, Default)]
struct Spot {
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
    spots: Vec<Spot>,
    pub totals: Totals,
    /// The totals when the changes were last kept, and each spot that has changed since, as it was.
    kept: Totals,
    journal: Vec<(usize, Spot)>,
    /// Lists that are kept for their memory.
    watchers: Vec<Cell>,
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
            sights.extend((!sights.contains(&sight)).then_some(sight));
        }
        let mut ledger = Self {
            rules: rules.clone(),
            guard_range: rules.guard_range(),
            counts_guards: rules.counts_guards(),
            sights,
            spots: vec![Spot::default(); rules.board.box_len()],
            totals: Totals::default(),
            kept: Totals::default(),
            journal: Vec::new(),
            watchers: Vec::new(),
            reach: Vec::new(),
            work: 0,
        };
        for cell in rules.target_cells() {
            ledger.change(rules.board.index(cell), |spot| spot.is_target = true);
        }
        ledger
    }

    pub fn term(&self, cell: Cell) -> Option<usize> {
        self.spots[self.rules.board.index(cell)].term.map(usize::from)
    }

    /// Whether the cell with this index breaks a rule, or is a gap where those count.
    pub fn is_at_fault(&self, index: usize, gaps_count: bool) -> bool {
        let Totals { faults, gaps, .. } = self.spots[index].totals;
        faults > 0 || (gaps_count && gaps > 0)
    }

    /// Puts a piece on a cell, or none.
    pub fn set(&mut self, cell: Cell, term: Option<usize>) {
        let mut watchers = std::mem::take(&mut self.watchers);
        if self.term(cell).is_some() != term.is_some() {
            for sight in &self.sights {
                let mut line = sight.ray(&self.rules.board, cell).inspect(|_| self.work += LOOK_WORK);
                let nearest = line.find(|&other| self.spots[self.rules.board.index(other)].term.is_some());
                watchers.extend(nearest.filter(|other| !watchers.contains(other)));
            }
        }
        watchers.push(cell);
        watchers.iter().for_each(|&watcher| self.guard(watcher, -1));
        self.change(self.rules.board.index(cell), |spot| spot.term = term.map(|term| term as u8));
        watchers.drain(..).for_each(|watcher| self.guard(watcher, 1));
        self.watchers = watchers;
    }

    /// Makes the changes final, and gives the indices of the cells that they touched.
    pub fn keep(&mut self) -> Vec<usize> {
        self.kept = self.totals;
        self.journal.drain(..).map(|(index, _)| index).collect()
    }

    /// Takes back all that has not been kept.
    pub fn undo(&mut self) {
        self.totals = self.kept;
        self.journal.drain(..).rev().for_each(|(index, spot)| self.spots[index] = spot);
    }

    /// Adds to the guards of each cell that this one's piece guards, if it has one.
    fn guard(&mut self, from: Cell, more: i32) {
        let Some(term) = self.term(from) else { return };
        let mut reach = std::mem::take(&mut self.reach);
        let (board, term, blocks) = (&self.rules.board, &self.rules.terms[term], !self.sights.is_empty());
        let is_occupied = |cell| blocks && self.term(cell).is_some();
        term.piece.guard(board, from, is_occupied, |cell| reach.push(board.index(cell)));
        if self.counts_guards {
            reach.sort_unstable();
            reach.dedup();
        }
        self.work += GUARD_WORK * (2 + reach.len() as u64);
        let side = term.side;
        for index in reach.drain(..) {
            self.change(index, |spot| spot.guards[side] = spot.guards[side].wrapping_add_signed(more));
        }
        self.reach = reach;
    }

    #[inline]
    fn change(&mut self, index: usize, change: impl FnOnce(&mut Spot)) {
        let mut spot = self.spots[index];
        self.journal.push((index, spot));
        change(&mut spot);
        let (old, new, all) = (spot.totals, self.judge(spot), self.totals);
        self.spots[index] = Spot { totals: new, ..spot };
        self.totals = Totals {
            faults: all.faults + new.faults - old.faults,
            gaps: all.gaps + new.gaps - old.gaps,
            guarded: all.guarded + new.guarded - old.guarded,
            unguarded: all.unguarded + new.unguarded - old.unguarded,
        };
    }

    #[inline]
    fn judge(&self, Spot { term, is_target, guards, totals: _ }: Spot) -> Totals {
        let (rules, all) = (&*self.rules, guards[0] + guards[1]);
        // Capped, or a range such as `4000000000..` would overflow the sum.
        let miss = |range: Range, number| range.distance(number).min(u8::MAX.into());
        let miscovered = |times| if is_target { miss(rules.covered, times) } else { 0 };
        match term.map(|term| &rules.terms[usize::from(term)]) {
            None => {
                Totals { faults: miscovered(all), gaps: (is_target && all == 0).into(), ..Totals::default() }
            }
            Some(term) if term.piece.is_wall() => Totals::default(),
            Some(term) => {
                let threats = if rules.has_sides() { guards[1 - term.side] } else { all };
                Totals {
                    faults: miscovered(all + 1) + miss(self.guard_range, threats),
                    gaps: (is_target && all == 0 && !rules.occupying_covers()).into(),
                    guarded: (threats > 0).into(),
                    unguarded: (is_target && threats == 0).into(),
                }
            }
        }
    }
}
