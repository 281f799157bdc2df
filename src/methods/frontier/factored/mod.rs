//! The sweep for a loop, whose states it takes apart into a pattern and a matching.
//!
//! ```text
//!    +--+     +--+--+         +--------+
//!    |  |     |     |         |  +--+  |            These two states have the same pattern:
//!    a  b  c  d  e  f         a  b  d  f            a, b, d and f are ends, and c and e are unused.
//! ```
//!
//! The [`patterns`] alone settle which moves can be made, so only they are hashed. Each has a *block* with a count for
//! every one of the [`matchings`] of its ends. A move adds one block to another through a table, which serves all the
//! patterns with that many ends. A count then takes a few nanoseconds, and needs no key.

mod matchings;
mod patterns;
mod shard;

use matchings::Matchings;
use patterns::{Pattern, Step};
use shard::{Arrivals, Format, Shard};

use super::pace::Pace;
use super::plan::Plan;
use super::request::Counts;
use super::saved::SavedRow;
use super::sparse::{from_limbs, hash, is_worth_a_state};
use crate::base::arithmetic::vectorised;
use crate::base::parallel;
use crate::methods::budget::{Attempt, Budget, Halt};

/// The work of filing an arrival, of a new entry in a table, and of taking a state through a step in a hash table.
const ARRIVAL_WORK: u64 = 16;
const ENTRY_WORK: u64 = 60;
const HASHED_STATE_WORK: u64 = 60;

/// The sweep gives up when it has done this many times the work of a hash table, and this much more. Its blocks are
/// emptiest at the start, and its tables are made then, so it needs some credit.
const MOST_SLOWNESS: u64 = 4;
const CREDIT: u64 = 100_000_000;

/// With fewer words than this, sharing them among threads costs more than it saves.
const FEWEST_SHARED: usize = 1 << 14;

/// About how many counts are looked at to estimate how many states there are.
const SAMPLE: usize = 512;

pub struct Factored {
    steps: Vec<Step>,
    matchings: Matchings,
    format: Format,
    /// The states before the present step, and room for those after it.
    old: Vec<Shard>,
    new: Vec<(Shard, Arrivals)>,
    /// The work that is left before it gives up.
    credit: u64,
}

impl Factored {
    /// `None` if the plan has anything but a loop.
    pub fn new(plan: &Plan) -> Option<Self> {
        let steps = patterns::steps(plan)?;
        let matchings = Matchings::new();
        let format = Format { lengths: matchings.lengths(), limbs: 1 };
        let first = Shard::new(vec![Pattern::default()], vec![1], &format);
        Some(Self { steps, matchings, format, old: vec![first], new: Vec::new(), credit: CREDIT })
    }

    /// Declines if its blocks turn out to be mostly zeros.
    pub async fn count(mut self, plan: &Plan, budget: &Budget<'_>) -> Attempt<Counts> {
        let mut saved = SavedRow::of(("factored", plan), budget.control);
        let first = saved.load().map_or(0, |([done, limbs], lists)| {
            self.restore(limbs, lists);
            done
        });
        let mut pace = Pace::new(plan, first);
        for at in first..self.steps.len() {
            self.take_stock(budget);
            self.advance(at, budget).await?;
            budget.report(pace.share_after(at, self.words()));
            let is_last = at + 1 == self.steps.len();
            if saved.is_due(is_last) {
                let index = self.index();
                let lists = index.iter().chain(self.old.iter().map(|shard| &shard.words));
                saved.offer([at + 1, self.format.limbs], lists.map(Vec::as_slice), is_last);
            }
        }
        // Nothing is open at the end, so there is at most one state.
        let last = self.old.iter().find(|shard| shard.words.iter().any(|&word| word != 0));
        Ok(Vec::from_iter(last.map(|shard| (0, from_limbs(&shard.words)))))
    }

    /// Earns credit for the states that a hash table would have to take through the next step.
    fn take_stock(&mut self, budget: &Budget) {
        let limbs = self.format.limbs;
        let stride = 1 + self.words() / limbs / SAMPLE;
        let sample = self.old.iter().flat_map(|shard| shard.words.chunks_exact(limbs).step_by(stride));
        let states: Vec<&[u64]> = sample.filter(|count| count.iter().any(|&word| word != 0)).collect();
        self.credit += MOST_SLOWNESS * HASHED_STATE_WORK * (states.len() * stride) as u64;
        budget.is_merging.set(is_worth_a_state(states.into_iter()));
    }

    async fn advance(&mut self, at: usize, budget: &Budget<'_>) -> Attempt<()> {
        let threads = if self.words() >= FEWEST_SHARED { budget.threads.get() } else { 1 };
        self.new.resize_with(threads, Default::default);
        self.gather(at);
        let patterns: usize = self.old.iter().map(|shard| shard.patterns.len()).sum();
        let arrivals: usize = self.new.iter().map(|(_, arrivals)| arrivals.len()).sum();
        let work = ARRIVAL_WORK * arrivals as u64 + (patterns * self.steps[at].moves()) as u64;
        self.spend(1_000 + work, threads, budget).await?;
        self.tabulate(budget).await?;

        let mut format = Format { lengths: self.matchings.lengths(), ..self.format };
        let read = loop {
            for (shard, _) in &mut self.new {
                shard.lay_out(&format);
            }
            budget.reserve(self.bytes()).await?;
            let new_bytes: usize = self.new.iter().map(|(shard, _)| shard.bytes()).sum();
            self.spend(new_bytes as u64 / 16, threads, budget).await?;
            let Self { old, new, matchings, .. } = self;
            let fill = |(shard, arrivals): &mut (Shard, Arrivals)| {
                shard.fill(old, arrivals, matchings, format.limbs)
            };
            if let Some(read) = parallel::map(new, 1, fill).into_iter().sum::<Option<usize>>() {
                break read;
            }
            self.lengthen();
            format.limbs += 1;
        };
        self.format = format;
        self.old.resize_with(threads, Shard::default);
        for (old, (new, _)) in self.old.iter_mut().zip(&mut self.new) {
            std::mem::swap(old, new);
        }
        self.spend(read as u64, threads, budget).await
    }

    /// Patterns that differ where the step does not touch them never merge, so each thread has new ones of its own.
    fn gather(&mut self, at: usize) {
        let step = &self.steps[at];
        let old = &self.old;
        let threads = self.new.len() as u64;
        let untouched = step.untouched();
        parallel::for_each(&mut self.new, |thread, (shard, arrivals)| {
            let is_mine = |pattern: Pattern| {
                ((hash(&[pattern.to_word() & untouched]) >> 32) * threads) >> 32 == thread as u64
            };
            vectorised(
                #[inline(always)]
                || shard.gather(old, step, is_mine, arrivals),
            );
        });
    }

    /// Makes the tables that the arrivals need.
    async fn tabulate(&mut self, budget: &Budget<'_>) -> Attempt<()> {
        let new = std::mem::take(&mut self.new);
        for edit in new.iter().flat_map(|(_, arrivals)| arrivals.edits()) {
            let length = self.format.lengths[edit.ends()];
            if self.matchings.table(edit).len() < length {
                let entries = self.matchings.tabulate(edit, length);
                self.spend(ENTRY_WORK * entries as u64, 1, budget).await?;
                budget.reserve(self.bytes()).await?;
            }
        }
        self.new = new;
        Ok(())
    }

    async fn spend(&mut self, work: u64, threads: usize, budget: &Budget<'_>) -> Attempt<()> {
        let too_sparse = || Halt::Declined("few of the ways to pair the strands' ends arise".into());
        self.credit = self.credit.checked_sub(work).ok_or_else(too_sparse)?;
        budget.spend(work / threads as u64).await
    }

    fn lengthen(&mut self) {
        for (shard, _) in &mut self.new {
            shard.words = Vec::new();
        }
        self.format.limbs += 1;
        for shard in &mut self.old {
            shard.lengthen(self.format.limbs - 1);
            shard.lay_out(&self.format);
        }
    }

    fn words(&self) -> usize {
        self.old.iter().map(|shard| shard.words.len()).sum()
    }

    fn bytes(&self) -> usize {
        let old: usize = self.old.iter().map(Shard::bytes).sum();
        let new: usize = self.new.iter().map(|(shard, arrivals)| shard.bytes() + arrivals.bytes()).sum();
        old + new + self.matchings.bytes()
    }

    /// What a saved row holds before the shards' counts: the matchings, and each shard's patterns.
    fn index(&self) -> Vec<Vec<u64>> {
        let mut lists = vec![self.matchings.to_words()];
        lists.extend(
            self.old.iter().map(|shard| shard.patterns.iter().map(|pattern| pattern.to_word()).collect()),
        );
        lists
    }

    fn restore(&mut self, limbs: usize, mut lists: Vec<Vec<u64>>) {
        let counts = lists.split_off(1 + lists.len() / 2);
        self.matchings = Matchings::from_words(&lists.remove(0));
        self.format = Format { lengths: self.matchings.lengths(), limbs };
        self.old.clear();
        for (patterns, words) in lists.into_iter().zip(counts) {
            let patterns = patterns.into_iter().map(Pattern::from_word).collect();
            self.old.push(Shard::new(patterns, words, &self.format));
        }
        // The tables must be made again.
        self.credit = u64::MAX / 2;
    }
}
