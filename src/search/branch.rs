//! Open work, named by the decisions that lead to it.

use std::sync::Arc;

use crate::model::{Decision, Placement};

/// The solutions that obey a list of decisions.
///
/// The branches that one cut leaves open all begin alike, so they share one path: each is a
/// prefix of it and perhaps one ban. A search that is cut in `d4`, having finished `a1`, leaves three:
///
/// ```text
///        root
///      /   |   \          -a1 +b2 +d4
///    a1    b2   ...       -a1 +b2 -d4
///        /   \            -a1 -b2
///      d4    ...
/// ```
#[derive(Clone, Debug)]
pub struct Branch {
    pub(super) path: Arc<[Decision]>,
    pub(super) prefix: usize,
    pub(super) ban: Option<Placement>,
    /// The branch's estimated share of the whole search. No count or order of solutions depends on it.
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

    /// The partial position: the family's placements that are made, in the order of their making.
    pub fn position(&self) -> Vec<Placement> {
        self.made().filter(|placement| placement.as_case().is_none()).collect()
    }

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
