//! A count in flat arrays, from its first plane to its totals.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;

use super::batch::{Batch, Outline, Sizes};
use super::layers::{COSTS_AT_ONCE, Layers, irregular};
use super::pairing::{Pairing, Totals};
use super::planes::{Planes, Workshop};
use super::step::steps_between_carries;
use super::word::Word;
use super::workers::Job;
use crate::methods::budget::{Attempt, Budget, Halt};
use crate::methods::frontier::request::{Counts, Request};
use crate::methods::frontier::saved::SavedRow;
use crate::methods::frontier::sparse::from_limbs;

/// The most steps between carries, whose routes are held together.
const LONGEST_STRETCH: usize = 32;

/// The work of a step, besides its words. A word takes about a unit.
const STEP_WORK: usize = 2_000;

/// What a saved row has in place of its number of steps, once the sweep is over.
const FINISHED: usize = usize::MAX;

pub struct Sweep<'a> {
    layers: &'a Layers,
    request: Request,
    sizes: Sizes,
    budget: &'a Budget<'a>,
    /// For each step, the costs that still matter after it.
    wanted: Vec<RangeInclusive<u32>>,
    /// The share of the work that is done before each step, and after the last.
    shares: Vec<f64>,
    workshop: Workshop,
    /// The planes that are kept for the pairing.
    kept: usize,
}

impl<'a> Sweep<'a> {
    pub fn new(layers: &'a Layers, request: Request, sizes: Sizes, budget: &'a Budget<'a>) -> Self {
        let mut cost_left = layers.most_cost();
        let wanted = layers.steps.iter().map(|step| {
            cost_left -= step.most_cost();
            match request {
                Request::Cheapest { .. } => 0..=0,
                Request::Each { from, to, .. } => from.saturating_sub(cost_left)..=to,
            }
        });
        let wanted = wanted.collect();
        let efforts = layers.efforts(request);
        let all = efforts.iter().sum::<f64>().max(1.0);
        let mut shares = vec![0.0];
        for effort in &efforts[..layers.steps.len()] {
            shares.push(shares[shares.len() - 1] + effort / all);
        }
        let workshop = Workshop::new(layers.capacity() as usize);
        Self { layers, request, sizes, budget, wanted, shares, workshop, kept: 0 }
    }

    /// Sweeps to the end, or to the half and then closes the fold. It resumes from a saved row of the same layout. That holds
    /// each plane after its cost or, once the sweep is over, each total after its cost.
    pub async fn count(mut self, mut saved: SavedRow<'_>) -> Attempt<Counts> {
        let (layers, budget) = (self.layers, self.budget);
        budget.is_merging.set(true);
        budget.reserve(layers.bytes(2)).await?;
        if layers.capacity() > u32::MAX.into() {
            let limit = u32::MAX;
            return Err(Halt::Declined(format!(
                "the counter has more states in a step than its limit of {limit}"
            )));
        }
        let fingerprint = layers.fingerprint();
        let row = saved.load().filter(|&([_, own], _)| own == fingerprint);
        let ([mut done, _], lists) =
            row.unwrap_or_else(|| ([0, 0], vec![vec![0], vec![self.word().first()]]));
        let labelled = lists.as_chunks().0.iter().map(|[label, words]| (label[0] as u32, words));
        if done == FINISHED {
            return Ok(labelled.map(|(cost, limbs)| (cost, from_limbs(limbs))).collect());
        }
        let mut planes =
            Planes { by_cost: BTreeMap::new(), states: layers.states(done) as usize, word: self.word() };
        for [label, words] in pairs(lists) {
            planes.by_cost.entry(label[0] as u32).or_default().push(self.workshop.plane_of(&words));
        }

        let stop = layers.half.unwrap_or(layers.steps.len());
        while done < stop {
            done = self.stretch(&mut planes, done..stop).await?;
            budget.report(self.shares[done]);
            // The first steps are too few to show how fast the counts lengthen.
            if 16 * done > stop {
                budget.foresee(self.bytes(self.foreseen_planes(&planes, done, stop)))?;
            }
            if saved.is_due(false) {
                let labelled = Vec::from_iter(planes.iter().map(|(cost, _, words)| ([cost.into()], words)));
                saved.offer(
                    [done, fingerprint],
                    labelled.iter().flat_map(|(label, words)| [label, *words]),
                    false,
                );
            }
        }
        let counts = if layers.half.is_some() { self.close(&planes, stop).await? } else { totals(&planes) };
        let lists = counts.iter().flat_map(|(cost, count)| [vec![u64::from(*cost)], count.to_u64_digits()]);
        saved.offer([FINISHED, fingerprint], Vec::from_iter(lists).iter().map(Vec::as_slice), true);
        Ok(counts)
    }

    fn word(&self) -> Word {
        match (self.request, self.layers.most_cost()) {
            (Request::Cheapest { .. }, most_cost @ 1..) => Word::cheapest_ways(most_cost),
            _ => Word::ALL_WAYS,
        }
    }

    /// A low estimate of the planes that are needed at `end`. It extrapolates the digits beyond the first of each cost, and
    /// adds the copy that a fold makes and one plane to write to.
    fn foreseen_planes(&self, planes: &Planes, done: usize, end: usize) -> usize {
        let at_end = (planes.len() - planes.by_cost.len()) * end / done;
        let copied =
            if self.layers.half.is_some() && self.request.terms() <= COSTS_AT_ONCE { at_end } else { 0 };
        at_end + copied + 1
    }

    /// Ends a folded sweep. It takes a copy of the planes at the half through the remaining steps, and pairs the two.
    async fn close(&mut self, kept: &Planes, half: usize) -> Attempt<Counts> {
        let (end, budget) = (self.layers.steps.len(), self.budget);
        let wanted = match self.request {
            Request::Cheapest { .. } => 0..=0,
            Request::Each { from, to, .. } => from..=to,
        };
        let is_symmetric = self.layers.steps[half..].iter().all(|step| step.most_cost() == 0);
        let [at_half, at_end] = [self.shares[half], self.shares[end]];
        let mut totals = Totals::new();
        let mut planes_done = 0;
        self.kept = kept.len();
        for costs in Vec::from_iter(kept.by_cost.keys().copied()).chunks(COSTS_AT_ONCE) {
            let copied: usize = costs.iter().map(|cost| kept.by_cost[cost].len()).sum();
            // The share is as it would be if these costs were the only ones.
            let report = |share: f64| {
                let passed = (share - at_half) * copied as f64 + (1.0 - at_half) * planes_done as f64;
                budget.report(at_half + passed / kept.len() as f64);
            };
            budget.reserve(self.bytes(copied)).await?;
            let mut planes = kept.copy(costs, &mut self.workshop);
            let mut done = half;
            while done < end {
                done = self.stretch(&mut planes, done..end).await?;
                report(self.shares[done]);
            }
            let report = |share: f64| report(at_end + share * (1.0 - at_end));
            let pairing = Pairing { planes: [kept, &planes], wanted: wanted.clone(), is_symmetric };
            pairing.add_to(&mut totals, &mut self.workshop.workers, &report, budget).await?;
            self.workshop.recycle(planes);
            planes_done += copied;
        }
        // For the cheapest ways, each job kept only its own least cost. So only the least of all has a complete count.
        let complete = if kept.word.has_cost() { 1 } else { totals.len() };
        Ok(totals.into_iter().take(complete).collect())
    }

    /// Takes as many of these steps as cannot fill a digit's spare bits, and carries. Returns the next step.
    async fn stretch(&mut self, planes: &mut Planes, steps: Range<usize>) -> Attempt<usize> {
        let batches = self.batches(steps.clone(), planes.by_cost.len())?;
        let end = steps.start + batches.iter().map(|batch| batch.transfers.len()).sum::<usize>();
        let mut in_use = planes.len();
        // One digit goes through all the batches before the next, so that it may stay in the last cache.
        for mut digit in planes.take_digits() {
            let mut done = steps.start;
            for batch in &batches {
                let schedule = digit.schedule(batch, planes.word, &self.wanted[done..], self.sizes);
                let [before, after] = [digit.costs.len(), schedule.new_costs().len()];
                let threads = self.budget.threads.get().min(batch.panels.list.len()).max(1);
                // What fits the cache is not worth counting.
                let bench_words = schedule.buffer_count * batch.buffer_words();
                let spilled_bytes =
                    threads * bench_words.saturating_sub(self.sizes.cached_words()) * size_of::<u64>();
                self.budget.reserve(self.bytes(in_use + after).saturating_add(spilled_bytes)).await?;
                digit.advance(batch, planes.word, &schedule, &mut self.workshop);
                in_use = in_use + after - before;
                done += batch.transfers.len();
                let each = STEP_WORK + batch.panels.states() * after / threads;
                self.budget.spend((batch.transfers.len() * each) as u64).await?;
            }
            planes.push_digit(digit);
        }
        planes.states = self.layers.states(end) as usize;
        let are_full = planes.survey(&mut self.workshop);
        let new_planes = are_full.iter().filter(|&&is_full| is_full).count();
        self.budget.reserve(self.bytes(planes.len() + new_planes)).await?;
        planes.carry(&are_full, &mut self.workshop);
        Ok(end)
    }

    /// The batches before the next carry. The carry may cut the first one short. Any other that it would cut waits.
    fn batches(&mut self, steps: Range<usize>, costs: usize) -> Attempt<Vec<Batch>> {
        let Layers { sets, steps: all, .. } = self.layers;
        let ahead = &all[steps.start..steps.end.min(steps.start + LONGEST_STRETCH)];
        let end = steps.start + steps_between_carries(sets, ahead);
        let mut outlines = Vec::new();
        let mut first = steps.start;
        while first < end {
            // A later batch is outlined with one step more than fits. If it uses that step, the carry would cut it short.
            let room = if first == steps.start { end } else { steps.end.min(end + 1) };
            let outline = Outline::of(sets, &all[first..room], self.sizes.shared_by(costs));
            if first + outline.length > end {
                break;
            }
            first += outline.length;
            outlines.push((first - outline.length, outline));
        }
        if outlines.is_empty() {
            return Err(irregular());
        }
        let mut batches: Vec<Option<Batch>> = outlines.iter().map(|_| None).collect();
        let mut jobs: Vec<Job> = Vec::new();
        for ((first, outline), batch) in outlines.into_iter().zip(&mut batches) {
            jobs.push(Box::new(move |_| *batch = Some(outline.routed(sets, &all[first..]))));
        }
        self.workshop.workers.run(jobs);
        Ok(batches.into_iter().flatten().collect())
    }

    /// The memory of so many planes, with those that are kept.
    fn bytes(&self, planes: usize) -> usize {
        self.layers.bytes(self.kept + planes)
    }
}

/// The lists two at a time. Each is freed as soon as it has been used.
fn pairs(lists: Vec<Vec<u64>>) -> impl Iterator<Item = [Vec<u64>; 2]> {
    let mut lists = lists.into_iter();
    std::iter::from_fn(move || Some([lists.next()?, lists.next()?]))
}

/// Nothing is open at the end of a sweep that is not folded, so there is at most one state.
fn totals(planes: &Planes) -> Counts {
    let word = planes.word;
    let mut totals = Totals::new();
    for (cost, place, words) in planes.iter() {
        if let [only] = *words {
            let digit = BigUint::from(only & word.count_mask());
            *totals.entry(cost + word.cost(only)).or_default() +=
                digit << (place * word.digit_bits() as usize);
        }
    }
    totals.into_iter().collect()
}
