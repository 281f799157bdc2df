//! Finders as methods, and the choice of the general ones that suit a model.

use std::sync::Arc;

use rand::Rng;

use super::instance::Instance;
use super::knowledge::{Finding, Knowledge};
use super::method::{Method, Offer, Turn};
use super::tuning::{
    COPIES, MOST_ELEMENTS, MOST_QUOTIENTS, MOST_TERMS_COPIED, MOST_TERMS_RIVALLED, WAIT_FOR_COPY,
};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::methods::{Allowed, Attempt, Branching, Dice, Finder, ModelFinder, Technique, has_slack};
use crate::model::{Bound, Model, Size, Subgroups, Symmetry, System};

impl Method for Box<dyn Finder> {
    fn advance(&mut self, offer: Offer, _known: &Knowledge) -> Attempt<Turn> {
        let finds = Finder::advance(&mut **self, offer.work)?;
        let findings = finds.found.into_iter().map(Finding::Solution).collect();
        Ok(Turn { work: finds.work, findings, is_last: finds.is_last, is_waiting: false })
    }
}

/// How likely a finder is to do well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// The family's own.
    Special,
    /// A general one on the whole model.
    Likely,
    /// The same, by a technique that seldom suits such a model.
    Unlikely,
    /// A general one that seeks only the solutions that some subgroup fixes.
    Symmetric,
}

pub struct Recruit {
    pub finder: Box<dyn Finder>,
    pub prospect: Prospect,
    /// How much more work the finders do before it joins them.
    pub delay: u64,
    /// The work that it saves up for before its first turn, so that the favourite does not wait for its tables.
    pub debt: u64,
}

/// The general finders for a model.
pub fn recruits(
    instance: &Instance,
    model: Model,
    allowed: &Allowed,
    dice: &mut Dice,
    control: &Control,
) -> Result<Vec<Recruit>> {
    let model = Arc::new(model);
    let size = instance.size();
    let techniques = techniques(&model.system, size, allowed);
    let Some((&favourite, others)) = techniques.split_first() else { return Ok(Vec::new()) };
    let mut recruits = Vec::new();
    let mut add = |technique, prospect, subgroup, delay| {
        let is_favourite = prospect == Prospect::Likely && technique == favourite;
        recruits.push(Recruit {
            finder: Box::new(ModelFinder::new(model.clone(), size, technique, subgroup, dice.next_u64())),
            prospect,
            delay,
            debt: if is_favourite { 0 } else { ModelFinder::start_work(&model) },
        });
    };
    let copies = if model.system.size() <= MOST_TERMS_COPIED { COPIES } else { 1 };
    for copy in 0..copies {
        add(favourite, Prospect::Likely, None, copy * WAIT_FOR_COPY);
    }
    for (&technique, prospect) in others.iter().zip([Prospect::Likely, Prospect::Unlikely]) {
        add(technique, prospect, None, 0);
    }
    for subgroup in subgroups(&model.system, &instance.symmetry, control)? {
        add(favourite, Prospect::Symmetric, Some(subgroup), 0);
    }
    Ok(recruits)
}

/// The allowed techniques that suit a system, the likeliest first. If none of those is allowed, any other will do.
fn techniques(system: &System, size: Size, allowed: &Allowed) -> Vec<Technique> {
    const LOCAL: Technique = Technique::LocalSearch;
    const ACTIVITY: Technique = Technique::Cdcl(Branching::Activity);
    const IN_ORDER: Technique = Technique::Cdcl(Branching::InOrder);
    let has = |bound: Bound| system.constraints.iter().any(|constraint| constraint.bound == bound);
    if system.connected.is_some() && !system.has_covers() {
        // They know nothing of links, and there is nothing else to lead them.
        return Vec::new();
    }
    let is_large = system.size() > MOST_TERMS_RIVALLED;
    let suited: &[Technique] = if has(Bound::Agree) {
        // Local search cannot follow colours.
        if is_large { &[IN_ORDER] } else { &[ACTIVITY, IN_ORDER] }
    } else if !has(Bound::EXACTLY_ONE) {
        &[LOCAL]
    } else {
        match (has_slack(system), size.is_optimum(), is_large) {
            (true, _, true) => &[LOCAL],
            (true, _, false) | (false, true, _) => &[LOCAL, IN_ORDER],
            (false, false, true) => &[IN_ORDER],
            (false, false, false) => &[ACTIVITY, IN_ORDER, LOCAL],
        }
    };
    let those_allowed = |list: &[Technique]| {
        Vec::from_iter(list.iter().copied().filter(|technique| allowed.has(technique.name())))
    };
    let techniques = those_allowed(suited);
    match techniques.is_empty() {
        true if has(Bound::Agree) => techniques,
        true => those_allowed(&[ACTIVITY, LOCAL]),
        false => techniques,
    }
}

/// Subgroups whose solutions are worth seeking, the largest first. Good large solutions are often symmetric, and a
/// quotient is a smaller problem.
fn subgroups(system: &System, symmetry: &Symmetry, control: &Control) -> Result<Vec<Symmetry>> {
    let Some(first) = system.choices.first() else { return Ok(Vec::new()) };
    let group = if symmetry.order() <= MOST_ELEMENTS {
        symmetry.clone()
    } else {
        symmetry.stabiliser(&first.placements[..1])
    };
    if group.order() > MOST_ELEMENTS || system.size() > MOST_TERMS_RIVALLED {
        return Ok(Vec::new());
    }
    let classes = Subgroups::of(&group, control)?;
    let mut subgroups = Vec::new();
    let mut terms = 0;
    for class in (1..classes.len()).take(MOST_QUOTIENTS).rev() {
        let subgroup = classes.subgroup(class);
        terms += system.size() / subgroup.order() as usize;
        if terms > MOST_TERMS_RIVALLED {
            break;
        }
        subgroups.push(subgroup);
    }
    Ok(subgroups)
}
