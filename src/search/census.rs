//! The answer to a problem: its total, and its classes by symmetry type.
//!
//! A search files each class by its stabiliser. A counter lists nothing, and says instead how many
//! solutions each subgroup fixes. Those fixed by a subgroup, less those whose stabiliser is
//! larger, have exactly that stabiliser; so both routes end in the same figures.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};
use rayon::prelude::*;

use super::{Guard, Tally};
use crate::board::{Group, SymmetryType, Turn};
use crate::error::{Error, Result};

/// The size of a set of solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub total: BigUint,
    /// The classes of each type that has any, if they were computed.
    pub types: Option<BTreeMap<SymmetryType, BigUint>>,
}

/// A line of statistics that only one family has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

/// Everything that is counted of a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The number of chess pieces: the one asked for, or a proved optimum.
    pub pieces: Option<u32>,
    pub all: Figures,
    /// The split of a covering; empty if there is none or it was not computed.
    pub guard: BTreeMap<Guard, Figures>,
    /// The number of different paths of a chain.
    pub paths: Option<usize>,
    pub facts: Vec<Fact>,
}

impl Fact {
    /// The label of a fact that says why the classes were not computed.
    pub const CLASSES: &str = "classes";

    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string() }
    }
}

impl From<Figures> for Census {
    fn from(all: Figures) -> Self {
        Self { all, ..Self::default() }
    }
}

impl Census {
    pub fn is_zero(&self) -> bool {
        self.all.total.is_zero()
    }

    /// The census of what a search has met under a group of this order.
    pub fn of_tally(tally: &Tally, group: u32, splits_by_guard: bool) -> Self {
        let mut census = Self { paths: tally.path_count(), ..Figures::zero().into() };
        if splits_by_guard {
            census.guard = Guard::ALL.map(|guard| (guard, Figures::zero())).into();
        }
        for (label, classes) in tally.labels() {
            let part = label.guard.and_then(|guard| census.guard.get_mut(&guard));
            for figures in part.into_iter().chain([&mut census.all]) {
                figures.total += BigUint::from(classes) * label.symmetry.forms(group);
                *figures.types.get_or_insert_default().entry(label.symmetry).or_default() += classes;
            }
        }
        census
    }
}

impl Figures {
    /// No solutions and no classes.
    pub fn zero() -> Self {
        Self { total: BigUint::ZERO, types: Some(BTreeMap::new()) }
    }

    /// A total whose classes are not known.
    pub fn total(total: BigUint) -> Self {
        if total.is_zero() { Self::zero() } else { Self { total, types: None } }
    }

    pub fn classes(&self) -> Option<BigUint> {
        self.types.as_ref().map(|types| types.values().sum())
    }

    /// The sum that ties the classes to the total, such as `8×14 + 4×1 + 2×2 = 120`.
    pub fn identity(&self, group: u32) -> Option<String> {
        let types = self.types.as_ref().filter(|types| !types.is_empty())?;
        let terms: Vec<String> =
            types.iter().map(|(symmetry, classes)| format!("{}×{classes}", symmetry.forms(group))).collect();
        Some(format!("{} = {}", terms.join(" + "), self.total))
    }

    /// The figures of a plane problem, from the number of solutions that each subgroup fixes.
    ///
    /// `fixed` is asked in parallel about one subgroup of each conjugacy class, the trivial one included.
    pub fn from_fixed(group: &Group, fixed: impl Fn(&Group) -> Result<BigUint> + Sync) -> Result<Self> {
        let subgroups = Self::subgroups(group);
        let counts = subgroups.par_iter().map(&fixed).collect::<Result<Vec<_>>>()?;
        Self::from_fixed_counts(group, &counts)
    }

    /// One subgroup of each conjugacy class of a plane group, the largest first and the trivial one last.
    pub fn subgroups(group: &Group) -> Vec<Group> {
        assert!(!group.is_glued(), "only plane groups have a table of subgroups");
        let all = subgroup_turns(group);
        let firsts = all.iter().filter(|turns| conjugate(group, &all, turns) == **turns);
        firsts.map(|turns| group.clone().keeping(|motion| turns.contains(&motion.turn))).collect()
    }

    /// As [`Figures::from_fixed`], given the counts for [`Figures::subgroups`] in their order.
    pub fn from_fixed_counts(group: &Group, counts: &[BigUint]) -> Result<Self> {
        let inconsistent =
            || Error::Internal("the counts of symmetric solutions contradict each other".into());
        let all = subgroup_turns(group);
        let firsts: Vec<_> = all.iter().filter(|turns| conjugate(group, &all, turns) == **turns).collect();
        let mut exact: Vec<BigUint> = Vec::new();
        let mut solutions: BTreeMap<SymmetryType, BigUint> = BTreeMap::new();
        for turns in &all {
            let first = conjugate(group, &all, turns);
            let fixed =
                firsts.iter().zip(counts).find(|(turns, _)| ***turns == first).ok_or_else(inconsistent)?.1;
            let larger =
                all.iter().zip(&exact).filter(|(larger, _)| turns.iter().all(|turn| larger.contains(turn)));
            let count = fixed.checked_sub(&larger.map(|(_, count)| count).sum()).ok_or_else(inconsistent)?;
            *solutions.entry(SymmetryType::of_turns(turns.iter().copied())).or_default() += &count;
            exact.push(count);
        }
        let total = solutions.values().sum();
        solutions.retain(|_, count| !count.is_zero());
        for (symmetry, count) in &mut solutions {
            let forms = symmetry.forms(group.order());
            if !(&*count % forms).is_zero() {
                return Err(inconsistent());
            }
            *count /= forms;
        }
        Ok(Self { total, types: Some(solutions) })
    }
}

/// Every subgroup of a plane group, each before all that it contains.
fn subgroup_turns(group: &Group) -> Vec<&'static [Turn]> {
    use Turn::*;
    const OF_THE_SQUARE: [&[Turn]; 10] = [
        &Turn::ALL,
        &[Identity, Quarter, Half, ThreeQuarters],
        &[Identity, Half, MirrorFiles, MirrorRanks],
        &[Identity, Half, Diagonal, Antidiagonal],
        &[Identity, Half],
        &[Identity, MirrorFiles],
        &[Identity, MirrorRanks],
        &[Identity, Diagonal],
        &[Identity, Antidiagonal],
        &[Identity],
    ];
    let has = |turn: &Turn| group.motions().iter().any(|motion| motion.turn == *turn);
    OF_THE_SQUARE.into_iter().filter(|turns| turns.iter().all(has)).collect()
}

/// The first subgroup conjugate to this one. Only the whole square's group makes two mirrors conjugate.
fn conjugate(group: &Group, all: &[&'static [Turn]], turns: &'static [Turn]) -> &'static [Turn] {
    let kind = |turns: &[Turn]| SymmetryType::of_turns(turns.iter().copied());
    all.iter().copied().find(|other| group.order() == 8 && kind(other) == kind(turns)).unwrap_or(turns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cell};

    #[test]
    fn fixed_counts_give_the_classes_of_all_sets_of_cells() {
        for (files, ranks) in [(3, 3), (2, 2), (4, 3), (1, 5)] {
            let board = Board::rectangle(files, ranks).unwrap();
            let group = Group::of(&board);
            let mut tally = Tally::default();
            for set in 0..1u32 << board.len() {
                let members = board.cells().filter(|&cell| set >> board.index(cell) & 1 == 1);
                let image = |motion: &crate::board::Motion| {
                    members.clone().map(|cell| 1 << board.index(motion.apply(cell))).sum::<u32>()
                };
                if group.motions().iter().all(|motion| image(motion) >= set) {
                    tally.add(
                        group
                            .symmetry_type(group.motions().iter().filter(|motion| image(motion) == set))
                            .into(),
                        1,
                    );
                }
            }
            let fixed = |subgroup: &Group| {
                let leads =
                    |cell: &Cell| subgroup.motions().iter().all(|motion| motion.apply(*cell) >= *cell);
                Ok(BigUint::from(1u32) << board.cells().filter(leads).count())
            };
            assert_eq!(
                Figures::from_fixed(&group, fixed).unwrap(),
                Census::of_tally(&tally, group.order(), false).all
            );
        }
    }
}
