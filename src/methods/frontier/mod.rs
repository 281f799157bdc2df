//! Counting a system's solutions by a transfer matrix, whose time does not depend on their number but grows
//! fast with the width of its frontier. `docs/methods.md` gives the method.
//!
//! One [`plan`] can be swept in three ways. [`sparse`] takes any plan, and can drop the states that cost too much.
//! [`dense`] takes about a twentieth of the time for each state if they are regular, and [`factored`] does as much for a
//! loop. Flat arrays can stop halfway if the system has a mirror to [`fold`] it by.
//! A [`Diagram`] keeps the moves that lead to solutions, to list and draw them.

mod dense;
mod diagram;
mod factored;
mod flags;
mod fold;
mod labels;
mod layout;
mod linking;
mod order;
mod pace;
mod plan;
mod planner;
mod prices;
mod request;
mod saved;
mod sparse;
#[cfg(test)]
mod tests;

use dense::{Layers, Sizes};
use diagram::Section;
pub use diagram::{Diagram, Weights};
use factored::Factored;
use layout::{Layouts, Source};
use num_bigint::BigUint;
pub use order::{best_order, in_order};
pub use plan::Aim;
use plan::{PIECE, Plan};
use planner::PLAN_WORK;
use prices::CoverConstraints;
pub use request::Counts;
use request::Request;
use sparse::Sparse;

use super::budget::{Attempt, Budget, Halt};
use crate::base::control::Control;
use crate::model::{Model, Size, Symmetry, System};

/// A frontier this narrow has so few states that good prices would cost more than they save.
const NARROW: usize = 16;

/// Up to this many states, or this much work, numbering the states for flat arrays costs as much as it saves.
const FEW_STATES: usize = 4_096;
const SHORT_SWEEP: u64 = 8_000_000;

/// If the states cannot be numbered with this much work, they are too irregular, and it is not tried again.
const LAST_TRIAL: u64 = 64 * SHORT_SWEEP;

/// How many times as long a state takes in a table as in flat arrays.
const TABLE_SLOWNESS: u64 = 20;

/// Which solutions to count.
#[derive(Clone, Copy)]
pub struct Costs {
    pub from: u32,
    pub to: u32,
    /// Whether to count only the least cost that has any. The caller must then know that none costs less than `from`.
    pub first_only: bool,
}

/// Whether to count the pieces that solutions take, or those that they leave out. A sweep is quickest near an optimum.
pub fn aim(size: Size, taken: u32, left_out: u32, has_covers: bool) -> Aim {
    // The fewest pieces of a covering are at most about a third of the room, so those taken are counted up to two thirds.
    // With nothing to cover, the most are a sixth to a half of the room, so those taken are counted only up to a seventh.
    let is_few = if has_covers { taken <= 2 * left_out } else { 6 * taken <= left_out };
    match size {
        Size::Fewest { .. } => Aim::Fewest,
        Size::Unasked | Size::Exactly(_) if is_few => Aim::Fewest,
        Size::Unasked | Size::Exactly(_) | Size::Most { .. } => Aim::Most,
    }
}

/// The diagram of the solutions whose choices cost just so much.
pub async fn diagram(
    system: &System,
    cost: u32,
    size: Size,
    most_slots: usize,
    budget: &Budget<'_>,
) -> Attempt<Diagram> {
    let none = || Ok(Diagram::empty(system.choices.len()));
    let Some(left_out) = system.room().checked_sub(cost) else { return none() };
    let aim = aim(size, cost, left_out, system.has_covers());
    let (owners, mut parts) = (system.owners(), Vec::new());
    let mut spare = if aim == Aim::Fewest { cost } else { left_out };
    for part in system.clone().parts() {
        let part = in_order(&part, best_order(&part));
        let mut frontier = Frontier::of_single_choices(&part, aim, most_slots, budget).await?;
        let least = if part.room() == 0 {
            Some(0)
        } else {
            let source = Source { system: &part, symmetry: &Symmetry::trivial(), aim };
            frontier.cheapest_within(source, spare, budget).await?.map(|(least, _)| least)
        };
        let Some(least) = least.filter(|&least| least <= spare) else { return none() };
        spare -= least;
        let choices = part.choices.iter().map(|choice| owners[&choice.placements[0]] as u32).collect();
        parts.push(Section { plan: frontier.plan.ok_or_else(|| too_wide(most_slots))?, least, choices });
    }
    Diagram::of(&parts, spare, budget).await
}

fn too_wide(most_slots: usize) -> Halt {
    Halt::Declined(format!(
        "the problem is too wide for a transfer matrix, which has a limit of {most_slots} open cells"
    ))
}

/// The sweeps of one system towards one aim.
pub struct Frontier {
    /// `None` if it would be too wide.
    plan: Option<Plan>,
    most_slots: usize,
    aim: Aim,
    /// The numberings of the states for flat arrays, once the first has been found.
    layouts: Option<Layouts>,
    /// The work of a sweep in a table after which that numbering is next tried.
    next_trial: u64,
    cheapest: Option<(u32, BigUint)>,
}

impl Frontier {
    /// The system is swept in the order that it has.
    pub async fn new(system: &System, aim: Aim, most_slots: usize, budget: &Budget<'_>) -> Attempt<Self> {
        let frontier = Self::of_single_choices(system, aim, most_slots, budget).await?;
        Ok(Self { plan: frontier.plan.map(linking::fused), ..frontier })
    }

    /// The same, with a plan in which no move takes more than one choice.
    async fn of_single_choices(
        system: &System,
        aim: Aim,
        most_slots: usize,
        budget: &Budget<'_>,
    ) -> Attempt<Self> {
        let covers = CoverConstraints::of(system);
        let is_priced =
            aim == Aim::Fewest && system.room() > 0 && !covers.is_empty() && !system.is_impossible();
        let prices = if is_priced { covers.greedy_prices() } else { Vec::new() };
        let mut plan = planner::plan(system, aim, &prices, most_slots);
        budget.spend(PLAN_WORK * system.size() as u64).await?;
        if is_priced && plan.as_ref().is_some_and(|plan| plan.breadth() > NARROW) {
            plan = planner::plan(system, aim, &covers.careful_prices(budget).await?, most_slots);
        }
        // Flat arrays cannot follow labels.
        let next_trial = if system.connected.is_some() { u64::MAX } else { SHORT_SWEEP };
        Ok(Self { plan, most_slots, aim, layouts: None, next_trial, cheapest: None })
    }

    fn plan(&self) -> Attempt<&Plan> {
        self.plan.as_ref().ok_or_else(|| too_wide(self.most_slots))
    }

    /// Whether it is sure to be quick.
    pub fn is_narrow(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.breadth() <= NARROW)
    }

    /// No solution costs less.
    pub async fn least_cost(&self, system: &System, aim: Aim, budget: &Budget<'_>) -> Attempt<u32> {
        Ok(match (&self.plan, aim) {
            (Some(plan), _) => plan.least_cost(),
            (None, Aim::Most) => 0,
            (None, Aim::Fewest) => {
                CoverConstraints::of(system).careful_prices(budget).await?.iter().sum::<u64>().div_ceil(PIECE)
                    as u32
            }
        })
    }

    /// The cheapest solutions are counted first. If dearer ones are asked for, another sweep counts that much further.
    /// The system is the one that it was made for. The group may have elements that do not map that to itself.
    pub async fn count(
        &mut self,
        system: &System,
        symmetry: &Symmetry,
        costs: Costs,
        budget: &Budget<'_>,
    ) -> Attempt<Counts> {
        let source = Source { system, symmetry, aim: self.aim };
        let Costs { from, to, first_only } = costs;
        let to = to.min(self.plan()?.most_cost());
        if self.cheapest.is_none() {
            self.cheapest = self.cheapest_within(source, to, budget).await?;
        }
        let mut counts = Vec::from_iter(self.cheapest.clone());
        if let [(least, _)] = counts[..]
            && least < to
            && from <= to
            && !first_only
        {
            counts = self.sweep(source, Request::Each { least, from, to }, budget).await?;
        }
        counts.retain(|(cost, _)| (from..=to).contains(cost));
        Ok(counts)
    }

    /// A quick look finds some solution, whose cost limits the full sweep, unless the limit can fall no further.
    async fn cheapest_within(
        &mut self,
        source: Source<'_>,
        mut limit: u32,
        budget: &Budget<'_>,
    ) -> Attempt<Option<(u32, BigUint)>> {
        if self.plan()?.most_cost() > 0 && limit > self.plan()?.least_cost() {
            let (mut counts, is_whole) = sparse::quick_look(self.plan()?, limit, budget).await?;
            if is_whole {
                return Ok(counts.pop());
            }
            limit = counts.pop().map_or(limit, |(cost, _)| cost);
        }
        Ok(self.sweep(source, Request::Cheapest { limit }, budget).await?.pop())
    }

    /// A plain loop is factored. Anything else starts in a hash table. If that is slow, it tries to number the states for
    /// flat arrays, and if it can, it goes on with whichever of the two seems the quicker.
    async fn sweep(&mut self, source: Source<'_>, request: Request, budget: &Budget<'_>) -> Attempt<Counts> {
        if let Some(factored) = Factored::new(self.plan()?) {
            match factored.count(self.plan()?, budget).await {
                Err(Halt::Declined(_)) => {}
                outcome => return outcome,
            }
        }
        let mut sparse = Sparse::new(self.plan()?, request, budget.control);
        let start = budget.spent();
        while self.layouts.is_none() {
            let is_slow = |_, states: usize| {
                states * request.terms() > FEW_STATES && budget.spent() - start > self.next_trial
            };
            if let Some(counts) = sparse.count(self.plan()?, &is_slow, budget).await? {
                return Ok(counts);
            }
            // Each try costs a fraction of the work so far, so those that fail waste little.
            match Layers::new(self.plan()?, None, self.next_trial / 3, budget).await {
                Err(Halt::Declined(_)) if self.next_trial >= LAST_TRIAL => self.next_trial = u64::MAX,
                Err(Halt::Declined(_)) => self.next_trial *= 8,
                layers => self.layouts = Some(Layouts::new(layers?)),
            }
        }
        let Self { plan: Some(plan), layouts: Some(layouts), .. } = self else {
            unreachable!("the loop ends when a plan's states are numbered")
        };
        let table_can_drop_states = match request {
            Request::Cheapest { .. } => plan.most_cost() > 0,
            Request::Each { to, .. } => to < plan.most_cost(),
        };
        let saved = dense::saved_layout(plan, request, budget);
        if table_can_drop_states && saved.is_none() {
            let arrays_fit = layouts.can_fit(source, request, budget).await?;
            let raced = race_table(&mut sparse, layouts.whole(), arrays_fit, plan, request, budget).await?;
            if let Some(counts) = raced {
                return Ok(counts);
            }
        }
        drop(sparse);
        let layers = layouts.best(source, request, saved, budget).await?;
        dense::count(layers, plan, request, Sizes::USUAL, budget).await
    }
}

/// Goes on in the hash table while it drops enough states to beat flat arrays, or for as long as it can if they do not fit.
///
/// It gives up once it has done the estimated work of the whole sweep in arrays, or a 32nd of that if it holds over a
/// twentieth of their states, or at once if it is large and holds over half.
async fn race_table(
    sparse: &mut Sparse<'_>,
    layers: &Layers,
    arrays_fit: bool,
    plan: &Plan,
    request: Request,
    budget: &Budget<'_>,
) -> Attempt<Option<Counts>> {
    let start = budget.spent();
    // A range of costs needs about eight more planes than it has costs, since the middle of a sweep holds costs that the end
    // does not. An arrival takes half a unit of work for each plane.
    let planes = if request.terms() == 1 { 1 } else { request.terms() as u64 + 8 };
    let arrays_work = layers.arrivals.saturating_mul(planes) / 2 / budget.threads.get() as u64;
    let has_lost = |step: usize, states: usize| {
        let is_behind = TABLE_SLOWNESS * states as u64 > layers.states(step);
        let is_far_behind = states > 16 * FEW_STATES && 2 * states as u64 > layers.states(step);
        let allowance = if is_behind { arrays_work / 32 } else { arrays_work };
        arrays_fit && (is_far_behind || budget.spent() - start > allowance)
    };
    match sparse.count(plan, &has_lost, budget).await {
        Err(Halt::Declined(_)) => Ok(None),
        outcome => outcome,
    }
}

/// Sweeps a model in one of its orders. Some cut in the middle fifth has at most so many states, whatever the
/// first fifth left open. A number of pieces that is asked for is part of the state.
pub fn states_at_a_cut(model: Model, size: Size, order: usize, control: &Control) -> Attempt<u64> {
    let budget = Budget::unraced(control);
    model.require_linear()?;
    let system = match size {
        Size::Exactly(pieces) => model.system.with_cost_between(pieces, pieces),
        _ => model.system,
    };
    if size.is_optimum() {
        return Err(Halt::Declined("the states are not the same at every cut".into()));
    } else if system.is_impossible() {
        return Ok(0);
    }
    budget.finish(Box::pin(async {
        let frontier = Frontier::new(&in_order(&system, order), Aim::Fewest, usize::MAX, &budget).await?;
        let fifth = frontier.plan()?.steps.len() / 5;
        let layers = Layers::new(frontier.plan()?, Some(fifth), u64::MAX / 2, &budget).await?;
        Ok((2 * fifth..3 * fifth).map(|step| layers.states(step)).min().unwrap_or(1))
    }))
}
