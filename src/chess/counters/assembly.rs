//! From counts of arrangements to a census: the goals, the split of `cover`, and the classes.
//!
//! A counter knows only plain demands. A mixed covering is one that neither spans nor dominates, so
//! its count comes from theirs by inclusion and exclusion, under each subgroup alike.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::lattice::Lattice;
use super::sweep::Meter;
use super::system::Demand;
use crate::board::Group;
use crate::chess::Goal;
use crate::chess::rules::Rules;
use crate::error::{Error, Result};
use crate::family::Want;
use crate::search::{Census, Control, Figures, Guard, Tally};

/// A way to count the arrangements of one problem.
pub trait Counter {
    /// The fewest pieces (or, to unguard, the most) that have arrangements, and how many they have.
    fn best(&self, demand: Demand, meter: Meter) -> Result<Option<(u32, BigUint)>>;

    /// The arrangements of so many pieces that a group fixes.
    fn fixed(&self, demand: Demand, group: &Group, pieces: u32, meter: Meter) -> Result<BigUint>;
}

/// The demand whose arrangements are, or for `mixed` include, a goal's solutions.
pub fn demand_of(goal: Goal) -> Demand {
    match goal {
        Goal::Cover | Goal::Mixed => Demand::Cover,
        Goal::Span => Demand::Span,
        Goal::Dominate => Demand::Dominate,
        Goal::Unguard => Demand::Unguard,
    }
}

/// The census. If the total can be had and the classes prove too large, it has the total alone.
pub fn census(counter: &dyn Counter, rules: &Rules, want: Want, control: &Control) -> Result<Census> {
    let assembly = Assembly { counter, rules };
    let meter = Meter::new(control);
    let (pieces, total) = assembly.total(meter.part(0, if want == Want::Total { 1 } else { 2 }))?;
    let census = match pieces.filter(|_| !total.is_zero()) {
        None => Census::of_tally(&Tally::default(), rules.group.order(), rules.goal == Goal::Cover),
        Some(_) if want == Want::Total => Figures::total(total).into(),
        Some(pieces) => match assembly.classes(pieces, &total, meter.part(1, 2)) {
            Err(Error::TooLarge(_)) => Figures::total(total).into(),
            other => other?,
        },
    };
    Ok(Census { pieces, ..census })
}

struct Assembly<'a> {
    counter: &'a dyn Counter,
    rules: &'a Rules,
}

impl Assembly<'_> {
    /// The number of pieces, unless none was given and none has solutions, and the total.
    fn total(&self, meter: Meter) -> Result<(Option<u32>, BigUint)> {
        let (rules, trivial) = (self.rules, Group::trivial());
        if let Some(pieces) = rules.pieces {
            return Ok((Some(pieces), self.solutions(&trivial, pieces, meter)?));
        }
        let first = meter.part(0, if rules.goal == Goal::Mixed { 2 } else { 1 });
        let Some((fewest, total)) = self.counter.best(demand_of(rules.goal), first)? else {
            return Ok((None, BigUint::ZERO));
        };
        if rules.goal != Goal::Mixed {
            return Ok((Some(fewest), total));
        }
        let mut known = Some(total);
        for pieces in fewest..=rules.room() as u32 {
            let [_, _, mixed] = self.split(&trivial, pieces, known.take(), meter.part(1, 2))?;
            if !mixed.is_zero() {
                return Ok((Some(pieces), mixed));
            }
        }
        Ok((None, BigUint::ZERO))
    }

    /// The solutions that a group fixes.
    fn solutions(&self, group: &Group, pieces: u32, meter: Meter) -> Result<BigUint> {
        match self.rules.goal {
            Goal::Mixed => self.split(group, pieces, None, meter).map(|[_, _, mixed]| mixed),
            goal => self.counter.fixed(demand_of(goal), group, pieces, meter),
        }
    }

    /// The coverings that a group fixes, in the order of [`Guard::ALL`]. Their sum may be known already.
    fn split(
        &self,
        group: &Group,
        pieces: u32,
        known: Option<BigUint>,
        meter: Meter,
    ) -> Result<[BigUint; 3]> {
        let count = |demand, at| self.counter.fixed(demand, group, pieces, meter.part(at, 4));
        let coverings = known.map_or_else(|| count(Demand::Cover, 0), Ok)?;
        if coverings.is_zero() {
            return Ok(Default::default());
        }
        let less = |whole: BigUint, part: &BigUint| {
            whole
                .checked_sub(part)
                .ok_or_else(|| Error::Internal("the kinds of covering do not add up".into()))
        };
        let spans = count(Demand::Span, 1)?;
        let mut dominations = count(Demand::Dominate, 2)?;
        // A covering that does both is filed as a span.
        if self.rules.targets.is_some() {
            dominations = less(dominations, &count(Demand::SpanAndDominate, 3)?)?;
        }
        let mixed = less(less(coverings, &spans)?, &dominations)?;
        Ok([spans, dominations, mixed])
    }

    fn classes(&self, pieces: u32, total: &BigUint, meter: Meter) -> Result<Census> {
        let group = &self.rules.group;
        let lattice = group.is_glued().then(|| Lattice::of(group, meter.control)).transpose()?;
        let subgroups =
            lattice.as_ref().map_or_else(|| Figures::subgroups(group), |all| all.subgroups(group));
        let figures = |fixed: Vec<BigUint>| match &lattice {
            Some(lattice) => lattice.figures(&fixed),
            None => Figures::from_fixed_counts(group, &fixed),
        };
        let jobs = subgroups.iter().enumerate().map(|(at, subgroup)| {
            (subgroup, (subgroup.order() == 1).then(|| total.clone()), meter.part(at, subgroups.len()))
        });
        if self.rules.goal != Goal::Cover {
            let fixed = jobs.map(|(subgroup, known, meter)| {
                known.map_or_else(|| self.solutions(subgroup, pieces, meter), Ok)
            });
            return figures(fixed.collect::<Result<_>>()?).map(Census::from);
        }
        let splits = jobs.map(|(subgroup, known, meter)| self.split(subgroup, pieces, known, meter));
        let splits: Vec<[BigUint; 3]> = splits.collect::<Result<_>>()?;
        let mut guard = BTreeMap::new();
        for (at, part) in Guard::ALL.into_iter().enumerate() {
            guard.insert(part, figures(splits.iter().map(|split| split[at].clone()).collect())?);
        }
        Ok(Census { guard, ..figures(splits.iter().map(|split| split.iter().sum()).collect())?.into() })
    }
}
