//! A search that learns a clause from each dead end, as SAT solvers do, for tight problems such as tilings.
//!
//! On a wide board a mistake may show only many tiles later. The lesson names the few tiles that are to blame, so
//! the search goes straight back to them, and never lays them together again. Its branching is an exact cover's: it
//! picks an unmet need, in one of two ways, and takes one of its choices.
//!
//! It is only a finder. When it runs out of ways, that is not taken for a proof.

mod trail;

use std::ops::RangeInclusive;

use rand::RngExt;

use self::trail::{Clause, Conflict, Literal, Reason, Trail};
use super::finder::Dice;
use super::seeker::{Seeker, Sought};
use crate::model::{Bound, Choice, Constraint, ORDERS, System, Term};

/// What is left of past trouble after each conflict, and the conflicts between two restarts, by Luby's kind of
/// sequence. On L and Y pentominoes these were three times as quick as 0.95 and 100.
const DECAY: f64 = 0.99;
const RESTART: u64 = 1_000;

/// Activity that has shrunk to this is forgotten at a restart.
const FORGOTTEN: f64 = 1e-4;

/// How many lessons may be held before the worse half is forgotten, and how that number then grows.
const LESSONS: usize = 2_000;
const MORE_LESSONS: usize = 300;
const MOST_LESSONS: usize = 30_000;

/// Which unmet need to branch on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// That with the most recent trouble for each way that is left: Boussemart, Hemery, Lecoutre and Sais's dom/wdeg.
    /// It tiled 20x20 with Y pentominoes several times as fast as branching on the most troubled choice.
    Activity,
    /// The next across the board, which never walls off a region. It tiled 120x120 with L trominoes fifty times as fast.
    Sweep,
}

pub struct Clauses {
    branching: Branching,
    trail: Trail,
    /// The constraints that ask for something, each with the least sum that will do, in the order of a sweep.
    needs: Vec<(u32, u32)>,
    /// How much each choice and each constraint has had to do with recent conflicts.
    choice_trouble: Vec<f64>,
    need_trouble: Vec<f64>,
    /// The needs whose trouble is not 0. Only these are looked at, so a step takes no longer on a large board.
    troubled: Vec<u32>,
    /// Some levels, each with how many of the first needs have been met since then.
    met_before: Vec<(usize, usize)>,
    /// What the next conflict adds. It grows, so that the past need not shrink.
    bump: f64,
    /// The choices that the present lesson has come upon.
    is_seen: Vec<bool>,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    lessons: usize,
    /// A conflict that has yet to be learnt from.
    pending: Option<Conflict>,
}

impl Clauses {
    /// A search for the solutions whose choices cost so much, or anything.
    pub fn new(system: &System, cost: Option<u32>, branching: Branching, mut dice: Dice) -> Self {
        let (choices, mut constraints) = (system.choices.len(), system.constraints.clone());
        let costs =
            system.choices.iter().zip(0..).map(|(Choice { cost, .. }, choice)| Term { choice, value: *cost });
        let terms: Vec<Term> = costs.filter(|term| term.value > 0).collect();
        let too_dear: Vec<Term> =
            terms.iter().copied().filter(|term| cost.is_some_and(|cost| term.value > cost)).collect();
        constraints
            .extend(cost.map(|cost| Constraint { bound: Bound::Sum { least: cost, most: cost }, terms }));
        let (mut trail, mut needs) = (Trail::new(choices, constraints), Vec::new());
        for at in 0..trail.constraints.len() {
            let Constraint { bound: Bound::Sum { least: least @ 1.., .. }, terms } = &trail.constraints[at]
            else {
                continue;
            };
            needs.push((at as u32, *least));
            if *least == 1 && terms.len() > 1 {
                let literals = terms.iter().map(|term| Literal::taken(term.choice)).collect();
                trail.add(Clause { literals, glue: 0 });
            }
        }
        let order = (0..ORDERS).min_by_key(|&order| front(system, order)).unwrap_or(0);
        needs.sort_by_cached_key(|&(need, _)| places(system, &trail.constraints[need as usize], order).max());
        too_dear.iter().for_each(|term| trail.settle(!Literal::taken(term.choice), Reason::Decided));
        Self {
            choice_trouble: (0..choices).map(|_| dice.random::<f64>() * 1e-9).collect(),
            need_trouble: vec![0.0; trail.constraints.len()],
            troubled: Vec::new(),
            met_before: Vec::new(),
            bump: 1.0,
            branching,
            is_seen: vec![false; choices],
            conflicts: 0,
            restarts: 1,
            next_restart: RESTART,
            lessons: LESSONS,
            pending: None,
            trail,
            needs,
        }
    }

    fn open_ways(&self, need: u32) -> impl Iterator<Item = u32> {
        let ways = self.trail.constraints[need as usize].terms.iter().map(|term| term.choice);
        ways.filter(|&choice| self.trail.value(Literal::taken(choice)).is_none())
    }

    /// The unmet need with the most trouble for each way, if any has had trouble lately.
    fn worst_need(&mut self) -> Option<u32> {
        let (mut worst, mut most_trouble, mut work) = (None, 0.0, self.troubled.len());
        for &need in &self.troubled {
            let trouble = self.need_trouble[need as usize];
            // An unmet need has at least two ways.
            if trouble > 2.0 * most_trouble && self.trail.sums[need as usize] == 0 {
                let each = trouble / self.open_ways(need).count().max(1) as f64;
                work += 2 * self.trail.constraints[need as usize].terms.len();
                if each > most_trouble {
                    (worst, most_trouble) = (Some(need), each);
                }
            }
        }
        self.trail.work += work as u64;
        worst
    }

    fn first_need(&mut self) -> Option<u32> {
        let level = self.trail.decisions.len();
        let start = self.met_before.last().map_or(0, |&(_, met)| met);
        let is_met = |&&(need, least): &&(u32, u32)| self.trail.sums[need as usize] >= least;
        let met = start + self.needs[start..].iter().take_while(is_met).count();
        self.trail.work += (met - start) as u64;
        self.met_before.push((level, met));
        Some(self.needs.get(met)?.0)
    }

    fn go_back(&mut self, level: u32) {
        self.trail.go_back(level);
        while self.met_before.pop_if(|(since, _)| *since >= level as usize).is_some() {}
    }

    /// Takes one of a need's ways: that which it had before, or else the most troubled.
    fn branch(&mut self, need: u32) -> Result<(), Conflict> {
        let merit = |&choice: &u32| {
            (self.trail.was_taken[choice as usize], self.choice_trouble[choice as usize].to_bits())
        };
        let Some(choice) = self.open_ways(need).max_by_key(merit) else {
            let ways =
                self.trail.constraints[need as usize].terms.iter().map(|term| Literal::taken(term.choice));
            return Err(ways.filter(|&way| self.trail.value(way) == Some(false)).collect());
        };
        self.trail.decide(Literal::taken(choice));
        Ok(())
    }

    /// Replaces a conflict's literals by their causes, latest first, until just one is of the last level. That one
    /// comes first.
    fn lesson(&mut self, mut failed: Conflict, level: u32) -> Vec<Literal> {
        let (mut earlier, mut seen) = (Vec::new(), Vec::new());
        let (mut waiting, mut place) = (0, self.trail.settled.len());
        let last = loop {
            self.trail.work += 10 * failed.len() as u64;
            for literal in failed.drain(..) {
                if self.trail.level(literal) > 0
                    && !std::mem::replace(&mut self.is_seen[literal.choice()], true)
                {
                    seen.push(literal.choice());
                    if self.trail.level(literal) == level { waiting += 1 } else { earlier.push(literal) }
                }
            }
            place -= 1 + self.trail.settled[..place]
                .iter()
                .rev()
                .take_while(|held| !self.is_seen[held.choice()])
                .count();
            waiting -= 1;
            let latest = self.trail.settled[place];
            if waiting == 0 {
                break !latest;
            }
            self.trail.all_causes(latest.choice(), |cause| {
                failed.push(cause);
                true
            });
        };
        earlier.retain(|literal| {
            !self.trail.all_causes(literal.choice(), |cause| self.follows_from_seen(cause))
        });
        earlier.sort_by_key(|&literal| std::cmp::Reverse(self.trail.level(literal)));
        self.trail.work += 60 * seen.len() as u64;
        seen.into_iter().for_each(|choice| self.blame(choice));
        earlier.insert(0, last);
        earlier
    }

    /// Whether a literal's failure adds nothing to those that the lesson has come upon.
    fn follows_from_seen(&self, literal: Literal) -> bool {
        let entry = self.trail.entries[literal.choice()];
        self.is_seen[literal.choice()]
            || entry.level == 0
            || matches!(entry.reason, Reason::Rival(rival) if self.is_seen[rival as usize])
    }

    fn blame(&mut self, choice: usize) {
        self.is_seen[choice] = false;
        self.choice_trouble[choice] += self.bump;
        if self.branching == Branching::Sweep {
            return;
        }
        for used in &self.trail.uses[choice as u32] {
            // A count of many pieces would take the blame for everything.
            if matches!(self.trail.constraints[used.constraint as usize].bound, Bound::Sum { least: 1, .. }) {
                let trouble = &mut self.need_trouble[used.constraint as usize];
                self.troubled.extend((*trouble == 0.0).then_some(used.constraint));
                *trouble += self.bump;
            }
        }
    }

    /// Goes back to where the lesson of a conflict settles something new. Says whether there is such a place.
    fn learn(&mut self, conflict: Conflict) -> bool {
        let level = conflict.iter().map(|&literal| self.trail.level(literal)).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.go_back(level);
        let literals = self.lesson(conflict, level);
        let glue =
            literals.chunk_by(|&one, &next| self.trail.level(one) == self.trail.level(next)).count() as u32;
        self.go_back(literals.get(1).map_or(0, |&literal| self.trail.level(literal)));
        let first = literals[0];
        let reason = if literals.len() > 1 {
            Reason::Clause(self.trail.add(Clause { literals, glue }))
        } else {
            Reason::Decided
        };
        self.trail.settle(first, reason);
        self.conflicts += 1;
        self.bump /= DECAY;
        if self.bump > 1e100 {
            let all = self.choice_trouble.iter_mut().chain(&mut self.need_trouble).chain([&mut self.bump]);
            all.for_each(|trouble| *trouble *= 1e-100);
        }
        true
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.conflicts + (RESTART << self.restarts.trailing_zeros().min(4));
        self.go_back(0);
        self.troubled.retain(|&need| {
            let trouble = &mut self.need_trouble[need as usize];
            if *trouble < FORGOTTEN * self.bump {
                *trouble = 0.0;
            }
            *trouble > 0.0
        });
        if self.trail.clauses.len() > self.needs.len() + self.lessons {
            self.trail.keep_clauses(self.needs.len() + self.lessons / 2);
            self.lessons = (self.lessons + MORE_LESSONS).min(MOST_LESSONS);
        }
    }
}

fn places(system: &System, constraint: &Constraint, order: usize) -> impl Iterator<Item = u32> + Clone {
    constraint.choices().map(move |choice| system.choices[choice].places[order])
}

/// How far the constraints reach in an order, all together. It is least for a sweep across the board's short way.
fn front(system: &System, order: usize) -> u64 {
    let reach = |constraint| {
        let places = places(system, constraint, order);
        Some(u64::from(places.clone().max()? - places.min()?))
    };
    system.constraints.iter().filter_map(reach).sum()
}

impl Seeker for Clauses {
    fn seek(&mut self, _aim: &RangeInclusive<u32>, left: &mut i64) -> Sought {
        while *left > 0 {
            *left -= 50 + std::mem::take(&mut self.trail.work) as i64;
            if let Some(conflict) = self.pending.take().or_else(|| self.trail.propagate().err()) {
                if !self.learn(conflict) {
                    return Sought::GivenUp;
                }
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if let Some(need) = self.worst_need().or_else(|| self.first_need()) {
                self.pending = self.branch(need).err();
            } else {
                let Trail { settled, decisions, .. } = &self.trail;
                self.pending = Some(decisions.iter().map(|&place| !settled[place]).collect());
                let taken = settled.iter().filter(|literal| literal.is_taking());
                return Sought::Found(taken.map(|literal| literal.choice() as u32).collect());
            }
        }
        Sought::NotYet
    }
}
