//! A system without the choices that only take up slack, such as a packing's gaps.
//!
//! If `gap + a + b = 1` and `gap` conflicts with nothing else, then `a + b <= 1`, and `1 - a - b` can stand for `gap`
//! wherever gaps are counted. A local search then moves the pieces alone, and a loose packing is easy.

use std::borrow::Cow;

use crate::methods::uses::Uses;
use crate::model::{Bound, Constraint, System, Term};

/// The choices keep their numbers. A slack one is in no constraint, and costs nothing.
pub struct Loosened<'a> {
    pub constraints: Cow<'a, [Constraint]>,
    pub costs: Vec<u32>,
    pub slacks: Vec<Slack>,
    /// If the slack bore the cost, the cost of it all. The new costs say how much of that is saved.
    pub whole_cost: Option<u32>,
}

/// A choice that is taken just if none of a constraint's others is.
pub struct Slack {
    pub choice: u32,
    pub home: u32,
}

impl<'a> Loosened<'a> {
    pub fn of(system: &'a System) -> Self {
        let costs = system.choices.iter().map(|choice| choice.cost).collect();
        Self::without(system, slacks(system)).unwrap_or(Self {
            constraints: Cow::Borrowed(&system.constraints),
            costs,
            slacks: Vec::new(),
            whole_cost: None,
        })
    }

    /// `None` if there is no slack, or if some sum would be left with terms of both signs.
    fn without(system: &System, slacks: Vec<Slack>) -> Option<Self> {
        slacks.first()?;
        let mut homes = vec![None; system.choices.len()];
        slacks.iter().for_each(|slack| homes[slack.choice as usize] = Some(slack.home as usize));
        // A sum of slack choices is its whole, less a sum of the others.
        let saved = |terms: &[Term]| {
            let mut values = vec![0; system.choices.len()];
            for term in terms {
                let home = &system.constraints[homes[term.choice as usize]?];
                home.choices()
                    .filter(|&other| homes[other].is_none())
                    .for_each(|other| values[other] += term.value);
            }
            Some((terms.iter().map(|term| term.value).sum::<u32>(), values))
        };
        let mut constraints = Vec::with_capacity(system.constraints.len());
        for constraint in &system.constraints {
            let is_slack = |term: &Term| homes[term.choice as usize].is_some();
            constraints.push(match constraint.bound {
                _ if !constraint.terms.iter().any(is_slack) => constraint.clone(),
                Bound::EXACTLY_ONE => Constraint {
                    bound: Bound::AT_MOST_ONE,
                    terms: constraint.terms.iter().copied().filter(|term| !is_slack(term)).collect(),
                },
                Bound::Sum { least, most } => {
                    let (whole, values) = saved(&constraint.terms)?;
                    let bound =
                        Bound::Sum { least: whole.saturating_sub(most), most: whole.checked_sub(least)? };
                    let tally = Constraint { bound, terms: terms(&values) };
                    tally.reduced().unwrap_or(Constraint::counting(Bound::AT_MOST_ONE, []))
                }
                Bound::Agree => return None,
            });
        }
        let (mut costs, mut whole_cost) =
            (system.choices.iter().map(|choice| choice.cost).collect::<Vec<_>>(), None);
        if slacks.iter().any(|slack| costs[slack.choice as usize] > 0) {
            let (whole, values) = saved(&terms(&costs))?;
            (costs, whole_cost) = (values, Some(whole));
        }
        Some(Self { constraints: Cow::Owned(constraints), costs, slacks, whole_cost })
    }
}

pub fn has_slack(system: &System) -> bool {
    !slacks(system).is_empty()
}

/// For each constraint that takes exactly one choice, the last that excludes no others but these.
fn slacks(system: &System) -> Vec<Slack> {
    let uses = Uses::of(system.choices.len(), &system.constraints);
    let excludes = |constraint: u32| system.constraints[constraint as usize].bound.is_exclusive();
    let is_slack = |choice: &u32| uses[*choice].iter().filter(|used| excludes(used.constraint)).count() == 1;
    let homes = system.constraints.iter().zip(0..).filter(|(home, _)| home.bound == Bound::EXACTLY_ONE);
    let slack = |(constraint, home): (&Constraint, u32)| {
        Some(Slack { choice: constraint.terms.iter().map(|term| term.choice).rfind(is_slack)?, home })
    };
    homes.filter_map(slack).collect()
}

fn terms(values: &[u32]) -> Vec<Term> {
    values
        .iter()
        .zip(0..)
        .filter(|&(&value, _)| value > 0)
        .map(|(&value, choice)| Term { choice, value })
        .collect()
}
