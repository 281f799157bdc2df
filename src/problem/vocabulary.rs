//! The keywords of a phrase with their synonyms, the standard spelling first.

use crate::board::{CellTerm, Topology};
use crate::chess::Goal;

/// What a phrase's first word can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Dominoes,
    Chess(Goal),
    Pack,
}

/// What can follow the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Glue(Topology),
    Without,
    With,
    On,
    Target,
    Gaps,
    OneSided,
}

pub struct Vocabulary<T: 'static>(&'static [(T, &'static [&'static str])]);

// Graph theory's "domination" is `cover`, so no form of that word stands for `dominate`.
pub const VERBS: Vocabulary<Verb> = Vocabulary(&[
    (Verb::Dominoes, &["dominoes", "domino", "dominos", "dimer", "dimers"]),
    (Verb::Chess(Goal::Cover), &["cover", "covers", "covering", "coverings"]),
    (Verb::Chess(Goal::Span), &["span", "spans", "spanning"]),
    (Verb::Chess(Goal::Dominate), &["dominate", "dominates"]),
    (Verb::Chess(Goal::Mixed), &["mixed", "mix"]),
    (Verb::Chess(Goal::Unguard), &["unguard", "unguards", "unguarded", "nonattacking", "non-attacking"]),
    (Verb::Pack, &["pack", "packs", "packing", "packings", "tile", "tiling", "tilings"]),
]);

pub const QUALIFIERS: Vocabulary<Qualifier> = Vocabulary(&[
    (Qualifier::Glue(Topology::Torus), &["torus", "toroidal"]),
    (Qualifier::Glue(Topology::Cylinder), &["cylinder", "cylindrical"]),
    (Qualifier::Without, &["without", "minus", "hole", "holes"]),
    (Qualifier::With, &["with"]),
    (Qualifier::On, &["on"]),
    (Qualifier::Target, &["target", "targets"]),
    (Qualifier::Gaps, &["gaps", "gap"]),
    (Qualifier::OneSided, &["one-sided", "onesided", "one_sided"]),
]);

pub const CELL_WORDS: Vocabulary<CellTerm> = Vocabulary(&[
    (CellTerm::Dark, &["dark", "black"]),
    (CellTerm::Light, &["light", "white"]),
    (CellTerm::Diagonal, &["diagonal"]),
    (CellTerm::Border, &["border", "borders", "edge", "edges"]),
]);

impl<T: Copy> Vocabulary<T> {
    /// What a word in lower case means.
    pub fn meaning(&self, key: &str) -> Option<T> {
        self.0.iter().find(|(_, words)| words.contains(&key)).map(|&(meaning, _)| meaning)
    }

    /// The standard spelling of each keyword.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<T> {
        self.0.iter().map(|(_, words)| words[0])
    }

    /// The standard spellings of the keywords that `keep` accepts.
    pub fn words_where(&self, keep: impl Fn(T) -> bool) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter(move |(meaning, _)| keep(*meaning)).map(|(_, words)| words[0])
    }
}

impl Qualifier {
    pub const fn suits(self, verb: Verb) -> bool {
        match self {
            Self::Glue(_) | Self::Without => true,
            Self::With | Self::On | Self::Target => matches!(verb, Verb::Chess(_)),
            Self::Gaps | Self::OneSided => matches!(verb, Verb::Pack),
        }
    }
}
