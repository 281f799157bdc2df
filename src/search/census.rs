//! The answer to a problem: its total, and its classes by symmetry type.
//!
//! A search finds the stabiliser of each class that it visits. A counter visits nothing, and counts instead how many
//! solutions each subgroup fixes, as in Burnside's lemma. Both give the same figures.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Tally;
use crate::base::sorting::collect_tree;
use crate::model::{Figures, Split, SymmetryType, Tag};

/// A line of statistics that only one family has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

/// Everything that is counted of a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The number of pieces: the one asked for, or a proved optimum.
    pub pieces: Option<u32>,
    pub all: Figures,
    /// The figures under each tag; empty if the problem has no split or it was not computed.
    pub split: BTreeMap<Tag, Figures>,
    /// The number of different traces. See [`super::Slice::found_trace`].
    pub traces: Option<usize>,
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

    /// The census of what a search has met under a group of this order, perhaps of only one symmetry type.
    pub fn of_tally(
        tally: &Tally,
        group: u32,
        split: Option<&'static Split>,
        only: Option<SymmetryType>,
    ) -> Self {
        let mut census = Self {
            traces: if only.is_none() { tally.trace_count() } else { None },
            split: collect_tree(split.into_iter().flat_map(Split::tags).map(|tag| (tag, Figures::zero()))),
            ..Figures::zero().into()
        };
        for (label, classes) in
            tally.labels().filter(|(label, _)| only.is_none_or(|only| only == label.symmetry))
        {
            let part = label.tag.and_then(|tag| census.split.get_mut(&tag));
            for figures in part.into_iter().chain([&mut census.all]) {
                figures.total += BigUint::from(classes) * label.symmetry.forms(group);
                *figures.types.get_or_insert_default().entry(label.symmetry).or_default() += classes;
            }
        }
        census
    }
}
