//! The trail of a CDCL solver: the choices that have been assigned, each with its reason, and unit propagation.
//!
//! Cover constraints ("at least one of these") and learned clauses are stored as clauses with two watched literals,
//! so a clause is visited only when one of those two becomes false. Upper limits and colours are propagated directly
//! from their constraints, and are turned into clauses only when a conflict is analysed.

use std::ops::Not;

use crate::base::sorting::Arrange;
use crate::methods::uses::{Use, Uses};
use crate::model::{Bound, Constraint};

/// A choice or its negation. Choice `c` is `2c` when it is taken, and `2c + 1` when it is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub const fn taken(choice: u32) -> Self {
        Self(2 * choice)
    }

    pub const fn choice(self) -> usize {
        (self.0 / 2) as usize
    }

    pub const fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a choice was assigned.
#[derive(Clone, Copy)]
pub enum Reason {
    /// It is a decision, or a fact at level 0.
    Decided,
    /// This other choice was taken, and the two cannot be taken together.
    ExcludedBy(u32),
    /// The choices that were taken before it leave no room in this constraint.
    Full(u32),
    /// It is the first literal of this clause, and all the other literals are false.
    Clause(u32),
}

/// When and why a choice was assigned.
#[derive(Clone, Copy)]
pub struct Assignment {
    /// The decision level, which is the number of decisions that were in force.
    pub level: u32,
    pub reason: Reason,
    /// Its index in [`Trail::assigned`].
    position: u32,
}

/// At least one of its literals must be true. The first two are watched.
pub struct Clause {
    pub literals: Vec<Literal>,
    /// The number of different decision levels among its literals when it was learned, also known as the LBD. Clauses
    /// with low glue are the most useful. A cover constraint has 0, so it is never deleted.
    pub glue: u32,
}

/// A clause whose literals are all false.
pub type Conflict = Vec<Literal>;

pub struct Trail {
    pub constraints: Vec<Constraint>,
    pub uses: Uses,
    /// For each constraint that is a sum, the total value of its taken choices.
    pub sums: Vec<u32>,
    largest_values: Vec<u32>,
    pub clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it. Each comes with a blocker: another of its literals which, if it
    /// is true, saves visiting the clause.
    watchers: Vec<Vec<(u32, Literal)>>,
    /// The truth value of each literal, if it has one.
    values: Vec<Option<bool>>,
    /// For each choice. It is out of date while the choice is unassigned.
    pub assignments: Vec<Assignment>,
    /// The true literals, in the order in which they were assigned.
    pub assigned: Vec<Literal>,
    /// The index in `assigned` of each decision.
    pub decisions: Vec<usize>,
    /// How many of the assigned literals have been propagated.
    propagated: usize,
    /// Phase saving: whether each choice was taken when it was last assigned.
    pub saved_phases: Vec<bool>,
    pub work: u64,
}

impl Trail {
    pub fn new(choices: usize, constraints: Vec<Constraint>) -> Self {
        let largest =
            |constraint: &Constraint| constraint.terms.iter().map(|term| term.value).max().unwrap_or(0);
        Self {
            uses: Uses::of(choices, &constraints),
            sums: vec![0; constraints.len()],
            largest_values: constraints.iter().map(largest).collect(),
            clauses: Vec::new(),
            watchers: vec![Vec::new(); 2 * choices],
            values: vec![None; 2 * choices],
            assignments: vec![Assignment { level: 0, reason: Reason::Decided, position: 0 }; choices],
            assigned: Vec::new(),
            decisions: Vec::new(),
            propagated: 0,
            saved_phases: vec![false; choices],
            work: 0,
            constraints,
        }
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> Option<bool> {
        self.values[literal.index()]
    }

    #[inline]
    pub fn level(&self, literal: Literal) -> u32 {
        self.assignments[literal.choice()].level
    }

    /// Adds a clause of at least two literals, and gives its number.
    pub fn add(&mut self, clause: Clause) -> u32 {
        let number = self.clauses.len() as u32;
        let first = clause.literals[0];
        let second = clause.literals[1];
        self.watchers[first.index()].push((number, second));
        self.watchers[second.index()].push((number, first));
        self.clauses.push(clause);
        number
    }

    /// Deletes all but `number` clauses, keeping those with the least glue and then the newest. This renumbers the
    /// clauses, so it may be called only at level 0.
    pub fn reduce_clauses(&mut self, number: usize) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.arrange_by_key(|clause| clause.glue);
        clauses.truncate(number);
        self.watchers.iter_mut().for_each(Vec::clear);
        for clause in clauses.into_iter().rev() {
            self.add(clause);
        }
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.assigned.len());
        self.assign(literal, Reason::Decided);
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = Some(true);
        self.values[(!literal).index()] = Some(false);
        self.assignments[literal.choice()] =
            Assignment { level: self.decisions.len() as u32, reason, position: self.assigned.len() as u32 };
        self.assigned.push(literal);
        if literal.is_positive() {
            for &Use { constraint, value } in &self.uses[literal.choice() as u32] {
                self.sums[constraint as usize] = self.sums[constraint as usize].wrapping_add(value);
            }
        }
    }

    /// Undoes every assignment above this decision level.
    pub fn backtrack(&mut self, level: u32) {
        let Some(&position) = self.decisions.get(level as usize) else { return };
        for literal in self.assigned.drain(position..) {
            self.values[literal.index()] = None;
            self.values[(!literal).index()] = None;
            self.saved_phases[literal.choice()] = literal.is_positive();
            if literal.is_positive() {
                for &Use { constraint, value } in &self.uses[literal.choice() as u32] {
                    self.sums[constraint as usize] = self.sums[constraint as usize].wrapping_sub(value);
                }
            }
        }
        self.decisions.truncate(level as usize);
        self.propagated = position;
    }

    /// Whether `test` holds for all the false literals that forced a choice's value. For a decision it returns false.
    #[inline]
    pub fn all_antecedents(&self, choice: usize, mut test: impl FnMut(Literal) -> bool) -> bool {
        let Assignment { reason, position, .. } = self.assignments[choice];
        match reason {
            Reason::Decided => false,
            Reason::ExcludedBy(rival) => test(!Literal::taken(rival)),
            Reason::Full(constraint) => self.taken_before(constraint, position).all(test),
            Reason::Clause(clause) => self.clauses[clause as usize].literals[1..].iter().copied().all(test),
        }
    }

    /// The negations of a constraint's choices that were taken before this position on the trail.
    fn taken_before(&self, constraint: u32, position: u32) -> impl Iterator<Item = Literal> {
        let all = self.constraints[constraint as usize].terms.iter().map(|term| !Literal::taken(term.choice));
        all.filter(move |&literal| {
            self.value(literal) == Some(false) && self.assignments[literal.choice()].position < position
        })
    }

    /// Unit propagation: assigns everything that the assignments so far force, or returns a conflict.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.assigned.get(self.propagated) {
            self.propagated += 1;
            self.work += 15;
            if literal.is_positive() {
                let choice = literal.choice() as u32;
                for at in 0..self.uses[choice].len() {
                    self.exclude(choice, self.uses[choice][at])?;
                }
            }
            if !self.watchers[(!literal).index()].is_empty() {
                let mut watchers = std::mem::take(&mut self.watchers[(!literal).index()]);
                let outcome = self.update_watches(!literal, &mut watchers);
                self.watchers[(!literal).index()] = watchers;
                outcome?;
            }
        }
        Ok(())
    }

    /// Rules out the choices that a constraint no longer allows, now that `taken` is taken.
    fn exclude(&mut self, taken: u32, Use { constraint, value }: Use) -> Result<(), Conflict> {
        let Constraint { bound, terms } = &self.constraints[constraint as usize];
        let bound = *bound;
        let length = terms.len();
        // `room` is `None` for "at most one" and for colours, where the taken choice alone is the reason.
        let room = match bound {
            Bound::Sum { most: most @ 2.., .. } => match most.checked_sub(self.sums[constraint as usize]) {
                Some(room) if room >= self.largest_values[constraint as usize] => return Ok(()),
                Some(room) => Some(room),
                None => return Err(self.taken_before(constraint, u32::MAX).collect()),
            },
            _ => None,
        };
        self.work += 3 * length as u64;
        for at in 0..length {
            let term = self.constraints[constraint as usize].terms[at];
            let other = Literal::taken(term.choice);
            let is_rival = if bound == Bound::Agree { term.value != value } else { term.choice != taken };
            match (self.value(other), room) {
                (None, Some(room)) if term.value > room => self.assign(!other, Reason::Full(constraint)),
                (None, None) if is_rival => self.assign(!other, Reason::ExcludedBy(taken)),
                (Some(true), None) if is_rival => return Err(vec![!Literal::taken(taken), !other]),
                _ => {}
            }
        }
        Ok(())
    }

    /// Visits the clauses that watch a literal which has become false. Each gets another literal to watch or, if it
    /// has none, assigns its last one.
    fn update_watches(
        &mut self,
        failed: Literal,
        watchers: &mut Vec<(u32, Literal)>,
    ) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(&(clause, blocker)) = watchers.get(at) {
            at += 1;
            self.work += 3;
            if self.value(blocker) == Some(true) {
                continue;
            }
            let literals = &mut self.clauses[clause as usize].literals;
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            let first = literals[0];
            let value = |literal: Literal| self.values[literal.index()];
            if value(first) == Some(true) {
                watchers[at - 1].1 = first;
                continue;
            }
            let replacement =
                (2..literals.len()).find(|&replacement| value(literals[replacement]) != Some(false));
            self.work += 20 + replacement.unwrap_or(literals.len()) as u64;
            match replacement {
                Some(replacement) if value(literals[replacement]) == Some(true) => {
                    watchers[at - 1].1 = literals[replacement]
                }
                Some(replacement) => {
                    literals.swap(1, replacement);
                    self.watchers[literals[1].index()].push((clause, first));
                    at -= 1;
                    watchers.swap_remove(at);
                }
                None if value(first) == Some(false) => return Err(literals.clone()),
                None => self.assign(first, Reason::Clause(clause)),
            }
        }
        Ok(())
    }
}
