//! The sweep that keeps its counts in flat arrays, with no keys.
//!
//! A first pass finds the set of states after each step. Those of a grid are very regular, so a decision diagram
//! holds millions in a few hundred nodes ([`sets`]), and numbers them. Each move then adds runs of one array
//! to runs of the next ([`routes`]), a vector at a time. It cannot drop states for their cost.

mod batch;
mod planes;
mod rewrites;
mod routes;
mod sets;

use batch::{Batch, Step};
use planes::{MOST_GROWTH, Planes};
use rewrites::{Rewrite, Variables};
use sets::{Set, Sets};

use super::plan::Plan;
use super::request::{Counts, Request};
use super::saved::SavedRow;
use crate::methods::budget::{Attempt, Budget, Halt};

/// The sets' operations recurse once for each slot.
const MAX_WIDTH: usize = 512;

/// They take about 40 MB. The sets of a grid's states have a few hundred for each step.
const MAX_NODES: usize = 400_000;

/// The work of an operation on sets.
const OPERATION_WORK: u64 = 80;

/// Sets are worth having if there are this many arrivals for each operation.
const ARRIVALS_AN_OPERATION: u64 = 8;

/// The most steps between carries, whose routes are held together.
const LONGEST_BATCH: usize = 32;

/// The words in a block. Two such take half of a core's second cache.
const BLOCK: usize = 1 << 15;

pub struct Dense {
    sets: Sets,
    steps: Vec<Step>,
    /// Of all the steps, for one plane.
    work: u64,
    /// The most states after any step.
    capacity: u64,
}

fn irregular() -> Halt {
    Halt::Declined("the counter's states are too irregular for flat arrays".into())
}

impl Dense {
    /// Finds the sets of states, unless they show no promise in about so much work. With `from`, it starts before that step, from every state of the slots then open.
    pub async fn new(plan: &Plan, from: Option<usize>, trial: u64, budget: &Budget<'_>) -> Attempt<Self> {
        if plan.width > MAX_WIDTH || plan.labels.is_some() {
            return Err(irregular());
        }
        let (mut sets, mut variables, mut steps) = (Sets::new(), Variables::default(), Vec::new());
        let (mut set, mut work) = (if from.is_some() { Set::EMPTY } else { Set::BLANK }, 0u64);
        for (at, step) in plan.steps.iter().enumerate() {
            if from == Some(at) {
                set = sets.all(&variables.open());
            }
            let (rewrites, mut after) = (variables.pass(step).ok_or_else(irregular)?, Set::EMPTY);
            for Rewrite { touches, .. } in &rewrites {
                let operations = sets.operations;
                let image = sets.image(set, touches);
                after = sets.union(after, image);
                work = work.saturating_add(sets.size(image));
                budget.spend(OPERATION_WORK * (sets.operations - operations + touches.len() as u64)).await?;
            }
            let allowed = trial / OPERATION_WORK + work / ARRIVALS_AN_OPERATION;
            if sets.nodes() > MAX_NODES || sets.operations > allowed {
                return Err(irregular());
            }
            steps.push(Step { rewrites, ends: [std::mem::replace(&mut set, after), after] });
        }
        let capacity = steps.iter().map(|step| sets.size(step.ends[1])).fold(1, u64::max);
        Ok(Self { sets, steps, work, capacity })
    }

    /// The number of states before a step.
    pub fn states(&self, step: usize) -> u64 {
        self.sets.size(self.steps[step].ends[0])
    }

    /// A guess at the work of a count. Most need about two digits, and some more costs than the final ones.
    pub fn work(&self, request: Request) -> u64 {
        self.work.saturating_mul(if request.terms() == 1 { 1 } else { request.terms() as u64 + 8 })
    }

    pub fn bytes(&self, planes: usize) -> usize {
        usize::try_from(self.capacity.saturating_mul(8 * planes as u64)).unwrap_or(usize::MAX)
    }

    fn saved<'a>(plan: &Plan, request: Request, budget: &Budget<'a>) -> SavedRow<'a> {
        SavedRow::of(("dense", plan, request), budget.control)
    }

    pub fn has_begun(plan: &Plan, request: Request, budget: &Budget) -> bool {
        Self::saved(plan, request, budget).exists()
    }

    pub async fn count(&self, plan: &Plan, request: Request, budget: &Budget<'_>) -> Attempt<Counts> {
        let (capacity, bytes) = (self.capacity, |planes| self.bytes(planes));
        budget.is_merging.set(true);
        budget.reserve(bytes(2)).await?;
        if capacity > u32::MAX.into() {
            return Err(irregular());
        }
        let is_cheapest = matches!(request, Request::Cheapest { .. }) && plan.most_cost() > 0;
        let mut planes = Planes::first(is_cheapest.then(|| plan.most_cost()), capacity as usize);
        let (mut saved, mut done) = (Self::saved(plan, request, budget), 0);
        if let Some(([steps, digits], lists)) = saved.load() {
            (done, planes.digits) = (steps, vec![Default::default(); digits]);
            let mut lists = lists.into_iter();
            while let Some((label, plane)) = lists.next().zip(lists.next()) {
                planes.digits[label[0] as usize].insert(label[1] as u32, plane);
            }
        }
        let mut cost_left: u32 = plan.steps[done..].iter().map(|step| step.most_cost()).sum();
        let mut costs = plan.steps[done..].iter().map(|step| {
            cost_left -= step.most_cost();
            match request {
                Request::Cheapest { .. } => 0..=0,
                Request::Each { from, to, .. } => from.saturating_sub(cost_left)..=to,
            }
        });
        while done < self.steps.len() {
            let mut steps = self.between_carries(done)?;
            done += steps.len();
            while !steps.is_empty() {
                let most_states = (BLOCK / planes.digits[0].len().clamp(1, 8)) as u64;
                let cut = |length| Some((length, batch::blocks(&self.sets, &steps[..length], most_states)?));
                let whole = || (1, vec![steps[0].ends.into()]);
                let (length, blocks) = (1..=steps.len()).map_while(cut).last().unwrap_or_else(whole);
                let batch = Batch::new(&self.sets, &steps[..length], &blocks, costs.by_ref());
                steps = &steps[length..];
                for digit in 0..planes.digits.len() {
                    let all: usize = planes.digits.iter().map(|digit| digit.len()).sum();
                    let own = planes.digits[digit].len();
                    budget.reserve(bytes(all + own)).await?;
                    planes.advance(digit, &batch);
                    let threads = if batch.states() > BLOCK { budget.threads.get() } else { 1 };
                    budget.spend((length * (2_000 + batch.states() * own / threads)) as u64).await?;
                }
            }
            planes.carry();
            // The counts lengthen steadily, so the work grows as the square of the steps, and the memory can be foreseen.
            let share = done as f64 / self.steps.len() as f64;
            budget.control.report(if planes.digits.len() > 2 { share * share } else { share.powf(1.5) });
            let full_digits = planes.digits.iter().skip(1).map(|digit| digit.len()).sum::<usize>();
            if share > 1.0 / 16.0 {
                budget.foresee(bytes((full_digits as f64 / share) as usize + 1))?;
            }
            let labelled = (planes.digits.iter().zip(0..)).flat_map(|(planes, digit)| {
                planes.iter().map(move |(&cost, plane)| ([digit, cost.into()], plane))
            });
            let labelled: Vec<([u64; 2], &Vec<u64>)> = labelled.collect();
            let lists = labelled.iter().flat_map(|(label, plane)| [&label[..], &plane[..]]);
            saved.offer([done, planes.digits.len()], lists, done == self.steps.len());
        }
        Ok(planes.counts())
    }

    /// As many steps from this one on as cannot fill a digit's spare bits.
    fn between_carries(&self, first: usize) -> Attempt<&[Step]> {
        let growth = self.steps[first..].iter().take(LONGEST_BATCH).scan(1, |growth, step| {
            *growth *= step.fan_in(&self.sets);
            (*growth <= MOST_GROWTH).then_some(())
        });
        match growth.count() {
            0 => Err(irregular()),
            steps => Ok(&self.steps[first..first + steps]),
        }
    }
}
