//! Counting by sweeps: each part of a system alone, and then the product.
//!
//! A narrow beam first finds some solution of a part. Its cost is the budget of the full sweep,
//! which finds the optimum. If more pieces are asked for, a last sweep counts that much further.

use num_bigint::BigUint;
use num_integer::binomial;
use num_traits::Zero;

use super::assembly::Counter;
use super::plan::{Aim, Plan, in_best_order};
use super::sweep::{Meter, Series, Sweep};
use super::system::{Demand, Graph, Part, System};
use crate::board::{Group, Motion, Step};
use crate::chess::piece::Move;
use crate::chess::rules::Rules;
use crate::error::{Error, Result};

/// The states that the first sweep keeps.
const BEAM: usize = 512;

/// The most numbers of pieces that a survey tells apart.
const SURVEYED_TERMS: usize = 16;

/// How large a sweep may grow. Past either, it fails with [`Error::TooLarge`].
#[derive(Clone, Copy)]
pub struct Limits {
    pub slots: usize,
    pub bytes: usize,
}

pub struct Transfer<'a> {
    graph: Graph<'a>,
    /// The directions of the lines that a sweep may go along.
    directions: Vec<Step>,
    pub limits: Limits,
}

impl<'a> Transfer<'a> {
    pub fn new(rules: &'a Rules, limits: Limits) -> Self {
        let rides = rules.piece.moves().iter().filter(|way| way.range == Move::UNLIMITED);
        let mut directions: Vec<Step> = rides.map(|way| way.step).filter(|&step| step > -step).collect();
        if !(1..=2).contains(&directions.len()) {
            directions = vec![Step::new(1, 0), Step::new(0, 1), Step::new(1, 1), Step::new(1, -1)];
        }
        Self { graph: Graph::new(rules), directions, limits }
    }

    /// Roughly how many arrangements narrow beams can see: as a rule, far fewer than there are.
    pub fn survey(&self, demand: Demand, meter: Meter) -> Result<BigUint> {
        let Some(system) = self.graph.system(demand, &[Motion::IDENTITY]) else { return Ok(BigUint::ZERO) };
        let pieces = self.graph.rules.pieces;
        let best = (aim_of(demand), system.room());
        let Some((aim, cost)) = pieces.map_or(Some(best), |pieces| cost_of(&system, demand, pieces)) else {
            return Ok(BigUint::ZERO);
        };
        let terms = if pieces.is_some() { SURVEYED_TERMS } else { 1 };
        let mut parts = Vec::new();
        for plan in self.plans(&system, aim)? {
            let sweep = Sweep { terms, beam: Some(BEAM), ..self.sweep(cost) };
            let Some(series) = sweep.run(&plan, meter)?.series else { return Ok(BigUint::ZERO) };
            parts.push(series);
        }
        let least: u32 = parts.iter().map(|part| part.least).sum();
        let Some(slack) = cost.checked_sub(least) else { return Ok(BigUint::ZERO) };
        let seen = coefficient(parts, (terms - 1).min(slack as usize), meter)?;
        // A covering stays one wherever more pieces are added.
        let grows =
            pieces.is_some() && aim == Aim::Fewest && matches!(demand, Demand::Cover | Demand::Dominate);
        Ok(if grows { seen.max(binomial((system.room() - least).into(), slack.into())) } else { seen })
    }

    fn plans(&self, system: &System, aim: Aim) -> Result<Vec<Plan>> {
        let plan = |part: &Part| Plan::new(&in_best_order(part, &self.directions), aim, self.limits.slots);
        let plans: Option<Vec<Plan>> = system.parts.iter().map(plan).collect();
        plans.ok_or_else(|| {
            Error::TooLarge(format!(
                "a transfer matrix would need more than its limit of {} open cells",
                self.limits.slots
            ))
        })
    }

    fn sweep(&self, budget: u32) -> Sweep {
        Sweep { budget, terms: 1, beam: None, max_bytes: self.limits.bytes }
    }

    /// Each part's cheapest solutions, unless together they would cost more than the budget.
    fn optima(&self, plans: &[Plan], budget: u32, meter: Meter) -> Result<Option<Vec<Series>>> {
        let Some(mut spare) = budget.checked_sub(plans.iter().map(Plan::least_cost).sum()) else {
            return Ok(None);
        };
        let mut optima = Vec::with_capacity(plans.len());
        for (at, plan) in plans.iter().enumerate() {
            let meter = meter.part(at, plans.len());
            let sweep = self.sweep(plan.least_cost() + spare);
            let mut swept = Sweep { beam: Some(BEAM), ..sweep }.run(plan, meter)?;
            if !swept.is_whole {
                swept =
                    self.sweep(swept.series.map_or(sweep.budget, |series| series.least)).run(plan, meter)?;
            }
            let Some(optimum) = swept.series else { return Ok(None) };
            spare -= optimum.least - plan.least_cost();
            optima.push(optimum);
        }
        Ok(Some(optima))
    }
}

impl Counter for Transfer<'_> {
    fn best(&self, demand: Demand, meter: Meter) -> Result<Option<(u32, BigUint)>> {
        let Some(system) = self.graph.system(demand, &[Motion::IDENTITY]) else { return Ok(None) };
        let aim = aim_of(demand);
        let optima = self.optima(&self.plans(&system, aim)?, system.room(), meter)?;
        Ok(optima.map(|optima| {
            let cost: u32 = optima.iter().map(|part| part.least).sum();
            let placed = if aim == Aim::Fewest { cost } else { system.room() - cost };
            (system.pins + placed, optima.iter().map(|part| &part.counts[0]).product())
        }))
    }

    fn fixed(&self, demand: Demand, group: &Group, pieces: u32, meter: Meter) -> Result<BigUint> {
        let Some(system) = self.graph.system(demand, group.motions()) else { return Ok(BigUint::ZERO) };
        let Some((aim, cost)) = cost_of(&system, demand, pieces) else { return Ok(BigUint::ZERO) };
        let plans = self.plans(&system, aim)?;
        let Some(mut parts) = self.optima(&plans, cost, meter.part(0, 2))? else { return Ok(BigUint::ZERO) };
        let slack = cost - parts.iter().map(|part| part.least).sum::<u32>();
        for (at, (plan, part)) in plans.iter().zip(&mut parts).enumerate().filter(|_| slack > 0) {
            let terms = slack.min(plan.room - part.least) as usize + 1;
            let sweep = Sweep { terms, ..self.sweep(part.least + slack) };
            let series = sweep.run(plan, meter.part(plans.len() + at, 2 * plans.len()))?.series;
            *part = series.ok_or_else(|| Error::Internal("a sweep lost its solutions".into()))?;
        }
        coefficient(parts, slack as usize, meter)
    }
}

fn aim_of(demand: Demand) -> Aim {
    if demand == Demand::Unguard { Aim::Most } else { Aim::Fewest }
}

/// The end of the range of piece numbers that is likely to be nearer this one, and its cost from there.
fn cost_of(system: &System, demand: Demand, pieces: u32) -> Option<(Aim, u32)> {
    let placed = pieces.checked_sub(system.pins)?;
    let left_out = system.room().checked_sub(placed)?;
    let is_few = if demand == Demand::Unguard { 6 * placed <= left_out } else { placed <= 2 * left_out };
    Some(if is_few { (Aim::Fewest, placed) } else { (Aim::Most, left_out) })
}

/// The solutions of all the parts together that cost `slack` more than the cheapest.
fn coefficient(parts: Vec<Series>, slack: usize, meter: Meter) -> Result<BigUint> {
    let mut counts = vec![BigUint::from(1u32)];
    for part in parts {
        let mut longer = vec![BigUint::ZERO; (counts.len() + part.counts.len() - 1).min(slack + 1)];
        for (at, count) in counts.iter().enumerate().filter(|(_, count)| !count.is_zero()) {
            meter.control.check()?;
            longer[at..].iter_mut().zip(&part.counts).for_each(|(sum, more)| *sum += count * more);
        }
        counts = longer;
    }
    Ok(counts.into_iter().nth(slack).unwrap_or_default())
}
