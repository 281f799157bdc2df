//! Open work, named by the decisions that lead to it.

use std::sync::Arc;

/// One thing that a solution may contain: a piece on a cell, a tile in place, an option of a matrix.
///
/// The family numbers them, and gives each a name in the problem's own terms for files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(pub u32);

impl Placement {
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A placement made or ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Make(Placement),
    Ban(Placement),
}

/// The solutions that obey a list of decisions.
///
/// The branches that one cut leaves open all begin alike, so they share one path: each is a
/// prefix of it and perhaps one ban.
#[derive(Clone, Debug)]
pub struct Branch {
    pub(super) path: Arc<[Decision]>,
    pub(super) prefix: usize,
    pub(super) ban: Option<Placement>,
    /// The branch's estimated share of the whole search. It steers nothing.
    pub share: f64,
}

impl Branch {
    pub fn new(decisions: Vec<Decision>, share: f64) -> Self {
        Self { prefix: decisions.len(), path: decisions.into(), ban: None, share }
    }

    pub fn root() -> Self {
        Self::new(Vec::new(), 1.0)
    }

    pub fn decisions(&self) -> impl Iterator<Item = Decision> + '_ {
        self.path[..self.prefix].iter().copied().chain(self.ban.map(Decision::Ban))
    }

    /// The placements made, in the order of their making: the partial position.
    pub fn made(&self) -> impl Iterator<Item = Placement> + '_ {
        self.decisions().filter_map(|decision| match decision {
            Decision::Make(placement) => Some(placement),
            Decision::Ban(_) => None,
        })
    }

    pub fn banned(&self) -> impl Iterator<Item = Placement> + '_ {
        self.decisions().filter_map(|decision| match decision {
            Decision::Make(_) => None,
            Decision::Ban(placement) => Some(placement),
        })
    }
}
