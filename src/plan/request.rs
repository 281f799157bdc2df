//! What a portfolio can be asked for.

use crate::model::SymmetryType;

/// The portfolio works until its knowledge meets one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Count(Want),
    /// The fewest or the most pieces that have a solution. A problem that asks for neither meets it at once.
    Optimum,
    /// One solution, and for an optimum the proof that none is better.
    Solution,
    /// A search that is about to meet its first solution. Any optimum must be settled.
    Listing,
    /// A way to draw solutions uniformly. Any optimum must be settled.
    Draws,
}

impl Request {
    /// Whether every method gives the same answer to it. If so, a method's share may allow for the threads that it
    /// uses. If not, work is counted as one thread's, so that the same method wins however many there are.
    pub const fn has_one_answer(self) -> bool {
        matches!(self, Self::Count(_) | Self::Optimum)
    }
}

/// How much of the census is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Total,
    Classes,
}

/// What is to be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub want: Want,
    /// Only the solutions of this symmetry type. An optimum is still that of the whole problem.
    pub only: Option<SymmetryType>,
}

impl From<Want> for Question {
    fn from(want: Want) -> Self {
        Self { want, only: None }
    }
}
