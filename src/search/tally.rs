//! The running count of a search: classes by label, in machine words.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::board::SymmetryType;
use crate::error::Error;
use crate::input::quoted;

/// The most different paths that are told apart, so that memory does not grow with the solutions.
const MAX_PATHS: usize = 50_000;

/// Which pieces of a covering are guarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Guard {
    /// None.
    Span,
    /// All.
    Dominate,
    /// Some and not others.
    Mixed,
}

impl Guard {
    pub const ALL: [Self; 3] = [Self::Span, Self::Dominate, Self::Mixed];
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Span => "span",
            Self::Dominate => "dominate",
            Self::Mixed => "mixed",
        })
    }
}

impl FromStr for Guard {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let guard = Self::ALL.into_iter().find(|guard| word.eq_ignore_ascii_case(&guard.to_string()));
        guard.ok_or_else(|| Error::invalid(format!("{} is not span, dominate or mixed", quoted(word))))
    }
}

/// What a class is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub symmetry: SymmetryType,
    /// Only where the problem's solutions split that way.
    pub guard: Option<Guard>,
}

impl From<SymmetryType> for Label {
    #[inline(always)]
    fn from(symmetry: SymmetryType) -> Self {
        Self { symmetry, guard: None }
    }
}

/// The classes that a search has met. It meets them one at a time, so 64 bits last for centuries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Sorted by label, which puts the commonest first.
    classes: Vec<(Label, u64)>,
    /// The different paths of a chain, up to one more than the limit.
    paths: Arc<BTreeSet<String>>,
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

    pub fn add_path(&mut self, path: String) {
        if self.paths.len() <= MAX_PATHS && !self.paths.contains(&path) {
            Arc::make_mut(&mut self.paths).insert(path);
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.labels().for_each(|(label, classes)| self.add(label, classes));
        other.paths().for_each(|path| self.add_path(path.to_owned()));
    }

    /// The same classes with no record of their paths.
    pub fn without_paths(&self) -> Self {
        Self { classes: self.classes.clone(), paths: Arc::default() }
    }

    /// The number of classes under each label that has any.
    pub fn labels(&self) -> impl Iterator<Item = (Label, u64)> + '_ {
        self.classes.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(String::as_str)
    }

    /// How many different paths were met, unless none were or too many to tell apart.
    pub fn path_count(&self) -> Option<usize> {
        Some(self.paths.len()).filter(|count| (1..=MAX_PATHS).contains(count))
    }
}
