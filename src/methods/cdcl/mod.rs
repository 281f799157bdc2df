//! Conflict-driven clause learning (CDCL), as in SAT solvers, for tight problems such as tilings.
//!
//! On a wide board a mistake may show only many tiles later. The clause learned from that conflict names the few
//! tiles that are to blame, so the search jumps straight back to them, and never lays them together again.
//!
//! It branches as an exact cover search does. It picks an unsatisfied *cover constraint*, which is a sum with a lower
//! bound, and takes one of its choices.
//!
//! It is used only to find solutions. When it runs out of branches, that is not treated as a proof.

mod trail;

use std::ops::RangeInclusive;

use rand::RngExt;

use self::trail::{Clause, Conflict, Literal, Reason, Trail};
use super::finder::Dice;
use super::incomplete::{IncompleteSolver, Outcome};
use crate::base::sorting::Arrange;
use crate::model::{Bound, Choice, Constraint, ORDERS, System, Term};

/// The share of each activity that is kept after a conflict, and the least number of conflicts between restarts. The
/// interval is multiplied by 1, 2, 1, 4 and so on, much as in Luby's sequence. On L and Y pentominoes these values
/// were three times as quick as 0.95 and 100.
const DECAY: f64 = 0.99;
const RESTART_INTERVAL: u64 = 1_000;

/// At a restart, an activity below this share of the increment is set to 0.
const NEGLIGIBLE_ACTIVITY: f64 = 1e-4;

/// When there are more learned clauses than the limit, the worse half is deleted and the limit grows by a step.
const FIRST_CLAUSE_LIMIT: usize = 2_000;
const CLAUSE_LIMIT_STEP: usize = 300;
const MAX_CLAUSE_LIMIT: usize = 30_000;

/// Which unsatisfied cover constraint to branch on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// The one with the most activity for each choice that it has left. This is dom/wdeg, by Boussemart, Hemery,
    /// Lecoutre and Sais. It tiled 20x20 with Y pentominoes several times as fast as branching on the most active
    /// choice.
    Activity,
    /// The next one across the board, which never walls off a region. It tiled 120x120 with L trominoes fifty times
    /// as fast as `Activity`.
    InOrder,
}

pub struct Cdcl {
    branching: Branching,
    trail: Trail,
    /// Each cover constraint with its lower bound, in order across the board.
    cover_constraints: Vec<(u32, u32)>,
    /// How much each choice and each constraint has been involved in recent conflicts, as in VSIDS.
    choice_activity: Vec<f64>,
    constraint_activity: Vec<f64>,
    /// The constraints whose activity is not 0. Only these are scanned, so a step takes no longer on a large board.
    active: Vec<u32>,
    /// Pairs of a decision level and the number of leading cover constraints that were satisfied at that level. They
    /// save scanning from the start each time.
    satisfied_prefixes: Vec<(usize, usize)>,
    /// What the next conflict adds to an activity. Growing this has the same effect as decaying every activity.
    increment: f64,
    /// The choices that the present conflict analysis has visited.
    is_seen: Vec<bool>,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    clause_limit: usize,
    /// A conflict that has not been analysed yet.
    pending: Option<Conflict>,
}

impl Cdcl {
    /// A solver for the solutions that have exactly this cost, or any cost if it is `None`.
    pub fn new(system: &System, cost: Option<u32>, branching: Branching, mut dice: Dice) -> Self {
        let choices = system.choices.len();
        let mut constraints = system.constraints.clone();
        let mut too_costly = Vec::new();
        if let Some(cost) = cost {
            let mut terms = Vec::new();
            for (choice, &Choice { cost: value, .. }) in (0..).zip(&system.choices) {
                if value > 0 {
                    terms.push(Term { choice, value });
                }
                if value > cost {
                    too_costly.push(choice);
                }
            }
            constraints.push(Constraint { bound: Bound::Sum { least: cost, most: cost }, terms });
        }

        let mut trail = Trail::new(choices, constraints);
        let mut cover_constraints = Vec::new();
        for at in 0..trail.constraints.len() {
            let Constraint { bound: Bound::Sum { least: least @ 1.., .. }, terms } = &trail.constraints[at]
            else {
                continue;
            };
            cover_constraints.push((at as u32, *least));
            if *least == 1 && terms.len() > 1 {
                let literals = terms.iter().map(|term| Literal::taken(term.choice)).collect();
                trail.add(Clause { literals, glue: 0 });
            }
        }
        let order = (0..ORDERS).min_by_key(|&order| total_span(system, order)).unwrap_or(0);
        let last_places: Vec<Option<u32>> =
            trail.constraints.iter().map(|constraint| places(system, constraint, order).max()).collect();
        cover_constraints.arrange_by_key(|&(constraint, _)| last_places[constraint as usize]);
        for choice in too_costly {
            trail.assign(!Literal::taken(choice), Reason::Decided);
        }
        Self {
            // Tiny random activities break ties differently for each seed.
            choice_activity: (0..choices).map(|_| dice.random::<f64>() * 1e-9).collect(),
            constraint_activity: vec![0.0; trail.constraints.len()],
            active: Vec::new(),
            satisfied_prefixes: Vec::new(),
            increment: 1.0,
            branching,
            is_seen: vec![false; choices],
            conflicts: 0,
            restarts: 1,
            next_restart: RESTART_INTERVAL,
            clause_limit: FIRST_CLAUSE_LIMIT,
            pending: None,
            trail,
            cover_constraints,
        }
    }

    fn unassigned_choices(&self, constraint: u32) -> impl Iterator<Item = u32> {
        let choices = self.trail.constraints[constraint as usize].terms.iter().map(|term| term.choice);
        choices.filter(|&choice| self.trail.value(Literal::taken(choice)).is_none())
    }

    /// The unsatisfied constraint with the most activity for each unassigned choice, if any is active.
    fn most_active_unsatisfied(&mut self) -> Option<u32> {
        let mut best = None;
        let mut best_score = 0.0;
        let mut work = self.active.len();
        for &constraint in &self.active {
            let activity = self.constraint_activity[constraint as usize];
            // After propagation an unsatisfied constraint has at least two choices, so its score is at most half its
            // activity.
            if activity > 2.0 * best_score && self.trail.sums[constraint as usize] == 0 {
                let score = activity / self.unassigned_choices(constraint).count().max(1) as f64;
                work += 2 * self.trail.constraints[constraint as usize].terms.len();
                if score > best_score {
                    best = Some(constraint);
                    best_score = score;
                }
            }
        }
        self.trail.work += work as u64;
        best
    }

    /// The first cover constraint in order that is not satisfied, or `None` if the assignment is a solution.
    fn first_unsatisfied(&mut self) -> Option<u32> {
        let level = self.trail.decisions.len();
        let start = self.satisfied_prefixes.last().map_or(0, |&(_, satisfied)| satisfied);
        let is_satisfied =
            |&&(constraint, least): &&(u32, u32)| self.trail.sums[constraint as usize] >= least;
        let satisfied = start + self.cover_constraints[start..].iter().take_while(is_satisfied).count();
        self.trail.work += (satisfied - start) as u64;
        self.satisfied_prefixes.push((level, satisfied));
        Some(self.cover_constraints.get(satisfied)?.0)
    }

    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(level);
        while self.satisfied_prefixes.pop_if(|(since, _)| *since >= level as usize).is_some() {}
    }

    /// Decides to take one of a constraint's choices, preferring the saved phase and then the most active. If none is
    /// left, the constraint is the conflict.
    fn branch(&mut self, constraint: u32) -> Result<(), Conflict> {
        let merit = |&choice: &u32| {
            (self.trail.saved_phases[choice as usize], self.choice_activity[choice as usize].to_bits())
        };
        let Some(choice) = self.unassigned_choices(constraint).max_by_key(merit) else {
            let choices = self.trail.constraints[constraint as usize]
                .terms
                .iter()
                .map(|term| Literal::taken(term.choice));
            return Err(choices.filter(|&literal| self.trail.value(literal) == Some(false)).collect());
        };
        self.trail.decide(Literal::taken(choice));
        Ok(())
    }

    /// Derives the first-UIP clause from a conflict. Literals of the conflict's level are replaced by their
    /// antecedents, latest first, until only one is left. That one comes first in the clause, and the rest follow
    /// from the highest level down.
    fn analyse(&mut self, mut to_visit: Conflict, level: u32) -> Vec<Literal> {
        // The literals from lower levels.
        let mut clause = Vec::new();
        let mut seen = Vec::new();
        // How many seen literals of this level have not been replaced yet.
        let mut unresolved = 0;
        let mut position = self.trail.assigned.len();
        let asserting = loop {
            self.trail.work += 10 * to_visit.len() as u64;
            for literal in to_visit.drain(..) {
                if self.trail.level(literal) == 0 || self.is_seen[literal.choice()] {
                    continue;
                }
                self.is_seen[literal.choice()] = true;
                seen.push(literal.choice());
                if self.trail.level(literal) == level {
                    unresolved += 1;
                } else {
                    clause.push(literal);
                }
            }
            position -= 1;
            while !self.is_seen[self.trail.assigned[position].choice()] {
                position -= 1;
            }
            let latest = self.trail.assigned[position];
            unresolved -= 1;
            if unresolved == 0 {
                break !latest;
            }
            self.trail.all_antecedents(latest.choice(), |antecedent| {
                to_visit.push(antecedent);
                true
            });
        };
        // Clause minimisation: a literal is redundant if the others imply all its antecedents.
        clause.retain(|literal| {
            !self.trail.all_antecedents(literal.choice(), |antecedent| self.is_implied_by_seen(antecedent))
        });
        clause.sort_by_key(|&literal| std::cmp::Reverse(self.trail.level(literal)));
        self.trail.work += 60 * seen.len() as u64;
        for choice in seen {
            self.is_seen[choice] = false;
            self.bump_activity(choice);
        }
        clause.insert(0, asserting);
        clause
    }

    /// Whether a literal is sure to be false whenever the literals seen in this analysis are.
    fn is_implied_by_seen(&self, literal: Literal) -> bool {
        let assignment = self.trail.assignments[literal.choice()];
        self.is_seen[literal.choice()]
            || assignment.level == 0
            || matches!(assignment.reason, Reason::ExcludedBy(rival) if self.is_seen[rival as usize])
    }

    /// Raises the activity of a choice that took part in a conflict, and that of its cover constraints.
    fn bump_activity(&mut self, choice: usize) {
        self.choice_activity[choice] += self.increment;
        if self.branching == Branching::InOrder {
            return;
        }
        for used in &self.trail.uses[choice as u32] {
            // A constraint that counts many pieces is in every conflict, so its activity would say nothing.
            if matches!(self.trail.constraints[used.constraint as usize].bound, Bound::Sum { least: 1, .. }) {
                let activity = &mut self.constraint_activity[used.constraint as usize];
                if *activity == 0.0 {
                    self.active.push(used.constraint);
                }
                *activity += self.increment;
            }
        }
    }

    /// Learns a clause from a conflict, and backjumps to the level at which that clause forces a literal. Returns
    /// false if the conflict depends on no decision, so that nothing is left to search.
    fn learn(&mut self, conflict: Conflict) -> bool {
        let level = conflict.iter().map(|&literal| self.trail.level(literal)).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.backtrack(level);
        let literals = self.analyse(conflict, level);
        let glue =
            literals.chunk_by(|&one, &next| self.trail.level(one) == self.trail.level(next)).count() as u32;
        self.backtrack(literals.get(1).map_or(0, |&literal| self.trail.level(literal)));
        let first = literals[0];
        let reason = if literals.len() > 1 {
            Reason::Clause(self.trail.add(Clause { literals, glue }))
        } else {
            Reason::Decided
        };
        self.trail.assign(first, reason);
        self.conflicts += 1;
        self.increment /= DECAY;
        // Rescale everything before it overflows.
        if self.increment > 1e100 {
            let all = self
                .choice_activity
                .iter_mut()
                .chain(&mut self.constraint_activity)
                .chain([&mut self.increment]);
            for activity in all {
                *activity *= 1e-100;
            }
        }
        true
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.conflicts + (RESTART_INTERVAL << self.restarts.trailing_zeros().min(4));
        self.backtrack(0);
        self.active.retain(|&constraint| {
            let activity = &mut self.constraint_activity[constraint as usize];
            if *activity < NEGLIGIBLE_ACTIVITY * self.increment {
                *activity = 0.0;
            }
            *activity > 0.0
        });
        if self.trail.clauses.len() > self.cover_constraints.len() + self.clause_limit {
            self.trail.reduce_clauses(self.cover_constraints.len() + self.clause_limit / 2);
            self.clause_limit = (self.clause_limit + CLAUSE_LIMIT_STEP).min(MAX_CLAUSE_LIMIT);
        }
    }
}

fn places(system: &System, constraint: &Constraint, order: usize) -> impl Iterator<Item = u32> + Clone {
    constraint.choices().map(move |choice| system.choices[choice].places[order])
}

/// The sum, over the constraints, of the distance from the first choice to the last in an order. It is least for the
/// order that runs across the board's short way.
fn total_span(system: &System, order: usize) -> u64 {
    let reach = |constraint| {
        let places = places(system, constraint, order);
        Some(u64::from(places.clone().max()? - places.min()?))
    };
    system.constraints.iter().filter_map(reach).sum()
}

impl IncompleteSolver for Cdcl {
    fn solve(&mut self, _aim: &RangeInclusive<u32>, work_left: &mut i64) -> Outcome {
        while *work_left > 0 {
            *work_left -= 50 + std::mem::take(&mut self.trail.work) as i64;
            if let Some(conflict) = self.pending.take().or_else(|| self.trail.propagate().err()) {
                if !self.learn(conflict) {
                    return Outcome::GivenUp;
                }
            } else if self.conflicts >= self.next_restart {
                self.restart();
            } else if let Some(constraint) =
                self.most_active_unsatisfied().or_else(|| self.first_unsatisfied())
            {
                self.pending = self.branch(constraint).err();
            } else {
                // Every cover constraint is satisfied. A blocking clause makes the next call find a different
                // solution.
                let Trail { assigned, decisions, .. } = &self.trail;
                self.pending = Some(decisions.iter().map(|&place| !assigned[place]).collect());
                let taken = assigned.iter().filter(|literal| literal.is_positive());
                return Outcome::Found(taken.map(|literal| literal.choice() as u32).collect());
            }
        }
        Outcome::NotYet
    }
}
