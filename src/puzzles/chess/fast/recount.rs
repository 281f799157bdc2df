//! An independent count for `--verify`, where pieces block each other and each may have only so many guards. The
//! linear model says little about such problems.
//!
//! It is plain backtracking, which adds pieces in the order of their cells. On a plane, any cell between two others
//! also comes between them in that order. So whether two pieces guard each other is settled as soon as both are
//! placed. It prunes only when a piece has too many guards, or there are too many pieces.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::sorting::Arrange;
use crate::geometry::{Cell, Step, Topology};
use crate::model::Symmetry;
use crate::plan::Formula;
use crate::puzzles::chess::check::faults;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::position::Position;
use crate::puzzles::chess::rules::{Measure, Numbers, Placed, Rules};
use crate::puzzles::words::Range;
use rustc_hash::FxHashMap;

/// The number of solutions for each value of the quantity that is optimised, or under `None` if nothing is.
type Totals = FxHashMap<Option<u32>, u64>;

pub struct Recount {
    rules: Arc<Rules>,
    /// One count serves all the levels.
    totals: OnceLock<Totals>,
}

impl Recount {
    pub fn of(rules: &Arc<Rules>) -> Option<Self> {
        let applies = !rules.is_linear()
            && !rules.guard_range().is_unlimited()
            && rules.board.topology() == Topology::Plane;
        applies.then(|| Self { rules: rules.clone(), totals: OnceLock::new() })
    }
}

impl Formula for Recount {
    fn fixed(&self, subgroup: &Symmetry, level: Option<u32>, control: &Control) -> Result<Option<BigUint>> {
        if subgroup.order() > 1 {
            return Ok(None);
        }
        if self.totals.get().is_none() {
            _ = self.totals.set(totals(&self.rules, control)?);
        }
        let level = level.filter(|_| self.rules.size().is_optimum());
        Ok(self.totals.get().map(|totals| totals.get(&level).copied().unwrap_or(0).into()))
    }

    fn bound(&self) -> Option<u32> {
        self.rules.size().first()
    }
}

fn totals(rules: &Rules, control: &Control) -> Result<Totals> {
    let mut steps: Vec<Step> = rules.ways().map(|way| way.step.min(-way.step)).collect();
    steps.arrange();
    steps.dedup();
    let mut count = Count {
        rules,
        control,
        numbers: rules.numbers(None),
        cells: rules.board.cells().collect(),
        steps,
        men: Vec::new(),
        occupants: vec![None; rules.board.box_len()],
        guarded: Vec::new(),
        totals: Totals::default(),
    };
    count.extend(0)?;
    Ok(count.totals)
}

struct Count<'a> {
    rules: &'a Rules,
    control: &'a Control,
    numbers: Numbers,
    cells: Vec<Cell>,
    /// The pieces' steps, each in the direction that leads to earlier cells.
    steps: Vec<Step>,
    men: Vec<Placed>,
    /// For each cell of the box, its place among the men.
    occupants: Vec<Option<usize>>,
    /// Each man that is guarded, once for each of his guards.
    guarded: Vec<usize>,
    totals: Totals,
}

impl Count<'_> {
    /// Counts the arrangement, and all that add pieces from this cell on.
    fn extend(&mut self, from: usize) -> Result<()> {
        self.control.check()?;
        self.judge();
        let rules = self.rules;
        for at in from..self.cells.len() {
            let cell = self.cells[at];
            for man in (0..rules.terms.len()).map(|term| Placed { cell, term }) {
                if !rules.may_stand(man) || !self.has_room(man.term) {
                    continue;
                }
                let before = self.guarded.len();
                self.add_guards(man);
                if self.guarded[before..]
                    .iter()
                    .all(|&man| self.guards(man) <= rules.guard_range().most as usize)
                {
                    self.occupants[rules.board.index(cell)] = Some(self.men.len());
                    self.men.push(man);
                    self.extend(at + 1)?;
                    self.men.pop();
                    self.occupants[rules.board.index(cell)] = None;
                }
                self.guarded.truncate(before);
            }
            if rules.pins.iter().any(|pin| pin.cell == cell) {
                break;
            }
        }
        Ok(())
    }

    fn guards(&self, man: usize) -> usize {
        self.guarded.iter().filter(|&&own| own == man).count()
    }

    fn copies(&self, term: usize) -> usize {
        self.men.iter().filter(|man| man.term == term).count()
    }

    fn on_side(&self, side: usize) -> usize {
        self.men.iter().filter(|man| self.rules.terms[man.term].side == side).count()
    }

    fn has_room(&self, term: usize) -> bool {
        let side = self.rules.terms[term].side;
        self.copies(term) < self.numbers.copies[term].most as usize
            && self.on_side(side) < self.numbers.sides[side].most as usize
    }

    /// Notes the guards between a man and those before him.
    fn add_guards(&mut self, man: Placed) {
        let (rules, new, mut pairs) = (self.rules, self.men.len(), Vec::new());
        let term = |at: usize| self.men.get(at).unwrap_or(&man).term;
        let reaches = |ways: &[Move], step: Step, steps: usize| {
            ways.iter().any(|way| way.step == step && way.range as usize >= steps)
        };
        let rides = |at: usize, step, steps| reaches(rules.terms[term(at)].piece.moves(), step, steps);
        let hops = |at: usize, step, steps| reaches(rules.terms[term(at)].piece.hops(), step, steps);
        for &step in &self.steps {
            let line = Move { step, range: Move::UNLIMITED }.ray(&rules.board, man.cell);
            let mut met = line
                .zip(1..)
                .filter_map(|(cell, steps)| Some((self.occupants[rules.board.index(cell)]?, steps)));
            let Some((first, near)) = met.next() else { continue };
            if rides(new, step, near) {
                pairs.push((new, first));
            }
            if rides(first, -step, near) {
                pairs.push((first, new));
            }
            if let Some((second, far)) = met.next() {
                if far == near + 1 && hops(new, step, far) {
                    pairs.push((new, second));
                }
                if near == 1 && hops(second, -step, far) {
                    pairs.push((second, new));
                }
            }
        }
        pairs.retain(|&(guard, other)| rules.is_hostile(term(guard), term(other)));
        pairs.arrange();
        pairs.dedup();
        self.guarded.extend(pairs.into_iter().map(|(_, other)| other));
    }

    /// Counts the present arrangement, if it is a solution.
    fn judge(&mut self) {
        let rules = self.rules;
        let Numbers { copies, sides, gaps, .. } = &self.numbers;
        let is_guarded_enough = |at: usize| {
            rules.terms[self.men[at].term].piece.is_wall() || rules.guard_range().contains(self.guards(at))
        };
        let is_right = (0..copies.len()).all(|term| copies[term].contains(self.copies(term)))
            && rules.sides().all(|side| sides[side].contains(self.on_side(side)))
            && (!rules.has_equal_sides() || self.on_side(0) == self.on_side(1))
            && rules.pins.iter().all(|pin| self.men.contains(pin))
            && (0..self.men.len()).all(is_guarded_enough);
        let position = || Position::new(rules, self.men.clone());
        let has_rules_for_cells = [*gaps, rules.covered] != [Range::ANY; 2];
        if !is_right || (has_rules_for_cells && !faults(&position(), None).is_empty()) {
            return;
        }
        let level = match rules.measure() {
            Measure::Pieces => rules.pieces.is_optimum().then(|| self.on_side(rules.counted_side())),
            Measure::Gaps => Some(position().gaps().len()),
            Measure::Copies(term) => Some(self.copies(term)),
        };
        *self.totals.entry(level.map(|level| level as u32)).or_default() += 1;
    }
}
