//! The interface between the portfolio and the methods that look for one solution.

use crate::base::error::Result;
use crate::model::Placement;

/// The random number generator of every finder. It is fast, and gives the same numbers on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

/// A heuristic that looks for solutions. It proves nothing, since it may never find a solution that exists.
pub trait Finder: Send {
    /// Does about `work` units of work. The result must depend only on the seed and on the work given so far, so that
    /// every run is the same.
    fn advance(&mut self, work: u64) -> Result<Finds>;
}

/// The result of one call to [`Finder::advance`].
#[derive(Default)]
pub struct Finds {
    /// The work that was done, where a unit is about a nanosecond.
    pub work: u64,
    /// The best arrangement so far, if this call found it.
    pub found: Option<Candidate>,
    /// Whether the finder has finished, and should not be called again.
    pub is_last: bool,
}

/// An arrangement that obeys every rule, except that it may not have the number of pieces that is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// In increasing order.
    pub placements: Vec<Placement>,
    /// Its number of pieces, as [`crate::model::Size`] counts them.
    pub cost: u32,
}
