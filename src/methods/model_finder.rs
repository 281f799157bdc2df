//! The general methods as finders. Each seeks solutions of the model's system, or of a quotient of it.
//!
//! A method first takes a solution of any cost, and after each one aims a little nearer to the number of
//! pieces that is wanted. So it always has a best to show, and is never far from a solution.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::SeedableRng;

use super::cdcl::{Branching, Clauses};
use super::finder::{Candidate, Dice, Finder, Finds};
use super::local::{Walker, covering};
use super::seeker::{Seeker, Sought};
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
    /// It seeks only the solutions that this fixes.
    subgroup: Option<Symmetry>,
    seed: u64,
    /// These two are made in the first turn.
    quotient: Option<System>,
    seeker: Option<Box<dyn Seeker>>,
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
        Self { model, size, technique, subgroup, seed, quotient: None, seeker: None, aim: 0..=u32::MAX }
    }

    /// The work of a finder's first turn, in which it makes its tables.
    pub fn start_work(model: &Model) -> u64 {
        START_WORK * model.system.size() as u64
    }

    fn system(&self) -> &System {
        self.quotient.as_ref().unwrap_or(&self.model.system)
    }

    /// What the choices would best cost, if that matters.
    fn target(&self) -> Option<u32> {
        self.size.first().map(|pieces| pieces.saturating_sub(self.model.system.given.cost))
    }

    fn start(&mut self) -> Option<Box<dyn Seeker>> {
        self.quotient = self.subgroup.take().map(|subgroup| self.model.system.quotient(&subgroup));
        let (system, dice) = (self.system(), Dice::seed_from_u64(self.seed));
        if system.is_impossible() {
            return None;
        }
        let only_descends =
            matches!(self.size, Size::Fewest { .. } | Size::Exactly(_)) && self.model.is_linear();
        match (self.technique, self.size) {
            (Technique::Cdcl(branching), Size::Exactly(pieces)) => Some(Box::new(Clauses::new(
                system,
                Some(system.cost_to_choose(Some(pieces))),
                branching,
                dice,
            ))),
            (Technique::Cdcl(branching), _) => Some(Box::new(Clauses::new(system, None, branching, dice))),
            (Technique::LocalSearch, _) => {
                let quicker = if only_descends { covering(system, dice.clone()) } else { None };
                quicker.or_else(|| Some(Box::new(Walker::new(system, self.target(), dice)?)))
            }
        }
    }

    /// The costs to aim at after a solution of this one, unless nothing better is to be had.
    fn aim_after(&self, cost: u32) -> Option<RangeInclusive<u32>> {
        let target = self.target()?;
        if cost == target || self.technique != Technique::LocalSearch {
            return None;
        }
        match (cost > target, self.can_add(), self.can_drop()) {
            (true, _, true) | (false, true, _) if !self.size.is_optimum() => None,
            (true, true, _) => Some(0..=cost - 1),
            (false, _, true) => Some(cost + 1..=u32::MAX),
            (true, ..) => Some(target..=cost - 1),
            (false, ..) => Some(cost + 1..=target),
        }
    }

    /// Whether a solution stays one with any more choices.
    fn can_add(&self) -> bool {
        self.all_bounds(|bound| matches!(bound, Bound::Sum { most: Bound::UNLIMITED, .. }))
    }

    /// Whether a solution stays one without any of its choices.
    fn can_drop(&self) -> bool {
        self.all_bounds(|bound| !bound.needs_one())
    }

    fn all_bounds(&self, holds: impl Fn(Bound) -> bool) -> bool {
        self.model.is_linear()
            && self.model.system.constraints.iter().all(|constraint| holds(constraint.bound))
    }

    fn candidate(&self, choices: &[u32]) -> Candidate {
        let system = self.system();
        Candidate {
            placements: system.solution(choices.iter().map(|&choice| choice as usize)),
            cost: system.given.cost + cost(system, choices),
        }
    }

    fn passes_side_rule(&self, choices: &[u32]) -> bool {
        self.model.is_linear() || self.model.judge(&self.candidate(choices).placements).is_some()
    }

    /// Adds or drops choices to have just so many pieces, where that can break nothing. A symmetric solution
    /// of 136 pieces is as good as one of 137.
    fn fitted(&self, found: Candidate) -> Candidate {
        let (Size::Exactly(pieces), system) = (self.size, &self.model.system) else { return found };
        let adds = found.cost < pieces;
        if !(if adds { self.can_add() } else { self.can_drop() }) {
            return found;
        }
        let (mut off, mut choices) = (found.cost.abs_diff(pieces), Vec::new());
        for (choice, number) in system.choices.iter().zip(0..) {
            let is_taken = found.placements.binary_search(&choice.placements[0]).is_ok();
            let flips = is_taken != adds && (1..=off).contains(&choice.cost);
            off -= if flips { choice.cost } else { 0 };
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
        let Some(mut seeker) = self.seeker.take() else {
            self.seeker = self.start();
            let work = Self::start_work(&self.model);
            return Ok(Finds { work, found: None, is_last: self.seeker.is_none() });
        };
        let (mut left, mut best, mut is_last) = (work as i64, None, false);
        while left > 0 && !is_last {
            match seeker.seek(&self.aim, &mut left) {
                Sought::Found(choices) => {
                    let each = if self.model.is_linear() { 10 } else { 200 };
                    left -= each * (1 + choices.len() as i64) + self.model.system.constraints.len() as i64;
                    if self.passes_side_rule(&choices) {
                        match self.aim_after(cost(self.system(), &choices)) {
                            Some(aim) => self.aim = aim,
                            None => is_last = true,
                        }
                        best = Some(choices);
                    }
                }
                Sought::NotYet => {}
                Sought::GivenUp => is_last = true,
            }
        }
        self.seeker = Some(seeker);
        let found = best.map(|choices| self.fitted(self.candidate(&choices)));
        Ok(Finds { work: (work as i64 - left) as u64, found, is_last })
    }
}
