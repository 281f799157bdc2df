//! The state of a local search: a set of choices that may violate constraints, and the score of flipping each choice.
//!
//! Each constraint has a weight, which grows by one at every step while it is violated. A choice's score is the
//! weighted amount by which flipping it would bring the constraints nearer to their ranges.
//!
//! Between two flips, every weight and score is a linear function of time. They are stored in that form, so advancing
//! the clock updates them all at no cost.

use std::ops::{AddAssign, Mul, Range, Sub};

use crate::methods::uses::{Use, Uses};
use crate::model::{Bound, Constraint, Term};

/// The work of updating a constraint, besides two units for each of its terms that changes.
const CONSTRAINT_WORK: u64 = 20;

/// A number that is `start + slope * now`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Linear {
    start: i64,
    slope: i64,
}

/// The state of one constraint.
struct SumState {
    least: i64,
    most: i64,
    sum: i64,
    weight: Linear,
    /// Its range in [`Scores::terms`]. Its taken terms start at the same index in [`Scores::taken_terms`].
    terms: Range<u32>,
    /// How many of its choices are taken.
    taken_count: u32,
    largest_value: u32,
}

pub struct Scores {
    sums: Vec<SumState>,
    terms: Vec<Term>,
    /// For each constraint, the terms of the choices that are taken.
    taken_terms: Vec<Term>,
    pub uses: Uses,
    /// The score of adding each choice. It means nothing for one that is taken.
    adding: Vec<Linear>,
    /// The score of removing each choice that is taken.
    removing: Vec<Linear>,
    pub taken: SparseSet,
    pub violated: SparseSet,
    /// The number of steps so far.
    pub now: i64,
    /// Work that has been done and not yet collected.
    pub work: u64,
}

impl Scores {
    /// The state with nothing taken. Returns `None` if any constraint is not a sum.
    pub fn new(choices: usize, constraints: &[Constraint]) -> Option<Self> {
        let uses = Uses::of(choices, constraints);
        let mut sums = Vec::new();
        let mut terms = Vec::with_capacity(uses.len());
        for constraint in constraints {
            let Bound::Sum { least, most } = constraint.bound else { return None };
            let start = terms.len() as u32;
            terms.extend(&constraint.terms);
            sums.push(SumState {
                least: least.into(),
                most: most.into(),
                sum: 0,
                weight: Linear::default(),
                terms: start..terms.len() as u32,
                taken_count: 0,
                largest_value: constraint.terms.iter().map(|term| term.value).max().unwrap_or(1),
            });
        }
        let mut scores = Self {
            taken_terms: terms.clone(),
            adding: vec![Linear::default(); choices],
            removing: vec![Linear::default(); choices],
            taken: SparseSet::new(choices),
            violated: SparseSet::new(sums.len()),
            now: 0,
            work: 0,
            sums,
            terms,
            uses,
        };
        scores.clear();
        Some(scores)
    }

    /// Removes every choice, and resets every weight to 1.
    pub fn clear(&mut self) {
        self.adding.fill(Linear::default());
        self.taken.clear();
        self.violated.clear();
        self.work += 3 * self.terms.len() as u64;
        for (sum, at) in self.sums.iter_mut().zip(0..) {
            let slope = i64::from(sum.least > 0);
            sum.sum = 0;
            sum.taken_count = 0;
            sum.weight = Linear { start: 1 - slope * self.now, slope };
            self.violated.set(at, sum.least > 0);
            for term in &self.terms[sum.terms.start as usize..sum.terms.end as usize] {
                self.adding[term.choice as usize] += sum.weight * sum.improvement(0, term.value.into());
            }
        }
    }

    pub fn terms(&self, constraint: u32) -> &[Term] {
        let terms = &self.sums[constraint as usize].terms;
        &self.terms[terms.start as usize..terms.end as usize]
    }

    pub fn taken_terms(&self, constraint: u32) -> &[Term] {
        let SumState { terms, taken_count, .. } = &self.sums[constraint as usize];
        &self.taken_terms[terms.start as usize..][..*taken_count as usize]
    }

    /// Whether a constraint's sum is below its range.
    pub fn is_short(&self, constraint: u32) -> bool {
        let SumState { sum, least, .. } = self.sums[constraint as usize];
        sum < least
    }

    /// Whether a choice is in a constraint that has an upper limit.
    pub fn is_limited(&self, choice: u32) -> bool {
        self.uses[choice]
            .iter()
            .any(|used| self.sums[used.constraint as usize].most < Bound::UNLIMITED.into())
    }

    /// Whether a choice could be added without taking any constraint over its limit.
    pub fn has_room(&self, choice: u32) -> bool {
        self.uses[choice].iter().all(|&Use { constraint, value }| {
            let SumState { sum, most, .. } = self.sums[constraint as usize];
            sum + i64::from(value) <= most
        })
    }

    #[inline]
    pub fn of_adding(&self, choice: u32) -> i64 {
        self.adding[choice as usize].at(self.now)
    }

    #[inline]
    pub fn of_removing(&self, choice: u32) -> i64 {
        self.removing[choice as usize].at(self.now)
    }

    pub fn add(&mut self, choice: u32) {
        self.taken.set(choice, true);
        let mut removing = Linear::default();
        for at in 0..self.uses[choice].len() {
            let Use { constraint, value } = self.uses[choice][at];
            self.change_sum(constraint, value.into());
            let sum = &mut self.sums[constraint as usize];
            self.taken_terms[(sum.terms.start + sum.taken_count) as usize] = Term { choice, value };
            sum.taken_count += 1;
            removing += sum.weight * sum.improvement(sum.sum, -i64::from(value));
        }
        self.removing[choice as usize] = removing;
    }

    pub fn remove(&mut self, choice: u32) {
        self.taken.set(choice, false);
        for at in 0..self.uses[choice].len() {
            let Use { constraint, value } = self.uses[choice][at];
            let sum = &mut self.sums[constraint as usize];
            sum.taken_count -= 1;
            let (others, last) =
                self.taken_terms[sum.terms.start as usize..].split_at_mut(sum.taken_count as usize);
            if let Some(own) = others.iter_mut().rev().find(|holder| holder.choice == choice) {
                *own = last[0];
            }
            self.work += u64::from(sum.taken_count / 4);
            self.change_sum(constraint, -i64::from(value));
        }
    }

    /// Changes a constraint's sum, and with that its weight and the scores of its choices.
    #[inline(always)]
    fn change_sum(&mut self, constraint: u32, amount: i64) {
        let sum = &mut self.sums[constraint as usize];
        let old_sum = sum.sum;
        let old_weight = sum.weight;
        sum.sum += amount;
        let slope = i64::from(sum.violation(sum.sum) > 0);
        if slope != old_weight.slope {
            sum.weight = Linear { start: old_weight.at(self.now) - slope * self.now, slope };
            self.violated.set(constraint, slope == 1);
        }
        let change = |value: i64| {
            sum.weight * sum.improvement(sum.sum, value) - old_weight * sum.improvement(old_sum, value)
        };
        let terms = &self.terms[sum.terms.start as usize..sum.terms.end as usize];
        let taken_terms = &self.taken_terms[sum.terms.start as usize..][..sum.taken_count as usize];
        self.work += CONSTRAINT_WORK;
        if sum.largest_value == 1 {
            self.work += shift(&mut self.adding, terms, change(1));
            self.work += shift(&mut self.removing, taken_terms, change(-1));
        } else if !sum.is_linear_between(old_sum, sum.sum) {
            for term in terms.iter() {
                self.adding[term.choice as usize] += change(term.value.into());
            }
            for term in taken_terms {
                self.removing[term.choice as usize] += change(-i64::from(term.value));
            }
            self.work += 4 * terms.len() as u64;
        }
    }
}

/// Adds `change` to the score of each term's choice, and returns the work done.
#[inline(always)]
fn shift(scores: &mut [Linear], terms: &[Term], change: Linear) -> u64 {
    if change == Linear::default() {
        return 0;
    }
    for term in terms.iter() {
        scores[term.choice as usize] += change;
    }
    2 * terms.len() as u64
}

impl SumState {
    /// How far a sum is from the range.
    #[inline(always)]
    fn violation(&self, sum: i64) -> i64 {
        (self.least - sum).max(sum - self.most).max(0)
    }

    /// How much nearer to the range it comes by adding a value.
    #[inline(always)]
    fn improvement(&self, sum: i64, value: i64) -> i64 {
        self.violation(sum) - self.violation(sum + value)
    }

    /// Whether no single flip could cross an end of the range, from either sum or any between. If so, moving from one
    /// sum to the other changes no score.
    fn is_linear_between(&self, one: i64, other: i64) -> bool {
        let reach = i64::from(self.largest_value);
        let near = one.min(other) - reach..=one.max(other) + reach;
        !near.contains(&self.least) && !near.contains(&self.most)
    }
}

impl Linear {
    #[inline(always)]
    fn at(self, now: i64) -> i64 {
        self.start + self.slope * now
    }
}

impl AddAssign for Linear {
    #[inline(always)]
    fn add_assign(&mut self, more: Self) {
        *self = Self { start: self.start + more.start, slope: self.slope + more.slope };
    }
}

impl Sub for Linear {
    type Output = Self;

    #[inline(always)]
    fn sub(self, less: Self) -> Self {
        Self { start: self.start - less.start, slope: self.slope - less.slope }
    }
}

impl Mul<i64> for Linear {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i64) -> Self {
        Self { start: self.start * factor, slope: self.slope * factor }
    }
}

/// A set of small numbers with constant-time insertion and removal, whose members can be listed in no fixed order.
pub struct SparseSet {
    members: Vec<u32>,
    places: Vec<u32>,
}

impl SparseSet {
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
        for member in self.members.drain(..) {
            self.places[member as usize] = Self::ABSENT;
        }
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
            let system = random_model(seed).system;
            let mut dice = Dice::seed_from_u64(seed);
            let choices = system.choices.len();
            let constraints = &system.constraints;
            let Some(mut scores) = Scores::new(choices, constraints).filter(|_| choices > 0) else {
                continue;
            };
            let mut taken = vec![false; choices];
            let mut weights = vec![1; constraints.len()];
            let violations = |taken: &[bool]| -> Vec<i64> {
                let violation = |Constraint { bound, terms }: &Constraint| {
                    let Bound::Sum { least, most } = *bound else { unreachable!() };
                    let sum: u32 =
                        terms.iter().filter(|term| taken[term.choice as usize]).map(|term| term.value).sum();
                    i64::from(least.saturating_sub(sum) + sum.saturating_sub(most))
                };
                constraints.iter().map(violation).collect()
            };
            for _ in 0..40 {
                let choice = dice.random_range(0..choices as u32);
                let before = violations(&taken);
                taken[choice as usize] ^= true;
                let after = violations(&taken);
                let repaired: i64 = (0..weights.len()).map(|at| weights[at] * (before[at] - after[at])).sum();
                if taken[choice as usize] {
                    assert_eq!(scores.of_adding(choice), repaired);
                    scores.add(choice);
                } else {
                    assert_eq!(scores.of_removing(choice), repaired);
                    scores.remove(choice);
                }
                assert!((0..).zip(&after).all(|(at, &violation)| scores.violated.has(at) == (violation > 0)));
                scores.now += 1;
                for (weight, violation) in weights.iter_mut().zip(after) {
                    *weight += i64::from(violation > 0);
                }
            }
        }
    }
}
