//! Which solutions are shown, and how they are numbered.
//!
//! Classes are numbered in the order of the search. When all solutions are shown, each class's
//! images follow one another, so one search serves both numberings. A symmetry type has a search of its own.

use crate::model::{SymmetryType, Tag};
use crate::puzzles::Family;
use crate::search::{Label, Solution, Tally};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Every solution, rather than one of each class.
    pub all: bool,
    pub symmetry: Option<SymmetryType>,
    pub tag: Option<Tag>,
}

impl Selection {
    pub const ALL: Self = Self { all: true, symmetry: None, tag: None };

    /// The symmetry type that is searched for directly. Nearly all solutions are asymmetric, so those are just filtered.
    pub fn only(&self) -> Option<SymmetryType> {
        self.symmetry.filter(|symmetry| symmetry.order() > 1)
    }

    /// How many numbers a class with this label takes.
    pub fn weight(&self, label: Label, family: &dyn Family) -> u128 {
        let passes = self.symmetry.is_none_or(|wanted| wanted == label.symmetry)
            && self.tag.is_none_or(|wanted| Some(wanted) == label.tag);
        match (passes, self.all) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => label.symmetry.forms(family.group().order()).into(),
        }
    }

    /// How many numbers the tallied classes take.
    pub fn count(&self, tally: &Tally, family: &dyn Family) -> u128 {
        tally.labels().map(|(label, classes)| self.weight(label, family) * u128::from(classes)).sum()
    }

    /// The solutions that a class's numbers stand for.
    pub fn members(&self, class: Solution, family: &dyn Family) -> Vec<Solution> {
        match self.weight(class.label, family) {
            0 => Vec::new(),
            1 => vec![class],
            _ => family
                .symmetry()
                .orbit(&class.placements)
                .into_iter()
                .map(|placements| Solution { placements, label: class.label })
                .collect(),
        }
    }
}
