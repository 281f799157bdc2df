//! The number of pieces that a problem asks for, which may be the fewest or the most.

/// How many pieces a solution has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The question does not arise.
    Unasked,
    Exactly(u32),
    /// The first number from `low` up to `high` that has solutions. None outside them can be the fewest.
    Fewest {
        low: u32,
        high: u32,
    },
    /// The first number from `high` down to `low` that has solutions. None outside them can be the most.
    Most {
        low: u32,
        high: u32,
    },
}

impl Size {
    pub const fn is_optimum(self) -> bool {
        matches!(self, Self::Fewest { .. } | Self::Most { .. })
    }

    /// The number of pieces that is asked for or, for an optimum, the best that could have a solution.
    pub const fn first(self) -> Option<u32> {
        self.ends()[0]
    }

    /// The number of pieces, if the problem fixes it.
    pub const fn exact(self) -> Option<u32> {
        if let Self::Exactly(pieces) = self { Some(pieces) } else { None }
    }

    /// Whether one number is nearer to the end that an optimum asks for than another.
    pub const fn is_better(self, one: u32, other: u32) -> bool {
        match self {
            Self::Fewest { .. } => one < other,
            Self::Most { .. } => one > other,
            Self::Unasked | Self::Exactly(_) => false,
        }
    }

    /// The first and the last number of pieces to try.
    pub const fn ends(self) -> [Option<u32>; 2] {
        match self {
            Self::Unasked => [None; 2],
            Self::Exactly(pieces) => [Some(pieces); 2],
            Self::Fewest { low, high } => [Some(low), Some(high)],
            Self::Most { low, high } => [Some(high), Some(low)],
        }
    }

    /// The number of pieces to try if this one has no solution.
    pub fn after(self, pieces: Option<u32>) -> Option<u32> {
        match (self, pieces?) {
            (Self::Fewest { high, .. }, pieces) if pieces < high => Some(pieces + 1),
            (Self::Most { low, .. }, pieces) if pieces > low => Some(pieces - 1),
            _ => None,
        }
    }

    /// Whether the number of pieces is within the range.
    pub fn could_be(self, pieces: u32) -> bool {
        match self {
            Self::Unasked => true,
            Self::Exactly(asked) => pieces == asked,
            Self::Fewest { low, high } | Self::Most { low, high } => (low..=high).contains(&pieces),
        }
    }

    /// Whether a search at this number of pieces is one of the problem's kind.
    pub fn admits(self, pieces: Option<u32>) -> bool {
        if self.is_optimum() { pieces.is_some() } else { pieces == self.ends()[0] }
    }
}
