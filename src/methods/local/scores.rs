//! A set of choices that may break constraints, and what putting or lifting each choice would mend.
//!
//! Each constraint has a weight, which grows by one with every tick while it is broken. A choice's score is the
//! weighted amount by which flipping it would bring the constraints nearer to their ranges. Between two flips
//! weights and scores are straight lines in time, and are stored as such, so a tick costs nothing.

use std::ops::{AddAssign, Mul, Range, Sub};

use crate::methods::uses::{Use, Uses};
use crate::model::{Bound, Constraint, Term};

/// The work of updating a constraint, besides two units for each of its terms that changes.
const CONSTRAINT_WORK: u64 = 20;

/// A number that is `start + slope * now`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Line {
    start: i64,
    slope: i64,
}

struct Sum {
    least: i64,
    most: i64,
    sum: i64,
    weight: Line,
    /// Its places in `terms`, and the first of its places in `holders`.
    terms: Range<u32>,
    /// How many of its choices are taken.
    held: u32,
    largest_value: u32,
}

pub struct Scores {
    sums: Vec<Sum>,
    terms: Vec<Term>,
    /// For each constraint, the terms of the choices that are taken.
    holders: Vec<Term>,
    pub uses: Uses,
    /// The score of putting each choice. It means nothing for one that is taken.
    putting: Vec<Line>,
    /// The score of lifting each choice that is taken.
    lifting: Vec<Line>,
    pub taken: Roster,
    pub broken: Roster,
    pub now: i64,
    /// Work that has been done and not yet collected.
    pub work: u64,
}

impl Scores {
    /// With nothing taken. It is `None` if there are colours to agree on.
    pub fn new(choices: usize, constraints: &[Constraint]) -> Option<Self> {
        let (uses, mut sums) = (Uses::of(choices, constraints), Vec::new());
        let mut terms = Vec::with_capacity(uses.len());
        for constraint in constraints {
            let Bound::Sum { least, most } = constraint.bound else { return None };
            let start = terms.len() as u32;
            terms.extend(&constraint.terms);
            sums.push(Sum {
                least: least.into(),
                most: most.into(),
                sum: 0,
                weight: Line::default(),
                terms: start..terms.len() as u32,
                held: 0,
                largest_value: constraint.terms.iter().map(|term| term.value).max().unwrap_or(1),
            });
        }
        let mut scores = Self {
            holders: terms.clone(),
            putting: vec![Line::default(); choices],
            lifting: vec![Line::default(); choices],
            taken: Roster::new(choices),
            broken: Roster::new(sums.len()),
            now: 0,
            work: 0,
            sums,
            terms,
            uses,
        };
        scores.clear();
        Some(scores)
    }

    /// Takes nothing, and gives every constraint a weight of 1.
    pub fn clear(&mut self) {
        self.putting.fill(Line::default());
        self.taken.clear();
        self.broken.clear();
        self.work += 3 * self.terms.len() as u64;
        for (sum, at) in self.sums.iter_mut().zip(0..) {
            let slope = i64::from(sum.least > 0);
            (sum.sum, sum.held, sum.weight) = (0, 0, Line { start: 1 - slope * self.now, slope });
            self.broken.set(at, sum.least > 0);
            for term in &self.terms[sum.terms.start as usize..sum.terms.end as usize] {
                self.putting[term.choice as usize] += sum.weight * sum.relief(0, term.value.into());
            }
        }
    }

    pub fn terms(&self, constraint: u32) -> &[Term] {
        let terms = &self.sums[constraint as usize].terms;
        &self.terms[terms.start as usize..terms.end as usize]
    }

    pub fn holders(&self, constraint: u32) -> &[Term] {
        let Sum { terms, held, .. } = &self.sums[constraint as usize];
        &self.holders[terms.start as usize..][..*held as usize]
    }

    /// Whether a constraint needs more.
    pub fn is_short(&self, constraint: u32) -> bool {
        let Sum { sum, least, .. } = self.sums[constraint as usize];
        sum < least
    }

    /// Whether a choice is in a constraint that has an upper limit.
    pub fn is_limited(&self, choice: u32) -> bool {
        self.uses[choice]
            .iter()
            .any(|used| self.sums[used.constraint as usize].most < Bound::UNLIMITED.into())
    }

    /// Whether a choice could be put without taking any constraint over its limit.
    pub fn has_room(&self, choice: u32) -> bool {
        self.uses[choice].iter().all(|&Use { constraint, value }| {
            let Sum { sum, most, .. } = self.sums[constraint as usize];
            sum + i64::from(value) <= most
        })
    }

    #[inline]
    pub fn of_putting(&self, choice: u32) -> i64 {
        self.putting[choice as usize].at(self.now)
    }

    #[inline]
    pub fn of_lifting(&self, choice: u32) -> i64 {
        self.lifting[choice as usize].at(self.now)
    }

    pub fn put(&mut self, choice: u32) {
        self.taken.set(choice, true);
        let mut lifting = Line::default();
        for at in 0..self.uses[choice].len() {
            let Use { constraint, value } = self.uses[choice][at];
            self.add(constraint, value.into());
            let sum = &mut self.sums[constraint as usize];
            self.holders[(sum.terms.start + sum.held) as usize] = Term { choice, value };
            sum.held += 1;
            lifting += sum.weight * sum.relief(sum.sum, -i64::from(value));
        }
        self.lifting[choice as usize] = lifting;
    }

    pub fn lift(&mut self, choice: u32) {
        self.taken.set(choice, false);
        for at in 0..self.uses[choice].len() {
            let Use { constraint, value } = self.uses[choice][at];
            let sum = &mut self.sums[constraint as usize];
            sum.held -= 1;
            let (others, last) = self.holders[sum.terms.start as usize..].split_at_mut(sum.held as usize);
            if let Some(own) = others.iter_mut().rev().find(|holder| holder.choice == choice) {
                *own = last[0];
            }
            self.work += u64::from(sum.held / 4);
            self.add(constraint, -i64::from(value));
        }
    }

    /// Changes a constraint's sum, and with that its weight and the scores of its choices.
    #[inline(always)]
    fn add(&mut self, constraint: u32, amount: i64) {
        let sum = &mut self.sums[constraint as usize];
        let (old_sum, old_weight) = (sum.sum, sum.weight);
        sum.sum += amount;
        let slope = i64::from(sum.fault(sum.sum) > 0);
        if slope != old_weight.slope {
            sum.weight = Line { start: old_weight.at(self.now) - slope * self.now, slope };
            self.broken.set(constraint, slope == 1);
        }
        let change =
            |value: i64| sum.weight * sum.relief(sum.sum, value) - old_weight * sum.relief(old_sum, value);
        let terms = &self.terms[sum.terms.start as usize..sum.terms.end as usize];
        let holders = &self.holders[sum.terms.start as usize..][..sum.held as usize];
        self.work += CONSTRAINT_WORK;
        if sum.largest_value == 1 {
            self.work += shift(&mut self.putting, terms, change(1));
            self.work += shift(&mut self.lifting, holders, change(-1));
        } else if !sum.is_straight_between(old_sum, sum.sum) {
            terms.iter().for_each(|term| self.putting[term.choice as usize] += change(term.value.into()));
            for term in holders {
                self.lifting[term.choice as usize] += change(-i64::from(term.value));
            }
            self.work += 4 * terms.len() as u64;
        }
    }
}

/// Adds the same to the scores of all these terms' choices, and gives the work.
#[inline(always)]
fn shift(scores: &mut [Line], terms: &[Term], change: Line) -> u64 {
    if change == Line::default() {
        return 0;
    }
    terms.iter().for_each(|term| scores[term.choice as usize] += change);
    2 * terms.len() as u64
}

impl Sum {
    /// How far a sum is from the range.
    #[inline(always)]
    fn fault(&self, sum: i64) -> i64 {
        (self.least - sum).max(sum - self.most).max(0)
    }

    /// How much nearer to the range it comes by adding a value.
    #[inline(always)]
    fn relief(&self, sum: i64, value: i64) -> i64 {
        self.fault(sum) - self.fault(sum + value)
    }

    /// Whether both sums, and all between, are further from both ends of the range than any one term reaches.
    fn is_straight_between(&self, one: i64, other: i64) -> bool {
        let reach = i64::from(self.largest_value);
        let near = one.min(other) - reach..=one.max(other) + reach;
        !near.contains(&self.least) && !near.contains(&self.most)
    }
}

impl Line {
    #[inline(always)]
    fn at(self, now: i64) -> i64 {
        self.start + self.slope * now
    }
}

impl AddAssign for Line {
    #[inline(always)]
    fn add_assign(&mut self, more: Self) {
        *self = Self { start: self.start + more.start, slope: self.slope + more.slope };
    }
}

impl Sub for Line {
    type Output = Self;

    #[inline(always)]
    fn sub(self, less: Self) -> Self {
        Self { start: self.start - less.start, slope: self.slope - less.slope }
    }
}

impl Mul<i64> for Line {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i64) -> Self {
        Self { start: self.start * factor, slope: self.slope * factor }
    }
}

/// A set of small numbers that lists its members, in no order.
pub struct Roster {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl Roster {
    const ABSENT: u32 = u32::MAX;

    fn new(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![Self::ABSENT; bound] }
    }

    pub fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub fn has(&self, number: u32) -> bool {
        self.places[number as usize] != Self::ABSENT
    }

    fn clear(&mut self) {
        self.members.drain(..).for_each(|member| self.places[member as usize] = Self::ABSENT);
    }

    #[inline]
    fn set(&mut self, number: u32, is_member: bool) {
        let place = self.places[number as usize];
        if is_member && place == Self::ABSENT {
            self.places[number as usize] = self.members.len() as u32;
            self.members.push(number);
        } else if !is_member && place != Self::ABSENT {
            self.places[self.members[self.members.len() - 1] as usize] = place;
            self.members.swap_remove(place as usize);
            self.places[number as usize] = Self::ABSENT;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::methods::Dice;
    use crate::model::testing::random_model;

    #[test]
    fn scores_are_what_a_flip_would_mend_with_weights_kept_the_plain_way() {
        for seed in 0..100 {
            let (system, mut dice) = (random_model(seed).system, Dice::seed_from_u64(seed));
            let (choices, constraints) = (system.choices.len(), &system.constraints);
            let Some(mut scores) = Scores::new(choices, constraints).filter(|_| choices > 0) else {
                continue;
            };
            let (mut taken, mut weights) = (vec![false; choices], vec![1; constraints.len()]);
            let faults = |taken: &[bool]| -> Vec<i64> {
                let fault = |Constraint { bound, terms }: &Constraint| {
                    let Bound::Sum { least, most } = *bound else { unreachable!() };
                    let sum: u32 =
                        terms.iter().filter(|term| taken[term.choice as usize]).map(|term| term.value).sum();
                    i64::from(least.saturating_sub(sum) + sum.saturating_sub(most))
                };
                constraints.iter().map(fault).collect()
            };
            for _ in 0..40 {
                let choice = dice.random_range(0..choices as u32);
                let before = faults(&taken);
                taken[choice as usize] ^= true;
                let after = faults(&taken);
                let mended: i64 = (0..weights.len()).map(|at| weights[at] * (before[at] - after[at])).sum();
                if taken[choice as usize] {
                    assert_eq!(scores.of_putting(choice), mended);
                    scores.put(choice);
                } else {
                    assert_eq!(scores.of_lifting(choice), mended);
                    scores.lift(choice);
                }
                assert!((0..).zip(&after).all(|(at, &fault)| scores.broken.has(at) == (fault > 0)));
                scores.now += 1;
                weights.iter_mut().zip(after).for_each(|(weight, fault)| *weight += i64::from(fault > 0));
            }
        }
    }
}
