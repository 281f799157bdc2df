//! The end of a folded sweep: the sum, over the states, of the ways to reach one times the ways to go on from it.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::planes::{Planes, union};
use super::word::Word;
use super::workers::{Job, Workers};
use crate::base::arithmetic::vectorised;
use crate::base::inlined::{InlineArray, InlineIterator};
use crate::base::parallel::lock;
use crate::methods::budget::{Attempt, Budget};

/// The products that a thread works out at a time, which take about a millisecond.
const PRODUCTS_A_JOB: usize = 1 << 22;

/// The jobs that each thread has between looks at the control. At each look, a thread idles for about half a job.
const JOBS_A_THREAD: usize = 32;

/// The pairing takes this many states at a time, so that their words in all the planes stay in the cache.
const STATES_AT_ONCE: usize = 1 << 9;

/// After a carry, no digit has more than twice this many bits.
const HALF_DIGIT: u32 = 24;

/// The counts by cost.
pub type Totals = BTreeMap<u32, BigUint>;

/// Two sets of planes, which have the same states and have been carried.
pub struct Pairing<'a> {
    pub planes: [&'a Planes; 2],
    /// The sums of two costs that matter.
    pub wanted: RangeInclusive<u32>,
    /// Whether two costs give the same product in either order, as they do if nothing between the halves has a cost.
    pub is_symmetric: bool,
}

impl Pairing<'_> {
    /// Adds its products to the totals. Where only the cheapest ways are counted, only the first total is whole.
    /// `report` is told the share that is done.
    pub async fn add_to(
        &self,
        totals: &mut Totals,
        workers: &mut Workers,
        report: &dyn Fn(f64),
        budget: &Budget<'_>,
    ) -> Attempt<()> {
        let pairs = (self.planes[0].len() * self.planes[1].len()).max(1);
        let states = self.planes[0].states;
        let each = (PRODUCTS_A_JOB / pairs).clamp(STATES_AT_ONCE, 128 * STATES_AT_ONCE);
        let totals = &Mutex::new(totals);
        let firsts = Vec::from_iter((0..states).step_by(each));
        for firsts in firsts.chunks(JOBS_A_THREAD * budget.threads.get()) {
            let mut jobs: Vec<Job> = Vec::new();
            for &first in firsts {
                jobs.push(Box::new(move |_| self.add_products(first..states.min(first + each), totals)));
            }
            workers.run(jobs);
            report(firsts[0] as f64 / states as f64);
            // A product takes about a quarter of a unit.
            budget.spend((pairs * each.min(states) * firsts.len() / budget.threads.get() / 4) as u64).await?;
        }
        Ok(())
    }

    /// How many times the product of two costs counts.
    fn copies(&self, cost: u32, more: u32) -> u128 {
        match cost.cmp(&more) {
            _ if !self.wanted.contains(&(cost + more)) => 0,
            Ordering::Less if self.is_symmetric => 2,
            Ordering::Greater if self.is_symmetric => 0,
            _ => 1,
        }
    }

    /// Adds the products of some of the states to the totals.
    fn add_products(&self, states: Range<usize>, totals: &Mutex<&mut Totals>) {
        let word = self.planes[0].word;
        let least = if word.has_cost() { least_cost(self.planes, states.clone()) } else { None };
        let places = self.planes[0].digits() + self.planes[1].digits();
        // By cost and by place. A product has at most 96 bits, so the sums of one job cannot overflow.
        let mut sums: FxHashMap<u32, Vec<u128>> = FxHashMap::default();
        for first in states.clone().step_by(STATES_AT_ONCE) {
            let some = first..states.end.min(first + STATES_AT_ONCE);
            let [ones, others] = self.planes.map(|planes| factors(planes, some.clone()));
            for one in &ones {
                for other in &others {
                    if let copies @ 1.. = self.copies(one.cost, other.cost) {
                        let product = match least {
                            Some(least) => dot_of_cheapest(one.words, other.words, word, least),
                            None => dot(one, other),
                        };
                        let cost = least.unwrap_or(one.cost + other.cost);
                        sums.entry(cost).or_insert_with(|| vec![0; places])[one.place + other.place] +=
                            copies * product;
                    }
                }
            }
        }
        for (cost, sums) in sums {
            let number =
                sums.into_iter().rfold(BigUint::ZERO, |higher, sum| (higher << word.digit_bits()) + sum);
            *lock(totals).entry(cost).or_default() += number;
        }
    }
}

/// The words that a few states have in one plane.
struct Factor<'a> {
    cost: u32,
    /// The plane's place among the digits of its cost.
    place: usize,
    words: &'a [u64],
    /// Whether every word fits in half a digit, as is common in the top digit.
    is_short: bool,
}

/// The factors of these states, without those that are all zero.
fn factors(planes: &Planes, states: Range<usize>) -> Vec<Factor<'_>> {
    let mut factors = Vec::new();
    for (cost, place, words) in planes.iter() {
        let words = &words[states.clone()];
        if let bits @ 1.. = union(words) {
            factors.push(Factor { cost, place, words, is_short: bits >> HALF_DIGIT == 0 });
        }
    }
    factors
}

/// The sum of the products of two factors' words.
fn dot(one: &Factor, other: &Factor) -> u128 {
    match (one.is_short, other.is_short) {
        (true, true) => dot_by_halves::<true, true>(one.words, other.words),
        (true, false) => dot_by_halves::<true, false>(one.words, other.words),
        (false, true) => dot_by_halves::<true, false>(other.words, one.words),
        (false, false) => dot_by_halves::<false, false>(one.words, other.words),
    }
}

/// Vectors multiply only 32-bit numbers, so each digit is taken in two halves. A short factor's upper half is zero,
/// so those products compile away.
fn dot_by_halves<const ARE_ONES_SHORT: bool, const ARE_OTHERS_SHORT: bool>(
    ones: &[u64],
    others: &[u64],
) -> u128 {
    let halves = |digit: u64, is_short: bool| {
        let halves =
            if is_short { [digit, 0] } else { [digit & ((1 << HALF_DIGIT) - 1), digit >> HALF_DIGIT] };
        halves.map_inline(|half| u64::from(half as u32))
    };
    let [low, middle, high] = vectorised(
        #[inline(always)]
        || {
            let mut sums = [0u64; 3];
            for at in 0..ones.len().min(others.len()) {
                let one = halves(ones[at], ARE_ONES_SHORT);
                let other = halves(others[at], ARE_OTHERS_SHORT);
                sums[0] += one[0] * other[0];
                sums[1] += one[0] * other[1] + one[1] * other[0];
                sums[2] += one[1] * other[1];
            }
            sums
        },
    );
    u128::from(low) + (u128::from(middle) << HALF_DIGIT) + (u128::from(high) << (2 * HALF_DIGIT))
}

/// The same as [`dot`] for words that have costs. It takes only the pairs whose costs add up to the `least`.
fn dot_of_cheapest(ones: &[u64], others: &[u64], word: Word, least: u32) -> u128 {
    let digit = |own: u64| u128::from(own & word.count_mask());
    let mut sum = 0;
    for (&one, &other) in ones.iter().zip_inline(others) {
        if word.cost(one) + word.cost(other) == least {
            sum += digit(one) * digit(other);
        }
    }
    sum
}

/// The least cost of a solution through any of these states, for words that have costs.
fn least_cost(planes: [&Planes; 2], states: Range<usize>) -> Option<u32> {
    let word = planes[0].word;
    let (.., ones) = planes[0].iter().next()?;
    let (.., others) = planes[1].iter().next()?;
    states.map(|state| word.cost(ones[state]) + word.cost(others[state])).min()
}
