//! The interface that local search and clause learning share.

use std::ops::RangeInclusive;

/// Looks for solutions of a system. It is incomplete: failing to find one does not prove that there is none.
pub trait IncompleteSolver: Send {
    /// Runs until it has a solution whose cost is within `aim`, or until `work_left` falls to 0. The next call
    /// carries on from where this one stopped, and looks for a different solution if this one found any.
    fn solve(&mut self, aim: &RangeInclusive<u32>, work_left: &mut i64) -> Outcome;
}

pub enum Outcome {
    /// The choices of a solution.
    Found(Vec<u32>),
    /// The work ran out.
    NotYet,
    /// More work would not help.
    GivenUp,
}
