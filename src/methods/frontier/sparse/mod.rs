//! The sweep that keeps its states in a hash table, and so can drop those that cost too much.
//!
//! The ways to a state all have the same futures. So one that costs `d` pieces more than the state's
//! cheapest can only lead to solutions at least `d` above the optimum, and a few counts a state suffice.

mod layer;
mod masks;
mod pass;
mod table;
mod waiting;

pub use layer::Layer;
use num_bigint::BigUint;
pub use pass::Arrival;
pub use table::hash;

use super::pace::Pace;
use super::plan::{PIECE, Plan};
use super::request::{Counts, Request};
use super::saved::SavedRow;
use crate::base::control::Control;
use crate::methods::budget::{Attempt, Budget};

/// The states that a quick look keeps.
const BEAM: usize = 512;

/// Keeping a state costs about as much as a search does to follow this many ways to it.
const WAYS_WORTH_A_STATE: u64 = 8;

/// Some solution's cost, if a sweep of only the cheapest states meets one. If it dropped none, its counts are whole.
pub async fn quick_look(plan: &Plan, limit: u32, budget: &Budget<'_>) -> Attempt<(Counts, bool)> {
    let (mut layer, mut is_whole) = (Layer::first(plan, &[0], limit, 1, false), true);
    for step in &plan.steps {
        if layer.len() > BEAM {
            // Only half are kept, so that the next few steps need no pruning.
            layer.keep_cheapest(BEAM / 2);
            is_whole = false;
        }
        layer.advance(step, &[], None, 0, budget).await?;
    }
    layer.settle(budget).await?;
    Ok((counts(&layer), is_whole))
}

/// A sweep under way.
pub struct Sparse<'a> {
    layer: Layer,
    /// The steps that it has taken.
    done: usize,
    pace: Pace,
    saved: SavedRow<'a>,
}

impl<'a> Sparse<'a> {
    pub fn new(plan: &Plan, request: Request, control: &'a Control) -> Self {
        let (mut layer, mut done) = (Layer::first(plan, &[0], request.limit(), request.terms(), false), 0);
        let saved = SavedRow::of(("sparse", plan, request), control);
        // A saved row has the records, then the lists that are waiting, and last the jump of each of those.
        if let Some(([steps, limbs], mut lists)) = saved.load() {
            let jumps = lists.pop().unwrap_or_default();
            for (&jump, records) in jumps.iter().zip(lists.split_off(lists.len() - jumps.len())) {
                layer.add_waiting(jump as usize, records);
            }
            (done, layer.format.limbs, layer.records) = (steps, limbs, lists);
        }
        Self { layer, done, pace: Pace::new(plan, done), saved }
    }

    /// Sweeps on to the end, unless `pauses` says so of some step and its number of states.
    pub async fn count(
        &mut self,
        plan: &Plan,
        pauses: &dyn Fn(usize, usize) -> bool,
        budget: &Budget<'_>,
    ) -> Attempt<Option<Counts>> {
        let Self { layer, done, pace, saved } = self;
        while *done < plan.steps.len() && layer.len() + layer.waiting_len() > 0 {
            if pauses(*done, layer.len() + layer.waiting_len()) {
                return Ok(None);
            }
            if layer.len() > 0 {
                budget.is_merging.set(is_merging(layer));
            }
            layer.advance(&plan.steps[*done], &plan.steps[*done + 1..], None, 0, budget).await?;
            budget.report(pace.share_after(*done, layer.len() * layer.format.record()));
            *done += 1;
            let is_last = *done == plan.steps.len();
            if saved.is_due(is_last) {
                let (jumps, waiting): (Vec<u64>, Vec<_>) =
                    layer.waiting().map(|(jump, records)| (jump as u64, records)).unzip();
                let lists = layer.records.iter().chain(waiting).chain([&jumps]);
                saved.offer([*done, layer.format.limbs], lists.map(Vec::as_slice), is_last);
            }
        }
        layer.settle(budget).await?;
        Ok(Some(counts(layer)))
    }
}

/// Whether a sample of the states are reached in many ways each.
fn is_merging(layer: &Layer) -> bool {
    let (format, records) = (layer.format, &layer.records[0]);
    let sample = records.chunks_exact(format.record()).step_by(1 + records.len() / format.record() / 32);
    format.limbs > 1 || is_worth_a_state(sample.map(|record| &record[format.key + 1..]))
}

/// Whether some states, given by the words of their counts, are reached in many ways each.
pub fn is_worth_a_state<'a>(counts: impl Iterator<Item = &'a [u64]> + Clone) -> bool {
    let ways: u64 = counts.clone().flatten().map(|&word| word.min(1 << 32)).sum();
    ways >= WAYS_WORTH_A_STATE * counts.count() as u64
}

/// Nothing is open at the end, so there is at most one state.
fn counts(last: &Layer) -> Counts {
    let Some([cost, counts @ ..]) = last.states().next().map(|record| &record[last.format.key..]) else {
        return Vec::new();
    };
    ((cost / PIECE) as u32..).zip(counts.chunks(last.format.limbs).map(from_limbs)).collect()
}

/// The number that has these words, the least first.
pub fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
