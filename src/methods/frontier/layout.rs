//! Choosing how flat arrays sweep a system: whole or folded, and in which order.

use super::dense::{Layers, MAX_WIDTH};
use super::fold::Mirrored;
use super::order::{Order, distinct_orders, in_order};
use super::plan::Aim;
use super::planner::{self, PLAN_WORK};
use super::request::Request;
use crate::methods::budget::{Attempt, Budget, Halt};
use crate::model::{Symmetry, System};

/// Another layout is looked for only if the sweep would take this many times the work of numbering its states.
const WORTH_A_LOOK: f64 = 4.0;

/// Once a layout fits, other orders are tried only if its sweep would take this many times the work of numbering the states.
const WORTH_ANOTHER_ORDER: f64 = 100.0;

/// The flat arrays that a count usually needs: two digits, before a step and after it.
const USUAL_PLANES: usize = 4;

/// The fewest that hold two digits, with one to write to.
const FEWEST_PLANES: usize = 3;

/// The ways to sweep one system whose states have been numbered.
pub struct Layouts {
    /// The first is the whole sweep in the system's own order.
    found: Vec<Layers>,
    /// In how many orders they have been looked for.
    orders: usize,
}

/// What other layouts are made from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub system: &'a System,
    /// Elements that do not map the system to itself are ignored.
    pub symmetry: &'a Symmetry,
    pub aim: Aim,
}

impl Layouts {
    pub fn new(whole: Layers) -> Self {
        Self { found: vec![whole], orders: 0 }
    }

    pub fn whole(&self) -> &Layers {
        &self.found[0]
    }

    /// Whether the arrays are likely enough to fit in memory that a hash table can be given up for them. Other layouts
    /// are looked for only if the first has no room for the usual planes.
    pub async fn can_fit(
        &mut self,
        source: Source<'_>,
        request: Request,
        budget: &Budget<'_>,
    ) -> Attempt<bool> {
        if budget.foresee(self.whole().bytes(USUAL_PLANES)).is_ok() {
            return Ok(true);
        }
        Ok(seems_to_fit(self.best(source, request, None, budget).await?, request, budget))
    }

    /// The quickest layout that seems to fit in memory, or else the smallest. If a row has been `saved` with the
    /// fingerprint of one that fits, it is that one, so that no work is lost when the memory allowed has changed.
    ///
    /// The system's own order is usually the quickest, so others are tried only if nothing fits or the sweep would be long.
    /// The own order may be along diagonals. That has fewer states in all than a sweep along ranks, but more at its widest
    /// step and at its fold.
    pub async fn best(
        &mut self,
        source: Source<'_>,
        request: Request,
        saved: Option<usize>,
        budget: &Budget<'_>,
    ) -> Attempt<&Layers> {
        let numbering_work = self.whole().numbering_work();
        let trial = 2 * numbering_work;
        let fits = |layers: &Layers| seems_to_fit(layers, request, budget);
        let is_longer = |layers: &Layers, times: f64| layers.effort(request) > times * numbering_work as f64;
        let is_saved = |layers: &Layers| saved.is_some_and(|saved| saved == layers.fingerprint());
        if is_longer(self.whole(), WORTH_A_LOOK) {
            for Order { number, is_tied } in distinct_orders(source.system).into_iter().skip(self.orders) {
                let ends_the_search = |layers: &Layers| match saved {
                    Some(_) => is_saved(layers),
                    None => is_tied || !is_longer(layers, WORTH_ANOTHER_ORDER),
                };
                if number > 0 && self.found.iter().any(|layers| fits(layers) && ends_the_search(layers)) {
                    break;
                }
                self.look(source, number, trial, budget).await?;
                self.orders += 1;
            }
        }
        let fitting = self.found.iter().filter(|layers| fits(layers));
        let begun = fitting.clone().find(|layers| is_saved(layers));
        let quickest = fitting.min_by(|one, other| one.effort(request).total_cmp(&other.effort(request)));
        let smallest = self.found.iter().min_by_key(|layers| layers.likely_bytes(request));
        Ok(begun.or(quickest).or(smallest).expect("there is always the whole sweep"))
    }

    /// Numbers the states of the layouts in one order.
    async fn look(
        &mut self,
        source: Source<'_>,
        order: usize,
        trial: u64,
        budget: &Budget<'_>,
    ) -> Attempt<()> {
        let Source { symmetry, aim, .. } = source;
        let system = in_order(source.system, order);
        budget.spend(2 * PLAN_WORK * system.size() as u64).await?;
        if order > 0
            && let Some(plan) = planner::plan(&system, aim, &[], MAX_WIDTH)
        {
            self.keep(Layers::new(&plan, None, trial, budget).await)?;
        }
        if let Some(mirrored) = Mirrored::of(&system, symmetry)
            && let Some(plan) = planner::folded_plan(&mirrored, aim, MAX_WIDTH)
        {
            self.keep(Layers::folded(&plan, trial, budget).await)?;
        }
        Ok(())
    }

    fn keep(&mut self, layers: Attempt<Layers>) -> Attempt<()> {
        match layers {
            Err(Halt::Declined(_)) => {}
            layers => self.found.push(layers?),
        }
        Ok(())
    }
}

fn seems_to_fit(layers: &Layers, request: Request, budget: &Budget) -> bool {
    budget.foresee(layers.likely_bytes(request).max(layers.bytes(FEWEST_PLANES))).is_ok()
}
