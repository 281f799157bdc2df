//! What a way of finding solutions gives the portfolio.

use crate::base::error::Result;
use crate::model::Placement;

/// The generator of every finder: quick, and the same on every machine.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

/// A way to come upon solutions. It proves nothing: there may be one that it will never find.
pub trait Finder: Send {
    /// Does about so much work. What it does must depend on its seed and on the work that it is given alone.
    fn advance(&mut self, work: u64) -> Result<Finds>;
}

/// What came of a finder's turn.
#[derive(Default)]
pub struct Finds {
    /// In about nanoseconds.
    pub work: u64,
    /// The finder's best, if it is new.
    pub found: Option<Candidate>,
    /// Whether it has no more to give.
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
