//! What one sweep counts.

use num_bigint::BigUint;

/// The counts for some costs, in order. A cost that is left out has none.
pub type Counts = Vec<(u32, BigUint)>;

/// A sweep may give other costs too, with counts that are not whole.
#[derive(Clone, Copy, Hash)]
pub enum Request {
    /// The solutions of the least cost, if that is within the limit.
    Cheapest { limit: u32 },
    /// The solutions of each cost in a range, where the least of any is known.
    Each { least: u32, from: u32, to: u32 },
}

impl Request {
    pub fn limit(self) -> u32 {
        let (Self::Cheapest { limit } | Self::Each { to: limit, .. }) = self;
        limit
    }

    /// How many costs matter, from the least.
    pub fn terms(self) -> usize {
        match self {
            Self::Cheapest { .. } => 1,
            Self::Each { least, to, .. } => (to - least) as usize + 1,
        }
    }
}
