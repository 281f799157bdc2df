//! Local search with constraint weighting, for any system of sums.
//!
//! A step repairs one violated constraint by flipping the best of its choices. It then removes or adds pieces
//! anywhere until their cost is back in range. A short tabu tenure stops a flip from being undone at once. In a large
//! system each step looks at only a sample of the choices.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::scores::Scores;
use super::slack::{Slack, WithoutSlack};
use crate::base::sorting::Arrange;
use crate::methods::finder::Dice;
use crate::methods::incomplete::{IncompleteSolver, Outcome};
use crate::model::{ORDERS, System, Term};

/// If a list of choices is longer than `MAX_FULL_SCAN`, a step looks at a random run of `WINDOW` of them.
const MAX_FULL_SCAN: usize = 400;
const WINDOW: usize = 64;

/// The tabu tenure: a removed choice may not be added for a random number of steps below this.
const TENURE: i64 = 3;

const STEP_WORK: u64 = 60;
const LOOK_WORK: u64 = 3;

pub struct WeightedSearch {
    scores: Scores,
    costs: Vec<u32>,
    /// Each choice's scores are multiplied by this, which is inversely proportional to its cost.
    cost_factors: Vec<u8>,
    /// The choices that cost something.
    pieces: Vec<u32>,
    slacks: Vec<Slack>,
    /// See [`WithoutSlack::whole_cost`].
    whole_cost: Option<u32>,
    cost: u32,
    /// When each choice was last flipped.
    flipped_at: Vec<i64>,
    last_added: Option<u32>,
    last_removed: Option<u32>,
    /// Whether the present state is a solution that has already been returned.
    has_reported: bool,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flip {
    Add,
    Remove,
}

impl WeightedSearch {
    /// `target` is the cost to start near. Returns `None` if any constraint is not a sum.
    pub fn new(system: &System, target: Option<u32>, dice: Dice) -> Option<Self> {
        let WithoutSlack { constraints, costs, slacks, whole_cost } = WithoutSlack::of(system);
        let cheapest = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap_or(1);
        let mut walker = Self {
            scores: Scores::new(costs.len(), &constraints)?,
            cost_factors: costs
                .iter()
                .map(|&cost| (64 * cheapest / cost.max(cheapest)).max(1) as u8)
                .collect(),
            pieces: (0..costs.len() as u32).filter(|&choice| costs[choice as usize] > 0).collect(),
            flipped_at: vec![-TENURE - 1; costs.len()],
            cost: 0,
            last_added: None,
            last_removed: None,
            has_reported: false,
            costs,
            slacks,
            whole_cost,
            dice,
        };
        let target =
            target.map_or(0, |target| whole_cost.map_or(target, |whole| whole.saturating_sub(target)));
        let best_order = (0..ORDERS).min_by_key(|&order| walker.start_greedily(system, order, target));
        walker.start_greedily(system, best_order?, target);
        Some(walker)
    }

    /// Starts again, taking choices greedily in one of the family's orders. Returns the number of violated
    /// constraints and the distance from the target cost.
    fn start_greedily(&mut self, system: &System, order: usize, target: u32) -> (usize, u32) {
        self.scores.clear();
        self.cost = 0;
        let mut choices: Vec<u32> = (0..self.costs.len() as u32).collect();
        choices.retain(|&choice| self.scores.is_limited(choice));
        choices.arrange_by_key(|&choice| system.choices[choice as usize].places[order]);
        for choice in choices {
            let is_wanted = self.cost < target && self.costs[choice as usize] > 0;
            if (is_wanted || self.scores.of_adding(choice) > 0) && self.scores.has_room(choice) {
                self.scores.add(choice);
                self.cost += self.costs[choice as usize];
            }
        }
        (self.scores.violated.members().len(), self.cost.abs_diff(target))
    }

    /// Flips a choice if there is one, and returns whether there was.
    fn flip(&mut self, flip: Flip, choice: Option<u32>) -> bool {
        let Some(choice) = choice else { return false };
        self.flipped_at[choice as usize] = self.scores.now;
        if flip == Flip::Add {
            self.scores.add(choice);
            self.cost += self.costs[choice as usize];
            self.last_added = Some(choice);
        } else {
            self.scores.remove(choice);
            self.cost -= self.costs[choice as usize];
            self.last_removed = Some(choice);
        }
        true
    }

    /// The choice with the best score among those not flipped in the last `tenure` steps, and the work of finding it.
    /// Ties go to the choice that was flipped longest ago.
    #[inline(always)]
    fn best_flip(&self, flip: Flip, tenure: i64, choices: impl Iterator<Item = u32>) -> (Option<u32>, u64) {
        let mut best = None;
        let mut best_score = i64::MIN;
        let mut oldest = 0;
        let mut work = 0;
        // The choices come from chained iterators, for which `for_each` compiles to tighter code than `for`.
        choices.for_each(|choice| {
            let score = if flip == Flip::Add {
                self.scores.of_adding(choice)
            } else {
                self.scores.of_removing(choice)
            };
            let score = score * i64::from(self.cost_factors[choice as usize]);
            work += LOOK_WORK;
            if score >= best_score {
                let flipped_at = self.flipped_at[choice as usize];
                let may_flip = flipped_at < self.scores.now - tenure
                    && self.scores.taken.has(choice) == (flip == Flip::Remove);
                if may_flip && (score > best_score || flipped_at < oldest) {
                    best = Some(choice);
                    best_score = score;
                    oldest = flipped_at;
                }
            }
        });
        (best, work)
    }

    /// The choices that share a constraint with the last opposite flip. Their scores for this flip have just risen.
    fn nearby(&self, flip: Flip) -> impl Iterator<Item = u32> {
        let last = if flip == Flip::Add { self.last_removed } else { self.last_added };
        let uses = last.map_or(&[][..], |last| &self.scores.uses[last]);
        let lists = uses.iter().map(move |used| self.flippable(flip, used.constraint));
        lists.filter(|terms| terms.len() <= MAX_FULL_SCAN).flatten().map(|term| term.choice)
    }

    fn flippable(&self, flip: Flip, constraint: u32) -> &[Term] {
        if flip == Flip::Add { self.scores.terms(constraint) } else { self.scores.taken_terms(constraint) }
    }

    /// For how many steps a choice must have been left alone before this flip.
    fn tenure(&mut self, flip: Flip) -> i64 {
        if flip == Flip::Add { self.dice.random_range(0..TENURE as u32).into() } else { 1 }
    }

    fn repair(&mut self, constraint: u32) {
        let flip = if self.scores.is_short(constraint) { Flip::Add } else { Flip::Remove };
        let tenure = self.tenure(flip);
        let roll = self.dice.random();
        let terms = self.flippable(flip, constraint);
        let choices = window(terms, roll).iter().map(|term| term.choice);
        let (best, work) = if terms.len() > MAX_FULL_SCAN {
            self.best_flip(flip, tenure, choices.chain(self.nearby(flip)))
        } else {
            self.best_flip(flip, tenure, choices)
        };
        self.scores.work += work;
        self.flip(flip, best);
    }

    /// Adds or removes the best piece anywhere, and returns whether there was one.
    fn flip_any(&mut self, flip: Flip) -> bool {
        let tenure = self.tenure(flip);
        let roll = self.dice.random();
        let all = if flip == Flip::Add { &self.pieces } else { self.scores.taken.members() };
        let nearby = (all.len() > MAX_FULL_SCAN).then(|| self.nearby(flip)).into_iter().flatten();
        let choices = window(all, roll).iter().copied().chain(nearby);
        let (best, work) =
            self.best_flip(flip, tenure, choices.filter(|&choice| self.costs[choice as usize] > 0));
        self.scores.work += work;
        self.flip(flip, best)
    }

    fn step(&mut self, aim: &RangeInclusive<u32>) {
        if self.cost >= *aim.end() {
            self.flip_any(Flip::Remove);
        }
        let violated = self.scores.violated.members();
        if !violated.is_empty() {
            let constraint = violated[self.dice.random_range(0..violated.len() as u32) as usize];
            self.repair(constraint);
        }
        while self.cost > *aim.end() && self.flip_any(Flip::Remove) {}
        while self.cost < *aim.start() && self.flip_any(Flip::Add) {}
        self.scores.now += 1;
    }

    /// Flips a random choice, to move away from a solution that has already been returned.
    fn kick(&mut self) {
        if !self.costs.is_empty() {
            let choice = self.dice.random_range(0..self.costs.len() as u32);
            if !self.slacks.iter().any(|slack| slack.choice == choice) {
                self.flip(if self.scores.taken.has(choice) { Flip::Remove } else { Flip::Add }, Some(choice));
            }
        }
    }

    fn is_solved(&self, aim: &RangeInclusive<u32>) -> bool {
        self.scores.violated.members().is_empty() && aim.contains(&self.cost)
    }
}

impl IncompleteSolver for WeightedSearch {
    fn solve(&mut self, aim: &RangeInclusive<u32>, work_left: &mut i64) -> Outcome {
        // If the slack choices bore the cost, this search counts what is saved, so the range is reversed.
        let aim = match self.whole_cost {
            Some(whole) if *aim.start() > whole => return Outcome::GivenUp,
            Some(whole) => whole.saturating_sub(*aim.end())..=whole - aim.start(),
            None => aim.clone(),
        };
        if std::mem::take(&mut self.has_reported) && self.is_solved(&aim) {
            self.kick();
        }
        while !self.is_solved(&aim) {
            if *work_left <= 0 {
                return Outcome::NotYet;
            }
            self.step(&aim);
            *work_left -= (STEP_WORK + std::mem::take(&mut self.scores.work)) as i64;
        }
        self.has_reported = true;
        let slack = self.slacks.iter().filter(|slack| self.scores.taken_terms(slack.equation).is_empty());
        Outcome::Found(
            self.scores.taken.members().iter().copied().chain(slack.map(|slack| slack.choice)).collect(),
        )
    }
}

/// The whole of a short list, or a random run of a long one.
fn window<T>(all: &[T], roll: u32) -> &[T] {
    if all.len() <= MAX_FULL_SCAN { all } else { &all[roll as usize % (all.len() - WINDOW + 1)..][..WINDOW] }
}
