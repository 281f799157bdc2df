//! Local search for any system of sums.
//!
//! A step mends one broken constraint, by the flip with the best score among its choices. Then it lifts or puts
//! pieces anywhere, until their cost is as it should be. No step looks at more than a part of a large system.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::scores::Scores;
use super::slack::{Loosened, Slack};
use crate::base::sorting::Arrange;
use crate::methods::finder::Dice;
use crate::methods::seeker::{Seeker, Sought};
use crate::model::{ORDERS, System, Term};

/// Of a list of choices that is longer than `WHOLE`, a step looks at a random `WINDOW`.
const WHOLE: usize = 400;
const WINDOW: usize = 64;

/// A lifted choice stays off for fewer steps than this, at random.
const TENURE: i64 = 3;

const STEP_WORK: u64 = 60;
const LOOK_WORK: u64 = 3;

pub struct Walker {
    scores: Scores,
    costs: Vec<u32>,
    /// What each choice's scores are multiplied by, so that they are by the piece.
    thrift: Vec<u8>,
    /// The choices that cost something.
    pieces: Vec<u32>,
    slacks: Vec<Slack>,
    /// See [`Loosened::whole_cost`].
    whole_cost: Option<u32>,
    cost: u32,
    /// When each choice was last flipped.
    flipped: Vec<i64>,
    last_put: Option<u32>,
    last_lifted: Option<u32>,
    /// Whether it stands on a solution that it has given.
    has_given: bool,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flip {
    Put,
    Lift,
}

impl Walker {
    /// `target` is what the choices would best cost. It is `None` for a system with colours.
    pub fn new(system: &System, target: Option<u32>, dice: Dice) -> Option<Self> {
        let Loosened { constraints, costs, slacks, whole_cost } = Loosened::of(system);
        let cheapest = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap_or(1);
        let mut walker = Self {
            scores: Scores::new(costs.len(), &constraints)?,
            thrift: costs.iter().map(|&cost| (64 * cheapest / cost.max(cheapest)).max(1) as u8).collect(),
            pieces: (0..costs.len() as u32).filter(|&choice| costs[choice as usize] > 0).collect(),
            flipped: vec![-TENURE - 1; costs.len()],
            cost: 0,
            last_put: None,
            last_lifted: None,
            has_given: false,
            costs,
            slacks,
            whole_cost,
            dice,
        };
        let target =
            target.map_or(0, |target| whole_cost.map_or(target, |whole| whole.saturating_sub(target)));
        let best = (0..ORDERS).min_by_key(|&order| walker.fill(system, order, target));
        walker.fill(system, best?, target);
        Some(walker)
    }

    /// Starts afresh, and packs greedily in one of the family's orders. Says how far from its goal that ends.
    fn fill(&mut self, system: &System, order: usize, target: u32) -> (usize, u32) {
        self.scores.clear();
        self.cost = 0;
        let mut choices: Vec<u32> = (0..self.costs.len() as u32).collect();
        choices.retain(|&choice| self.scores.is_limited(choice));
        choices.arrange_by_key(|&choice| system.choices[choice as usize].places[order]);
        for choice in choices {
            let is_wanted = self.cost < target && self.costs[choice as usize] > 0;
            if (is_wanted || self.scores.of_putting(choice) > 0) && self.scores.has_room(choice) {
                self.scores.put(choice);
                self.cost += self.costs[choice as usize];
            }
        }
        (self.scores.broken.members().len(), self.cost.abs_diff(target))
    }

    /// Says whether there was a choice to flip.
    fn flip(&mut self, flip: Flip, choice: Option<u32>) -> bool {
        let Some(choice) = choice else { return false };
        self.flipped[choice as usize] = self.scores.now;
        if flip == Flip::Put {
            self.scores.put(choice);
            (self.cost, self.last_put) = (self.cost + self.costs[choice as usize], Some(choice));
        } else {
            self.scores.lift(choice);
            (self.cost, self.last_lifted) = (self.cost - self.costs[choice as usize], Some(choice));
        }
        true
    }

    /// The choice with the best score, and then the longest unflipped, of those not flipped in the last few steps.
    /// Also the work of looking.
    #[inline(always)]
    fn best(&self, flip: Flip, rest: i64, choices: impl Iterator<Item = u32>) -> (Option<u32>, u64) {
        let (mut best, mut best_score, mut oldest, mut work) = (None, i64::MIN, 0, 0);
        choices.for_each(|choice| {
            let score = if flip == Flip::Put {
                self.scores.of_putting(choice)
            } else {
                self.scores.of_lifting(choice)
            };
            let score = score * i64::from(self.thrift[choice as usize]);
            work += LOOK_WORK;
            if score >= best_score {
                let flipped = self.flipped[choice as usize];
                let may_flip =
                    flipped < self.scores.now - rest && self.scores.taken.has(choice) == (flip == Flip::Lift);
                if may_flip && (score > best_score || flipped < oldest) {
                    (best, best_score, oldest) = (Some(choice), score, flipped);
                }
            }
        });
        (best, work)
    }

    /// The choices whose scores for this flip have just risen, since they share a constraint with the last opposite one.
    fn nearby(&self, flip: Flip) -> impl Iterator<Item = u32> {
        let last = if flip == Flip::Put { self.last_lifted } else { self.last_put };
        let uses = last.map_or(&[][..], |last| &self.scores.uses[last]);
        let lists = uses.iter().map(move |used| self.flippable(flip, used.constraint));
        lists.filter(|terms| terms.len() <= WHOLE).flatten().map(|term| term.choice)
    }

    fn flippable(&self, flip: Flip, constraint: u32) -> &[Term] {
        if flip == Flip::Put { self.scores.terms(constraint) } else { self.scores.holders(constraint) }
    }

    /// For how many steps a choice must have stood as it is.
    fn rest(&mut self, flip: Flip) -> i64 {
        if flip == Flip::Put { self.dice.random_range(0..TENURE as u32).into() } else { 1 }
    }

    fn mend(&mut self, constraint: u32) {
        let flip = if self.scores.is_short(constraint) { Flip::Put } else { Flip::Lift };
        let (rest, roll) = (self.rest(flip), self.dice.random());
        let terms = self.flippable(flip, constraint);
        let choices = window(terms, roll).iter().map(|term| term.choice);
        let (best, work) = if terms.len() > WHOLE {
            self.best(flip, rest, choices.chain(self.nearby(flip)))
        } else {
            self.best(flip, rest, choices)
        };
        self.scores.work += work;
        self.flip(flip, best);
    }

    /// Puts or lifts the best piece anywhere, and says whether there was one.
    fn flip_any(&mut self, flip: Flip) -> bool {
        let (rest, roll) = (self.rest(flip), self.dice.random());
        let all = if flip == Flip::Put { &self.pieces } else { self.scores.taken.members() };
        let nearby = (all.len() > WHOLE).then(|| self.nearby(flip)).into_iter().flatten();
        let choices = window(all, roll).iter().copied().chain(nearby);
        let (best, work) = self.best(flip, rest, choices.filter(|&choice| self.costs[choice as usize] > 0));
        self.scores.work += work;
        self.flip(flip, best)
    }

    fn step(&mut self, aim: &RangeInclusive<u32>) {
        if self.cost >= *aim.end() {
            self.flip_any(Flip::Lift);
        }
        let broken = self.scores.broken.members();
        if !broken.is_empty() {
            let constraint = broken[self.dice.random_range(0..broken.len() as u32) as usize];
            self.mend(constraint);
        }
        while self.cost > *aim.end() && self.flip_any(Flip::Lift) {}
        while self.cost < *aim.start() && self.flip_any(Flip::Put) {}
        self.scores.now += 1;
    }

    /// Leaves a solution that was not wanted.
    fn kick(&mut self) {
        if !self.costs.is_empty() {
            let choice = self.dice.random_range(0..self.costs.len() as u32);
            if !self.slacks.iter().any(|slack| slack.choice == choice) {
                self.flip(if self.scores.taken.has(choice) { Flip::Lift } else { Flip::Put }, Some(choice));
            }
        }
    }

    fn is_solved(&self, aim: &RangeInclusive<u32>) -> bool {
        self.scores.broken.members().is_empty() && aim.contains(&self.cost)
    }
}

impl Seeker for Walker {
    fn seek(&mut self, aim: &RangeInclusive<u32>, left: &mut i64) -> Sought {
        let aim = match self.whole_cost {
            Some(whole) if *aim.start() > whole => return Sought::GivenUp,
            Some(whole) => whole.saturating_sub(*aim.end())..=whole - aim.start(),
            None => aim.clone(),
        };
        if std::mem::take(&mut self.has_given) && self.is_solved(&aim) {
            self.kick();
        }
        while !self.is_solved(&aim) {
            if *left <= 0 {
                return Sought::NotYet;
            }
            self.step(&aim);
            *left -= (STEP_WORK + std::mem::take(&mut self.scores.work)) as i64;
        }
        self.has_given = true;
        let slack = self.slacks.iter().filter(|slack| self.scores.holders(slack.home).is_empty());
        Sought::Found(
            self.scores.taken.members().iter().copied().chain(slack.map(|slack| slack.choice)).collect(),
        )
    }
}

fn window<T>(all: &[T], roll: u32) -> &[T] {
    if all.len() <= WHOLE { all } else { &all[roll as usize % (all.len() - WINDOW + 1)..][..WINDOW] }
}
