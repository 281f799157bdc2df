//! Runs local search or clause learning as a [`Finder`], on a model's system or on its quotient by a subgroup.
//!
//! The solver first accepts a solution of any cost. After each solution it aims a little nearer to the number of
//! pieces that is wanted. So there is always a best solution to show, and the search is never far from a solution.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::SeedableRng;

use super::cdcl::{Branching, Cdcl};
use super::finder::{Candidate, Dice, Finder, Finds};
use super::incomplete::{IncompleteSolver, Outcome};
use super::local::{WeightedSearch, covering};
use super::{CDCL, LOCAL_SEARCH, Name};
use crate::base::error::Result;
use crate::model::{Bound, Model, Size, Symmetry, System};

/// The work of making a method's tables, or a quotient, for each term of the model.
const START_WORK: u64 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Technique {
    LocalSearch,
    Cdcl(Branching),
}

impl Technique {
    pub fn name(self) -> Name {
        match self {
            Self::LocalSearch => &LOCAL_SEARCH,
            Self::Cdcl(_) => &CDCL,
        }
    }
}

pub struct ModelFinder {
    model: Arc<Model>,
    size: Size,
    technique: Technique,
    /// If this is given, only the solutions that it fixes are looked for.
    subgroup: Option<Symmetry>,
    seed: u64,
    /// This and the solver are made in the first call to `advance`.
    quotient: Option<System>,
    solver: Option<Box<dyn IncompleteSolver>>,
    /// The costs that the next solution may have.
    aim: RangeInclusive<u32>,
}

impl ModelFinder {
    pub fn new(
        model: Arc<Model>,
        size: Size,
        technique: Technique,
        subgroup: Option<Symmetry>,
        seed: u64,
    ) -> Self {
        Self { model, size, technique, subgroup, seed, quotient: None, solver: None, aim: 0..=u32::MAX }
    }

    /// The work of a finder's first call, in which it builds its tables.
    pub fn start_work(model: &Model) -> u64 {
        START_WORK * model.system.size() as u64
    }

    fn system(&self) -> &System {
        self.quotient.as_ref().unwrap_or(&self.model.system)
    }

    /// The cost that the choices should ideally have, if the problem has a number of pieces.
    fn target(&self) -> Option<u32> {
        self.size.first().map(|pieces| pieces.saturating_sub(self.model.system.given.cost))
    }

    fn start(&mut self) -> Option<Box<dyn IncompleteSolver>> {
        self.quotient = self.subgroup.take().map(|subgroup| self.model.system.quotient(&subgroup));
        let system = self.system();
        let dice = Dice::seed_from_u64(self.seed);
        if system.is_impossible() {
            return None;
        }
        let only_descends =
            matches!(self.size, Size::Fewest { .. } | Size::Exactly(_)) && self.sees_all_rules();
        match (self.technique, self.size) {
            (Technique::Cdcl(branching), Size::Exactly(pieces)) => {
                Some(Box::new(Cdcl::new(system, Some(system.cost_to_choose(Some(pieces))), branching, dice)))
            }
            (Technique::Cdcl(branching), _) => Some(Box::new(Cdcl::new(system, None, branching, dice))),
            (Technique::LocalSearch, _) => {
                let set_cover = if only_descends { covering(system, dice.clone()) } else { None };
                set_cover.or_else(|| Some(Box::new(WeightedSearch::new(system, self.target(), dice)?)))
            }
        }
    }

    /// The costs to aim at after finding a solution of this cost, or `None` if the search should stop.
    fn aim_after(&self, cost: u32) -> Option<RangeInclusive<u32>> {
        let target = self.target()?;
        if cost == target || self.technique != Technique::LocalSearch {
            return None;
        }
        let can_be_adjusted = if cost > target { self.can_drop() } else { self.can_add() };
        if can_be_adjusted && !self.size.is_optimum() {
            // `with_exact_cost` does the rest.
            return None;
        }
        // Overshooting the target is harmless if pieces can then be added or dropped freely.
        if cost > target {
            let least = if self.can_add() { 0 } else { target };
            Some(least..=cost - 1)
        } else {
            let most = if self.can_drop() { u32::MAX } else { target };
            Some(cost + 1..=most)
        }
    }

    /// Whether adding choices to a solution always gives another solution.
    fn can_add(&self) -> bool {
        self.all_bounds(|bound| matches!(bound, Bound::Sum { most: Bound::UNLIMITED, .. }))
    }

    /// Whether dropping choices from a solution always gives another solution.
    fn can_drop(&self) -> bool {
        self.all_bounds(|bound| !bound.needs_one())
    }

    fn all_bounds(&self, holds: impl Fn(Bound) -> bool) -> bool {
        self.sees_all_rules()
            && self.model.system.constraints.iter().all(|constraint| holds(constraint.bound))
    }

    fn candidate(&self, choices: &[u32]) -> Candidate {
        let system = self.system();
        Candidate {
            placements: system.solution(choices.iter().map(|&choice| choice as usize)),
            cost: system.given.cost + cost(system, choices),
        }
    }

    /// The techniques follow the linear constraints alone. Any other rule is tried on what they find.
    fn sees_all_rules(&self) -> bool {
        self.model.is_linear() && self.model.system.connected.is_none()
    }

    fn passes_other_rules(&self, choices: &[u32]) -> bool {
        self.system().is_connected(choices.iter().map(|&choice| choice as usize))
            && (self.model.is_linear() || self.model.judge(&self.candidate(choices).placements).is_some())
    }

    /// Adds or drops choices to reach the number of pieces that is asked for, if that cannot break a rule. For
    /// example, a symmetric covering by 136 pieces becomes one by 137.
    fn with_exact_cost(&self, found: Candidate) -> Candidate {
        let (Size::Exactly(pieces), system) = (self.size, &self.model.system) else { return found };
        let adds = found.cost < pieces;
        if !(if adds { self.can_add() } else { self.can_drop() }) {
            return found;
        }
        let mut remaining = found.cost.abs_diff(pieces);
        let mut choices = Vec::new();
        for (choice, number) in system.choices.iter().zip(0..) {
            let is_taken = found.placements.binary_search(&choice.placements[0]).is_ok();
            let flips = is_taken != adds && (1..=remaining).contains(&choice.cost);
            remaining -= if flips { choice.cost } else { 0 };
            if is_taken != flips {
                choices.push(number);
            }
        }
        let cost = system.given.cost + cost(system, &choices);
        Candidate { placements: system.solution(choices.into_iter().map(|choice| choice as usize)), cost }
    }
}

fn cost(system: &System, choices: &[u32]) -> u32 {
    choices.iter().map(|&choice| system.choices[choice as usize].cost).sum()
}

impl Finder for ModelFinder {
    fn advance(&mut self, work: u64) -> Result<Finds> {
        let Some(mut solver) = self.solver.take() else {
            self.solver = self.start();
            let work = Self::start_work(&self.model);
            return Ok(Finds { work, found: None, is_last: self.solver.is_none() });
        };
        let mut work_left = work as i64;
        let mut best = None;
        let mut is_last = false;
        while work_left > 0 && !is_last {
            match solver.solve(&self.aim, &mut work_left) {
                Outcome::Found(choices) => {
                    let work_per_choice = if self.sees_all_rules() { 10 } else { 200 };
                    work_left -= work_per_choice * (1 + choices.len() as i64)
                        + self.model.system.constraints.len() as i64;
                    if self.passes_other_rules(&choices) {
                        match self.aim_after(cost(self.system(), &choices)) {
                            Some(aim) => self.aim = aim,
                            None => is_last = true,
                        }
                        best = Some(choices);
                    }
                }
                Outcome::NotYet => {}
                Outcome::GivenUp => is_last = true,
            }
        }
        self.solver = Some(solver);
        let found = best.map(|choices| self.with_exact_cost(self.candidate(&choices)));
        Ok(Finds { work: (work as i64 - work_left) as u64, found, is_last })
    }
}
