//! The transfer matrix: it takes a plan's choices one at a time, and counts the ways to each state.
//!
//! The ways to a state all have the same futures. So one that costs `d` pieces more than the state's
//! cheapest can only lead to solutions at least `d` above the optimum, and a few counts a state suffice.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::layer::{Format, Layer, State, hash};
use super::plan::{Plan, Priced, Stride};
use super::prices::PIECE;
use crate::board::Bits;
use crate::error::{Error, Result};
use crate::search::Control;

/// The most memory that a sweep's states take.
pub const MAX_BYTES: usize = 1 << 30;

/// The words of counts from which a step is shared among the threads, and between looks at the control.
const BATCH: usize = 1 << 14;

/// The solutions of the least cost, and of the next few.
#[derive(Clone)]
pub struct Series {
    pub least: u32,
    pub counts: Vec<BigUint>,
}

/// A stretch of the progress bar.
#[derive(Clone, Copy)]
pub struct Meter<'a> {
    pub control: &'a Control,
    start: f64,
    length: f64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, start: 0.0, length: 1.0 }
    }

    /// One of so many equal parts of the stretch.
    pub fn part(self, at: usize, parts: usize) -> Self {
        let length = self.length / parts as f64;
        Self { start: self.start + at as f64 * length, length, ..self }
    }

    /// Shows that the work has reached this stretch, and fails if it is stopped.
    pub fn reach(self) -> Result<()> {
        self.control.report(self.start.max(self.control.progress()));
        self.control.check()
    }
}

/// What one sweep counts, and within what bounds.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// The greatest cost that matters. Counts beyond it are left incomplete.
    pub budget: u32,
    /// How many costs are counted, from the least.
    pub terms: usize,
    /// Keep only so many of the cheapest states at each step.
    pub beam: Option<usize>,
    pub max_bytes: usize,
}

/// What a sweep found.
pub struct Swept {
    /// `None` if no solution is within the budget.
    pub series: Option<Series>,
    /// Whether the beam dropped nothing. If it did, the solutions are only some of those there are.
    pub is_whole: bool,
}

impl Sweep {
    /// Fails with [`Error::TooLarge`] rather than pass its limit of memory.
    pub fn run(self, plan: &Plan, meter: Meter) -> Result<Swept> {
        match plan.width.div_ceil(64) {
            0..=1 => self.run_with_keys::<1>(plan, meter),
            2 => self.run_with_keys::<2>(plan, meter),
            _ => self.run_with_keys::<4>(plan, meter),
        }
    }

    fn run_with_keys<const W: usize>(self, plan: &Plan, meter: Meter) -> Result<Swept> {
        let mut format = Format { terms: self.terms, limbs: 1 };
        let shards = |format| (0..rayon::current_num_threads()).map(|_| Layer::<W>::new(format)).collect();
        let (mut before, mut after): (Vec<_>, Vec<_>) = (shards(format), shards(format));
        let one: Vec<u64> = (0..self.terms).map(|term| u64::from(term == 0)).collect();
        before[0].add(State { key: Bits::EMPTY, cost: plan.floor }, &one);
        let mut is_whole = true;
        for (at, stride) in plan.strides.iter().enumerate() {
            // A beam that has dropped states is only a quick look before the real work.
            meter.part(if is_whole { at } else { 0 }, plan.strides.len()).reach()?;
            if let Some(beam) = self.beam.filter(|&beam| size(&before) > beam) {
                keep_cheapest(&before, beam, &mut after);
                std::mem::swap(&mut before, &mut after);
                is_whole = false;
            }
            let step = Step::new(stride, u64::from(self.budget) * PIECE);
            loop {
                self.advance(&step, &before, &mut after, format, meter.control)?;
                if !after.iter().any(Layer::has_carried) {
                    break;
                }
                format.limbs += 1;
                after = shards(format);
                self.check_room::<W>(size(&before), format)?;
                before.iter_mut().for_each(Layer::lengthen);
            }
            std::mem::swap(&mut before, &mut after);
            if size(&before) == 0 {
                break;
            }
        }
        // Nothing is open at the end, so there is at most one state.
        let last = before.iter().find(|layer| layer.len() > 0);
        let series = last
            .map(|last| Series { least: (last.states()[0].cost / PIECE) as u32, counts: last.big_counts(0) });
        Ok(Swept { series, is_whole })
    }

    /// Fails unless two layers of so many states fit the limit.
    fn check_room<const W: usize>(self, states: usize, format: Format) -> Result<()> {
        if 2 * states * Layer::<W>::state_bytes(format) <= self.max_bytes {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "the transfer matrix needs more than its limit of {} MB",
            self.max_bytes >> 20
        )))
    }

    /// Takes one step. Each thread fills a shard of its own, from the states whose successors belong there.
    fn advance<const W: usize>(
        self,
        step: &Step<W>,
        before: &[Layer<W>],
        after: &mut [Layer<W>],
        format: Format,
        control: &Control,
    ) -> Result<()> {
        let states = size(before);
        let shards = if states * format.words() < BATCH { 1 } else { after.len() };
        let batch = BATCH.div_ceil(format.words());
        let fill = |(shard, layer): (usize, &mut Layer<W>)| {
            layer.reset(states / shards);
            for source in before {
                for start in (0..source.len()).step_by(batch) {
                    step.apply(
                        source,
                        start..source.len().min(start + batch),
                        Shard { shard, shards },
                        layer,
                    );
                    self.check_room::<W>((layer.len() + 2 * batch.min(states)) * shards, format)?;
                    control.check()?;
                }
            }
            Ok(())
        };
        after[shards..].iter_mut().for_each(|idle| idle.reset(0));
        match &mut after[..shards] {
            [only] => fill((0, only)),
            several => several.par_iter_mut().enumerate().try_for_each(fill),
        }
    }
}

fn size<const W: usize>(shards: &[Layer<W>]) -> usize {
    shards.iter().map(Layer::len).sum()
}

fn keep_cheapest<const W: usize>(before: &[Layer<W>], beam: usize, after: &mut [Layer<W>]) {
    let all = before.iter().flat_map(|layer| (0..layer.len()).map(move |at| (layer, at)));
    let mut all: Vec<(&Layer<W>, usize)> = all.collect();
    // Only half the beam is kept, so that the next few steps need no pruning.
    let kept = beam / 2;
    all.select_nth_unstable_by_key(kept, |&(layer, at)| {
        (layer.states()[at].cost, hash(layer.states()[at].key))
    });
    after.iter_mut().for_each(|layer| layer.reset(kept));
    all[..kept].iter().for_each(|&(layer, at)| after[0].add(layer.states()[at], layer.counts(at)));
}

#[derive(Clone, Copy)]
struct Shard {
    shard: usize,
    shards: usize,
}

/// A stride as masks.
struct Step<'a, const W: usize> {
    stride: &'a Stride,
    budget: u64,
    opens: Bits<W>,
    meets: Bits<W>,
    due: Bits<W>,
    ban: Bits<W>,
    bans: Bits<W>,
    /// The slots that the step leaves alone. States that differ there never merge.
    steady: Bits<W>,
    /// The needs that it meets and that have a price.
    refunds: Vec<Priced>,
}

impl<'a, const W: usize> Step<'a, W> {
    fn new(stride: &'a Stride, budget: u64) -> Self {
        let [opens, due, bans] =
            [&stride.opens, &stride.due, &stride.bans].map(|slots| slots.iter().copied().collect());
        let meets: Bits<W> = stride.meets.iter().map(|need| need.slot).collect();
        let ban: Bits<W> = stride.ban.into_iter().collect();
        let joined: Bits<W> = stride.joins.iter().map(|[_, same]| same.slot).collect();
        let refunds = stride.meets.iter().copied().filter(|need| need.price > 0).collect();
        Self { stride, budget, opens, meets, due, ban, bans, steady: !(meets | ban | bans | joined), refunds }
    }

    fn apply(&self, before: &Layer<W>, states: std::ops::Range<usize>, to: Shard, after: &mut Layer<W>) {
        for at in states {
            let State { key, cost } = before.states()[at];
            if to.shards > 1
                && ((hash(!(key & self.steady)) >> 24 & 0xffff) as usize * to.shards) >> 16 != to.shard
            {
                continue;
            }
            let key = key | self.opens;
            if (key & self.due).is_empty() {
                self.arrive(key & !self.ban, cost + self.stride.pass, before.counts(at), after);
            }
            if (key & self.ban).is_empty() {
                let refund: u64 =
                    self.refunds.iter().map(|need| need.price * u64::from(key.contains(need.slot))).sum();
                self.arrive(
                    key & !self.meets | self.bans,
                    cost + self.stride.take - refund,
                    before.counts(at),
                    after,
                );
            }
        }
    }

    #[inline(always)]
    fn arrive(&self, mut key: Bits<W>, mut cost: u64, counts: &[u64], after: &mut Layer<W>) {
        for [need, same] in &self.stride.joins {
            let (one, other) = (key.contains(need.slot), key.contains(same.slot));
            cost += need.price * u64::from(other & !one) + same.price * u64::from(one & !other);
            key.remove(need.slot);
            key.0[same.slot / 64] |= u64::from(one) << (same.slot % 64);
        }
        if cost <= self.budget {
            after.add(State { key, cost }, counts);
        }
    }
}
