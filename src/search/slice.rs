//! A slice: a few milliseconds of one search on one branch.
//!
//! A search is plain recursion. When the slice's work is spent it unwinds, and each level says
//! which child it was in. That is enough to name everything still open: the child not yet
//! entered and, for each level, "the same, but with that child ruled out too".
//!
//! Work is counted and never timed, so a branch always ends in the same slices. That, and not any
//! replay of a search's inner state, is what numbers solutions alike on every run.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Branch, Label, Rule, Tally};
use crate::model::{Decision, Placement};

/// The work in a slice, where a unit is about a nanosecond.
pub const SLICE_WORK: u64 = 4_000_000;

/// `Break` while a search unwinds from a spent slice.
pub type Flow = ControlFlow<()>;

/// A family's search for the solutions of one problem, at one number of pieces.
///
/// Every level of its recursion that can take long has this form:
///
/// ```text
/// slice.charge(cost_of_this_node);
/// for (at, &choice) in choices.iter().enumerate() {
///     if slice.is_spent() || self.descend(with choice and without choices[..at], slice).is_break() {
///         return slice.cut(choices[..at].iter().copied(), choice, choices.len() - at - 1);
///     }
/// }
/// ```
///
/// A subtree that surely takes well under a millisecond may run without these checks.
pub trait Search: Send + Sync {
    /// Reports each class whose representative obeys the branch's decisions, until the slice is spent.
    ///
    /// The decisions may be any at all, in any order, even contradictory ones: another search with
    /// the same rule may have made them. What is found, charged and cut must depend on the branch and the
    /// slice's work alone, and not on the CPU, on earlier calls or on what the slice keeps.
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow;

    /// The rule that picks each class's representative. Unless a search says otherwise, it knows of no symmetry.
    fn rule(&self) -> Rule {
        Rule::every_solution()
    }

    /// The work in one slice. A search whose every start is costly asks for more.
    fn slice_work(&self) -> u64 {
        SLICE_WORK
    }
}

/// The search of a problem that plainly has no solution.
pub struct NoSolutions;

impl Search for NoSolutions {
    fn explore(&self, _branch: &Branch, _slice: &mut Slice) -> Flow {
        Flow::Continue(())
    }
}

/// Translates between a slice and a search that works on another form of the problem, such as a quotient. See
/// [`Slice::through`].
pub trait Sieve {
    /// Takes a solution of the inner search, and reports to the slice the solutions, if any, that it stands for.
    fn sift(&self, found: Vec<Placement>, slice: &mut Slice);

    /// A placement that a solution has exactly when the inner search's solution has `inner`.
    fn placement(&self, inner: Placement) -> Placement;
}

/// Which of its solutions a slice keeps. It counts them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    First,
    All,
}

/// A solution and what is known of its class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// In increasing order.
    pub placements: Vec<Placement>,
    pub label: Label,
}

/// One level of a search that was cut short.
struct Fork {
    tried: Vec<Placement>,
    taken: Placement,
    untried: usize,
}

/// What a search reports to while it explores a branch.
pub struct Slice {
    work: u64,
    budget: u64,
    keep: Keep,
    tally: Tally,
    solutions: Vec<Solution>,
    /// The deepest first.
    forks: Vec<Fork>,
    sieve: Option<Arc<dyn Sieve>>,
}

/// What a slice found, and what it left to do.
pub struct SliceResult {
    pub tally: Tally,
    pub solutions: Vec<Solution>,
    /// What is left of the branch, in order.
    pub open: Vec<Branch>,
    pub work: u64,
}

impl Slice {
    /// Explores a branch until `budget` is spent. A budget of 0 takes a single step.
    pub fn run(search: &dyn Search, branch: &Branch, budget: u64, keep: Keep) -> SliceResult {
        let mut slice = Self {
            work: 0,
            budget,
            keep,
            tally: Tally::default(),
            solutions: Vec::new(),
            forks: Vec::new(),
            sieve: None,
        };
        let flow = search.explore(branch, &mut slice);
        assert_eq!(flow.is_break(), !slice.forks.is_empty(), "a search breaks exactly when it is cut");
        SliceResult {
            open: slice.open(branch),
            tally: slice.tally,
            solutions: slice.solutions,
            work: slice.work,
        }
    }

    /// Counts work done, in about nanoseconds. A solution should cost at least its length.
    #[inline(always)]
    pub fn charge(&mut self, work: u64) {
        self.work += work;
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.work >= self.budget
    }

    /// Counts a class. `placements` gives its representative, in any order, if that is wanted.
    #[inline(always)]
    pub fn found(&mut self, label: Label, placements: impl FnOnce() -> Vec<Placement>) {
        if self.sieve.is_some() {
            return self.sift(placements());
        }
        self.tally.add(label, 1);
        if self.keep != Keep::Nothing {
            self.store(label, placements());
        }
    }

    /// Notes something that many classes may share and whose different values are counted, such as the
    /// path that a chain takes. It must be the same for all the images of a solution.
    pub fn found_trace(&mut self, trace: String) {
        self.tally.add_trace(trace);
    }

    /// Explores a branch of another search, with all that it finds and cuts put through a sieve.
    pub fn through(&mut self, sieve: Arc<dyn Sieve>, search: &dyn Search, branch: &Branch) -> Flow {
        self.sieve = Some(sieve.clone());
        let flow = search.explore(branch, self);
        self.sieve = None;
        for Fork { tried, taken, .. } in &mut self.forks {
            for inner in tried.iter_mut().chain([taken]) {
                *inner = sieve.placement(*inner);
            }
        }
        flow
    }

    #[inline(never)]
    fn sift(&mut self, found: Vec<Placement>) {
        if let Some(sieve) = self.sieve.take() {
            sieve.sift(found, self);
            self.sieve = Some(sieve);
        }
    }

    #[cold]
    fn store(&mut self, label: Label, mut placements: Vec<Placement>) {
        placements.sort_unstable();
        self.solutions.push(Solution { placements, label });
        if self.keep == Keep::First {
            self.keep = Keep::Nothing;
        }
    }

    /// Records one level of the recursion as it unwinds from a spent slice.
    ///
    /// Every class that has one of the placements in `tried` is done. The level was inside the child `taken` or, if
    /// it is the deepest, about to enter it. `untried` estimates how many children remain, and 0 is a promise that
    /// every class has `taken` or one of `tried`. Placements that the decisions force need not be reported.
    #[cold]
    pub fn cut(
        &mut self,
        tried: impl IntoIterator<Item = Placement>,
        taken: Placement,
        untried: usize,
    ) -> Flow {
        self.forks.push(Fork { tried: tried.into_iter().collect(), taken, untried });
        Flow::Break(())
    }

    /// The branches that the recorded cuts leave open, in the order in which they are to be searched.
    fn open(&self, branch: &Branch) -> Vec<Branch> {
        if self.forks.is_empty() {
            return Vec::new();
        }
        let mut path: Vec<Decision> = branch.decisions().collect();
        let mut prefixes = Vec::with_capacity(self.forks.len());
        for fork in self.forks.iter().rev() {
            path.extend(fork.tried.iter().copied().map(Decision::Ban));
            prefixes.push(path.len());
            path.push(Decision::Make(fork.taken));
        }
        let path: Arc<[Decision]> = path.into();
        let mut share = branch.share;
        let mut open = Vec::new();
        for (fork, prefix) in self.forks.iter().rev().zip(prefixes) {
            share /= (fork.tried.len() + 1 + fork.untried) as f64;
            if fork.untried > 0 {
                open.push(Branch {
                    path: path.clone(),
                    prefix,
                    ban: Some(fork.taken),
                    share: share * fork.untried as f64,
                });
            }
        }
        open.push(Branch { prefix: path.len(), path, ban: None, share });
        open.reverse();
        open
    }
}
