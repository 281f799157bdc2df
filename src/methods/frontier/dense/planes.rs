//! The counts of all the states, as flat arrays of digits.
//!
//! A *plane* has one word for each state: one digit of its count, with room to spare. A step only adds, so
//! planes go through several steps each on its own, and then carry to one another.
//! Where only the cheapest ways are counted, each word has its state's least cost above the digit.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::batch::{Batch, Block, Transfer};
use super::routes::Leg;
use crate::base::arithmetic::vectorised;
use crate::methods::frontier::request::Counts;

/// The spare bits above a digit. With fewer, carries take over a tenth of the time.
const SPARE_BITS: u32 = 17;

/// How many times the counts may be multiplied between carries. A carry leaves a digit one bit too long at most.
pub const MOST_GROWTH: u64 = 1 << (SPARE_BITS - 1);

/// The new words that are worked on together: 128 KB.
const CHUNK: usize = 1 << 14;

/// One digit's planes, by cost. Those that are left out are all zeros. The cheapest ways are filed under 0.
pub type Digit = BTreeMap<u32, Vec<u64>>;

pub struct Planes {
    /// The least first.
    pub digits: Vec<Digit>,
    /// Where the cost starts in a word, if it has one. The top bit is always clear, for signed comparisons.
    cost_shift: Option<u32>,
    /// The most states after any step.
    capacity: usize,
    spare: Vec<Vec<u64>>,
}

impl Planes {
    /// The one state at the start. `most_cost` is given if only the cheapest ways are counted.
    pub fn first(most_cost: Option<u32>, capacity: usize) -> Self {
        let cost_shift = most_cost.map(|most| (u64::from(most) + 1).leading_zeros() - 1);
        Self { digits: vec![[(0, vec![1])].into()], cost_shift, capacity, spare: Vec::new() }
    }

    fn count_bits(&self) -> u32 {
        self.cost_shift.unwrap_or(u64::BITS)
    }

    /// Takes one digit through some steps.
    pub fn advance(&mut self, digit: usize, batch: &Batch) {
        let (old, shift) = (std::mem::take(&mut self.digits[digit]), self.cost_shift);
        let all_legs = |costs: Vec<u32>, transfer: &Transfer| {
            next_costs(costs.into_iter(), transfer, transfer.legs.iter().flatten(), shift)
        };
        let costs = batch.transfers.iter().fold(old.keys().copied().collect(), all_legs);
        let mut new: Digit = costs.into_iter().map(|cost| (cost, self.plane(batch.states()))).collect();
        let mut olds: Vec<(u32, &[u64])> = old.iter().map(|(&cost, plane)| (cost, &plane[..])).collect();
        let mut news: Vec<(u32, &mut [u64])> =
            new.iter_mut().map(|(&cost, plane)| (cost, &mut plane[..])).collect();
        let share = |block @ &Block { states: [before, after], .. }| {
            let old = olds.iter_mut().filter_map(|(cost, rest)| Some((*cost, rest.split_off(..before)?)));
            let new = news.iter_mut().filter_map(|(cost, rest)| Some((*cost, rest.split_off_mut(..after)?)));
            (block, old.collect::<Vec<_>>(), new.collect::<Vec<_>>())
        };
        let shares: Vec<_> = batch.blocks.iter().map(share).collect();
        shares.into_par_iter().for_each_init(Vec::new, |spare, (block, old, new)| {
            advance_block(block.kind, &batch.transfers, &old, new, shift, spare);
        });
        self.digits[digit] = new;
        self.spare.extend(old.into_values());
    }

    /// A plane with anything in it.
    fn plane(&mut self, states: usize) -> Vec<u64> {
        let mut plane = self.spare.pop().unwrap_or_default();
        plane.reserve_exact(self.capacity - plane.len());
        plane.resize(states, 0);
        plane
    }

    /// Moves what each word has in its spare bits to the next digit.
    pub fn carry(&mut self) {
        let (count_bits, digit_bits) = (self.count_bits(), self.count_bits() - SPARE_BITS);
        let counted = u64::MAX >> (u64::BITS - count_bits);
        let spare = counted >> digit_bits << digit_bits;
        self.digits.push(Digit::new());
        for digit in (0..self.digits.len() - 1).rev() {
            let mut planes = std::mem::take(&mut self.digits[digit]);
            for (&cost, low) in &mut planes {
                let has_carry = |chunk: &[u64]| chunk.iter().fold(0, |all, word| all | word) & spare != 0;
                if !low.par_chunks(4 * CHUNK).any(has_carry) {
                    continue;
                }
                let mut high = self.digits[digit + 1].remove(&cost).unwrap_or_else(|| {
                    let mut high = self.plane(0);
                    high.extend(low.iter().map(|word| word & !counted));
                    high
                });
                low.par_chunks_mut(4 * CHUNK).zip(high.par_chunks_mut(4 * CHUNK)).for_each(|(low, high)| {
                    for (low, high) in low.iter_mut().zip(high) {
                        (*low, *high) = (*low & !spare, *high + ((*low & spare) >> digit_bits));
                    }
                });
                self.digits[digit + 1].insert(cost, high);
            }
            planes.retain(|_, plane| self.cost_shift.is_some() || plane.iter().any(|&word| word != 0));
            self.digits[digit] = planes;
        }
        self.digits.pop_if(|top| top.is_empty());
    }

    /// Nothing is open at the end, so there is at most one state.
    pub fn counts(&self) -> Counts {
        let mut counts: BTreeMap<u32, BigUint> = BTreeMap::new();
        for (planes, place) in self.digits.iter().zip(0..) {
            for (&cost, &word) in planes.iter().filter_map(|(cost, plane)| Some((cost, plane.first()?))) {
                let (cost, digit) = match self.cost_shift {
                    Some(shift) => ((word >> shift) as u32, word & ((1 << shift) - 1)),
                    None => (cost, word),
                };
                *counts.entry(cost).or_default() +=
                    BigUint::from(digit) << (place * (self.count_bits() - SPARE_BITS));
            }
        }
        counts.into_iter().collect()
    }
}

/// The costs, in order, that these legs make of some and that still matter.
fn next_costs<'a>(
    costs: impl Iterator<Item = u32>,
    transfer: &Transfer,
    legs: impl Iterator<Item = &'a (Leg, u32)>,
    cost_shift: Option<u32>,
) -> Vec<u32> {
    let steps: BTreeSet<u32> = legs.map(|&(_, cost)| if cost_shift.is_some() { 0 } else { cost }).collect();
    let next = costs.flat_map(|so_far| steps.iter().map(move |cost| so_far + cost));
    next.filter(|cost| transfer.costs.contains(cost)).collect::<BTreeSet<u32>>().into_iter().collect()
}

/// Takes one block's part of each plane through the steps. Between them it is held in `spare` lists.
fn advance_block(
    kind: usize,
    transfers: &[Transfer],
    old: &[(u32, &[u64])],
    new: Vec<(u32, &mut [u64])>,
    cost_shift: Option<u32>,
    spare: &mut Vec<Vec<u64>>,
) {
    let (mut held, mut last) = (Vec::<(u32, Vec<u64>)>::new(), Some(new));
    for (at, transfer) in transfers.iter().enumerate() {
        let between: Vec<(u32, &[u64])> = held.iter().map(|(cost, words)| (*cost, &words[..])).collect();
        let (sources, mut next) = (if at == 0 { old } else { &between }, Vec::new());
        let targets = last.take_if(|_| at + 1 == transfers.len()).unwrap_or_else(|| {
            for cost in next_costs(
                sources.iter().map(|&(cost, _)| cost),
                transfer,
                transfer.legs[kind].iter(),
                cost_shift,
            ) {
                let mut words = spare.pop().unwrap_or_default();
                words.resize(transfer.states[kind], 0);
                next.push((cost, words));
            }
            next.iter_mut().map(|(cost, words)| (*cost, &mut words[..])).collect()
        });
        for (cost, words) in targets {
            let fill = |(at, chunk)| fill(chunk, at * CHUNK, cost, transfer, kind, sources, cost_shift);
            if words.len() > 4 * CHUNK {
                words.par_chunks_mut(CHUNK).enumerate().for_each(fill);
            } else {
                fill((0, words));
            }
        }
        spare.extend(std::mem::replace(&mut held, next).into_iter().map(|(_, words)| words));
    }
}

/// Works out the new words of one cost, from the number `first` on.
fn fill(
    new: &mut [u64],
    first: usize,
    new_cost: u32,
    transfer: &Transfer,
    kind: usize,
    sources: &[(u32, &[u64])],
    cost_shift: Option<u32>,
) {
    let (routes, legs) = (&transfer.routes, &transfer.legs[kind]);
    let source = |cost: u32| Some(sources[sources.binary_search_by_key(&cost, |&(own, _)| own).ok()?].1);
    vectorised(
        #[inline(always)]
        || {
            let Some(shift) = cost_shift else {
                new.fill(0);
                for &(leg, cost) in legs {
                    if let Some(old) = new_cost.checked_sub(cost).and_then(source) {
                        routes.follow(leg, old, new, first, |known, more| known + more);
                    }
                }
                return;
            };
            let digit = (1 << shift) - 1;
            new.fill(u64::MAX >> 1 & !digit);
            for &(leg, cost) in legs {
                let price = u64::from(cost) << shift;
                let cheapest = |known: u64, more: u64| {
                    let (more, is_as_dear) = (more + price, (known ^ (more + price)) & !digit == 0);
                    if is_as_dear { known + (more & digit) } else { (known as i64).min(more as i64) as u64 }
                };
                routes.follow(leg, source(0).unwrap_or_default(), new, first, cheapest);
            }
        },
    );
}
