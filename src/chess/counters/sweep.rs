//! The transfer matrix: it takes a plan's choices one at a time, and counts the ways to each state.
//!
//! The ways to a state all have the same futures. So one that costs `d` pieces more than the state's
//! cheapest can only lead to solutions at least `d` above the optimum, and a few counts a state suffice.

use num_bigint::BigUint;

use super::layer::{Format, Layer, State, hash};
use super::plan::{Plan, Priced, Stride};
use super::prices::PIECE;
use crate::board::Bits;
use crate::error::{Error, Result};
use crate::search::Control;

/// The most memory that a sweep's states take.
pub const MAX_BYTES: usize = 1 << 30;

/// The words of counts that are read between looks at the memory and the control.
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
        let (mut before, mut after) = (Layer::<W>::new(format), Layer::new(format));
        let one: Vec<u64> = (0..self.terms).map(|term| u64::from(term == 0)).collect();
        before.add(State { key: Bits::EMPTY, cost: plan.floor }, &one);
        let mut is_whole = true;
        for (at, stride) in plan.strides.iter().enumerate() {
            // A beam that has dropped states is only a quick look before the real work.
            meter.part(if is_whole { at } else { 0 }, plan.strides.len()).reach()?;
            if let Some(beam) = self.beam.filter(|&beam| before.len() > beam) {
                keep_cheapest(&before, beam, &mut after);
                std::mem::swap(&mut before, &mut after);
                is_whole = false;
            }
            let step = Step::new(stride, u64::from(self.budget) * PIECE);
            loop {
                self.advance(&step, &before, &mut after, format, meter.control)?;
                if !after.has_carried() {
                    break;
                }
                format.limbs += 1;
                after = Layer::new(format);
                self.check_room::<W>(before.len(), format)?;
                before.lengthen();
            }
            std::mem::swap(&mut before, &mut after);
            if before.len() == 0 {
                break;
            }
        }
        // Nothing is open at the end, so there is at most one state.
        let last = Some(before).filter(|layer| layer.len() > 0);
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

    /// Takes one step.
    fn advance<const W: usize>(
        self,
        step: &Step<W>,
        before: &Layer<W>,
        after: &mut Layer<W>,
        format: Format,
        control: &Control,
    ) -> Result<()> {
        let batch = BATCH.div_ceil(format.words()).min(before.len());
        after.reset(before.len());
        for start in (0..before.len()).step_by(batch) {
            self.check_room::<W>(after.len() + 2 * batch, format)?;
            step.apply(before, start..before.len().min(start + batch), after);
            control.check()?;
        }
        Ok(())
    }
}

fn keep_cheapest<const W: usize>(before: &Layer<W>, beam: usize, after: &mut Layer<W>) {
    let states = before.states();
    let mut order: Vec<usize> = (0..states.len()).collect();
    // Only half the beam is kept, so that the next few steps need no pruning.
    let kept = beam / 2;
    order.select_nth_unstable_by_key(kept, |&at| (states[at].cost, hash(states[at].key)));
    after.reset(kept);
    order[..kept].iter().for_each(|&at| after.add(states[at], before.counts(at)));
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
    /// The needs that it meets and that have a price.
    refunds: Vec<Priced>,
}

impl<'a, const W: usize> Step<'a, W> {
    fn new(stride: &'a Stride, budget: u64) -> Self {
        let [opens, due, bans] =
            [&stride.opens, &stride.due, &stride.bans].map(|slots| slots.iter().copied().collect());
        let meets: Bits<W> = stride.meets.iter().map(|need| need.slot).collect();
        let ban: Bits<W> = stride.ban.into_iter().collect();
        let refunds = stride.meets.iter().copied().filter(|need| need.price > 0).collect();
        Self { stride, budget, opens, meets, due, ban, bans, refunds }
    }

    fn apply(&self, before: &Layer<W>, states: std::ops::Range<usize>, after: &mut Layer<W>) {
        for at in states {
            let State { key, cost } = before.states()[at];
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
