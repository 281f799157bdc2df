//! A search together with the number of pieces that it has reached.
//!
//! The optimum is found by exhausting each hopeless number in turn, so the first number with a
//! solution is proved, and its solutions are met in an order that no timing can change.

use crate::error::{Error, Result};
use crate::family::{Family, Size};
use crate::input::quoted;
use crate::search::{Census, Position, Search, Tally};

#[derive(Clone, Debug)]
pub struct Hunt {
    /// The number of pieces being tried. Every better number is known to be impossible.
    pub pieces: Option<u32>,
    /// The rule for representatives that the tally follows, once the search has begun.
    pub rule: Option<String>,
    pub position: Position,
}

impl Hunt {
    /// The start of the search: at the optimum if a counter has found it, and else at the best that might do.
    pub fn start(family: &dyn Family, counted: Option<&Census>) -> Self {
        let pieces = counted.and_then(|census| census.pieces).or(match family.size() {
            Size::Unasked => None,
            Size::Exactly(pieces) | Size::Fewest { low: pieces, .. } | Size::Most { high: pieces, .. } => {
                Some(pieces)
            }
        });
        if family.obstacle().is_some() || counted.is_some_and(Census::is_zero) {
            return Self::over(family);
        }
        Self { pieces, rule: None, position: Position::start() }
    }

    /// A hunt that has ended with no solution.
    pub fn over(family: &dyn Family) -> Self {
        let pieces = match family.size() {
            Size::Unasked => None,
            Size::Exactly(pieces) | Size::Fewest { high: pieces, .. } | Size::Most { low: pieces, .. } => {
                Some(pieces)
            }
        };
        Self { pieces, rule: None, position: Position { tally: Tally::default(), open: Vec::new() } }
    }

    /// What is settled while the optimum is still unproved, such as `6 is impossible; trying 7`.
    pub fn claim(&self, family: &dyn Family) -> Option<String> {
        let pieces = self.pieces.filter(|_| self.position.tally.is_empty())?;
        match family.size() {
            Size::Fewest { .. } if pieces <= 1 => Some(format!("trying {pieces}")),
            Size::Fewest { .. } => Some(format!("{} is impossible; trying {pieces}", pieces - 1)),
            Size::Most { .. } => Some(format!("{} is impossible; trying {pieces}", u64::from(pieces) + 1)),
            Size::Unasked | Size::Exactly(_) => None,
        }
    }

    /// The number of pieces to try if this one has no solution.
    fn next_size(&self, family: &dyn Family) -> Option<u32> {
        match (family.size(), self.pieces?) {
            (Size::Fewest { high, .. }, pieces) if pieces < high => Some(pieces + 1),
            (Size::Most { low, .. }, pieces) if pieces > low => Some(pieces - 1),
            _ => None,
        }
    }

    pub fn is_finished(&self, family: &dyn Family) -> bool {
        self.position.is_finished() && (!self.position.tally.is_empty() || self.next_size(family).is_none())
    }

    /// The number of pieces, if it was asked for or is the proved optimum.
    pub fn proved_pieces(&self, family: &dyn Family) -> Option<u32> {
        self.pieces.filter(|_| matches!(family.size(), Size::Exactly(_)) || !self.position.tally.is_empty())
    }

    /// The census of what has been found so far.
    pub fn census(&self, family: &dyn Family) -> Census {
        let found = Census::of_tally(&self.position.tally, family.group().order(), family.splits_by_guard());
        Census { pieces: self.proved_pieces(family), ..found }
    }

    /// Lets `walk` move the position at each number of pieces, until it stops short or the hunt is over.
    pub fn pursue(
        &mut self,
        family: &dyn Family,
        mut walk: impl FnMut(&dyn Search, &mut Self) -> Result<()>,
    ) -> Result<()> {
        while !self.is_finished(family) {
            if self.position.is_finished() {
                *self = Self { pieces: self.next_size(family), rule: None, position: Position::start() };
            }
            let search = family.search(self.pieces)?;
            let rule = search.rule();
            if let Some(saved) = self.rule.as_ref().filter(|saved| **saved != rule) {
                return Err(Error::invalid(format!(
                    "this release cannot follow the saved rule {}",
                    quoted(saved)
                )));
            }
            self.rule = Some(rule);
            walk(&*search, self)?;
            if !self.position.is_finished() {
                break;
            }
        }
        Ok(())
    }
}
