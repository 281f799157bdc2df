//! What is known of an optimum before it is proved.

use std::fmt;

use crate::model::Size;

/// It prints as `62 found; at least 58`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The number of pieces in the best solution that is known.
    pub found: Option<u32>,
    /// No better number has a solution.
    pub proved: u32,
    pub is_fewest: bool,
}

impl Bounds {
    /// `None` unless an optimum is asked for. With no proof yet, the bound is the first number that could do.
    pub fn of(size: Size, found: Option<u32>, proved: Option<u32>) -> Option<Self> {
        let proved = proved.or(size.first())?;
        size.is_optimum().then_some(Self { found, proved, is_fewest: matches!(size, Size::Fewest { .. }) })
    }

    /// Whether what is found is proved to be the best.
    pub fn is_closed(self) -> bool {
        self.found == Some(self.proved)
    }

    /// Whether so few numbers are left to rule out that a search may get through them.
    pub fn is_narrow(self) -> bool {
        self.found.is_none_or(|found| found.abs_diff(self.proved) <= 2)
    }

    /// Whether something has been found that was proved impossible.
    pub fn is_crossed(self) -> bool {
        self.found.is_some_and(|found| if self.is_fewest { found < self.proved } else { found > self.proved })
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = if self.is_fewest { "least" } else { "most" };
        match self.found {
            Some(found) => write!(f, "{found} found; at {side} {}", self.proved),
            None => write!(f, "nothing found yet; at {side} {}", self.proved),
        }
    }
}
