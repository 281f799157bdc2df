//! Removes slack variables from a system, such as the gaps of a packing.
//!
//! If `gap + a + b = 1` and `gap` conflicts with nothing else, the equation becomes `a + b <= 1`, and `1 - a - b`
//! replaces `gap` wherever gaps are counted. A local search then moves only the pieces, which makes a loose packing
//! easy.

use std::borrow::Cow;

use crate::methods::uses::Uses;
use crate::model::{Bound, Constraint, System, Term};

/// The rewritten system. Choices keep their numbers, but a slack choice is in no constraint and costs nothing.
pub struct WithoutSlack<'a> {
    pub constraints: Cow<'a, [Constraint]>,
    pub costs: Vec<u32>,
    pub slacks: Vec<Slack>,
    /// If it was the slack choices that had costs, this is their total. The new costs then say how much of that total
    /// each choice saves.
    pub whole_cost: Option<u32>,
}

/// A choice that is taken exactly when no other choice of its equation is.
pub struct Slack {
    pub choice: u32,
    pub equation: u32,
}

impl<'a> WithoutSlack<'a> {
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
        if slacks.is_empty() {
            return None;
        }
        let mut equations = vec![None; system.choices.len()];
        for slack in slacks.iter() {
            equations[slack.choice as usize] = Some(slack.equation as usize);
        }
        // Rewrites a sum of slack choices as a constant minus a sum of other choices, and returns the constant and
        // each choice's coefficient. It fails if a term is not slack.
        let saved = |terms: &[Term]| {
            let mut values = vec![0; system.choices.len()];
            for term in terms {
                let equation = &system.constraints[equations[term.choice as usize]?];
                for other in equation.choices().filter(|&other| equations[other].is_none()) {
                    values[other] += term.value;
                }
            }
            Some((terms.iter().map(|term| term.value).sum::<u32>(), values))
        };
        let mut constraints = Vec::with_capacity(system.constraints.len());
        for constraint in &system.constraints {
            let is_slack = |term: &Term| equations[term.choice as usize].is_some();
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
        let mut costs = system.choices.iter().map(|choice| choice.cost).collect::<Vec<_>>();
        let mut whole_cost = None;
        if slacks.iter().any(|slack| costs[slack.choice as usize] > 0) {
            let (whole, values) = saved(&terms(&costs))?;
            costs = values;
            whole_cost = Some(whole);
        }
        Some(Self { constraints: Cow::Owned(constraints), costs, slacks, whole_cost })
    }
}

pub fn has_slack(system: &System) -> bool {
    !slacks(system).is_empty()
}

/// For each "exactly one" constraint, its last choice that is in no other exclusive constraint.
fn slacks(system: &System) -> Vec<Slack> {
    let uses = Uses::of(system.choices.len(), &system.constraints);
    let excludes = |constraint: u32| system.constraints[constraint as usize].bound.is_exclusive();
    let is_slack = |choice: &u32| uses[*choice].iter().filter(|used| excludes(used.constraint)).count() == 1;
    let equations =
        system.constraints.iter().zip(0..).filter(|(equation, _)| equation.bound == Bound::EXACTLY_ONE);
    let slack = |(constraint, equation): (&Constraint, u32)| {
        Some(Slack { choice: constraint.terms.iter().map(|term| term.choice).rfind(is_slack)?, equation })
    };
    equations.filter_map(slack).collect()
}

fn terms(values: &[u32]) -> Vec<Term> {
    values
        .iter()
        .zip(0..)
        .filter(|&(&value, _)| value > 0)
        .map(|(&value, choice)| Term { choice, value })
        .collect()
}
