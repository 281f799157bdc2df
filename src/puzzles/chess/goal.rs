//! What an arrangement must achieve.

use crate::model::{Split, Tag};
use crate::puzzles::words::Amount;

/// The first word of a chess phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every target is occupied or guarded.
    Cover,
    /// A covering in which no piece is guarded.
    Span,
    /// Every target is guarded, occupied or not.
    Dominate,
    /// A covering that neither spans nor dominates.
    Mixed,
    /// No piece is guarded.
    Unguard,
}

impl Goal {
    /// What is asked for if no number of pieces is given.
    pub const fn optimum(self) -> Amount {
        if matches!(self, Self::Unguard) { Amount::Most } else { Amount::Fewest }
    }

    #[cfg(test)]
    pub const ALL: [Self; 5] = [Self::Cover, Self::Span, Self::Dominate, Self::Mixed, Self::Unguard];

    #[cfg(test)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cover => "cover",
            Self::Span => "span",
            Self::Dominate => "dominate",
            Self::Mixed => "mixed",
            Self::Unguard => "unguard",
        }
    }

    /// Whether no piece may guard another.
    pub const fn is_independent(self) -> bool {
        matches!(self, Self::Span | Self::Unguard)
    }

    /// Whether a piece covers the cell that it stands on.
    pub const fn occupying_covers(self) -> bool {
        !matches!(self, Self::Dominate)
    }
}

/// Which pieces of a covering are guarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// None.
    Span,
    /// All.
    Dominate,
    /// Some and not others.
    Mixed,
}

pub static BY_GUARD: Split = Split { key: "guard", names: &["span", "dominate", "mixed"] };

impl Guard {
    #[inline(always)]
    pub fn tag(self) -> Tag {
        BY_GUARD.tag(self as u8)
    }
}

/// Which part of the split a covering falls in.
///
/// Where only some cells are targets, a covering can both span and dominate; it then counts as a span.
pub const fn guard_of(some_piece_guarded: bool, every_target_guarded: bool) -> Guard {
    match (some_piece_guarded, every_target_guarded) {
        (false, _) => Guard::Span,
        (true, true) => Guard::Dominate,
        (true, false) => Guard::Mixed,
    }
}
