//! The counts of all the states, as flat arrays of digits.
//!
//! A *plane* has one [`Word`] for each state: one digit of the number of ways to reach it at one cost.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::batch::{Batch, Sizes};
use super::kernel::Kernel;
use super::schedule::Schedule;
use super::word::Word;
use super::workers::{Job, Workers};
use crate::base::arithmetic::vectorised;
use crate::base::inlined::InlineIterator;

/// The states whose digits are carried together, in the cache.
const CARRIED_AT_ONCE: usize = 1 << 13;

/// A thread takes about this many words at a time.
const WORDS_A_JOB: usize = 1 << 16;

/// It has room for the most states after any step, and the words past the present ones mean nothing.
pub type Plane = Vec<u64>;

pub struct Planes {
    /// The digits of each cost, the least first. A cost that is left out has no ways. Where only the cheapest ways are
    /// counted, they are filed under 0.
    pub by_cost: BTreeMap<u32, Vec<Plane>>,
    pub states: usize,
    pub word: Word,
}

/// The planes that are not in use, and the threads.
pub struct Workshop {
    /// The words in a plane.
    capacity: usize,
    spare: Vec<Plane>,
    pub workers: Workers,
}

impl Workshop {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, spare: Vec::new(), workers: Workers::new() }
    }

    /// A plane with anything in it.
    fn plane(&mut self) -> Plane {
        self.spare.pop().unwrap_or_else(|| vec![0; self.capacity])
    }

    pub fn plane_of(&mut self, words: &[u64]) -> Plane {
        let mut plane = self.plane();
        plane[..words.len()].copy_from_slice(words);
        plane
    }

    pub fn recycle(&mut self, planes: Planes) {
        self.spare.extend(planes.by_cost.into_values().flatten());
    }
}

impl Planes {
    pub fn len(&self) -> usize {
        self.by_cost.values().map(Vec::len).sum()
    }

    pub fn digits(&self) -> usize {
        self.by_cost.values().map(Vec::len).max().unwrap_or(0)
    }

    /// Each plane's cost, its place among the digits, and its words.
    pub fn iter(&self) -> impl Iterator<Item = (u32, usize, &[u64])> {
        self.by_cost.iter().flat_map(move |(&cost, digits)| {
            digits.iter().enumerate().map(move |(place, plane)| (cost, place, &plane[..self.states]))
        })
    }

    /// A copy of the planes of some costs.
    pub fn copy(&self, costs: &[u32], workshop: &mut Workshop) -> Self {
        let mut by_cost: BTreeMap<u32, Vec<Plane>> = BTreeMap::new();
        for &cost in costs {
            by_cost.insert(cost, self.by_cost[&cost].iter().map(|_| workshop.plane()).collect());
        }
        let mut jobs: Vec<Job> = Vec::new();
        for (cost, digits) in &mut by_cost {
            for (copy, plane) in digits.iter_mut().zip(&self.by_cost[cost]) {
                for (copy, words) in
                    copy[..self.states].chunks_mut(WORDS_A_JOB).zip(plane.chunks(WORDS_A_JOB))
                {
                    jobs.push(Box::new(|_| copy.copy_from_slice(&words[..copy.len()])));
                }
            }
        }
        workshop.workers.run(jobs);
        Self { by_cost, ..*self }
    }

    /// Takes the planes apart into their digits, the least first.
    pub fn take_digits(&mut self) -> Vec<Digit> {
        let mut digits: Vec<Digit> = (0..self.digits()).map(|_| Digit::default()).collect();
        for (cost, planes) in std::mem::take(&mut self.by_cost) {
            for (digit, plane) in digits.iter_mut().zip(planes) {
                digit.costs.push(cost);
                digit.planes.push(plane);
            }
        }
        digits
    }

    /// Puts back the next digit. A cost that has it also has all the digits below, since the same steps led there.
    pub fn push_digit(&mut self, digit: Digit) {
        for (cost, plane) in digit.costs.into_iter().zip(digit.planes) {
            self.by_cost.entry(cost).or_default().push(plane);
        }
    }

    /// Drops the costs that have no ways, and says for each of the others whether it needs one more digit.
    pub fn survey(&mut self, workshop: &mut Workshop) -> Vec<bool> {
        let Self { states, word, .. } = *self;
        let has_ways = |plane: &Plane| plane[..states].iter().any(|&own| own & word.count_mask() != 0);
        for (_, digits) in self.by_cost.extract_if(.., |_, digits| !digits.iter().any(has_ways)) {
            workshop.spare.extend(digits);
        }
        let are_full: Vec<AtomicBool> = self.by_cost.keys().map(|_| false.into()).collect();
        let mut jobs: Vec<Job> = Vec::new();
        for (digits, is_full) in self.by_cost.values().zip(&are_full) {
            for words in digits[digits.len() - 1][..states].chunks(WORDS_A_JOB) {
                jobs.push(Box::new(move |_| {
                    if !is_full.load(Relaxed) && union(words) & word.spare_mask() != 0 {
                        is_full.store(true, Relaxed);
                    }
                }));
            }
        }
        workshop.workers.run(jobs);
        are_full.into_iter().map(AtomicBool::into_inner).collect()
    }

    /// Moves what each word has in its spare bits to the next digit. `are_full` is from [`Planes::survey`].
    pub fn carry(&mut self, are_full: &[bool], workshop: &mut Workshop) {
        let Self { states, word, .. } = *self;
        let mut jobs: Vec<Job> = Vec::new();
        for (digits, &is_full) in self.by_cost.values_mut().zip(are_full) {
            if is_full {
                digits.push(workshop.plane());
            } else if digits.len() == 1 {
                continue;
            }
            let mut rests: Vec<&mut [u64]> = digits.iter_mut().map(|plane| &mut plane[..states]).collect();
            while !rests[0].is_empty() {
                let mut chunks = Vec::new();
                split_off_each(&mut rests, CARRIED_AT_ONCE, &mut chunks);
                jobs.push(Box::new(move |_| carry(&mut chunks, is_full, word)));
            }
        }
        workshop.workers.run(jobs);
    }
}

/// One digit's planes.
#[derive(Default)]
pub struct Digit {
    /// In order.
    pub costs: Vec<u32>,
    planes: Vec<Plane>,
}

impl Digit {
    /// How it goes through the steps of a batch. `wanted` gives the costs that matter after each step.
    pub fn schedule(
        &self,
        batch: &Batch,
        word: Word,
        wanted: &[RangeInclusive<u32>],
        sizes: Sizes,
    ) -> Schedule {
        let mut all = vec![self.costs.clone()];
        let mut most_added = Vec::new();
        for (transfer, wanted) in batch.transfers.iter().zip(wanted) {
            let added = if word.has_cost() { &[0] } else { &transfer.costs[..] };
            most_added.push(added.last().copied().unwrap_or(0));
            let mut costs = Vec::new();
            for so_far in &all[all.len() - 1] {
                costs.extend(added.iter().map(|cost| so_far + cost).filter(|cost| wanted.contains(cost)));
            }
            costs.sort_unstable();
            costs.dedup();
            all.push(costs);
        }
        Schedule::new(all, &most_added, sizes.cached_words() / batch.buffer_words().max(1))
    }

    /// Takes it through a batch.
    pub fn advance(&mut self, batch: &Batch, word: Word, schedule: &Schedule, workshop: &mut Workshop) {
        self.costs = schedule.new_costs().to_vec();
        let new = self.costs.iter().map(|_| workshop.plane()).collect();
        let old = std::mem::replace(&mut self.planes, new);
        let kernel = &Kernel { batch, word, schedule, old: old.iter().map(Vec::as_slice).collect() };
        let mut rests: Vec<&mut [u64]> = self.planes.iter_mut().map(Vec::as_mut_slice).collect();
        let mut pieces: Vec<Vec<&mut [u64]>> = batch.panels.list.iter().map(|_| Vec::new()).collect();
        for &[panel, length] in &batch.panels.pieces {
            split_off_each(&mut rests, length, &mut pieces[panel]);
        }
        let mut jobs: Vec<Job> = Vec::new();
        for (panel, mut pieces) in batch.panels.list.iter().zip(pieces) {
            jobs.push(Box::new(move |scratch| kernel.fill(panel, &mut pieces, scratch)));
        }
        workshop.workers.run(jobs);
        workshop.spare.extend(old);
    }
}

/// Moves up to so many words from the start of each list to `taken`.
fn split_off_each<'a>(lists: &mut [&'a mut [u64]], length: usize, taken: &mut Vec<&'a mut [u64]>) {
    for list in lists {
        taken.extend(list.split_off_mut(..length.min(list.len())));
    }
}

/// The bits that any of the words has.
pub fn union(words: &[u64]) -> u64 {
    vectorised(
        #[inline(always)]
        || words.iter().fold(0, |all, word| all | word),
    )
}

/// Carries between the digits of some states. The top digit has nothing to carry, and may be new.
fn carry(digits: &mut [&mut [u64]], is_top_new: bool, word: Word) {
    let (spare, digit_bits) = (word.spare_mask(), word.digit_bits());
    vectorised(
        #[inline(always)]
        || {
            if is_top_new && let [.., low, top] = digits {
                for (top, low) in top.iter_mut().zip_inline(low.iter()) {
                    *top = low & !word.count_mask();
                }
            }
            for place in (1..digits.len()).rev() {
                let (lower, higher) = digits.split_at_mut(place);
                for (low, high) in lower[place - 1].iter_mut().zip_inline(higher[0].iter_mut()) {
                    *high += (*low & spare) >> digit_bits;
                    *low &= !spare;
                }
            }
        },
    );
}
