//! The running count of a search: classes by label, in machine words.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::{SymmetryType, Tag};

/// The most different traces that are told apart, so that memory does not grow with the solutions.
const MAX_TRACES: usize = 50_000;

/// The heading under which a class is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub symmetry: SymmetryType,
    /// Only where the problem's solutions are split.
    pub tag: Option<Tag>,
}

impl From<SymmetryType> for Label {
    #[inline(always)]
    fn from(symmetry: SymmetryType) -> Self {
        Self { symmetry, tag: None }
    }
}

/// The classes that a search has met. It meets them one at a time, so 64 bits last for centuries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Sorted by label, which puts the commonest first.
    classes: Vec<(Label, u64)>,
    /// The different traces, up to one more than the limit.
    traces: Arc<BTreeSet<String>>,
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, label: Label, classes: u64) {
        match self.classes.iter_mut().find(|(known, _)| *known == label) {
            Some((_, count)) => *count += classes,
            None => self.add_label(label, classes),
        }
    }

    #[cold]
    fn add_label(&mut self, label: Label, classes: u64) {
        let at = self.classes.partition_point(|(known, _)| *known < label);
        self.classes.insert(at, (label, classes));
    }

    pub fn add_trace(&mut self, trace: String) {
        if self.traces.len() <= MAX_TRACES && !self.traces.contains(&trace) {
            Arc::make_mut(&mut self.traces).insert(trace);
        }
    }

    /// Adds another tally to this one.
    pub fn absorb(&mut self, other: &Self) {
        for (label, classes) in other.labels() {
            self.add(label, classes);
        }
        for trace in other.traces() {
            self.add_trace(trace.to_owned());
        }
    }

    /// The same classes with no record of their traces.
    pub fn without_traces(&self) -> Self {
        Self { classes: self.classes.clone(), traces: Arc::default() }
    }

    /// The number of classes under each label that has any.
    pub fn labels(&self) -> impl Iterator<Item = (Label, u64)> + '_ {
        self.classes.iter().copied()
    }

    /// The number of classes of one symmetry type, or of all.
    pub fn classes(&self, only: Option<SymmetryType>) -> u64 {
        let wanted = self.labels().filter(|(label, _)| only.is_none_or(|only| only == label.symmetry));
        wanted.map(|(_, classes)| classes).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    pub fn traces(&self) -> impl Iterator<Item = &str> {
        self.traces.iter().map(String::as_str)
    }

    /// How many different traces were met, unless none were or too many to tell apart.
    pub fn trace_count(&self) -> Option<usize> {
        Some(self.traces.len()).filter(|count| (1..=MAX_TRACES).contains(count))
    }
}
