//! The choices that are settled so far, each with its reason, and all that follows from them.
//!
//! That a need is met is a clause, as is each lesson that the search has learnt; a clause is looked at only when
//! one of its two *watched* literals fails. Upper limits and colours are followed straight from their constraints.

use std::ops::Not;

use crate::base::sorting::Arrange;
use crate::methods::uses::{Use, Uses};
use crate::model::{Bound, Constraint};

/// "This choice is taken", or "is not".
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub const fn taken(choice: u32) -> Self {
        Self(2 * choice)
    }

    pub const fn choice(self) -> usize {
        (self.0 / 2) as usize
    }

    pub const fn is_taking(self) -> bool {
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

#[derive(Clone, Copy)]
pub enum Reason {
    Decided,
    /// This choice is taken, and excludes it.
    Rival(u32),
    /// The choices that were taken before it leave no room in this constraint.
    Full(u32),
    /// It is the first literal of this clause, and the rest have failed.
    Clause(u32),
}

/// How a choice came to be settled.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The number of decisions that had been made.
    pub level: u32,
    pub reason: Reason,
    place: u32,
}

/// One of its literals must hold. The first two are watched.
pub struct Clause {
    pub literals: Vec<Literal>,
    /// Over how many levels its literals lay when it was learnt. Few is good, and a need has 0.
    pub glue: u32,
}

/// Literals that have all failed, though one must hold.
pub type Conflict = Vec<Literal>;

pub struct Trail {
    pub constraints: Vec<Constraint>,
    pub uses: Uses,
    /// The values of the taken choices in each constraint that is a sum.
    pub sums: Vec<u32>,
    largest_values: Vec<u32>,
    pub clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it, each with another of its literals, which may save a look.
    watchers: Vec<Vec<(u32, Literal)>>,
    /// For each literal.
    values: Vec<Option<bool>>,
    pub entries: Vec<Entry>,
    /// The literals that hold, in the order of their settling.
    pub settled: Vec<Literal>,
    /// The places of the decisions among them.
    pub decisions: Vec<usize>,
    /// How many of them have been followed up.
    followed: usize,
    /// Whether each choice was taken when it was last settled.
    pub was_taken: Vec<bool>,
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
            entries: vec![Entry { level: 0, reason: Reason::Decided, place: 0 }; choices],
            settled: Vec::new(),
            decisions: Vec::new(),
            followed: 0,
            was_taken: vec![false; choices],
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
        self.entries[literal.choice()].level
    }

    /// Adds a clause of at least two literals, and gives its number.
    pub fn add(&mut self, clause: Clause) -> u32 {
        let (number, first, second) = (self.clauses.len() as u32, clause.literals[0], clause.literals[1]);
        self.watchers[first.index()].push((number, second));
        self.watchers[second.index()].push((number, first));
        self.clauses.push(clause);
        number
    }

    /// Keeps so many clauses: those with the least glue, and then the newest. No decision may stand.
    pub fn keep_clauses(&mut self, number: usize) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.arrange_by_key(|clause| clause.glue);
        clauses.truncate(number);
        self.watchers.iter_mut().for_each(Vec::clear);
        clauses.into_iter().rev().for_each(|clause| _ = self.add(clause));
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.settled.len());
        self.settle(literal, Reason::Decided);
    }

    #[inline]
    pub fn settle(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (Some(true), Some(false));
        self.entries[literal.choice()] =
            Entry { level: self.decisions.len() as u32, reason, place: self.settled.len() as u32 };
        self.settled.push(literal);
        if literal.is_taking() {
            for &Use { constraint, value } in &self.uses[literal.choice() as u32] {
                self.sums[constraint as usize] = self.sums[constraint as usize].wrapping_add(value);
            }
        }
    }

    /// Takes back all but so many decisions.
    pub fn go_back(&mut self, level: u32) {
        let Some(&place) = self.decisions.get(level as usize) else { return };
        for literal in self.settled.drain(place..) {
            (self.values[literal.index()], self.values[(!literal).index()]) = (None, None);
            self.was_taken[literal.choice()] = literal.is_taking();
            if literal.is_taking() {
                for &Use { constraint, value } in &self.uses[literal.choice() as u32] {
                    self.sums[constraint as usize] = self.sums[constraint as usize].wrapping_sub(value);
                }
            }
        }
        self.decisions.truncate(level as usize);
        self.followed = place;
    }

    /// Whether all the literals whose failure settled a choice pass a test. None did for a decision.
    #[inline]
    pub fn all_causes(&self, choice: usize, mut test: impl FnMut(Literal) -> bool) -> bool {
        let Entry { reason, place, .. } = self.entries[choice];
        match reason {
            Reason::Decided => false,
            Reason::Rival(rival) => test(!Literal::taken(rival)),
            Reason::Full(constraint) => self.holders_before(constraint, place).all(test),
            Reason::Clause(clause) => self.clauses[clause as usize].literals[1..].iter().copied().all(test),
        }
    }

    /// The failed literals that say of a constraint's taken choices that they are not.
    fn holders_before(&self, constraint: u32, place: u32) -> impl Iterator<Item = Literal> {
        let all = self.constraints[constraint as usize].terms.iter().map(|term| !Literal::taken(term.choice));
        all.filter(move |&literal| {
            self.value(literal) == Some(false) && self.entries[literal.choice()].place < place
        })
    }

    /// Settles all that follows.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.settled.get(self.followed) {
            self.followed += 1;
            self.work += 15;
            if literal.is_taking() {
                let choice = literal.choice() as u32;
                (0..self.uses[choice].len())
                    .try_for_each(|at| self.exclude(choice, self.uses[choice][at]))?;
            }
            if !self.watchers[(!literal).index()].is_empty() {
                let mut watchers = std::mem::take(&mut self.watchers[(!literal).index()]);
                let outcome = self.rewatch(!literal, &mut watchers);
                self.watchers[(!literal).index()] = watchers;
                outcome?;
            }
        }
        Ok(())
    }

    /// Rules out what one constraint no longer has room for, now that a choice is taken.
    fn exclude(&mut self, taken: u32, Use { constraint, value }: Use) -> Result<(), Conflict> {
        let Constraint { bound, terms } = &self.constraints[constraint as usize];
        let (bound, length) = (*bound, terms.len());
        let room = match bound {
            Bound::Sum { most: most @ 2.., .. } => match most.checked_sub(self.sums[constraint as usize]) {
                Some(room) if room >= self.largest_values[constraint as usize] => return Ok(()),
                Some(room) => Some(room),
                None => return Err(self.holders_before(constraint, u32::MAX).collect()),
            },
            _ => None,
        };
        self.work += 3 * length as u64;
        for at in 0..length {
            let term = self.constraints[constraint as usize].terms[at];
            let other = Literal::taken(term.choice);
            let is_rival = if bound == Bound::Agree { term.value != value } else { term.choice != taken };
            match (self.value(other), room) {
                (None, Some(room)) if term.value > room => self.settle(!other, Reason::Full(constraint)),
                (None, None) if is_rival => self.settle(!other, Reason::Rival(taken)),
                (Some(true), None) if is_rival => return Err(vec![!Literal::taken(taken), !other]),
                _ => {}
            }
        }
        Ok(())
    }

    /// Finds each clause that watched a failed literal another to watch, or else settles its last.
    fn rewatch(&mut self, failed: Literal, watchers: &mut Vec<(u32, Literal)>) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(&(clause, hint)) = watchers.get(at) {
            at += 1;
            self.work += 3;
            if self.value(hint) == Some(true) {
                continue;
            }
            let literals = &mut self.clauses[clause as usize].literals;
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            let (first, value) = (literals[0], |literal: Literal| self.values[literal.index()]);
            if value(first) == Some(true) {
                watchers[at - 1].1 = first;
                continue;
            }
            let spare = (2..literals.len()).find(|&spare| value(literals[spare]) != Some(false));
            self.work += 20 + spare.unwrap_or(literals.len()) as u64;
            match spare {
                Some(spare) if value(literals[spare]) == Some(true) => watchers[at - 1].1 = literals[spare],
                Some(spare) => {
                    literals.swap(1, spare);
                    self.watchers[literals[1].index()].push((clause, first));
                    at -= 1;
                    watchers.swap_remove(at);
                }
                None if value(first) == Some(false) => return Err(literals.clone()),
                None => self.settle(first, Reason::Clause(clause)),
            }
        }
        Ok(())
    }
}
